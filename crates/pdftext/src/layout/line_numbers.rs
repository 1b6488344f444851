//! Sets aside the line numbers of a manuscript.

use super::line::Line;
use super::page::PageLines;
use crate::{DropReason, Rect};

/// A page has at least this many, or half as many where only every fifth line is numbered.
const LEAST: usize = 10;
/// The bytes of a line of prose beside them, which a table's numbered rows lack.
const PROSE_BYTES: usize = 40;

pub(super) fn strip(page: &mut PageLines) {
    let number = |(at, line): (usize, &Line)| Some((at, line.text.parse::<u32>().ok()?, line.rect));
    let mut numbers: Vec<(usize, u32, Rect)> = page.lines.iter().enumerate().filter_map(number).collect();
    if numbers.len() < LEAST / 2 {
        return;
    }
    let words = || page.lines.iter().filter(|line| line.text.parse::<u32>().is_err());
    let prose = words().filter(|line| line.text.len() >= PROSE_BYTES).count();
    let mut found = vec![false; page.lines.len()];
    numbers.sort_by(|a, b| a.2.x0.total_cmp(&b.2.x0));
    for column in
        numbers.chunk_by_mut(|a, b| a.2.x_overlap(b.2) > 0.0).filter(|column| column.len() >= LEAST / 2).take(4)
    {
        column.sort_by(|a, b| a.2.y0.total_cmp(&b.2.y0));
        let steps = |step| column.windows(2).filter(|pair| pair[1].1.checked_sub(pair[0].1) == Some(step)).count();
        let strip = Rect::around(column.iter().map(|number| number.2));
        let beside = words().filter(|line| line.text.len() >= PROSE_BYTES && line.rect.y_overlap(strip) > 0.0).count();
        // A numbered list of references has numbers on only some of its lines.
        let every_line = steps(1) >= LEAST && 10 * steps(1) >= 8 * column.len() && is_even(column);
        let every_fifth = 10 * steps(5) >= 7 * column.len() && beside >= 3 * column.len();
        let alone = words().filter(|line| line.rect.x_overlap(strip) > 0.0).count() <= prose / 10;
        if (every_line || every_fifth) && alone && 3 * beside >= column.len() {
            column.iter().for_each(|number| found[number.0] = true);
        }
    }
    page.set_aside(|line| found[line].then_some(Some(DropReason::LineNumber)));
}

/// Whether most numbers follow each other at the least distance that any do.
fn is_even(column: &[(usize, u32, Rect)]) -> bool {
    let mut steps: Vec<f32> = column.windows(2).map(|pair| pair[1].2.y0 - pair[0].2.y0).collect();
    steps.sort_by(f32::total_cmp);
    let usual = steps[steps.len() / 2];
    steps[steps.len() * 2 / 3] < 1.15 * usual
        && steps[steps.len() / 5] > 0.85 * usual
        && usual < 3.0 * column[0].2.height()
}
