//! The text of a page that runs one way, with the page's shapes turned to match.

use std::ops::Range;

use super::line::Line;
use super::page::PageLines;
use crate::Rect;
use crate::geometry::Turn;
use crate::raw::Shape;

/// Neighbours looked at for one line; it bounds the work on a page that is one pile of text.
const MOST_NEIGHBOURS: usize = 128;

pub(super) struct Sheet {
    /// The page, from 1.
    pub(super) page: u32,
    pub(super) turn: Turn,
    pub(super) bounds: Rect,
    /// Sorted by baseline.
    pub(super) lines: Vec<Line>,
    /// Text that runs another way, such as the labels of an axis.
    pub(super) sideways: Vec<Line>,
    pub(super) shapes: Vec<Shape>,
    /// As [`PageLines::decoration`]. The rules of a table that fills page after page are among them.
    pub(super) decoration: Vec<Shape>,
    /// Whether an image lies under the whole page.
    pub(super) scanned: bool,
}

impl Sheet {
    pub(super) fn new(page: &PageLines, number: u32, mut lines: Vec<Line>, others: Vec<Line>) -> Self {
        sort(&mut lines);
        let turn = lines.first().map_or(Turn::Upright, |line| line.turn);
        let turned =
            |shapes: &[Shape]| shapes.iter().map(|shape| Shape { rect: turn.upright(shape.rect), ..*shape }).collect();
        Self {
            page: number,
            turn,
            bounds: turn.upright(page.bounds),
            lines,
            sideways: others.into_iter().map(|line| line.seen_from(turn)).collect(),
            shapes: turned(&page.shapes),
            decoration: turned(&page.decoration),
            scanned: page.scanned,
        }
    }
}

pub(super) fn sort(lines: &mut [Line]) {
    lines.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
}

/// The indices of the sorted `lines` whose baseline is from `top` to `bottom`.
pub(super) fn between(lines: &[Line], top: f32, bottom: f32) -> Range<usize> {
    let start = lines.partition_point(|line| line.baseline < top);
    start..lines.partition_point(|line| line.baseline <= bottom).max(start)
}

/// The indices of the sorted `lines` whose baseline is within `reach` of that of the line `at`, itself included.
pub(super) fn around(lines: &[Line], at: usize, reach: f32) -> Range<usize> {
    let near = between(lines, lines[at].baseline - reach, lines[at].baseline + reach);
    near.start.max(at.saturating_sub(MOST_NEIGHBOURS))..near.end.min(at + MOST_NEIGHBOURS)
}
