//! Tells a page whose fonts do not map to text.

use crate::raw::Glyph;

/// A page is garbled when this share of its glyphs map to no character.
const UNMAPPED_SHARE: f32 = 0.25;

pub(super) fn is_garbled(glyphs: &[Glyph]) -> bool {
    let printed = glyphs.iter().filter(|glyph| glyph.character != ' ').count();
    let unmapped = glyphs.iter().filter(|glyph| glyph.character == char::REPLACEMENT_CHARACTER).count();
    unmapped as f32 > UNMAPPED_SHARE * printed as f32
}
