//! Chooses the passages of a source that is no paper: the most telling ones, spread over it, none repeating another.

use std::collections::HashMap;

use zk_sources::{BlockKind, Place};

use super::signals::Signal;
use super::statement::Footing;
use super::zone::Zone;
use super::{Genre, Study, facet, length};
use crate::reading::sentence::Fitness;
use crate::text;

/// The fewest passages that are worth a section, if the source has that many sentences, and the most.
const FEWEST: usize = 5;
const MOST: usize = 24;
const MOST_REQUESTS: usize = 5;

/// Only this many of the best sentences of each stretch compete, so that the choice takes no longer for a book.
const CONTENDERS: usize = 20;

/// What a sentence's score is multiplied by for each one already taken from its stretch, and from its paragraph.
const SAME_STRETCH: f32 = 0.7;
const SAME_CHAPTER: f32 = 0.4;
const SAME_PARAGRAPH: f32 = 0.7;

/// A sentence that has this share of its words in one already shown adds nothing.
const REPEAT: f32 = 0.65;

/// A long section counts as several stretches, each at most this share of the text.
const STRETCHES: usize = 8;

/// The length at which a passage of a book neither gains nor loses. Short ones leave room for more chapters.
const USUAL_WORDS: f32 = 20.0;

/// A shorter sentence may be mostly names and still say something.
const SHORTEST_CATALOGUE_WORDS: usize = 15;

/// A heading is cut here.
const HEADING_CHARS: usize = 80;

struct Contender {
    at: usize,
    stretch: (Option<String>, usize),
    score: f32,
    /// The largest share of its words that one sentence already shown has.
    repeated: f32,
}

/// Returns the title of the section or chapter that a statement stands in.
pub(super) fn heading(study: &Study<'_>, at: usize) -> Option<String> {
    let reading = study.reading;
    let sentence = &reading.sentences[at];
    let own = reading.parts[sentence.part].heading.as_ref().map(|words| reading.text(words));
    let chapter = match reading.document.place_at(sentence.range.start) {
        Some(Place::Section { title }) if study.genre == Genre::Book => Some(title.as_str()),
        _ => None,
    };
    own.or(chapter).map(|title| text::excerpt(title, HEADING_CHARS))
}

/// Returns the statements of a message that ask something of its reader.
pub(super) fn requests(study: &Study<'_>, lead: &[usize]) -> Vec<usize> {
    let asks = |at: &usize| {
        let sentence = &study.reading.sentences[*at];
        (study.statements[*at].signals.has(Signal::Asks) || sentence.lower.ends_with(['?', '？']))
            && sentence.fitness > Fitness::Unfit
    };
    let is_new = |at: &usize| !study.is_among(*at, lead) && !is_quoted_reply(study, *at);
    (0..study.statements.len()).filter(asks).filter(is_new).take(MOST_REQUESTS).collect()
}

/// Whether a statement is from the earlier message that a reply quotes.
fn is_quoted_reply(study: &Study<'_>, at: usize) -> bool {
    let block = study.reading.document.block_at(study.reading.sentences[at].range.start);
    study.genre == Genre::Mail && block.is_some_and(|block| block.kind == BlockKind::Quote)
}

/// Returns statements of up to `words` words in all, best first. Those that are `shown` already are not repeated.
pub(super) fn pick(study: &Study<'_>, shown: &[usize], mut words: usize) -> Vec<usize> {
    let sentences = &study.reading.sentences;
    let wanted = ((sentences.len() as f32).sqrt() * 1.3) as usize;
    let mut contenders = contenders(study, Footing::Loose);
    if contenders.len() < FEWEST && study.genre != Genre::Paper {
        // Speech and short messages have few sentences that would pass in print.
        contenders = self::contenders(study, Footing::Poor);
    }
    let note_shown = |contenders: &mut Vec<Contender>, shown: usize| {
        for contender in contenders.iter_mut() {
            let share = text::covered(&study.weights.stems[contender.at], &study.weights.stems[shown]);
            contender.repeated = contender.repeated.max(share);
        }
        contenders.retain(|contender| !study.is_among(contender.at, &[shown]) && contender.repeated < REPEAT);
    };
    for at in shown {
        note_shown(&mut contenders, *at);
    }

    let mut picked: Vec<usize> = Vec::new();
    let mut headings = Vec::new();
    let merit = |contender: &Contender| contender.score * (1.0 - contender.repeated / 2.0);
    let same_stretch = if study.genre == Genre::Book { SAME_CHAPTER } else { SAME_STRETCH };
    while picked.len() < wanted.clamp(FEWEST, MOST) {
        let cost = |contender: &Contender| {
            let heading = contender.stretch.0.as_ref().filter(|heading| !headings.contains(*heading));
            length::of_item(study.reading.text(&study.statements[contender.at].range))
                + heading.map_or(0, |it| length::of_item(it))
        };
        let fitting = contenders.iter().filter(|contender| cost(contender) <= words);
        let Some(best) = fitting.min_by(|a, b| merit(b).total_cmp(&merit(a))) else { break };
        words -= cost(best);
        let at = best.at;
        let stretch = best.stretch.clone();
        headings.extend(stretch.0.clone());
        picked.push(at);
        note_shown(&mut contenders, at);
        for contender in &mut contenders {
            contender.score *= if contender.stretch == stretch { same_stretch } else { 1.0 };
            contender.score *= if sentences[contender.at].part == sentences[at].part { SAME_PARAGRAPH } else { 1.0 };
        }
    }
    picked
}

fn contenders(study: &Study<'_>, least: Footing) -> Vec<Contender> {
    let sentences = &study.reading.sentences;
    // Where most sentences have a full stop, a line without one is a title or a label.
    let is_punctuated = sentences.iter().filter(|it| text::is_finished(&it.lower)).count() * 2 > sentences.len();
    let mut section_starts = HashMap::new();
    let mut found = Vec::new();
    for (at, (sentence, statement)) in sentences.iter().zip(&study.statements).enumerate() {
        let is_usable = statement.footing >= least
            && sentence.fitness > Fitness::Unfit
            && (!is_punctuated || text::is_finished(&sentence.lower));
        if is_usable && !study.is_colophon(at) {
            let section = heading(study, at);
            let start = *section_starts.entry(section.clone()).or_insert(at);
            let stretch = (section, (at - start) * STRETCHES / sentences.len());
            found.push(Contender { at, stretch, score: score(study, at, at == start), repeated: 0.0 });
        }
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut taken: HashMap<_, usize> = HashMap::new();
    found.retain(|it| *taken.entry(it.stretch.clone()).and_modify(|count| *count += 1).or_default() < CONTENDERS);
    found
}

fn score(study: &Study<'_>, at: usize, opens_section: bool) -> f32 {
    let sentences = &study.reading.sentences;
    let statement = &study.statements[at];
    let opens_paragraph = at == 0 || sentences[at - 1].part != sentences[at].part;
    let claims = statement.signals.weigh(&[(Signal::Shows, 0.15), (Signal::Concludes, 0.25), (Signal::Measures, 0.15)]);
    let factors = [
        (opens_section, if study.genre == Genre::Book { 1.8 } else { 1.25 }),
        (study.genre == Genre::Book, (USUAL_WORDS / text::word_count(&statement.words) as f32).min(1.0)),
        (opens_paragraph, 1.15),
        (study.zone(at) == Zone::Abstract, 1.6),
        (study.zone(at) == Zone::Conclusion, 1.3),
        (study.zone(at) == Zone::Discussion, 1.3),
        (study.genre == Genre::Paper && statement.signals.has(Signal::Own), 1.25),
        (matches!(study.zone(at), Zone::Aside | Zone::Methods), 0.6),
        (is_catalogue(&statement.words), 0.2),
        (is_quoted_reply(study, at), 0.3),
    ];
    let place: f32 = factors.into_iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
    study.weights.scores[at] * (1.0 + claims) * place * facet::clarity(statement)
}

/// Whether a sentence is mostly names and numbers, as a list of specimens is, or a string of short items.
fn is_catalogue(sentence: &str) -> bool {
    let words = sentence.split_whitespace().count();
    let is_plain = |word: &&str| !word.contains(|c: char| c.is_uppercase() || c.is_ascii_digit());
    let plain = sentence.split_whitespace().filter(is_plain).count();
    let items = sentence.matches(", ").count() + sentence.matches("; ").count();
    words >= SHORTEST_CATALOGUE_WORDS && (plain * 5 < words * 2 || items * 5 > words)
}
