//! What the pass needs to know of one source, in a few kilobytes.

use serde::{Deserialize, Serialize};
use zk_cite::{ReferencePrint, References, Work, WorkPrint};
use zk_links::{Meaning, Vocabulary};
use zk_vault::{Place, Record, SourceText};

use super::citations::Matched;
use super::concepts::{self, Subjects};
use super::state::fingerprint;
use super::{Member, members::Shelf};
use crate::services::retriever::is_known_to;
use crate::{Error, Problem, Warning, Wiki};

/// One source in brief. All but `matched` follows from its text and its record alone.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sketch {
    /// The fingerprint of what it was made from.
    pub(crate) stamp: u64,
    pub(crate) work: WorkPrint,
    /// The number that is printed on its first page.
    pub(crate) first_page: Option<u32>,
    pub(crate) references: Vec<ReferencePrint>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) subjects: Subjects,
    pub(crate) embedded: Option<Embedded>,
    pub(crate) matched: Matched,
}

/// What an embedding model made of a source's title and keywords.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Embedded {
    model: u64,
    /// There is none if the model does not know the source's language.
    pub(crate) meaning: Option<Meaning>,
}

impl Sketch {
    /// Returns the stamp for a source with this many versions of its text. No version is ever rewritten.
    pub(super) fn stamp_of(record: &Record, texts: usize) -> u64 {
        let cited = &record.citation;
        let facts = (&cited.title, &cited.authors, cited.year, &cited.doi, &cited.arxiv, &cited.keywords);
        let place = (&cited.venue, &cited.volume, &cited.pages);
        fingerprint((&record.slug, record.side as u8, &record.sha256, texts, facts, place))
    }

    pub(super) fn new(stamp: u64, record: &Record, text: &SourceText) -> Self {
        let references = References::in_lists_or_notes(text.as_str());
        let first_page = first_page(text);
        Self {
            stamp,
            work: WorkPrint::of(&work(record, first_page)),
            first_page,
            references: ReferencePrint::of_text(text.as_str(), &references),
            vocabulary: Vocabulary::of(&record.citation.title, text.as_str(), references.lists()),
            subjects: concepts::study(record, text),
            embedded: None,
            matched: Matched::default(),
        }
    }

    /// Returns a number that changes whenever any part of the sketch does.
    pub(super) fn revision(&self) -> u64 {
        fingerprint((self.stamp, self.embedded.as_ref().map(|embedded| embedded.model), self.matched.candidates))
    }

    pub(super) fn meaning(&self) -> Option<&Meaning> {
        self.embedded.as_ref()?.meaning.as_ref()
    }
}

fn first_page(text: &SourceText) -> Option<u32> {
    text.anchors().iter().find_map(|(_, place)| match place {
        Place::Page { printed: Some(printed), .. } => printed.parse().ok(),
        _ => None,
    })
}

pub(super) fn work(record: &Record, first_page: Option<u32>) -> Work {
    let citation = &record.citation;
    let mut work = Work::new(&citation.title, &citation.authors, citation.year);
    work.doi.clone_from(&citation.doi);
    work.arxiv.clone_from(&citation.arxiv);
    let pages = citation.pages.as_ref().and_then(|pages| zk_cite::cited_pages(&format!("pp. {pages}")));
    work.pages = pages.or(first_page.map(|page| page..=page));
    work.volume = citation.volume.as_ref().and_then(|volume| volume.parse().ok());
    work.is_superseded = record.superseded_at.is_some();
    work
}

/// Gives the members that have a text their vectors, if there is an embedding model.
///
/// Without one, the vectors that were made before are kept, so that no page changes for want of it.
pub(super) fn embed(wiki: &Wiki, shelf: &Shelf<'_>, members: &mut [Member], warnings: &mut Vec<Warning>) {
    let is_new = |member: &Member| member.texts > 0 && member.sketch.embedded.is_none();
    let Some(embedder) = members.iter().any(is_new).then(|| wiki.small_models().any_embedder()).flatten() else {
        return;
    };
    let model = fingerprint(embedder.id());
    let language = &wiki.vault.settings().notes.language;
    for member in members.iter_mut().filter(|member| member.texts > 0) {
        if member.sketch.embedded.as_ref().is_some_and(|embedded| embedded.model == model) {
            continue;
        }
        let mut meaning = None;
        if is_known_to(embedder, shelf.text(&member.record, member.texts).as_str(), language) {
            // Each goes alone, since the other texts of a batch can change the last digits of a vector.
            let about = format!("{}. {}", member.record.citation.title, member.sketch.subjects.keywords.join(", "));
            match embedder.embed(&[&about]) {
                Ok(vectors) => meaning = vectors.first().map(|vector| Meaning::new(vector)),
                Err(error) => {
                    return warnings.push(Warning::NotEmbedded { problem: Problem::from(&Error::SmallModel(error)) });
                }
            }
        }
        member.sketch.embedded = Some(Embedded { model, meaning });
    }
}
