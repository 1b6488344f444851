//! Decides how much a model is shown, and in which language it writes.

use zk_llm::Facts;
use zk_vault::settings::ModelReads;

use crate::Job;
use crate::language::Language;
use crate::reading::Reading;

/// How many sentences one call translates. A small model loses its place in a longer list.
const FEW_AT_ONCE: usize = 6;
const MANY_AT_ONCE: usize = 20;

pub(super) struct Approach {
    /// Whether the model is shown picked passages rather than the whole text.
    pub(super) is_picked: bool,
    /// The language that the note is written and checked in: the source's, where that can be told.
    pub(super) language: Language,
    /// Whether the note is then put into the vault's language.
    pub(super) is_translated: bool,
}

impl Approach {
    pub(super) fn new(job: &Job<'_>, reading: &Reading<'_>, writer: Facts) -> Self {
        let is_picked = match job.settings.model_reads {
            ModelReads::Passages => true,
            ModelReads::Everything => false,
            _ => writer.is_small(),
        };
        let foreign = reading.evidence.language.filter(|own| job.language().differs_from(Some(*own)));
        Self {
            is_picked,
            language: foreign.map_or_else(|| job.language(), Language::of),
            is_translated: foreign.is_some(),
        }
    }

    /// A small model that translates does not rewrite first, which would give it two chances to err for each sentence.
    pub(super) fn rewriting_calls(&self, own_calls: usize) -> usize {
        if self.is_translated { 0 } else { own_calls }
    }

    pub(super) fn translated_at_once(&self) -> usize {
        if self.is_picked { FEW_AT_ONCE } else { MANY_AT_ONCE }
    }
}
