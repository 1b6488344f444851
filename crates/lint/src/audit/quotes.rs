//! Checks each quotation that has a citation beside it.

use std::collections::BTreeMap;
use std::ops::Range;

use zk_vault::{PageStrategy, Place, SourceText};
use zk_verify::Source;

use super::library::Library;
use super::markup::{BLOCK_CLOSE, BLOCK_OPEN};
use super::matching::Matches;
use super::mention::{Mention, PageRange, paragraphs};
use super::references::References;
use super::{Places, QuoteCheck, Token, Verdict};
use crate::text::{continues_word, head, holding, leading, printable, range_in, words};

/// Fewer words between quotation marks are a term, unless a page is cited for them.
const LEAST_WORDS: usize = 3;
/// How far a citation in the same sentence may be, and how many in one bracket are tried.
const REACH: usize = 300;
const MOST_CITATIONS: usize = 12;
/// How much of the source an ellipsis may stand for.
const LONGEST_OMISSION: usize = 5000;
const MARKS: &str = "\"”“»«’‘'›‹」』＂";

struct Quotation<'m> {
    range: Range<usize>,
    citations: Vec<&'m Mention>,
    /// The page in a bracket of its own, as in `Example (2019) says "…" (p. 3)`.
    pages: Option<PageRange>,
}

/// Returns the checks, and how many quotations had no citation beside them.
pub(super) fn check(
    text: &str,
    references: &References<'_>,
    mentions: &[Mention],
    matches: &Matches<'_>,
    library: &Library<'_>,
    places: &Places<'_>,
) -> (Vec<QuoteCheck>, usize) {
    let (quotations, alone): (Vec<_>, Vec<_>) =
        find(text, references, mentions).into_iter().partition(|quotation| !quotation.citations.is_empty());
    let start = |quotation: &Quotation<'_>, mention: &Mention, verdict: Verdict| QuoteCheck {
        line: places.line(quotation.range.start),
        page: places.page(quotation.range.start),
        citation: Token::new(&mention.target),
        source: None,
        verdict,
        cited_pages: mention.pages.or(quotation.pages),
        printed_page: None,
        pdf_page: None,
    };
    let mut checks: Vec<Vec<QuoteCheck>> = vec![Vec::new(); quotations.len()];
    let mut by_source: BTreeMap<usize, Vec<(usize, &Mention)>> = BTreeMap::new();
    for (index, quotation) in quotations.iter().enumerate() {
        for &mention in &quotation.citations {
            match matches.of(mention).likely() {
                [] => checks[index].push(start(quotation, mention, Verdict::NoSource)),
                sources => {
                    sources.iter().for_each(|&source| by_source.entry(source).or_default().push((index, mention)))
                }
            }
        }
    }
    for (source, wanted) in by_source {
        let record = library.held[source].record;
        let versions = library.view.texts(record).unwrap_or_default();
        let indexed: Vec<_> = versions.iter().rev().map(|text| (text, Source::new(text.as_str()))).collect();
        for (index, mention) in wanted {
            let mut check = start(&quotations[index], mention, Verdict::NoText);
            let fragments = fragments(&text[quotations[index].range.clone()]);
            let is_trusted = record.page_strategy != PageStrategy::None;
            let judged =
                indexed.iter().map(|(text, source)| judge(text, source, &fragments, check.cited_pages, is_trusted));
            if let Some((verdict, place)) = judged.min_by_key(|(verdict, _)| *verdict) {
                (check.verdict, check.pdf_page) = (verdict, place.and_then(Place::page));
                check.printed_page = place.and_then(printed).map(printable);
            }
            checks[index].push(QuoteCheck { source: Some(printable(&record.slug)), ..check });
        }
    }
    // Of several works that are cited together, one that has the words is enough.
    (checks.into_iter().filter_map(|checks| checks.into_iter().min_by_key(|it| it.verdict)).collect(), alone.len())
}

fn find<'m>(text: &str, references: &References<'_>, mentions: &'m [Mention]) -> Vec<Quotation<'m>> {
    let mut blocks = Vec::new();
    for (at, _) in text.match_indices(BLOCK_OPEN) {
        let inside = leading(&text[at + BLOCK_OPEN.len_utf8()..], |c| c != BLOCK_OPEN && c != BLOCK_CLOSE).trim();
        // One that has quotation marks of its own is read by them.
        if !inside.starts_with(|c| MARKS.contains(c) || c == '„') && !references.covers(at) {
            blocks.push(range_in(text, inside));
        }
    }
    let mut found: Vec<Quotation<'m>> = blocks.iter().map(|block| set_off(text, block.clone(), mentions)).collect();
    for (offset, paragraph) in paragraphs(text, references) {
        for words in zk_verify::quotations(paragraph) {
            let range = range_in(text, words);
            let after = &text[range.end..offset + paragraph.len()];
            let is_closed =
                after.trim_start_matches([',', '.', ';', '。', '，', ' ', '\u{a0}']).starts_with(|c| MARKS.contains(c));
            if is_closed && holding(&blocks, range.start, |block| block).is_none() {
                found.push(beside(text, range, offset..offset + paragraph.len(), mentions));
            }
        }
    }
    found.retain(|Quotation { range, citations, pages }| {
        let has_page = pages.is_some()
            || citations.iter().any(|it| it.pages.is_some() && it.start > range.end && it.group.start < range.end + 8);
        words(&text[range.clone()]).count() >= if has_page { 1 } else { LEAST_WORDS }
    });
    found.sort_by_key(|quotation| quotation.range.start);
    found
}

/// A block quotation ends with its citation, or has one beside it.
fn set_off<'m>(text: &str, block: Range<usize>, mentions: &'m [Mention]) -> Quotation<'m> {
    let closing = before(mentions, block.end).filter(|last| {
        last.group.start > block.start
            && text.get(last.group.end..block.end).is_some_and(|rest| words(rest).next().is_none())
    });
    let bare_page =
        text[block.clone()].trim_end_matches(['.', ' ']).strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let end = match (closing, bare_page) {
        (Some(last), _) => last.group.start,
        (_, Some((words, page))) if PageRange::parse(page, false).is_some() => block.start + words.len(),
        _ => block.end,
    };
    let words = text[block.start..end].trim_end_matches(|c: char| c.is_whitespace() || "—–-".contains(c));
    let quotation = beside(text, range_in(text, words), 0..text.len(), mentions);
    Quotation { citations: closing.map_or(quotation.citations, |last| group(mentions, last)), ..quotation }
}

/// The bracket that follows at once, or else the nearest citations on both sides within the sentence.
fn beside<'m>(text: &str, range: Range<usize>, paragraph: Range<usize>, mentions: &'m [Mention]) -> Quotation<'m> {
    let gap = |from: usize, to: usize| {
        text.get(from..to).filter(|gap| gap.len() <= REACH && paragraph.start <= from && to <= paragraph.end)
    };
    let after =
        head(&text[range.end..paragraph.end], 60).trim_start_matches(|c: char| !c.is_alphanumeric() && c != '(');
    let pages = after.strip_prefix('(').and_then(|page| PageRange::parse(page, false));
    let next = mentions.get(mentions.partition_point(|mention| mention.group.start < range.end));
    let to_next = next.and_then(|next| gap(range.end, next.group.start));
    let is_attached = to_next.is_some_and(|gap| words(gap).next().is_none())
        && next.is_some_and(|next| !text[next.group.start..].starts_with(|c: char| c.is_alphabetic() || c == '@'));
    let in_sentence = |from: usize, to: usize| {
        gap(from, to).is_some() && !ends_sentence(&text[from..text.ceil_char_boundary(to + 1)])
    };
    let previous = before(mentions, range.start)
        .filter(|it| !is_attached && in_sentence(it.group.end.min(range.start), range.start));
    let next = next.filter(|next| is_attached || in_sentence(range.end, next.group.start));
    Quotation { citations: previous.into_iter().chain(next).flat_map(|it| group(mentions, it)).collect(), range, pages }
}

fn before(mentions: &[Mention], offset: usize) -> Option<&Mention> {
    mentions[..mentions.partition_point(|mention| mention.group.start < offset)].last()
}

fn group<'m>(mentions: &'m [Mention], member: &Mention) -> Vec<&'m Mention> {
    let from = mentions.partition_point(|mention| mention.group.start < member.group.start);
    mentions[from..]
        .iter()
        .take_while(|mention| mention.group.start == member.group.start)
        .take(MOST_CITATIONS)
        .collect()
}

fn ends_sentence(gap: &str) -> bool {
    gap.match_indices(['.', '?', '!', '。']).any(|(at, stop)| {
        let rest = gap[at + stop.len()..].trim_start_matches(|c| MARKS.contains(c) || c == BLOCK_CLOSE);
        let opens = |c: char| c.is_uppercase() || MARKS.contains(c) || matches!(c, '@' | '[' | BLOCK_OPEN);
        stop == "。" || (rest.starts_with(char::is_whitespace) && rest.trim_start().starts_with(opens))
    })
}

/// Cuts a quotation where its writer left something out or put something in: "…", "[...]", "[sic]", "[T]he".
fn fragments(quotation: &str) -> Vec<String> {
    let marked = quotation.replace(". . .", "…").replace("...", "…").replace("(…)", "…");
    let (mut marked, mut kept) = (marked.as_str(), String::new());
    while let Some((before, rest)) = marked.split_once('[')
        && let Some((inside, after)) = rest.split_once(']')
    {
        // A changed letter takes the rest of its word with it.
        let is_letters = !inside.is_empty() && inside.chars().all(char::is_alphabetic);
        kept.extend([if is_letters { before.trim_end_matches(continues_word) } else { before }, "…"]);
        marked = if is_letters { after.trim_start_matches(continues_word) } else { after };
    }
    kept.push_str(marked);
    let trimmed = kept.split('…').map(|part| part.trim_matches(|c: char| c.is_whitespace() || ".,;:".contains(c)));
    trimmed.filter(|part| part.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}

fn judge<'t>(
    text: &'t SourceText,
    source: &Source<'_>,
    fragments: &[String],
    cited: Option<PageRange>,
    is_trusted: bool,
) -> (Verdict, Option<&'t Place>) {
    let verdict = |span: Range<usize>| {
        let number = |at: usize| printed(text.place_at(at)?)?.parse::<u32>().ok().filter(|_| is_trusted);
        let verdict = match (cited, number(span.start)) {
            (None, _) => Verdict::Verified,
            (Some(_), None) => Verdict::PageUnknown,
            (Some(cited), Some(first))
                if first <= cited.last && cited.first <= number(span.end - 1).unwrap_or(first) =>
            {
                Verdict::Verified
            }
            _ => Verdict::WrongPage,
        };
        (verdict, text.place_at(span.start))
    };
    spans(source, fragments).into_iter().map(verdict).min_by_key(|it| it.0).unwrap_or((Verdict::NotInSource, None))
}

/// Returns each stretch of the source that has all the fragments in their order.
fn spans(source: &Source<'_>, fragments: &[String]) -> Vec<Range<usize>> {
    let places =
        |fragment: &String| source.find_all(fragment).iter().flatten().map(zk_verify::Quote::span).collect::<Vec<_>>();
    let mut spans = fragments.first().map(places).unwrap_or_default();
    for fragment in fragments.iter().skip(1) {
        let next = if spans.is_empty() { break } else { places(fragment) };
        spans.retain_mut(|span| {
            let following = next.get(next.partition_point(|place| place.start < span.end));
            following
                .filter(|place| place.start - span.end <= LONGEST_OMISSION)
                .map(|place| span.end = place.end)
                .is_some()
        });
    }
    spans
}

fn printed(place: &Place) -> Option<&str> {
    match place {
        Place::Page { printed, .. } => printed.as_deref(),
        _ => None,
    }
}
