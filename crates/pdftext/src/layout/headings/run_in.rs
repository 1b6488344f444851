//! Splits off a heading that shares its line with the paragraph, where a number or a bookmark shows it to be one.

use super::super::body::Body;
use super::super::line::{Line, Word, text_of};
use super::super::piece::{Piece, Role};
use super::super::text;
use super::Bookmarks;
use crate::raw::Tag;

/// A run-in heading ends within this many lines.
const MOST_LINES: usize = 3;

pub(super) fn split(pieces: &mut Vec<Piece>, bookmarks: &Bookmarks, body: &Body) {
    for piece in std::mem::take(pieces) {
        match end_of_heading(&piece, bookmarks, body) {
            Some((line, word, depth)) => pieces.extend(cut(piece, line, word, depth)),
            None => pieces.push(piece),
        }
    }
}

/// The line and the word at which the paragraph starts, and the heading's depth.
fn end_of_heading(piece: &Piece, bookmarks: &Bookmarks, body: &Body) -> Option<(usize, usize, u8)> {
    if !piece.is_running_text() || body.outsizes(piece.size()) {
        return None;
    }
    let number = text::section_number(&piece.first().text).map(|(depth, _)| depth);
    let places = piece
        .lines
        .iter()
        .take(MOST_LINES)
        .enumerate()
        .flat_map(|(row, line)| line.words.iter().enumerate().map(move |(at, word)| (row, at, word)));
    let mut places = places.skip(usize::from(number.is_some()));
    let (_, _, opening) = places.next()?;
    let face = opening.style.face;
    let is_plain = |word: &Word| word.style.face == body.style.face;
    if is_plain(opening) || !(face.bold || face.italic || number.is_some()) || text::starts_lowercase(&opening.text) {
        return None;
    }
    let (row, at, next) = places.find(|(_, at, word)| {
        is_plain(word) && (word.spaced || *at == 0) && word.text.contains(char::is_alphanumeric)
    })?;
    let heading = piece.lines[..row]
        .iter()
        .map(|line| line.text.clone())
        .chain([text_of(&piece.lines[row].words[..at])])
        .collect::<Vec<_>>()
        .join(" ");
    let closed = text::ends_clause(heading.trim_end()) || !text::starts_lowercase(&next.text);
    let numbered = number.filter(|&depth| depth > 1 && text::ends_clause(heading.trim_end()));
    Some((row, at, numbered.or_else(|| bookmarks.depth(&heading).filter(|_| closed))?))
}

fn cut(mut piece: Piece, row: usize, at: usize, depth: u8) -> [Piece; 2] {
    let mut rest: Vec<Line> = piece.lines.split_off(row);
    if at > 0 {
        let (head, tail) = rest[0].words.split_at(at);
        piece.lines.push(rest[0].with_words(head.to_vec()));
        rest[0] = rest[0].with_words(tail.to_vec());
    }
    piece.lines[0].tag = Tag::Heading(depth);
    [
        Piece::new(Role::Text, piece.page, piece.lines),
        Piece { ends_full: piece.ends_full, ..Piece::new(Role::Text, piece.page, rest) },
    ]
}
