//! Citations by key and by DOI.

use super::mention::{Mention, PageRange, Target, brackets, push};
use crate::text::{continues_word, head, holding, leading, listed, tail, trailing};

const MAX_KEY_BYTES: usize = 100;
const MAX_DOI_BYTES: usize = 120;
/// The labels of Quarto and pandoc-crossref, which are written as citations are.
const CROSS_REFERENCES: &str = "fig tbl tab eq sec lst thm lem def apx";

/// Finds `[@key, p. 3]`, `@{key}` and DOIs. If `bare`, `@key` needs no bracket.
pub(super) fn find(paragraph: &str, offset: usize, bare: bool, found: &mut Vec<Mention>) {
    if !paragraph.contains('@') && !paragraph.contains("10.") {
        return;
    }
    let pairs = brackets(paragraph);
    let mut add = |start: usize, end: usize, target: Target, pages: Option<PageRange>| {
        let group = holding(&pairs, start, |pair| pair).cloned().unwrap_or(start..end);
        push(found, Mention { start: offset + start, group: offset + group.start..offset + group.end, target, pages });
    };
    for (at, _) in paragraph.match_indices('@') {
        let is_bracketed = holding(&pairs, at, |pair| pair).is_some();
        let is_address = paragraph[..at].ends_with(|c| continues_word(c) || matches!(c, '/' | '.' | '_' | '@' | '\\'));
        let rest = &paragraph[at + 1..];
        let Some((key, length)) = key(rest).filter(|_| !is_address && (bare || is_bracketed)) else { continue };
        let after = &rest[length..];
        let pages = match after.trim_start_matches(' ').strip_prefix('[') {
            Some(suffix) => PageRange::parse(suffix, true),
            None => PageRange::parse(after, true).filter(|_| is_bracketed),
        };
        add(at, at + 1 + length, Target::Key(key.to_owned()), pages);
    }
    for (at, doi) in dois(paragraph) {
        // From the start of its address, so that it stands right beside a quotation.
        let before = tail(&paragraph[..at], 24);
        let start = at - trailing(before, |c| c.is_ascii_alphabetic() || ":/.".contains(c)).len();
        add(
            start,
            at + doi.len(),
            Target::Doi(doi.to_lowercase()),
            PageRange::parse(&paragraph[at + doi.len()..], false),
        );
    }
}

/// Returns whether a text is one key, which no sentence is.
pub(super) fn is_key(text: &str) -> bool {
    text.len() <= MAX_KEY_BYTES && text.contains(char::is_alphanumeric) && text.chars().all(is_in_key)
}

fn is_in_key(c: char) -> bool {
    continues_word(c) || "_:.-+/&'".contains(c)
}

/// Reads the key that follows an `@`, and returns it with the length that it takes.
fn key(text: &str) -> Option<(&str, usize)> {
    let text = head(text, MAX_KEY_BYTES + 3);
    if let Some(braced) = text.strip_prefix('{') {
        return braced.split_once('}').map(|(key, _)| (key, key.len() + 2)).filter(|(key, _)| is_key(key));
    }
    let key = leading(text, |c| is_in_key(c) && c != '\'').trim_end_matches(|c| !continues_word(c));
    (is_key(key) && key.contains(char::is_alphabetic) && !is_cross_reference(key)).then_some((key, key.len()))
}

pub(super) fn is_cross_reference(key: &str) -> bool {
    key.split_once([':', '-']).is_some_and(|(kind, _)| listed(CROSS_REFERENCES, kind))
}

/// Returns the DOIs of a text, with their offsets.
pub(super) fn dois(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices("10.").filter_map(|(at, _)| {
        let is_in_doi = |c: char| c.is_ascii_alphanumeric() || "-._;()/:<>".contains(c);
        let mut doi = leading(head(&text[at..], MAX_DOI_BYTES), is_in_doi);
        // A DOI may have brackets of its own, and ends at one that it did not open.
        let mut depth = 0;
        let unopened = doi.find(|c| {
            depth += i32::from(matches!(c, '(' | '<')) - i32::from(matches!(c, ')' | '>'));
            depth < 0
        });
        doi = doi[..unopened.unwrap_or(doi.len())].trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != ')');
        let (registrant, suffix) = doi.get(3..)?.split_once('/')?;
        let is_doi = (4..=9).contains(&registrant.len()) && registrant.bytes().all(|byte| byte.is_ascii_digit());
        (is_doi && !suffix.is_empty() && !text[..at].ends_with(|c: char| c.is_ascii_digit())).then_some((at, doi))
    })
}
