//! Weighs the signs that a phrase is the name of something, and not just words that often stand together.

use foldhash::HashSet;

use super::key::Key;
use super::lexicon::Language;
use super::phrases::{Phrase, Use};
use super::text::Part;
use super::tokens::{Shape, Tokens, opens_with_citation};
use super::{Manner, Standing};

/// The words after a name that say that it is a data set's.
const DATA_SETS: [&str; 5] = [" dataset", " data set", " corpus", " benchmark", " database"];

/// Endings that make a family of whatever stands before them.
const VAGUE_HEADS: [&str; 6] = [" method", " methods", " approach", " approaches", " technique", " techniques"];

/// Studies of any subject report their numbers in these terms.
const STATISTICS: [&str; 8] = [
    "confidence interval",
    "interquartile range",
    "inter-quartile range",
    "standard deviation",
    "standard error",
    "odds ratio",
    "hazard ratio",
    "relative risk",
];

/// Studies of any subject say where they took place.
const PLACES: &str = include_str!("lexicon/places.txt");

/// A source's subjects are among so many of its keywords.
pub(super) const LEADING_KEYWORDS: usize = 10;

/// What is known of a phrase beside its uses.
pub(super) struct Signs<'a> {
    /// Its place among the keywords.
    pub(super) rank: usize,
    pub(super) has_other_name: bool,
    pub(super) manner: Manner,
    /// The keywords that the authors chose.
    pub(super) chosen: &'a HashSet<Key>,
}

/// Returns nothing for a phrase that no source could make a concept of.
pub(super) fn standing(phrase: &Phrase, spelt: &str, tokens: &Tokens<'_>, signs: &Signs<'_>) -> Option<Standing> {
    let is_single = phrase.length(tokens) == 1;
    let is_general = phrase.is_general(tokens);
    let first = phrase.words(tokens).first()?.word;
    if is_single && (is_general || (first.shape != Shape::Character && spelt.chars().count() < 3)) {
        return None;
    }
    // "Data set" is as general as "dataset".
    if is_general && tokens.language.classify(&spelt.replace(' ', "").to_lowercase()).1 {
        return None;
    }
    // "ADMM algorithm" says no more than "ADMM", nor "online ADMM algorithm" than "online ADMM".
    if matches!(phrase.words(tokens), [.., name, kind] if name.word.shape == Shape::Coined && kind.word.is_general)
        && !signs.has_other_name
    {
        return None;
    }
    let after = || {
        phrase
            .uses
            .iter()
            .filter(|used| used.starts_run)
            .map(|used| &tokens.sentences[used.sentence].words[used.span.end..])
    };
    let has_capital = spelt.starts_with(char::is_uppercase);
    let is_data_set = has_capital && after().any(|after| DATA_SETS.iter().any(|word| after.starts_with(word)));
    let is_derived = ["sub-", "non-"].iter().any(|prefix| spelt.to_lowercase().starts_with(prefix));
    let is_coined = is_single
        && !is_derived
        && first.shape == Shape::Coined
        && spelt.contains(char::is_uppercase)
        && phrase.uses.iter().any(|it| it.is_whole());
    let is_cited = after().any(opens_with_citation);
    let is_in_title = phrase.uses_in(tokens, None).any(|used| used.is_whole() || (!is_single && used.ends_run));
    let is_heading = phrase.uses_in(tokens, Some(Part::Heading)).any(|used| used.is_whole());
    let is_leading = signs.rank < LEADING_KEYWORDS;
    let is_chosen = signs.chosen.contains(&phrase.key);
    let is_described = signs.manner >= Manner::Describes;

    if STATISTICS.contains(&spelt.to_lowercase().trim_end_matches('s')) && !is_in_title && !is_chosen {
        return Some(Standing::Used);
    }
    if has_capital && !is_chosen && PLACES.split([',', '\n']).any(|place| place.trim() == spelt) {
        return Some(Standing::Used);
    }
    // In other languages, no list tells the general words from the others.
    if is_single && !is_coined && tokens.language != Language::English {
        return Some(if is_chosen && is_described { Standing::Named } else { Standing::Used });
    }
    let is_subject = is_in_title || is_chosen || signs.has_other_name || (!is_single && !is_general);
    if is_described && (is_leading || is_chosen) && is_subject && (signs.manner == Manner::Defines || !is_general) {
        return Some(Standing::Defined);
    }
    // A name that is only ever listed among others, as a baseline is, tells a reader nothing.
    let is_discussed = signs.manner >= Manner::Opens || is_leading;
    if signs.has_other_name || is_data_set || (is_coined && is_discussed) || (is_chosen && !is_single) {
        return Some(Standing::Named);
    }
    let is_announced = is_in_title || (is_leading && is_cited) || is_chosen || is_described;
    if is_general && !is_announced {
        return Some(Standing::Used);
    }
    let is_proper = is_proper(phrase, tokens);
    let is_spoken_of = signs.manner >= Manner::Opens && !is_single && !is_general && !is_leading;
    let hints =
        [is_spoken_of, is_coined, is_proper, is_in_title, is_heading, is_cited, is_leading, is_chosen, is_described];
    let is_doubtful = (is_single && !is_proper)
        || is_general
        || phrase.has_connector(tokens)
        || VAGUE_HEADS.iter().any(|head| spelt.ends_with(head));
    Some(match hints.into_iter().filter(|hint| *hint).count().saturating_sub(usize::from(is_doubtful)) {
        0 => Standing::Used,
        1 => Standing::Prominent,
        _ if is_general && !is_in_title => Standing::Prominent,
        _ => Standing::Named,
    })
}

/// Whether it is written like a method that has a name, as "Gibbs sampling" and "the Lasso" are, and people are not.
pub(super) fn is_proper(phrase: &Phrase, tokens: &Tokens<'_>) -> bool {
    let within_prose = |used: &&Use| tokens.sentences[used.sentence].is_prose() && used.span.start > 0;
    phrase.uses.iter().filter(within_prose).any(|used| {
        let words = tokens.sentences[used.sentence].words;
        let spelt = &words[used.span.clone()];
        let is_plain = |word: &str| word.chars().skip(1).all(char::is_lowercase);
        match spelt.split_once(' ') {
            _ if !spelt.starts_with(char::is_uppercase) => false,
            Some((first, rest)) => is_plain(first) && !rest.contains(char::is_uppercase),
            None => is_plain(spelt) && used.ends_run && words[..used.span.start].ends_with(" the "),
        }
    })
}
