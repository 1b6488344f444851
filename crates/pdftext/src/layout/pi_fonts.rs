//! Reads the signs of "Mathematical Pi" fonts, which claim to be the digit or punctuation on their key.
//!
//! Taken at their word they change numbers: `n = 30` would read `n530`, and `P < 0.05` would read `P,0.05`. Publishers
//! rename these fonts, so they are told by their shape: every sign is equally wide, and none stands in a word or number.

use std::collections::HashSet;

use crate::raw::Glyph;

/// In em. A digit is about half an em wide, and a comma a quarter.
const SIGN_WIDTH: f32 = 0.833;
const TOLERANCE: f32 = 0.004;
/// A smaller gap leaves two glyphs in one word, in em.
const TOUCHING: f32 = 0.1;

fn sign_of(glyph: &Glyph) -> Option<char> {
    let sign = match glyph.character {
        '1' => '+',
        '2' => '−',
        '3' => '×',
        '5' => '=',
        '6' => '±',
        ',' => '<',
        '.' => '>',
        '#' => '≤',
        '$' => '≥',
        _ => return None,
    };
    ((glyph.width - SIGN_WIDTH * glyph.style.size).abs() < TOLERANCE * glyph.style.size).then_some(sign)
}

pub(super) fn read_signs(glyphs: &mut [Glyph]) {
    let face = |glyph: &Glyph| glyph.style.face.id;
    let mut faces: HashSet<u32> = glyphs.iter().filter(|glyph| sign_of(glyph).is_some()).map(face).collect();
    if faces.is_empty() {
        return;
    }
    let touches = |a: &Glyph, b: &Glyph| (b.x - a.x).hypot(b.y - a.y) < a.width + TOUCHING * a.style.size;
    for pair in glyphs.windows(2).filter(|pair| face(&pair[0]) == face(&pair[1]) && touches(&pair[0], &pair[1])) {
        if pair.iter().all(|glyph| glyph.character.is_alphanumeric()) {
            faces.remove(&face(&pair[0]));
        }
    }
    // A sister font has `∼` on the comma's key, so a comma needs another sign of its font, or an operand before it.
    let is_certain = |glyph: &&Glyph| glyph.character != ',' && sign_of(glyph).is_some();
    let certain: HashSet<u32> = glyphs.iter().filter(is_certain).map(face).collect();
    for at in 0..glyphs.len() {
        let glyph = glyphs[at];
        let Some(sign) = sign_of(&glyph).filter(|_| faces.contains(&face(&glyph))) else { continue };
        let follows_operand =
            glyphs[..at].last().is_some_and(|before| before.character.is_alphanumeric() && touches(before, &glyph));
        let is_known = certain.contains(&face(&glyph)) || follows_operand;
        glyphs[at].character = if is_known { sign } else { char::REPLACEMENT_CHARACTER };
    }
}
