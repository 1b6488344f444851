//! A document, as the search for its terms needs it.

use std::ops::Range;

/// What a stretch of a document is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// A heading, with or without its `#` marks.
    Heading,
    /// The abstract.
    Abstract,
    /// The conclusion.
    Conclusion,
    /// Any other running text.
    Body,
}

/// A document's title and running text. What is in none of its parts, such as tables and references, is not read.
#[derive(Clone, Debug)]
pub struct Text<'t> {
    pub(super) title: &'t str,
    pub(super) text: &'t str,
    pub(super) parts: Vec<(Range<usize>, Part)>,
    pub(super) keywords: Vec<&'t str>,
    pub(super) credits: Vec<&'t str>,
    pub(super) stands_alone: fn(&str) -> bool,
}

impl<'t> Text<'t> {
    /// Takes all of a plain or Markdown text for running text, but for its headings, tables and pictures.
    pub fn new(title: &'t str, text: &'t str) -> Self {
        let mut parts = Vec::new();
        let mut start = 0;
        for block in text.split("\n\n") {
            let range = start..start + block.len();
            start = range.end + 2;
            match block.trim_start().chars().next() {
                Some('#') if !block.trim().contains('\n') => parts.push((range, Part::Heading)),
                Some('|' | '!') | None => {}
                Some(_) => parts.push((range, Part::Body)),
            }
        }
        Self::outlined(title, text, parts)
    }

    /// Takes the byte ranges of the parts, in their order. A range that `text` does not have is left out.
    pub fn outlined(title: &'t str, text: &'t str, parts: impl IntoIterator<Item = (Range<usize>, Part)>) -> Self {
        let parts = parts.into_iter().filter(|(range, _)| text.get(range.clone()).is_some()).collect();
        Self { title, text, parts, keywords: Vec::new(), credits: Vec::new(), stands_alone: |_| true }
    }

    /// Gives the keywords that its authors chose.
    #[must_use]
    pub fn with_keywords(self, keywords: impl IntoIterator<Item = &'t str>) -> Self {
        let without_abbreviation = |keyword: &'t str| match zk_verify::abbreviations(keyword).next() {
            Some(_) => keyword.split('(').next().unwrap_or(keyword).trim(),
            None => keyword.trim(),
        };
        Self { keywords: keywords.into_iter().map(without_abbreviation).collect(), ..self }
    }

    /// Gives the names of its authors and its journal, which are keywords only if the title or the abstract has them.
    #[must_use]
    pub fn with_credits(self, names: impl IntoIterator<Item = &'t str>) -> Self {
        Self { credits: names.into_iter().collect(), ..self }
    }

    /// Sets a further test that a sentence must pass to be quoted: whether it can be read without its neighbours.
    #[must_use]
    pub fn quoting_only(self, stands_alone: fn(&str) -> bool) -> Self {
        Self { stands_alone, ..self }
    }
}
