//! The one judge of claims: does a source say what a sentence says?
//!
//! It finds the evidence, applies rules that need no model and, where the small models are given, has them read the
//! claim with its passage. [`settle`] then lets a language model decide what is still unsure.
//!
//! ```
//! use zk_notes::judge::{Claim, Evidence, Judge, Reason, Verdict};
//!
//! let source = Evidence::new("The seawall was rebuilt in 1952. It did not stop the flood of the next winter.");
//! let claims = [Claim::new("In 1952 the seawall was rebuilt."), Claim::new("It stopped the flood of the next winter.")];
//! let judgements = Judge::default().judge(&claims, &[&source]);
//!
//! assert_eq!(judgements[0].verdict, Verdict::Supported);
//! assert_eq!(judgements[1].verdict, Verdict::Contradicted);
//! assert_eq!(judgements[1].reason, Some(Reason::Negation));
//! assert!(judgements[1].passage.as_ref().is_some_and(|passage| passage.text.starts_with("It did not")));
//! ```

mod candidate;
mod evidence;
mod hearing;
mod index;
mod judgement;
mod lexicon;
mod premise;
mod presence;
mod query;
mod restatement;
mod rules;
mod search;
mod settle;
mod tokens;
mod translated;
mod translation;

use zk_meaning::{Embedder, Entailer, Model, Pair, Reranker};

pub use self::evidence::Evidence;
pub(crate) use self::evidence::Piece;
use self::hearing::Hearing;
pub use self::judgement::{Claim, Judgement, Passage, Reason, Verdict};
pub(crate) use self::presence::{QUOTED_TERM_WORDS, missing_words};
use self::query::Query;
pub(crate) use self::restatement::differ_in_denial;
pub use self::settle::settle;
pub(crate) use self::translated::{Bridge, has_numbers};
pub(crate) use self::translation::swaps_things;

/// How many claims are heard together. It bounds the memory, and is enough to keep the models busy.
const BATCH: usize = 32;

/// Judges claims against sources. By default it has no model, and goes by words and rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Judge<'a> {
    embedder: Option<&'a dyn Embedder>,
    reranker: Option<&'a dyn Reranker>,
    entailer: Option<&'a dyn Entailer>,
}

impl<'a> Judge<'a> {
    /// Sets the model that finds passages which share few words with a claim.
    #[must_use]
    pub fn with_embedder(self, embedder: Option<&'a dyn Embedder>) -> Self {
        Self { embedder, ..self }
    }

    /// Sets the model that orders the passages found.
    #[must_use]
    pub fn with_reranker(self, reranker: Option<&'a dyn Reranker>) -> Self {
        Self { reranker, ..self }
    }

    /// Sets the model that reads whether a claim follows from its passage.
    #[must_use]
    pub fn with_entailer(self, entailer: Option<&'a dyn Entailer>) -> Self {
        Self { entailer, ..self }
    }

    /// Returns a judgement for each claim, in order. A claim may rest on any one of the `sources`.
    ///
    /// With models this takes up to a second of processor time for each claim. If a model fails, the rules decide alone,
    /// and each judgement says so.
    pub fn judge(&self, claims: &[Claim<'_>], sources: &[&Evidence]) -> Vec<Judgement> {
        let mut judgements = Vec::with_capacity(claims.len());
        for batch in claims.chunks(BATCH) {
            let judged = self.hear(batch, sources).or_else(|failure| {
                let failed = |judgement| Judgement { model_failure: Some(failure.to_string()), ..judgement };
                Self::default().hear(batch, sources).map(|by_rules| by_rules.into_iter().map(failed).collect())
            });
            // Without a model nothing can fail.
            judgements.extend(judged.unwrap_or_default());
        }
        judgements
    }

    fn hear(&self, claims: &[Claim<'_>], sources: &[&Evidence]) -> Result<Vec<Judgement>, zk_meaning::Error> {
        let queries: Vec<Vec<Query<'_>>> = claims
            .iter()
            .map(|claim| sources.iter().map(|source| Query::new(claim, source.index())).collect())
            .collect();
        let mut hearings = Vec::new();
        for (claim, queries) in claims.iter().zip(&queries) {
            hearings.push(self.open(claim, queries, sources)?);
        }
        if let Some(entailer) = self.entailer {
            read(entailer, &mut hearings)?;
        }
        Ok(hearings.into_iter().map(|hearing| hearing.close(sources)).collect())
    }

    /// Gathers the evidence for one claim, or decides it at once if there is nothing to weigh.
    fn open<'q>(
        &self,
        claim: &Claim<'_>,
        queries: &'q [Query<'q>],
        sources: &[&Evidence],
    ) -> Result<Hearing<'q>, zk_meaning::Error> {
        if let Some(reason) = missing_words(claim, sources).or_else(|| presence::missing_number(queries, sources)) {
            return Ok(Hearing::invented(reason, claim, queries, sources));
        }
        let mut candidates = Vec::new();
        let mut across_languages = None;
        for ((position, source), query) in sources.iter().copied().enumerate().zip(queries) {
            if let Some(sentence) = source.sentence_that_is(claim) {
                return Ok(Hearing::copied(source.judged_passage(position, sentence)));
            }
            if sources.len() > 1 && missing_words(claim, &[source]).is_some() {
                continue;
            }
            if source.is_translation(claim) {
                let found = || Some(source.judged_passage(position, translated::passage(claim, source)?.span));
                across_languages = across_languages.or_else(found);
            } else {
                let embedder = self.embedder.filter(|model| source.is_known_to(*model as &dyn Model));
                candidates.extend(search::candidates(claim, query, (position, source), embedder)?);
            }
        }
        search::sort(&mut candidates);
        candidates.truncate(search::MOST_CANDIDATES);
        let knows_all = |model: &dyn Model| candidates.iter().all(|it| sources[it.source].is_known_to(model));
        let has_reader = self.entailer.is_some_and(|model| knows_all(model));
        let is_one_passage = queries.len() == 1 && premise::is_read_whole(queries[0].index);
        if let Some(reranker) = self.reranker.filter(|model| knows_all(*model) && !is_one_passage) {
            search::rerank(claim, &mut candidates, reranker)?;
            search::sort(&mut candidates);
        }
        Ok(Hearing::new(candidates, across_languages, has_reader))
    }
}

/// Returns the position of the worst among the judgements on the sentences of one text, or of the first of equals.
///
/// A contradiction is worst, then an invention, then any other doubt.
pub fn worst(judgements: &[Judgement]) -> Option<usize> {
    let standing = |judgement: &Judgement| {
        (judgement.verdict != Verdict::Contradicted, judgement.may_stand(), judgement.verdict == Verdict::Supported)
    };
    (0..judgements.len()).min_by_key(|at| standing(&judgements[*at]))
}

/// Has the entailment model read, round by round, the next passage of each claim that is not yet decided.
fn read(entailer: &dyn Entailer, hearings: &mut [Hearing<'_>]) -> Result<(), zk_meaning::Error> {
    loop {
        let (open, pairs): (Vec<usize>, Vec<Pair<'_>>) =
            hearings.iter().enumerate().filter_map(|(at, hearing)| Some((at, hearing.next_pair()?))).unzip();
        let readings = if pairs.is_empty() { Vec::new() } else { entailer.entail(&pairs)? };
        if readings.is_empty() {
            return Ok(());
        }
        for (at, reading) in open.into_iter().zip(readings) {
            hearings[at].record(reading);
        }
    }
}
