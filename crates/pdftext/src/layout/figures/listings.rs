//! Figures that are text in a frame or between two rules, as algorithms and examples are.

use super::super::body::Body;
use super::super::piece::{Piece, Role};
use super::super::sheet::Sheet;
use crate::Rect;
use crate::raw::ShapeKind;

/// How far above its caption the frame ends, in em.
const CAPTION_GAP: f32 = 2.5;
const NARROWEST: f32 = 100.0;
/// How far the ends of the top and bottom rule may differ, in points.
const SAME_END: f32 = 2.0;
const MOST_RULES: usize = 200;

/// The frame that ends just above a caption, if it holds lines of text and no drawing.
pub(super) fn above(sheet: &Sheet, pieces: &[Piece], caption: Rect, body: &Body) -> Option<Rect> {
    let long = sheet.shapes.iter().filter(|shape| shape.kind == ShapeKind::Rule && shape.rect.width() >= NARROWEST);
    let mut rules: Vec<Rect> = long
        .map(|shape| shape.rect)
        .filter(|rule| rule.y1 <= caption.y0 && rule.x_overlap(caption) > 0.0)
        .take(MOST_RULES)
        .collect();
    rules.sort_by(|a, b| b.y0.total_cmp(&a.y0));
    let bottom = *rules.first().filter(|rule| caption.y0 - rule.y1 < CAPTION_GAP * body.size())?;
    let matches = |rule: &&Rect| (rule.x0 - bottom.x0).abs().max((rule.x1 - bottom.x1).abs()) < SAME_END;
    let mut tops = rules.iter().filter(matches).skip_while(|rule| bottom.y0 - rule.y0 < 2.0 * body.size());
    let mut frame = bottom.union(*tops.next()?);
    // The listing's title may have a rule of its own above it.
    if let Some(&title_rule) = tops.next().filter(|rule| frame.y0 - rule.y0 < 1.8 * body.size()) {
        frame = frame.union(title_rule);
    }
    let inside = || pieces.iter().filter(|piece| frame.holds_middle_of(piece.rect));
    let is_drawn = |kind| matches!(kind, ShapeKind::Curve | ShapeKind::Image);
    let has_drawing = sheet.shapes.iter().any(|shape| is_drawn(shape.kind) && frame.holds_middle_of(shape.rect));
    let is_foreign = |piece: &Piece| {
        matches!(piece.role, Role::Caption(_) | Role::Table(_))
            || piece.rect.x_overlap(frame) < piece.rect.width() - 5.0
    };
    let inked: f32 = inside().map(|piece| piece.rect.area()).sum();
    (inked > 0.25 * frame.area() && !has_drawing && !inside().any(is_foreign)).then_some(frame)
}
