//! Tells the text that no viewer shows. Instructions to a model are planted in such text.

use crate::Rect;
use crate::raw::{Glyph, Shape, Visibility};

/// Smaller text is a speck at any usual zoom, in points.
const SMALLEST_SIZE: f32 = 0.5;
/// No glyph is larger than this, in points.
const LARGEST_SIZE: f32 = 1e6;
/// Ink with no channel darker than this cannot be told from the paper.
const PAPER: u8 = 245;
/// The largest shapes of a page that are tried one by one as the ground of white text. The rest count as one.
const MOST_GROUNDS: usize = 500;

/// What decides whether a glyph of one page is seen.
pub(super) struct Sight {
    bounds: Rect,
    /// Whether the unpainted text is what OCR read: over a scan, or on a page that has little other text.
    has_ocr_layer: bool,
    /// Whether there is other unpainted text, which may be the copy of words that are drawn as outlines.
    pub(super) may_have_outlines: bool,
    /// What is painted in any colour but white; empty on a page without white text.
    grounds: Vec<Rect>,
}

impl Sight {
    pub(super) fn of(glyphs: &[Glyph], shapes: &[Shape], bounds: Rect, scanned: bool) -> Self {
        let count = |visibility| glyphs.iter().filter(|glyph| glyph.visibility == visibility).count();
        let unpainted = count(Visibility::Unpainted);
        let has_ocr_layer = scanned || unpainted > 2 * count(Visibility::Shown);
        let mut grounds = Vec::new();
        if glyphs.iter().any(is_white) {
            grounds.extend(shapes.iter().map(|shape| shape.rect.grown(1.0)));
            grounds.sort_by(|a, b| b.area().total_cmp(&a.area()));
            let rest = Rect::around(grounds.drain(MOST_GROUNDS.min(grounds.len())..));
            grounds.push(rest);
        }
        Self { bounds, has_ocr_layer, may_have_outlines: unpainted > 0 && !has_ocr_layer, grounds }
    }

    pub(super) fn sees(&self, glyph: &Glyph) -> bool {
        let size = glyph.style.size;
        let is_painted = match glyph.visibility {
            Visibility::Shown => !is_white(glyph) || self.has_ground(glyph),
            Visibility::Unpainted => self.has_ocr_layer,
            Visibility::Hidden => false,
        };
        is_painted
            && (SMALLEST_SIZE..LARGEST_SIZE).contains(&size)
            && (0.0..LARGEST_SIZE).contains(&glyph.width)
            && self.bounds.grown(size).contains(Rect::at((glyph.x, glyph.y)))
    }

    fn has_ground(&self, glyph: &Glyph) -> bool {
        let (x, y) = glyph.turn.point((glyph.x, glyph.y));
        let middle = glyph.turn.on_page(Rect::at((x + glyph.width / 2.0, y - 0.3 * glyph.style.size)));
        self.grounds.iter().any(|ground| ground.contains(middle))
    }
}

fn is_white(glyph: &Glyph) -> bool {
    glyph.style.color.iter().all(|&channel| channel >= PAPER)
}
