//! Sets a line as glyphs, without a PDF. The property tests and the fuzzer both build their pages so.

use zk_pdftext::stages::{Face, Glyph, Style, Tag, Turn, Visibility};

/// `look` is `b` for bold, `i` for italic, `m` for monospaced, `$` for mathematics, `h` for a tagged heading, `x` for
/// unpainted and `/` for askew. `d`, `v` and `u` turn the line down, over and up. Anything else is plain.
pub(crate) fn line(text: &str, (x, y): (f32, f32), size: f32, look: char) -> Vec<Glyph> {
    let (turn, dx, dy) = match look {
        'd' => (Turn::Down, 0.0, 1.0),
        'v' => (Turn::Inverted, -1.0, 0.0),
        'u' => (Turn::Up, 0.0, -1.0),
        _ => (Turn::Upright, 1.0, 0.0),
    };
    let face = Face { id: look as u32, bold: look == 'b', italic: look == 'i', mono: look == 'm', math: look == '$' };
    let style = Style { size, face, color: [0; 3] };
    let tag = if look == 'h' { Tag::Heading(1) } else { Tag::None };
    let width = 0.42 * size;
    let visibility = if look == 'x' { Visibility::Unpainted } else { Visibility::Shown };
    let alike = Glyph { width, style, turn, tag, visibility, askew: look == '/', ..Glyph::default() };
    let glyph = |(character, index): (char, u16)| {
        let along = width * f32::from(index);
        Glyph { character, x: x + dx * along, y: y + dy * along, ..alike }
    };
    text.chars().zip(0..=u16::MAX).map(glyph).collect()
}
