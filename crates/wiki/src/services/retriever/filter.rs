//! Narrows a search or a question to some of the sources.

use std::collections::HashSet;
use std::str::FromStr;

use zk_search::{Language, Query, name_key};
use zk_vault::{PageType, Record, View};

use super::Retriever;
use super::index::keys_of;
use crate::{Error, Result, Warning};

/// Which sources count, with their notes. The default lets everything through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Any of these sources, each by its citekey, its slug or the start of that, or the name of its note or original.
    pub sources: Vec<String>,
    /// All of these authors, each by a surname or a fuller name. Case and accents make no difference.
    pub authors: Vec<String>,
    /// The years of publication. A source whose year is unknown does not pass.
    pub years: Option<Years>,
    /// All of these tags. A source has the tags of its note.
    pub tags: Vec<String>,
}

/// A year or a range of years, parsed from `2014`, `2012-2015`, `2012-` or `-2015`. Two points serve as the dash too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Years {
    first: i32,
    last: i32,
}

impl Years {
    /// Returns whether `year` is one of them.
    pub fn contains(&self, year: i32) -> bool {
        (self.first..=self.last).contains(&year)
    }
}

impl FromStr for Years {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bad = || Error::BadYears { text: text.to_owned() };
        let year = |digits: &str, open_end: i32| match digits.trim() {
            "" => Ok(open_end),
            digits if digits.len() == 4 => digits.parse::<u16>().map(i32::from).map_err(|_| bad()),
            _ => Err(bad()),
        };
        let (first, last) = text.split_once("..").or_else(|| text.split_once(['-', '–'])).unwrap_or((text, text));
        let years = Self { first: year(first, i32::MIN)?, last: year(last, i32::MAX)? };
        if years.first <= years.last && text.contains(char::is_numeric) { Ok(years) } else { Err(bad()) }
    }
}

impl Filter {
    fn asks_about_records(&self) -> bool {
        !self.sources.is_empty() || !self.authors.is_empty() || self.years.is_some()
    }

    /// Returns the sources that pass all but the tags, which are not in their records.
    pub(crate) fn records_in<'v>(&self, view: &'v View, language: Language) -> Result<Vec<&'v Record>> {
        let mut records: Vec<&Record> = Vec::new();
        for name in &self.sources {
            let record = view.source_starting(name.trim_start_matches('@'))?;
            if !records.contains(&record) {
                records.push(record);
            }
        }
        if self.sources.is_empty() {
            records.extend(view.records());
        }
        for wanted in &self.authors {
            records.retain(|record| record.citation.authors.iter().any(|author| goes_by(author, wanted, language)));
        }
        if let Some(years) = self.years {
            records.retain(|record| record.citation.year.is_some_and(|year| years.contains(year)));
        }
        Ok(records)
    }
}

impl<'a> Retriever<'a> {
    /// Returns the sources that pass, in the order in which the filter names them, or else by slug.
    pub(crate) fn sources_passing(&mut self, filter: &Filter) -> Result<Vec<&'a Record>> {
        let mut records = filter.records_in(self.view, self.wiki.language())?;
        if !filter.tags.is_empty() {
            let tagged: HashSet<String> = self.searcher.allowed_keys(&tagged(filter))?.into_iter().collect();
            records.retain(|record| record.note.as_ref().is_some_and(|note| tagged.contains(note.as_str())));
        }
        Ok(records)
    }

    /// Returns the keys of the pages and texts that pass, or nothing if everything does.
    pub(super) fn keys_passing(&mut self, filter: &Filter) -> Result<Option<Vec<String>>> {
        if *filter == Filter::default() {
            return Ok(None);
        }
        let mut keys = Vec::new();
        let mut may_pass_sources = true;
        if !filter.asks_about_records() {
            keys = self.searcher.allowed_keys(&tagged(filter))?;
            // Reading every record is slow in a large vault, and needless where no source's note has the tags.
            let notes = tagged(filter).kinds([PageType::Source.as_str()]);
            may_pass_sources = !self.searcher.allowed_keys(&notes)?.is_empty();
        }
        if may_pass_sources {
            let records = self.sources_passing(filter)?;
            keys.extend(keys_of(self.view, &records).into_iter().map(str::to_owned));
            keys.extend(records.iter().filter_map(|record| record.note.as_ref()).map(ToString::to_string));
        }
        if keys.is_empty() {
            Warning::NothingPassesFilter.add_once(self.warnings);
        }
        Ok(Some(keys))
    }
}

fn tagged(filter: &Filter) -> Query {
    filter.tags.iter().map(|tag| tag.trim_start_matches('#')).fold(Query::new(""), Query::tag)
}

/// Whether an author's name has each word of `wanted`, in any order.
fn goes_by(author: &str, wanted: &str, language: Language) -> bool {
    let words = |name: &str| -> Vec<String> {
        name.split([' ', ',', '.', '-']).filter(|word| !word.is_empty()).map(|word| name_key(word, language)).collect()
    };
    let own = words(author);
    words(wanted).iter().all(|word| own.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn years_are_read_as_people_type_them() {
        let held =
            |text: &str| Vec::from_iter((2011..2016).filter(|&year| text.parse::<Years>().unwrap().contains(year)));
        assert_eq!(held("2013"), [2013]);
        for range in ["2013-2014", "2013..2014", " 2013 – 2014 "] {
            assert_eq!(held(range), [2013, 2014], "{range}");
        }
        assert_eq!([held("2014-"), held("..2012")], [[2014, 2015], [2011, 2012]]);
        for bad in ["", "-", "2014-2013", "2013-14", "last year", "2012-2013-2014"] {
            assert!(bad.parse::<Years>().is_err(), "{bad}");
        }
    }

    #[test]
    fn an_author_goes_by_any_part_of_the_name() {
        let is = |wanted| goes_by("Ólafsdóttir, Anna-Lena", wanted, Language::default());
        assert!(is("olafsdottir") && is("Anna-Lena Ólafsdóttir") && !is("Olaf") && !is("Birgit Ólafsdóttir"));
    }
}
