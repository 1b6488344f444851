//! The rules that compare a claim with a passage, and need no model.
//!
//! They look for the ways in which a false claim is made of a source's own words. None of them parses a sentence: each
//! goes by cue words, and by the telling words that stand next to those.

mod cell;
mod comparison;
mod direction;
mod name;
mod negation;
mod number;
mod pairing;
mod strength;

pub(super) use self::cell::is_labelled_cell;
pub(super) use self::name::has_all_names;
use super::Reason;
use super::candidate::Candidate;
use super::tokens::Token;

/// How much an objection weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Force {
    /// The passage lacks something of the claim, which it may say in other words. A model can overrule it.
    Doubt,
    /// This passage cannot support the claim.
    Bar,
    /// If the passage is about the same thing, it contradicts the claim.
    Conflict,
}

#[derive(Clone, Debug)]
pub(super) struct Objection {
    pub(super) reason: Reason,
    pub(super) force: Force,
}

impl Force {
    fn because(self, reason: Reason) -> Objection {
        Objection { reason, force: self }
    }
}

/// Returns the weightiest objection to a candidate. `others` are all that were found for the claim.
pub(super) fn objection(candidate: &Candidate<'_>, others: &[Candidate<'_>]) -> Option<Objection> {
    let claim = &candidate.query.tokens;
    let sentences: Vec<&[Token]> = candidate.quoted_units().iter().map(|unit| unit.tokens.as_slice()).collect();
    let units = &candidate.query.index.units;
    let companions: Vec<&[Token]> = candidate.companions.iter().map(|at| units[*at].tokens.as_slice()).collect();
    let order = match comparison::compare(claim, &sentences) {
        comparison::Outcome::Agrees => None,
        comparison::Outcome::Objection(objection) if objection.force == Force::Conflict => Some(objection),
        comparison::Outcome::Objection(objection) => direction::objection(claim, &sentences).or(Some(objection)),
        comparison::Outcome::NoComparison => direction::objection(claim, &sentences),
    };
    let name = name::objection(candidate);
    // A passage about something of another name contradicts nothing.
    let weightiest = if name.is_some() || name::is_about_another(candidate) { Force::Bar } else { Force::Conflict };
    let objections = [
        negation::objection(claim, &sentences, &companions),
        order,
        number::objection(candidate, others),
        name,
        pairing::objection(claim, &sentences),
        strength::objection(claim, &sentences),
        pairing::replaced_tail(candidate),
        pairing::replaced_object(candidate),
    ];
    // Of equals, `max_by_key` takes the last.
    let objection = objections.into_iter().flatten().rev().max_by_key(|objection| objection.force)?;
    Some(objection.force.min(weightiest).because(objection.reason))
}

/// Whether the rules have matched the claim's point: a number of it, or who is compared with whom.
pub(super) fn confirm_point(candidate: &Candidate<'_>) -> bool {
    let query = candidate.query;
    let sentences: Vec<&[Token]> = candidate.quoted_units().iter().map(|unit| unit.tokens.as_slice()).collect();
    query.numbers().any(|(term, _)| candidate.quoted_credit(term) > 0.0)
        || matches!(comparison::compare(&query.tokens, &sentences), comparison::Outcome::Agrees)
}

/// Returns the tokens after position `at`, up to the end of its clause.
fn rest_of_clause(tokens: &[Token], at: usize) -> impl Iterator<Item = &Token> {
    tokens[at + 1..].iter().take_while(|token| !token.ends_clause())
}

/// Returns the tokens before position `at`, backwards to the start of its clause.
fn start_of_clause(tokens: &[Token], at: usize) -> impl Iterator<Item = &Token> {
    tokens[..at].iter().rev().take_while(|token| !token.ends_clause())
}

/// Returns the first `most` telling words after position `at` in its clause.
fn words_after(tokens: &[Token], at: usize, most: usize) -> Vec<&Token> {
    rest_of_clause(tokens, at).filter(|token| token.is_telling()).take(most).collect()
}

/// Returns the positions of the tokens that pass `test`.
fn positions(tokens: &[Token], test: impl Fn(&Token) -> bool) -> impl Iterator<Item = usize> {
    (0..tokens.len()).filter(move |at| test(&tokens[*at]))
}

/// Counts the tokens of `these` that `those` have too.
fn shared(these: &[&Token], those: &[&Token]) -> usize {
    these.iter().filter(|token| token.is_among(those.iter().copied())).count()
}
