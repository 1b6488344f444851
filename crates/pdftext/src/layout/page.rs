//! The first stage: one page's glyphs to lines, and whether the page can be read at all.

use super::body::totals;
use super::hidden::Sight;
use super::line::Line;
use super::{duplicates, garble, lines, outlines, pi_fonts, ruby, vertical};
use crate::raw::{Glyph, RawPage, Shape, ShapeKind, Visibility};
use crate::{DropReason, PageStatus, Rect};

/// No page is larger than this, in points; the format's own limit is 14,400.
const FARTHEST: f32 = 1e6;

/// An image that covers this share of the page is a scan or a background.
const WHOLE_PAGE: f32 = 0.7;
/// A scan may carry this many characters of real text, such as a stamp or a page number.
const STAMP_CHARACTERS: usize = 12;
/// A page with no text and this many curves may have text drawn as outlines.
const OUTLINED_TEXT_CURVES: usize = 20;

/// Glyphs that are left out, and where they stand on the page.
pub(super) struct Loss {
    pub(super) reason: DropReason,
    pub(super) rect: Rect,
    pub(super) characters: usize,
}

/// Where a line belongs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    Text,
    /// It looks like a header but is not known to recur, so it is kept, out of the text's way.
    Margin,
    Dropped(DropReason),
}

/// A page whose glyphs have become lines.
pub(crate) struct PageLines {
    pub(crate) status: PageStatus,
    pub(super) bounds: Rect,
    /// In the order in which they are drawn.
    pub(super) lines: Vec<Line>,
    /// Lines outside the type area, with the reason to drop them if there is one.
    pub(super) margins: Vec<(Line, Option<DropReason>)>,
    pub(super) shapes: Vec<Shape>,
    /// Shapes that recur from page to page, and so are part of no figure.
    pub(super) decoration: Vec<Shape>,
    pub(super) drawings: usize,
    pub(super) damaged: bool,
    /// Whether an image lies under the whole page.
    pub(super) scanned: bool,
    pub(super) losses: Vec<Loss>,
    /// Glyphs of the kept text that map to no character.
    pub(super) unmapped: usize,
}

impl PageLines {
    pub(crate) fn of(raw: RawPage) -> Self {
        let RawPage { width, height, mut glyphs, mut shapes, drawings, damaged } = raw;
        let side = |length: f32| if length.is_finite() { length.clamp(1.0, FARTHEST) } else { 1.0 };
        let bounds = Rect::new(0.0, 0.0, side(width), side(height));
        shapes.retain(|shape| shape.rect.exists() && bounds.grown(1.0).contains(shape.rect));
        shapes.shrink_to_fit();
        let images = shapes.iter().filter(|shape| shape.kind == ShapeKind::Image);
        let scanned = images.map(|image| image.rect.area()).sum::<f32>() > WHOLE_PAGE * bounds.area();

        let mut losses = Vec::new();
        let sight = Sight::of(&glyphs, &shapes, bounds, scanned);
        if sight.may_have_outlines {
            outlines::reveal(&mut glyphs, &mut shapes);
        }
        remove_hidden(&mut glyphs, &sight, bounds, &mut losses);
        let doubled = duplicates::find(&glyphs);
        remove(&mut glyphs, DropReason::Duplicate, &mut losses, |index, _| doubled[index]);
        pi_fonts::read_signs(&mut glyphs);
        vertical::turn_columns(&mut glyphs);
        mark_fixed_width(&mut glyphs);
        let mut lines = lines::assemble(&glyphs, &shapes);
        let scrambled = garble::scrambled_fonts(&lines);
        for &font in &scrambled {
            for glyph in glyphs.iter_mut().filter(|glyph| glyph.style.face.id == font && glyph.character != ' ') {
                glyph.character = char::REPLACEMENT_CHARACTER;
            }
        }
        let garbled = garble::is_garbled(&glyphs);
        if garbled || !scrambled.is_empty() {
            remove(&mut glyphs, DropReason::Unmapped, &mut losses, |_, _| garbled);
            lines = lines::assemble(&glyphs, &shapes);
        }
        let unmapped = glyphs.iter().filter(|glyph| glyph.character == char::REPLACEMENT_CHARACTER).count();
        for dots in lines.extract_if(.., |line| is_dotted_rule(line)) {
            let rect = dots.turn.on_page(Rect { y0: dots.baseline, y1: dots.baseline, ..dots.rect });
            shapes.push(Shape { rect, kind: ShapeKind::Rule });
            losses.push(Loss { reason: DropReason::DottedRule, rect, characters: dots.characters() });
        }
        for ruby in ruby::take(&mut lines) {
            losses.push(Loss { reason: DropReason::Ruby, rect: ruby.on_page(), characters: ruby.characters() });
        }
        let status = if garbled { PageStatus::Garbled } else { status(&lines, &shapes, scanned, damaged) };
        let margins = Vec::new();
        let decoration = Vec::new();
        Self { status, bounds, lines, margins, shapes, decoration, drawings, damaged, scanned, losses, unmapped }
    }

    pub(crate) fn skipped(width: f32, height: f32) -> Self {
        Self { status: PageStatus::Skipped, ..Self::of(RawPage { width, height, ..RawPage::default() }) }
    }

    /// Moves lines to the margins, as `placement` says for the index of each.
    pub(super) fn set_aside(&mut self, placement: impl Fn(usize) -> Placement) {
        for (index, line) in std::mem::take(&mut self.lines).into_iter().enumerate() {
            match placement(index) {
                Placement::Text => self.lines.push(line),
                Placement::Margin => self.margins.push((line, None)),
                Placement::Dropped(reason) => self.margins.push((line, Some(reason))),
            }
        }
    }
}

fn status(lines: &[Line], shapes: &[Shape], scanned: bool, damaged: bool) -> PageStatus {
    let count = |kind| shapes.iter().filter(|shape| shape.kind == kind).count();
    if scanned && lines.iter().map(Line::characters).sum::<usize>() <= STAMP_CHARACTERS {
        PageStatus::NoText
    } else if !lines.is_empty() {
        PageStatus::Read
    } else if damaged {
        PageStatus::Damaged
    } else if count(ShapeKind::Image) > 0 || count(ShapeKind::Curve) >= OUTLINED_TEXT_CURVES {
        PageStatus::NoText
    } else {
        PageStatus::Blank
    }
}

fn remove_hidden(glyphs: &mut Vec<Glyph>, sight: &Sight, bounds: Rect, losses: &mut Vec<Loss>) {
    remove(glyphs, DropReason::Hidden, losses, |_, glyph| !sight.sees(glyph));
    for loss in losses {
        let on_page = loss.rect.intersection(bounds);
        loss.rect = if on_page.exists() { on_page } else { Rect::default() };
    }
}

fn remove(glyphs: &mut Vec<Glyph>, reason: DropReason, losses: &mut Vec<Loss>, goes: impl Fn(usize, &Glyph) -> bool) {
    if !glyphs.iter().enumerate().any(|(index, glyph)| goes(index, glyph)) {
        return;
    }
    let mut index = 0;
    let mut count = 0;
    let mut rect = Rect::NOTHING;
    glyphs.retain(|glyph| {
        let removed = goes(index, glyph);
        index += 1;
        if removed && glyph.character != ' ' {
            count += 1;
            rect = rect.union(Rect::at((glyph.x, glyph.y)));
        }
        !removed
    });
    if count > 0 {
        losses.push(Loss { reason, rect, characters: count });
    }
}

fn is_dotted_rule(line: &Line) -> bool {
    const LEAST_BYTES: usize = 60;
    line.text.len() >= LEAST_BYTES && line.text.bytes().all(|byte| matches!(byte, b'.' | b' '))
}

/// Many fixed-width fonts say so neither by name nor by flag. Their narrow letters are as wide as the others.
fn mark_fixed_width(glyphs: &mut [Glyph]) {
    const LEAST_LETTERS: usize = 4;
    let narrow =
        || glyphs.iter().filter(|glyph| matches!(glyph.character, 'i' | 'l') && glyph.visibility == Visibility::Shown);
    let is_wide = |glyph: &&Glyph| (0.47..0.7).contains(&(glyph.width / glyph.style.size));
    let mut fonts = totals(narrow().filter(is_wide).map(|glyph| (glyph.style.face.id, 1)));
    fonts.retain(|_, count| *count >= LEAST_LETTERS);
    if fonts.is_empty() {
        return;
    }
    for glyph in narrow().filter(|glyph| !is_wide(glyph)) {
        fonts.remove(&glyph.style.face.id);
    }
    for glyph in glyphs {
        glyph.style.face.mono |= fonts.contains_key(&glyph.style.face.id);
    }
}
