//! Finds a source's abstract, and the sentences that best open its note.

use std::ops::Range;

use super::weights::Weights;
use crate::reading::Reading;
use crate::reading::outline::Role;
use crate::reading::sentence::Fitness;
use crate::{cues, language, text};

/// An abstract of this many sentences is a lead as it is.
const LEAD_SENTENCES: usize = 3;

/// A lead takes no further sentence once it has this many words.
const LEAD_WORDS: usize = 35;

/// Without an abstract, the lead comes from this many sentences at the start.
const OPENING_SENTENCES: usize = 8;

pub(super) struct Opening {
    /// The lead, as positions among the sentences.
    pub(super) lead: Vec<usize>,
    /// The abstract's paragraphs, unless the lead is all of it.
    pub(super) paragraphs: Vec<Range<usize>>,
}

pub(super) fn opening(reading: &Reading<'_>, weights: &Weights) -> Opening {
    let own = own_abstract(reading);
    if own.len() <= LEAD_SENTENCES {
        let lead = if own.is_empty() { first_sentences(reading) } else { own };
        return Opening { lead, paragraphs: Vec::new() };
    }
    let sentences = &reading.sentences;
    let span = |run: &[usize]| sentences[run[0]].range.start..sentences[run[run.len() - 1]].range.end;
    let paragraphs = own.chunk_by(|a, b| sentences[*a].part == sentences[*b].part).map(span).collect();
    Opening { lead: aim_and_finding(reading, weights, &own), paragraphs }
}

/// Of an abstract and its translations, takes the one in the language of the text.
fn own_abstract(reading: &Reading<'_>) -> Vec<usize> {
    let sentences = &reading.sentences;
    let all: Vec<usize> = (0..sentences.len()).filter(|at| sentences[*at].role == Role::Abstract).collect();
    let is_one = |a: &usize, b: &usize| {
        let (first, second) = (sentences[*a].part, sentences[*b].part);
        let is_labelled = || crate::reading::outline::label(reading.text(&reading.parts[second].range), cues::ABSTRACT);
        first == second || (reading.parts[first].heading == reading.parts[second].heading && is_labelled().is_none())
    };
    let is_in_language = |run: &&[usize]| {
        let words: Vec<&str> = run.iter().map(|at| sentences[*at].lower.as_str()).collect();
        language::likely(&words.join(" ")) == reading.grounds.language
    };
    let abstracts = || all.chunk_by(is_one);
    abstracts().find(is_in_language).or_else(|| abstracts().next()).unwrap_or_default().to_vec()
}

/// What the source set out to do, and what it concludes.
fn aim_and_finding(reading: &Reading<'_>, weights: &Weights, own: &[usize]) -> Vec<usize> {
    let sentence = |at: &usize| &reading.sentences[*at];
    let whole =
        |run: &[usize]| run.iter().copied().filter(|at| sentence(at).fitness == Fitness::Whole).collect::<Vec<_>>();
    let (early, late) = (whole(&own[..own.len() * 2 / 3]), whole(&own[own.len() / 2..]));
    let aim = early.iter().copied().find(|at| cues::AIM.are_in(&sentence(at).lower));
    let aim = aim.or_else(|| weights.best(early.iter().copied().take(3))).unwrap_or(own[0]);
    let later = || late.iter().copied().filter(|at| *at > aim);
    let conclusion = later().find(|at| cues::CONCLUSION.open(&sentence(at).lower));
    [aim].into_iter().chain(conclusion.or_else(|| weights.best(later()))).collect()
}

/// An article or a message says what it is about at its start.
fn first_sentences(reading: &Reading<'_>) -> Vec<usize> {
    let sentences = &reading.sentences;
    let fit = || (0..sentences.len()).filter(|at| sentences[*at].fitness > Fitness::Unfit);
    let is_finished = |at: &usize| text::is_finished(&sentences[*at].lower) || sentences[*at].lower.ends_with('…');
    let whole = fit().take(OPENING_SENTENCES).find(|at| sentences[*at].fitness == Fitness::Whole);
    let first = whole.or_else(|| fit().find(is_finished)).or_else(|| fit().next());
    let Some(mut first) = first.or((!sentences.is_empty()).then_some(0)) else { return Vec::new() };
    // The first sentence of a paragraph has nothing to lean on, whatever it starts with.
    let part = sentences[first].part;
    first = fit().find(|at| sentences[*at].part == part && is_finished(at)).unwrap_or(first);
    let mut words = 0;
    let has_room = |at: &usize| {
        let before = words;
        words += text::word_count(&sentences[*at].lower);
        *at == first || (before < LEAD_WORDS && sentences[*at].part == part && sentences[*at].fitness > Fitness::Unfit)
    };
    (first..sentences.len()).take(LEAD_SENTENCES).take_while(has_room).collect()
}
