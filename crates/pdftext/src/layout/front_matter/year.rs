//! The year of publication, among the years of submission, copyright and download that a first page also gives.

use std::ops::RangeInclusive;

use super::super::footnotes;
use super::super::piece::{Piece, Role};
use super::super::text;
use super::Passage;
use crate::catalog::Claims;

const YEARS: RangeInclusive<u16> = 1700..=2099;
/// How far before a year the words that explain it stand, in bytes.
const LABEL_REACH: usize = 48;
/// A longer passage is prose, unless it is a notice of copyright or a citation.
const LONGEST_NOTE: usize = 260;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// What speaks for a year, from the weakest to the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// A part of the DOI.
    Identifier,
    Accepted,
    /// A date on a line of its own.
    Dateline,
    PreprintStamp,
    Margin,
    Copyright,
    Published,
    Properties,
    /// With the volume, or in the line on how to cite.
    Citation,
}

/// Words before a year, in lower case. The nearest counts; `None` marks a year that is not the document's.
const LABELS: &[(&str, Option<Evidence>)] = &[
    ("download", None),
    ("accessed", None),
    ("retrieved", None),
    ("upload", None),
    ("generated", None),
    ("printed on", None),
    ("deposited", None),
    ("abgerufen", None),
    ("received", None),
    ("submitted", None),
    ("revised", None),
    ("recebido", None),
    ("recibido", None),
    ("issn", None),
    ("accepted", Some(Evidence::Accepted)),
    ("arxiv:", Some(Evidence::PreprintStamp)),
    ("©", Some(Evidence::Copyright)),
    ("ª", Some(Evidence::Copyright)),
    ("copyright", Some(Evidence::Copyright)),
    ("publish", Some(Evidence::Published)),
    ("publica", Some(Evidence::Published)),
    ("publié", Some(Evidence::Published)),
    ("posted", Some(Evidence::Published)),
    ("available online", Some(Evidence::Published)),
];

pub(super) fn find(imprint: &[&Passage<'_>], title: Option<&Piece>, claims: &Claims, doi: Option<&str>) -> Option<u16> {
    let mut found: Vec<(Evidence, u16)> = Vec::new();
    for passage in imprint.iter().filter(|passage| is_note(passage)) {
        for (at, year) in mentioned(&passage.lower) {
            if let Some(evidence) = evidence(passage, at, title) {
                found.push((evidence, year));
            }
        }
    }
    let subject = claims.subject.as_deref().unwrap_or_default().to_lowercase();
    let in_subject = mentioned(&subject).find(|&(at, _)| is_with_volume(&subject, at));
    let dated = claims.date.as_deref().and_then(|date| date.get(..4)?.parse().ok()).filter(|year| YEARS.contains(year));
    if let Some(year) = in_subject.map(|(_, year)| year).or(dated) {
        found.push((Evidence::Properties, year));
    }
    // The parts of an ISSN look like years too, so only one that a paper with a DOI can have counts.
    let parts =
        doi.and_then(|doi| doi.split_once('/')).map_or("", |(_, suffix)| suffix).split(['.', '-', '/', ':', '_']);
    let years: Vec<u16> =
        parts.filter_map(|part| part.parse().ok()).filter(|year| (2000..=2040).contains(year)).collect();
    if let [year] = years[..] {
        found.push((Evidence::Identifier, year));
    }
    // Of equals, the first.
    found.into_iter().rev().max_by_key(|(evidence, _)| *evidence).map(|(_, year)| year)
}

/// Whether the passage speaks of the document itself, and not of works that it cites.
pub(super) fn is_note(passage: &Passage<'_>) -> bool {
    let piece = passage.first();
    let is_notice = passage.is_citation() || passage.has_any(&["©", "copyright", "published online", "accepted"]);
    let may_cite =
        footnotes::has_mark(piece) && !matches!(piece.role, Role::Aside(_)) && !passage.has_any(&["proceedings of"]);
    let is_short = passage.text.len() < LONGEST_NOTE
        && !may_cite
        && !matches!(piece.role, Role::Heading(1) | Role::Caption(_) | Role::Table(_));
    is_short || (is_notice && passage.text.len() < 1000)
}

fn evidence(passage: &Passage<'_>, at: usize, title: Option<&Piece>) -> Option<Evidence> {
    let lower = &passage.lower;
    let before = &lower[lower.floor_char_boundary(at.saturating_sub(LABEL_REACH))..at];
    // A label does not reach across another year.
    let before = mentioned(before).last().map_or(before, |(earlier, _)| &before[earlier..]);
    let label = LABELS
        .iter()
        .filter_map(|(word, evidence)| Some((before.rfind(word)?, *evidence)))
        .max_by_key(|(place, _)| *place);
    let piece = passage.first();
    let is_margin = matches!(piece.role, Role::Aside(_));
    let is_above_title = title.is_some_and(|title| piece.page == title.page && piece.rect.y1 < title.rect.y0);
    let is_imprint =
        is_margin || is_above_title || passage.has_any(&["doi", "issn", "vol.", "volume"]) || !piece.is_prose();
    let is_first = mentioned(lower).next().is_some_and(|(first, _)| first == at);
    let is_stamped = passage.has_any(&["download", "accessed"]) && before.contains(" on ");
    match label {
        _ if is_stamped => None,
        Some((_, evidence)) if !is_with_volume(lower, at) || evidence == Some(Evidence::Copyright) => evidence,
        _ if is_imprint && is_with_volume(lower, at) => Some(Evidence::Citation),
        _ if is_first && (passage.is_citation() || passage.has_any(&["proceedings of"])) => Some(Evidence::Citation),
        _ if passage.has_any(&["download", "accessed"]) => None,
        _ if is_margin && lower.len() > 8 => Some(Evidence::Margin),
        _ if is_above_title || is_dateline(passage, before) => Some(Evidence::Dateline),
        _ => None,
    }
}

fn is_dateline(passage: &Passage<'_>, before: &str) -> bool {
    let has_month = before.rsplit([' ', ',', '(']).take(4).any(is_month);
    passage.text.len() < 60 && (has_month || text::letters(&passage.text) == 0)
}

/// Whether a word in lower case starts as the name of a month does.
pub(super) fn is_month(word: &str) -> bool {
    MONTHS.iter().any(|month| word.starts_with(month))
}

/// Whether a piece is a date and nothing else, such as "February 6, 2023".
pub(in super::super) fn is_date(piece: &Piece) -> bool {
    let lower = piece.text().to_lowercase();
    let mut words = lower.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    words.next().is_some_and(is_month) && words.next().is_none() && mentioned(&lower).next().is_some()
}

/// Whether the year at `at` stands as journals cite themselves: `(2021) 54`, `2014;12`, `12 (2020)`, `Vol. 3, 1987`.
pub(super) fn is_with_volume(lower: &str, at: usize) -> bool {
    let before = &lower[lower.floor_char_boundary(at.saturating_sub(LABEL_REACH))..at];
    let after = &lower[at + 4..];
    let is_digit = |c: char| c.is_ascii_digit();
    let is_bracketed = before.ends_with('(') && after.starts_with(')');
    let next = after.trim_start_matches([')', ',', ';', '.', ' ', '|']);
    let is_before_number = next.starts_with(is_digit)
        && (is_bracketed || after.starts_with(';') || next.trim_start_matches(is_digit).starts_with([':', '(', ',']));
    let is_after_number = is_bracketed && before.trim_end_matches(['(', ' ', ',']).ends_with(is_digit);
    let is_after_volume = before.rfind("vol").is_some_and(|volume| {
        let rest = before[volume..].trim_start_matches(char::is_alphabetic).trim_start_matches(['.', ' ']);
        rest.starts_with(is_digit) && mentioned(rest).next().is_none()
    });
    is_before_number || is_after_number || is_after_volume || next.starts_with("vol")
}

/// The years that stand as words of their own, with their offsets. Parts of a DOI or a range of pages do not.
pub(super) fn mentioned(text: &str) -> impl Iterator<Item = (usize, u16)> {
    text.match_indices(['1', '2']).filter_map(move |(at, _)| {
        let digits = text.get(at..at + 4).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        let year = digits.parse().ok().filter(|year| YEARS.contains(year))?;
        let starts_word = text[..at].chars().next_back().is_none_or(|before| " (,;©ª[|".contains(before));
        let after = &text[at + 4..];
        let is_volume_next =
            after.starts_with('.') && after[1..].trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(':');
        let goes_on = after.starts_with(|c: char| c.is_alphanumeric() || "-–/".contains(c))
            || (after.starts_with('.') && after[1..].starts_with(char::is_alphanumeric) && !is_volume_next);
        (starts_word && !goes_on).then_some((at, year))
    })
}
