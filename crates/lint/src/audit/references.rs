//! Finds a manuscript's reference lists, and cuts them into entries.

use std::ops::Range;

use foldhash::HashMap;

use super::author_year::dates;
use super::entry::{Entry, opens_with_author};
use super::markup::BIBITEM;
use crate::text::{head, holding, leading, lines, listed, spelling};

const HEADINGS: &str = "references reference referencelist referencescited referencesandnotes bibliography workscited \
    literaturecited citedliterature literature referencias referenciasbibliograficas bibliografia literaturacitada \
    literatur literaturverzeichnis quellenverzeichnis bibliographie referencesbibliographiques 参考文献";
/// A list has ended when this much text goes by without a new entry.
const LONGEST_PAUSE: usize = 1500;
/// Columns that were read out of order can put a number this far ahead of its turn.
const LONGEST_LEAP: u32 = 40;
const LEAST_ENTRIES_WITHOUT_HEADING: usize = 3;

pub(super) struct List {
    range: Range<usize>,
    numbers: HashMap<u32, usize>,
    pub(super) highest: u32,
}

impl List {
    pub(super) fn entry(&self, number: u32) -> Option<usize> {
        self.numbers.get(&number).copied()
    }
}

#[derive(Default)]
pub(super) struct References<'t> {
    pub(super) entries: Vec<Entry<'t>>,
    ranges: Vec<Range<usize>>,
    numbered: Vec<List>,
}

/// Where an entry opens, and where its text does after its number or key.
struct Opening<'t> {
    at: usize,
    text_at: usize,
    number: Option<u32>,
    key: Option<&'t str>,
    is_inline: bool,
}

impl<'t> References<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let lines: Vec<(usize, &str)> = lines(text).filter(|(_, line)| !is_blank(line)).collect();
        let (mut references, mut at) = (Self::default(), 0);
        while let Some(&(start, line)) = lines.get(at) {
            let has_heading = is_heading(line);
            let from = at + usize::from(has_heading);
            let may_open = has_heading || number(line).is_some_and(|(number, rest)| number == 1 && !rest.is_empty());
            let (openings, taken) = if may_open { openings(text, &lines[from..]) } else { (Vec::new(), 0) };
            at = (from + taken).max(at + 1);
            let end = lines.get(at - 1).map_or(start, |(start, line)| start + line.len());
            references.add(text, start..end, &openings, has_heading);
        }
        references
    }

    fn add(&mut self, text: &'t str, range: Range<usize>, openings: &[Opening<'t>], has_heading: bool) {
        let ends = openings.iter().skip(1).map(|next| next.at).chain([range.end]);
        let texts: Vec<&str> =
            openings.iter().zip(ends).map(|(it, end)| text.get(it.text_at..end).unwrap_or("")).collect();
        let most = |test: fn(&str) -> bool| texts.iter().filter(|text| test(text)).count() * 2 > texts.len();
        let is_plain = texts.len() >= LEAST_ENTRIES_WITHOUT_HEADING && most(opens_with_author) && most(is_dated);
        if texts.is_empty() || !(has_heading || is_plain) {
            return;
        }
        let numbers = openings.iter().zip(self.entries.len()..).filter_map(|(it, index)| Some((it.number?, index)));
        let numbers: HashMap<u32, usize> = numbers.collect();
        if let Some(&highest) = numbers.keys().max() {
            self.numbered.push(List { range: range.clone(), numbers, highest });
        }
        self.entries.extend(openings.iter().zip(texts).map(|(it, text)| Entry::new(it.at, it.key, text.trim())));
        self.ranges.push(range);
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn covers(&self, offset: usize) -> bool {
        holding(&self.ranges, offset, |range| range).is_some()
    }

    /// Returns the numbered list that serves a place: the next one, since each chapter may have its own.
    pub(super) fn numbered_for(&self, offset: usize) -> Option<&List> {
        self.numbered.get(self.numbered.partition_point(|list| list.range.start < offset)).or(self.numbered.last())
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|entry| entry.start)
    }

    pub(super) fn first_authors(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(|entry| &entry.surnames).map(String::as_str)
    }
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || c == '\u{2060}')
}

fn is_heading(line: &str) -> bool {
    line.len() < 60 && listed(HEADINGS, &spelling(line.trim_start_matches(|c: char| !c.is_alphabetic())))
}

/// Reads the "12." or "[12]" that a line opens with, and returns the rest.
fn number(line: &str) -> Option<(u32, &str)> {
    let line = without_bullet(line);
    let inner = line.strip_prefix(['[', '(']).unwrap_or(line);
    let digits = leading(inner, |c| c.is_ascii_digit());
    let after = &inner[digits.len()..];
    let rest = after.strip_prefix(['.', ']', ')']).unwrap_or(after).trim_start();
    let is_marked = rest.len() < after.len()
        && !rest.starts_with(['(', ',', ';', ':'])
        && (after.starts_with(". ") || !rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_clear = after.starts_with(['.', ']', ')']) || rest.starts_with(char::is_uppercase);
    (digits.len() <= 4 && is_marked && is_clear).then_some((digits.parse().ok().filter(|number| *number > 0)?, rest))
}

fn without_bullet(line: &str) -> &str {
    let line = line.trim_start();
    ["- ", "* ", "+ ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line).trim_start()
}

/// Returns the entries that `lines` start with, and how many lines they take.
fn openings<'t>(text: &'t str, lines: &[(usize, &'t str)]) -> (Vec<Opening<'t>>, usize) {
    let mut found: Vec<Opening<'t>> = Vec::new();
    let (mut taken, mut highest, mut after_heading) = (0, 0, false);
    let mut last_end = lines.first().map_or(0, |(start, _)| *start);
    for (index, &(start, line)) in lines.iter().enumerate() {
        if is_heading(line) || start > last_end + LONGEST_PAUSE {
            break;
        }
        let previous = index.checked_sub(1).map(|index| lines[index]);
        let is_paragraph = previous.is_none_or(|(at, line)| text[at + line.len()..start].matches('\n').count() > 1);
        let is_numbered = found.first().map(|first| first.number.is_some());
        let opening = |rest: &'t str, number, key| Opening {
            at: start,
            text_at: start + line.len() - rest.len(),
            number,
            key,
            is_inline: false,
        };
        let opened = if let Some((key, rest)) =
            line.trim_start().strip_prefix(BIBITEM).and_then(|it| it.split_once(' '))
        {
            Some(opening(rest, Some(highest + 1), Some(key)))
        } else if let Some((number, rest)) = number(line).filter(|_| is_numbered != Some(false)) {
            // Markdown numbers a list whose items all say "1.".
            let is_lazy = number == 1
                && (found.is_empty() || line.trim_start().starts_with('1'))
                && !after_heading
                && found.last().is_none_or(|last| self::number(&text[last.at..]).is_some_and(|it| it.0 == 1));
            if number == 1 && !is_lazy {
                break;
            }
            if found.pop_if(|last| last.is_inline && last.number == Some(number)).is_some() {
                highest -= 1;
            }
            let is_in_turn = number.abs_diff(highest + 1) <= if after_heading { 0 } else { LONGEST_LEAP };
            let is_new =
                number > highest || found.iter().rev().take(LONGEST_LEAP as usize).all(|it| it.number != Some(number));
            (is_lazy || (is_in_turn && is_new))
                .then(|| opening(rest, Some(if is_lazy { highest + 1 } else { number }), None))
        } else {
            let follows_end = previous
                .is_some_and(|(_, line)| !line.trim_end().ends_with([',', ';', '&']) && !line.ends_with(" and"));
            let is_listed = without_bullet(line).len() < line.trim_start().len();
            let is_entry = match opens_with_author(without_bullet(line)) {
                true => is_paragraph || follows_end,
                false => (is_paragraph || is_listed) && !after_heading && opens_with_institution(without_bullet(line)),
            };
            (is_entry && is_numbered != Some(true)).then(|| opening(without_bullet(line), None, None))
        };
        after_heading = opened.is_none() && (after_heading || line.starts_with('#'));
        let is_continued = !is_paragraph && taken == index && !found.is_empty() && !after_heading;
        if opened.is_some() || is_continued {
            found.extend(opened);
            highest = highest.max(found.last().and_then(|last| last.number).unwrap_or(0));
            (taken, last_end) = (index + 1, start + line.len());
        }
        if highest == 0 && taken == index + 1 {
            run_together(start, line, &mut found);
        }
        if highest > 0 && !after_heading && found[0].key.is_none() && run_on(start, line, &mut highest, &mut found) {
            (taken, last_end) = (index + 1, start + line.len());
        }
    }
    // "Cambridge, MA: Example Press." opens as an entry does, and is the end of one.
    let ends: Vec<usize> = found.iter().skip(1).map(|next| next.at).chain([last_end]).collect();
    let mut ends = ends.into_iter();
    let first = found.first().map(|first| first.at);
    found.retain(|it| {
        let entry = ends.next().and_then(|end| text.get(it.text_at..end)).unwrap_or("");
        it.number.is_some() || Some(it.at) == first || is_dated(entry)
    });
    (found, taken)
}

/// Whether a text has a year that is neither part of an address nor the day on which one was opened.
fn is_dated(text: &str) -> bool {
    let is_remark =
        listed("retrieved accessed available acesso consultado abgerufen", leading(text, char::is_alphabetic));
    !is_remark && dates(text).iter().any(|date| !text[..date.range.start].ends_with(['.', '/', '-']))
}

/// Finds the next numbers within a line, where a PDF's entries have run into one paragraph.
fn run_on(start: usize, line: &str, highest: &mut u32, found: &mut Vec<Opening<'_>>) -> bool {
    let count = found.len();
    for (at, _) in line.match_indices(' ') {
        let candidate = head(&line[at + 1..], 120);
        let is_next = |(number, rest): &(u32, &str)| *number == *highest + 1 && opens_with_author(rest);
        let is_marked = candidate.starts_with(|c: char| c == '[' || c.is_ascii_digit());
        if is_marked && let Some((number, rest)) = number(candidate).filter(is_next) {
            let text_at = start + at + 1 + candidate.len() - rest.len();
            found.push(Opening { at: start + at, text_at, number: Some(number), key: None, is_inline: true });
            *highest = number;
        }
    }
    found.len() > count
}

/// Finds where an unnumbered entry follows another in one line: an author and soon a year, after a page or a DOI.
fn run_together(start: usize, line: &str, found: &mut Vec<Opening<'_>>) {
    for (at, _) in line.match_indices(' ') {
        let ends_entry = || line[..at].trim_end_matches(['.', ')']).ends_with(|c: char| c.is_ascii_digit());
        let rest = head(&line[at + 1..], 300);
        let has_own_year =
            || dates(rest).first().is_some_and(|date| rest[..date.range.start].split_whitespace().all(is_of_authors));
        if rest.starts_with(char::is_uppercase)
            && ends_entry()
            && opens_with_author(rest)
            && has_own_year()
            && found.last().is_some_and(|last| last.text_at + 30 < start + at)
        {
            found.push(Opening { at: start + at, text_at: start + at, number: None, key: None, is_inline: true });
        }
    }
}

fn is_of_authors(word: &str) -> bool {
    !word.starts_with(char::is_lowercase) || word.len() <= 3
}

/// "Harbour Board. (2019)." or "Example, Ana. Tides. Example Press, 2019.": a few words, a stop, and a year somewhere.
fn opens_with_institution(line: &str) -> bool {
    let name = leading(line, |c| !".(".contains(c) && !c.is_ascii_digit());
    let lower = name.split_whitespace().filter(|word| word.starts_with(char::is_lowercase) && word.len() > 3).count();
    !name.is_empty() && name.len() < 160 && !line.starts_with(['#', '|']) && lower == 0 && is_dated(head(line, 600))
}
