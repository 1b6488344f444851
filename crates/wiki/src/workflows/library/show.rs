//! `show`: all that is known of one source.

use serde::Serialize;
use zk_vault::{Provenance, Record, Side, VaultPath, View};

use crate::{ListedSource, RelatedSource, Result, Wiki};

/// One source. Its texts are plain and untrusted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shown {
    /// What a list says of it.
    #[serde(flatten)]
    pub source: ListedSource,
    /// Its DOI.
    pub doi: Option<String>,
    /// Its arXiv id.
    pub arxiv: Option<String>,
    /// Its address on the web.
    pub url: Option<String>,
    /// Its pages in the journal or book.
    pub printed_pages: Option<String>,
    /// Where a source that was not copied in can be found.
    pub location: Option<String>,
    /// Where its title, authors and identifiers came from.
    pub provenance: Provenance,
    /// The model that wrote its note.
    pub model: Option<String>,
    /// The day on which it was retired.
    pub retired_on: Option<String>,
    /// The slug of the source that replaces it.
    pub replaced_by: Option<String>,
    /// The pages besides its note that rest on it.
    pub pages: Vec<VaultPath>,
    /// The slugs of the vault's sources that it cites.
    pub cites: Vec<String>,
    /// The slugs of the sources that cite it.
    pub cited_by: Vec<String>,
    /// The slugs of the sources that are most like it, best first.
    pub related: Vec<String>,
    /// The same sources, each with why it is related.
    pub related_reasons: Vec<RelatedSource>,
    /// The phrases that it is about, best first.
    pub keywords: Vec<String>,
}

impl Wiki {
    /// Describes the source with this slug or citekey, or with a note or original of this name.
    ///
    /// The start of a slug is enough, if only one source has it.
    pub fn show(&self, source: &str, side: Side) -> Result<Shown> {
        let view = self.vault.view(side);
        let record = view.source_starting(source.trim_start_matches('@'))?;
        let citation = record.citation.clone();
        let links = self.links_in(&view, record);
        let mut source = ListedSource::of(&view, record);
        source.citekey = source.citekey.or_else(|| links.as_ref()?.citekey.clone());
        let (cites, cited_by, related_reasons, keywords) = match links {
            Some(links) => (links.cites, links.cited_by, links.related, links.keywords),
            None => (Vec::new(), Vec::new(), Vec::new(), citation.keywords),
        };
        Ok(Shown {
            source,
            doi: citation.doi,
            arxiv: citation.arxiv,
            url: citation.url,
            printed_pages: citation.pages,
            location: record.location.clone().filter(|_| record.original.is_none()),
            provenance: citation.provenance,
            model: record.model.clone(),
            retired_on: record.superseded_at.clone(),
            replaced_by: record.superseded_by.clone().filter(|slug| view.source(slug).is_ok()),
            pages: pages_resting_on(&view, record),
            cites,
            cited_by,
            related: related_reasons.iter().map(|related| related.slug.clone()).collect(),
            related_reasons,
            keywords,
        })
    }
}

fn pages_resting_on(view: &View, record: &Record) -> Vec<VaultPath> {
    let Some(original) = &record.original else { return Vec::new() };
    let others = view.pages().filter(|page| Some(&page.path) != record.note.as_ref());
    others.filter(|page| page.sources().contains(original)).map(|page| page.path.clone()).collect()
}
