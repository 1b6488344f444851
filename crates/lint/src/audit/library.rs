//! The vault's sources, indexed by all that a citation can know them by.

use foldhash::HashMap;
use zk_vault::{Record, Status, View};

use super::Source;
use super::author_year::PARTICLES;
use super::entry::{is_initials, letters};
use crate::lexicon::Lexicon;
use crate::text::{head, listed, printable, spelling};

/// A title is looked up by this many of its first letters.
pub(super) const TITLE_PREFIX: usize = 14;
const MOST_NAME_WORDS: usize = 10;
const GENERATIONS: &str = "jr jr. sr sr. ii iii";

pub(super) struct Held<'v> {
    pub(super) record: &'v Record,
    /// For each author, the ways to spell the surname.
    pub(super) authors: Vec<Vec<String>>,
    /// Whether the list of authors ends in "others", and so is longer.
    pub(super) is_cut: bool,
    pub(super) title: String,
}

type Index<K = String> = HashMap<K, Vec<usize>>;

pub(super) struct Library<'v> {
    pub(super) view: &'v View,
    pub(super) held: Vec<Held<'v>>,
    lexicon: Lexicon,
    by_name: Index,
    by_doi: Index,
    by_author: Index,
    by_year: Index<i32>,
    by_title: Index,
}

impl<'v> Library<'v> {
    pub(super) fn new(view: &'v View) -> Self {
        let held: Vec<Held<'v>> = view.records().map(Held::new).collect();
        fn index<K: Eq + std::hash::Hash>(held: &[Held<'_>], keys: impl Fn(&Held<'_>) -> Vec<K>) -> Index<K> {
            let mut index = Index::<K>::default();
            for (at, key) in held.iter().enumerate().flat_map(|(at, it)| keys(it).into_iter().map(move |key| (at, key)))
            {
                let sources = index.entry(key).or_default();
                sources.extend((sources.last() != Some(&at)).then_some(at));
            }
            index
        }
        let names = |Held { record, .. }: &Held<'_>| {
            let files =
                record.note.iter().map(|note| note.stem()).chain(record.original.iter().map(|it| it.file_name()));
            files
                .chain([record.slug.as_str()])
                .chain(record.citation.citekey.as_deref())
                .map(str::to_lowercase)
                .collect()
        };
        let dois = |Held { record, .. }: &Held<'_>| {
            let doi = record.citation.doi.iter().map(|doi| doi[doi.find("10.").unwrap_or(0)..].to_owned());
            let arxiv = record.citation.arxiv.iter().map(|id| format!("10.48550/arxiv.{}", arxiv_number(id)));
            doi.chain(arxiv).map(|doi| doi.to_lowercase()).collect()
        };
        Self {
            view,
            lexicon: Lexicon::new(view.vault().words()),
            by_name: index(&held, names),
            by_doi: index(&held, dois),
            by_author: index(&held, |it| it.authors.first().cloned().unwrap_or_default()),
            by_year: index(&held, |it| it.record.citation.year.into_iter().collect()),
            by_title: index(&held, |it| vec![head(&it.title, TITLE_PREFIX).to_owned()]),
            held,
        }
    }

    /// Looks a source up by its citekey or slug, or by the name of its note or original. A citekey comes first.
    pub(super) fn named(&self, name: &str) -> Option<usize> {
        let sources = self.by_name.get(&name.to_lowercase())?;
        sources.iter().copied().min_by_key(|&at| self.held[at].record.citation.citekey.as_deref() != Some(name))
    }

    pub(super) fn with_doi(&self, doi: &str) -> Option<usize> {
        self.by_doi.get(doi)?.iter().copied().min_by_key(|&at| self.is_superseded(at))
    }

    pub(super) fn by_first_author(&self, spelt: &str) -> &[usize] {
        self.by_author.get(spelt).map_or(&[], Vec::as_slice)
    }

    pub(super) fn of_year(&self, year: i32) -> &[usize] {
        self.by_year.get(&year).map_or(&[], Vec::as_slice)
    }

    /// Returns the sources whose titles start as `letters` does.
    pub(super) fn titled(&self, letters: &str) -> &[usize] {
        self.by_title.get(head(letters, TITLE_PREFIX)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn first_authors(&self) -> impl Iterator<Item = &str> {
        self.by_author.keys().map(String::as_str)
    }

    pub(super) fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    pub(super) fn consulted(&self) -> impl Iterator<Item = Option<usize>> {
        self.view.vault().settings().audit.consulted.iter().map(|name| self.named(name.trim_start_matches('@')))
    }

    pub(super) fn unknown_consulted(&self) -> usize {
        self.consulted().filter(Option::is_none).count()
    }

    pub(super) fn is_superseded(&self, at: usize) -> bool {
        let record = self.held[at].record;
        let note = record.note.as_ref().and_then(|note| self.view.page(note));
        record.superseded_at.is_some() || note.is_some_and(|note| note.status == Some(Status::Superseded))
    }

    pub(super) fn source(&self, at: usize) -> Source {
        let Record { slug, citation, note, .. } = self.held[at].record;
        let (slug, title) = (printable(slug), printable(&citation.title));
        Source { slug, title, note: note.clone(), superseded: self.is_superseded(at) }
    }
}

impl<'v> Held<'v> {
    fn new(record: &'v Record) -> Self {
        let is_others = |author: &&String| matches!(spelling(author).as_str(), "others" | "etal");
        let authors = record.citation.authors.iter().filter(|author| !is_others(author));
        Self {
            record,
            authors: authors.map(|author| surnames(author)).collect(),
            is_cut: record.citation.authors.iter().any(|author| is_others(&author)),
            title: letters(&record.citation.title),
        }
    }
}

/// Returns an arXiv id without its version.
pub(super) fn arxiv_number(id: &str) -> &str {
    id.rsplit_once('v').filter(|(_, version)| version.parse::<u8>().is_ok()).map_or(id, |(number, _)| number)
}

/// Spells "Example, A.", "A. van Example" or "Example AB" in each way that a citation may.
fn surnames(author: &str) -> Vec<String> {
    let (name, is_inverted) = author.split_once(',').map_or((author, false), |(surname, _)| (surname, true));
    let mut words: Vec<&str> =
        name.split_whitespace().filter(|word| !listed(GENERATIONS, word)).take(MOST_NAME_WORDS).collect();
    let is_initial = |word: &&str| is_initials(word) && (word.contains('.') || name.contains(char::is_lowercase));
    if !is_inverted && !words.iter().all(is_initial) {
        words.retain(|word| !is_initial(word));
    }
    // Where the given names end is not known, so each ending counts. So does the first half of a double surname.
    let mut forms: Vec<String> = (0..words.len()).map(|from| words[from..].concat()).collect();
    forms.extend(words.iter().find(|word| is_inverted && !listed(PARTICLES, word)).map(|word| (*word).to_owned()));
    if words.len() > 2 && !is_inverted {
        forms.push(words.iter().filter_map(|word| word.chars().next().filter(|c| c.is_uppercase())).collect());
    }
    let spelt_out = forms.iter().filter(|form| !form.is_ascii()).map(|form| zk_vault::slug(form).replace('-', ""));
    forms.iter().map(|form| spelling(form)).chain(spelt_out).filter(|form| !form.is_empty()).collect()
}
