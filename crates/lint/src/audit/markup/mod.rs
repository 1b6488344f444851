//! Turns each syntax into one plain form with the same lines, so that one parser serves them all.
//!
//! Comments go, and code and formulas become an ellipsis. A citation command becomes `[@{key}, p. 3]`, a heading gets a
//! `#`, and block quotations and `\bibitem` get marks from Unicode's private area.

mod latex;
mod markdown;
mod typst;

use super::Syntax;
use super::keys::is_key;
use super::library::Library;
use super::numbers::RAISED_DIGITS;
use crate::text::head;

pub(super) const BLOCK_OPEN: char = '\u{E000}';
pub(super) const BLOCK_CLOSE: char = '\u{E001}';
pub(super) const BIBITEM: char = '\u{E002}';
/// Keeps a line that lost its text from ending a paragraph. A comparison of quotes does not see it.
const NOTHING: char = '\u{2060}';
const LONGEST_ARGUMENT: usize = 2000;

#[derive(Default)]
pub(super) struct Flat {
    pub(super) text: String,
    /// How many other files it includes.
    pub(super) includes: usize,
    /// How many citation commands had something else than keys.
    pub(super) unread: usize,
}

pub(super) fn flatten(text: &str, syntax: Syntax, library: &Library<'_>) -> Flat {
    // Each twin has as many bytes, so that offsets hold.
    let text = text.replace([BLOCK_OPEN, BLOCK_CLOSE, BIBITEM], "\u{FFFD}").replace('\u{feff}', "   ");
    let mut flat = Flat::default();
    match syntax {
        Syntax::Markdown => markdown::flatten(text.trim_start_matches(' '), library, &mut flat),
        Syntax::Latex => latex::flatten(&text, &mut flat),
        Syntax::Typst => typst::flatten(&text, &mut flat),
        Syntax::Plain => flat.text = text,
    }
    flat
}

impl Flat {
    /// Writes `new` in the place of `old`, with the line ends that it lacks.
    fn replace(&mut self, old: &str, new: &str) {
        self.text.push_str(new);
        for _ in new.matches('\n').count()..old.matches('\n').count() {
            self.text.extend([NOTHING, '\n']);
        }
        if new.is_empty() && old.starts_with(['%', '/', '<']) && self.text.ends_with('\n') {
            self.text.push(NOTHING);
        }
    }

    /// Returns the citation of keys with commas between them, each of which stays on its line.
    fn cite(&mut self, keys: &str, pages: &str) -> String {
        let mut cited = Vec::new();
        for written in keys.split(',') {
            let key = written.trim();
            let line_ends = &written[..written.len() - written.trim_start().len()];
            match is_key(key) {
                true => {
                    cited.push(format!("{}@{{{key}}}", format!("{NOTHING}\n").repeat(line_ends.matches('\n').count())))
                }
                false => self.unread += usize::from(!matches!(key, "" | "*") && !key.starts_with('#')),
            }
        }
        let pages = pages.replace(['\n', '\\', '@', '[', ']', '{', '}', '(', ')'], " ");
        if cited.is_empty() { String::new() } else { format!("[{}, {pages}]", cited.join("; ")) }
    }
}

/// Returns "1,3-5" in raised digits. Anything else is no citation.
fn raised(text: &str) -> Option<String> {
    let raise = |c: char| match c {
        ',' | ' ' => Some(c),
        '-' | '–' => Some('⁻'),
        _ => RAISED_DIGITS.chars().nth(c.to_digit(10)? as usize),
    };
    text.chars().map(raise).collect::<Option<String>>().filter(|raised| !raised.is_empty())
}

/// Reads the bracket that `text` starts with, and returns its inside and what follows it.
fn argument(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(open)?;
    let (mut depth, mut is_escaped) = (1, false);
    let end = head(inside, LONGEST_ARGUMENT).find(|c: char| {
        depth += if is_escaped { 0 } else { i32::from(c == open) - i32::from(c == close) };
        is_escaped = c == '\\' && !is_escaped;
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// Returns what follows `end`, or nothing at all if it never comes.
fn past<'t>(text: &'t str, end: &str) -> &'t str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}

/// Walks a text with a reader that takes something off its start, and returns what stands for it and what is left.
fn walk<'t>(
    text: &'t str,
    flat: &mut Flat,
    is_special: impl Fn(char) -> bool,
    mut read: impl FnMut(&'t str, &mut Flat) -> (String, &'t str),
) {
    let mut rest = text;
    while let Some(at) = rest.find(&is_special) {
        flat.text.push_str(&rest[..at]);
        let (new, after) = read(&rest[at..], flat);
        flat.replace(&rest[at..rest.len() - after.len()], &new);
        rest = after;
    }
    flat.text.push_str(rest);
}

/// The first character of a text as it is, and the rest.
fn literal(text: &str) -> (String, &str) {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    (first.to_owned(), rest)
}
