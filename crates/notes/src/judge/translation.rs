//! Finds the slips by which a translation says otherwise than its original, though it has the same words.
//!
//! Only numbers and cognates can be followed from one language into another, so some slips are missed.

use whatlang::Lang;

use super::lexicon::{Class, Lexicon};
use super::tokens::{Capitals, Token, tokens};

/// Two stems are cognates if one starts the other and has this many letters, as with "disc" and "disco".
const SHORTEST_COGNATE: usize = 4;

/// Whether `translation` has two numbers of `original`, or two things that it compares, in each other's places.
pub(crate) fn swaps_things(original: (&str, Option<Lang>), translation: (&str, Option<Lang>)) -> bool {
    let [original, translation] =
        [original, translation].map(|(text, language)| tokens(text, Lexicon::of(language), Capitals::AreCommon));
    let place = |word: &Token| only_place(word, &original).and(only_place(word, &translation));
    let numbers = original.iter().filter(|word| word.number().is_some());
    let is_crossed = |pivot: usize| {
        let before = original[..pivot].iter().rev().take_while(|word| !word.is(Class::Conjunction));
        let after = original[pivot + 1..].iter().take_while(|word| !word.ends_clause());
        before.filter_map(place).max().zip(after.filter_map(place).min()).is_some_and(|(left, right)| left > right)
    };
    let compares = |at: &usize| original[*at].is(Class::Pivot) || original[*at].is(Class::Contrast);
    !numbers.filter_map(place).is_sorted() || (0..original.len()).filter(compares).any(is_crossed)
}

/// Returns where a word, its cognate or its value stands among `words`, if that is in just one place.
fn only_place(word: &Token, words: &[Token]) -> Option<usize> {
    let mut places = (0..words.len()).filter(|at| are_alike(word, &words[*at]));
    places.next().filter(|_| places.next().is_none())
}

fn are_alike(one: &Token, other: &Token) -> bool {
    if let Some((one, other)) = one.number().zip(other.number()) {
        return one.has_value_of(other);
    }
    let starts = |short: &str, long: &str| short.len() >= SHORTEST_COGNATE && long.starts_with(short);
    let [own, others] = [one, other].map(|word| zk_verify::stem(&word.lower));
    one.is_telling() && other.is_telling() && (own == others || starts(&own, &others) || starts(&others, &own))
}
