//! Finds the title among the mastheads, rubrics and names that are set as large, and its subtitle.

use super::super::body::{Body, same_size};
use super::super::hyphens::Vocabulary;
use super::super::markdown::reflow;
use super::super::paragraphs::is_contents_entry;
use super::super::piece::{Piece, Role};
use super::super::script::Shift;
use super::super::{headings, margins, text};
use super::{authors, names, year};
use crate::catalog::Claims;

/// A half title or an empty page may come before the title page.
const TITLE_PAGES: u32 = 2;
const TITLE_BYTES: std::ops::RangeInclusive<usize> = 3..=400;
/// A title is at least this many times the size of the body, or bold.
const TITLE_SIZE: f32 = 1.15;
/// What journals print above the title, as keys.
const ARTICLE_KINDS: &[&str] =
    &["article", "paper", "research", "review", "report", "openaccess", "communication", "artigo", "letter"];

/// Words of the names of periodicals.
const PERIODICAL_WORDS: &[&str] = &[
    "journal",
    "proceedings",
    "transactions",
    "zeitschrift",
    "jahrbuch",
    "revue",
    "revista",
    "rivista",
    "annals",
    "bulletin",
    "quarterly",
    "gazette",
    "newsletter",
];

/// What else the file says of its title.
struct Witnesses {
    /// As keys: the title in its properties, and all the text of its cover sheet.
    stated: String,
    cover: String,
    /// As keys: the authors and the periodical in its properties.
    author: String,
    venue: String,
}

/// Marks the title as the top heading, and returns its page. That of a cover sheet is taken only if there is no other.
pub(super) fn mark(pieces: &mut Vec<Piece>, cover: Option<u32>, claims: &Claims, body: &Body) -> Option<u32> {
    let key = |claim: &Option<String>| claim.as_deref().map(text::key).unwrap_or_default();
    let on_cover = pieces.iter().take_while(|piece| Some(piece.page) == cover);
    let witnesses = Witnesses {
        stated: key(&claims.title),
        cover: on_cover.map(|piece| text::key(&piece.text())).collect(),
        author: key(&claims.author),
        venue: key(&claims.venue),
    };
    let first_page =
        pieces.iter().find(|piece| piece.is_running_text() && Some(piece.page) != cover).map(|piece| piece.page);
    let pages = first_page.map_or(0..0, |first| first..first + TITLE_PAGES);
    let mut at = pages.chain(cover).find_map(|page| best_on(page, pieces, &witnesses, body))?;
    // The lines of a title are often too far apart to have become one piece.
    while at > 0 && is_next_line(&pieces[at - 1], &pieces[at]) {
        at -= 1;
    }
    while pieces.get(at + 1).is_some_and(|next| is_next_line(&pieces[at], next)) {
        let next = pieces.remove(at + 1);
        pieces[at].absorb(next);
    }
    pieces[at].role = Role::Heading(1);
    Some(pieces[at].page)
}

fn best_on(page: u32, pieces: &[Piece], witnesses: &Witnesses, body: &Body) -> Option<usize> {
    /// With more pieces a page is a map or an index.
    const MOST_PIECES: usize = 300;
    let start = pieces.iter().position(|piece| piece.page == page)?;
    let count = pieces[start..].iter().take(MOST_PIECES).take_while(|piece| piece.page == page).count();
    let on_page = &pieces[start..start + count];
    let mut prose_above = 0;
    let mut best: Option<(f32, usize)> = None;
    for (at, piece) in on_page.iter().enumerate() {
        if prose_above <= text_allowed_above(piece, body)
            && let Some(score) = score(on_page, at, witnesses, body)
            && best.is_none_or(|(most, _)| score > 1.08 * most)
        {
            best = Some((score, start + at));
        }
        prose_above += usize::from(piece.is_prose() && body.is_sized_as(piece.size()) && piece.lines.len() > 1);
    }
    best.map(|(_, at)| at)
}

/// The larger the type, the more paragraphs may come before a title, as the end of another article does.
fn text_allowed_above(piece: &Piece, body: &Body) -> usize {
    match piece.size() / body.size() {
        ..TITLE_SIZE => 0,
        ..1.5 => 1,
        _ => usize::MAX,
    }
}

fn is_next_line(above: &Piece, below: &Piece) -> bool {
    above.page == below.page
        && above.role == Role::Text
        && below.role == Role::Text
        && same_size(above.size(), below.size())
        && above.style.face.bold == below.style.face.bold
        && (above.style.face == below.style.face || text::runs_on(&above.last().text, &below.first().text))
        && above.rect.x_overlap(below.rect) > 0.0
        && (0.0..1.9 * above.size()).contains(&(below.first().baseline - above.last().baseline))
        && above.bytes() + below.bytes() <= *TITLE_BYTES.end()
}

/// Size counts most, unless the file's properties or its cover sheet name the title.
fn score(page: &[Piece], at: usize, witnesses: &Witnesses, body: &Body) -> Option<f32> {
    let piece = &page[at];
    if piece.role != Role::Text
        || piece.first().sideways
        || is_contents_entry(piece.last())
        || (piece.lines.len() == 1 && margins::page_number(&piece.first().text).is_some())
        || !TITLE_BYTES.contains(&piece.bytes())
    {
        return None;
    }
    let whole = piece.text();
    let key = text::key(&whole);
    let words = text::word_count(&whole);
    let is_stated = key.len() >= 12 && 3 * key.len() >= witnesses.stated.len() && witnesses.stated.contains(&key);
    let leads_byline = || at + 1 < page.len() && authors::is_byline(&page[at + 1..]);
    let is_set_off =
        (piece.style.face.bold && !body.outsizes(piece.size())) || (text::is_capitals(&whole) && leads_byline());
    let stands_out = piece.size() >= TITLE_SIZE * body.size() || (is_set_off && words >= 4);
    let is_kind = words <= 3 && ARTICLE_KINDS.iter().any(|kind| key.ends_with(kind));
    let is_section = text::section_number(&whole).is_some() || headings::is_section_name(&key);
    let is_wording =
        2 * text::letters(&whole) > whole.chars().count() && !whole.contains("://") && !whole.contains("www.");
    let is_paragraph = piece.lines.len() > 2 && whole.ends_with('.') && !is_stated;
    if !(stands_out || is_stated) || !is_wording || is_paragraph || is_kind || is_section {
        return None;
    }
    let is_under_larger = at > 0 && page[at - 1].size() > TITLE_SIZE * piece.size();
    let is_author = (key.len() >= 6 && witnesses.author.contains(&key))
        || names::is_surely_people(piece)
        || (is_under_larger && authors::is_dated_byline(&page[at..]));
    let weight = match words {
        // These are the title only of a page that has nothing else.
        _ if is_masthead(&whole, &key, page, witnesses) || (is_author && !is_stated) => 0.05,
        _ if is_stated => 3.0,
        4.. if witnesses.cover.contains(&key) => 2.0,
        1 => 0.55,
        2 => 0.65,
        3 => 0.8,
        _ => 1.0,
    };
    Some(weight * piece.size())
}

/// The name of a periodical has a telling word, or comes again on the page before a year or a volume.
fn is_masthead(whole: &str, key: &str, page: &[Piece], witnesses: &Witnesses) -> bool {
    const MOST_WORDS: usize = 8;
    let lower = whole.to_lowercase();
    let words: Vec<&str> = lower.split([' ', ',', ':']).collect();
    let is_named = key.starts_with("journalof") || key.starts_with("proceedingsof") || key.contains("nationaljournal");
    let is_cited = |other: &Piece| {
        let line = &other.first().text;
        let rest = text::key(line).strip_prefix(key).map(str::to_owned).unwrap_or_default();
        rest.starts_with("vol")
            || (rest.starts_with(|c: char| c.is_ascii_digit()) && year::mentioned(line).next().is_some())
    };
    let has_word = words.iter().any(|word| PERIODICAL_WORDS.contains(word)) || key.ends_with("lawreview");
    is_named
        || (words.len() <= MOST_WORDS
            && (key == witnesses.venue || (has_word && words.len() <= 5) || page.iter().any(is_cited)))
}

/// The line of smaller display type between the title and the authors.
pub(super) fn subtitle<'p>(page: &[&'p Piece], title: &Piece, body: &Body) -> Option<&'p Piece> {
    let at = page.iter().position(|piece| std::ptr::eq(*piece, title))?;
    let next = *page.get(at + 1)?;
    let whole = next.text();
    let is_near =
        (0.0..2.0 * title.size()).contains(&(next.rect.y0 - title.rect.y1)) && next.rect.x_overlap(title.rect) > 0.0;
    let is_display = next.size() <= title.size()
        && (next.size() > 1.1 * body.size() || (next.style != body.style && !body.outsizes(next.size())));
    let is_wording = (2..=30).contains(&text::word_count(&whole))
        && next.lines.len() <= 3
        && !whole.ends_with(['.', ','])
        && !whole.contains(['@', '©', '|', '/'])
        && !year::mentioned(&whole).any(|(at, _)| year::is_with_volume(&whole, at))
        && text::section_number(&whole).is_none();
    if !is_near || !is_display || !is_wording || !(next.is_running_text() || matches!(next.role, Role::Heading(_))) {
        return None;
    }
    if title.last().text.ends_with([':', '–', '—']) {
        return Some(next);
    }
    // A line about as long as the title may be its translation.
    let may_be_translation = (0.7..1.4).contains(&(next.bytes() as f32 / title.bytes() as f32));
    let has_names = |piece: &Piece| !names::in_lines(&piece.lines).is_empty();
    let leads_byline = page.get(at + 2).is_some_and(|piece| has_names(piece));
    let is_rubric = ARTICLE_KINDS.iter().any(|kind| text::key(&whole).ends_with(kind)) && text::word_count(&whole) <= 3;
    let is_people =
        has_names(next) || whole.matches(',').count() > 1 || next.first().words.iter().any(|word| word.is_shifted());
    (leads_byline && !is_people && !is_rubric && !may_be_translation && !authors::is_affiliation(&whole))
        .then_some(next)
}

pub(super) fn text(title: &Piece, subtitle: Option<&Piece>, vocabulary: &Vocabulary) -> String {
    let mut whole = without_note_mark(title, vocabulary);
    if let Some(subtitle) = subtitle {
        whole.push_str(if whole.ends_with([':', '?', '!', '.', '–', '—']) { " " } else { ": " });
        whole.push_str(&without_note_mark(subtitle, vocabulary));
    }
    whole
}

/// A raised number at the end is the mark of a note, unless it follows a number or a symbol, as in `R²`.
fn without_note_mark(piece: &Piece, vocabulary: &Vocabulary) -> String {
    let whole = reflow(&piece.lines, vocabulary);
    let words = &piece.last().words;
    let marks = words.iter().rev().take_while(|word| word.shift == Some(Shift::Raised)).count();
    let (before, marks) = words.split_at(words.len() - marks);
    let is_power = before.last().is_some_and(|base| base.text.chars().count() <= 2);
    let mut kept = whole.as_str();
    for mark in marks.iter().rev().filter(|_| !is_power) {
        kept = kept.strip_suffix(&mark.text).unwrap_or(kept).trim_end();
    }
    kept.trim_end_matches(|c| c == ',' || c == ' ' || (c != '#' && names::MARKS.contains(c))).to_owned()
}

/// The title in the file's properties, unless it is a file's name or a placeholder.
pub(super) fn stated(stated: &str) -> Option<String> {
    let title = stated
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let extension = title
        .rsplit_once('.')
        .is_some_and(|(_, end)| (2..=4).contains(&end.len()) && end.bytes().all(|b| b.is_ascii_alphanumeric()));
    let is_placeholder = ["untitled", "microsoft", "powerpoint", "slide1", "rgraphicsoutput"]
        .iter()
        .any(|word| text::key(&title).starts_with(word));
    (!extension && !is_placeholder && text::word_count(&title) >= 2 && TITLE_BYTES.contains(&title.len()))
        .then_some(title)
}
