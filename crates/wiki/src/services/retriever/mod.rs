//! The one retriever. It finds pages and passages by words and, with the small models, by meaning.
//!
//! `search`, `ask`, `compare`, the duplicate check and a note's connections all go through it.

mod candidates;
mod certainty;
mod evidence;
mod filter;
mod fusion;
mod index;
mod language;
mod lazy;
mod naming;
mod ranking;
mod vectors;
mod wording;

use std::collections::HashMap;

use zk_search::{Index, Query, Searcher};
use zk_vault::{Side, VaultPath, View};

pub(crate) use self::evidence::{Evidence, Inquiry};
pub use self::filter::{Filter, Years};
pub(crate) use self::fusion::Match;
use self::fusion::Request;
use self::index::TEXT_KIND;
pub(crate) use self::index::{NOTE_KIND, Shelf};
pub(crate) use self::language::is_known_to;
pub(crate) use self::lazy::{IndexSlot, LazyRetriever};
use crate::{Result, Search, Warning, Wiki};

/// A page that has less of a note's words than this, and is not near it in meaning either, is on another topic.
pub(crate) const SAME_TOPIC_COVERAGE: f64 = 0.15;
const SAME_TOPIC_SIMILARITY: f32 = 0.5;
/// A hit that has no word of the query has to be this near to it in meaning.
const HIT_SIMILARITY: f32 = 0.35;
/// The kinds that are about the vault itself, and so are related to no subject.
const HOUSEKEEPING_KINDS: [&str; 3] = ["review", "daily", "overview"];

/// The indexes of one view of the vault, up to date. Open it once for many queries.
pub(crate) struct Retriever<'a> {
    wiki: &'a Wiki,
    view: &'a View,
    searcher: Searcher<'a>,
    /// Each shelf's vectors, from the first time that they are needed. Without them, the entry is `None`.
    vectors: HashMap<Shelf, Option<zk_meaning::Vectors<'a>>>,
    /// What the user should know of the queries so far.
    pub(crate) warnings: &'a mut Vec<Warning>,
}

impl Wiki {
    /// Refreshes the index of a view, and runs `work` on it. Each side has its own, so the shared one holds nothing private.
    pub(crate) fn with_retriever<T>(
        &self,
        view: &View,
        warnings: &mut Vec<Warning>,
        work: impl FnOnce(&mut Retriever<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut index = self.open_index(view)?;
        work(&mut Retriever::new(self, view, &mut index, warnings)?)
    }

    fn open_index(&self, view: &View) -> Result<Index> {
        Ok(match self.vault.state_file(&format!("{}.sqlite", of_side("search", view))) {
            Ok(path) => Index::open(path, self.language())?,
            // A vault that cannot be written can still be searched.
            Err(_) => Index::in_memory(self.language())?,
        })
    }
}

impl<'a> Retriever<'a> {
    fn new(wiki: &'a Wiki, view: &'a View, index: &'a mut Index, warnings: &'a mut Vec<Warning>) -> Result<Self> {
        let files = [Shelf::Pages, Shelf::Texts].map(|shelf| shelf.listing(view)).concat();
        let searcher = index.refresh(files, |key| index::load(view, &VaultPath::new(key).ok()?))?;
        for key in &searcher.changes().unreadable {
            Warning::NotSearched { path: key.clone() }.add_once(warnings);
        }
        Ok(Self { wiki, view, searcher, vectors: HashMap::new(), warnings })
    }

    /// Finds what a person searches for, among the pages and the sources' full text.
    pub(crate) fn search(&mut self, search: &Search) -> Result<Vec<Match>> {
        let mut filter = search.filter.clone();
        filter.tags.extend(search.tags.iter().cloned());
        let mut query = Query::new(&search.query).kinds(&search.types);
        let keys = self.keys_passing(&filter)?;
        if let Some(keys) = &keys {
            query = query.keys(keys);
        }
        let phrases = self.phrases_found(&search.query, &query)?;
        let mut shelves = vec![Shelf::Pages, Shelf::Texts];
        if !search.types.is_empty() {
            shelves.retain(|shelf| search.types.iter().any(|kind| Shelf::of_kind(kind) == *shelf));
        }
        self.find(&Request {
            text: &search.query,
            is_narrowed: keys.is_some() || !search.types.is_empty(),
            // Only the index of words can tell that a passage has a phrase.
            least_similarity: phrases.is_empty().then_some(HIT_SIMILARITY),
            query: phrases.into_iter().fold(query, Query::phrase),
            warns_of_respelling: true,
            limit: search.limit.saturating_add(search.offset),
            shelves: &shelves,
        })
    }

    /// Returns a query that is still being typed, with its last word finished.
    pub(crate) fn completed(&mut self, typed: &str) -> Result<String> {
        let (finished, last_word) = typed.split_at(typed.trim_end_matches(char::is_alphanumeric).len());
        let completion = self.searcher.completion(last_word)?;
        Ok(format!("{finished}{}", completion.as_deref().unwrap_or(last_word)))
    }

    /// Finds pages of these kinds that may be on the same topic as `text`.
    pub(crate) fn same_topic(&mut self, text: &str, kinds: &[&str], limit: usize) -> Result<Vec<Match>> {
        self.find(&Request {
            text,
            query: Query::new(text).kinds(kinds.iter().copied()).min_coverage(SAME_TOPIC_COVERAGE),
            is_narrowed: true,
            least_similarity: Some(SAME_TOPIC_SIMILARITY),
            warns_of_respelling: false,
            limit,
            shelves: &[Shelf::Pages],
        })
    }

    /// Finds the pages that bear on `text`, and have at least `coverage` of its words or are near it in meaning.
    pub(crate) fn related_pages(&mut self, text: &str, coverage: f64, limit: usize) -> Result<Vec<Match>> {
        self.find(&Request {
            text,
            query: Query::new(text).exclude_kinds(HOUSEKEEPING_KINDS).exclude_kinds([TEXT_KIND]).min_coverage(coverage),
            is_narrowed: true,
            least_similarity: Some(HIT_SIMILARITY),
            warns_of_respelling: false,
            limit,
            shelves: &[Shelf::Pages],
        })
    }

    /// Returns the phrases that `text` quotes. If nothing that `query` allows has them all, it warns and returns none.
    fn phrases_found<'t>(&mut self, text: &'t str, query: &Query) -> Result<Vec<&'t str>> {
        let mut phrases = phrases_of(text);
        if phrases.is_empty() {
            return Ok(phrases);
        }
        let with_phrases = phrases.iter().copied().fold(query.clone().limit(1), Query::phrase);
        if self.searcher.search(&with_phrases)?.hits.is_empty() {
            let phrases = phrases.drain(..).map(str::to_owned).collect();
            Warning::PhraseNotFound { phrases }.add_once(self.warnings);
        }
        Ok(phrases)
    }
}

fn phrases_of(text: &str) -> Vec<&str> {
    zk_verify::quotations(text).into_iter().filter(|phrase| phrase.contains(char::is_alphanumeric)).collect()
}

/// Returns the name under which a side keeps a cache.
fn of_side(name: &str, view: &View) -> String {
    match view.side() {
        Side::Shared => name.to_owned(),
        Side::Private => format!("{name}-private"),
    }
}
