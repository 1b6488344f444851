//! Chooses a paper's statements: the best for each facet first, and then whatever adds most for its length.

use std::collections::BTreeSet;

use zk_meaning::Embedder;

use super::facet::{self, Facet};
use super::meaning::Meanings;
use super::signals::Signal;
use super::stages::{self, Stage, is_general};
use super::statement::{Footing, Statement};
use super::zone::Zone;
use super::{Study, length, results};
use crate::reading::sentence;
use crate::text;

/// The most statements of each facet, in the order of [`Facet::ALL`].
const MOST: [usize; 6] = [2, 4, 2, 16, 3, 2];

/// What a statement's merit is multiplied by for each one that its facet already has.
const CROWDING: [f32; 6] = [0.5, 0.8, 0.55, 0.98, 0.8, 0.6];

/// The same for its rank, for each one already taken from its paragraph, but for the abstract and the conclusion, and from its section.
const SAME_PARAGRAPH: f32 = 0.8;
const SAME_SECTION: f32 = 0.96;

/// Less evidence than this makes a statement no case of a facet.
const LEAST_EVIDENCE: f32 = 0.55;

/// A statement of less merit is not shown even if there is room.
const LEAST_MERIT: f32 = 0.25;

/// Once a facet has this many statements, one from outside the abstract needs more merit, or trivia would fill the room.
const ENOUGH: [usize; 6] = [1, 2, 0, 7, 2, 1];
const LEAST_FURTHER_MERIT: f32 = 0.5;

/// What the evidence gains from the abstract, since the authors have chosen its sentences.
const IN_ABSTRACT: f32 = 1.2;

/// What the evidence for the method gains in the first sentence of that section, which tends to sum it up.
const OPENS_METHODS: f32 = 0.4;

/// A statement that has this many exact numbers, and none that is new, gives a result again.
const REPEATED_FIGURES: usize = 2;

/// A statement that has this share of its words in one already shown adds nothing.
const REPEAT: f32 = 0.7;

/// How much it counts that a statement has all the words of one already shown, beside some of its own.
const CONTAINING: f32 = 0.85;

/// How many of the best statements of each facet compete. It bounds the embedder's work.
const CONTENDERS: [usize; 6] = [5, 12, 5, 48, 6, 4];

/// The length at which a statement's merit is neither raised nor lowered.
const USUAL_WORDS: f32 = 24.0;

/// A chosen statement.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// Its position among the statements.
    pub(super) at: usize,
    pub(super) facet: Facet,
}

struct Contender {
    choice: Choice,
    /// Its position among the embedded statements.
    vector: usize,
    merit: f32,
    /// What lowers its rank for the statements already taken from near it. It still gets in where there is room.
    spread: f32,
    /// How far the statement that is most like it, among those shown, repeats it.
    repeated: f32,
    /// Whether it is a result that the abstract gives. These come before any retelling of them in the body.
    is_headline: bool,
}

pub(super) struct Chooser<'s> {
    study: &'s Study<'s>,
    contenders: Vec<Contender>,
    meanings: Option<Meanings>,
    /// The exact numbers of the statements that are shown.
    figures: BTreeSet<&'s str>,
    /// In the order in which they were chosen.
    pub(super) chosen: Vec<Choice>,
    /// Why the embedder, though given, could not be used.
    pub(super) failure: Option<String>,
}

impl<'s> Chooser<'s> {
    pub(super) fn new(study: &'s Study<'s>, lead: &[usize], embedder: Option<&dyn Embedder>) -> Self {
        let mut contenders = contenders(study);
        let statements = contenders.iter().map(|contender| contender.choice.at).chain(lead.iter().copied());
        let texts: Vec<&str> = statements.map(|at| study.statements[at].words.as_str()).collect();
        let (meanings, failure) = match embedder.map(|embedder| Meanings::new(embedder, &texts)).transpose() {
            Ok(meanings) => (meanings, None),
            Err(error) => (None, Some(error.to_string())),
        };
        for (vector, contender) in contenders.iter_mut().enumerate() {
            contender.vector = vector;
            contender.merit *= meanings.as_ref().map_or(1.0, |meanings| meanings.fit(vector, contender.choice.facet));
        }
        let first_of_lead = contenders.len();
        let mut chooser = Self { study, contenders, meanings, figures: BTreeSet::new(), chosen: Vec::new(), failure };
        for (vector, at) in (first_of_lead..).zip(lead) {
            chooser.note_shown(*at, vector);
        }
        chooser
    }

    /// Chooses further statements of up to `words` words in all, and returns the words that are left.
    pub(super) fn fill(&mut self, mut words: usize) -> usize {
        while let Some(best) = self.best(words) {
            let Contender { choice, vector, .. } = self.contenders.remove(best);
            words -= self.cost(choice);
            self.chosen.push(choice);
            self.note_shown(choice.at, vector);
            self.spread_out(choice);
        }
        words
    }

    /// Chooses none of the statements that share a sentence with `shown`, which stand elsewhere in the note.
    pub(super) fn leave_out(&mut self, shown: &[usize]) {
        self.contenders.retain(|contender| !self.study.is_among(contender.choice.at, shown));
    }

    fn count(&self, facet: Facet) -> usize {
        self.chosen.iter().filter(|choice| choice.facet == facet).count()
    }

    /// The first statement of a facet pays for its heading too.
    fn cost(&self, choice: Choice) -> usize {
        let heading = if self.count(choice.facet) == 0 { length::HEADING } else { 0 };
        heading + length::of_item(&self.study.statements[choice.at].words)
    }

    fn best(&self, words: usize) -> Option<usize> {
        let worth = |contender: &Contender| contender.merit * (1.0 - contender.repeated.powi(2));
        let fits = |(_, contender): &(usize, &Contender)| {
            let facet = contender.choice.facet;
            let is_further =
                self.count(facet) >= ENOUGH[facet as usize] && self.study.zone(contender.choice.at) != Zone::Abstract;
            worth(contender) >= if is_further { LEAST_FURTHER_MERIT } else { LEAST_MERIT }
                && self.count(facet) < MOST[facet as usize]
                && self.cost(contender.choice) <= words
        };
        let rank = |contender: &Contender| {
            let is_first = self.count(contender.choice.facet) == 0;
            (is_first, contender.is_headline, worth(contender) * contender.spread)
        };
        let fitting = self.contenders.iter().enumerate().filter(fits);
        fitting.reduce(|best, next| if rank(next.1) > rank(best.1) { next } else { best }).map(|(at, _)| at)
    }

    /// Drops the contenders that repeat a statement, and lowers those that are like it.
    fn note_shown(&mut self, at: usize, vector: usize) {
        let Study { statements, weights, .. } = self.study;
        let sentences = &self.study.reading.sentences;
        let shown = &statements[at];
        self.figures.extend(results::figures(&shown.words));
        for contender in &mut self.contenders {
            let own = &statements[contender.choice.at];
            let own_stems = &weights.stems[own.at()];
            let shared = |stems| text::covered(own_stems, stems).max(CONTAINING * text::covered(stems, own_stems));
            let by_words = weights.stems[shown.sentences.clone()].iter().map(shared).fold(0.0, f32::max);
            let by_meaning = self.meanings.as_ref().map_or(0.0, |it| it.overlap(contender.vector, vector));
            // The sentences of an abstract share their words, but none of them says another again.
            let is_beside = contender.is_headline && sentences[own.at()].part == sentences[shown.at()].part;
            let share = if is_beside || adds_numbers(own, shown) { 0.6 } else { 1.0 } * by_words.max(by_meaning);
            let overlaps = self.study.is_among(contender.choice.at, &[at]);
            let figures: BTreeSet<&str> = results::figures(&own.words).collect();
            let is_told = contender.choice.facet == Facet::Finding
                && figures.len() >= REPEATED_FIGURES
                && figures.is_subset(&self.figures);
            contender.repeated = contender.repeated.max(if overlaps || is_told { 1.0 } else { share });
        }
        self.contenders.retain(|contender| contender.repeated < REPEAT);
    }

    fn spread_out(&mut self, chosen: Choice) {
        let study = self.study;
        let part = |choice: Choice| study.reading.sentences[choice.at].part;
        let is_summary = matches!(study.zone(chosen.at), Zone::Abstract | Zone::Conclusion);
        for contender in &mut self.contenders {
            let is_neighbour = !is_summary && part(contender.choice) == part(chosen);
            let is_in_section = !is_summary && study.zone(contender.choice.at) == study.zone(chosen.at);
            contender.spread *= if is_neighbour { SAME_PARAGRAPH } else { 1.0 };
            contender.spread *= if is_in_section { SAME_SECTION } else { 1.0 };
            contender.merit *=
                if contender.choice.facet == chosen.facet { CROWDING[chosen.facet as usize] } else { 1.0 };
        }
    }
}

/// Whether a statement measures something that `shown` only says.
fn adds_numbers(statement: &Statement, shown: &Statement) -> bool {
    let is_new = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && !shown.words.contains(word);
    statement.signals.has(Signal::Measures)
        && (!shown.signals.has(Signal::Measures) || text::spaced_words(&statement.words).any(is_new))
}

fn contenders(study: &Study<'_>) -> Vec<Contender> {
    let in_abstract = stages::of_abstract(study);
    let first_of_abstract = in_abstract.first().map(|stage| stage.at);
    let first_of_methods = (0..study.statements.len()).find(|at| matches!(study.zone(*at), Zone::Methods | Zone::Data));
    let is_finding = |at: usize| in_abstract.iter().any(|stage| stage.at == at && stage.facet == Facet::Finding);
    let mut found = Vec::new();
    for (at, statement) in study.statements.iter().enumerate().filter(|(_, it)| it.footing > Footing::Poor) {
        if is_finding(at) && is_finding(at + 1) && study.statements[at + 1].sentences.len() > 1 {
            // The next result holds this one, and may take it back: "However, this difference disappears."
            continue;
        }
        let mut evidence = facet::evidence(statement, study.zone(at));
        if let Some(Stage { facet, is_labelled, .. }) = in_abstract.iter().find(|stage| stage.at == at) {
            // The background that an abstract gives is the least of it.
            let is_own = [Signal::Own, Signal::Named, Signal::Design].iter().any(|it| statement.signals.has(*it));
            let is_background = *facet == Facet::Question || (*facet == Facet::Method && !is_own && !is_labelled);
            evidence[Facet::Finding as usize] *= if *facet == Facet::Question { 0.5 } else { 1.0 };
            if *facet == Facet::Question && is_general(statement) {
                evidence[Facet::Method as usize] = 0.0;
            }
            let is_filler =
                *facet == Facet::Question && evidence[*facet as usize] <= 0.0 && first_of_abstract != Some(at);
            evidence[*facet as usize] += match is_background {
                true if is_filler => 0.0,
                true => IN_ABSTRACT / 2.0,
                false => IN_ABSTRACT,
            };
            if *is_labelled {
                let own = evidence[*facet as usize];
                evidence = Facet::ALL.map(|it| if it == *facet { own } else { 0.0 });
            }
        }
        if first_of_methods == Some(at) {
            evidence[Facet::Method as usize] += OPENS_METHODS;
        }
        let strongest =
            Facet::ALL.into_iter().zip(evidence).reduce(|best, next| if next.1 > best.1 { next } else { best });
        let Some((facet, evidence)) = strongest.filter(|(_, evidence)| *evidence >= LEAST_EVIDENCE) else { continue };
        let words = text::word_count(&sentence::outside_brackets(&statement.words));
        let brevity = (USUAL_WORDS / (words as f32).max(USUAL_WORDS / 2.0)).powf(0.35);
        let merit = evidence.sqrt() * study.weights.centrality(at) * facet::clarity(statement) * brevity;
        let is_headline =
            facet == Facet::Finding && study.zone(at) == Zone::Abstract && !statement.signals.has(Signal::Supposes);
        let choice = Choice { at, facet };
        found.push(Contender { choice, vector: 0, merit, spread: 1.0, repeated: 0.0, is_headline });
    }
    found.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    let mut taken = [0; 6];
    found.retain(|contender| {
        let facet = contender.choice.facet as usize;
        taken[facet] += 1;
        taken[facet] <= CONTENDERS[facet]
    });
    found
}
