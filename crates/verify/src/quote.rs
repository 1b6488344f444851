//! A verified quote, and why a claimed one is refused.

use std::fmt;
use std::ops::Range;

/// Words that stand in a source exactly as held here. Only a [`Source`](crate::Source) builds one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quote {
    text: String,
    start: usize,
}

impl Quote {
    pub(crate) fn cut(source: &str, span: Range<usize>) -> Self {
        Self { start: span.start, text: source[span].to_owned() }
    }

    /// Returns the source's bytes, with their line breaks and markup. Disarm them before they go into a page.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the quote's byte range in the source.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl AsRef<str> for Quote {
    fn as_ref(&self) -> &str {
        self.text()
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

/// Why words are not a quote of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// There is no letter or digit to check.
    #[error("the quote has no words")]
    Empty,
    /// The source does not have these words in this order.
    #[error("the quote is not in the source word for word")]
    NotInSource,
    /// The source has these characters, but only as part of a longer word or number.
    #[error("the quote starts or ends inside a word or a number of the source")]
    SplitsWord,
    /// The search gave up, as it does rather than take quadratic time.
    #[error("the quote nearly matches the source in too many places to check")]
    TooRepetitive,
    /// The byte range is not within the source.
    #[error("the range lies outside the source")]
    OutOfRange,
}

impl Rejection {
    /// Returns what the user can do next.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Empty => "quote at least one word",
            Self::NotInSource => "copy one unbroken passage from the source, with its punctuation and no ellipsis",
            Self::SplitsWord => "extend the quote to whole words and numbers",
            Self::TooRepetitive => "quote a passage that is more distinctive",
            Self::OutOfRange => "use a range of the text that the source was made from",
        }
    }
}
