//! The DOI and the year that the title page gives for the document itself.

use super::super::piece::{Piece, Role};
use crate::catalog::Claims;

const YEARS: std::ops::RangeInclusive<u16> = 1800..=2099;
/// Words that a year of publication follows, the surest first.
const DATE_WORDS: &[&[&str]] = &[
    &["published", "publicado", "publié"],
    &["©", "copyright"],
    &["arxiv:"],
    &["proceedings of", "cite this", "citation:", "cite as", "como citar"],
];
/// How far behind such a word the year stands, in bytes.
const DATE_REACH: usize = 250;

/// A DOI in the margins or in the file's properties is the document's own. One in its prose may be a citation.
pub(super) fn doi(page: &[&Piece], texts: &[String], claims: &Claims) -> Option<String> {
    let printed = |test: fn(&Piece, &str) -> bool| {
        page.iter().zip(texts).filter(|(piece, text)| test(piece, text)).find_map(|(_, text)| doi_in(text))
    };
    let stated = || [&claims.doi, &claims.subject, &claims.title].into_iter().flatten().find_map(|text| doi_in(text));
    printed(|piece, _| matches!(piece.role, Role::Aside(_)))
        .or_else(stated)
        .or_else(|| printed(|piece, text| text.len() < 200 && piece.role != Role::Item && !text.contains("et al")))
        .or_else(|| {
            printed(|piece, text| {
                piece.role == Role::Text
                    && !text.starts_with('[')
                    && text.len() < 600
                    && ["cit", "©", "doi:"].iter().any(|word| text.to_lowercase().contains(word))
            })
        })
}

fn doi_in(text: &str) -> Option<String> {
    text.match_indices("10.").find_map(|(at, _)| {
        let word = text[at..].split(|c: char| c.is_whitespace() || !c.is_ascii() || c.is_control()).next()?;
        let mut doi = word.trim_end_matches(['.', ',', ';', ']', '>', '"']);
        if doi.ends_with(')') && !doi.contains('(') {
            doi = doi.trim_end_matches([')', '.']);
        }
        let (registrant, suffix) = doi["10".len()..].strip_prefix('.')?.split_once('/')?;
        let well_formed = (4..=9).contains(&registrant.len()) && registrant.bytes().all(|byte| byte.is_ascii_digit());
        (well_formed && suffix.len() >= 3 && !text[..at].ends_with(|c: char| c.is_ascii_digit()))
            .then(|| doi.to_owned())
    })
}

pub(super) fn year(page: &[&Piece], texts: &[String]) -> Option<u16> {
    let is_note = |text: &&String| {
        text.len() < 200
            || (text.len() < 900 && (text.contains('©') || text.contains("Copyright") || text.starts_with("Cit")))
    };
    let notes: Vec<String> = texts.iter().filter(is_note).map(|text| text.to_lowercase()).collect();
    let after = |word: &&str| {
        notes.iter().find_map(|note| {
            let rest = &note[note.find(word)? + word.len()..];
            let reach = if word.len() <= 9 && !word.ends_with(':') { DATE_REACH / 6 } else { DATE_REACH };
            years(&rest[..rest.floor_char_boundary(reach)]).next()
        })
    };
    let in_margins = || {
        page.iter()
            .zip(texts)
            .filter(|(piece, text)| matches!(piece.role, Role::Aside(_)) && text.len() > 8)
            .find_map(|(_, text)| years(text).next())
    };
    DATE_WORDS[..2]
        .iter()
        .copied()
        .flatten()
        .find_map(after)
        .or_else(in_margins)
        .or_else(|| DATE_WORDS[2..].iter().copied().flatten().find_map(after))
}

/// The words that are a year and nothing else; parts of a DOI, an ISSN or a range of pages are not.
fn years(text: &str) -> impl Iterator<Item = u16> {
    let words = text.split([' ', ',', ';', '(', ')', '©']).map(|word| word.trim_end_matches(['.', ':']));
    words.filter_map(|word| word.parse().ok()).filter(|year| YEARS.contains(year))
}

/// Some journals end with the DOI and a line on how to cite the article.
pub(super) fn closing_doi(blocks: &[Vec<Piece>]) -> Option<String> {
    const LAST_BLOCKS: usize = 12;
    let last: Vec<&Piece> = blocks[blocks.len().saturating_sub(LAST_BLOCKS)..].iter().flatten().collect();
    let lines: Vec<&str> = last.iter().flat_map(|piece| &piece.lines).map(|line| line.text.as_str()).collect();
    let at = lines.iter().position(|line| line.starts_with("Cite this article"))?;
    lines[at.saturating_sub(1)..].iter().take(6).find_map(|line| doi_in(line))
}
