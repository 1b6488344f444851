//! A sentence as a note would show it: tidied, and with the one before it if it cannot do without.

use std::collections::HashSet;
use std::ops::Range;

use zk_scrub::disarm_inline;

use super::phrases::{COLOPHON, EMPTY_PRONOUNS, FUNDING, LIMITS_FOLLOW, PRONOUNS};
use super::signals::{Signal, Signals};
use super::tidy;
use crate::check::Passage;
use crate::cues;
use crate::reading::Reading;
use crate::reading::outline::{self, Role};
use crate::reading::sentence::{self, Fitness, Sentence};
use crate::text::{self, Phrases};

/// The most words of two sentences that are shown as one passage.
const LONGEST_PAIR_WORDS: usize = 60;

/// Of a longer sentence, such as speech without full stops, only the start is shown.
const ENDLESS_WORDS: usize = 90;
const START_WORDS: usize = 45;

/// Words that point to something outside a sentence, if they come early in it.
const LOOSE_ENDS: Phrases = Phrases(
    "this|these|such|both|the two|the three|the latter|the former|the same|the other|another|above|below|again|similar|\
     esse|essa|esses|essas|desse|dessa|nesse|nessa|estos|esos|esas",
);

/// What announces something that the sentence does not hold.
const ANNOUNCING: Phrases = Phrases(
    "as follows|the following|aforementioned|above-mentioned|are shown in|is shown in|are given in|is given in|are presented in|\
     is presented in|are listed in|are summarized in|are summarised in|are reported in|is illustrated in|\
     can be found in|a seguir|a continuación|如下|如图|如表|上述",
);

/// What shows that a sentence goes on to give what it has announced.
const SPECIFYING: Phrases = Phrases(":|including|such as|because|namely|since|due to");

/// How well a statement does away from its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Footing {
    /// It is cut short, very long or short, or cannot be understood alone.
    Poor,
    /// It can be understood, though a word of it points elsewhere.
    Loose,
    Firm,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// Its positions among the sentences. The last one is what it is chosen for.
    pub(super) sentences: Range<usize>,
    /// Its bytes in the source.
    pub(super) range: Range<usize>,
    /// What the note shows.
    pub(super) words: String,
    pub(super) signals: Signals,
    pub(super) footing: Footing,
    /// Whether it cites other work.
    pub(super) cites: bool,
}

impl Statement {
    pub(super) fn at(&self) -> usize {
        self.sentences.end - 1
    }

    /// Returns its passage, which is quoted whole in a receipt and shown tidied.
    pub(super) fn passage(&self, reading: &Reading<'_>) -> Option<Passage> {
        Some(reading.evidence.passage(self.range.clone())?.shown_as(disarm_inline(&self.words)))
    }
}

/// Returns a statement for each sentence, in their order. Those that are to be quoted as they stand are not `tidied`.
pub(super) fn all(reading: &Reading<'_>, tidied: bool) -> Vec<Statement> {
    let own_names = own_names(reading);
    let mut statements: Vec<Statement> = Vec::with_capacity(reading.sentences.len());
    for (at, sentence) in reading.sentences.iter().enumerate() {
        let whole = reading.text(&sentence.range);
        let length = text::word_count(whole);
        let is_endless = length > ENDLESS_WORDS;
        let printed = if is_endless { text::head(whole, whole.chars().count() * START_WORDS / length) } else { whole };
        let range = sentence.range.start..sentence.range.start + printed.len();
        let words = match tidied {
            _ if is_endless => text::one_line(printed) + "…",
            true => text::capitalised(&tidy::without_references(tidy::without_lead_in(printed))),
            false => text::one_line(printed),
        };
        let lower = words.to_lowercase();
        let mut signals = Signals::of(&sentence.lower);
        if coined_names(printed).any(|name| own_names.contains(name)) {
            signals.add(Signal::Named);
        }
        if opens_with_authors(printed) {
            signals.add(Signal::Others);
        }
        let footing = footing(sentence, &words, &lower);
        let mut statement =
            Statement { sentences: at..at + 1, range, words, signals, footing, cites: cites(&sentence.lower) };
        if footing > Footing::Poor && leans(&lower) {
            let before = statements.last().filter(|before| reading.sentences[before.at()].part == sentence.part);
            statement
                .lean_on(before, &if tidied { tidy::without_references(printed) } else { text::one_line(printed) });
        }
        statements.push(statement);
    }
    statements
}

impl Statement {
    /// Puts the statement before it in front, or gives up where that would not help.
    fn lean_on(&mut self, before: Option<&Self>, own_words: &str) {
        let helps = |before: &&Self| {
            before.footing > Footing::Poor
                && before.sentences.len() == 1
                && text::word_count(&before.words) + text::word_count(own_words) <= LONGEST_PAIR_WORDS
        };
        match before.filter(helps) {
            Some(before) => {
                self.sentences.start = before.sentences.start;
                self.range.start = before.range.start;
                self.words = format!("{} {own_words}", before.words);
                self.footing = before.footing;
                self.cites |= before.cites;
            }
            None => self.footing = Footing::Poor,
        }
    }
}

fn footing(sentence: &Sentence, words: &str, lower: &str) -> Footing {
    let is_readable = sentence.fitness > Fitness::Unfit && sentence::is_well_formed(words, lower);
    // It is the rest of a sentence that a formula or an abbreviation has cut, or a footnote with its number.
    let first = lower.split(' ').next().unwrap_or_default();
    let is_tail = ["where", "ii)", "iii)"].contains(&first)
        || (first.starts_with(char::is_numeric) && first.ends_with(','))
        || lower.starts_with(|c: char| c.is_numeric() && !c.is_ascii());
    let describes_float = cues::FLOATS.open(lower) && sentence::names_float(text::head(lower, 16));
    let promises_limits = LIMITS_FOLLOW.are_in(lower) || (lower.ends_with(" limitations.") && !lower.contains(','));
    let announces = ANNOUNCING.are_in(lower) || (promises_limits && !SPECIFYING.are_in(lower));
    if !is_readable || is_tail || describes_float || announces || is_colophon(lower) {
        return Footing::Poor;
    }
    let opening = text::head(lower, 70);
    let points_back = (LOOSE_ENDS.are_in(opening) && !cues::ITSELF.are_in(lower))
        || (cues::DANGLING_STARTS.open(lower) && !cues::ITSELF.open(lower));
    let is_loose = (points_back && !EMPTY_PRONOUNS.open(lower)) || sentence::names_float(lower);
    if is_loose { Footing::Loose } else { Footing::Firm }
}

/// Whether a sentence is about a paper's printing or funding.
pub(super) fn is_colophon(lower: &str) -> bool {
    COLOPHON.are_in(lower) || (lower.contains("supported by") && FUNDING.are_in(lower))
}

fn leans(lower: &str) -> bool {
    PRONOUNS.open(lower) && !cues::ITSELF.open(lower) && !EMPTY_PRONOUNS.open(lower)
}

/// Whether it starts as "Lee and Park (2019) found" does.
fn opens_with_authors(sentence: &str) -> bool {
    let Some((before, after)) = sentence.split_once(" (") else { return false };
    let is_named = before.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_uppercase) || last == "al.");
    is_named && text::word_count(before) <= 5 && outline::has_year(text::head(after, 5))
}

fn cites(lower: &str) -> bool {
    let is_numbered = |rest: &str| rest.starts_with(|c| matches!(c, '1'..='9'));
    let last_bracket = lower.strip_suffix(").").and_then(|start| start.rsplit_once(" (")).map(|(_, inside)| inside);
    // A raised number after a short word is a power, as in "cm²".
    let last_word = lower.trim_end_matches('.').rsplit(' ').next().unwrap_or_default();
    let marked = last_word.trim_end_matches(|c| tidy::RAISED.contains(c)).trim_end_matches('.');
    let is_marked = marked.len() < last_word.len() && marked.len() > 3 && marked.chars().all(char::is_alphabetic);
    is_marked
        || lower.split(['(', ')']).skip(1).step_by(2).any(outline::has_year)
        || lower.split(" [").skip(1).any(is_numbered)
        || last_bracket.is_some_and(|inside| inside.chars().all(|c| c.is_ascii_digit() || ",–".contains(c)))
}

/// Returns the words that are names by their spelling, such as "ADMM" and "LearnSPN", in the singular.
fn coined_names(sentence: &str) -> impl Iterator<Item = &str> {
    let is_coined = |word: &&str| word.len() > 2 && word.chars().skip(1).any(char::is_uppercase);
    text::spaced_words(sentence).filter(is_coined).map(|word| word.strip_suffix('s').unwrap_or(word))
}

/// Returns the names of what a source presents: those of its title, its abstract, and the sentences that present it.
///
/// A study that presents nothing has none. Its names, such as that of a disease, are as much those of others' work.
fn own_names<'d>(reading: &Reading<'d>) -> HashSet<&'d str> {
    const PRESENTING: Phrases = Phrases("we propose|we call|we introduce|the proposed|our proposed");
    let presents = |sentence: &&Sentence| sentence.role == Role::Abstract || PRESENTING.are_in(&sentence.lower);
    let presenting = reading.sentences.iter().filter(presents).map(|sentence| reading.text(&sentence.range));
    let offers =
        |sentence: &Sentence| PRESENTING.are_in(&sentence.lower) || Signals::of(&sentence.lower).has(Signal::Offers);
    if !reading.sentences.iter().filter(presents).any(offers) {
        return HashSet::new();
    }
    presenting.chain(reading.document.metadata.title.as_deref()).flat_map(coined_names).collect()
}
