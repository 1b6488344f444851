//! Pairs: the passage says "tin for the roof and oak for the floor", and the claim "oak for the roof".

use super::{Force, Objection, positions, start_of_clause, words_after};
use crate::judge::Reason;
use crate::judge::candidate::Candidate;
use crate::judge::lexicon::Class;
use crate::judge::tokens::{Kind, Token};

/// How many telling words on each side of a preposition name the two halves of a pair.
const HALF_WORDS: usize = 3;

/// The words before a preposition and after it.
struct Pair<'t> {
    head: Vec<&'t Token>,
    tail: Vec<&'t Token>,
}

pub(super) fn objection(claim: &[Token], passage: &[&[Token]]) -> Option<Objection> {
    passage.iter().any(|sentence| is_crossed_in(claim, sentence)).then(|| Force::Bar.because(Reason::Roles))
}

/// The passage says "the range at the south pier", and the claim "the range at the north quay" or "at the north pier".
pub(super) fn replaced_tail(candidate: &Candidate<'_>) -> Option<Objection> {
    let query = candidate.query;
    let sentence = &candidate.unit().tokens;
    // A heading gives the setting of all that stands under it.
    let headings: Vec<usize> = candidate.headings().collect();
    let is_lacking = |word: &&Token| {
        let term = query.terms.iter().find(|term| term.token.key == word.key);
        term.is_some_and(|term| headings.iter().chain([&candidate.anchor]).all(|unit| term.credit(*unit) == 0.0))
    };
    let is_unclaimed = |word: &&Token| !word.is_among(&query.tokens);
    let replaces = |claimed: &Pair<'_>, stated: &Pair<'_>| {
        let same = |one: Option<&&Token>, other: Option<&&Token>| one.zip(other).is_some_and(|(a, b)| a.means(b));
        if !same(claimed.head.first(), stated.head.first()) || claimed.tail.is_empty() || stated.tail.is_empty() {
            return false;
        }
        if same(claimed.tail.last(), stated.tail.last()) {
            claimed.tail.iter().any(is_lacking) && stated.tail.iter().any(is_unclaimed)
        } else {
            claimed.tail.iter().all(is_lacking) && stated.tail.iter().all(is_unclaimed)
        }
    };
    let is_replaced = |own: usize| {
        let claimed = pair(&query.tokens, own);
        positions(sentence, |token| token.lower == query.tokens[own].lower)
            .any(|at| replaces(&claimed, &pair(sentence, at)))
    };
    let is_found = positions(&query.tokens, |token| token.is(Class::Setting)).any(is_replaced);
    is_found.then(|| Force::Doubt.because(Reason::NotStated))
}

/// The passage says "storms cause delays", and the claim "storms cause erosion", of which the passage says nothing.
pub(super) fn replaced_object(candidate: &Candidate<'_>) -> Option<Objection> {
    let query = candidate.query;
    let sentence = &candidate.unit().tokens;
    // The source's subject stands all around, so only the quoted words can show that it is what is acted on.
    let is_lacking = |word: &&Token| {
        let term = query.terms.iter().find(|term| term.token.key == word.key);
        term.is_some_and(|term| candidate.quoted_credit(term) == 0.0)
    };
    let is_replaced = |verb: usize| {
        let claimed = words_after(&query.tokens, verb, HALF_WORDS);
        let has_other_object = |at: usize| {
            let stated = words_after(sentence, at, HALF_WORDS);
            let is_pronoun = sentence.get(at + 1).is_some_and(|next| next.is(Class::Pronoun));
            !is_pronoun && !stated.is_empty()
        };
        !claimed.is_empty()
            && claimed.iter().all(is_lacking)
            && positions(sentence, |token| token.means(&query.tokens[verb])).any(has_other_object)
    };
    let is_found = positions(&query.tokens, |token| token.is(Class::Acts)).any(is_replaced);
    is_found.then(|| Force::Doubt.because(Reason::NotStated))
}

fn is_crossed_in(claim: &[Token], sentence: &[Token]) -> bool {
    positions(sentence, |token| token.is(Class::Setting)).any(|first| {
        let Some(second) = (first + 1..sentence.len()).find(|at| sentence[*at].lower == sentence[first].lower) else {
            return false;
        };
        let is_parallel =
            sentence[first..second].iter().any(|token| token.is(Class::Joiner) || token.is(Class::Conjunction));
        let one = pair(sentence, first);
        let other = pair(sentence, second);
        is_parallel && (is_crossed(claim, &one, &other) || is_crossed(claim, &other, &one))
    })
}

fn pair(sentence: &[Token], preposition: usize) -> Pair<'_> {
    let is_inside = |token: &&Token| !token.is(Class::Joiner) && !token.is(Class::Setting);
    // A citation may stand between the head and its preposition.
    let is_after_brackets = preposition > 0 && sentence[preposition - 1].lower == ")";
    let opening = sentence[..preposition].iter().rposition(|token| token.lower == "(").filter(|_| is_after_brackets);
    let before = start_of_clause(sentence, opening.unwrap_or(preposition)).take_while(is_inside);
    let after = sentence[preposition + 1..].iter().take_while(|token| token.kind != Kind::Mark && is_inside(token));
    Pair {
        head: before.filter(|token| token.is_telling()).take(HALF_WORDS).collect(),
        tail: after.filter(|token| token.is_telling()).take(HALF_WORDS).collect(),
    }
}

/// Whether the claim has the head of one pair and the tail of the other, and neither of their partners.
fn is_crossed(claim: &[Token], one: &Pair<'_>, other: &Pair<'_>) -> bool {
    let is_claimed = |half: &[&Token], counterpart: &[&Token]| {
        half.iter().any(|word| word.is_among(claim) && !word.is_among(counterpart.iter().copied()))
    };
    is_claimed(&one.head, &other.head)
        && is_claimed(&other.tail, &one.tail)
        && !is_claimed(&one.tail, &other.tail)
        && !is_claimed(&other.head, &one.head)
        && !one.tail.is_empty()
        && !other.head.is_empty()
}
