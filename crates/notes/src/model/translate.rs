//! Puts a checked note into the vault's language. Its receipts and quotes stay as the source has them.

use std::collections::HashMap;

use futures_util::{StreamExt, stream};
use zk_llm::{Client, Facts, Recovery, Request, estimate_tokens};
use zk_scrub::Prose;

use super::read::UNDER_WAY;
use crate::check::Checker;
use crate::language::Language;
use crate::prompt::{Tag, is_fatal, plain_request};
use crate::{Error, Item, Job, Note, Step, Warning, text};

/// The reply is plain lines. Asked for a list in JSON, a small model puts all of them into its first item.
const INSTRUCTIONS: &str = "You translate every line of a text, in order, and reply with the translated lines alone. \
    Keep numbers, names and abbreviations.";

/// The tokens of a reply for each token of its text, which another script may need, and those that it has to spare.
const REPLY_TOKENS_PER_TOKEN: usize = 3;
const SPARE_TOKENS: usize = 40;

/// The texts of a note that are to be translated, each once, in the groups that one call takes.
pub(super) struct Batches(Vec<Vec<String>>);

impl Batches {
    pub(super) fn of(note: &mut Note, at_once: usize, model: Facts) -> Self {
        let mut texts: Vec<String> = note.claims_mut().map(|claim| claim.shown()).collect();
        texts.extend(note.relations.iter().map(|edge| edge.label.clone()));
        Self::new(texts, at_once, model)
    }

    fn new(texts: Vec<String>, at_once: usize, model: Facts) -> Self {
        // A reply takes at most half of the context.
        let most_tokens = (model.context_tokens / 2).saturating_sub(SPARE_TOKENS) / REPLY_TOKENS_PER_TOKEN;
        let mut batches: Vec<Vec<String>> = Vec::new();
        for text in texts {
            let has_room = |batch: &&mut Vec<String>| {
                batch.len() < at_once && estimate_tokens(&batch.concat()) + estimate_tokens(&text) <= most_tokens
            };
            if !batches.iter().flatten().any(|earlier| *earlier == text) {
                match batches.last_mut().filter(has_room) {
                    Some(batch) => batch.push(text),
                    None => batches.push(vec![text]),
                }
            }
        }
        Self(batches)
    }

    pub(super) fn requests(&self, language: &Language) -> Vec<Request> {
        let request = |batch: &Vec<String>| {
            let lines = batch.join("\n");
            let mut request = plain_request(INSTRUCTIONS, Tag::Notes.fence(&lines), "Translate each line", language);
            request.user += &format!(" into {}.", language.name());
            request.with_max_output_tokens(REPLY_TOKENS_PER_TOKEN * estimate_tokens(&lines) + SPARE_TOKENS)
        };
        self.0.iter().map(request).collect()
    }

    /// Returns the translations that pass the checks, by their originals.
    async fn translated(
        &self,
        job: &Job<'_>,
        note: &mut Note,
        checker: &Checker<'_>,
        writer: &dyn Client,
    ) -> Result<HashMap<String, Prose>, Error> {
        let language = job.language();
        let asks: Vec<_> = self.requests(&language).into_iter().map(|it| zk_llm::ask_text(writer, it)).collect();
        let mut replies = stream::iter(asks).buffered(UNDER_WAY);
        let mut passed = HashMap::new();
        for (done, batch) in self.0.iter().enumerate() {
            job.report(Step::Translating, done, self.0.len());
            let reply = match replies.next().await {
                Some(Ok(reply)) => reply,
                Some(Err(error)) if is_fatal(&error) => return Err(error.into()),
                Some(Err(error)) if error.recovery() != Recovery::Shrink => {
                    super::warn(note, Warning::step_failed(Step::Translating, &error));
                    continue;
                }
                _ => continue,
            };
            let lines = lines_of(&reply);
            // If the lines are fewer or more, nothing tells which belongs to which.
            if lines.len() == batch.len() {
                for (original, written) in batch.iter().zip(lines) {
                    let outcome = checker.translation(original, written, &language);
                    let prose = note.account.record(Item::Translation, written, outcome);
                    passed.extend(prose.map(|prose| (original.clone(), prose)));
                }
            }
        }
        job.report(Step::Translating, self.0.len(), self.0.len());
        Ok(passed)
    }
}

/// Returns a reply's lines, without the blank ones, the tags, the "Translation:" and the "Note:" that a model adds.
fn lines_of(reply: &str) -> Vec<&str> {
    let is_tag = |line: &str| line.starts_with('<') && line.ends_with('>') && !line.contains(' ');
    let is_wrapping = |line: &str| is_tag(line) || line.ends_with(':') || line.starts_with("Note: ");
    reply.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric) && !is_wrapping(line)).collect()
}

/// A sentence whose translation fails the checks twice stays in the source's language, and is counted in a warning.
pub(super) async fn translate(
    job: &Job<'_>,
    note: &mut Note,
    checker: &Checker<'_>,
    at_once: usize,
    writer: &dyn Client,
) -> Result<(), Error> {
    let facts = writer.facts().await?;
    let batches = Batches::of(note, at_once, facts);
    let mut passed = batches.translated(job, note, checker, writer).await?;
    let left: Vec<String> = batches.0.iter().flatten().filter(|text| !passed.contains_key(*text)).cloned().collect();
    // A model that can write the language mostly manages a line that it has skipped, when it has fewer of them.
    if !passed.is_empty() && !left.is_empty() {
        passed.extend(Batches::new(left, at_once.div_ceil(2), facts).translated(job, note, checker, writer).await?);
    }

    for claim in note.claims_mut() {
        if let Some(prose) = passed.get(claim.shown().as_str()) {
            *claim = claim.translated(prose.clone());
        }
    }
    for edge in &mut note.relations {
        if let Some(prose) = passed.get(edge.label.as_str()) {
            edge.label = text::shown(prose.as_str()).trim_end_matches(['.', '。']).to_lowercase();
        }
    }
    let of = batches.0.iter().map(Vec::len).sum();
    if passed.len() < of {
        note.warnings.push(Warning::NotTranslated { sentences: of - passed.len(), of });
    }
    Ok(())
}
