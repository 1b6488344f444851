//! Finds the passage that a sentence rests on. A model's pointer is a hint, and no more.

use std::ops::Range;

use zk_verify::SupportOptions;

use super::{Claim, Grounds, Passage, Piece};
use crate::language;

/// The least score of a passage for a sentence in the source's language: found freely, and where the model points.
const SUPPORTED: f32 = 0.45;
const SUPPORTED_AT_HINT: f32 = 0.3;

/// The same across languages, where only numbers, names and cognates are shared.
const TRANSLATED: f32 = 0.3;
const TRANSLATED_AT_HINT: f32 = 0.12;

/// A pointer is followed if one passage has this share of its words: a small model seldom copies exactly.
const HINT_FOUND: f32 = 0.7;

/// By how much a passage may trail the best one, and still be preferred for having the numbers or the pointer.
const LEEWAY: f32 = 0.15;

/// Where to look for a sentence's passage.
#[derive(Clone, Default)]
pub(crate) struct Hints<'a> {
    /// What the model says that it rests on.
    pub(crate) quote: Option<&'a str>,
    /// The only bytes that it can rest on.
    pub(crate) within: Option<Range<usize>>,
    /// What it is about, where the sentence does not say: the term of a definition.
    pub(crate) subject: &'a str,
    pub(crate) bridge: Option<&'a Bridge>,
}

/// Sentences in the note's language whose passages are known, through which others in that language find theirs.
pub(crate) struct Bridge {
    sentences: Grounds,
    passages: Vec<Passage>,
}

impl Bridge {
    pub(crate) fn new<'c>(claims: impl IntoIterator<Item = &'c Claim>) -> Self {
        let backed = claims.into_iter().filter_map(|claim| Some((claim.shown(), claim.passage()?.clone())));
        let (sentences, passages): (Vec<String>, Vec<Passage>) = backed.unzip();
        Self { sentences: Grounds::of_pieces(sentences.iter().map(|sentence| Piece::plain(sentence))), passages }
    }

    fn cross(&self, sentence: &str) -> Option<Passage> {
        let (known, score) = self.sentences.support(sentence, &SupportOptions::default())?;
        let passage = &self.passages[known.piece];
        (score >= SUPPORTED && has_numbers(passage.words().as_str(), sentence)).then(|| passage.clone())
    }
}

pub(crate) fn has_numbers(passage: &str, sentence: &str) -> bool {
    zk_verify::numbers(sentence).iter().all(|number| number.is_in(passage))
}

/// Returns a passage that has all of the sentence's numbers and enough of its words.
pub(super) fn find(grounds: &Grounds, sentence: &str, hints: &Hints<'_>, is_translated: bool) -> Option<Passage> {
    let is_numeric = !zk_verify::numbers(sentence).is_empty();
    let query = format!("{sentence} {}", hints.subject.replace(char::is_numeric, ""));
    let anywhere = hints.within.clone().map_or_else(SupportOptions::default, |it| SupportOptions::default().within(it));
    let loosest = grounds.support(&query, &anywhere);
    let top = loosest.as_ref().map_or(0.0, |(_, score)| *score);
    let best = if is_numeric { grounds.support(&query, &anywhere.clone().all_numbers()) } else { loosest };

    let pointed =
        hints.quote.and_then(|quote| grounds.support(quote, &anywhere)).filter(|(_, score)| *score >= HINT_FOUND);
    let at_hint = |(pointed, _): (Passage, f32)| {
        let found = grounds.support(&query, &SupportOptions::default().within(pointed.span.clone()).all_numbers());
        let score = found.as_ref().map_or(0.0, |(_, score)| *score);
        if !is_translated {
            return found.map(|(passage, _)| passage).filter(|_| score >= SUPPORTED_AT_HINT.max(top - LEEWAY));
        }
        // Between two scripts no word is shared, and the pointer is all that there is.
        let words = pointed.words().as_str();
        let agrees = score >= TRANSLATED_AT_HINT.max(top - LEEWAY) || !language::same_script(words, sentence);
        (agrees && has_numbers(words, sentence)).then_some(pointed)
    };
    let least = if is_translated { TRANSLATED } else { SUPPORTED };
    pointed
        .and_then(at_hint)
        .or_else(|| hints.bridge.filter(|_| is_translated)?.cross(sentence))
        .or_else(|| best.filter(|(_, score)| *score >= least.max(top - LEEWAY)).map(|(passage, _)| passage))
}
