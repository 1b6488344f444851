//! `meta.yaml`: what is known of one source.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::splice;
use super::yaml::{self, Keys};
use crate::settings::choice;
use crate::{Fault, Side, VaultPath};

const SYSTEM_HALF: &str = "# zkwiki's half. To correct it for good, also set `enrichment_source: manual`.\n";
const USER_MARKER: &str = "# Your half";
const USER_HALF: &str = "# Your half. zkwiki changes only the status, when you tick the source off.
status: raw # raw, reviewed or cited
relevance: # core, supporting or peripheral
methodology:
";

/// The keys that are written even when they are empty, for the user to fill.
const SHOWN_WHEN_EMPTY: [&str; 4] = ["year", "doi", "enriched_at", "done_at"];

choice! {
    /// Where a source's metadata came from, from the least trusted to the most.
    #[derive(PartialOrd, Ord)]
    Provenance {
        /// Guessed from the text.
        Heuristic = "heuristic",
        /// The file's own properties.
        PdfMetadata = "pdf-metadata",
        /// A reference library.
        Bibtex = "bibtex",
        /// arXiv.
        Arxiv = "arxiv",
        /// Crossref.
        Crossref = "crossref",
        /// The user, whom nothing overrides.
        Manual = "manual",
    }
}

choice! {
    /// How a source's printed page numbers are known.
    PageStrategy {
        /// From the PDF's page labels.
        PdfLabels = "pdf-labels",
        /// From a constant offset seen in the margins.
        Offset = "offset",
        /// They are not: only positions in the file can be cited.
        None = "none",
    }
}

/// How a source is cited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Citation {
    /// Its title.
    pub title: String,
    /// Its authors, each as the source of the metadata spelled them.
    pub authors: Vec<String>,
    /// The year of publication.
    pub year: Option<i32>,
    /// Its DOI, without a resolver's address.
    pub doi: Option<String>,
    /// Its arXiv id.
    pub arxiv: Option<String>,
    /// Its address on the web.
    pub url: Option<String>,
    /// Its key in the user's reference library.
    pub citekey: Option<String>,
    /// Where these facts came from.
    pub provenance: Provenance,
    /// The journal, book or site that it appeared in.
    #[serde(default)]
    pub venue: Option<String>,
    /// Its pages there, such as `211–230`.
    #[serde(default)]
    pub pages: Option<String>,
    /// The keywords that its authors or a library gave it.
    #[serde(default)]
    pub keywords: Vec<String>,
    /// What the user wrote about it in their library, by paragraph.
    #[serde(default)]
    pub notes: Vec<String>,
    /// What kind of work it is, as BibTeX names that: `article`, `book`, `inproceedings` and so on.
    #[serde(default)]
    pub entry_type: Option<String>,
    /// The volume of the journal or the book.
    #[serde(default)]
    pub volume: Option<String>,
    /// The issue of the journal.
    #[serde(default)]
    pub issue: Option<String>,
    /// Its publisher, or the university or institution that issued it.
    #[serde(default)]
    pub publisher: Option<String>,
}

impl Citation {
    /// Starts from a title alone.
    pub fn new(title: &str, provenance: Provenance) -> Self {
        let title = super::inline::one_line(title);
        Self {
            title,
            authors: Vec::new(),
            year: None,
            doi: None,
            arxiv: None,
            url: None,
            citekey: None,
            provenance,
            venue: None,
            pages: None,
            keywords: Vec::new(),
            notes: Vec::new(),
            entry_type: None,
            volume: None,
            issue: None,
            publisher: None,
        }
    }

    /// Takes in other facts: a more trusted origin wins, any other only fills gaps, and `manual` takes nothing.
    pub fn absorb(&mut self, mut other: Self) {
        if self.provenance == Provenance::Manual {
            return;
        }
        // The user goes on writing notes, so the latest ones win.
        if !other.notes.is_empty() {
            self.notes.clone_from(&other.notes);
        }
        if other.provenance > self.provenance {
            std::mem::swap(self, &mut other);
        }
        if self.title.is_empty() {
            self.title = other.title;
        }
        if self.authors.is_empty() {
            self.authors = other.authors;
        }
        if self.keywords.is_empty() {
            self.keywords = other.keywords;
        }
        if self.notes.is_empty() {
            self.notes = other.notes;
        }
        self.venue = self.venue.take().or(other.venue);
        self.pages = self.pages.take().or(other.pages);
        self.entry_type = self.entry_type.take().or(other.entry_type);
        self.volume = self.volume.take().or(other.volume);
        self.issue = self.issue.take().or(other.issue);
        self.publisher = self.publisher.take().or(other.publisher);
        self.year = self.year.or(other.year);
        self.doi = self.doi.take().or(other.doi);
        self.arxiv = self.arxiv.take().or(other.arxiv);
        self.url = self.url.take().or(other.url);
        self.citekey = self.citekey.take().or(other.citekey);
    }
}

/// One source of the vault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The name of its folder in `records/`.
    pub slug: String,
    /// Which side of the privacy line it is on.
    pub side: Side,
    /// How it is cited.
    pub citation: Citation,
    /// How its printed page numbers are known.
    pub page_strategy: PageStrategy,
    /// The SHA-256 of the original.
    pub sha256: String,
    /// The original in `raw/`. A source that may not be copied in has none.
    pub original: Option<VaultPath>,
    /// Where a source that was not copied in can be found.
    pub location: Option<String>,
    /// Its note, wherever the user has moved it. A mailbox, chat export or library has none, since its parts do.
    pub note: Option<VaultPath>,
    /// The model that wrote the note.
    pub model: Option<String>,
    /// When a catalogue last supplied its metadata.
    pub enriched_at: Option<String>,
    /// When it was first taken in completely: the done marker.
    pub done_at: Option<String>,
    /// When it was retired.
    pub superseded_at: Option<String>,
    /// The slug of the source that replaces it.
    pub superseded_by: Option<String>,
    /// The user's `status`: raw, reviewed or cited. It is only read.
    pub status: Option<String>,
    /// The day on which a source that had been shared became private.
    #[serde(default)]
    pub private_since: Option<String>,
    /// Whether its note was marked private, and the record does not say so yet.
    #[serde(skip)]
    pub(crate) is_newly_private: bool,
    #[serde(skip)]
    pub(crate) note_is_missing: bool,
}

impl Record {
    /// Starts the record of a source that is not in a vault yet.
    pub fn new(slug: &str, side: Side, sha256: &str, citation: Citation) -> Self {
        Self {
            slug: slug.to_owned(),
            side,
            citation,
            page_strategy: PageStrategy::None,
            sha256: sha256.to_owned(),
            original: None,
            location: None,
            note: None,
            model: None,
            enriched_at: None,
            done_at: None,
            superseded_at: None,
            superseded_by: None,
            status: None,
            private_since: None,
            is_newly_private: false,
            note_is_missing: false,
        }
    }

    /// Returns whether the source is private: by its side, or because its note was once marked so.
    pub fn is_private(&self) -> bool {
        self.side == Side::Private || self.private_since.is_some() || self.is_newly_private
    }

    /// Returns its note, unless the user has deleted it.
    pub fn existing_note(&self) -> Option<&VaultPath> {
        self.note.as_ref().filter(|_| !self.note_is_missing)
    }

    pub(crate) fn parse(slug: &str, side: Side, text: &str) -> Result<Self, Fault> {
        let keys = Keys::parse(text, 0)?;
        let path = |key: &str| keys.text(key).and_then(|path| VaultPath::new(&path).ok());
        let provenance = keys.text("enrichment_source").and_then(|word| word.to_lowercase().parse().ok());
        let citation = Citation {
            title: keys.text("title").unwrap_or_else(|| slug.to_owned()),
            authors: keys.list("authors"),
            year: keys.text("year").and_then(|year| year.parse().ok()),
            doi: keys.text("doi"),
            arxiv: keys.text("arxiv"),
            url: keys.text("url"),
            citekey: keys.text("citekey"),
            provenance: provenance.unwrap_or(Provenance::Heuristic),
            venue: keys.text("venue"),
            pages: keys.text("pages"),
            keywords: keys.list("keywords"),
            notes: keys.list("library_notes"),
            entry_type: keys.text("entry_type"),
            volume: keys.text("volume"),
            issue: keys.text("issue"),
            publisher: keys.text("publisher"),
        };
        Ok(Self {
            page_strategy: keys
                .text("source_page_strategy")
                .and_then(|word| word.parse().ok())
                .unwrap_or(PageStrategy::None),
            original: path("original"),
            location: keys.text("location"),
            note: path("note"),
            model: keys.text("model"),
            enriched_at: keys.text("enriched_at"),
            done_at: keys.text("done_at"),
            superseded_at: keys.text("superseded_at"),
            superseded_by: keys.text("superseded_by"),
            status: keys.text("status"),
            private_since: keys.text("private_since"),
            ..Self::new(slug, side, &keys.text("sha256").unwrap_or_default(), citation)
        })
    }

    /// Returns the keys of the system's half.
    fn values(&self) -> Vec<(&'static str, Value)> {
        let Citation {
            title, authors, year, doi, arxiv, url, citekey, provenance, venue, pages, keywords, notes, ..
        } = self.citation.clone();
        let Citation { entry_type, volume, issue, publisher, .. } = self.citation.clone();
        let filled = |list: Vec<String>| if list.is_empty() { Value::Null } else { list.into() };
        let path = |path: &Option<VaultPath>| Value::from(path.as_ref().map(VaultPath::as_str));
        vec![
            ("title", title.into()),
            ("authors", authors.into()),
            ("year", year.into()),
            ("doi", doi.into()),
            ("arxiv", arxiv.into()),
            ("url", url.into()),
            ("citekey", citekey.into()),
            ("venue", venue.into()),
            ("pages", pages.into()),
            ("entry_type", entry_type.into()),
            ("volume", volume.into()),
            ("issue", issue.into()),
            ("publisher", publisher.into()),
            ("keywords", filled(keywords)),
            ("library_notes", filled(notes)),
            ("source_page_strategy", self.page_strategy.as_str().into()),
            ("enrichment_source", provenance.as_str().into()),
            ("enriched_at", self.enriched_at.clone().into()),
            ("original", path(&self.original)),
            ("location", self.location.clone().into()),
            ("note", path(&self.note)),
            ("model", self.model.clone().into()),
            ("sha256", self.sha256.clone().into()),
            ("done_at", self.done_at.clone().into()),
            ("superseded_at", self.superseded_at.clone().into()),
            ("superseded_by", self.superseded_by.clone().into()),
            ("private_since", self.private_since.clone().into()),
        ]
    }

    /// Writes the keys that differ from the file's, and leaves every other byte alone.
    pub(crate) fn write(&self, existing: Option<&str>) -> Result<String, Fault> {
        let mut values = self.values();
        let Some(text) = existing else {
            values.retain(|(key, value)| !value.is_null() || SHOWN_WHEN_EMPTY.contains(key));
            let entries: String = values.iter().map(|(key, value)| yaml::entry(key, value, "")).collect();
            return Ok(format!("{SYSTEM_HALF}{entries}\n{USER_HALF}"));
        };
        let old = Self::parse(&self.slug, self.side, text)?.values();
        values.retain(|value| !old.contains(value));
        set(text, &values)
    }
}

pub(crate) fn set(text: &str, values: &[(&str, Value)]) -> Result<String, Fault> {
    let system_half = splice::lines(text).take_while(|(_, line)| !line.starts_with(USER_MARKER));
    let end = system_half.filter(|(_, line)| !line.trim().is_empty()).last().map_or(0, |(range, _)| range.end);
    let edited = splice::apply(text, yaml::set(text, 0..text.len(), end, values));
    yaml::check_others_kept(&Keys::parse(text, 0)?, &Keys::parse(&edited, 0)?, values)?;
    Ok(edited)
}
