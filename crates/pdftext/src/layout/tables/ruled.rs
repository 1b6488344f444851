//! Proposes the regions between horizontal rules of the same length.

use super::super::captions::Subject;
use super::super::line::Line;
use super::super::text;
use super::rules::Rule;
use super::{Scene, extent};
use crate::Rect;

/// The narrowest table, in points.
const NARROWEST: f32 = 60.0;
/// How far the ends of a table's rules may differ, in points.
const SAME_END: f32 = 6.0;
/// With more long rules a sheet is a drawing.
const MOST_RULES: usize = 600;
/// The most lines of a cell whose neighbours are all empty.
const LONGEST_LONE_CELL: usize = 12;
/// More rows than this, with no rule between them, may well be a whole page.
const LONGEST_TABLE_BAND: usize = 24;
/// A vertical line counts as a wall of a table if it has this share of the table's height.
pub(super) const WALL_SHARE: f32 = 0.7;
/// A piece of a line with this many bytes reads as prose.
pub(super) const PROSE_BYTES: usize = 32;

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
    regions.extend(scene.captions.iter().filter_map(|&(subject, caption)| under_caption(scene, subject, caption)));
    regions.sort_by(|a, b| b.area().total_cmp(&a.area()));
    regions
}

fn in_stack(scene: &Scene<'_>, stack: &[Rule]) -> Vec<Rect> {
    let left = stack[0].from - 1.0;
    let right = stack[0].to + 1.0;
    let rects = stack.windows(2).map(|pair| Rect::new(left, pair[0].at, right, pair[1].at));
    let mut bands: Vec<(Rect, Band)> = rects.map(|rect| (rect, judge(scene, rect))).collect();
    for at in 1..bands.len().saturating_sub(1) {
        if parts_boxes(scene, [at - 1, at, at + 1].map(|at| bands[at])) {
            bands[at].1 = Band::Foreign;
        }
    }
    let region = |run: &[(Rect, Band)]| {
        let is_row = |&(rect, band): &(Rect, Band)| band != Band::Plain || (scene.rules.frames(rect) && run.len() > 2);
        let first = run.iter().position(is_row)?;
        let last = run.iter().rposition(is_row)?;
        run.iter()
            .any(|(_, band)| *band != Band::Plain)
            .then(|| extent::complete(scene, run[first].0.union(run[last].0)))
    };
    bands.split(|(_, band)| *band == Band::Foreign).filter_map(region).collect()
}

/// Whether the middle band is the space between two boxed tables, and not an unshaded row between shaded ones.
fn parts_boxes(scene: &Scene<'_>, [above, (space, band), below]: [(Rect, Band); 3]) -> bool {
    let is_boxed = |(rect, band): (Rect, Band)| band == Band::Walled && scene.rules.frames(rect);
    let rows = space.height() / above.0.height().min(below.0.height());
    let crosses_wall = || {
        let walls = scene.rules.walls_in(above.0);
        scene
            .lines_in(space)
            .any(|line| walls.iter().any(|wall| (line.rect.x0 + 2.0..line.rect.x1 - 2.0).contains(&wall.at)))
    };
    band != Band::Walled
        && is_boxed(above)
        && is_boxed(below)
        && !scene.rules.frames(space)
        && rows > 1.3
        && (band == Band::Plain || rows > 4.0 || crosses_wall())
}

fn judge(scene: &Scene<'_>, band: Rect) -> Band {
    let lines = scene.lines_across(band);
    let sticks_out = lines.iter().any(|line| sticks_out(line, band));
    let is_wall =
        |wall: &Rule| wall.overlap(band.y0, band.y1) > WALL_SHARE * band.height() && parts_text(*wall, &lines);
    let is_walled = scene.rules.walls_in(band).iter().any(is_wall);
    if is_walled && !sticks_out {
        return Band::Walled;
    }
    let em = lines.first().map_or(scene.body.size(), |line| line.size());
    let rows: Vec<&[&Line]> = lines.chunk_by(|a, b| b.baseline - a.baseline < 0.5 * em).collect();
    let split_rows = rows.iter().filter(|row| is_split(row)).count();
    let empty = band.height() - Rect::around(lines.iter().map(|line| line.rect)).height().max(0.0);
    let widest = rows
        .iter()
        .filter(|row| !is_split(row))
        .copied()
        .flatten()
        .map(|line| line.rect.width() / band.width())
        .fold(0.0, f32::max);
    let has_caption = scene.captions.iter().any(|(_, at)| band.holds_middle_of(*at));
    if sticks_out || has_caption || is_prose(scene, &rows, band) {
        Band::Foreign
    } else if split_rows > 0 && (4 * split_rows >= rows.len() || widest < 0.8) && empty < 6.0 * em {
        Band::Spaced
    } else if (rows.len() <= 2 || widest < 0.4) && empty < 2.2 * em {
        Band::Plain
    } else {
        Band::Foreign
    }
}

/// Whether a vertical line may part cells. One that runs down the margin of a page has all of the text on one side.
pub(super) fn parts_text(wall: Rule, lines: &[&Line]) -> bool {
    lines.len() <= LONGEST_LONE_CELL
        || (lines.iter().any(|line| line.rect.x0 < wall.at) && lines.iter().any(|line| line.rect.x1 > wall.at))
}

pub(super) fn sticks_out(line: &Line, region: Rect) -> bool {
    (line.size()..line.rect.width() - 2.0 * line.size()).contains(&line.rect.x_overlap(region))
}

/// Whether a row has several cells. A bullet is no cell, and the even gaps of a justified line part none.
pub(super) fn is_split(row: &[&Line]) -> bool {
    let is_cell = |line: &&&Line| line.words.len() > 1 || text::marker(&line.text).is_none();
    let has_gutter = |line: &&Line| {
        let gaps = || line.words.windows(2).filter(|pair| pair[1].spaced).map(|pair| pair[1].x0 - pair[0].x1);
        let least = gaps().fold(f32::MAX, f32::min);
        line.style.face.bold && gaps().any(|gap| gap > (0.6 * line.size()).max(2.5 * least))
    };
    row.iter().filter(is_cell).count() >= 2 || row.iter().any(has_gutter)
}

/// Whether the band holds paragraphs, in one column or several.
fn is_prose(scene: &Scene<'_>, rows: &[&[&Line]], band: Rect) -> bool {
    let is_across = |row: &[&Line]| {
        row.iter().any(|line| line.text.len() >= PROSE_BYTES && line.rect.width() > 0.85 * band.width())
    };
    let lines = || rows.iter().copied().flatten();
    // A shaded panel behind a page's columns may be much wider than they are.
    let span = if rows.len() > LONGEST_TABLE_BAND { Rect::around(lines().map(|line| line.rect)) } else { band };
    let wide = || lines().filter(|line| line.text.len() >= PROSE_BYTES && line.rect.width() > 0.4 * span.width());
    let is_likely =
        wide().all(|line| scene.body.outsizes(line.size())) || scene.caption_of(band) == Some(Subject::Table);
    let across = rows.windows(2).filter(|pair| is_across(pair[0]) && is_across(pair[1])).count();
    let allowed_across = if is_likely { rows.len() / 8 } else { 0 };
    let wide_tenths = if is_likely { 8 } else { 6 };
    across > allowed_across || (lines().count() >= 6 && 10 * wide().count() >= wide_tenths * lines().count())
}

/// A table that goes on overleaf has a caption and a rule at its top, and none at its foot.
fn under_caption(scene: &Scene<'_>, subject: Subject, caption: Rect) -> Option<Rect> {
    let reach = super::CAPTION_REACH * scene.body.size();
    let is_under = |rule: &&Rule| {
        (caption.y1..caption.y1 + reach).contains(&rule.at)
            && rule.overlap(caption.x0, caption.x1) > 0.8 * caption.width()
    };
    let rule = scene
        .rules
        .across
        .iter()
        .find(is_under)
        .filter(|rule| subject == Subject::Table && rule.length() >= 2.0 * NARROWEST)?;
    let top = Rect::new(rule.from - 1.0, rule.at, rule.to + 1.0, rule.at);
    Some(extent::with_open_foot(scene, top)).filter(|region| region.height() > 3.0 * scene.body.size())
}
