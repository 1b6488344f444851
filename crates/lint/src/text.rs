//! Words, spellings and lines of any text.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_SHOWN_CHARS: usize = 80;

/// Returns the words of a text with their offsets. In a script without spaces, each character is one.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        // Byte by byte as far as the text is ASCII, which is several times faster.
        at += text.as_bytes()[at..].iter().position(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())?;
        let ascii = text.as_bytes()[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        if text.as_bytes().get(at + ascii).is_none_or(u8::is_ascii) {
            at += ascii;
            return Some((at - ascii, &text[at - ascii..at]));
        }
        let start = at + text[at..].find(char::is_alphanumeric)?;
        let rest = &text[start..];
        let length = match rest.chars().next().filter(|&first| is_unspaced(first)) {
            Some(first) => first.len_utf8(),
            None => rest.find(|c: char| !continues_word(c)).unwrap_or(rest.len()),
        };
        at = start + length;
        Some((start, &rest[..length]))
    })
}

pub(crate) fn continues_word(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric()
    } else {
        (c.is_alphanumeric() || is_combining_mark(c)) && !is_unspaced(c)
    }
}

pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}')
}

/// Returns a name without its case, accents, spaces and punctuation. "C++" and "3.1" keep what tells them apart.
pub(crate) fn spelling(name: &str) -> String {
    let mut spelt = String::with_capacity(name.len());
    let mut is_parted = false;
    let mut push = |c: char| {
        if !c.is_alphanumeric() && !matches!(c, '+' | '#') {
            is_parted = true;
            return;
        }
        if std::mem::take(&mut is_parted) && c.is_ascii_digit() && spelt.ends_with(|c: char| c.is_ascii_digit()) {
            spelt.push('-');
        }
        match c {
            'ß' => spelt.push_str("ss"),
            'æ' => spelt.push_str("ae"),
            'ø' => spelt.push('o'),
            'ł' => spelt.push('l'),
            'đ' => spelt.push('d'),
            'ı' => spelt.push('i'),
            _ => spelt.push(c),
        }
    };
    if name.is_ascii() {
        name.chars().for_each(|c| push(c.to_ascii_lowercase()));
    } else {
        name.nfkd().filter(|c| !('\u{300}'..='\u{36F}').contains(c)).flat_map(char::to_lowercase).for_each(push);
    }
    spelt
}

/// Returns whether a word, in any case, is in a list of lower-case words with spaces between them.
pub(crate) fn listed(list: &str, word: &str) -> bool {
    let is_same =
        |entry: &str| entry.len() == word.len() && entry.chars().eq(word.chars().flat_map(char::to_lowercase));
    list.split(' ').any(is_same)
}

/// Returns where `part`, which was cut from `whole`, stands in it.
pub(crate) fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Returns the lines with their offsets, and without their line ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines().map(|line| (range_in(text, line).start, line))
}

/// Returns the last `bytes` of a text or a little less, so that a look back costs no more in a long text.
pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// Returns the first `bytes` of a text or a little less.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// Returns the start of a text whose characters all pass `test`.
pub(crate) fn leading(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[..text.len() - text.trim_start_matches(test).len()]
}

/// Returns the end of a text whose characters all pass `test`.
pub(crate) fn trailing(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[text.trim_end_matches(test).len()..]
}

/// Returns the items that start within `range`, of those that are sorted by their start.
pub(crate) fn starting_in<'i, T>(items: &'i [T], range: &Range<usize>, start: impl Fn(&T) -> usize) -> &'i [T] {
    let rest = &items[items.partition_point(|item| start(item) < range.start)..];
    &rest[..rest.partition_point(|item| start(item) < range.end)]
}

/// Returns the item that holds an offset, of those that are sorted and do not overlap.
pub(crate) fn holding<T>(items: &[T], offset: usize, range: impl Fn(&T) -> &Range<usize>) -> Option<&T> {
    items.get(items.partition_point(|item| range(item).end <= offset)).filter(|item| range(item).start <= offset)
}

/// Returns text that cannot act on a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), " ")
}

/// Returns a value as a message shows it.
pub(crate) fn shown(value: &str) -> String {
    match value.char_indices().nth(MAX_SHOWN_CHARS) {
        Some((end, _)) => printable(&value[..end]) + "…",
        None => printable(value),
    }
}

/// Tells texts apart within one run.
pub(crate) fn digest(text: &str) -> u64 {
    FixedState::default().hash_one(text)
}

/// Turns offsets into lines and columns.
pub(crate) struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
    /// The last offset and its column, so that many places on one long line do not each count it from its start.
    last: Cell<(usize, usize)>,
}

impl<'t> Lines<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, starts, last: Cell::new((0, 1)) }
    }

    pub(crate) fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    pub(crate) fn start(&self, line: usize) -> usize {
        self.starts.get(line - 1).copied().unwrap_or(self.text.len())
    }

    pub(crate) fn column(&self, offset: usize) -> usize {
        let (start, (last, column)) = (self.start(self.line(offset)), self.last.get());
        let (from, column) = if (start..=offset).contains(&last) { (last, column) } else { (start, 1) };
        let column = column + self.text[from..offset].trim_start_matches('\u{feff}').chars().count();
        self.last.set((offset, column));
        column
    }
}
