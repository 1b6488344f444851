//! The first, rough pass: BM25 from the inverted index picks the parts that are worth a close look.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use foldhash::{HashMap, HashSet};
use rusqlite::Result;

use super::Scope;
use super::filter::Filter;
use super::phrase::Phrases;
use super::plan::Plan;
use super::score::{Tally, length_penalty};
use super::term::{Form, Term};
use crate::Query;
use crate::store::{self, Label, Part, PartId};

/// Candidates beyond the number of hits that were asked for.
const SPARE_CANDIDATES: usize = 50;
/// Of one document, beyond the number of passages that were asked for.
const SPARE_PARTS: usize = 3;
/// The postings after which commoner terms are left to the second pass.
const POSTINGS_BUDGET: u64 = 14_000;
/// What it costs to find the postings of one word, in postings.
const SEEK_COST: u64 = 100;
/// Terms that are read whatever they cost, so that a few common words still find where they meet.
const ALWAYS_READ: usize = 3;
/// A term is read in full if it is in no more than this many parts, or than a fifth of all.
/// Of a commoner one, only as many are read: those that have it most often.
const LEAST_QUOTA: u64 = 5_000;
const QUOTA_DIVISOR: u64 = 5;
/// This bounds the time of a query in the largest indexes.
const MOST_QUOTA: u64 = 60_000;
const MAX_FORMS_READ: usize = 48;
/// Occurrences that a word in a name stands for here. It is high, so that such a document gets its close look.
const NAME_COUNT: f32 = 12.0;

pub(super) struct Candidate {
    pub(super) part: Part,
    /// Whether the whole query is one of the document's names.
    pub(super) is_named: bool,
}

pub(super) fn gather(scope: &Scope<'_>, plan: &Plan, query: &Query) -> Result<Vec<Candidate>> {
    if plan.terms.is_empty() {
        return Ok(Vec::new());
    }
    let filter = Filter::new(scope, query)?;
    let phrases = Phrases::new(&query.phrases);
    let possible = phrases.possible_parts(scope)?;
    let allows =
        |part: PartId| filter.allows(part.document()) && possible.as_ref().is_none_or(|parts| parts.contains(&part));
    let mut scores = rough_scores(scope, plan, allows, query.limit)?;
    // The first pass skips common words, and a phrase may have no others.
    for &part in possible.iter().flatten().filter(|&&part| allows(part)) {
        scores.entry(part).or_default();
    }
    let wanted = query.limit.saturating_add(SPARE_CANDIDATES);
    let named = store::labelled(scope.connection, &Label::name(&query.text, scope.language))?;
    for document in named.into_iter().filter(|&document| filter.allows(document)).take(wanted) {
        scores.insert(store::first_part(scope.connection, document)?, f32::INFINITY);
    }
    // The bits of positive floats sort as the floats do.
    let mut ranked: BinaryHeap<_> = scores.into_iter().map(|(id, score)| (score.to_bits(), Reverse(id))).collect();
    let mut taken = HashMap::<i64, usize>::default();
    let mut candidates = Vec::new();
    let mut spare = 0;
    while candidates.len() - spare < wanted
        && let Some((score, Reverse(id))) = ranked.pop()
    {
        let taken = taken.entry(id.document()).or_default();
        let is_spare = *taken >= query.passages_per_document;
        if is_spare && (*taken - query.passages_per_document >= SPARE_PARTS || spare >= SPARE_CANDIDATES) {
            continue;
        }
        let part = store::part(scope.connection, id)?;
        if scope.listed.contains_key(&part.key) && phrases.are_in(&part) {
            *taken += 1;
            spare += usize::from(is_spare);
            candidates.push(Candidate { part, is_named: f32::from_bits(score).is_infinite() });
        }
    }
    Ok(candidates)
}

/// Reads the postings of the rarest terms first, until the budget is spent and there are enough documents.
fn rough_scores(
    scope: &Scope<'_>,
    plan: &Plan,
    allows: impl Fn(PartId) -> bool,
    limit: usize,
) -> Result<HashMap<PartId, f32>> {
    let mut terms = Vec::new();
    for (term, &is_needed) in plan.terms.iter().zip(&plan.is_needed) {
        let forms = forms_to_read(term);
        if is_needed && !forms.is_empty() {
            terms.push((term, forms));
        }
    }
    terms.sort_by(|(a, _), (b, _)| b.weight.total_cmp(&a.weight));
    let mut scores = HashMap::<PartId, f32>::default();
    let mut tallies = HashMap::<PartId, Tally>::default();
    let mut documents = HashSet::default();
    let quota = (u64::from(scope.state.parts) / QUOTA_DIVISOR).clamp(LEAST_QUOTA, MOST_QUOTA);
    let mut cost = 0;
    for (read, (term, forms)) in terms.into_iter().enumerate() {
        let postings = forms.iter().map(|form| u64::from(form.indexed.parts)).sum::<u64>().max(1);
        cost += SEEK_COST * forms.len() as u64;
        if cost + postings.min(quota) > POSTINGS_BUDGET && read >= ALWAYS_READ && documents.len() >= limit {
            break;
        }
        tallies.reserve(postings.min(quota) as usize);
        for form in forms {
            let mut left = u64::from(form.indexed.parts).saturating_mul(quota) / postings;
            store::for_each_posting(scope.connection, &form.indexed.word, |part, frequency| {
                cost += 1;
                if allows(part) {
                    tallies.entry(part).or_default().add(form.weight, frequency.count().unwrap_or(NAME_COUNT));
                    left = left.saturating_sub(1);
                    if documents.len() < limit {
                        documents.insert(part.document());
                    } else if left == 0 {
                        return ControlFlow::Break(());
                    }
                }
                ControlFlow::Continue(())
            })?;
        }
        scores.reserve(tallies.len());
        for (part, tally) in tallies.drain() {
            let penalty = length_penalty(scope, part.rough_words());
            *scores.entry(part).or_default() += term.weight * tally.saturated(penalty);
        }
    }
    Ok(scores)
}

fn forms_to_read(term: &Term) -> Vec<&Form> {
    let mut forms: Vec<_> = term.forms.iter().filter(|form| form.credit > 0.0).collect();
    forms.sort_by_key(|form| (Reverse((form.weight.to_bits(), form.indexed.parts)), &form.indexed.word));
    forms.truncate(MAX_FORMS_READ);
    forms
}
