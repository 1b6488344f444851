//! What the wording of a line tells: where sentences end, list markers, section numbers.

use super::numerals::parse_roman;
use super::script::is_raised;

const BULLETS: &str = "•◦▪▫■□●○‣⁃∙·►▶▸➢➤➔✓✔❖◆◇♦❑❏◼☐・";
const DASHES: &str = "-–—*";
const FOOTNOTE_SYMBOLS: &str = "*∗†‡§¶";

/// Whether the text ends as a sentence does, a closing quote or a citation mark aside.
pub(super) fn ends_sentence(text: &str) -> bool {
    let trailing = |c: char| is_raised(c) || ")]\"'”’»）」』, *†".contains(c);
    !text.ends_with(',') && text.trim_end_matches(trailing).ends_with(['.', '!', '?', '。', '！', '？', '؟', '…', '．'])
}

pub(super) fn ends_clause(text: &str) -> bool {
    ends_sentence(text) || text.ends_with([':', ';', '：', '；'])
}

pub(super) fn starts_lowercase(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

pub(super) fn ends_with_hyphen(text: &str) -> bool {
    text.strip_suffix(['-', '\u{AD}']).is_some_and(|rest| rest.ends_with(char::is_alphanumeric))
}

/// Whether the second line can only be the rest of the sentence that the first leaves open.
pub(super) fn runs_on(first: &str, second: &str) -> bool {
    ends_with_hyphen(first) || (!ends_clause(first) && starts_lowercase(second) && marker(second).is_none())
}

pub(super) fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphabetic()).count()
}

pub(super) fn word_count(text: &str) -> usize {
    let unspaced = if text.is_ascii() { 0 } else { text.chars().filter(|&c| super::script::is_cjk(c)).count() };
    1 + text.bytes().filter(|&byte| byte == b' ').count() + unspaced / 2
}

pub(super) fn is_capitals(text: &str) -> bool {
    let count = |test: fn(char) -> bool| text.chars().filter(|&c| test(c)).count();
    count(char::is_uppercase) >= 3.max(8 * count(char::is_lowercase))
}

/// A value, as a table's cell or an axis holds it: digits, with few letters.
pub(super) fn is_numeric(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && letters(text) <= digits.min(3)
}

/// Lower-case letters and digits alone, for comparing titles.
pub(super) fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric() && !is_raised(*c)).flat_map(char::to_lowercase).collect()
}

/// What starts an item of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    Bullet,
    /// A dash or an asterisk, which prose can start a line with too.
    Dash,
    /// `1.`, `(a)`, `iv)` or `[12]`.
    Ordinal,
}

pub(super) fn marker(text: &str) -> Option<Marker> {
    let first = text.split(' ').next()?;
    if text.starts_with(|c| BULLETS.contains(c)) {
        return Some(Marker::Bullet);
    }
    if first.chars().count() == 1 && DASHES.contains(first) {
        return Some(Marker::Dash);
    }
    let enclosed = |open, close| first.strip_prefix(open)?.strip_suffix(close);
    let inner = enclosed('(', ')').or_else(|| enclosed('[', ']')).or_else(|| first.strip_suffix(['.', ')']))?;
    let is_number = (1..=3).contains(&inner.len()) && inner.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter = inner.len() == 1 && inner.starts_with(|c: char| c.is_ascii_lowercase());
    (is_number || is_letter || parse_roman(inner).is_some()).then_some(Marker::Ordinal)
}

pub(super) fn starts_with_note_mark(text: &str) -> bool {
    text.starts_with(|c| is_raised(c) || FOOTNOTE_SYMBOLS.contains(c))
}

/// Splits `3.1 Title`, `IV. Title` or `A.2 Title` into the depth of the number and the rest.
pub(super) fn section_number(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    let number = first.strip_suffix('.').unwrap_or(first);
    let is_count = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let mut parts = number.split('.');
    let head = parts.next()?;
    let is_capital = head.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_lettered = is_capital && first.contains('.') && (head.len() == 1 || parse_roman(head).is_some());
    let depth = u8::try_from(number.split('.').count()).ok()?;
    ((is_count(head) || is_lettered) && parts.all(is_count)).then_some((depth, rest.trim_start_matches(['|', ' '])))
}

/// Whether dots lead from a title to its page number.
pub(super) fn has_leader(text: &str) -> bool {
    let before_number = text.trim_end_matches(|c: char| c.is_ascii_digit() || "ivx ".contains(c));
    let dotted = ["....", ". . .", "……", "···"].iter().any(|dots| before_number.ends_with(dots));
    dotted && (before_number.len() < text.len() || text.ends_with("........"))
}
