//! Reading order. The order in which a page is drawn is right more often than any geometry,
//! so it is changed only where it contradicts the page.

use super::body::{Body, same_size};
use super::piece::{Piece, Role};
use super::script;

/// More pieces than this are a map or a chart, and stay as they are drawn.
const MOST_PIECES: usize = 400;
/// The same for the search for columns, whose work is cubic.
const MOST_PARAGRAPHS: usize = 80;

pub(super) fn sort(mut pieces: Vec<Piece>, body: &Body) -> Vec<Piece> {
    pieces.sort_by_key(Piece::sequence);
    if pieces.len() > MOST_PIECES {
        return pieces;
    }
    let in_flow: Vec<bool> =
        pieces.iter().map(|piece| piece.is_running_text() && !body.outsizes(piece.size())).collect();
    let prose: Vec<usize> = (0..pieces.len()).filter(|&at| in_flow[at] && pieces[at].is_prose()).collect();
    let by_columns = prose.len() <= MOST_PARAGRAPHS && columns_are_swapped(&pieces, &prose);
    let mut later: Vec<Vec<usize>> = vec![Vec::new(); pieces.len()];
    let mut waiting = vec![0_usize; pieces.len()];
    for (a, first) in pieces.iter().enumerate() {
        for (b, second) in pieces.iter().enumerate() {
            let leftwards = by_columns && in_flow[a] && in_flow[b] && is_column_before(first, second, &pieces);
            // Text that was drawn down one column and then the next runs on past a figure across both.
            let runs_past = in_flow[b] && is_float(first) && a > b && runs_past(first, &pieces[b + 1..a], second, body);
            if (is_above(first, second) && !runs_past) || leftwards {
                later[a].push(b);
                waiting[b] += 1;
            }
        }
    }
    let mut pieces: Vec<Option<Piece>> = pieces.into_iter().map(Some).collect();
    let mut sorted = Vec::with_capacity(pieces.len());
    while let Some(next) = next_piece(&pieces, &waiting, &later) {
        later[next].iter().for_each(|&other| waiting[other] -= 1);
        sorted.extend(pieces[next].take());
    }
    sorted
}

/// The first piece that is left, or else what it waits for.
fn next_piece(pieces: &[Option<Piece>], waiting: &[usize], later: &[Vec<usize>]) -> Option<usize> {
    let left = || (0..pieces.len()).filter(|&at| pieces[at].is_some());
    let first = left().next()?;
    let free = left().find(|&at| waiting[at] == 0).unwrap_or(first);
    // A heading that is drawn late comes just before the text under it, unless that text waits for much more.
    let blocker = left().find(|&at| waiting[at] == 0 && waiting[first] == 1 && later[at].contains(&first));
    Some(blocker.unwrap_or(free))
}

fn is_float(piece: &Piece) -> bool {
    matches!(piece.role, Role::Caption(_) | Role::Table(_) | Role::Aside(_))
}

fn runs_past(float: &Piece, drawn_between: &[Piece], text: &Piece, body: &Body) -> bool {
    drawn_between.iter().take(20).any(|other| {
        body.is_sized_as(other.size())
            && other.rect.y1 < float.rect.y0
            && other.rect.x0 > text.rect.x1
            && other.is_prose()
    })
}

fn is_above(first: &Piece, second: &Piece) -> bool {
    first.rect.x_overlap(second.rect) > 1.0
        && first.rect.y0 < second.rect.y0
        && first.rect.y_overlap(second.rect) < 0.5 * first.size().min(second.size())
}

/// Whether some paragraph is drawn before one of the same size that stands beside it on the left.
fn columns_are_swapped(pieces: &[Piece], prose: &[usize]) -> bool {
    prose.iter().enumerate().any(|(place, &earlier)| {
        let right = &pieces[earlier];
        !script::runs_from_right(&right.first().text)
            && prose[place + 1..].iter().map(|&later| &pieces[later]).any(|left| {
                left.rect.x1 <= right.rect.x0
                    && left.rect.y_overlap(right.rect) > left.size()
                    && same_size(left.size(), right.size())
                    && left.rect.width() > 0.7 * right.rect.width()
            })
    })
}

/// Whether `first` is to the left of `second`, with nothing across both between them.
fn is_column_before(first: &Piece, second: &Piece, pieces: &[Piece]) -> bool {
    let (left, right) = (first.rect, second.rect);
    let (top, bottom) = (left.y1.min(right.y1), left.y0.max(right.y0));
    left.x1 <= right.x0
        && (first.is_prose() && second.is_prose())
        && !pieces.iter().map(|piece| piece.rect).any(|across| {
            across.x_overlap(left) > 0.0 && across.x_overlap(right) > 0.0 && (top..bottom).contains(&across.mid_y())
        })
}
