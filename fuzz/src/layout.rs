//! Layout from glyphs.

use zk_pdftext::stages::{self, Claims, Face, Glyph, RawPage, Shape, ShapeKind, Style, Tag, Turn};
use zk_pdftext::{Options, Rect};

/// A form feed parts the pages. A line is four characters for x, y, size and look, and then its text or a shape's corner.
pub(crate) fn layout(text: &str) {
    let pages: Vec<RawPage> = text.split('\u{c}').map(page).collect();
    let document = stages::layout(pages, &Claims::default(), &Options::default());
    let mut end = 0;
    for span in &document.spans {
        assert!(span.range.start == end && !document.markdown[span.range.clone()].is_empty());
        assert!((1..=document.pages.len()).contains(&(span.page as usize)));
        end = span.range.end;
    }
    assert_eq!(end, document.markdown.len());
}

fn page(text: &str) -> RawPage {
    let mut page = RawPage { width: 600.0, height: 400.0, ..RawPage::default() };
    let number = |character: Option<char>| character.map_or(0.0, |character| character as u32 as f32 - 32.0);
    for mut line in text.lines().map(str::chars) {
        let [x, y, size] = [6.0, 4.0, 0.5].map(|scale| scale * number(line.next()));
        match line.next() {
            Some(look @ '0'..='3') => {
                let kind = [ShapeKind::Rule, ShapeKind::Fill, ShapeKind::Curve, ShapeKind::Image][look as usize % 4];
                page.shapes
                    .push(Shape { rect: Rect::new(x, y, 6.0 * number(line.next()), 4.0 * number(line.next())), kind });
            }
            look => page.glyphs.extend(
                line.zip(0..=u16::MAX)
                    .map(|(character, index)| glyph(character, (x, y), size, look.unwrap_or_default(), index)),
            ),
        }
    }
    page
}

fn glyph(character: char, (x, y): (f32, f32), size: f32, look: char, index: u16) -> Glyph {
    let (turn, dx, dy) = match look {
        'd' => (Turn::Down, 0.0, 1.0),
        'v' => (Turn::Inverted, -1.0, 0.0),
        'u' => (Turn::Up, 0.0, -1.0),
        _ => (Turn::Upright, 1.0, 0.0),
    };
    let face = Face { id: look as u32, bold: look == 'b', italic: look == 'i', mono: look == 'm', math: look == '$' };
    let (width, style) = (0.42 * size, Style { size, face, color: [0; 3] });
    let (along, tag) = (width * f32::from(index), if look == 'h' { Tag::Heading(1) } else { Tag::None });
    Glyph {
        character,
        x: x + dx * along,
        y: y + dy * along,
        width,
        style,
        turn,
        tag,
        askew: look == '/',
        ..Glyph::default()
    }
}
