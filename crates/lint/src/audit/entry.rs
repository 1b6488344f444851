//! One entry of a reference list, in whatever style: its first author, years, DOI and words.

use foldhash::HashSet;

use super::author_year::{PARTICLES, dates};
use super::keys::dois;
use crate::text::{head, leading, listed, spelling, words};

const LONGEST_ENTRY: usize = 2000;
const MOST_NAME_WORDS: usize = 8;
/// An entry with fewer long words is in a style that gives no title.
const LEAST_WORDS_WITH_TITLE: usize = 6;

pub(super) struct Entry<'t> {
    pub(super) start: usize,
    /// The key of a `\bibitem`.
    pub(super) key: Option<&'t str>,
    /// Each way to spell its first author's surname.
    pub(super) surnames: Vec<String>,
    pub(super) years: Vec<(i32, Option<char>)>,
    pub(super) dois: Vec<String>,
    /// Its words as [`spelling`] has them, run together so that a broken line does not count, and where each starts.
    pub(super) letters: String,
    pub(super) word_starts: Vec<usize>,
    text: &'t str,
}

impl<'t> Entry<'t> {
    pub(super) fn new(start: usize, key: Option<&'t str>, text: &'t str) -> Self {
        let text = head(text, LONGEST_ENTRY);
        let (mut letters, mut word_starts) = (String::new(), Vec::new());
        for (_, word) in words(text) {
            word_starts.push(letters.len());
            letters.push_str(&spelling(word));
        }
        let years = dates(text).into_iter().filter_map(|date| Some((date.year?, date.suffix))).collect();
        let dois = dois(text).map(|(_, doi)| doi.to_lowercase()).collect();
        Self { start, key, surnames: surnames(text), years, dois, letters, word_starts, text }
    }

    pub(super) fn has_year(&self, year: i32) -> bool {
        self.years.iter().any(|(found, _)| *found == year)
    }

    pub(super) fn has_title(&self) -> bool {
        self.long_words().len() >= LEAST_WORDS_WITH_TITLE
    }

    pub(super) fn long_words(&self) -> HashSet<String> {
        long_words(self.text).collect()
    }

    pub(super) fn mentions(&self, identifier: &str) -> bool {
        self.text.contains(identifier)
    }
}

pub(super) fn long_words(text: &str) -> impl Iterator<Item = String> {
    words(text)
        .filter(|(_, word)| word.len() > 3 && word.starts_with(char::is_alphabetic))
        .map(|(_, word)| spelling(word))
}

pub(super) fn letters(text: &str) -> String {
    words(text).map(|(_, word)| spelling(word)).collect()
}

pub(super) fn is_initials(word: &str) -> bool {
    word.split(['.', '-']).all(|part| part.chars().count() <= 3 && part.chars().all(char::is_uppercase))
        && (word.contains('.') || word.chars().count() <= 3)
}

/// Any stretch of the words before the first stop may be the surname: "van der Example A", "Ana Example".
fn surnames(text: &str) -> Vec<String> {
    let mut name: Vec<&str> = Vec::new();
    for word in head(text, 160).split_whitespace() {
        let bare = leading(word.trim_start_matches(['*', '_', '[']), |c| !",;:(".contains(c) && !c.is_ascii_digit());
        if is_initials(bare) && bare.contains('.') && name.is_empty() {
            continue;
        }
        let ends_name = bare.is_empty() || listed("and et und &", bare) || (is_initials(bare) && !name.is_empty());
        if ends_name || name.len() == MOST_NAME_WORDS {
            break;
        }
        name.push(bare);
        if bare.len() < word.len() || bare.ends_with('.') {
            break;
        }
    }
    let is_name = |at: &usize| !name[*at].starts_with(char::is_lowercase) && !listed(PARTICLES, name[*at]);
    let stretches = (0..name.len()).flat_map(|from| (from..name.len()).filter(is_name).map(move |to| from..=to));
    let edges = stretches.filter(|stretch| *stretch.start() == 0 || stretch.end() + 1 == name.len());
    edges.map(|stretch| spelling(&name[stretch].concat())).filter(|spelt| spelt.len() > 1).collect()
}

/// Whether a line opens as a reference does: "Example, A.", "Example AB," or "A. Example".
pub(super) fn opens_with_author(line: &str) -> bool {
    let mut opening = head(line, 100).split_whitespace().map(|word| word.trim_matches(['*', '_']));
    let mut surname_words = 0;
    while let Some(word) = opening.next() {
        let bare = word.trim_end_matches([',', ';', ':']);
        if is_initials(bare) && !bare.is_empty() && (surname_words > 0 || bare.contains('.')) {
            let next = opening.next().unwrap_or_default();
            // "Table A shows" has its shape.
            return bare.len() < word.len()
                || bare.contains('.')
                || !next.starts_with(char::is_lowercase)
                || listed("and et", next);
        }
        surname_words += 1;
        if surname_words > 4
            || !(bare.starts_with(char::is_uppercase) || listed(PARTICLES, bare))
            || bare.ends_with('.')
        {
            return false;
        }
    }
    false
}
