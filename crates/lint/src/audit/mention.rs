//! One citation of one work, as it was parsed, and the token that stands for it in a report.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::author_year::{self, Hints, Named};
use super::library::Library;
use super::references::References;
use super::{MAX_CITATIONS, Syntax, keys, numbers};
use crate::Error;
use crate::text::{head, leading, lines, listed};

const PAGE_WORDS: &str = "p pp pg page pages s seite pág págs pag página páginas";
/// How many pages "ff." may cover.
const FOLLOWING_PAGES: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Key(String),
    Doi(String),
    /// A number, and the entry of the reference list that has it.
    Number(u32, Option<usize>),
    Named(Named),
    /// An entry of a reference list to which no citation was found at all.
    Entry(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub(super) start: usize,
    /// The bracket that it shares with other citations, or else itself.
    pub(super) group: Range<usize>,
    pub(super) target: Target,
    pub(super) pages: Option<PageRange>,
}

/// A citation as a report shows it: `Example et al. 2019a`, `@key`, `[12]` or `doi:10.1000/x`.
///
/// It is put together from parsed parts of bounded length, and never cut from the manuscript. Only the audit can make
/// one. A word that may be no author's name is cut to its initial, as in `H… 2019`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Token(String);

impl Token {
    pub(super) fn new(target: &Target) -> Self {
        Self(match target {
            Target::Key(key) => format!("@{key}"),
            Target::Doi(doi) => format!("doi:{doi}"),
            Target::Number(number, _) => format!("[{number}]"),
            Target::Named(named) => named.to_string(),
            Target::Entry(index) => format!("reference {}", index + 1),
        })
    }

    /// Returns it as plain text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// The pages of a source that a citation gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PageRange {
    /// The first.
    pub first: u32,
    /// The last, which may be the first.
    pub last: u32,
}

impl PageRange {
    /// Reads the pages that follow a citation: ", p. 3", ": 12–14" or, if `bare`, ", 33".
    pub(super) fn parse(text: &str, bare: bool) -> Option<Self> {
        let is_filler = |c: char| c.is_whitespace() || matches!(c, '.' | '~' | '\u{2060}');
        let text = head(text, 40).trim_start();
        let after_colon = text.starts_with(':');
        let text = text.trim_start_matches([',', ':']).trim_start();
        let label = leading(text, char::is_alphabetic);
        if !(listed(PAGE_WORDS, label) || (label.is_empty() && (bare || after_colon))) {
            return None;
        }
        let text = text[label.len()..].trim_start_matches(is_filler);
        let digits = leading(text, |c| c.is_ascii_digit());
        let (first, rest) = (digits.parse::<u32>().ok()?, text[digits.len()..].trim_start());
        if label.is_empty() && !after_colon && author_year::YEARS.contains(&first) {
            return None;
        }
        let more = rest.trim_start_matches(['-', '–', '—', ',']);
        let end = leading(more.trim_start(), |c| c.is_ascii_digit());
        let last = match leading(rest, char::is_alphabetic) {
            "f" | "s" => Some(first.saturating_add(1)),
            "ff" | "ss" => Some(first.saturating_add(FOLLOWING_PAGES)),
            // "123–45"
            _ if !end.is_empty() => [&digits[..digits.len().saturating_sub(end.len())], end].concat().parse().ok(),
            _ => None,
        };
        Some(Self { first, last: last.unwrap_or(first).max(first) })
    }
}

impl fmt::Display for PageRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { first, last } if first == last => write!(formatter, "p. {first}"),
            Self { first, last } => write!(formatter, "pp. {first}–{last}"),
        }
    }
}

/// Returns the paragraphs outside the reference lists, with their offsets.
pub(super) fn paragraphs<'t>(text: &'t str, references: &References<'_>) -> Vec<(usize, &'t str)> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut is_open = false;
    for (start, line) in lines(text) {
        let is_text = !line.trim().is_empty() && !references.covers(start);
        let is_item = ["- ", "* ", "+ ", "# ", "| "].iter().any(|mark| line.trim_start().starts_with(mark));
        match found.last_mut() {
            Some(paragraph) if is_open && is_text && !is_item => paragraph.end = start + line.len(),
            _ => found.extend(is_text.then_some(start..start + line.len())),
        }
        is_open = is_text && !line.starts_with('#');
    }
    found.into_iter().map(|range| (range.start, &text[range])).collect()
}

/// Returns every citation of a flattened manuscript in order, and how many doubtful ones were set aside.
pub(super) fn find(
    text: &str,
    syntax: Syntax,
    references: &References<'_>,
    library: &Library<'_>,
) -> Result<(Vec<Mention>, usize), Error> {
    let paragraphs = paragraphs(text, references);
    let hints = Hints::new(&paragraphs, library.first_authors().chain(references.first_authors()), library.lexicon());
    let mut found = numbers::find(&paragraphs, references);
    for &(offset, paragraph) in &paragraphs {
        keys::find(paragraph, offset, syntax == Syntax::Markdown, &mut found);
        author_year::find(paragraph, offset, &hints, &mut found);
    }
    if found.len() > MAX_CITATIONS {
        return Err(Error::TooManyCitations);
    }
    // Among numbers or keys, "Harbour (2019)" is far more often a place or the author of a species than a citation.
    let named = found.iter().filter(|mention| matches!(mention.target, Target::Named(_))).count();
    let is_other_style = named * 4 <= found.len();
    let doubtful = found
        .extract_if(.., |it| is_other_style && matches!(&it.target, Target::Named(named) if named.is_doubtful()))
        .count();
    if found.is_empty() {
        // The style is one that we cannot read, so the list has to stand for the citations.
        let whole = |(index, start): (usize, usize)| Mention {
            start,
            group: start..start,
            target: Target::Entry(index),
            pages: None,
        };
        found.extend(references.starts().enumerate().map(whole));
    }
    found.sort_by_key(|mention| (mention.group.start, mention.start));
    Ok((found, doubtful))
}

/// Adds a citation, unless there are too many already: the audit then fails, and need not hold them all first.
pub(super) fn push(found: &mut Vec<Mention>, mention: Mention) {
    if found.len() <= MAX_CITATIONS {
        found.push(mention);
    }
}

/// Returns each outermost pair of brackets. One that is never closed is none.
pub(super) fn brackets(paragraph: &str) -> Vec<Range<usize>> {
    let (mut open, mut pairs): (Vec<usize>, Vec<Range<usize>>) = (Vec::new(), Vec::new());
    for (at, sign) in paragraph.match_indices(['(', '[', '（', ')', ']', '）']) {
        if matches!(sign, "(" | "[" | "（") {
            open.push(at);
        } else if let Some(start) = open.pop() {
            pairs.truncate(pairs.partition_point(|inner| inner.start < start));
            pairs.push(start..at + sign.len());
        }
    }
    pairs
}
