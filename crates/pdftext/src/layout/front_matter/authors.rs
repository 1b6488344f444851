//! Finds the authors among the lines near the title.

use super::super::body::same_size;
use super::super::line::Line;
use super::super::paragraphs::is_contents_entry;
use super::super::piece::{Piece, Role};
use super::super::text;
use super::Passage;
use super::names::{self, MOST_AUTHORS, is_marked};
use super::year;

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

/// Whether the first piece names people: several, or one with a mark, an address, an affiliation or a date after it.
pub(in super::super) fn is_byline(pieces: &[Piece]) -> bool {
    let opening = &pieces[0].first().text;
    let is_initial = |word: &str| word.len() == 2 && word.ends_with('.') && word.starts_with(char::is_uppercase);
    let lists_initials = opening.contains(',') && opening.split(' ').take(2).any(is_initial);

    let is_affiliated = |piece: &Piece| piece.lines.len() < 4 && is_affiliation(&piece.text());
    let names = names::in_lines(&pieces[0].lines).len();
    lists_initials
        || names >= 3
        || (names >= 1 && (is_marked(&pieces[0].lines) || pieces.iter().take(2).any(is_affiliated)))
        || is_dated_byline(pieces)
}

/// Whether the first piece has names and the second a date in the same type, as LaTeX sets them under a title.
pub(super) fn is_dated_byline(pieces: &[Piece]) -> bool {
    matches!(pieces, [people, date, ..]
        if people.style == date.style && year::is_date(date) && !names::in_lines(&people.lines).is_empty())
}

pub(super) fn is_affiliation(text: &str) -> bool {
    ["@", "Univ", "Institut", "Depart", "Laborator", "College"].iter().any(|word| text.contains(word))
}

/// The names after a label, as cover sheets and reports have them.
pub(super) fn labelled(imprint: &[&Passage<'_>]) -> Vec<String> {
    const LABELS: [&str; 5] = ["Author(s):", "Authors:", "Author:", "By ", "by "];
    let lines =
        imprint.iter().flat_map(|passage| passage.first().lines.iter().take(3).filter(|_| passage.text.len() < 300));
    let listed = lines.filter_map(|line| LABELS.iter().find_map(|label| line.text.strip_prefix(label)));
    // A date may follow, as in "By Ada Example on May 14".
    let mut found = listed.map(|listed| stated_names(listed.split(" on ").next().unwrap_or(listed)));
    found.find(|names| !names.is_empty()).unwrap_or_default()
}

fn stated_names(stated: &str) -> Vec<String> {
    let parts = stated.split([';', ',', '&']).flat_map(|part| part.split(" and "));
    parts.map(names::name).collect::<Option<_>>().unwrap_or_default()
}

/// The names in the first lines near the title that hold any, and in the later lines of the same look.
fn printed_names(page: &[&Piece], title: &Piece, stated: &[String]) -> Vec<String> {
    let near = near_title(page, title);
    let runs = near
        .iter()
        .enumerate()
        .flat_map(|(place, piece)| piece.lines.chunk_by(look_alike).map(move |lines| (place, lines)));
    let runs: Vec<Run<'_>> = runs
        .map(|(place, lines)| Run { place, lines, names: names::in_lines(lines) })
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

/// By the first word, since an address in another font can outweigh the name.
fn look_alike(a: &Line, b: &Line) -> bool {
    let look = |line: &Line| line.words.iter().find(|word| !word.is_shifted()).map_or(line.style, |word| word.style);
    look(a).face == look(b).face && same_size(look(a).size, look(b).size)
}
