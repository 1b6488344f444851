//! Checks a manuscript's citations and quotations against a vault.
//!
//! The report can be shared. Of the manuscript it holds numbers, and [`Token`]s that are built from the parsed parts of
//! a citation. All other text in it is the vault's, or ours.

mod author_year;
mod entry;
mod keys;
mod library;
mod markup;
mod matching;
mod mention;
mod numbers;
mod quotes;
mod references;
mod report;
mod tables;

use zk_vault::{Side, View};

pub use mention::{PageRange, Token};
pub use report::{Audit, Grade, Omission, PageTrust, QuoteCheck, Reason, Source, Trust, Verdict, Work};

use crate::Error;
use crate::text::Lines;

/// The largest manuscript that is audited.
pub const MAX_MANUSCRIPT_BYTES: usize = 16 << 20;

/// The most citations in a manuscript. A range of numbers counts as many as it spans.
pub const MAX_CITATIONS: usize = 200_000;

/// How a manuscript is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// Markdown, with Pandoc's citations.
    Markdown,
    /// LaTeX.
    Latex,
    /// Typst.
    Typst,
    /// Text with blank lines between its paragraphs, such as was extracted from DOCX or PDF.
    Plain,
}

impl Syntax {
    /// Returns the syntax of a file that is text already, by its extension without the dot.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "qmd" | "rmd" => Some(Self::Markdown),
            "tex" | "latex" | "ltx" => Some(Self::Latex),
            "typ" => Some(Self::Typst),
            "txt" | "text" => Some(Self::Plain),
            _ => None,
        }
    }
}

/// The text to audit.
#[derive(Clone)]
pub struct Manuscript<'t> {
    text: &'t str,
    syntax: Syntax,
    pages: Vec<(usize, u32)>,
}

impl<'t> Manuscript<'t> {
    /// Takes a manuscript's text. The report's line numbers are those of `text`.
    pub fn new(text: &'t str, syntax: Syntax) -> Self {
        Self { text, syntax, pages: Vec::new() }
    }

    /// Adds the byte offset from which each page holds, so that the report gives pages as well as lines.
    #[must_use]
    pub fn with_pages(mut self, pages: impl IntoIterator<Item = (usize, u32)>) -> Self {
        self.pages = pages.into_iter().collect();
        self.pages.sort_unstable();
        self
    }
}

/// Shows none of the text, so that a log cannot leak it.
impl std::fmt::Debug for Manuscript<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Manuscript").field("bytes", &self.text.len()).field("syntax", &self.syntax).finish()
    }
}

/// Audits a manuscript against the shared side of a vault, whichever view is given. It writes nothing.
pub fn audit(view: &View, manuscript: &Manuscript<'_>) -> Result<Audit, Error> {
    if view.side() == Side::Private {
        return audit(&view.vault().view(Side::Shared), manuscript);
    }
    if manuscript.text.len() > MAX_MANUSCRIPT_BYTES {
        return Err(Error::ManuscriptTooLarge);
    }
    let library = library::Library::new(view);
    let flat = markup::flatten(manuscript.text, manuscript.syntax, &library);
    let references = references::References::new(&flat.text);
    let (mentions, doubtful) = mention::find(&flat.text, manuscript.syntax, &references, &library)?;
    let matches = matching::resolve(&mentions, &references, &library);
    let places =
        Places { flat: Lines::new(&flat.text), original: Lines::new(manuscript.text), pages: &manuscript.pages };

    let mut audit = tables::build(&mentions, &matches, &library, &places);
    let unattributed;
    (audit.quotes, unattributed) = quotes::check(&flat.text, &references, &mentions, &matches, &library, &places);
    let omissions = [
        ("files that the manuscript includes, each of which needs an audit of its own", flat.includes),
        ("citation commands whose keys could not be read", flat.unread),
        ("entries of the reference list to which no citation was found", references.len() - matches.entries_cited()),
        ("capitalised words before a year, in a manuscript that cites by number or key", doubtful),
        ("quotations with no citation beside them", unattributed),
        ("names under [audit] consulted that are no source of the vault", library.unknown_consulted()),
        ("records of the vault that cannot be read, which lint lists", view.broken_records().count()),
    ];
    audit.unchecked =
        omissions.into_iter().filter(|it| it.1 > 0).map(|(reason, count)| Omission { reason, count }).collect();
    Ok(audit)
}

/// Returns whether a paragraph of a page cites by key, by DOI, or by author and year.
pub(crate) fn has_citation(prose: &str) -> bool {
    let mut found = Vec::new();
    keys::find(prose, 0, false, &mut found);
    author_year::find(prose, 0, &author_year::Hints::default(), &mut found);
    !found.is_empty()
}

/// The way from an offset in the flattened text, which has the manuscript's lines, to its line and page.
struct Places<'t> {
    flat: Lines<'t>,
    original: Lines<'t>,
    pages: &'t [(usize, u32)],
}

impl Places<'_> {
    fn line(&self, offset: usize) -> usize {
        self.flat.line(offset)
    }

    fn page(&self, offset: usize) -> Option<u32> {
        let line = self.line(offset);
        let offset = (self.original.start(line) + offset - self.flat.start(line)).min(self.original.start(line + 1));
        self.pages[..self.pages.partition_point(|(start, _)| *start <= offset)].last().map(|(_, page)| *page)
    }
}
