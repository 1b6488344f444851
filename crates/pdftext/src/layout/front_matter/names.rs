//! Reads the names of people from lines of text.

use super::super::line::{Line, Word};
use super::super::piece::Piece;
use super::super::{headings, script, text};

/// Lower-case words within names.
const PARTICLES: &[&str] = &[
    "de", "da", "do", "dos", "das", "del", "della", "di", "du", "van", "von", "der", "den", "ten", "ter", "la", "le",
    "el", "al", "bin", "e", "y",
];
/// What stands before a name, as keys.
const HONORIFICS: &[&str] = &[
    "dr",
    "prof",
    "professor",
    "pd",
    "mr",
    "mrs",
    "ms",
    "sir",
    "dame",
    "rev",
    "hon",
    "dra",
    "profa",
    "mag",
    "univprof",
    "dipling",
    "dring",
    "med",
    "iur",
    "jur",
    "phil",
    "rer",
    "nat",
    "habil",
    "hc",
    "em",
    "ra",
    "and",
    "by",
    "e",
    "y",
];
const DEGREES: &[&str] = &[
    "md", "phd", "msc", "mph", "bsc", "rn", "ms", "ma", "mba", "jr", "dr", "prof", "member", "ieee", "fellow", "senior",
];
/// Beginnings of words that no name has.
const NOT_NAMES: &[&str] = &[
    "univ",
    "institu",
    "depart",
    "school",
    "college",
    "facul",
    "centre",
    "center",
    "laborat",
    "lab",
    "hospital",
    "research",
    "academy",
    "society",
    "journal",
    "science",
    "technolog",
    "engineering",
    "abstract",
    "article",
    "received",
    "accepted",
    "published",
    "editor",
    "correspond",
    "keywords",
    "open",
    "access",
    "review",
    "author",
    "national",
    "street",
    "corporation",
    "foundation",
    "introduction",
    "volume",
    "january",
    "february",
    "september",
    "october",
    "november",
    "december",
    "the",
    "for",
    "of",
    "inc",
    "ltd",
    "usa",
    "group",
    "team",
    "draft",
    "press",
    "edition",
    "kapitel",
    "chapter",
    "version",
    "online",
];
/// What marks an affiliation or a note.
pub(super) const MARKS: &str = "*∗†‡§¶#✉⋆☆☯\u{FFFD}";
pub(super) const MOST_AUTHORS: usize = 200;

pub(super) fn is_marked(lines: &[Line]) -> bool {
    lines.iter().flat_map(|line| &line.words).any(|word| word.is_shifted())
}

/// The names in the leading lines, if they hold little else.
pub(super) fn in_lines(lines: &[Line]) -> Vec<String> {
    let mut listed = String::new();
    let mut after_affiliation = false;
    for line in lines.iter().take(MOST_AUTHORS / 4) {
        let mut text = without_marks(line);
        // One author a line, as in "A. Example, Example University".
        if let Some((first, rest)) = text.split_once(',')
            && (line.text.contains('@') || line.style.face.bold)
            && count_names(rest).0 == 0
            && rest.split_whitespace().any(|word| text::letters(word) > 3 && !is_name_word(word))
        {
            text = first.to_owned();
        }
        let (names, mut others) = count_names(&text);
        // One name with its mark and then a town, as in "Ada Example,¹ Vienna".
        let first = parts(&text).next().and_then(name);
        if names == 1
            && others == 1
            && line.words.iter().any(Word::is_shifted)
            && let Some(first) = first
        {
            text = first;
            others = 0;
        }
        // A list with commas can wrap within a name; one name a line has none.
        let has_commas = listed.contains(',');
        let is_cut_name =
            || text.split([' ', ',', ';']).all(|word| word.is_empty() || is_name_word(word) || word == "and");
        let is_dated = before_affiliation(line)
            .iter()
            .any(|word| !word.is_shifted() && word.text.len() > 1 && word.text.parse::<u32>().is_ok());
        if is_dated || !(names > others || (has_commas && others <= 2 && is_cut_name())) {
            if listed.is_empty() {
                break;
            }
            // More authors may follow an affiliation, but only initials tell them from more of the address.
            after_affiliation = true;
            if let Some(first) = parts(&text).next().and_then(name).filter(|name| name.contains(". ")) {
                listed.extend([";", &first, ";"]);
            }
            continue;
        }
        if after_affiliation && !text.contains(". ") {
            continue;
        }
        let ends_whole = listed
            .rsplit([',', ';'])
            .next()
            .and_then(name)
            .is_some_and(|last| last.split(' ').count() >= 2 && !last.ends_with('.'));
        let starts_whole = parts(&text).next().and_then(name).is_some_and(|first| !text::starts_lowercase(&first));
        let goes_on = has_commas
            && !(ends_whole && starts_whole)
            && (text.contains(',') || text.contains(" and ") || !text.contains(' '));
        let after_particle = listed.rsplit(' ').next().is_some_and(|word| PARTICLES.contains(&word));
        if !listed.ends_with('-') {
            listed.push(if goes_on || after_particle || text::starts_lowercase(&text) { ' ' } else { ';' });
        }
        listed += &text;
    }
    let (names, others) = count_names(&listed);
    if names > others { parts(&listed).filter_map(name).map(in_usual_case).collect() } else { Vec::new() }
}

/// Makes "Ada O’Example" of a name that is printed all in capitals.
fn in_usual_case(name: String) -> String {
    if name.contains(char::is_lowercase) {
        return name;
    }
    let mut cased = String::with_capacity(name.len());
    for letter in name.chars() {
        if cased.ends_with(char::is_alphabetic) { cased.extend(letter.to_lowercase()) } else { cased.push(letter) }
    }
    cased
}

/// How many parts of the text are names, and how many are something else than a name or a degree.
fn count_names(text: &str) -> (usize, usize) {
    let counted = parts(text)
        .filter(|part| !part.split(' ').all(|word| word.is_empty() || DEGREES.contains(&text::key(word).as_str())));
    let counted: Vec<&str> = counted.collect();
    let names = counted.iter().filter(|part| name(part).is_some()).count();
    (names, counted.len() - names)
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split([',', ';', '&', '·', '•', '|', '、', '，']);
    pieces
        .flat_map(|part| part.split(" and "))
        .flat_map(|part| part.split(" AND "))
        .flat_map(|part| part.split(" und "))
        .map(str::trim)
        .filter(|part| text::letters(part) > 1)
}

/// The line with a comma in place of each affiliation mark, and a semicolon in place of each wide gap.
fn without_marks(line: &Line) -> String {
    let mut text = String::new();
    let mut right = f32::MAX;
    for word in before_affiliation(line) {
        text += if word.x0 - right > 0.9 * line.size() {
            "; "
        } else if word.spaced {
            " "
        } else {
            ""
        };
        right = word.x1;
        if word.is_shifted()
            || word.text.contains('@')
            || word.text.contains("://")
            || matches!(word.text.as_str(), "(" | ")")
            || word.style.size < 0.66 * line.size()
        {
            text.push(',');
        } else {
            text.extend(word.text.chars().map(|c| if c.is_numeric() || MARKS.contains(c) { ',' } else { c }));
        }
    }
    text.trim().to_owned()
}

/// The words up to an address far to the right, or an affiliation in smaller type after a comma.
fn before_affiliation(line: &Line) -> &[Word] {
    let words = &line.words[..];
    let is_far = |pair: &[Word]| pair[1].x0 - pair[0].x1 > 2.0 * line.size();
    let address =
        words.windows(2).rposition(is_far).filter(|&at| words[at + 1..].iter().any(|word| word.text.contains('@')));
    let shrinks = |pair: &[Word]| {
        pair[0].text.ends_with(',')
            && !pair[0].is_shifted()
            && !pair[1].is_shifted()
            && text::letters(&pair[1].text) > 2
            && pair[1].style.size < 0.93 * words[0].style.size
    };
    &words[..address.or_else(|| words.windows(2).position(shrinks)).map_or(words.len(), |at| at + 1)]
}

fn is_name_word(word: &str) -> bool {
    let lower = word.to_lowercase();
    let is_spelled = word.chars().all(|c| c.is_alphabetic() || "-.'’".contains(c));
    let is_common = NOT_NAMES
        .iter()
        .any(|start| if start.len() <= 4 && *start != "univ" { lower == *start } else { lower.starts_with(start) });
    let is_capitalised = word.starts_with(char::is_uppercase)
        || word.split(['-', '\'', '’']).skip(1).any(|part| part.starts_with(char::is_uppercase));
    is_spelled && !is_common && (is_capitalised || PARTICLES.contains(&word))
}

pub(super) fn name(part: &str) -> Option<String> {
    let mut words: Vec<&str> = part.split_whitespace().collect();
    words.drain(..words.iter().take_while(|word| is_honorific(word)).count());
    if let Some(last) = words.last_mut().filter(|last| text::letters(last) > 3) {
        *last = last.trim_end_matches(['.', '\'', '’']);
    }
    let name = words.join(" ");
    let is_ideographic = (2..=4).contains(&name.chars().count()) && name.chars().all(script::is_cjk);
    let has_surname = words.iter().any(|word| text::letters(word) >= 2 && !word.ends_with('.'));
    let is_name = (2..=6).contains(&words.len())
        && has_surname
        && words.iter().all(|word| is_name_word(word))
        && words.last().is_some_and(|word| !PARTICLES.contains(word));
    let is_heading = text::section_number(&name).is_some_and(|(_, title)| headings::is_section_name(&text::key(title)));
    ((is_name || is_ideographic) && !is_heading).then_some(name)
}

/// Initials such as `E.` or `P.D.` and given names such as `Nat` are spelled like some of them, but are none.
fn is_honorific(word: &str) -> bool {
    let is_initials = word.contains('.') && !word.contains(char::is_lowercase);
    let is_given_name = !word.ends_with('.') && ["Nat", "Phil", "Mag", "Hon", "Em", "Ra", "E", "Y"].contains(&word);
    !is_initials && !is_given_name && HONORIFICS.contains(&text::key(word).as_str())
}

/// Whether a piece can only be a list of people: it has their honorifics, initials or affiliation marks.
pub(super) fn is_surely_people(piece: &Piece) -> bool {
    let words = || piece.lines.iter().flat_map(|line| &line.words);
    let marks = words().filter(|word| word.is_shifted()).count();
    let is_initial =
        |word: &Word| word.text.len() == 2 && word.text.ends_with('.') && word.text.starts_with(char::is_uppercase);
    let is_titled = ["Dr.", "Prof."].contains(&piece.first().words[0].text.as_str());
    (marks >= 2 || is_titled || words().any(is_initial)) && !in_lines(&piece.lines).is_empty()
}
