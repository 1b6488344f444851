//! What a note will cost, told from its plan.

use serde::Serialize;
use zk_llm::{Facts, estimate_tokens};

use super::approach::Approach;
use super::chunks::Chunk;
use super::picked::{self, Outline};
use super::plan::{self, DETAIL_SHARE, MERGED_AT_ONCE, OPENING_SHARE, Plan};
use super::prompts::Prompts;
use super::translate::Batches;
use crate::reading::Reading;
use crate::{Error, Job};

// The usual lengths, in tokens, of what cannot be counted beforehand.
const WHOLE_REPLY: usize = 1300;
const CHUNK_REPLY: usize = 550;
const NOTES_OF_CHUNK: usize = 220;
const MERGED_REPLY: usize = 350;
const OPENING_REPLY: usize = 200;
const DETAIL_REPLY: usize = 800;
const CONNECTIONS_PROMPT: usize = 1100;
const CONNECTIONS_REPLY: usize = 200;
const TRANSLATING_PROMPT: usize = 120;
const TRANSLATED_BATCH: usize = 650;

/// What a note by models is expected to cost. The judge's calls and repeated ones come on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The parts that the source is read in.
    pub parts: usize,
    /// How many of them the limit on calls leaves out.
    pub parts_left_out: usize,
    /// The reader's share.
    pub reader: Cost,
    /// The writer's share.
    pub writer: Cost,
}

/// Calls and tokens. The prompts are counted, erring on the high side; the replies are taken to be of the usual length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The calls.
    pub calls: usize,
    /// The tokens of their prompts.
    pub input_tokens: usize,
    /// The tokens of their replies.
    pub output_tokens: usize,
}

impl Cost {
    fn add(&mut self, input_tokens: usize, output_tokens: usize) {
        self.calls += 1;
        self.input_tokens += input_tokens;
        self.output_tokens += output_tokens;
    }
}

pub(crate) fn estimate(job: &Job<'_>, reader: Facts, writer: Facts) -> Result<Estimate, Error> {
    let reading = Reading::new(job.document);
    let approach = Approach::new(job, &reading, writer);
    let calls = plan::own_calls(job, job.settings.max_calls_per_source);
    if approach.is_picked {
        return Ok(picked(job, &reading, &approach, calls, writer));
    }
    let calls = plan::untranslated_calls(calls, approach.is_translated);
    let prompts = Prompts::new(job, &approach.language, reader, writer);
    let whole = Chunk::whole(&reading);
    let text = whole.text(job.document.text());
    let tokens = estimate_tokens(&text);
    let mut estimate = Estimate { parts: 1, ..Estimate::default() };
    if plan::fits_whole(job, &prompts, &text)? {
        estimate.writer.add(prompts.whole(tokens)?.tokens() + tokens, WHOLE_REPLY.min(tokens + OPENING_REPLY));
    } else {
        estimate = in_chunks(job, &prompts, &whole, calls)?;
    }
    if !job.pages.is_empty() {
        estimate.writer.add(CONNECTIONS_PROMPT, CONNECTIONS_REPLY);
    }
    if approach.is_translated {
        for _ in 0..WHOLE_REPLY.min(tokens + OPENING_REPLY).div_ceil(TRANSLATED_BATCH) {
            estimate.writer.add(TRANSLATING_PROMPT + TRANSLATED_BATCH, TRANSLATED_BATCH);
        }
    }
    Ok(estimate)
}

/// A sentence that is rewritten or translated is taken to stay as long as it is.
fn picked(job: &Job<'_>, reading: &Reading<'_>, approach: &Approach, calls: usize, writer: Facts) -> Estimate {
    let (selection, note) = job.selection(reading);
    let mut outline = Outline::new(selection, note, approach.rewriting_calls(calls));
    let mut estimate = Estimate { parts: 1, ..Estimate::default() };
    for passage in &outline.passages {
        let prompt = picked::request(passage, &approach.language);
        estimate.writer.add(prompt.estimated_tokens(), estimate_tokens(passage.shown().as_str()));
    }
    if approach.is_translated {
        for request in Batches::of(&mut outline.note, approach.translated_at_once(), writer).requests(&job.language()) {
            estimate.writer.add(request.estimated_tokens(), estimate_tokens(&request.user));
        }
    }
    estimate
}

fn in_chunks(job: &Job<'_>, prompts: &Prompts<'_>, whole: &Chunk, calls: usize) -> Result<Estimate, Error> {
    let Plan { chunks, affordable, .. } = Plan::new(job, prompts, whole, calls)?;
    let mut estimate =
        Estimate { parts: chunks.len(), parts_left_out: chunks.len() - affordable, ..Estimate::default() };
    let reading = prompts.chunk()?.tokens();
    let merging = prompts.merge()?.tokens();
    let sizes: Vec<usize> =
        chunks[..affordable].iter().map(|it| estimate_tokens(&it.text(job.document.text()))).collect();
    for tokens in &sizes {
        estimate.reader.add(reading + tokens, CHUNK_REPLY);
    }
    for _ in 0..plan::merging_calls(affordable, job.settings.max_chunks) {
        estimate.reader.add(merging + MERGED_AT_ONCE * NOTES_OF_CHUNK, MERGED_REPLY);
    }
    let merged = plan::rounds(affordable, job.settings.max_chunks).last().map(|notes| notes.div_ceil(MERGED_AT_ONCE));
    let notes = merged.unwrap_or(affordable) * NOTES_OF_CHUNK;
    for (prompt, share, reply) in
        [(prompts.opening()?, OPENING_SHARE, OPENING_REPLY), (prompts.detail(usize::MAX)?, DETAIL_SHARE, DETAIL_REPLY)]
    {
        let shown = notes.min(plan::notes_tokens(sizes.iter().sum(), share)).min(prompt.room());
        estimate.writer.add(prompt.tokens() + shown, reply);
    }
    Ok(estimate)
}
