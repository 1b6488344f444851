//! Finds, in one pass over a sentence, which kinds of telling phrase it has.

use std::collections::HashMap;
use std::sync::LazyLock;

use zk_verify::is_unspaced;

use super::phrases::{MISLEADING, SIGNALS};
use crate::text::Phrases;

/// What a phrase tells of its sentence.
#[derive(Clone, Copy, Debug)]
pub(super) enum Signal {
    /// It speaks of the work itself: "we", "this study".
    Own,
    /// It has a name from the title or the abstract, which may be that of the work's own method.
    Named,
    /// It says what the work set out to do.
    Aim,
    /// It says what was missing or hard before.
    Gap,
    /// It presents something: "we propose".
    Offers,
    /// It sets something off from what there was: "novel", "instead of".
    New,
    /// It names a design or an analysis: "randomised", "was measured".
    Design,
    /// It is a step at the bench or a setting, which only someone who repeats the work needs.
    Recipe,
    /// It names what was studied: "patients", "data sets".
    Material,
    /// It says how that was come by: "recruited".
    Gathered,
    /// It reports: "we found".
    Shows,
    Concludes,
    Compares,
    /// It says how well something does, or which way it moved.
    Judges,
    /// It gives the size of an effect: "times", "p <".
    Measures,
    /// Its writer finds it remarkable.
    Stresses,
    /// It admits a limit of the work.
    Admits,
    /// It says that something works badly.
    FallsShort,
    LooksAhead,
    /// It says what could, will or ought to be, and not what was found.
    Supposes,
    /// It guides the reader through the text or its notation.
    Signposts,
    /// It reports the work of others.
    Others,
    /// It asks something of its reader.
    Asks,
}

/// The signals of one sentence.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signals(u32);

/// The phrases by their first two bytes. Looking for each one in turn would take most of a note's time.
type PhrasesByStart = HashMap<[u8; 2], Vec<(&'static str, Signal)>>;

static PHRASES: LazyLock<PhrasesByStart> = LazyLock::new(|| {
    let mut by_start = PhrasesByStart::new();
    for (signal, phrases) in SIGNALS {
        for phrase in phrases.each() {
            if let Some(start) = phrase.as_bytes().first_chunk() {
                by_start.entry(*start).or_default().push((phrase, signal));
            }
        }
    }
    by_start
});

impl Signals {
    pub(super) fn of(lower: &str) -> Self {
        let mut signals = Self::default();
        let mut is_inside_word = false;
        for (at, c) in lower.char_indices() {
            if c.is_alphabetic() && (!is_inside_word || is_unspaced(c)) {
                signals.add_those_that_open(&lower[at..]);
            }
            is_inside_word = c.is_alphabetic();
        }
        if lower.contains('%') {
            signals.add(Signal::Measures);
        }
        if lower.contains("°c") {
            signals.add(Signal::Recipe);
        }
        signals
    }

    fn add_those_that_open(&mut self, rest: &str) {
        let Some(phrases) = rest.as_bytes().first_chunk().and_then(|start| PHRASES.get(start)) else { return };
        if ["our ", "times ", "twice "].iter().any(|word| rest.starts_with(word)) && MISLEADING.open(rest) {
            return;
        }
        for (phrase, signal) in phrases {
            if rest.starts_with(phrase.trim_end_matches('*')) && Phrases(phrase).open(rest) {
                self.add(*signal);
            }
        }
    }

    pub(super) fn add(&mut self, signal: Signal) {
        self.0 |= 1 << signal as u32;
    }

    pub(super) fn has(self, signal: Signal) -> bool {
        self.0 & (1 << signal as u32) != 0
    }

    /// Adds up the weights of the signals that it has.
    pub(super) fn weigh(self, weights: &[(Signal, f32)]) -> f32 {
        weights.iter().filter(|(signal, _)| self.has(*signal)).map(|(_, weight)| weight).sum()
    }
}
