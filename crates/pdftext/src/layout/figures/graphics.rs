//! Gathers the shapes of a sheet into the drawings and pictures that they form.

use super::super::piece::{Piece, Role};
use super::super::sheet::Sheet;
use crate::Rect;
use crate::raw::ShapeKind;

/// Shapes closer than this are one drawing, in points.
const TOUCHING: f32 = 1.5;
/// Beyond this many drawings, further shapes join the last one.
const MOST_DRAWINGS: usize = 600;
/// A shape that covers this share of the page is its background.
const BACKGROUND: f32 = 0.85;

/// Unites the rectangles that touch.
pub(super) fn unite(rects: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut united: Vec<Rect> = Vec::new();
    for mut rect in rects {
        if united.iter().rev().take(4).any(|known| known.contains(rect)) {
            continue;
        }
        while let Some(at) =
            united.iter().rposition(|known| known.distance(rect) < TOUCHING || united.len() >= MOST_DRAWINGS)
        {
            rect = rect.union(united.swap_remove(at));
        }
        united.push(rect);
    }
    united
}

/// The drawings, without the frames around and the rules within `text`, which is no part of any figure.
pub(super) fn drawings(sheet: &Sheet, text: &[Rect]) -> Vec<Rect> {
    let belongs_to_text = |kind: ShapeKind, rect: Rect| {
        text.iter().any(|&block| {
            let behind = rect.grown(1.0).contains(block)
                && (kind != ShapeKind::Image || rect.area() > 0.5 * sheet.bounds.area());
            let beside = kind == ShapeKind::Rule
                && rect.height() > rect.width()
                && rect.y0 <= block.y0
                && rect.y1 >= block.y1
                && rect.distance(block) < 14.0;
            behind || beside || block.grown(4.0).contains(rect)
        })
    };
    let shapes = sheet.shapes.iter().filter(|shape| shape.rect.area() < BACKGROUND * sheet.bounds.area());
    unite(shapes.filter(|shape| !belongs_to_text(shape.kind, shape.rect)).map(|shape| shape.rect))
}

/// The images, with their tiles put together, that are large enough and are not behind prose or in a table.
pub(super) fn pictures(sheet: &Sheet, pieces: &[Piece], least_side: f32) -> Vec<Rect> {
    let mut pictures =
        unite(sheet.shapes.iter().filter(|shape| shape.kind == ShapeKind::Image).map(|shape| shape.rect));
    pictures.retain(|picture| {
        picture.width().min(picture.height()) >= least_side
            && !pieces
                .iter()
                .any(|piece| picture.contains(piece.rect) && (piece.is_prose() || matches!(piece.role, Role::Table(_))))
    });
    pictures
}

/// The drawings that are made of several curves or slanted lines, as no frame or table is.
pub(in super::super) fn diagrams(sheet: &Sheet) -> Vec<Rect> {
    const LEAST_CURVES: usize = 3;
    const LEAST_SIDE: f32 = 20.0;
    let curves: Vec<Rect> =
        sheet.shapes.iter().filter(|shape| shape.kind == ShapeKind::Curve).map(|shape| shape.rect).collect();
    let mut found = if curves.len() < LEAST_CURVES { Vec::new() } else { drawings(sheet, &[]) };
    found.retain(|drawing| {
        drawing.width().min(drawing.height()) >= LEAST_SIDE
            && curves.iter().filter(|curve| drawing.contains(**curve)).nth(LEAST_CURVES - 1).is_some()
    });
    found
}
