//! Citations by number: in square or round brackets, or raised.

use std::ops::Range;

use foldhash::HashSet;

use super::mention::{Mention, PageRange, Target, push};
use super::references::References;
use crate::text::{head, leading, listed, tail, trailing};

pub(super) const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LONGEST_BRACKET: usize = 160;
const WIDEST_RANGE: u32 = 50;
/// A number this far past the end of the list is a citation that lacks its entry. One further off is something else.
const OVERSHOOT: u32 = 10;
const LEAD_INS: &str = "e g eg see also cf ref refs reviewed in for example ver véase vgl siehe and";
/// What a number in round brackets labels, when it is no citation.
const LABELS: &str = "eq eqs equation equations formula step steps";
const UNITS: &str = "m cm mm km nm µm μm dm ft s ms min h l ml kg g mg mol ha";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Square,
    Raised,
    Round,
}

pub(super) fn find(paragraphs: &[(usize, &str)], references: &References<'_>) -> Vec<Mention> {
    let in_style = |style: Style| {
        let mut found = Vec::new();
        for &(offset, paragraph) in paragraphs {
            let runs = if style == Style::Raised { raised(paragraph) } else { bracketed(paragraph, style) };
            for Run { range, spans, pages } in runs {
                let group = offset + range.start..offset + range.end;
                let (list, highest) = (references.numbered_for(group.start), spans.iter().map(|it| it.1).max());
                let overshoot = if style == Style::Square { OVERSHOOT } else { 0 };
                if list.is_some_and(|list| highest > Some(list.highest + overshoot)) {
                    continue;
                }
                for number in spans.into_iter().flat_map(|(first, last)| first..=last) {
                    let target = Target::Number(number, list.and_then(|list| list.entry(number)));
                    push(&mut found, Mention { start: group.start, group: group.clone(), target, pages });
                }
            }
        }
        found
    };
    if references.numbered_for(0).is_none() {
        // Beside a list of authors and years a bracketed number is something else. With no list, it is unmatched.
        return if references.len() == 0 { in_style(Style::Square) } else { Vec::new() };
    }
    // A manuscript has one style, and the others' shapes are its powers and the numbers of its equations.
    let reach = |found: &Vec<Mention>| found.iter().map(|mention| &mention.target).collect::<HashSet<_>>().len();
    [Style::Round, Style::Raised, Style::Square].map(in_style).into_iter().max_by_key(reach).unwrap_or_default()
}

struct Run {
    range: Range<usize>,
    spans: Vec<(u32, u32)>,
    pages: Option<PageRange>,
}

fn bracketed(paragraph: &str, style: Style) -> Vec<Run> {
    let (open, close) = if style == Style::Square { ('[', ']') } else { ('(', ')') };
    let mut runs: Vec<Run> = Vec::new();
    for (start, _) in paragraph.match_indices(open) {
        let Some((inside, _)) = head(&paragraph[start + 1..], LONGEST_BRACKET).split_once(close) else { continue };
        let range = start..start + inside.len() + 2;
        let word_before = trailing(tail(&paragraph[..start], 16).trim_end_matches([' ', '.']), char::is_alphabetic);
        let is_definition =
            paragraph[range.end..].starts_with(':') && (start == 0 || paragraph[..start].ends_with('\n'));
        let lead_in = leading(inside, |c| !c.is_ascii_digit());
        let is_plain = lead_in.split([' ', '.', ',', '\n']).all(|word| word.is_empty() || listed(LEAD_INS, word));
        let Some((spans, rest)) = spans(&inside[lead_in.len()..]).filter(|_| is_plain) else { continue };
        let pages = PageRange::parse(rest, false);
        let has_remark = rest.starts_with(',') && rest[1..].trim_start().starts_with(char::is_alphabetic);
        if is_definition
            || (style == Style::Round && listed(LABELS, word_before))
            || !(rest.trim().is_empty() || pages.is_some() || (has_remark && open == '['))
        {
            continue;
        }
        let mut run = Run { range, spans, pages };
        // "[3]–[6]" and "[3], [6]" are one citation.
        let between =
            runs.last().and_then(|last| paragraph.get(last.range.end..start)).filter(|it| it.len() < 8).map(str::trim);
        if let Some(sign @ ("," | "-" | "–" | "--" | "")) = between
            && let Some(last) = runs.last_mut().filter(|last| last.pages.is_none() && run.pages.is_none())
        {
            let from = last.spans.last().map_or(0, |span| span.1).saturating_add(1);
            if !matches!(sign, "," | "") && (from..from + WIDEST_RANGE).contains(&run.spans[0].0) {
                run.spans[0].0 = from;
            }
            last.spans.append(&mut run.spans);
            last.range.end = run.range.end;
        } else {
            runs.push(run);
        }
    }
    runs
}

fn raised(paragraph: &str) -> Vec<Run> {
    let digit =
        |c: char| RAISED_DIGITS.chars().position(|raised| raised == c).and_then(|it| char::from_digit(it as u32, 10));
    let mut runs: Vec<Run> = Vec::new();
    let mut at = 0;
    while let Some(start) = paragraph[at..].find(|c: char| !c.is_ascii() && digit(c).is_some()).map(|found| at + found)
    {
        let written =
            leading(head(&paragraph[start..], LONGEST_BRACKET), |c| digit(c).is_some() || ",˒⁻-– ".contains(c));
        let written = written.trim_end_matches(|c| digit(c).is_none());
        at = start + written.len();
        let before = tail(&paragraph[..start], 16);
        let word = trailing(before, char::is_alphabetic);
        let year = trailing(before, |c| c.is_ascii_digit()).len() == 4;
        let is_power = before.ends_with(['⁻', '⁺'])
            || (before.ends_with(|c: char| c.is_ascii_digit()) && !year)
            || word.chars().count() == 1
            || (listed(UNITS, word) && written.chars().count() == 1);
        // An isotope, an affiliation or a footnote starts with its number.
        let is_prefix =
            (paragraph[at..].starts_with(char::is_alphabetic) && word.is_empty()) || before.trim().is_empty();
        let lowered: String = written
            .chars()
            .map(|c| {
                digit(c).unwrap_or(if c == '˒' {
                    ','
                } else if c == '⁻' {
                    '-'
                } else {
                    c
                })
            })
            .collect();
        if let Some((spans, "")) = spans(&lowered).filter(|_| !is_power && !is_prefix) {
            runs.push(Run { range: start..at, spans, pages: None });
        }
    }
    runs
}

/// Reads "1, 3–5", and returns the first and last number of each span with the text that is left.
fn spans(mut text: &str) -> Option<(Vec<(u32, u32)>, &str)> {
    fn number(text: &str) -> Option<(u32, &str)> {
        let text = text.trim_start();
        let digits = leading(text, |c| c.is_ascii_digit());
        (digits.len() <= 4 && !digits.starts_with('0')).then_some((digits.parse().ok()?, &text[digits.len()..]))
    }
    let mut spans = Vec::new();
    loop {
        let (first, rest) = number(text)?;
        let dashes = leading(rest.trim_start(), |c| matches!(c, '-' | '–' | '—' | '−' | '‐'));
        let (last, rest) = if dashes.is_empty() { (first, rest) } else { number(&rest.trim_start()[dashes.len()..])? };
        if last < first || last - first > WIDEST_RANGE || super::author_year::YEARS.contains(&first) {
            return None;
        }
        spans.push((first, last));
        match rest
            .trim_start()
            .strip_prefix([',', ';'])
            .filter(|it| it.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        {
            Some(more) => text = more,
            None => return Some((spans, rest)),
        }
    }
}
