//! Tells what each block of a document is for: abstract, body, matter about its making, or the reference list.

use std::ops::Range;

use zk_sources::{Block, BlockKind, Document, Kind};

use crate::{cues, text};

/// A paragraph of this many words, with little punctuation, is running text wherever it stands.
const PROSE_WORDS: usize = 35;

/// Names, addresses and reference entries have at least this many punctuation marks for each word.
const LISTING_PUNCTUATION: f32 = 0.25;

/// An abstract longer than this has run on into the body, for want of a heading.
const LONGEST_ABSTRACT_WORDS: usize = 450;

/// An abstract that has no label is at least this long.
const UNLABELLED_ABSTRACT_WORDS: usize = 50;

/// The most headings of a level that only sets off the abstract, the thanks and the references.
const FRONT_AND_BACK_HEADINGS: usize = 4;

/// What a block does in its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Abstract,
    Keywords,
    Introduction,
    Methods,
    Findings,
    Conclusion,
    /// Running text under any other heading, or under none.
    Body,
    Appendix,
    /// A heading, table, caption, footnote or formula.
    Aside,
    /// Authors, addresses, licences, thanks.
    Imprint,
    Reference,
}

impl Role {
    pub(crate) fn is_prose(self) -> bool {
        !matches!(self, Self::Keywords | Self::Aside | Self::Imprint | Self::Reference)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) range: Range<usize>,
    pub(crate) role: Role,
    pub(crate) is_heading: bool,
    /// The words of the main heading that it stands under.
    pub(crate) heading: Option<Range<usize>>,
}

pub(crate) fn parts(document: &Document) -> Vec<Part> {
    let text = document.text();
    let mut parts = Vec::new();
    let main_level = main_level(text, document.blocks());
    let references = document.references();
    let mut main = None;
    let mut inherited = Role::Body;
    // The level of the heading that opens the referees' reports, while they last.
    let mut reviews: Option<u8> = None;
    for section in document.blocks().chunk_by(|_, next| level(next).is_none()) {
        let heading = section.first().and_then(|first| Some((level(first)?, heading_words(text, first))));
        let lower = heading.as_ref().map(|(_, words)| name_of(&text[words.clone()])).unwrap_or_default();
        let is_reference_list = heading.is_some() && references.covers(section[0].range.start);
        if let Some((level, _)) = &heading {
            let opens_reviews = cues::PEER_REVIEW.open(&lower) && section[0].range.start * 3 > text.len();
            reviews = reviews.filter(|opened| opened < level).or(opens_reviews.then_some(*level));
        }
        let named = if is_reference_list {
            Some(Role::Reference)
        } else if reviews.is_some() {
            Some(Role::Imprint)
        } else {
            named_role(&lower, section[0].range.start * 3 < text.len())
        };
        if let Some((level, words)) = heading.filter(|(_, words)| !is_row_of_marks(&text[words.clone()])) {
            let is_main_part = matches!(named, Some(Role::Introduction | Role::Conclusion | Role::Appendix));
            let in_abstract =
                inherited == Role::Abstract && level > main_level && named.is_some() && is_brief(text, section);
            if !in_abstract && (level <= main_level || is_main_part || !is_body(inherited)) {
                main = (level > 1 || main_level == 1).then(|| unnumbered(text, words));
                inherited = named.unwrap_or(Role::Body);
            }
        }
        let role = match named {
            Some(role @ (Role::Reference | Role::Imprint)) => role,
            _ if inherited == Role::Reference => Role::Body,
            _ => inherited,
        };
        add_section(text, section, role, main.as_ref(), &mut parts);
    }
    // A list need not have a heading, and may have headings within it.
    for part in parts.iter_mut().filter(|part| references.covers(part.range.start)) {
        part.role = Role::Reference;
    }
    if document.kind == Kind::Pdf {
        mark_front_matter(text, &mut parts);
    }
    // A bibliography that was added as a source is all that there is to read.
    if parts.iter().all(|part| part.is_heading || part.role == Role::Reference) {
        parts.iter_mut().for_each(|part| part.role = if part.is_heading { Role::Aside } else { Role::Body });
    }
    parts
}

fn is_body(role: Role) -> bool {
    role.is_prose() && role != Role::Abstract
}

fn is_brief(text: &str, section: &[Block]) -> bool {
    section.len() == 2 && text::word_count(&text[section[1].range.clone()]) < LONGEST_ABSTRACT_WORDS / 3
}

fn level(block: &Block) -> Option<u8> {
    if let BlockKind::Heading { level } = block.kind { Some(level) } else { None }
}

/// The level of the introduction or else the highest that divides the document, as a lone title does not.
fn main_level(text: &str, blocks: &[Block]) -> u8 {
    let introduces =
        |block: &&Block| level(block).is_some() && name_of(&text[heading_words(text, block)]).starts_with("introdu");
    let count = |wanted: u8| blocks.iter().filter(|block| level(block) == Some(wanted)).count();
    let dividing = (1..=6).find(|level| count(*level) > if *level == 1 { 2 } else { 1 }).unwrap_or(2);
    let introduction = blocks.iter().filter(introduces).filter_map(level).find(|level| count(*level) > 2);
    introduction.filter(|_| count(dividing) <= FRONT_AND_BACK_HEADINGS).unwrap_or(dividing)
}

fn heading_words(text: &str, block: &Block) -> Range<usize> {
    let words = text[block.range.clone()].trim_start_matches('#').trim();
    let start = text::offset_in(text, words);
    start..start + words.len()
}

/// Leaves out the "2.1." of a heading.
fn unnumbered(text: &str, heading: Range<usize>) -> Range<usize> {
    let is_number = |first: &str| first.ends_with('.') && first.chars().all(|c| c.is_ascii_digit() || c == '.');
    match text[heading.clone()].split_once(' ') {
        Some((first, rest)) if is_number(first) => heading.end - rest.len()..heading.end,
        _ => heading,
    }
}

/// A heading in lower case, without its number.
fn name_of(heading: &str) -> String {
    let unnumbered = match heading.split_once([' ', '、']) {
        Some((first, rest)) if first.chars().all(|c| "IVX.一二三四五六七八九十".contains(c)) => rest,
        _ => heading,
    };
    unnumbered.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase()
}

fn named_role(name: &str, is_early: bool) -> Option<Role> {
    let is_short = text::word_count(name) <= 6;
    Some(match name {
        _ if cues::ABSTRACT.has(name) && (is_early || name == "abstract") => Role::Abstract,
        _ if cues::ABSTRACT.has(name) => Role::Conclusion,
        _ if cues::KEYWORDS.has(name) => Role::Keywords,
        _ if cues::APPENDIX.open(name) || (cues::LEGENDS.has(name) && !is_early) => Role::Appendix,
        _ if !is_short => return None,
        _ if cues::BACK_MATTER.open(name) => Role::Imprint,
        _ if cues::CONCLUSION.are_in(name) => Role::Conclusion,
        _ if cues::FINDINGS.open(name) => Role::Findings,
        _ if cues::METHODS.are_in(name) => Role::Methods,
        _ if cues::INTRODUCTION.has(name) => Role::Introduction,
        _ => return None,
    })
}

fn is_text(block: &Block) -> bool {
    matches!(block.kind, BlockKind::Paragraph | BlockKind::ListItem | BlockKind::Quote)
}

pub(crate) fn has_year(text: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && ["18", "19", "20"].iter().any(|it| digits.starts_with(it));
    text.split(|c: char| !c.is_ascii_digit()).any(is_year)
}

fn punctuation(text: &str) -> f32 {
    text.matches(['.', ',', ';', ':', '(', '，', '．']).count() as f32 / text::word_count(text).max(1) as f32
}

fn is_running_text(text: &str) -> bool {
    text::word_count(text) >= PROSE_WORDS && punctuation(text) < LISTING_PUNCTUATION && !is_mostly_names(text)
}

fn is_mostly_names(text: &str) -> bool {
    let capitalised = text::spaced_words(text).filter(|word| word.starts_with(char::is_uppercase)).count();
    capitalised * 5 > text::word_count(text) * 3
}

/// Returns the length of a label such as "Abstract:" or "【摘要】" at the start of a block.
pub(crate) fn label(block: &str, labels: text::Phrases) -> Option<usize> {
    let words = block.trim_start_matches(['[', '【']);
    let length = labels.opening(&text::head(words, 30).to_lowercase())?;
    let rest = words.get(length..)?;
    let after = rest.trim_start_matches([':', '：', '.', '—', '–', '-', ']', '】', ' ', '\n']);
    let is_set_off =
        !rest[..rest.len() - after.len()].trim_matches(' ').is_empty() || !after.starts_with(char::is_lowercase);
    is_set_off.then_some(block.len() - after.len())
}

fn add_section(text: &str, section: &[Block], mut role: Role, heading: Option<&Range<usize>>, parts: &mut Vec<Part>) {
    let mut abstract_words = 0;
    for block in section {
        let words = &text[block.range.clone()];
        let opening = text::head(words, 60).trim_start_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        match role {
            Role::Reference if cues::APPENDIX.open(&opening) => role = Role::Appendix,
            Role::Abstract if abstract_words > LONGEST_ABSTRACT_WORDS => role = Role::Body,
            _ => {}
        }
        let own = match block.kind {
            BlockKind::Reference => Role::Reference,
            BlockKind::Peripheral => Role::Imprint,
            BlockKind::Heading { .. } | BlockKind::Footnote if role == Role::Reference => role,
            BlockKind::Heading { .. } => Role::Aside,
            _ if role == Role::Reference && is_text(block) && !is_running_text(words) => role,
            _ if label(words, cues::KEYWORDS).is_some() => Role::Keywords,
            _ if cues::IMPRINT_STARTS.open(&opening) && !opening.starts_with("corresponding ") => Role::Imprint,
            _ if is_imprint(words) => Role::Imprint,
            _ if !is_text(block) || is_caption(&opening) || is_table_note(words) => Role::Aside,
            _ if role == Role::Reference => Role::Appendix,
            _ if block.range.start * 3 < text.len() && label(words, cues::ABSTRACT).is_some() => Role::Abstract,
            _ => role,
        };
        let follows_label = parts.last().is_some_and(|last| {
            last.role == Role::Keywords && label(&text[last.range.clone()], cues::KEYWORDS) == Some(last.range.len())
        });
        let own = if follows_label && is_text(block) { Role::Keywords } else { own };
        match own {
            Role::Abstract => abstract_words += text::word_count(words),
            Role::Keywords if role == Role::Abstract || role == Role::Keywords => role = Role::Body,
            _ => {}
        }
        let is_heading = level(block).is_some();
        parts.push(Part { range: block.range.clone(), role: own, is_heading, heading: heading.cloned() });
    }
}

fn is_imprint(block: &str) -> bool {
    if text::word_count(block) > LONGEST_ABSTRACT_WORDS / 3 && !is_mostly_names(block) {
        return false;
    }
    let lower = block.to_lowercase();
    cues::IMPRINT.are_in(&lower) || (is_mostly_names(block) && cues::AFFILIATION.are_in(&lower))
}

/// A stored text does not say which paragraphs are captions.
pub(crate) fn is_caption(opening: &str) -> bool {
    let after = cues::FLOATS.opening(opening).map(|length| opening[length..].trim_start().trim_start_matches('s'));
    after.is_some_and(|after| {
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.len() < after.len() && rest.trim_start().starts_with(['.', ':', '|', '–', '-'])
    })
}

/// Whether it starts as the note under a table does: "b Adjusted for age."
fn is_table_note(block: &str) -> bool {
    matches!(block.as_bytes(), [b'a'..=b'h', b' ', b'A'..=b'Z', ..])
}

/// Whether a heading is a row of single marks, such as "X X X X", which a reader took from a diagram.
fn is_row_of_marks(heading: &str) -> bool {
    let marks: Vec<&str> = heading.split_whitespace().collect();
    marks.len() > 3 && marks[1..].iter().all(|mark| mark.len() == 1 && *mark == marks[1])
}

/// Before a paper's first section stand its authors and imprint, and perhaps an abstract with no label.
fn mark_front_matter(text: &str, parts: &mut [Part]) {
    let starts_paper = |part: &Part| matches!(part.role, Role::Abstract | Role::Introduction);
    let Some(first) = parts.iter().position(starts_paper).filter(|at| parts[*at].range.start * 3 < text.len()) else {
        return;
    };
    let has_abstract = parts.iter().any(|part| part.role == Role::Abstract);
    let is_running = |part: &Part| part.role == Role::Body && is_running_text(&text[part.range.clone()]);
    let length = |part: &Part| text::word_count(&text[part.range.clone()]);
    let unlabelled: usize = parts[..first].iter().filter(|part| is_running(part)).map(length).sum();
    let is_abstract = !has_abstract && (UNLABELLED_ABSTRACT_WORDS..=LONGEST_ABSTRACT_WORDS).contains(&unlabelled);
    for part in parts[..first].iter_mut().filter(|part| part.role == Role::Body) {
        part.role = match is_running(part) {
            true if is_abstract => Role::Abstract,
            true => Role::Body,
            false => Role::Imprint,
        };
    }
}
