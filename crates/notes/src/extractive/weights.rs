//! How much a sentence tells of its source.

use std::collections::HashMap;

use crate::cues;
use crate::reading::Reading;
use crate::reading::outline::{self, Role};
use crate::reading::sentence::Sentence;
use crate::text::{self, Stems};

/// What a word weighs more if the title or the keywords have it, and if the abstract does.
const TITLE_BOOST: f32 = 1.6;
const ABSTRACT_BOOST: f32 = 1.3;

/// A sentence is scored as if it had at least this many telling words, and loses for each beyond twice that.
const IDEAL_WORDS: f32 = 12.0;

pub(super) struct Weights {
    /// The telling words of each sentence.
    pub(super) stems: Vec<Stems>,
    pub(super) scores: Vec<f32>,
}

impl Weights {
    pub(super) fn new(reading: &Reading<'_>) -> Self {
        let stems: Vec<Stems> = reading.sentences.iter().map(|sentence| text::stems(&sentence.lower)).collect();
        let mut holders: HashMap<&str, (f32, bool)> = HashMap::new();
        for (sentence, words) in reading.sentences.iter().zip(&stems) {
            for word in words {
                let (count, in_abstract) = holders.entry(word).or_default();
                *count += 1.0;
                *in_abstract |= sentence.role == Role::Abstract;
            }
        }
        let title = reading.document.metadata.title.as_deref().unwrap_or_default();
        let title = text::stems(&format!("{title} {}", reading.keywords().join(" ")));
        // A word tells of the subject if it recurs, and tells nothing if nearly every sentence has it.
        let weight = |word: &String| {
            let (count, in_abstract) = holders[word.as_str()];
            let boost = match title.contains(word) {
                true => TITLE_BOOST,
                false if in_abstract => ABSTRACT_BOOST,
                false => 1.0,
            };
            boost * count.ln_1p() * (1.0 + stems.len() as f32 / count).ln().sqrt()
        };
        let score = |(sentence, words): (&Sentence, &Stems)| {
            let length = words.len() as f32;
            let density = words.iter().map(weight).sum::<f32>() / (length.max(IDEAL_WORDS) * IDEAL_WORDS).sqrt();
            density * (2.0 * IDEAL_WORDS / length).min(1.0).sqrt() * manner(sentence)
        };
        let scores = reading.sentences.iter().zip(&stems).map(score).collect();
        Self { stems, scores }
    }

    /// Returns the best of some sentences, and the first of equals.
    pub(super) fn best(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        among.min_by(|a, b| self.scores[*b].total_cmp(&self.scores[*a]))
    }
}

/// Favours a finding of the source's own over a report of others' work, and prose over a run of figures.
fn manner(sentence: &Sentence) -> f32 {
    let lower = sentence.lower.as_str();
    let digits = lower.chars().filter(char::is_ascii_digit).count();
    let has_year = lower.split(['(', ')']).skip(1).step_by(2).any(outline::has_year);
    let cites =
        has_year || lower.contains("et al") || lower.split('[').skip(1).any(|rest| rest.starts_with(char::is_numeric));
    let factors = [
        (cues::FINDING.are_in(lower), 1.3),
        (sentence.role == Role::Introduction && cues::AIM.are_in(lower), 1.25),
        (sentence.role == Role::Findings && digits > 0 && !cites, 1.1),
        (cites, 0.75),
        (digits * 8 > lower.len(), 0.7),
        (lower.matches(['(', ';']).count() > 3, 0.75),
    ];
    factors.into_iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product()
}
