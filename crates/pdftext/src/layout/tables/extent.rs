//! Follows a table beyond its first and last rule.

use super::super::line::Line;
use super::Scene;
use super::ruled::{PROSE_BYTES, WALL_SHARE, is_split, parts_text, sticks_out};
use crate::Rect;

/// The widest gap between two rows, in em.
const ROW_GAP: f32 = 1.7;
const MOST_ROWS: usize = 200;
/// With no more rows between its rules than this, only a table's head is ruled.
const HEAD_ROWS: usize = 3;

/// Adds what the vertical lines still span, a head without a rule above it, and rows without one below.
pub(super) fn complete(scene: &Scene<'_>, ruled: Rect) -> Rect {
    let walls = scene.rules.walls_in(ruled);
    let top = walls.iter().map(|wall| wall.from).fold(ruled.y0, f32::min);
    let bottom = walls.iter().map(|wall| wall.to).fold(ruled.y1, f32::max);
    let spanned = Rect { y0: top, y1: bottom, ..ruled };
    let beside = scene.lines_across(spanned);
    let is_clear = !beside.iter().any(|line| sticks_out(line, spanned))
        && walls.iter().all(|wall| wall.length() < WALL_SHARE * spanned.height() || parts_text(*wall, &beside))
        && !scene.captions.iter().any(|(_, caption)| spanned.holds_middle_of(*caption));
    let mut region = if is_clear { spanned } else { ruled };
    let lines = scene.lines_across(region);
    let em = lines.first().map_or(scene.body.size(), |line| line.size());
    if lines.chunk_by(|a, b| b.baseline - a.baseline < 0.5 * em).count() <= HEAD_ROWS {
        region = with_open_foot(scene, region);
    }
    if scene.rules.frames(region) && !walls.is_empty() {
        return region;
    }
    let is_row = |row: &[&Line]| {
        is_split(row)
            && row.iter().all(|line| line.rect.width() < 0.45 * region.width())
            && fits(scene, row, region, em)
    };
    let above = scene.lines_across(Rect { y0: region.y0 - 1.5 * em, y1: region.y0, ..region });
    let below = next_row(scene, region, em);
    let rows = [above, below].into_iter().filter(|row| is_row(row)).flatten();
    Rect { x0: region.x0, x1: region.x1, ..rows.fold(region, |region, line| region.union(line.rect)) }
}

/// Adds rows below for as long as they look like the table's, up to the last one of several cells.
pub(super) fn with_open_foot(scene: &Scene<'_>, head: Rect) -> Rect {
    let first = scene.lines_across(Rect { y1: head.y1 + 3.0 * scene.body.size(), ..head });
    let Some(em) = first.first().map(|line| line.size()) else { return head };
    let mut seen = head;
    let mut sure = head;
    let mut wide_rows = 0;
    for _ in 0..MOST_ROWS {
        let row = next_row(scene, seen, em);
        let is_wide = row.iter().any(|line| line.rect.width() > 0.8 * head.width());
        wide_rows = if is_wide { wide_rows + 1 } else { 0 };
        if row.is_empty() || wide_rows > 1 || !fits(scene, &row, head, em) {
            break;
        }
        let rect = Rect::around(row.iter().map(|line| line.rect));
        let wraps = seen == sure && rect.y0 - seen.y1 < 0.4 * em && !is_wide && !scene.rules.closes(seen, rect.mid_y());
        seen.y1 = rect.y1.max(seen.y1 + 1.0);
        if is_split(&row) || wraps {
            sure = seen;
        }
    }
    sure
}

fn next_row<'s>(scene: &'s Scene<'_>, region: Rect, em: f32) -> Vec<&'s Line> {
    let mut lines = scene.lines_across(Rect { y0: region.y1, y1: region.y1 + (ROW_GAP + 0.5) * em, ..region });
    let baseline = lines.first().map_or(0.0, |line| line.baseline);
    lines.retain(|line| line.baseline < baseline + 0.5 * em);
    lines
}

fn fits(scene: &Scene<'_>, row: &[&Line], region: Rect, em: f32) -> bool {
    let is_prose = |line: &&Line| {
        line.text.len() >= PROSE_BYTES
            && scene.body.is_sized_as(line.size())
            && line.rect.width() > 0.4 * region.width()
    };
    let is_caption = |line: &&Line| scene.captions.iter().any(|(_, caption)| *caption == line.rect);
    row.iter().any(|line| (line.size() - em).abs() < 0.1 * em)
        && !row.iter().all(is_prose)
        && !row.iter().any(|line| sticks_out(line, region) || is_caption(line))
}
