//! A note by models. A large one reads, merges, writes and connects, and a small one rewrites picked passages.

mod approach;
mod chunks;
mod estimate;
mod picked;
mod plan;
mod prompts;
mod read;
mod sections;
mod translate;

use zk_llm::{Budget, Client, Recovery, estimate_tokens};

use self::approach::Approach;
use self::chunks::Chunk;
pub(crate) use self::estimate::estimate;
pub use self::estimate::{Cost, Estimate};
use self::picked::Outline;
use self::plan::{DETAIL_SHARE, OPENING_SHARE, Plan, WRITING_CALLS};
use self::prompts::{CHUNKED_IDEAS, Prompts};
use self::sections::Section;
use crate::check::{Bridge, Claim, claim};
use crate::compose::{Composer, Proposed};
use crate::listing::Listing;
use crate::note::Shown;
use crate::prompt::{Answered, Prompt, Tag, is_fatal};
use crate::reading::Reading;
use crate::{Error, Job, Note, Step, SubmittedNote, Warning, text};

/// How many pages the writer is shown.
const SHORTLIST: usize = 8;

/// The most tokens of the note that the writer compares with those pages.
const CONNECTING_NOTE_TOKENS: usize = 400;

pub(crate) async fn write(
    job: &Job<'_>,
    reading: &Reading<'_>,
    reader: &dyn Client,
    writer: &dyn Client,
    budget: &Budget,
) -> Result<Note, Error> {
    let facts = writer.facts().await?;
    let approach = Approach::new(job, reading, facts);
    let own_calls = plan::own_calls(job, budget.remaining());
    let all_calls = Budget::new(own_calls);
    let writer = &all_calls.limit(budget.limit(writer));
    let mut composer = job.composer(reading, &approach.language);

    let mut note = if approach.is_picked {
        let (selection, note) = job.selection(reading);
        let outline = Outline::new(selection, note, approach.rewriting_calls(own_calls));
        let mut note = picked::write(job, outline, &mut composer.checker, &approach.language, writer).await?;
        note.warnings.append(&mut composer.checker.warnings);
        Note { account: composer.checker.account, ..note }
    } else {
        let prompts = Prompts::new(job, &approach.language, reader.facts().await?, facts);
        let calls = Budget::new(plan::untranslated_calls(own_calls, approach.is_translated));
        let reader = &calls.limit(all_calls.limit(budget.limit(reader)));
        from_everything(job, &prompts, &Models { reader, writer: &calls.limit(writer), calls: &calls }, composer)
            .await?
    };
    if approach.is_translated {
        let checker = job.composer(reading, &approach.language).checker;
        translate::translate(job, &mut note, &checker, approach.translated_at_once(), writer).await?;
        if approach.is_picked {
            note.shown = picked::shown_to_translate(job, &mut note);
        }
    }
    Ok(note)
}

async fn from_everything(
    job: &Job<'_>,
    prompts: &Prompts<'_>,
    models: &Models<'_>,
    mut composer: Composer<'_>,
) -> Result<Note, Error> {
    let whole = Chunk::whole(composer.reading);
    let sections = if at_once(job, prompts, &whole, models.writer, &mut composer).await? {
        Vec::new()
    } else {
        in_chunks(job, prompts, &whole, models, &mut composer).await?
    };
    composer.settle(models.writer).await?;
    composer.fill_in();
    connect(job, prompts, models.writer, &mut composer).await?;
    Ok(Note { shown: Shown::Everything, ..composer.finish(&points_of(&sections)) })
}

struct Models<'a> {
    reader: &'a dyn Client,
    writer: &'a dyn Client,
    calls: &'a Budget,
}

/// Returns whether the source was read whole. If it fits and the model fails on it, chunks may still work.
async fn at_once(
    job: &Job<'_>,
    prompts: &Prompts<'_>,
    whole: &Chunk,
    writer: &dyn Client,
    composer: &mut Composer<'_>,
) -> Result<bool, Error> {
    let text = whole.text(job.document.text());
    if !plan::fits_whole(job, prompts, &text)? {
        return Ok(false);
    }
    job.report(Step::Writing, 0, 1);
    let prompt = prompts
        .whole(estimate_tokens(&text))?
        .with(Tag::Source.fence(&text))
        .then("Write the note on this document in full sentences. Copy no table.");
    match prompt.ask::<SubmittedNote>(writer).await {
        Ok(answered) => {
            let written = accepted(answered, &mut composer.note);
            composer.whole(&written);
            job.report(Step::Writing, 1, 1);
            Ok(true)
        }
        Err(error) if error.recovery() == Recovery::Shrink => Ok(false),
        Err(error) => Err(error.into()),
    }
}

/// Returns the points of each chunk.
async fn in_chunks(
    job: &Job<'_>,
    prompts: &Prompts<'_>,
    whole: &Chunk,
    models: &Models<'_>,
    composer: &mut Composer<'_>,
) -> Result<Vec<Section>, Error> {
    let plan = Plan::new(job, prompts, whole, models.calls.remaining())?;
    let pieces =
        read::chunks(job, &prompts.chunk()?, &plan, &Budget::new(plan.reading_calls).limit(models.reader)).await?;
    read::disclose(&pieces, composer.reading, &mut composer.note);

    let mut sections = Vec::new();
    let mut found = Vec::new();
    let mut read_tokens = 0;
    for (chunk, answered) in pieces.into_iter().filter_map(|piece| Some((piece.chunk, piece.outcome.ok()?))) {
        let taken = accepted(answered, &mut composer.note);
        let span = chunk.span();
        read_tokens += estimate_tokens(&chunk.text(job.document.text()));
        sections.push(Section { points: composer.points(&taken.points, &span, None), span: span.clone() });
        found.push((span, taken.rest));
    }
    sections.retain(|section| !section.points.is_empty());
    let bridge = Bridge::new(points_of(&sections));

    if !sections.is_empty() {
        let merger = Budget::new(models.calls.remaining().saturating_sub(plan.writing_calls)).limit(models.reader);
        let merged = sections::merge(job, composer, &prompts.merge()?, sections.clone(), &merger).await?;
        let notes = |share: usize| Notes { sections: &merged, tokens: plan::notes_tokens(read_tokens, share) };
        job.report(Step::Writing, 0, WRITING_CALLS);
        let detail = notes(DETAIL_SHARE)
            .written(prompts.detail(points_of(&merged).len())?, models.writer, &mut composer.note)
            .await?;
        job.report(Step::Writing, 1, WRITING_CALLS);
        let opening = notes(OPENING_SHARE).written(prompts.opening()?, models.writer, &mut composer.note).await?;
        job.report(Step::Writing, 2, WRITING_CALLS);
        composer.lead(&opening.summary, &bridge);
        composer.paragraphs(&detail.paragraphs, &bridge);
        composer.ideas(&detail.ideas, Some(&bridge));
        composer.plain_points(&points_of(&merged), CHUNKED_IDEAS);
        composer.questions(&opening.questions);
        composer.tags(&opening.tags);
    }
    let proposed = found.iter().flat_map(|(span, rest)| Proposed::all(rest, Some(span.clone())));
    composer.subjects(proposed.collect(), Some(&bridge));
    composer.quotes(&found.iter().flat_map(|(_, rest)| rest.quotes.clone()).collect::<Vec<_>>());
    composer.relations(found.iter().flat_map(|(_, rest)| &rest.relations));
    Ok(sections)
}

fn points_of(sections: &[Section]) -> Vec<&Claim> {
    sections.iter().flat_map(|section| &section.points).collect()
}

/// The notes that one writing call sees.
struct Notes<'a> {
    sections: &'a [Section],
    tokens: usize,
}

impl Notes<'_> {
    /// A call that fails is made again with half of the notes. If that fails too, nothing is written.
    async fn written(&self, prompt: Prompt, writer: &dyn Client, note: &mut Note) -> Result<SubmittedNote, Error> {
        let all = sections::digest(self.sections, self.tokens.min(prompt.room()));
        let with = |notes: &str| prompt.clone().with(Tag::Notes.fence(notes));
        let mut outcome = with(&all).ask(writer).await;
        let half = sections::digest(self.sections, estimate_tokens(&all) / 2);
        if outcome.as_ref().is_err_and(|error| error.recovery() == Recovery::Shrink) && !half.is_empty() {
            outcome = with(&half).ask(writer).await;
        }
        Ok(made_do(outcome, Step::Writing, note)?.unwrap_or_default())
    }
}

/// A call of its own, so that the writer cannot copy other pages into the summary.
async fn connect(
    job: &Job<'_>,
    prompts: &Prompts<'_>,
    writer: &dyn Client,
    composer: &mut Composer<'_>,
) -> Result<(), Error> {
    let note = &composer.note;
    let gist = claim::shown(note.lead.iter().chain(note.ideas.iter().flat_map(|idea| &idea.claims)));
    if job.pages.is_empty() || gist.is_empty() {
        return Ok(());
    }
    job.report(Step::Connecting, 0, 1);
    let gist = text::within_tokens(&gist, CONNECTING_NOTE_TOKENS);
    let room = prompts.connections(vec![String::new()])?.with(Tag::Notes.fence(gist)).room();
    let listing = Listing::new(job.pages.iter().take(SHORTLIST), room);
    if !listing.is_empty() {
        let prompt =
            prompts.connections(listing.names())?.with(Tag::Notes.fence(gist)).with(Tag::Pages.fence(&listing.text()));
        let written: SubmittedNote =
            made_do(prompt.ask(writer).await, Step::Connecting, &mut composer.note)?.unwrap_or_default();
        composer.connections(&written.connections, |name| listing.page(name));
    }
    job.report(Step::Connecting, 1, 1);
    Ok(())
}

fn accepted<T>(answered: Answered<T>, note: &mut Note) -> T {
    if let Some(warning) = answered.warning {
        warn(note, warning);
    }
    answered.reply
}

/// Turns the failure of a call that a note can do without into a warning.
fn made_do<T>(outcome: Result<Answered<T>, zk_llm::Error>, step: Step, note: &mut Note) -> Result<Option<T>, Error> {
    match outcome {
        Ok(answered) => Ok(Some(accepted(answered, note))),
        Err(error) if is_fatal(&error) => Err(error.into()),
        Err(error) => {
            warn(note, Warning::step_failed(step, &error));
            Ok(None)
        }
    }
}

fn warn(note: &mut Note, warning: Warning) {
    if !note.warnings.contains(&warning) {
        note.warnings.push(warning);
    }
}
