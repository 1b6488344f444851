//! Reads words that are drawn as outlines, and have an unpainted copy for selection.
//!
//! Chromium prints bold words so when their font has no bold face. They are often a paper's title and all its headings.

use crate::Rect;
use crate::geometry::Turn;
use crate::raw::{Glyph, Shape, ShapeKind, Visibility};

/// How far the ink of letters reaches above the baseline, below it, and beyond the ends of a run, in em.
const ABOVE: f32 = 1.1;
const BELOW: f32 = 0.4;
const BEYOND: f32 = 0.3;
/// A lower curve is no letter, in em.
const LOWEST_LETTER: f32 = 0.4;
/// Curves span at least this share of a run. The rest is spaces, and letters such as "I" that are plain bars.
const LEAST_CURVED: f32 = 0.5;
/// So many shapes are tried for one run, which keeps the time linear on a page full of drawings.
const MOST_TRIED: usize = 500;

/// Makes each run of unpainted glyphs that curves of its size trace into bold text, and removes those drawings.
pub(super) fn reveal(glyphs: &mut [Glyph], shapes: &mut Vec<Shape>) {
    let mut by_top: Vec<usize> = (0..shapes.len()).filter(|at| shapes[*at].kind != ShapeKind::Image).collect();
    by_top.sort_by(|a, b| shapes[*a].rect.y0.total_cmp(&shapes[*b].rect.y0));
    let mut is_letter = vec![false; shapes.len()];
    for run in glyphs.chunk_by_mut(continues).filter(|run| is_unpainted(&run[0])) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let (em, end) = (first.style.size, last.x + last.width);
        let room = Rect::new(first.x - BEYOND * em, first.y - ABOVE * em, end + BEYOND * em, first.y + BELOW * em);
        let level = &by_top[by_top.partition_point(|at| shapes[*at].rect.y0 < room.y0)..];
        let tried = level.iter().copied().take_while(|at| shapes[*at].rect.y0 <= room.y1).take(MOST_TRIED);
        let inside: Vec<usize> = tried.filter(|at| room.contains(shapes[*at].rect)).collect();
        let is_curved = |shape: &Shape| shape.kind == ShapeKind::Curve && shape.rect.height() >= LOWEST_LETTER * em;
        let curved: f32 = inside.iter().map(|at| shapes[*at]).filter(is_curved).map(|it| it.rect.width()).sum();
        if curved > 0.0 && curved >= LEAST_CURVED * (end - first.x) {
            for glyph in run {
                glyph.visibility = Visibility::Shown;
                glyph.style.face.bold = true;
            }
            for at in inside {
                is_letter[at] = true;
            }
        }
    }
    let mut is_letter = is_letter.into_iter();
    shapes.retain(|_| is_letter.next() == Some(false));
}

fn is_unpainted(glyph: &Glyph) -> bool {
    glyph.visibility == Visibility::Unpainted && glyph.turn == Turn::Upright
}

fn continues(glyph: &Glyph, next: &Glyph) -> bool {
    let em = glyph.style.size;
    is_unpainted(glyph)
        && is_unpainted(next)
        && glyph.style.size == next.style.size
        && (next.y - glyph.y).abs() < 0.1 * em
        && (glyph.x..=glyph.x + glyph.width + em).contains(&next.x)
}
