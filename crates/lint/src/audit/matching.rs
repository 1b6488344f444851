//! Finds the source that a citation means, and says how sure that is.

use foldhash::{HashMap, HashSet};

use super::author_year::{Named, PARTICLES, dates};
use super::entry::{Entry, letters, long_words};
use super::library::{Held, Library, arxiv_number};
use super::mention::{Mention, Target};
use super::references::References;
use super::{Grade, Reason};
use crate::text::{leading, listed, spelling};

const MOST_CANDIDATES: usize = 5;
/// The share of a title's long words that an entry needs, to be that title in another spelling.
const SIMILAR_TITLE: f64 = 0.7;
/// A shorter title can stand in an entry by chance.
const LEAST_TELLING_TITLE: usize = 24;
/// A list with more entries for one author and year than there are suffixes is none.
const MOST_NAMESAKES: usize = 26;

#[derive(Clone, Debug)]
pub(super) struct Match {
    pub(super) grade: Grade,
    pub(super) reason: Reason,
    /// Indices into the library. An exact match has one.
    pub(super) sources: Vec<usize>,
    /// The entry of the reference list that the citation leads to.
    pub(super) entry: Option<usize>,
}

impl Match {
    fn new(grade: Grade, reason: Reason, sources: impl IntoIterator<Item = usize>) -> Self {
        Self { grade, reason, sources: sources.into_iter().take(MOST_CANDIDATES).collect(), entry: None }
    }

    fn none() -> Self {
        Self::new(Grade::None, Reason::NoSource, [])
    }

    /// The sources that it is right to check a quotation against, and wrong to call orphans.
    pub(super) fn likely(&self) -> &[usize] {
        if self.grade <= Grade::Partial { &self.sources } else { &[] }
    }
}

pub(super) struct Matches<'m> {
    by_target: HashMap<&'m Target, Match>,
    cited_entries: HashSet<usize>,
}

impl Matches<'_> {
    pub(super) fn of<'s>(&'s self, mention: &'s Mention) -> &'s Match {
        &self.by_target[&mention.target]
    }

    pub(super) fn entries_cited(&self) -> usize {
        self.cited_entries.len()
    }
}

pub(super) fn resolve<'m>(mentions: &'m [Mention], references: &References<'_>, library: &Library<'_>) -> Matches<'m> {
    let mut matcher = Matcher {
        library,
        entries: &references.entries,
        entry_matches: references.entries.iter().map(|entry| of_entry(entry, library)).collect(),
        by_key: HashMap::default(),
        by_author: HashMap::default(),
        cited: HashSet::default(),
    };
    for (index, entry) in references.entries.iter().enumerate() {
        matcher
            .by_key
            .extend(entry.key.into_iter().chain(entry.dois.iter().map(String::as_str)).map(|key| (key, index)));
        let years =
            entry.years.iter().map(|(year, _)| Some(*year)).take(4).chain(entry.years.is_empty().then_some(None));
        for key in years.flat_map(|year| entry.surnames.iter().map(move |surname| (surname.as_str(), year))) {
            let entries = matcher.by_author.entry(key).or_default();
            entries.extend((entries.last() != Some(&index) && entries.len() < MOST_NAMESAKES).then_some(index));
        }
    }
    let mut by_target = HashMap::default();
    for Mention { target, .. } in mentions {
        by_target.entry(target).or_insert_with(|| matcher.of_target(target));
    }
    Matches { by_target, cited_entries: matcher.cited }
}

struct Matcher<'a> {
    library: &'a Library<'a>,
    entries: &'a [Entry<'a>],
    entry_matches: Vec<Match>,
    by_key: HashMap<&'a str, usize>,
    by_author: HashMap<(&'a str, Option<i32>), Vec<usize>>,
    cited: HashSet<usize>,
}

impl Matcher<'_> {
    fn of_target(&mut self, target: &Target) -> Match {
        let entry = match target {
            Target::Key(key) | Target::Doi(key) => self.by_key.get(key.as_str()).copied(),
            Target::Number(_, entry) => *entry,
            Target::Entry(entry) => Some(*entry),
            Target::Named(named) => return self.of_named(named),
        };
        self.cited.extend(entry);
        let exact = |reason: Reason, source: Option<usize>| Some(Match::new(Grade::Exact, reason, [source?]));
        let direct = match target {
            Target::Key(key) => exact(Reason::Key, self.library.named(key)),
            Target::Doi(doi) => exact(Reason::Doi, self.library.with_doi(doi)),
            _ => None,
        };
        let found = direct.or_else(|| entry.map(|entry| self.entry_matches[entry].clone()));
        let found = found.unwrap_or_else(|| match target {
            Target::Key(key) => of_telling_key(key, self.library),
            Target::Number(..) => Match::new(Grade::None, Reason::NotListed, []),
            _ => Match::none(),
        });
        Match { entry, ..found }
    }

    fn of_named(&mut self, named: &Named) -> Match {
        let entries = self.entries_for(named);
        self.cited.extend(&entries);
        let by_names = of_names(named, self.library);
        let of_entries: Vec<&Match> = entries.iter().map(|&entry| &self.entry_matches[entry]).collect();
        let is_confirmed =
            |source: &usize| of_entries.iter().any(|it| it.grade == Grade::Exact && it.sources == [*source]);
        let fits = matches!(by_names.reason, Reason::AuthorYear | Reason::Ambiguous);
        let confirmed: Vec<usize> = by_names.sources.iter().copied().filter(|it| fits && is_confirmed(it)).collect();
        let found = match (&confirmed[..], &entries[..]) {
            (&[source], _) => Match::new(Grade::Exact, Reason::AuthorYear, [source]),
            ([], &[entry]) if of_entries[0].grade <= Grade::Partial && self.entries[entry].has_title() => {
                of_entries[0].clone()
            }
            // The list gives the title, so a source with another one is another work, whoever wrote it.
            ([], [_, ..]) if entries.iter().all(|&entry| self.entries[entry].has_title()) => match fits {
                true => Match::new(Grade::Partial, Reason::OtherTitle, by_names.sources),
                false => Match::none(),
            },
            _ => by_names,
        };
        Match { entry: if let [entry] = entries[..] { Some(entry) } else { None }, ..found }
    }

    /// Returns the entries that a citation may mean: those with its first author and year, narrowed as far as it allows.
    fn entries_for(&self, named: &Named) -> Vec<usize> {
        let listed = spellings(&named.names[0].written)
            .into_iter()
            .find_map(|it| self.by_author.get(&(it.as_str(), named.year)).cloned());
        let mut entries = listed.unwrap_or_default();
        let entry = |at: usize| &self.entries[at];
        if let Some(year) = named.year {
            narrow(&mut entries, |at| entry(at).years.first() == Some(&(year, named.suffix)));
            narrow(&mut entries, |at| entry(at).years.contains(&(year, named.suffix)));
        }
        narrow(&mut entries, |at| {
            named.names[1..].iter().all(|name| entry(at).letters.contains(&letters(&name.written)))
        });
        entries
    }
}

/// Keeps the candidates that fit, unless none does.
fn narrow(candidates: &mut Vec<usize>, fits: impl Fn(usize) -> bool) {
    if candidates.iter().any(|&at| fits(at)) {
        candidates.retain(|&at| fits(at));
    }
}

/// A surname as it is cited, and without its particles.
fn spellings(written: &str) -> [String; 2] {
    let bare: String = written.split(' ').skip_while(|word| listed(PARTICLES, word)).collect();
    [spelling(written), spelling(&bare)]
}

/// What a match would be worth, and how to look for it.
type Step<'s> = (Grade, Reason, &'s dyn Fn() -> Vec<usize>);

fn of_names(named: &Named, library: &Library<'_>) -> Match {
    let names: Vec<[String; 2]> = named.names.iter().map(|name| spellings(&name.written)).collect();
    let by_author =
        names[0].iter().map(|name| library.by_first_author(name)).find(|found| !found.is_empty()).unwrap_or(&[]);
    let has_coauthors = |Held { authors, is_cut, .. }: &Held<'_>| {
        let is_long_enough =
            if named.et_al { authors.len() > names.len() || *is_cut } else { authors.len() == names.len() && !is_cut };
        is_long_enough && names.iter().zip(authors).all(|(cited, held)| cited.iter().any(|name| held.contains(name)))
    };
    let gap = |held: &Held<'_>| match (held.record.citation.year, named.year) {
        (Some(held), Some(cited)) => held.abs_diff(cited),
        (held, cited) => u32::from(held != cited),
    };
    let among = |sources: &[usize], fits: &dyn Fn(&Held<'_>) -> bool| -> Vec<usize> {
        sources.iter().copied().filter(|&at| fits(&library.held[at])).collect()
    };

    let mut same = among(by_author, &|held| gap(held) == 0 && has_coauthors(held));
    narrow(&mut same, |at| !library.is_superseded(at));
    narrow(&mut same, |at| library.held[at].authors.len() > 2);
    let ending = named.year.zip(named.suffix).map(|(year, suffix)| format!("{year}{suffix}"));
    let keyed = among(&same, &|held| {
        held.record.citation.citekey.as_ref().zip(ending.as_ref()).is_some_and(|(key, it)| key.ends_with(it))
    });
    if let (&[source], _) | (_, &[source]) = (&keyed[..], if ending.is_none() { &same[..] } else { &[] }) {
        return Match::new(Grade::Exact, Reason::AuthorYear, [source]);
    }
    let is_alike = |held: &Held<'_>| {
        let cited = &names[0][1];
        let is_near = |name: &String| {
            cited.len() > 4 && name.len().abs_diff(cited.len()) <= 1 && strsim::osa_distance(name, cited) == 1
        };
        held.authors.first().is_some_and(|first| first.iter().any(is_near))
            || held.authors.iter().skip(1).take(2).any(|later| later.contains(cited))
    };
    let steps: [Step<'_>; 5] = [
        (Grade::Partial, Reason::Ambiguous, &|| same.clone()),
        (Grade::Partial, Reason::OtherCoauthors, &|| among(by_author, &|held| gap(held) == 0)),
        (Grade::Partial, Reason::OtherYear, &|| among(by_author, &|held| gap(held) == 1 && has_coauthors(held))),
        (Grade::Low, Reason::SimilarName, &|| among(named.year.map_or(&[], |year| library.of_year(year)), &is_alike)),
        (Grade::Low, Reason::OtherYear, &|| among(by_author, &has_coauthors)),
    ];
    let mut found = steps.into_iter().map(|(grade, reason, sources)| Match::new(grade, reason, sources()));
    found.find(|found| !found.sources.is_empty()).unwrap_or_else(Match::none)
}

/// A key such as `example2019tides` that no source has still names an author and a year.
fn of_telling_key(key: &str, library: &Library<'_>) -> Match {
    let name = leading(key, |c| !c.is_ascii_digit());
    let year = dates(leading(&key[name.len()..], |c| c.is_ascii_digit())).first().and_then(|date| date.year);
    let by_author = library.by_first_author(&spelling(name.split(['_', ':', '.']).next().unwrap_or(name)));
    let sources: Vec<usize> = by_author
        .iter()
        .copied()
        .filter(|&at| year.is_some() && library.held[at].record.citation.year == year)
        .collect();
    if sources.is_empty() { Match::none() } else { Match::new(Grade::Partial, Reason::SimilarKey, sources) }
}

fn of_entry(entry: &Entry<'_>, library: &Library<'_>) -> Match {
    if let Some(source) = entry.dois.iter().find_map(|doi| library.with_doi(doi)) {
        return Match::new(Grade::Exact, Reason::Doi, [source]);
    }
    let by_title = entry.word_starts.iter().flat_map(|&start| library.titled(&entry.letters[start..]));
    let mut candidates: Vec<usize> =
        by_title.chain(entry.surnames.iter().flat_map(|it| library.by_first_author(it))).copied().collect();
    candidates.sort_unstable();
    candidates.dedup();
    let mut graded: Vec<(Grade, Reason, usize)> = candidates
        .into_iter()
        .filter_map(|at| grade(entry, &library.held[at]).map(|(grade, reason)| (grade, reason, at)))
        .collect();
    // Of two titles that an entry holds, the shorter is a part of the longer.
    graded.sort_by_key(|&(grade, reason, at)| {
        (grade, reason, library.is_superseded(at), usize::MAX - library.held[at].title.len())
    });
    match graded.first() {
        Some(&(Grade::Exact, reason, source)) => Match::new(Grade::Exact, reason, [source]),
        Some(&(grade, reason, _)) => Match::new(grade, reason, graded.iter().filter(|it| it.0 == grade).map(|it| it.2)),
        None => Match::none(),
    }
}

fn grade(entry: &Entry<'_>, held: &Held<'_>) -> Option<(Grade, Reason)> {
    let citation = &held.record.citation;
    if citation.arxiv.as_deref().is_some_and(|id| entry.mentions(arxiv_number(id))) {
        return Some((Grade::Exact, Reason::Doi));
    }
    // Each is nothing where the record does not say.
    let author = held.authors.first().map(|first| first.iter().any(|name| entry.surnames.contains(name)));
    let year = citation.year.filter(|_| !entry.years.is_empty()).map(|year| entry.has_year(year));
    let doi =
        citation.doi.as_deref().filter(|_| !entry.dois.is_empty()).map(|doi| entry.letters.contains(&letters(doi)));
    let is_by_same = author == Some(true) && year == Some(true);
    if !held.title.is_empty()
        && entry.letters.contains(&held.title)
        && (is_by_same || held.title.len() >= LEAST_TELLING_TITLE)
    {
        let differs = [author, year, doi].contains(&Some(false));
        return Some(if differs { (Grade::Partial, Reason::OtherVersion) } else { (Grade::Exact, Reason::Title) });
    }
    if author != Some(true) {
        return None;
    }
    let (wanted, present): (Vec<String>, _) = (long_words(&citation.title).collect(), entry.long_words());
    let share = wanted.iter().filter(|word| present.contains(*word)).count() as f64 / wanted.len().max(1) as f64;
    match (share >= SIMILAR_TITLE && wanted.len() > 2, is_by_same && doi != Some(false)) {
        (true, true) => Some((Grade::Partial, Reason::SimilarTitle)),
        (true, false) => Some((Grade::Low, Reason::SimilarTitle)),
        (false, true) if entry.has_title() => Some((Grade::Low, Reason::OtherTitle)),
        (false, true) => Some((Grade::Partial, Reason::AuthorYear)),
        (false, false) => None,
    }
}
