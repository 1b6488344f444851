//! A note by a small model, which is shown only the passages that code has picked, and rewrites them.
//!
//! Each call has one passage and no schema. Given several passages, a model of two billion weights mixes them up, and
//! asked for JSON, it copies them.

use futures_util::{StreamExt, stream};
use zk_llm::{Client, Recovery, Request, estimate_tokens};

use super::read::UNDER_WAY;
use crate::check::{Checker, Claim, Passage};
use crate::extractive::{Facet, Genre, Pick, Selection, Slot};
use crate::language::Language;
use crate::note::{Idea, Note, Shown};
use crate::prompt::{Tag, is_fatal, plain_request};
use crate::text::{self, SeenSentences};
use crate::{Error, Item, Job, Step, Warning};

/// Every call starts with this, so that the server reads it once. The examples teach a small model more than rules do.
const INSTRUCTIONS: &str = "You turn a passage into one short note. Keep its numbers, names and hedges.\n\n\
    Passage: In this paper, we show that our coating was able to reduce the rust on steel pipes by 40% in our tests.\n\
    Note: The coating reduced rust on steel pipes by 40%.\n\n\
    Passage: It should be noted that our sample was rather small, which may have biased the estimates.\n\
    Note: The small sample may have biased the estimates.";

const MOST_IDEAS: usize = 5;
const MOST_QUOTES: usize = 2;

/// The most passages that are rewritten: the lead, the key ideas, and then the first of each other facet.
const MOST_REWRITTEN: usize = 10;

/// The tokens that a reply may have beyond those of its passage.
const SPARE_TOKENS: usize = 24;

/// A note in the source's own words, laid out as a model's is, and the passages that the model is to rewrite.
pub(super) struct Outline {
    pub(super) note: Note,
    pub(super) passages: Vec<Passage>,
}

impl Outline {
    pub(super) fn new(mut selection: Selection, mut note: Note, calls: usize) -> Self {
        let ideas = take_ideas(&mut selection.picks);
        let mut passages = [selection.lead.clone(), ideas.clone()].concat();
        note.ideas =
            ideas.into_iter().map(|it| Idea { claims: vec![Claim::copied(it)], consequence: Vec::new() }).collect();
        note.quotes = take_quotes(&mut selection);
        let first = |facet| selection.picks.iter().find(|pick| pick.slot == Slot::Facet(facet));
        let others = [Facet::Method, Facet::Question, Facet::Limitation, Facet::OpenQuestion, Facet::Data];
        passages.extend(others.into_iter().filter_map(first).map(|pick| pick.passage.clone()));
        passages.truncate(calls.min(MOST_REWRITTEN));
        selection.fill(&mut note);
        Self { note, passages }
    }
}

/// Takes out the best findings. A source with too few of them gives its methods, and then whatever else it has.
fn take_ideas(picks: &mut Vec<Pick>) -> Vec<Passage> {
    type IsWanted = fn(&Slot) -> bool;
    let mut ideas = Vec::new();
    let tests: [(IsWanted, usize); 3] = [
        (|slot| matches!(slot, Slot::Facet(Facet::Finding) | Slot::Passage(_)), MOST_IDEAS),
        (|slot| *slot == Slot::Facet(Facet::Method), MOST_IDEAS - 1),
        (|slot| *slot != Slot::Request, MOST_IDEAS - 1),
    ];
    for (is_wanted, most) in tests {
        while let Some(at) = picks.iter().position(|pick| is_wanted(&pick.slot)).filter(|_| ideas.len() < most) {
            ideas.push(picks.remove(at).passage);
        }
    }
    ideas.sort_by_key(|passage| passage.span.start);
    ideas
}

/// Takes out the next best findings that sum up, or else quotes the end of the lead. What is left of any other source is quoted anyway.
fn take_quotes(selection: &mut Selection) -> Vec<Passage> {
    let picks = &mut selection.picks;
    let mut quotes = Vec::new();
    let is_quotable =
        |pick: &Pick| pick.slot == Slot::Facet(Facet::Finding) && pick.sums_up && pick.passage.is_shown_nearly_whole();
    while let Some(at) = picks.iter().position(is_quotable).filter(|_| quotes.len() < MOST_QUOTES) {
        quotes.push(picks.remove(at).passage);
    }
    if quotes.is_empty() && (selection.genre == Genre::Paper || picks.is_empty()) {
        quotes.extend(selection.lead.last().cloned());
    }
    quotes.sort_by_key(|passage| passage.span.start);
    quotes
}

pub(super) fn request(passage: &Passage, language: &Language) -> Request {
    let words = text::shown(passage.shown().as_str());
    let request = plain_request(INSTRUCTIONS, Tag::Passages.fence(&words), "Note:", language);
    request.with_max_output_tokens(estimate_tokens(&words) + SPARE_TOKENS)
}

/// Has `writer` rewrite the outline's passages. Where its sentence does not pass, the source's own stays.
pub(super) async fn write(
    job: &Job<'_>,
    Outline { mut note, passages }: Outline,
    checker: &mut Checker<'_>,
    language: &Language,
    writer: &dyn Client,
) -> Result<Note, Error> {
    let asks: Vec<_> = passages.iter().map(|passage| zk_llm::ask_text(writer, request(passage, language))).collect();
    let mut replies = stream::iter(asks).buffered(UNDER_WAY);
    let mut seen = SeenSentences::default();
    let mut rewritten = 0;
    for (done, passage) in passages.iter().enumerate() {
        job.report(Step::Writing, done, passages.len());
        let reply = match replies.next().await {
            Some(Ok(reply)) => reply,
            Some(Err(error)) if is_fatal(&error) => return Err(error.into()),
            // A model that runs on or says nothing has written a bad sentence, which is no news.
            Some(Err(error)) if error.recovery() != Recovery::Shrink => {
                super::warn(&mut note, Warning::step_failed(Step::Writing, &error));
                continue;
            }
            _ => String::new(),
        };
        let is_idea = note.ideas.iter().any(|idea| idea.claims.iter().any(|claim| claim.passage() == Some(passage)));
        let item = if is_idea { Item::Idea } else { Item::Sentence };
        if let Some(claim) = checker.restatement(item, note_in(&reply), passage, &mut seen) {
            rewritten += usize::from(matches!(claim, Claim::Written { .. }));
            if let Some(own) = note.claims_mut().find(|own| own.passage() == Some(passage)) {
                *own = claim;
            }
        }
    }
    job.report(Step::Writing, passages.len(), passages.len());
    if checker.account.kept_count() == 0 && !passages.is_empty() {
        note.warnings.push(Warning::OwnSentences);
    }
    note.shown = shown(job, &passages, rewritten);
    Ok(note)
}

/// Tells of a note whose passages were translated as they stand what the model was shown, and how much of its work stands.
pub(super) fn shown_to_translate(job: &Job<'_>, note: &mut Note) -> Shown {
    let mut claims: Vec<(Passage, bool)> = (note.claims_mut())
        .filter_map(|claim| Some((claim.passage()?.clone(), matches!(claim, Claim::Written { .. }))))
        .collect();
    claims.sort_by_key(|(passage, _)| passage.span.start);
    claims.dedup_by_key(|(passage, _)| passage.span.start);
    let translated = claims.iter().filter(|(_, is_translated)| *is_translated).count();
    let passages: Vec<Passage> = claims.into_iter().map(|(passage, _)| passage).collect();
    shown(job, &passages, translated)
}

fn shown(job: &Job<'_>, passages: &[Passage], rewritten: usize) -> Shown {
    let bytes: usize = passages.iter().map(|passage| passage.span.len()).sum();
    let percent = (bytes * 100).div_ceil(job.document.text().len().max(1));
    Shown::Passages { count: passages.len(), percent, rewritten }
}

/// Returns the line of a reply that holds the note. A model may repeat the passage first, or add to the note.
fn note_in(reply: &str) -> &str {
    let after_label = reply.split_once("Note:").map_or(reply, |(_, rest)| rest);
    after_label.trim().lines().next().unwrap_or_default()
}
