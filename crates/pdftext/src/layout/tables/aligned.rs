//! Proposes the regions in which short pieces of text stand in rows, with no rules to mark them.

use super::super::line::Line;
use super::Scene;
use crate::Rect;

/// A piece of a line with this many bytes is prose, or a cell that only rules could prove to be one.
const PROSE_BYTES: usize = 42;
/// The widest gap between two rows, in em.
const ROW_GAP: f32 = 1.9;
/// Rows of one cell, such as a group's title, that may follow each other.
const LONE_ROWS: usize = 2;

/// Rows that follow each other so far.
struct Run {
    /// Up to the last row of several cells.
    rect: Rect,
    bottom: f32,
    split_rows: usize,
    lone_rows: usize,
}

pub(super) fn regions(scene: &Scene<'_>) -> Vec<Rect> {
    let (mut open, mut regions): (Vec<Run>, Vec<Rect>) = (Vec::new(), Vec::new());
    let mut close = |run: Run| regions.extend((run.split_rows >= 3).then(|| run.rect.grown(1.0)));
    for level in scene.sheet.lines.chunk_by(|a, b| b.baseline - a.baseline < 0.25 * a.size()) {
        let mut level: Vec<&Line> = level.iter().collect();
        level.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
        // Cells of one row are drawn near each other in time; the neighbouring column's lines are not.
        let same_row = |a: &&Line, b: &&Line| {
            a.sequence.abs_diff(b.sequence) <= 6
                || !is_prose(a)
                    && !is_prose(b)
                    && b.rect.x0 - a.rect.x1 < 5.0 * a.size()
                    && a.text.len().max(b.text.len()) < 16
        };
        for row in level.chunk_by(same_row) {
            let (rect, em) = (Rect::around(row.iter().map(|line| line.rect)), row[0].size());
            let is_split = row.len() >= 2
                && row.iter().filter(|line| is_prose(line)).count()
                    < row.len() - 1 + usize::from(row.iter().all(|line| !is_prose(line)));
            let interrupts = (!is_split && row.iter().any(|line| is_prose(line)))
                || scene.captions.iter().any(|(_, at)| rect.holds_middle_of(*at));
            let ends = |run: &mut Run| {
                rect.y0 - run.bottom > ROW_GAP * em
                    || (interrupts && run.rect.x_overlap(rect) > 0.0)
                    || run.lone_rows > LONE_ROWS
            };
            open.extract_if(.., ends).for_each(&mut close);
            let has_room = open.len() < 8;
            match open.iter_mut().find(|run| run.rect.x_overlap(rect) > 0.0) {
                _ if interrupts => {}
                Some(run) if is_split => {
                    *run = Run {
                        rect: run.rect.union(rect),
                        bottom: rect.y1,
                        split_rows: run.split_rows + 1,
                        lone_rows: 0,
                    }
                }
                Some(run) => (run.bottom, run.lone_rows) = (rect.y1, run.lone_rows + 1),
                None if is_split && has_room => open.push(Run { rect, bottom: rect.y1, split_rows: 1, lone_rows: 0 }),
                None => {}
            }
        }
    }
    open.into_iter().for_each(close);
    regions
}

fn is_prose(line: &Line) -> bool {
    line.text.len() >= PROSE_BYTES
}
