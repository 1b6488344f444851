//! What an audit found. No type here can hold a passage of the manuscript.

use std::fmt;

use serde::Serialize;
use zk_vault::{PageStrategy, VaultPath};

use super::{PageRange, Token};

/// The result of an audit. The cited works are in the order of their first citation.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Cited works that are a source of the vault.
    pub matched: Vec<Work>,
    /// Cited works that may be one: the partial and the low matches.
    pub review: Vec<Work>,
    /// Cited works that the vault does not have.
    pub unmatched: Vec<Work>,
    /// Sources that have a note and are never cited. A retired one is none.
    pub orphans: Vec<Source>,
    /// Sources that would be orphans, had `[audit] consulted` not settled them.
    pub consulted: Vec<Source>,
    /// For each source that is cited, whether its printed page numbers are known.
    pub page_trust: Vec<PageTrust>,
    /// Each quotation that has a citation beside it.
    pub quotes: Vec<QuoteCheck>,
    /// What was not checked.
    pub unchecked: Vec<Omission>,
}

impl Audit {
    /// Returns whether a citation is unmatched, or a quotation differs from its source or cites the wrong page.
    pub fn has_errors(&self) -> bool {
        let is_wrong = |quote: &QuoteCheck| matches!(quote.verdict, Verdict::NotInSource | Verdict::WrongPage);
        !self.unmatched.is_empty() || self.quotes.iter().any(is_wrong)
    }
}

/// One work that the manuscript cites.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Work {
    /// Each way in which it is cited.
    pub citations: Vec<Token>,
    /// The lines on which it is cited.
    pub lines: Vec<usize>,
    /// The manuscript's pages on which it is cited, if those were given.
    pub pages: Vec<u32>,
    /// How sure the match is.
    pub grade: Grade,
    /// What the grade rests on.
    pub reason: Reason,
    /// The source that it is, or the few that it may be.
    pub sources: Vec<Source>,
}

/// A source, as the vault names it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// The name of its record.
    pub slug: String,
    /// Its title in that record.
    pub title: String,
    /// Its note.
    pub note: Option<VaultPath>,
    /// Whether it was retired.
    pub superseded: bool,
}

/// How far a source's page numbers can be checked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PageTrust {
    /// The source's slug.
    pub source: String,
    /// Whether its printed page numbers are known.
    pub trust: Trust,
    /// How they are known.
    pub strategy: PageStrategy,
    /// The lines that cite a page of it which only a person can check.
    pub check_by_hand: Vec<usize>,
}

/// One quotation, by where it stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct QuoteCheck {
    /// The line on which it starts.
    pub line: usize,
    /// The manuscript's page on which it starts, if those were given.
    pub page: Option<u32>,
    /// The citation beside it.
    pub citation: Token,
    /// The slug of the source that it was compared with.
    pub source: Option<String>,
    /// What the comparison showed.
    pub verdict: Verdict,
    /// The pages that the citation gives.
    pub cited_pages: Option<PageRange>,
    /// The printed number of the source's page on which the words start.
    pub printed_page: Option<String>,
    /// The position of that page in the PDF.
    pub pdf_page: Option<u32>,
}

/// Things of one kind that were not checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Omission {
    /// What they are.
    pub reason: &'static str,
    /// How many there are.
    pub count: usize,
}

impl fmt::Display for Omission {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "not checked: {} ({})", self.reason, self.count)
    }
}

/// Declares an enum that serialises in kebab case, and displays as a phrase for people.
macro_rules! phrases {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $phrase:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("Displays as \"", $phrase, "\".")] $(#[$about])* $variant),*
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(match self { $(Self::$variant => $phrase),* })
            }
        }
    };
}

phrases! {
    /// How sure a match is, from the most to the least.
    Grade {
        Exact = "exact",
        Partial = "partial",
        Low = "low",
        None = "none",
    }
}

phrases! {
    /// What a grade rests on.
    Reason {
        Key = "same key",
        Doi = "same DOI or arXiv id",
        Title = "same title in the reference list",
        AuthorYear = "same authors and year",
        Ambiguous = "the authors and year fit more than one work",
        OtherVersion = "same title, but another year, author or DOI",
        SimilarTitle = "similar title",
        OtherTitle = "same author and year, but the reference list has another title",
        OtherCoauthors = "same first author and year, but other co-authors",
        OtherYear = "same authors, but another year or none",
        SimilarKey = "the key spells the author and year",
        SimilarName = "same year, and a name that is nearly or not the first author's",
        NotListed = "the reference list has no such number",
        NoSource = "no source fits",
    }
}

phrases! {
    /// Whether a source's printed page numbers are known.
    Trust {
        Trusted = "trusted",
        PdfIndexOnly = "PDF index only",
    }
}

phrases! {
    /// What the check of a quotation showed, from the best to the worst.
    Verdict {
        /// If a page is cited, the words stand on it.
        Verified = "word for word",
        PageUnknown = "word for word, but check the page by hand",
        WrongPage = "word for word, but not on the cited page",
        NoText = "not checked: this copy of the vault lacks the source's text",
        NoSource = "not checked: the vault lacks the source",
        NotInSource = "not in the source word for word",
    }
}
