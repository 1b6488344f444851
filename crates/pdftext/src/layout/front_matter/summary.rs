//! The abstract, without the notices around it, and the keywords.

use super::super::body::{Body, same_size};
use super::super::hyphens::Vocabulary;
use super::super::markdown::reflow;
use super::super::piece::{Piece, Role};
use super::super::text;
use super::{Passage, authors, names};

/// All in lower case.
const ABSTRACT_LABELS: &[&str] = &[
    "abstract",
    "a b s t r a c t",
    "summary",
    "synopsis",
    "resumo",
    "resumen",
    "résumé",
    "riassunto",
    "zusammenfassung",
    "kurzfassung",
    "samenvatting",
    "streszczenie",
    "özet",
    "abstrak",
    "аннотация",
    "摘要",
    "摘 要",
    "要旨",
    "概要",
    "초록",
];
const KEYWORD_LABELS: &[&str] = &[
    "keywords",
    "key words",
    "key-words",
    "keyword",
    "index terms",
    "additional key words and phrases",
    "palavras-chave",
    "palabras clave",
    "mots-clés",
    "mots clés",
    "schlüsselwörter",
    "schlagwörter",
    "ключевые слова",
    "关键词",
    "キーワード",
];
/// How the parts of a structured abstract start.
const PARTS: &[&str] = &[
    "background",
    "introduction",
    "context",
    "objective",
    "aim",
    "purpose",
    "motivation",
    "rationale",
    "design",
    "study design",
    "research design",
    "setting",
    "participants",
    "patients",
    "material",
    "method",
    "approach",
    "intervention",
    "main ",
    "measure",
    "outcome",
    "result",
    "finding",
    "principal finding",
    "discussion",
    "conclusion",
    "interpretation",
    "significance",
    "implication",
    "case ",
];
/// How the notices of a first page start.
const NOTICES: &[&str] = &[
    "©",
    "ª",
    "c©",
    "copyright",
    "received",
    "accepted",
    "published",
    "edited",
    "editor",
    "academic editor",
    "reviewed",
    "correspond",
    "funding",
    "competing",
    "conflict",
    "data availab",
    "open access",
    "this is an open",
    "this article is",
    "this work is licensed",
    "permission to make",
    "licen",
    "doi",
    "http",
    "pacs",
    "jel",
    "msc",
    "ams ",
    "subjects",
    "ccs concepts",
    "categories and subject",
    "abbreviations",
    "trial registration",
    "article history",
    "e-mail",
    "email",
    "supplementary",
    "electronic supplementary",
    "importance ",
    "mathematics subject",
    "peer review",
];
/// What publishers append to the abstract's own paragraph.
const TAILS: &[&str] = &[
    "©",
    "ª 20",
    "Copyright ",
    "(C) 20",
    "(c) 20",
    "Published by ",
    "This article is protected",
    "Keywords:",
    "Key words:",
    "KEYWORDS",
    "DOI:",
];
/// An abstract without a label has at least this many bytes, and none has more than that.
const LEAST_BYTES: usize = 250;
const MOST_BYTES: usize = 5000;
/// Without a heading or a change of type to end it, an abstract has no more paragraphs than this.
const MOST_PARAGRAPHS: usize = 5;

pub(super) fn find(passages: &[Passage<'_>], title_page: u32, body: &Body, vocabulary: &Vocabulary) -> Option<String> {
    // A summary at the end of a short paper is no abstract, so the search ends where the text starts.
    let is_introduction = |passage: &Passage<'_>| {
        is_heading(passage) && passage.lower.ends_with("introduction") && passage.first().page > title_page
    };
    let front = &passages[..passages.iter().position(is_introduction).unwrap_or(passages.len())];
    let labelled = front.iter().position(|passage| after_label(&passage.text, ABSTRACT_LABELS).is_some());
    let start = labelled.or_else(|| unlabelled(passages, title_page, body))?;
    let mut summary = String::new();
    for passage in extent(&passages[start..], body) {
        let whole = whole_text(passage, vocabulary);
        let own = if summary.is_empty() { after_label(&whole, ABSTRACT_LABELS).unwrap_or(&whole) } else { &whole };
        if !own.is_empty() {
            summary.push_str(own);
            summary.push_str(if is_heading(passage) && !own.ends_with(['.', ':']) { ": " } else { " " });
        }
    }
    let tail = TAILS.iter().filter_map(|tail| summary.rfind(tail)).filter(|&at| 2 * at > summary.len()).min();
    let summary = summary[..tail.unwrap_or(summary.len())].trim_end_matches([' ', '\u{FFFD}']);
    (text::word_count(summary) >= 12 && summary.len() <= MOST_BYTES).then(|| summary.to_owned())
}

fn whole_text(passage: &Passage<'_>, vocabulary: &Vocabulary) -> String {
    reflow(passage.pieces.iter().flat_map(|piece| &piece.lines), vocabulary)
}

fn is_heading(passage: &Passage<'_>) -> bool {
    matches!(passage.first().role, Role::Heading(_))
}

/// What follows the label that the text starts with. In "Abstract algebra is", the first word is no label.
fn after_label<'t>(text: &'t str, labels: &[&str]) -> Option<&'t str> {
    let is_label = |label: &&&str| text.get(..label.len()).is_some_and(|start| start.to_lowercase() == **label);
    let label = labels.iter().find(is_label)?;
    let after = &text[label.len()..];
    let rest = after.trim_start_matches([' ', ':', '.', '—', '–', '-', '|', '：', '】']);
    let is_set_off = rest.is_empty()
        || after.trim_start().len() > rest.len()
        || (after.starts_with(' ') && !text::starts_lowercase(rest));
    let is_capitals = text::is_capitals(&text[..label.len()]) && after.starts_with(' ');
    let is_capitalised = !text::starts_lowercase(text) || rest.is_empty();
    // Keywords are often in lower case, and no sentence starts with their label.
    (is_capitalised && (is_set_off || is_capitals || labels == KEYWORD_LABELS)).then_some(rest)
}

fn is_notice(passage: &Passage<'_>) -> bool {
    let piece = passage.first();
    let commas = passage.text.matches(',').count();
    let is_address = authors::is_affiliation(&passage.text) && 45 * commas > passage.text.len();
    let is_licence = passage.has_any(&["creative commons", "all rights reserved"]) && !piece.is_prose();
    let is_note = text::starts_with_note_mark(&passage.text);
    passage.starts_with_any(NOTICES) || passage.is_citation() || is_licence || is_note || is_address
}

/// Whether it opens a part of a structured abstract, as "Methods:" does.
fn is_part(passage: &Passage<'_>) -> bool {
    let opening = after_label(&passage.text, ABSTRACT_LABELS).unwrap_or(&passage.text);
    let label = &opening[..opening.find([':', '.']).unwrap_or(opening.len())];
    let is_bold = passage.first().first().words[0].style != passage.first().style;
    let lower = label.to_lowercase();
    PARTS.iter().any(|part| lower.starts_with(part)) && (text::word_count(label) <= 5 || is_bold)
}

/// The first paragraph under the title, if it is set apart from the text or the keywords or a heading follow it.
fn unlabelled(passages: &[Passage<'_>], title_page: u32, body: &Body) -> Option<usize> {
    let title = passages.iter().position(|passage| passage.first().role == Role::Heading(1))?;
    let is_paragraph = |passage: &Passage<'_>| {
        let piece = passage.first();
        let is_long = passage.text.len() >= LEAST_BYTES || (is_part(passage) && piece.lines.len() > 1);
        piece.role == Role::Text
            && is_long
            && !is_notice(passage)
            && names::in_lines(&piece.lines).len() < 2
            && !passage.has_any(&["creative commons"])
    };
    let mut on_page = (title + 1..passages.len()).take_while(|&at| passages[at].first().page == title_page);
    let at = on_page.find(|&at| is_paragraph(&passages[at]) || is_heading(&passages[at]))?;
    let passage = &passages[at];
    let piece = passage.first();
    if is_heading(passage) {
        let has_more_parts = passages[at + 1..].iter().take(4).any(|next| is_heading(next) && is_part(next));
        return (is_part(passage) && has_more_parts && !passage.lower.ends_with("introduction")).then_some(at);
    }
    let is_set_apart = piece.style != body.style || (piece.rect.width() - body.measure).abs() > 0.12 * body.measure;
    let ends = |next: &Passage<'_>| is_heading(next) || after_label(&next.text, KEYWORD_LABELS).is_some();
    let next = passages[at + 1..]
        .iter()
        .find(|next| !is_notice(next) && !matches!(next.first().role, Role::Aside(_) | Role::Footnote));
    (is_set_apart || is_part(passage) || next.is_some_and(ends)).then_some(at)
}

/// The passages of the abstract that starts with the first.
fn extent<'p, 'b>(passages: &'p [Passage<'b>], body: &Body) -> Vec<&'p Passage<'b>> {
    let mut taken: Vec<&Passage<'_>> = Vec::new();
    let mut last_text: Option<&Piece> = None;
    let mut is_structured = false;
    let mut has_concluded = false;
    for passage in passages {
        let piece = passage.first();
        let is_label = after_label(&passage.text, ABSTRACT_LABELS) == Some("");
        let is_beside = last_text
            .is_some_and(|last| last.rect.x_overlap(piece.rect) < 0.0 && !same_size(last.size(), piece.size()));
        let is_outside = matches!(piece.role, Role::Aside(_) | Role::Footnote | Role::Caption(_) | Role::Table(_));
        if (is_label && last_text.is_none()) || is_beside || is_outside {
            continue;
        }
        let is_other = is_notice(passage) || after_label(&passage.text, KEYWORD_LABELS).is_some();
        let Some(last) = last_text else {
            // Keywords and dates may stand between the label and the text, in a column of their own.
            if is_part(passage)
                || (!is_other && !is_heading(passage) && piece.bytes() > 100)
                || after_label(&passage.text, ABSTRACT_LABELS).is_some()
            {
                is_structured |= is_part(passage);
                taken.push(passage);
                last_text = passage.pieces.last().filter(|_| !is_heading(passage) && passage.text.len() > 40);
            } else if is_heading(passage) && text::section_number(&passage.text).is_some() {
                break;
            }
            continue;
        };
        let follows_heading = taken.last().is_some_and(|before| is_heading(before) || before.text.len() <= 40);
        let has_results = taken.iter().any(|part| part.starts_with_any(&["method", "result", "finding", "conclusion"]));
        let opens_text = passage.starts_with_any(&["background", "introduction"]) && (has_results || taken.len() > 2);
        if is_structured && !has_concluded && is_other && last.rect.x_overlap(piece.rect) < 0.0 {
            continue;
        }
        let goes_on = if is_other || after_label(&passage.text, ABSTRACT_LABELS).is_some() {
            false
        } else if is_structured && is_part(passage) {
            !opens_text
        } else {
            let gap = piece.rect.y0 - last.rect.y1;
            let is_next = piece.page > last.page || gap < 1.6 * last.size() || follows_heading;
            let is_alike = same_size(piece.size(), last.size()) && piece.style.face == last.style.face;
            let is_as_wide = piece.lines.len() == 1
                || last.lines.len() == 1
                || (piece.rect.width() - last.rect.width()).abs() < 0.1 * last.rect.width();
            piece.is_running_text()
                && is_next
                && is_alike
                && is_as_wide
                && (piece.is_prose() || text::ends_clause(&passage.text))
        };
        if !goes_on {
            return taken;
        }
        has_concluded |= passage.starts_with_any(&["conclusion", "interpretation"]);
        taken.push(passage);
        if !is_heading(passage) && passage.text.len() > 40 {
            last_text = passage.pieces.last();
        }
        if !is_structured && taken.len() > MOST_PARAGRAPHS {
            break;
        }
    }
    // Nothing showed its end, so what is set as the text is cannot be told from the text.
    if !is_structured && taken.first().is_some_and(|first| first.first().style == body.style) {
        taken.truncate(1);
    }
    taken
}

pub(super) fn keywords(passages: &[Passage<'_>], vocabulary: &Vocabulary) -> Vec<String> {
    const MOST_KEYWORDS: usize = 30;
    const MOST_WORDS: usize = 10;
    let Some(at) = passages.iter().position(|passage| after_label(&passage.text, KEYWORD_LABELS).is_some()) else {
        return Vec::new();
    };
    let is_alone = after_label(&passages[at].text, KEYWORD_LABELS) == Some("");
    let Some(passage) = passages.get(at + usize::from(is_alone)).filter(|passage| !(is_alone && is_heading(passage)))
    else {
        return Vec::new();
    };
    let mut whole = whole_text(passage, vocabulary);
    let separator =
        ['·', '•', '|', ';', '；', ',', '，', '、'].into_iter().find(|&separator| whole.contains(separator));
    if separator.is_none() {
        // One keyword a line.
        whole = passage.first().lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    }
    let list = after_label(&whole, KEYWORD_LABELS).unwrap_or(&whole);
    let keywords = list.split(separator.unwrap_or('\n')).map(|keyword| keyword.trim_matches([' ', '.', '。', '\n']));
    let keywords: Vec<&str> = keywords.filter(|keyword| !keyword.is_empty()).collect();
    let is_list =
        keywords.len() <= MOST_KEYWORDS && keywords.iter().all(|keyword| text::word_count(keyword) <= MOST_WORDS);
    if is_list { keywords.into_iter().map(str::to_owned).collect() } else { Vec::new() }
}
