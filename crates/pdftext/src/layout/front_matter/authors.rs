//! Reads the authors' names from the lines near the title.

use super::super::body::same_size;
use super::super::line::{Line, Word};
use super::super::paragraphs::is_contents_entry;
use super::super::piece::{Piece, Role};
use super::super::{script, text};

/// Lower-case words within names.
const PARTICLES: &[&str] = &[
    "de", "da", "do", "dos", "das", "del", "della", "di", "du", "van", "von", "der", "den", "ten", "ter", "la", "le",
    "el", "al", "bin", "e", "y",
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
const MOST_AUTHORS: usize = 200;

/// The pieces after the title that are looked at.
const MOST_PIECES: usize = 60;
/// Two capitalised words alone are a name only within this many of them.
const LONE_NAME_PIECES: usize = 5;

/// Lines of one look, with the place of their piece among those near the title.
struct Run<'p> {
    place: usize,
    lines: &'p [Line],
    names: Vec<String>,
}

pub(super) fn find(page: &[&Piece], title: Option<&Piece>, stated: Option<&str>) -> Vec<String> {
    let stated = stated.map(stated_names).unwrap_or_default();
    let printed = title.map(|title| printed_names(page, title, &stated)).unwrap_or_default();
    if !printed.is_empty() {
        return printed;
    }
    // The properties often name whoever made the file, so they count only if the page names the same people.
    let on_page = text::key(&page.iter().map(|piece| piece.text()).collect::<String>());
    let is_printed =
        |name: &String| name.rsplit(' ').next().is_some_and(|surname| on_page.contains(&text::key(surname)));
    if stated.iter().all(is_printed) { stated } else { Vec::new() }
}

/// Whether the first piece names people: several, or one with a mark, an address or an affiliation after it.
pub(in super::super) fn is_byline(pieces: &[Piece]) -> bool {
    const AFFILIATIONS: [&str; 6] = ["@", "Univ", "Institut", "Depart", "Laborator", "College"];
    let opening = &pieces[0].first().text;
    let is_initial = |word: &str| word.len() == 2 && word.ends_with('.') && word.starts_with(char::is_uppercase);
    let lists_initials = opening.contains(',') && opening.split(' ').take(2).any(is_initial);

    let is_affiliated =
        |piece: &Piece| piece.lines.len() < 4 && AFFILIATIONS.iter().any(|word| piece.text().contains(word));
    let names = names_in(&pieces[0].lines).len();
    lists_initials
        || names >= 3
        || (names >= 1 && (is_marked(&pieces[0].lines) || pieces.iter().take(2).any(is_affiliated)))
}

fn stated_names(stated: &str) -> Vec<String> {
    let parts = stated.split([';', ',', '&']).flat_map(|part| part.split(" and "));
    parts.map(name).collect::<Option<_>>().unwrap_or_default()
}

/// The names in the first lines near the title that hold any, and in the later lines of the same look.
fn printed_names(page: &[&Piece], title: &Piece, stated: &[String]) -> Vec<String> {
    let near = near_title(page, title);
    let runs = near
        .iter()
        .enumerate()
        .flat_map(|(place, piece)| piece.lines.chunk_by(look_alike).map(move |lines| (place, lines)));
    let runs: Vec<Run<'_>> = runs
        .map(|(place, lines)| Run { place, lines, names: names_in(lines) })
        .filter(|run| !run.names.is_empty())
        .collect();
    let is_stated = |name: &String| stated.iter().any(|other| text::key(other) == text::key(name));
    let first = (runs.iter().find(|run| run.names.iter().any(is_stated)))
        .or_else(|| runs.iter().take(3).find(|run| run.names.len() > 1 || is_marked(run.lines)))
        .or_else(|| runs.first().filter(|run| run.place < LONE_NAME_PIECES));
    let Some(first) = first else { return Vec::new() };
    let mut alike: Vec<&Run<'_>> = runs.iter().filter(|run| look_alike(&run.lines[0], &first.lines[0])).collect();
    alike.sort_by_key(|run| ((run.lines[0].baseline / 4.0) as i32, run.lines[0].rect.x0 as i32));
    let mut names: Vec<String> = Vec::new();
    for name in alike.iter().flat_map(|run| &run.names).take(MOST_AUTHORS) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    names
}

/// The pieces between the title and the first long paragraph, and then those beside it, as some journals have them.
fn near_title<'p>(page: &[&'p Piece], title: &Piece) -> Vec<&'p Piece> {
    const PARAGRAPH_BYTES: usize = 500;
    let is_under = |piece: &Piece| piece.rect.y0 > title.rect.y0 && piece.rect.x_overlap(title.rect) > 0.0;
    // A list of many authors is long too, but full of commas.
    let is_paragraph = |piece: &Piece| piece.bytes() > PARAGRAPH_BYTES.max(40 * piece.text().matches(',').count());
    let text_starts = page
        .iter()
        .filter(|piece| is_under(piece) && is_paragraph(piece))
        .map(|piece| piece.rect.y0)
        .fold(f32::MAX, f32::min);
    let is_near = |piece: &&Piece| {
        let is_text = piece.role == Role::Text
            || (piece.role == Role::Item && piece.first().text.starts_with(char::is_uppercase));
        is_text
            && piece.turn == title.turn
            && piece.rect.y1 > title.rect.y0 - 4.0 * title.size()
            && piece.rect.y0 < text_starts
    };
    let mut near: Vec<&Piece> =
        page.iter().copied().filter(is_near).filter(|piece| !is_contents_entry(piece.last())).collect();
    near.sort_by_key(|piece| (piece.rect.y0 < title.rect.y1 - 1.0, (piece.rect.y0 / 4.0) as i32, piece.rect.x0 as i32));
    near.truncate(MOST_PIECES);
    near
}

fn is_marked(lines: &[Line]) -> bool {
    lines.iter().flat_map(|line| &line.words).any(|word| word.shifted)
}

/// The names in the leading lines, if they hold little else.
fn names_in(lines: &[Line]) -> Vec<String> {
    let mut listed = String::new();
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
        let (names, others) = count_names(&text);
        // A list with commas can wrap within a name; one name a line has none.
        let has_commas = listed.contains(',');
        let is_cut_name =
            || text.split([' ', ',', ';']).all(|word| word.is_empty() || is_name_word(word) || word == "and");
        let is_dated = before_affiliation(line)
            .iter()
            .any(|word| !word.shifted && word.text.len() > 1 && word.text.parse::<u32>().is_ok());
        if is_dated || !(names > others || (has_commas && others <= 2 && is_cut_name())) {
            break;
        }
        let goes_on = has_commas && (text.contains(',') || text.contains(" and ") || !text.contains(' '));
        let after_particle = listed.rsplit(' ').next().is_some_and(|word| PARTICLES.contains(&word));
        if !listed.ends_with('-') {
            listed.push(if goes_on || after_particle || text::starts_lowercase(&text) { ' ' } else { ';' });
        }
        listed += &text;
    }
    let (names, others) = count_names(&listed);
    if names > others { parts(&listed).filter_map(name).collect() } else { Vec::new() }
}

fn count_names(text: &str) -> (usize, usize) {
    let counted = parts(text)
        .filter(|part| !part.split(' ').all(|word| word.is_empty() || DEGREES.contains(&text::key(word).as_str())));
    counted.fold(
        (0, 0),
        |(names, others), part| if name(part).is_some() { (names + 1, others) } else { (names, others + 1) },
    )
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
        if word.shifted || word.text.contains('@') || word.text.contains("://") || word.style.size < 0.66 * line.size()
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
            && !pair[0].shifted
            && !pair[1].shifted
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

fn name(part: &str) -> Option<String> {
    let mut words: Vec<&str> = part.split_whitespace().collect();
    if words.first().is_some_and(|word| ["and", "by", "By", "Dr.", "Prof.", "e", "y"].contains(word)) {
        words.remove(0);
    }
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
    (is_name || is_ideographic).then_some(name)
}

/// By the first word, since an address in another font can outweigh the name.
fn look_alike(a: &Line, b: &Line) -> bool {
    let look = |line: &Line| line.words.iter().find(|word| !word.shifted).map_or(line.style, |word| word.style);
    look(a).face == look(b).face && same_size(look(a).size, look(b).size)
}
