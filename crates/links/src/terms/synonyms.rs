//! Finds the other names that a text gives its terms: "long form (LF)", and "X, also known as Y".

use std::ops::Range;

use foldhash::HashMap;

use super::OtherName;
use super::key::{Key, WordKey};
use super::lexicon::Class;
use super::phrases::{self, Phrases, Use};
use super::tokens::{Sentence, Token, Tokens, offset_in};

/// What stands between two names of one thing. Without its "also", "known as" mostly follows a description.
const ALSO_CALLED: [&str; 12] = [
    "also known as",
    "also called",
    "also referred to as",
    "also termed",
    "sometimes called",
    "otherwise known as",
    "a.k.a.",
    "también conocido como",
    "también conocida como",
    "também conhecido como",
    "também conhecida como",
    "aussi appelé",
];

/// The words that may stand between the first name and such a cue.
const BEFORE_CUE: [&str; 4] = ["which", "is", "are", "and"];

/// The words after which a name stands for itself, and is no part of a longer description.
const BEFORE_NAME: [&str; 9] = ["and", "or", "is", "as", "use", "used", "using", "study", "consider"];

const ARTICLES: [&str; 3] = ["the", "a", "an"];

/// Counts each other name for its term, and returns the other names by the place of that term.
pub(super) fn join(tokens: &Tokens<'_>, phrases: &mut Phrases) -> HashMap<usize, Vec<OtherName>> {
    let mut names: HashMap<usize, Vec<OtherName>> = HashMap::default();
    for (number, sentence) in tokens.sentences.iter().enumerate() {
        for (long, short) in zk_verify::abbreviations(sentence.words) {
            let key = tokens.key_of(short);
            // One that is not used again may be a slip of the pen, unless it is just the initials.
            if phrases.find(key).is_none_or(|at| phrases.all[at].uses.len() < 2) && !are_initials(short, long) {
                continue;
            }
            let Some(name) = long_phrase(tokens, number, long, phrases) else { continue };
            let spelt = short.strip_suffix('s').unwrap_or(short).to_owned();
            let other = OtherName { key, spelt, abbreviates: Some(key_of_stems(long)) };
            adopt(phrases, &mut names, name, other);
        }
        if let Some((first, second)) = also_called(tokens, sentence) {
            let [first, second] = [first, second].map(|run| phrases.find(phrases::key_of(&tokens.all[run])));
            let is_term = |at: &usize| !phrases.all[*at].is_general(tokens) || phrases.all[*at].tokens.len() > 1;
            if let (Some(first), Some(second)) = (first.filter(is_term), second.filter(is_term)) {
                let is_commoner = phrases.all[second].uses.len() > phrases.all[first].uses.len();
                let (name, other) = if is_commoner { (second, first) } else { (first, second) };
                let (key, spelt) = (phrases.all[other].key, phrases.all[other].spelling(tokens));
                adopt(phrases, &mut names, name, OtherName { key, spelt, abbreviates: None });
            }
        }
    }
    names
}

fn are_initials(short: &str, long: &str) -> bool {
    let words = long.split([' ', '-']).filter(|word| !zk_verify::is_stop_word(word));
    let initials = words.filter_map(|word| word.chars().next()).flat_map(char::to_uppercase);
    initials.eq(short.trim_end_matches('s').chars())
}

/// Returns what "alternating direction method" shares with "method of alternate directions".
fn key_of_stems(long: &str) -> Key {
    let words = long.split([' ', '-']).filter(|word| !zk_verify::is_stop_word(word));
    let mut stems: Vec<String> = words.map(zk_verify::stem).collect();
    stems.sort_unstable();
    stems.iter().map(|stem| WordKey::of_letters(stem)).fold(Key::default(), Key::then)
}

/// The first meaning that a text gives a name counts.
fn adopt(phrases: &mut Phrases, names: &mut HashMap<usize, Vec<OtherName>>, name: usize, other: OtherName) {
    let is_free = |at: usize| !phrases.all[at].uses.is_empty();
    let Some(other_at) = phrases.find(other.key).filter(|at| *at != name && is_free(*at) && is_free(name)) else {
        return;
    };
    phrases.absorb(name, other_at);
    let inherited = names.remove(&other_at).unwrap_or_default();
    names.entry(name).or_default().extend([other].into_iter().chain(inherited));
}

/// Returns the phrase of a long form. It may have more words, and other ones, than a phrase that was counted.
fn long_phrase(tokens: &Tokens<'_>, number: usize, long: &str, phrases: &mut Phrases) -> Option<usize> {
    let key = tokens.key_of(long);
    if let Some(counted) = phrases.find(key) {
        return Some(counted);
    }
    let sentence = &tokens.sentences[number];
    let start = offset_in(sentence.words, long);
    let span = start..start + long.len();
    let within = tokens_within(tokens, sentence, &span);
    if tokens.all[within.clone()].last()?.word.class == Class::Connector {
        return None;
    }
    Some(phrases.add(
        key,
        within,
        Use { sentence: number, span, starts_run: true, ends_run: true, is_other_name: false },
    ))
}

fn tokens_within(tokens: &Tokens<'_>, sentence: &Sentence<'_>, span: &Range<usize>) -> Range<usize> {
    let own = &tokens.all[sentence.tokens.clone()];
    let place = |offset: usize| sentence.tokens.start + own.partition_point(|token| token.span.start < offset);
    place(span.start)..place(span.end)
}

/// Returns the tokens of the two names in "X, also known as Y".
fn also_called(tokens: &Tokens<'_>, sentence: &Sentence<'_>) -> Option<(Range<usize>, Range<usize>)> {
    let words = sentence.words;
    let cue = ALSO_CALLED
        .iter()
        .find_map(|cue| words.contains(cue).then(|| words.find(cue).map(|at| at..at + cue.len()))?)?;
    let cue = tokens_within(tokens, sentence, &cue);
    let all = &tokens.all;
    let is_one_of =
        |token: &Token, list: &[&str]| list.iter().any(|word| words[token.span.clone()].eq_ignore_ascii_case(word));
    let is_content = |token: &Token| matches!(token.word.class, Class::Noun | Class::Modifier);

    let last = (sentence.tokens.start..cue.start).rfind(|at| !is_one_of(&all[*at], &BEFORE_CUE))?;
    let first = (sentence.tokens.start..=last).rfind(|at| !all[*at].follows || !is_content(&all[at - 1]))?;
    // In "the growth of algae, also called a bloom", the name is not that of the algae, so it must open its clause.
    let before = (sentence.tokens.start..first).rfind(|at| !is_one_of(&all[*at], &ARTICLES));
    let is_attached = before.is_some_and(|at| all[at + 1].follows && !is_one_of(&all[at], &BEFORE_NAME));

    let start = (cue.end..sentence.tokens.end).find(|at| !is_one_of(&all[*at], &ARTICLES))?;
    let end = (start + 1..sentence.tokens.end).find(|at| !all[*at].follows || !is_content(&all[*at]));
    (!is_attached).then(|| (first..last + 1, start..end.unwrap_or(sentence.tokens.end)))
}
