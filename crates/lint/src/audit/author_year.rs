//! Citations by author and year. Each is read backwards from its year, over a bounded stretch.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use foldhash::HashSet;

use super::mention::{Mention, PageRange, Target, brackets, push};
use super::numbers::RAISED_DIGITS;
use crate::lexicon::Lexicon;
use crate::text::{
    continues_word, head, holding, is_unspaced, leading, listed, range_in, spelling, tail, trailing, words,
};

pub(super) const YEARS: RangeInclusive<u32> = 1500..=2099;
pub(super) const PARTICLES: &str =
    "van von der den de del della di da das do dos du la le ter ten zu zur al el bin ibn";
const UNDATED: [&str; 6] = ["n.d.", "s.f.", "o.J.", "s.d.", "in press", "forthcoming"];
const ET_AL: [&str; 7] = ["et al", "and colleagues", "and coworkers", "and others", "y cols", "e cols", "u a"];
const CONJUNCTIONS: &str = "and y e und et";
/// Words within the name of an institution.
const CONNECTORS: &str = "of for on the für";

const REACH: usize = 240;
const MOST_NAMES: usize = 6;
const MOST_WORDS: usize = 6;
const LONGEST_WORD: usize = 40;

/// Capitalised words that stand before years, and are nobody's name unless a source or the reference list says so.
const ORDINARY: &str = "a accessed according after also although an and april as at august autumn based because before \
    between but by cf chapter compare copyright data december during early eg fall february fig figure finally following \
    for from fy however ie in indeed january july june late like march may mid moreover november october of on or our \
    published recently retrieved section see september similarly since source spring summer table that the then this \
    thus to unlike until updated version volume we when whereas while winter with year years ver véase según segundo \
    conforme para en em de desde el la los las fonte fuente tabla tabela figura siehe vgl nach laut seit im stand \
    quelle jahr tabelle abbildung";
const ARTICLES: &str = "the a an our this its their";
const CUES: &str = "by see cf per following unlike to según segundo conforme por laut nach vgl siehe";
const VERBS: &str = "found finds show shows argue argues note notes report reports suggest suggests write writes wrote say \
    says said state states claim claims propose proposes describe describes define defines call calls put puts";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Name {
    pub(super) written: String,
    /// Whether there is reason enough to take it for a name, and so to show it.
    is_shown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Named {
    /// At least one.
    pub(super) names: Vec<Name>,
    pub(super) et_al: bool,
    pub(super) year: Option<i32>,
    pub(super) suffix: Option<char>,
}

impl Named {
    pub(super) fn is_doubtful(&self) -> bool {
        self.names.iter().all(|name| !name.is_shown)
    }
}

impl fmt::Display for Named {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, Name { written, is_shown }) in self.names.iter().enumerate() {
            let joint = if position + 1 < self.names.len() { ", " } else { " & " };
            formatter.write_str(if position == 0 { "" } else { joint })?;
            match is_shown {
                true => formatter.write_str(written)?,
                false => write!(formatter, "{}…", written.chars().next().unwrap_or('?'))?,
            }
        }
        let year = self.year.map_or("n.d.".to_owned(), |year| year.to_string());
        write!(formatter, "{} {year}{}", if self.et_al { " et al." } else { "" }, String::from_iter(self.suffix))
    }
}

/// What tells a name from another capitalised word.
#[derive(Default)]
pub(super) struct Hints<'t> {
    /// The spellings of the first authors in the vault and in the reference list.
    authors: HashSet<&'t str>,
    /// The words that the manuscript writes in lower case.
    common: HashSet<&'t str>,
    lexicon: Option<&'t Lexicon>,
}

impl<'t> Hints<'t> {
    pub(super) fn new(
        paragraphs: &[(usize, &'t str)],
        authors: impl Iterator<Item = &'t str>,
        lexicon: &'t Lexicon,
    ) -> Self {
        let all = paragraphs.iter().flat_map(|(_, paragraph)| words(paragraph)).map(|(_, word)| word);
        let common = all.filter(|word| word.starts_with(char::is_lowercase)).collect();
        Self { authors: authors.collect(), common, lexicon: Some(lexicon) }
    }

    fn knows(&self, words: &[&str]) -> bool {
        self.authors.contains(spelling(&words.concat()).as_str())
    }

    fn is_ordinary(&self, word: &str) -> bool {
        listed(ORDINARY, word) || self.lexicon.is_some_and(|lexicon| lexicon.is_month(word) && word.len() > 3)
    }

    fn is_common(&self, words: &[&str]) -> bool {
        let mut capitalised =
            words.iter().filter(|word| !word.starts_with(char::is_lowercase) && !listed(PARTICLES, word));
        capitalised.any(|word| self.common.contains(word.to_lowercase().as_str()))
    }
}

pub(super) struct Date {
    pub(super) range: Range<usize>,
    pub(super) year: Option<i32>,
    pub(super) suffix: Option<char>,
}

/// Returns the years of a text, and the phrases that stand for one.
pub(super) fn dates(text: &str) -> Vec<Date> {
    let year = |(start, word): (usize, &str)| {
        let (digits, suffix) = word.trim_end_matches(|c| RAISED_DIGITS.contains(c)).split_at_checked(4)?;
        let year = digits.parse::<u32>().ok().filter(|year| YEARS.contains(year))?;
        let is_suffix = suffix.len() <= 1 && suffix.bytes().all(|byte| byte.is_ascii_lowercase() && byte != b's');
        is_suffix.then(|| Date {
            range: start..start + word.len(),
            year: Some(year as i32),
            suffix: suffix.chars().next(),
        })
    };
    let mut dates: Vec<Date> = words(text).filter(|(_, word)| word.starts_with(['1', '2'])).filter_map(year).collect();
    for (start, phrase) in UNDATED.iter().flat_map(|phrase| text.match_indices(phrase)) {
        dates.push(Date { range: start..start + phrase.len(), year: None, suffix: None });
    }
    dates.sort_by_key(|date| date.range.start);
    dates
}

pub(super) fn find(paragraph: &str, offset: usize, hints: &Hints<'_>, found: &mut Vec<Mention>) {
    let dates = dates(paragraph);
    let pairs = if dates.is_empty() { return } else { brackets(paragraph) };
    let mut previous: Option<(usize, Mention)> = None;
    for Date { range, mut year, suffix } in dates {
        let bracket = holding(&pairs, range.start, |pair| pair);
        let (before, mut after) = (tail(&paragraph[..range.start], REACH), head(&paragraph[range.end..], REACH));
        // "1867/1976" is a reprint, and the later year is the one in hand.
        if let Some(later) =
            after.strip_prefix('/').and_then(|it| it.get(..4)?.parse().ok()).filter(|it| YEARS.contains(it))
        {
            (year, after) = (Some(later as i32), &after[5..]);
        }
        let is_span =
            after.strip_prefix(['-', '–', '.', '/']).is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        if is_span {
            continue;
        }
        let (more_suffixes, after) = if suffix.is_some() { suffixes(after) } else { (Vec::new(), after) };
        let pages = PageRange::parse(after, bracket.is_some());
        let is_further_year = |(end, _): &(usize, Mention)| {
            bracket.is_some_and(|bracket| bracket.start < *end)
                && paragraph.get(*end..range.start).is_some_and(joins_years)
        };
        let mention = match previous.take().filter(is_further_year) {
            Some((_, mention)) => Some(mention),
            None => Reader { rest: before, hints }.cited(after, bracket.is_some(), pages.is_some()).map(
                |(length, named)| {
                    let start = offset + range.start - length;
                    let group =
                        bracket.map_or(start..offset + range.end, |it| start.min(offset + it.start)..offset + it.end);
                    Mention { start, group, target: Target::Named(named), pages }
                },
            ),
        };
        let Some(mut mention) = mention else { continue };
        mention.pages = pages;
        for suffix in [suffix].into_iter().chain(more_suffixes.into_iter().map(Some)) {
            if let Target::Named(named) = &mut mention.target {
                (named.year, named.suffix) = (year, suffix);
            }
            push(found, mention.clone());
        }
        previous = Some((range.end, mention));
    }
}

/// Reads the ", b, c" of "2019a, b, c".
fn suffixes(mut text: &str) -> (Vec<char>, &str) {
    let mut found = Vec::new();
    while let Some(rest) = text.strip_prefix(',').map(str::trim_start)
        && let [letter @ b'b'..=b'h', b',' | b';' | b')' | b']', ..] = rest.as_bytes()
    {
        found.push(char::from(*letter));
        text = &rest[1..];
    }
    (found, text)
}

/// Whether only separators, suffixes and pages stand between two years, as in "2018a, b; 2019".
fn joins_years(between: &str) -> bool {
    let is_filler = |(_, word): (usize, &str)| {
        (word.len() == 1 && word.starts_with(char::is_lowercase))
            || listed("pp and und", word)
            || word.parse::<u16>().is_ok()
    };
    between.len() < 24 && !between.contains(['(', ')', '[', ']', '/']) && words(between).all(is_filler)
}

/// The words that may be one author's name, of which only the last is sure to be part.
struct Run<'t> {
    words: Vec<&'t str>,
    /// The text before it.
    before: &'t str,
}

#[derive(Clone, Copy)]
struct Reader<'t, 'h> {
    rest: &'t str,
    hints: &'h Hints<'h>,
}

impl<'t> Reader<'t, '_> {
    /// Reads the authors that the text ends with, and returns how many bytes they take.
    fn cited(mut self, after: &str, in_bracket: bool, has_pages: bool) -> Option<(usize, Named)> {
        let whole = self.rest;
        let is_narrative = self.sign(&['(', '[', '（']);
        let has_comma = !is_narrative && self.sign(&[',', '，']);
        self.rest = self.rest.trim_end().trim_end_matches(|c| RAISED_DIGITS.contains(c) || (is_narrative && c == ','));
        let is_possessive = is_narrative && ["'s", "’s", "'", "’"].iter().any(|ending| self.ending(ending));
        let et_al = self.et_al();
        let after = after.trim_start();
        let is_closed = after.starts_with([')', ']', '）', ',', ';', '；', ':']);
        if !(et_al || in_bracket) || (is_narrative && !is_closed && !has_pages) {
            return None;
        }
        let mut runs = self.runs(et_al, is_narrative)?;

        // A sentence's own words can stand where a first author does: "Recently, Example and Other (2019)".
        let first_known = runs.iter().position(|run| (0..run.words.len()).any(|at| self.hints.knows(&run.words[at..])));
        let opens = |run: &Run<'_>| !is_narrative && opens_item(run.before);
        let nearest = runs.len().saturating_sub(if et_al { 1 } else { 2 });
        let skipped = if opens(&runs[0]) && !et_al { 0 } else { first_known.unwrap_or(nearest) };
        runs.drain(..skipped);
        let is_whole = opens(&runs[0]);
        let first = &mut runs[0];
        let known_from = (0..first.words.len()).find(|&at| self.hints.knows(&first.words[at..]));
        let particles = first.words.iter().rev().skip(1).take_while(|word| listed(PARTICLES, word)).count();
        let surname_from = first.words.len() - 1 - particles;
        let from = known_from.unwrap_or_else(|| {
            let ordinary =
                first.words.iter().take_while(|word| self.hints.is_ordinary(word) || listed(CONNECTORS, word));
            if is_whole { ordinary.count().min(surname_from) } else { surname_from }
        });
        let start = range_in(whole, first.words[from]).start;
        first.words.drain(..from);

        let is_known = known_from.is_some();
        let word_before = trailing(whole[..start].trim_end_matches([' ', '\n', '.']), char::is_alphabetic);
        let next = leading(after.trim_start_matches([')', ']', '）']).trim_start(), char::is_alphabetic);
        let is_subject = listed(VERBS, next) || (next.ends_with("ed") && next.starts_with(char::is_lowercase));
        let is_unmistakable = et_al || has_pages;
        let is_sure = is_unmistakable
            || runs.len() > 1
            || if is_narrative { is_possessive || is_subject || listed(CUES, word_before) } else { is_whole };
        let last = runs[0].words.last()?;
        let is_acronym = !has_comma && !last.contains(char::is_lowercase);
        let is_other =
            self.hints.is_ordinary(last) || (!is_unmistakable && (listed(ARTICLES, word_before) || !is_closed));
        if (!is_known && is_other) || (!is_sure && !is_known && !is_narrative && !has_comma) {
            return None;
        }
        let name = |run: &Run<'_>| Name {
            written: run
                .words
                .join(" ")
                .split('\n')
                .map(|part| part.trim_start())
                .collect::<String>()
                .replace('\r', ""),
            is_shown: is_known || (is_sure && (et_al || !(is_acronym || self.hints.is_common(&run.words)))),
        };
        Some((whole.len() - start, Named { names: runs.iter().map(name).collect(), et_al, year: None, suffix: None }))
    }

    /// Reads "A, B and C", "A & B", or "A; B" as ABNT has it, and returns the names in their order.
    fn runs(&mut self, et_al: bool, is_narrative: bool) -> Option<Vec<Run<'t>>> {
        let mut runs = vec![self.run()?];
        let mut is_list = et_al;
        while runs.len() < MOST_NAMES {
            let mut ahead = *self;
            let is_joined = runs.len() == 1 && !et_al && (ahead.sign(&['&', '/']) || ahead.word_in(CONJUNCTIONS));
            let has_comma = ahead.sign(&[',']);
            let is_abnt = !is_joined && !has_comma && !is_narrative && !et_al && ahead.sign(&[';']);
            is_list |= is_joined;
            let Some(run) = ahead.run().filter(|_| is_joined || (has_comma && is_list) || is_abnt) else { break };
            let is_word =
                run.words.last().is_some_and(|word| self.hints.is_ordinary(word) && !self.hints.knows(&[word]));
            if is_word || (is_abnt && !opens_item(run.before)) {
                break;
            }
            runs.push(run);
            *self = ahead;
        }
        runs.reverse();
        Some(runs)
    }

    fn run(&mut self) -> Option<Run<'t>> {
        self.initials();
        let is_surname =
            |word: &&str| (is_capitalised(word) && word.chars().nth(1).is_some()) || word.starts_with(is_unspaced);
        let mut words = vec![self.word().filter(is_surname)?];
        let mut ahead = *self;
        while words.len() < MOST_WORDS
            && let Some(word) =
                ahead.word().filter(|it| is_capitalised(it) || listed(PARTICLES, it) || listed(CONNECTORS, it))
        {
            words.push(word);
            *self = ahead;
        }
        words.reverse();
        Some(Run { words, before: self.rest })
    }

    /// Skips the ", A. B." of "Example, A. B., 2019".
    fn initials(&mut self) {
        let mut ahead = *self;
        while ahead.sign(&['.']) && ahead.word().is_some_and(|word| word.chars().count() == 1 && is_capitalised(word)) {
            let mut done = ahead;
            if done.sign(&[',']) {
                *self = done;
                return;
            }
        }
    }

    fn trim(&mut self) {
        self.rest = self.rest.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '_' | '\u{2060}'));
    }

    fn sign(&mut self, signs: &[char]) -> bool {
        self.trim();
        self.rest.strip_suffix(signs).map(|rest| self.rest = rest).is_some()
    }

    fn ending(&mut self, ending: &str) -> bool {
        self.rest.strip_suffix(ending).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> Option<&'t str> {
        self.trim();
        let in_word = |c: char| (continues_word(c) && !c.is_numeric()) || matches!(c, '-' | '‐' | '\'' | '’');
        let unspaced = trailing(self.rest, is_unspaced);
        let mut length = if unspaced.is_empty() { trailing(self.rest, in_word).len() } else { unspaced.len() };
        let broken = self.rest[..self.rest.len() - length].strip_suffix('\n').map(str::trim_end);
        if let Some(start) = broken.filter(|it| it.ends_with('-') && length > 0) {
            length = self.rest.len() - start.trim_end_matches(in_word).len();
        }
        let word = self.rest[self.rest.len() - length..].trim_start_matches(['-', '‐', '\'', '’']);
        let rest = &self.rest[..self.rest.len() - word.len()];
        // A longer run of characters without spaces is a clause.
        let fits = !word.is_empty() && word.len() <= LONGEST_WORD && unspaced.chars().count() <= 4;
        (fits && !rest.ends_with(|c: char| c.is_ascii_digit() || c == '@')).then(|| {
            self.rest = rest;
            word
        })
    }

    fn word_in(&mut self, list: &str) -> bool {
        let mut ahead = *self;
        ahead.word().is_some_and(|word| listed(list, word)).then(|| *self = ahead).is_some()
    }

    fn et_al(&mut self) -> bool {
        let is_there = |phrase: &&str| {
            let mut ahead = *self;
            let is_whole = phrase.rsplit(' ').all(|part| {
                ahead.sign(&['.']);
                ahead.word_in(part)
            });
            is_whole.then_some(ahead)
        };
        let found = ET_AL.iter().find_map(is_there).map(|ahead| *self = ahead).is_some();
        if found {
            self.sign(&[',']);
        }
        found || self.ending("等人") || self.ending("等")
    }
}

/// "Example", and "d'Example" or "al-Example" too.
fn is_capitalised(word: &str) -> bool {
    let after_particle = word.split_once(['\'', '’', '-']).filter(|(particle, _)| particle.len() <= 2);
    word.starts_with(char::is_uppercase) || after_particle.is_some_and(|(_, name)| name.starts_with(char::is_uppercase))
}

/// Whether the text ends where an item of a bracket starts, after a lead-in such as "see also" if it has one.
fn opens_item(before: &str) -> bool {
    const LEAD_INS: &str =
        "e g i eg ie see also cf but sensu for example reviewed in after vgl siehe z b ver véase apud";
    let follows_year =
        |before: &str| dates(tail(before, 6)).last().is_some_and(|date| date.range.end == tail(before, 6).len());
    before.trim_end().strip_suffix(',').is_some_and(follows_year)
        || before
            .rsplit_once(['(', '[', '（', ';', '；'])
            .is_some_and(|(_, item)| words(item).all(|(_, word)| listed(LEAD_INS, word)))
}
