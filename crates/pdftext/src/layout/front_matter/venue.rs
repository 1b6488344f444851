//! The journal or the proceedings that the document appeared in.

use super::super::piece::{Piece, Role};
use super::super::text;
use super::{Passage, year};
use crate::catalog::Claims;

const MOST_WORDS: usize = 16;

/// The name that the file's properties give, or that stands before the volume and the year in the imprint.
pub(super) fn find(imprint: &[&Passage<'_>], title: Option<&Piece>, claims: &Claims) -> Option<String> {
    let title_end = title
        .and_then(|title| title.last().words.iter().rfind(|word| !word.is_shifted()))
        .map(|word| word.text.to_ascii_lowercase());
    let cited = |passage: &&Passage<'_>| after_title(&passage.text, title_end.as_deref()?);
    let title = title.map(|title| text::key(&title.text())).unwrap_or_default();
    let notes = || imprint.iter().filter(|passage| year::is_note(passage));
    let printed = || {
        let own_lines = notes().filter(|passage| !passage.is_citation() || passage.starts_with_any(&["source:"]));
        let set_apart = own_lines.filter(|passage| {
            matches!(passage.first().role, Role::Aside(_)) || !passage.first().is_prose() || passage.has_any(&["doi"])
        });
        set_apart.filter_map(|passage| before_volume(&passage.text)).find(|name| !title.starts_with(&text::key(name)))
    };
    let stated = claims.venue.as_deref().map(str::trim).filter(|venue| is_name(venue)).map(str::to_owned);
    stated
        .or_else(|| claims.subject.as_deref().and_then(before_volume))
        .or_else(|| notes().find_map(|passage| proceedings(&passage.text)))
        .or_else(|| imprint.iter().filter(|passage| passage.is_citation()).find_map(cited))
        .or_else(printed)
}

/// In the line on how to cite, the name stands between the last word of the title and the volume.
fn after_title(citation: &str, last_word: &str) -> Option<String> {
    let lower = citation.to_ascii_lowercase();
    let end = [". ", "? ", ", "].iter().find_map(|stop| {
        let ending = format!("{}{stop}", last_word.trim_end_matches(['?', '.']));
        Some(lower.find(&ending)? + ending.len())
    })?;
    let rest = &citation[end..];
    let name = rest[..rest.find(|c: char| c.is_ascii_digit() || c == '(')?].trim_matches([' ', ',', ';']);
    (is_name(name) && !name.contains("http")).then(|| name.to_owned())
}

fn proceedings(text: &str) -> Option<String> {
    let name = text[text.find("Proceedings of")?..].split([',', ';', '(']).next()?;
    let name = name.split(". ").next()?.trim_end_matches(['.', ' ']);
    is_name(name).then(|| with_whole_ordinals(name))
}

/// The raised ending of "30th" is often set apart from its number.
fn with_whole_ordinals(name: &str) -> String {
    let mut joined = String::new();
    for word in name.split(' ') {
        let ends_ordinal = ["st", "nd", "rd", "th"].contains(&word) && joined.ends_with(|c: char| c.is_ascii_digit());
        joined.extend([if joined.is_empty() || ends_ordinal { "" } else { " " }, word]);
    }
    joined
}

fn before_volume(text: &str) -> Option<String> {
    let text = text.strip_prefix("Source:").unwrap_or(text);
    let lower = text.to_ascii_lowercase();
    year::mentioned(&lower).find(|&(at, _)| year::is_with_volume(&lower, at))?;
    let end = [text.find(|c: char| c.is_ascii_digit() || "(|©".contains(c)), lower.find(" vol"), lower.find("http")]
        .into_iter()
        .flatten()
        .min()?;
    // A running head may start with the authors, as in "A. Example et al. / Journal".
    let name = text[..end].rsplit(['/', ':']).next()?.rsplit("et al.").next()?.trim_matches([' ', ',', ';', '–', '-']);
    (is_name(name) && !name.contains("et al") && !name.contains(',')).then(|| name.to_owned())
}

fn is_name(name: &str) -> bool {
    let is_other = ["volume", "vol", "page", "received", "published", "accepted", "copyright", "issn"]
        .iter()
        .any(|word| name.trim_start_matches(['[', '(']).to_lowercase().starts_with(word));
    let is_month = !name.contains(' ') && year::is_month(&name.to_lowercase());
    text::letters(name) >= 3
        && text::word_count(name) <= MOST_WORDS
        && name.contains(char::is_uppercase)
        && !name.contains(char::is_control)
        && !is_other
        && !is_month
}
