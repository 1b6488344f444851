//! A source, indexed for many questions.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use crate::number::{Number, NumberIndex, numbers};
use crate::plain::Plain;
use crate::quote::{Quote, Rejection};
use crate::search::Skeleton;
use crate::support::{Support, SupportOptions, Supporter};
use crate::words::Words;
use crate::{edges, sentence};

/// A text to check claims against, borrowed or owned.
///
/// Making one prepares it for quotes. Its sentences, words and numbers are each indexed when first asked for.
#[derive(Clone)]
pub struct Source<'s> {
    text: Cow<'s, str>,
    plain: Plain,
    skeleton: Skeleton,
    sentences: OnceLock<Vec<Range<usize>>>,
    words: OnceLock<Words>,
    numbers: OnceLock<NumberIndex>,
}

impl<'s> Source<'s> {
    /// Indexes `text`, which is plain text or Markdown.
    pub fn new(text: impl Into<Cow<'s, str>>) -> Self {
        let text = text.into();
        let plain = Plain::new(&text);
        let skeleton = Skeleton::new(&plain.text);
        Self { text, plain, skeleton, sentences: OnceLock::new(), words: OnceLock::new(), numbers: OnceLock::new() }
    }

    /// Returns the text that every span points into.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Finds the first place where `quote` stands word for word, preferring one whose first letter has the same case.
    pub fn find(&self, quote: &str) -> Result<Quote, Rejection> {
        let place = self.skeleton.search(&self.plain.text, quote, 1)?.pop();
        place.map(|place| self.cut(place)).ok_or(Rejection::NotInSource)
    }

    /// Finds every place where `quote` stands, in order. There is at least one.
    pub fn find_all(&self, quote: &str) -> Result<Vec<Quote>, Rejection> {
        let places = self.skeleton.search(&self.plain.text, quote, usize::MAX)?;
        Ok(places.into_iter().map(|place| self.cut(place)).collect())
    }

    /// Quotes a byte range, trimmed and then widened to whole words and numbers, so that [`find`](Self::find) finds it.
    pub fn passage(&self, range: Range<usize>) -> Result<Quote, Rejection> {
        if range.start > range.end || range.end > self.text.len() {
            return Err(Rejection::OutOfRange);
        }
        let place = edges::widen(&self.plain.text, self.plain_range(&range));
        let has_words = self.plain.text[place.clone()].contains(char::is_alphanumeric);
        has_words.then(|| self.cut(place)).ok_or(Rejection::Empty)
    }

    /// Returns the source's sentences, as [`sentences`](crate::sentences) splits them.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = Quote> + DoubleEndedIterator + '_ {
        self.sentence_places().iter().map(|place| self.cut(place.clone()))
    }

    /// Returns whether a term or name occurs as whole words.
    ///
    /// Case does not count, except that an acronym such as "WHO" must be in capitals. A hyphen counts as a space.
    pub fn has_term(&self, term: &str) -> bool {
        self.words().find(&self.plain.text, term, false).is_some()
    }

    /// Like [`has_term`](Self::has_term), but each word may have another plain ending: "tides" for "tide".
    pub fn has_inflected_term(&self, term: &str) -> bool {
        self.find_term(term).is_some()
    }

    /// Finds the first place of a term as it is given or, failing that, of an inflected form.
    pub fn find_term(&self, term: &str) -> Option<Quote> {
        let find = |inflected| self.words().find(&self.plain.text, term, inflected);
        find(false).or_else(|| find(true)).map(|place| self.cut(place))
    }

    /// Returns whether the source has this number, with its sign and unit.
    pub fn has_number(&self, number: &Number) -> bool {
        self.numbers().places(number).next().is_some()
    }

    /// Returns the numbers of `claim` that the source does not have. To check a passage, make a source of it.
    pub fn missing_numbers(&self, claim: &str) -> Vec<Number> {
        numbers(claim).into_iter().filter(|number| !self.has_number(number)).collect()
    }

    /// Finds the passage that best supports `claim`: one sentence, or up to three neighbours if they add enough.
    ///
    /// Returns `None` if no sentence shares a telling word or a number with it.
    pub fn support(&self, claim: &str) -> Option<Support> {
        self.support_with(claim, &SupportOptions::default())
    }

    /// Like [`support`](Self::support), among the passages that `options` allows.
    pub fn support_with(&self, claim: &str, options: &SupportOptions) -> Option<Support> {
        let supporter = Supporter {
            plain: &self.plain.text,
            sentences: self.sentence_places(),
            words: self.words(),
            numbers: self.numbers(),
        };
        let within = self.plain_range(options.within.as_ref().unwrap_or(&(0..self.text.len())));
        let (place, score) = supporter.best(claim, within, options.all_numbers)?;
        Some(Support { passage: self.cut(place), score })
    }

    fn cut(&self, place: Range<usize>) -> Quote {
        Quote::cut(&self.text, self.plain.original(place))
    }

    fn plain_range(&self, range: &Range<usize>) -> Range<usize> {
        self.plain.position(range.start)..self.plain.position(range.end)
    }

    fn sentence_places(&self) -> &[Range<usize>] {
        self.sentences.get_or_init(|| sentence::split(&self.plain.text))
    }

    fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::new(&self.plain.text))
    }

    fn numbers(&self) -> &NumberIndex {
        self.numbers.get_or_init(|| NumberIndex::new(&self.plain.text))
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("bytes", &self.text.len()).finish_non_exhaustive()
    }
}
