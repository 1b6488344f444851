//! Proposes the regions between horizontal rules of the same length.

use super::super::captions::Subject;
use super::super::line::Line;
use super::super::text;
use super::Scene;
use super::rules::Rule;
use crate::Rect;

/// The narrowest table, in points.
const NARROWEST: f32 = 60.0;
/// How far the ends of a table's rules may differ, in points.
const SAME_END: f32 = 6.0;
/// With more long rules a sheet is a drawing.
const MOST_RULES: usize = 600;
/// A piece of a line with this many bytes reads as prose.
const PROSE_BYTES: usize = 32;

/// What stands between two rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Band {
    /// Cells parted by vertical lines.
    Walled,
    /// Cells parted by white space.
    Spaced,
    /// A double rule, or a row of one cell: part of a table only between other rows.
    Plain,
    /// Prose, a caption, or the space between two tables.
    Foreign,
}

/// The largest come first.
pub(super) fn regions(scene: &Scene<'_>) -> Vec<Rect> {
    let long = scene.rules.across.iter().filter(|rule| rule.length() >= NARROWEST);
    let mut stacks: Vec<Vec<Rule>> = Vec::new();
    for &rule in long.take(MOST_RULES) {
        let matches =
            |stack: &&mut Vec<Rule>| (stack[0].from - rule.from).abs().max((stack[0].to - rule.to).abs()) < SAME_END;
        match stacks.iter_mut().find(matches) {
            Some(stack) => stack.push(rule),
            None => stacks.push(vec![rule]),
        }
    }
    let mut regions: Vec<Rect> = stacks.iter().flat_map(|stack| in_stack(scene, stack)).collect();
    regions.sort_by(|a, b| b.area().total_cmp(&a.area()));
    regions
}

fn in_stack(scene: &Scene<'_>, stack: &[Rule]) -> Vec<Rect> {
    let (left, right) = (stack[0].from - 1.0, stack[0].to + 1.0);
    let rects = stack.windows(2).map(|pair| Rect::new(left, pair[0].at, right, pair[1].at));
    let mut bands: Vec<(Rect, Band)> = rects.map(|rect| (rect, judge(scene, rect))).collect();
    // Between two boxed tables, whatever stands outside the boxes parts them.
    for at in 1..bands.len().saturating_sub(1) {
        let boxed = |at: usize| bands[at].1 == Band::Walled && scene.rules.frames(bands[at].0);
        let is_open = bands[at].1 == Band::Plain && !scene.rules.frames(bands[at].0) && bands[at].0.height() > 5.0;
        if is_open
            && boxed(at - 1)
            && boxed(at + 1)
            && bands[at].0.height() > 1.3 * bands[at - 1].0.height().min(bands[at + 1].0.height())
        {
            bands[at].1 = Band::Foreign;
        }
    }
    let region = |run: &[(Rect, Band)]| {
        let is_row = |&(rect, band): &(Rect, Band)| band != Band::Plain || (scene.rules.frames(rect) && run.len() > 2);
        let (first, last) = (run.iter().position(is_row)?, run.iter().rposition(is_row)?);
        run.iter().any(|(_, band)| *band != Band::Plain).then(|| extended(scene, run[first].0.union(run[last].0)))
    };
    bands.split(|(_, band)| *band == Band::Foreign).filter_map(region).collect()
}

fn judge(scene: &Scene<'_>, band: Rect) -> Band {
    let lines: Vec<&Line> = scene
        .lines_in(Rect { x0: f32::MIN, x1: f32::MAX, ..band })
        .filter(|line| line.rect.x_overlap(band) > 0.0)
        .collect();
    let sticks_out = lines.iter().any(|line| {
        line.rect.x_overlap(band) < line.rect.width() - 2.0 * line.size() && line.rect.x_overlap(band) > line.size()
    });
    let is_walled = scene.rules.walls_in(band).iter().any(|wall| wall.overlap(band.y0, band.y1) > 0.7 * band.height());
    let has_caption = scene.captions.iter().any(|(_, at)| band.holds_middle_of(*at));
    if is_walled && !sticks_out {
        return Band::Walled;
    }
    let em = lines.first().map_or(scene.body.size(), |line| line.size());
    let rows: Vec<&[&Line]> = lines.chunk_by(|a, b| b.baseline - a.baseline < 0.5 * em).collect();
    let is_cell = |line: &&&Line| line.words.len() > 1 || text::marker(&line.text).is_none();
    let split_rows = rows.iter().filter(|row| row.iter().filter(is_cell).count() >= 2).count();
    let empty = band.height() - Rect::around(lines.iter().map(|line| line.rect)).height().max(0.0);
    if sticks_out || has_caption || is_prose(scene, &lines, band) {
        Band::Foreign
    } else if split_rows > 0
        && (4 * split_rows >= rows.len() || lines.iter().all(|line| line.rect.width() < 0.8 * band.width()))
        && empty < 6.0 * em
    {
        Band::Spaced
    } else if rows.len() <= 2 && empty < 2.2 * em {
        Band::Plain
    } else {
        Band::Foreign
    }
}

/// Whether the band holds paragraphs, in one column or several.
fn is_prose(scene: &Scene<'_>, lines: &[&Line], band: Rect) -> bool {
    let long = || lines.iter().filter(|line| line.text.len() >= PROSE_BYTES);
    let across = long().filter(|line| line.rect.width() > 0.85 * band.width()).count();
    let small = long().all(|line| scene.body.outsizes(line.size())) || scene.caption_of(band) == Some(Subject::Table);
    let wide = long().filter(|line| line.rect.width() > 0.4 * band.width()).count();
    (across >= 2 && 5 * across >= lines.len())
        || (lines.len() >= 6 && 10 * wide >= lines.len() * if small { 8 } else { 6 })
}

/// Adds the rows above the first rule and below the last: a head without a top rule, an unshaded last row.
fn extended(scene: &Scene<'_>, mut region: Rect) -> Rect {
    const MOST_ROWS: usize = 60;
    let em = scene.lines_in(region).next().map_or(scene.body.size(), Line::size);
    let is_boxed = scene.rules.frames(region);
    for downwards in [true, false] {
        for _ in 0..if is_boxed {
            0
        } else if downwards {
            MOST_ROWS
        } else {
            1
        } {
            let (y0, y1) =
                if downwards { (region.y1, region.y1 + 1.9 * em) } else { (region.y0 - 1.5 * em, region.y0) };
            let strip = Rect { y0, y1, x0: f32::MIN, x1: f32::MAX };
            let lines: Vec<&Line> = scene.lines_in(strip).filter(|line| line.rect.x_overlap(region) > 0.0).collect();
            let row = Rect::around(lines.iter().map(|line| line.rect));
            let is_cell =
                |line: &&Line| line.rect.width() < 0.45 * region.width() && (line.size() - em).abs() < 0.15 * em;
            let side_by_side =
                lines.iter().any(|line| line.rect.x0 > lines[0].rect.x1 || line.rect.x1 < lines[0].rect.x0);
            let is_prose = lines.iter().all(|line| line.text.len() >= PROSE_BYTES);
            let has_caption = scene.captions.iter().any(|(_, at)| row.holds_middle_of(*at));
            if !side_by_side
                || is_prose
                || has_caption
                || !lines.iter().all(is_cell)
                || row.x_overlap(region) < row.width() - em
            {
                break;
            }
            region = Rect { x0: region.x0, x1: region.x1, ..region.union(row) };
        }
    }
    region
}
