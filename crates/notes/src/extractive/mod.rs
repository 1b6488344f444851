//! Picks a source's evidence with no language model: the statements that tell most, its table, its formula and its terms.

mod facet;
mod formula;
mod genre;
mod lead;
mod length;
mod meaning;
mod paper;
mod passages;
mod phrases;
mod results;
mod signals;
mod stages;
mod statement;
pub(crate) mod terms;
mod tidy;
mod weights;
mod zone;

use zk_meaning::Embedder;
use zk_scrub::{Disarmed, disarm_inline};

pub(crate) use self::facet::Facet;
pub(crate) use self::genre::Genre;
use self::statement::Statement;
use self::weights::Weights;
use self::zone::Zone;
use crate::check::{Claim, Passage};
use crate::note::{Excerpts, Formula, Note, Table, Term};
use crate::reading::Reading;
use crate::{Mention, Warning};

/// A paper with fewer statements under its facets, such as a review or an account of a course, gets key passages too.
const FEWEST_OF_FACETS: usize = 11;

/// How many statements it then has at most. The further passages of a short paper are trivia.
const MOST_WITH_PASSAGES: usize = 14;

/// What code has picked from one source. With the rest of its note, it keeps within the length of one.
#[derive(Default)]
pub(crate) struct Selection {
    pub(crate) genre: Genre,
    pub(crate) lead: Vec<Passage>,
    /// The most telling first.
    pub(crate) picks: Vec<Pick>,
    pub(crate) table: Option<Table>,
    pub(crate) formula: Option<Formula>,
    pub(crate) terms: Vec<Term>,
    pub(crate) mentions: Vec<Mention>,
    pub(crate) warning: Option<Warning>,
}

pub(crate) struct Pick {
    pub(crate) passage: Passage,
    pub(crate) slot: Slot,
    /// Whether it is the source's own view, where that sums up or weighs its results.
    pub(crate) sums_up: bool,
}

/// Where in a note a passage belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Facet(Facet),
    Request,
    /// Among the key passages, under the source's own heading.
    Passage(Option<Disarmed>),
}

/// A source, with what is known of each of its sentences.
struct Study<'r> {
    reading: &'r Reading<'r>,
    genre: Genre,
    /// One for each part.
    zones: Vec<Zone>,
    /// One for each sentence.
    statements: Vec<Statement>,
    weights: Weights,
}

impl<'r> Study<'r> {
    fn new(reading: &'r Reading<'r>) -> Self {
        let zones = zone::of_parts(reading);
        let genre = Genre::of(reading, &zones);
        let statements = statement::all(reading, genre == Genre::Paper);
        Self { reading, genre, zones, statements, weights: Weights::new(reading) }
    }

    fn zone(&self, at: usize) -> Zone {
        self.zones[self.reading.sentences[at].part]
    }

    /// Returns, in lower case, what a structured abstract puts before a sentence: a label or a heading of its own.
    fn label(&self, at: usize) -> String {
        let sentences = &self.reading.sentences;
        let sentence = &sentences[at];
        let opens_part = at == 0 || sentences[at - 1].part != sentence.part;
        let before = self.reading.parts[..sentence.part].last().filter(|part| part.is_heading && opens_part);
        let heading = before.filter(|_| sentence.label.is_empty()).map(|part| &part.range);
        self.reading.text(heading.unwrap_or(&sentence.label)).to_lowercase()
    }

    fn is_colophon(&self, at: usize) -> bool {
        statement::is_colophon(&self.reading.sentences[at].lower)
    }

    /// Whether a statement shares a sentence with one of `others`.
    fn is_among(&self, at: usize, others: &[usize]) -> bool {
        let own = &self.statements[at].sentences;
        let overlaps = |other: &std::ops::Range<usize>| own.start < other.end && other.start < own.end;
        others.iter().any(|other| overlaps(&self.statements[*other].sentences))
    }

    fn pick(&self, at: usize, slot: Slot) -> Option<Pick> {
        // What others hold may be just what the paper refutes.
        let sums_up = matches!(self.zone(at), Zone::Abstract | Zone::Discussion | Zone::Conclusion)
            && !self.statements[at].signals.has(signals::Signal::Others);
        Some(Pick { passage: self.statements[at].passage(self.reading)?, slot, sums_up })
    }

    fn length(&self, statements: &[usize]) -> usize {
        statements.iter().map(|at| length::of_item(&self.statements[*at].words)).sum()
    }
}

impl Selection {
    /// Picks what there is room for beside the figures of `note`.
    pub(crate) fn new(reading: &Reading<'_>, note: &Note, embedder: Option<&dyn Embedder>) -> Self {
        let study = Study::new(reading);
        let lead = lead::lead(&study);
        let words = length::NOTE.saturating_sub(length::of_frame(reading.document, note) + study.length(&lead));
        let mut selection = Self { genre: study.genre, ..Self::default() };
        selection.lead = lead.iter().filter_map(|at| study.statements[*at].passage(reading)).collect();
        if study.genre == Genre::Paper {
            let embedder = embedder.filter(|model| reading.evidence.is_known_to(*model));
            selection.of_paper(&study, &lead, words, embedder);
        } else {
            selection.of_other(&study, &lead, words);
        }
        selection
    }

    /// The statements come first. The table and the terms depend on them, and leave the words that they do not need.
    fn of_paper(&mut self, study: &Study<'_>, lead: &[usize], words: usize, embedder: Option<&dyn Embedder>) {
        let (formula, formula_words) = formula::main(study).unzip();
        let words = words.saturating_sub(formula_words.unwrap_or(0));
        let tables = results::Tables::new(study);
        let reserved = words.min(length::TERMS + if tables.is_empty() { 0 } else { length::TABLE });
        let mut chooser = paper::Chooser::new(study, lead, embedder);
        let left = chooser.fill(words - reserved) + reserved;

        let findings = chooser.chosen.iter().filter(|choice| choice.facet == Facet::Finding).map(|choice| choice.at);
        let findings: Vec<usize> = findings.chain(lead.iter().copied()).collect();
        let (table, table_words) = tables.best(study, &findings).unzip();
        let left = left.saturating_sub(table_words.unwrap_or(0));
        let shown: Vec<usize> = chooser.chosen.iter().map(|choice| choice.at).chain(lead.iter().copied()).collect();
        let (defining, terms_words) = self.add_terms(study, &shown, left.min(length::TERMS));
        chooser.leave_out(&defining);
        let left = chooser.fill(left - terms_words);

        self.picks =
            chooser.chosen.iter().filter_map(|choice| study.pick(choice.at, Slot::Facet(choice.facet))).collect();
        if self.picks.len() < FEWEST_OF_FACETS {
            let chosen = chooser.chosen.iter().map(|choice| choice.at);
            let shown: Vec<usize> = chosen.chain(lead.iter().copied()).chain(defining).collect();
            self.add_passages(study, &shown, left.min(length::NOTE / 3).saturating_sub(length::HEADING));
            self.picks.truncate(MOST_WITH_PASSAGES);
        }
        self.table = table;
        self.formula = formula;
        self.warning = chooser.failure.map(|cause| Warning::SmallModelFailed { cause });
    }

    fn of_other(&mut self, study: &Study<'_>, lead: &[usize], words: usize) {
        let requests = if study.genre == Genre::Mail { passages::requests(study, lead) } else { Vec::new() };
        let words = words.saturating_sub(study.length(&requests) + 2 * length::HEADING);
        let mut shown = [lead, &requests].concat();
        let (defining, terms_words) = self.add_terms(study, &shown, words.min(length::TERMS));
        shown.extend(defining);
        self.picks = requests.iter().filter_map(|at| study.pick(*at, Slot::Request)).collect();
        self.add_passages(study, &shown, words - terms_words);
    }

    fn add_passages(&mut self, study: &Study<'_>, shown: &[usize], words: usize) {
        let under_heading = |at: usize| Slot::Passage(passages::heading(study, at).map(|it| disarm_inline(&it)));
        self.picks
            .extend(passages::pick(study, shown, words).into_iter().filter_map(|at| study.pick(at, under_heading(at))));
    }

    /// Returns the sentences that the terms show, and the words that they take.
    fn add_terms(&mut self, study: &Study<'_>, shown: &[usize], words: usize) -> (Vec<usize>, usize) {
        let glossary = terms::glossary(study, shown, words);
        self.terms = glossary.terms;
        self.mentions = glossary.mentions;
        (glossary.defining, glossary.words)
    }

    /// Gives a note all that was picked, in the source's own words.
    pub(crate) fn fill(mut self, note: &mut Note) {
        note.lead = self.lead.drain(..).map(Claim::copied).collect();
        note.terms = std::mem::take(&mut self.terms);
        note.mentions = std::mem::take(&mut self.mentions);
        self.add_exhibits(note);
        self.add_picks(note);
    }

    /// Gives a note the table and the formula.
    pub(crate) fn add_exhibits(&mut self, note: &mut Note) {
        note.table = self.table.take();
        note.formula = self.formula.take();
    }

    /// Gives a note the picked passages, in the source's order.
    pub(crate) fn add_picks(mut self, note: &mut Note) {
        note.genre = self.genre;
        note.warnings.extend(self.warning);
        self.picks.sort_by_key(|pick| pick.passage.span.start);
        for Pick { passage, slot, .. } in self.picks {
            match slot {
                Slot::Facet(facet) => note.facets.push((facet, Claim::copied(passage))),
                Slot::Request => note.requests.push(passage),
                Slot::Passage(heading) => match note.passages.last_mut().filter(|last| last.heading == heading) {
                    Some(last) => last.passages.push(passage),
                    None => note.passages.push(Excerpts { heading, passages: vec![passage] }),
                },
            }
        }
    }
}
