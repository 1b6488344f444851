//! A sentence of a source, and whether it can be read on its own.

use std::ops::{Range, RangeInclusive};

use super::outline::{self, Part, Role};
use crate::{cues, text};

/// The length in words of a sentence that says something and can be taken in at once.
const READABLE_WORDS: RangeInclusive<usize> = 8..=65;

/// The words at a sentence's start among which "these" or "also" points back.
const OPENING_WORDS: usize = 7;

/// How well a sentence does when it is lifted from its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fitness {
    /// A greeting, a formula, a row of numbers, a few words.
    Unfit,
    /// It is cut short, very long, or leans on its neighbours.
    Leaning,
    Whole,
}

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    pub(crate) range: Range<usize>,
    /// What an abstract puts before it, such as "Results: ". Mostly it is empty.
    pub(crate) label: Range<usize>,
    /// The part that it stands in.
    pub(crate) part: usize,
    pub(crate) role: Role,
    pub(crate) lower: String,
    pub(crate) fitness: Fitness,
}

pub(crate) fn sentences(text: &str, parts: &[Part]) -> Vec<Sentence> {
    let mut found = Vec::new();
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.role.is_prose()) {
        let block = &text[part.range.clone()];
        let label = outline::label(block, cues::ABSTRACT).filter(|_| part.role == Role::Abstract);
        let mut lone_label = None;
        for labelled in zk_verify::sentences(&block[label.unwrap_or(0)..]) {
            let words = if part.role == Role::Abstract { unlabelled(labelled) } else { labelled };
            if words.is_empty() {
                lone_label = Some(labelled);
                continue;
            }
            let start = text::offset_in(text, words);
            let lower = words.to_lowercase();
            let range = start..start + words.len();
            let label = text::offset_in(text, lone_label.take().unwrap_or(labelled))..start;
            found.push(Sentence { range, label, part: index, role: part.role, fitness: fitness(words, &lower), lower });
        }
    }
    found
}

/// Returns what follows the label of a sentence of an abstract. That is nothing if it is a label alone, as "Results." is.
fn unlabelled(sentence: &str) -> &str {
    let starts_anew = |rest: &&str| rest.starts_with(|c: char| c.is_uppercase() || zk_verify::is_unspaced(c));
    let after_colon = sentence.split_once([':', '：']).filter(|(label, _)| text::word_count(label) <= 3);
    let after_any = after_colon.map(|(_, rest)| rest.trim_start()).filter(starts_anew);
    let after_known = || {
        let rest = sentence.get(cues::ABSTRACT_LABELS.opening(&text::head(sentence, 30).to_lowercase())?..)?;
        // With no mark after it, a word is a label only if another sentence plainly starts.
        let plainly = || rest.strip_prefix(' ').filter(|rest| is_capitalised_word(rest));
        rest.strip_prefix([':', '.']).map(str::trim_start).or_else(plainly)
    };
    after_any.or_else(after_known).unwrap_or(sentence)
}

/// Whether a text starts with a word such as "We", as opposed to "we" or "DNA".
fn is_capitalised_word(text: &str) -> bool {
    let mut letters = text.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(|c| c.is_lowercase() || c == ' ')
}

pub(super) fn fitness(sentence: &str, lower: &str) -> Fitness {
    let length = text::word_count(sentence);
    let outside = outside_brackets(lower);
    let is_wordy = |words: &str| {
        words.chars().filter(|c| c.is_alphabetic()).count() * 5
            >= words.chars().filter(|c| !c.is_whitespace()).count() * 3
    };
    // A result may have more digits in its brackets than letters outside them.
    let is_prose = is_wordy(sentence) || (is_wordy(&outside) && READABLE_WORDS.contains(&text::word_count(&outside)));
    let is_listing = outside.matches(": ").count() > 2 || outside.matches(';').count() > 3;
    let is_greeting = length < 2 * READABLE_WORDS.start() && cues::GREETING.open(lower);
    if length < 3 || !is_prose || is_greeting || is_listing || sentence.contains(['\u{fffd}', '|']) {
        return Fitness::Unfit;
    }
    if is_well_formed(sentence, lower) && !leans(lower) { Fitness::Whole } else { Fitness::Leaning }
}

/// Whether a sentence starts and ends as a statement does, closes its brackets, and is of a readable length.
pub(crate) fn is_well_formed(sentence: &str, lower: &str) -> bool {
    let first = sentence.split_whitespace().next().unwrap_or_default();
    let starts_well = first.trim_start_matches(['"', '“', '¿', '¡']).starts_with(char::is_alphanumeric)
        && (!first.starts_with(char::is_lowercase) || first.contains(char::is_uppercase));
    let is_closed = |open: char, close: char| {
        let opened = sentence.matches(open).count();
        let closed = sentence.matches(close).count();
        // "i)" and "a)" count off a list.
        opened == closed || (opened < closed && ["i) ", " a) ", " 1) "].iter().any(|mark| sentence.contains(mark)))
    };
    starts_well
        && READABLE_WORDS.contains(&text::word_count(sentence))
        && text::is_finished(sentence)
        && !sentence.ends_with(['?', '？'])
        && [('(', ')'), ('[', ']'), ('“', '”'), ('（', '）')].into_iter().all(|(open, close)| is_closed(open, close))
        && !lower.contains("://")
}

fn leans(lower: &str) -> bool {
    let opening_end = lower.match_indices(' ').nth(OPENING_WORDS - 1).map_or(lower.len(), |(at, _)| at);
    let opening = &lower[..opening_end];
    let speaks_of_itself = cues::ITSELF.are_in(text::head(lower, opening_end + 12));
    (cues::DANGLING_STARTS.open(lower) && !cues::ITSELF.open(lower))
        || (cues::DEMONSTRATIVES.are_in(opening) && !speaks_of_itself)
        || cues::POINTERS.are_in(lower)
        || names_float(&outside_brackets(lower))
}

/// Returns a sentence without its round brackets and what they hold.
pub(crate) fn outside_brackets(sentence: &str) -> String {
    sentence.split(['(', ')']).step_by(2).collect()
}

/// Whether it says "Table 2", as opposed to "the water table".
pub(crate) fn names_float(lower: &str) -> bool {
    let before_digits =
        lower.match_indices(' ').filter(|(at, _)| lower[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    before_digits.filter_map(|(at, _)| lower[..at].rsplit(' ').next()).any(|word| cues::FLOATS.has(word))
}
