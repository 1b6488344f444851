//! Finds the sentences that best open a note, and the paragraphs of the abstract.

use std::ops::Range;

use super::weights::Weights;
use crate::reading::Reading;
use crate::reading::outline::Role;
use crate::reading::sentence::Fitness;
use crate::{cues, text};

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
    let sentences = &reading.sentences;
    let mut own: Vec<usize> = (0..sentences.len()).filter(|at| sentences[*at].role == Role::Abstract).collect();
    // A list, and the sentence that announces it, make no sense as quotations.
    own.retain(|at| {
        !reading.text(&reading.parts[sentences[*at].part].range).starts_with("- ")
            && !sentences[*at].lower.ends_with(':')
    });
    if own.len() <= LEAD_SENTENCES {
        let lead = if own.is_empty() { first_sentences(reading) } else { own };
        return Opening { lead, paragraphs: Vec::new() };
    }
    let span = |run: &[usize]| sentences[run[0]].label.start..sentences[run[run.len() - 1]].range.end;
    let paragraphs = own.chunk_by(|a, b| sentences[*a].part == sentences[*b].part).map(span).collect();
    Opening { lead: aim_and_finding(reading, weights, &own), paragraphs }
}

/// What the source set out to do, and what it concludes.
fn aim_and_finding(reading: &Reading<'_>, weights: &Weights, own: &[usize]) -> Vec<usize> {
    let sentence = |at: &usize| &reading.sentences[*at];
    let labelled = |at: &usize| reading.text(&(sentence(at).label.start..sentence(at).range.end)).to_lowercase();
    let whole = || own.iter().copied().filter(|at| sentence(at).fitness == Fitness::Whole);
    let early = || whole().filter(|at| *at < own[own.len() * 2 / 3]);
    let aim = (early().find(|at| cues::AIM.are_in(&labelled(at))))
        .or_else(|| early().find(|at| text::find_phrase(&sentence(at).lower, "we").is_some()))
        .or_else(|| weights.best(early().take(3)))
        .unwrap_or(own[0]);
    let late = || whole().filter(|at| *at > aim && *at >= own[own.len() / 2]);
    let conclusion = late().find(|at| cues::CONCLUSION.are_in(text::head(&labelled(at), 20)));
    let finding = || weights.best(late().filter(|at| cues::FINDING.are_in(&sentence(at).lower)));
    [aim].into_iter().chain(conclusion.or_else(finding).or_else(|| late().next_back())).collect()
}

/// An article or a message says what it is about at its start.
fn first_sentences(reading: &Reading<'_>) -> Vec<usize> {
    let sentences = &reading.sentences;
    let fit = || (0..sentences.len()).filter(|at| sentences[*at].fitness > Fitness::Unfit);
    let is_finished = |at: &usize| text::is_finished(&sentences[*at].lower) || sentences[*at].lower.ends_with('…');
    let opens = |at: &usize| {
        sentences[*at].fitness == Fitness::Whole || (sentences[*at].lower.starts_with("this ") && is_finished(at))
    };
    let whole = fit().take(OPENING_SENTENCES).find(opens);
    let first = whole.or_else(|| fit().take(OPENING_SENTENCES).find(is_finished)).or_else(|| fit().next());
    let Some(mut first) = first.or((!sentences.is_empty()).then_some(0)) else { return Vec::new() };
    // The first sentence of a paragraph has nothing to lean on, whatever it starts with.
    let part = sentences[first].part;
    first = fit().find(|at| sentences[*at].part == part && is_finished(at)).map_or(first, |at| at.min(first));
    let mut words = 0;
    let has_room = |at: &usize| {
        let before = words;
        words += text::word_count(&sentences[*at].lower);
        *at == first || (before < LEAD_WORDS && sentences[*at].part == part && sentences[*at].fitness > Fitness::Unfit)
    };
    (first..sentences.len()).take(LEAD_SENTENCES).take_while(has_room).collect()
}
