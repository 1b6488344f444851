//! Follows an abstract from its question through its method to its findings.

use super::Study;
use super::facet::{self, Facet};
use super::signals::Signal;
use super::statement::Statement;
use super::zone::Zone;
use crate::text::Phrases;

/// What one sentence of an abstract does.
pub(super) struct Stage {
    /// Its position among the statements.
    pub(super) at: usize,
    pub(super) facet: Facet,
    /// Whether the authors' own label says so, which no cue then overrules.
    pub(super) is_labelled: bool,
}

/// Returns the facet that each sentence of the abstract has by its label or, without labels, by its place.
pub(super) fn of_abstract(study: &Study<'_>) -> Vec<Stage> {
    let own: Vec<usize> = (0..study.statements.len()).filter(|at| study.zone(*at) == Zone::Abstract).collect();
    let mut facets = Vec::new();
    let mut stage = Facet::Question;
    let mut is_labelled = false;
    for (position, at) in own.iter().copied().enumerate() {
        let signals = study.statements[at].signals;
        let label = Facet::of_label(&study.label(at));
        if let Some(label) = label {
            // Under "Methods and findings", the sentences must tell which they are.
            is_labelled = !(label == Facet::Finding && study.label(at).contains("method"));
            stage = if is_labelled { label } else { Facet::Method };
        }
        let is_late = position * 3 >= own.len() * 2;
        let reports = signals.has(Signal::Shows) || signals.has(Signal::Concludes);
        let measures = signals.has(Signal::Measures) || signals.has(Signal::Compares);
        let is_background = stage == Facet::Question && position * 3 < own.len() && is_general(&study.statements[at]);
        let tells_work = [Signal::Offers, Signal::Design, Signal::Own].iter().any(|it| signals.has(*it));
        let starts_work = tells_work && !is_background;
        stage = match stage {
            _ if is_labelled => stage,
            Facet::Question if reports && signals.has(Signal::Own) => Facet::Finding,
            Facet::Question if starts_work && !signals.has(Signal::Aim) => Facet::Method,
            Facet::Method if reports || (measures && !signals.has(Signal::Offers) && !signals.has(Signal::Design)) => {
                Facet::Finding
            }
            _ if is_late && !signals.has(Signal::Offers) => Facet::Finding,
            _ => stage,
        };
        let is_gathered = signals.has(Signal::Material) && signals.has(Signal::Gathered);
        let is_counted = facet::counts_material(&study.statements[at]) && !signals.has(Signal::Design);
        let is_data = stage == Facet::Method && (is_gathered || is_counted);
        let is_step = (signals.has(Signal::Design) && !is_late)
            || facet::tells_a_step(&study.statements[at]) && !signals.has(Signal::Aim);
        let is_method =
            !is_labelled && !is_background && !reports && (signals.has(Signal::Offers) || is_step && !measures);
        let facet = match stage {
            // An abstract may give a first result before it has told all of its method.
            Facet::Question | Facet::Method if !is_labelled && reports && measures => Facet::Finding,
            // The results of a trial open with how many took part.
            Facet::Finding if label.is_some() && is_counted && !measures && !reports => Facet::Data,
            Facet::Method | Facet::Finding if signals.has(Signal::Admits) && signals.has(Signal::Own) => {
                Facet::Limitation
            }
            _ if is_data => Facet::Data,
            _ if is_method => Facet::Method,
            _ => stage,
        };
        facets.push(Stage { at, facet, is_labelled: is_labelled && !signals.has(Signal::LooksAhead) });
        if stage == Facet::Question && signals.has(Signal::Aim) && !is_labelled && !is_background {
            stage = Facet::Method;
        }
    }
    facets
}

/// Whether a statement tells how things are, and not what the authors did, although it may have a word such as "survey".
pub(super) fn is_general(Statement { signals, words, .. }: &Statement) -> bool {
    const PAST: Phrases = Phrases("was|were|fue|fueron|foi|foram|été|wurde|wurden");
    let tells_of_the_work = signals.has(Signal::Offers) || (signals.has(Signal::Own) && !signals.has(Signal::Gap));
    !tells_of_the_work && !PAST.are_in(&words.to_lowercase())
}
