//! What reading a PDF gives.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crate::Rect;
use crate::boxes::WordBox;

/// A PDF as text, with the place that each part came from.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Document {
    /// The text. All ranges point into it.
    ///
    /// A paragraph is one line, and a blank line parts two blocks. Inline text is the PDF's own, with no emphasis
    /// markers and no escapes: disarm it before you render it. The only escapes are a backslash before a line that
    /// would open a heading, a quotation, a rule, a formula or a code fence, and before a `|` in a table cell.
    pub markdown: String,
    /// The page of every byte, in order and without gaps. Page numbers can step back, where a caption or a footnote
    /// was moved behind the paragraph that it interrupted.
    pub spans: Vec<Span>,
    /// The blocks, in order.
    pub blocks: Vec<Block>,
    /// The title as printed, with its subtitle, else as the file's properties give it.
    pub title: Option<String>,
    /// The authors' names, without their affiliation marks.
    pub authors: Vec<String>,
    /// The document's own DOI, such as `10.1234/abc`.
    pub doi: Option<String>,
    /// The year of publication, where the first page states one.
    pub year: Option<u16>,
    /// The journal or the proceedings that it appeared in.
    #[cfg_attr(feature = "serde", serde(default))]
    pub venue: Option<String>,
    /// The abstract as one paragraph, without its label and the notices around it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub summary: Option<String>,
    /// The keywords that it prints.
    #[cfg_attr(feature = "serde", serde(default))]
    pub keywords: Vec<String>,
    /// One entry for each page.
    pub pages: Vec<Page>,
    /// Where [`Page::label`] comes from.
    pub numbering: Numbering,
    /// The figures, in page order.
    pub figures: Vec<Figure>,
    /// What the pages hold and the text does not.
    pub dropped: Vec<Dropped>,
    /// What the reader of the text should know.
    pub warnings: Vec<Warning>,
    /// The display formulas, in the order of the text.
    #[cfg_attr(feature = "serde", serde(default))]
    pub formulas: Vec<Formula>,
    /// A reader's highlights, underlines and comments, in reading order.
    #[cfg_attr(feature = "serde", serde(default))]
    pub marks: Vec<crate::Mark>,
    /// In the order of the text; empty without [`Options::word_boxes`](crate::Options::word_boxes).
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) words: Vec<WordBox>,
}

impl Document {
    /// Returns the page on which the byte at `offset` of the Markdown is printed.
    pub fn page_at(&self, offset: usize) -> Option<&Page> {
        let span = self.spans.get(self.spans.partition_point(|span| span.range.end <= offset))?;
        self.pages.get((span.page as usize).checked_sub(1)?)
    }

    /// Returns how many characters were dropped, for each reason.
    pub fn dropped_counts(&self) -> BTreeMap<DropReason, usize> {
        let mut counts = BTreeMap::new();
        for dropped in &self.dropped {
            *counts.entry(dropped.reason).or_default() += dropped.characters;
        }
        counts
    }
}

/// A stretch of the Markdown that is printed on one page.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Span {
    /// Bytes of [`Document::markdown`].
    pub range: Range<usize>,
    /// The page, from 1.
    pub page: u32,
}

/// A heading, paragraph, table or other unit of the text.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Block {
    /// What it is.
    pub kind: BlockKind,
    /// Bytes of [`Document::markdown`], with the block's own markup (`## `, `- `) and without the line break after it.
    pub range: Range<usize>,
    /// Where it is printed: one region for each column or page that it runs through.
    pub regions: Vec<Region>,
}

/// What a [`Block`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum BlockKind {
    /// A heading with this many `#`: 1 is the title, 2 a section.
    Heading(u8),
    /// Running text.
    Paragraph,
    /// One item of a list.
    ListItem,
    /// Lines in a fixed-width font, fenced.
    Code,
    /// A Markdown table, or one row a line.
    Table,
    /// The caption of a figure or a table.
    Caption,
    /// A note in small type at the foot of a page.
    Footnote,
    /// A line in the margin that does not recur, or the text of a cover sheet; with [`Options::keep_all`](crate::Options::keep_all), also running
    /// headers, page numbers and chart text.
    Furniture,
    /// A display formula: rebuilt LaTeX between `$$`, which is not the page's own wording, or else its characters.
    Formula,
}

/// A rectangle on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Region {
    /// The page, from 1.
    pub page: u32,
    /// The place on it.
    pub rect: Rect,
}

/// One page of the PDF.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Page {
    /// Its position in the file, from 1.
    pub number: u32,
    /// The number printed on it, such as `104` or `xii`, where that can be trusted.
    pub label: Option<String>,
    /// Whether its text was read.
    pub status: PageStatus,
    /// Its width in points, as a viewer shows it.
    pub width: f32,
    /// Its height in points.
    pub height: f32,
}

/// Whether the text of a page was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum PageStatus {
    /// Its text is in the Markdown.
    #[default]
    Read,
    /// There is nothing on it.
    Blank,
    /// It has a picture and no text, as a scan has.
    NoText,
    /// Its glyphs do not map to text, so none of it is in the Markdown.
    Garbled,
    /// Its content could not be parsed.
    Damaged,
    /// It was not among the pages that [`Pdf::extract_pages`](crate::Pdf::extract_pages) was asked for.
    Skipped,
}

impl PageStatus {
    /// Returns whether the page may show text that was not read, which OCR could recover.
    pub fn needs_ocr(self) -> bool {
        matches!(self, Self::NoText | Self::Garbled)
    }
}

/// Where the printed page numbers come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Numbering {
    /// The PDF's `/PageLabels`.
    PdfLabels,
    /// Numbers in the margins, at a constant offset from the position in the file.
    Offset,
    /// They are unknown.
    #[default]
    None,
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PdfLabels => "pdf-labels",
            Self::Offset => "offset",
            Self::None => "none",
        })
    }
}

/// A picture or a drawing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Figure {
    /// The page, from 1.
    pub page: u32,
    /// Its place on the page, without the caption.
    pub region: Rect,
    /// The caption with its label, as it stands in the Markdown.
    pub caption: Option<String>,
    /// The picture, with [`Options::render_figures`](crate::Options::render_figures).
    pub png: Option<Vec<u8>>,
}

/// A formula that is set on lines of its own.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Formula {
    /// The page, from 1.
    pub page: u32,
    /// Its place on the page, without its number.
    pub region: Rect,
    /// Its block in [`Document::markdown`].
    pub range: Range<usize>,
    /// Rebuilt from where the glyphs stand, without `$$` and without the number. It has only commands that set type.
    pub latex: String,
    /// Its equation number, such as `3` or `A.1`; several are parted by commas.
    pub number: Option<String>,
    /// Whether every glyph and rule was understood. If not, `latex` is a guess, and the Markdown has the characters.
    pub is_sure: bool,
    /// A picture of a formula that is not sure, with [`Options::render_figures`](crate::Options::render_figures).
    pub png: Option<Vec<u8>>,
}

/// Glyphs that were left out of the text.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dropped {
    /// Why.
    pub reason: DropReason,
    /// Where they stand.
    pub region: Region,
    /// How many characters, white space aside.
    pub characters: usize,
}

/// Why glyphs were left out. [`Options::keep_all`](crate::Options::keep_all) keeps those of the first four kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum DropReason {
    /// The page's number.
    PageNumber,
    /// A header or footer that recurs from page to page, or a watermark.
    RunningLine,
    /// A manuscript's line numbers.
    LineNumber,
    /// The labels of a chart, or text over a picture.
    ChartText,
    /// A row of dots that draws a line.
    DottedRule,
    /// The same glyph printed again on the same spot, as a shadow or for a bold look.
    Duplicate,
    /// Text that no viewer shows: off the page, clipped away, painted with nothing, or white on white paper.
    Hidden,
    /// Glyphs that do not map to text.
    Unmapped,
    /// Small syllables over or beside Chinese characters, which say how to pronounce them.
    Ruby,
}

impl fmt::Display for DropReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PageNumber => "page-number",
            Self::RunningLine => "running-line",
            Self::LineNumber => "line-number",
            Self::ChartText => "chart-text",
            Self::DottedRule => "dotted-rule",
            Self::Duplicate => "duplicate",
            Self::Hidden => "hidden",
            Self::Unmapped => "unmapped",
            Self::Ruby => "ruby",
        })
    }
}

/// Something that was not read or not done. Pages count from 1; `Display` gives a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Warning {
    /// The page is [`PageStatus::NoText`].
    NoText {
        /// The page.
        page: u32,
    },
    /// The page is [`PageStatus::Garbled`].
    Garbled {
        /// The page.
        page: u32,
    },
    /// The page is [`PageStatus::Damaged`], or a part of its content is.
    Damaged {
        /// The page.
        page: u32,
    },
    /// The page was read, but for some glyphs that do not map to text. Each run of them is written as U+FFFD.
    UnmappedGlyphs {
        /// The page.
        page: u32,
        /// How many.
        glyphs: usize,
    },
    /// The page has too many drawing operations to be searched for figures.
    TooManyDrawings {
        /// The page.
        page: u32,
        /// How many it has.
        operations: usize,
    },
    /// There are more figures than [`Options::max_figures`](crate::Options::max_figures).
    FiguresLeftOut {
        /// How many more.
        count: usize,
    },
    /// A figure has no PNG, because its page could not be rendered.
    FigureNotRendered {
        /// The page.
        page: u32,
    },
    /// The page has a [`Formula`] that is not sure.
    FormulaUnsure {
        /// The page.
        page: u32,
    },
    /// The file has more than 10,000 highlights and comments, and the later ones are left out.
    TooManyMarks,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoText { page } => write!(f, "page {page} has a picture and no text; if it is a scan, it needs OCR"),
            Self::Garbled { page } => write!(f, "page {page} was not read: its fonts do not map to text; it needs OCR"),
            Self::Damaged { page } => write!(f, "page {page} is damaged, and was not read in full"),
            Self::UnmappedGlyphs { page, glyphs } => write!(f, "page {page}: glyphs that do not map to text: {glyphs}"),
            Self::TooManyDrawings { page, operations } => {
                write!(f, "page {page} has {operations} drawing operations, too many to look for figures")
            }
            Self::TooManyMarks => {
                write!(f, "only the first {} highlights and comments were read", crate::marks::MOST_MARKS)
            }
            Self::FiguresLeftOut { count } => write!(f, "figures left out: {count}; raise `max_figures` to keep them"),
            Self::FigureNotRendered { page } => write!(f, "a figure on page {page} could not be rendered"),
            Self::FormulaUnsure { page } => {
                write!(f, "a formula on page {page} could not be rebuilt, and stands as loose characters")
            }
        }
    }
}
