//! Weighs one piece of text as a heading.

use super::super::body::{Body, half_points};
use super::super::paragraphs::is_contents_entry;
use super::super::piece::{Piece, Role};
use super::super::text::{self, Marker};
use super::Bookmarks;
use crate::Thresholds;
use crate::raw::{Face, Tag};

/// What sections are called, as keys.
pub(super) const SECTION_NAMES: &[&str] = &[
    "abstract",
    "summary",
    "introduction",
    "background",
    "methods",
    "method",
    "materialsandmethods",
    "results",
    "discussion",
    "conclusion",
    "conclusions",
    "references",
    "bibliography",
    "acknowledgments",
    "acknowledgements",
    "acknowledgment",
    "acknowledgement",
    "appendix",
    "contents",
    "tableofcontents",
    "preface",
    "resumo",
    "resumen",
    "résumé",
    "introdução",
    "introducción",
    "referências",
    "referencias",
    "références",
    "zusammenfassung",
    "einleitung",
    "literatur",
    "literaturverzeichnis",
    "inhaltsverzeichnis",
    "inhalt",
    "sommaire",
    "índice",
    "sumário",
    "摘要",
    "参考文献",
];
/// Words that number a division, as in `Chapter 3`.
const DIVISIONS: &[&str] = &["chapter", "appendix", "part", "kapitel", "chapitre", "capítulo", "anhang", "annex"];
const MOST_LINES: usize = 4;
/// A heading that ends as a sentence does has at most this many words.
const SENTENCE_WORDS: usize = 12;
/// Bold or capital headings can be a little smaller than the body, as a share of its size.
const SMALLEST: f32 = 0.84;

/// What the headings of one level share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Look {
    /// In half points.
    pub(super) size: i32,
    pub(super) capitals: bool,
    pub(super) face: Face,
    color: [u8; 3],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// A heading only if its look is known to be a heading's.
    Weak,
    /// Set off in some small way, and placed as a heading is.
    Fair,
    Strong,
}

pub(super) struct Candidate {
    pub(super) at: usize,
    pub(super) look: Look,
    pub(super) strength: Strength,
    /// The depth of its number.
    pub(super) depth: Option<u8>,
    /// The depth that a tag or bookmark gives it.
    pub(super) stated_depth: Option<u8>,
    pub(super) is_named: bool,
    /// Whether running text follows it, after other headings at most.
    pub(super) leads_text: bool,
    /// Whether it has more space above it than below.
    pub(super) stands_clear: bool,
}

impl Candidate {
    pub(super) fn at(
        pieces: &[Piece],
        at: usize,
        bookmarks: &Bookmarks,
        body: &Body,
        thresholds: &Thresholds,
    ) -> Option<Self> {
        let piece = &pieces[at];
        if !piece.is_running_text()
            || piece.lines.len() > MOST_LINES
            || piece.first().sideways
            || is_contents_entry(piece.last())
        {
            return None;
        }
        let whole = piece.text();
        let (depth, title) = numbering(&whole);
        let tagged = match piece.first().tag {
            Tag::Heading(level) => Some(level),
            _ => None,
        };
        let stated_depth = bookmarks.depth(&whole).or(tagged);
        let longest = thresholds.heading_characters * if depth.or(stated_depth).is_some() { 3 } else { 2 } / 2;
        let is_large = piece.size() >= thresholds.heading_size_ratio * body.size();
        if whole.chars().count() > longest || !reads_as_title(piece, &whole, title, is_large) {
            return None;
        }
        let style = piece.style;
        let look = Look {
            size: half_points(style.size),
            capitals: text::is_capitals(title),
            face: style.face,
            color: style.color,
        };
        let is_named = SECTION_NAMES.contains(&text::key(title).as_str());
        let uniform = piece.lines.iter().all(|line| line.uniform)
            || piece
                .lines
                .iter()
                .flat_map(|line| &line.words)
                .all(|word| word.style.face.bold || word.shifted || word.style.face.math);
        let is_bold = style.face.bold && !body.style.face.bold && uniform;
        let differs = look.capitals
            || (uniform
                && (style.face != body.style.face
                    || style.color != body.style.color
                    || style.size > 1.04 * body.size()));
        let follower = follower(pieces, at, body);
        let leads_text = follower.is_some_and(|next| !body.outsizes(next.size()) || next.size() > 0.88 * body.size());
        let stands_clear = stands_clear(pieces, at);
        let is_sentence = text::ends_clause(&whole) && text::word_count(title) > 1;
        let big_enough = style.size >= SMALLEST * body.size();

        let is_division = depth.is_some() && title.len() == whole.len();
        let lists_contents =
            |near: Option<&Piece>| near.is_some_and(|near| near.page == piece.page && is_contents_entry(near.last()));
        if !is_named
            && lists_contents(pieces.get(at + 1))
            && (!is_large || lists_contents(pieces.get(at.wrapping_sub(1))))
        {
            return None;
        }
        let strength = if (stated_depth.is_some() || is_named || is_division)
            && (is_large || differs)
            && (big_enough || follower.is_some())
        {
            Strength::Strong
        } else if !big_enough || !(is_large || differs || depth.is_some_and(|depth| depth > 1)) {
            return None;
        } else if is_large
            && (!is_sentence
                || (text::word_count(title) <= SENTENCE_WORDS && (leads_text || style.face != body.style.face)))
        {
            if follower.is_some() || style.size > 1.3 * body.size() { Strength::Strong } else { Strength::Fair }
        } else if is_bold
            && leads_text
            && (!is_sentence || depth.is_some())
            && (piece.role != Role::Item
                || stands_clear
                || follower.is_some_and(|next| next.role == Role::Text && next.rect.x0 <= piece.rect.x0 + 1.0))
        {
            Strength::Strong
        } else if leads_text
            && !is_sentence
            && (piece.role != Role::Item || stands_clear)
            && (differs || stands_clear)
            && !piece.ends_full
        {
            Strength::Fair
        } else if differs {
            Strength::Weak
        } else {
            return None;
        };
        Some(Self { at, look, strength, depth, stated_depth, is_named, leads_text, stands_clear })
    }
}

/// The depth of the number that the text starts with, and the rest of it.
fn numbering(whole: &str) -> (Option<u8>, &str) {
    if let Some((depth, title)) = text::section_number(whole) {
        return (Some(depth), title);
    }
    let mut words = whole.split(' ');
    let is_division = words.next().is_some_and(|word| DIVISIONS.contains(&word.to_lowercase().as_str()))
        && words.next().is_some_and(|number| number.len() <= 5 && !text::starts_lowercase(number));
    (is_division.then_some(1), whole)
}

fn reads_as_title(piece: &Piece, whole: &str, title: &str, is_large: bool) -> bool {
    let letters = text::letters(title);
    let words = || piece.lines.iter().flat_map(|line| &line.words);
    let formula: usize = words().filter(|word| word.style.face.math).map(|word| word.text.len()).sum();
    let opens_well = !text::starts_lowercase(title)
        || title.split(' ').next().is_some_and(|word| word.contains(char::is_uppercase))
        || (is_large && title.len() < whole.len());
    letters >= 2
        && 5 * letters >= 2 * title.chars().count()
        && 3 * formula < title.len()
        && opens_well
        && !whole.ends_with([',', ';'])
        && !whole.starts_with(['(', '[', '©', '*', '†'])
        && !whole.contains(['@', '='])
        && !whole.contains("://")
        && !whole.contains("www.")
        && !matches!(text::marker(whole), Some(Marker::Bullet | Marker::Dash))
}

/// The text that a heading at `at` would introduce, past the subheadings and floats that follow it.
fn follower<'p>(pieces: &'p [Piece], at: usize, body: &Body) -> Option<&'p Piece> {
    const MOST_SUBHEADINGS: usize = 2;
    let own = &pieces[at];
    let is_under =
        |next: &Piece| next.page > own.page || next.rect.y0 > own.rect.y0 - own.size() || next.rect.x0 > own.rect.x1;
    let flow = pieces[at + 1..].iter().take(60).filter(|next| !matches!(next.role, Role::Aside(_) | Role::Caption(_)));
    for next in flow.take(MOST_SUBHEADINGS + 1).take_while(|next| next.page <= own.page + 1 && is_under(next)) {
        let is_alike = next.style == own.style
            && own.style != body.style
            && text::is_capitals(&next.first().text) == text::is_capitals(&own.first().text);
        let is_numbered = text::section_number(&next.first().text).is_some();
        let is_plain = next.style.face == body.style.face && body.is_sized_as(next.size());
        if is_alike && !is_numbered && own.style.size < 1.12 * body.size() {
            return None;
        }
        if matches!(next.role, Role::Table(_) | Role::Code)
            || (!is_alike && (next.is_prose() || next.role == Role::Item || (is_plain && next.bytes() > 30)))
        {
            // Text that goes on in lower case was interrupted by this piece, not introduced.
            let interrupted =
                text::starts_lowercase(&next.first().text) && next.role == Role::Text && next.lines.len() > 1;
            return Some(next).filter(|_| !interrupted);
        }
    }
    None
}

fn stands_clear(pieces: &[Piece], at: usize) -> bool {
    let own = &pieces[at];
    let gap_to = |other: Option<&Piece>| {
        let other = other.filter(|other| {
            other.page == own.page && other.rect.x_overlap(own.rect) > 0.0 && !matches!(other.role, Role::Aside(_))
        });
        other.map(|other| -other.rect.y_overlap(own.rect))
    };
    let (above, below) = (gap_to(at.checked_sub(1).map(|before| &pieces[before])), gap_to(pieces.get(at + 1)));
    below.is_some_and(|below| below < 2.5 * own.size() && above.is_none_or(|above| above > below + 0.15 * own.size()))
}
