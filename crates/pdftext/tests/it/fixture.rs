//! Builds PDFs with lopdf. Coordinates are from the top left, and `y` is the baseline.

use std::fmt::Write;

use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};
use zk_pdftext::{BlockKind, Document, Engine, Options};

pub(crate) const WIDTH: f32 = 612.0;
pub(crate) const HEIGHT: f32 = 792.0;
pub(crate) const LEFT: f32 = 72.0;
pub(crate) const RIGHT_COLUMN: f32 = 320.0;
pub(crate) const COLUMN: f32 = 220.0;
pub(crate) const PITCH: f32 = 12.0;

/// A paragraph of five lines in a column, to give a page its body type.
pub(crate) const FILLER: &str = "The survey boat left the harbour at dawn and followed the same line of buoys on \
    every trip, while one observer read the gauge and another wrote down the state of the sea and the wind.";

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Font(&'static str, pub(crate) f32);

pub(crate) const BODY: Font = Font("Plain", 10.0);
pub(crate) const SMALL: Font = Font("Plain", 8.0);
pub(crate) const BOLD: Font = Font("Bold", 10.0);
pub(crate) const ITALIC: Font = Font("Italic", 10.0);
pub(crate) const MONO: Font = Font("Mono", 10.0);
/// Every glyph is as wide as a sign of Mathematical Pi.
pub(crate) const PI: Font = Font("Pi", 10.0);
/// Named as TeX's italic for formulas is.
pub(crate) const MATH: Font = Font("Math", 10.0);
/// Has no map from its codes to characters.
pub(crate) const UNMAPPED: Font = Font("Unmapped", 10.0);

impl Font {
    pub(crate) const fn sized(self, size: f32) -> Self {
        Self(self.0, size)
    }

    pub(crate) fn width(self, text: &str) -> f32 {
        text.chars().map(|character| advance(self.0, character)).sum::<f32>() * self.1 / 1000.0
    }
}

fn advance(font: &str, character: char) -> f32 {
    match character {
        _ if font == "Mono" => 600.0,
        _ if font == "Pi" => 833.0,
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' => 278.0,
        'r' | '-' | '(' | ')' | '\u{AD}' => 333.0,
        'm' | 'w' | 'M' | 'W' => 833.0,
        'A'..='Z' => 700.0,
        '\u{2E80}'..='\u{9FFF}' => 1000.0,
        _ => 556.0,
    }
}

/// A PDF in the making; drawing goes to its last page.
#[derive(Default)]
pub(crate) struct Fixture {
    pages: Vec<(String, Dictionary)>,
    /// The characters beyond ASCII, which get the codes from 128 up.
    extra: Vec<char>,
    forms: Vec<(String, String)>,
    /// Further fonts, by the name that the content calls them.
    pub(crate) fonts: Dictionary,
    pub(crate) catalog: Dictionary,
    pub(crate) info: Dictionary,
    pub(crate) bookmarks: Vec<&'static str>,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        let mut fixture = Self::default();
        fixture.page();
        fixture
    }

    pub(crate) fn page(&mut self) -> &mut Self {
        self.pages.push(Default::default());
        self
    }

    pub(crate) fn set_on_page(&mut self, key: &str, value: impl Into<Object>) -> &mut Self {
        self.pages.last_mut().unwrap().1.set(key, value);
        self
    }

    /// Appends content as it is, in the PDF's own coordinates.
    pub(crate) fn raw(&mut self, content: &str) -> &mut Self {
        writeln!(self.pages.last_mut().unwrap().0, "{content}").unwrap();
        self
    }

    /// Takes what the last page holds so far, and makes a form of it.
    pub(crate) fn cut_form(&mut self, name: &str) -> &mut Self {
        self.forms.push((name.to_owned(), std::mem::take(&mut self.pages.last_mut().unwrap().0)));
        self
    }

    fn string(&mut self, text: &str) -> String {
        let mut code = |character: char| {
            if !character.is_ascii() && !self.extra.contains(&character) {
                self.extra.push(character);
            }
            self.extra.iter().position(|&known| known == character).map_or(character as usize, |at| 128 + at)
        };
        text.chars().fold("<".to_owned(), |hex, character| format!("{hex}{:02X}", code(character))) + ">"
    }

    /// Text that runs at `degrees` counter-clockwise.
    pub(crate) fn turned(&mut self, font: Font, x: f32, y: f32, degrees: f32, text: &str) -> &mut Self {
        let ((sin, cos), string) = (degrees.to_radians().sin_cos(), self.string(text));
        let Font(name, size) = font;
        self.raw(&format!(
            "BT /{name} {size} Tf {cos:.4} {sin:.4} {:.4} {cos:.4} {x} {} Tm {string} Tj ET",
            -sin,
            HEIGHT - y
        ))
    }

    pub(crate) fn text(&mut self, font: Font, x: f32, y: f32, text: &str) -> &mut Self {
        self.turned(font, x, y, 0.0, text)
    }

    /// Runs of text after one another, each with how far it is raised.
    pub(crate) fn runs(&mut self, mut x: f32, y: f32, runs: &[(Font, f32, &str)]) -> &mut Self {
        for &(font, rise, text) in runs {
            self.text(font, x, y - rise, text);
            x += font.width(text);
        }
        self
    }

    /// A line that is stretched to `width`.
    pub(crate) fn justified(&mut self, font: Font, x: f32, y: f32, width: f32, text: &str) -> &mut Self {
        let spacing = (width - font.width(text)) / text.matches(' ').count() as f32;
        self.raw(&format!("{spacing} Tw")).text(font, x, y, text).raw("0 Tw")
    }

    /// Lines that all fill a column, as those of an unfinished paragraph do.
    pub(crate) fn full_lines(&mut self, x: f32, y: f32, lines: &[&str]) -> &mut Self {
        for (index, line) in lines.iter().enumerate() {
            self.justified(BODY, x, y + PITCH * index as f32, COLUMN, line);
        }
        self
    }

    /// Wraps and justifies a paragraph in a column, and returns the baseline after it.
    pub(crate) fn paragraph(&mut self, x: f32, mut y: f32, indent: f32, text: &str) -> f32 {
        let mut line = String::new();
        let mut indent = indent;
        for word in text.split(' ') {
            if indent + BODY.width(&format!("{line}{word}")) > COLUMN {
                self.justified(BODY, x + indent, y, COLUMN - indent, std::mem::take(&mut line).trim_end());
                y += PITCH;
                indent = 0.0;
            }
            line = format!("{line}{word} ");
        }
        self.text(BODY, x + indent, y, line.trim_end());
        y + PITCH
    }

    pub(crate) fn filler(&mut self, y: f32) -> &mut Self {
        self.paragraph(LEFT, y, 0.0, FILLER);
        self
    }

    /// A row of cells at the given left edges.
    pub(crate) fn row(&mut self, edges: &[f32], y: f32, cells: &[&str]) -> &mut Self {
        for (&x, cell) in edges.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            self.text(SMALL, x, y, cell);
        }
        self
    }

    pub(crate) fn line(&mut self, x0: f32, y0: f32, x1: f32, y1: f32) -> &mut Self {
        self.raw(&format!("{x0} {} m {x1} {} l S", HEIGHT - y0, HEIGHT - y1))
    }

    pub(crate) fn rules(&mut self, x0: f32, x1: f32, heights: &[f32]) -> &mut Self {
        heights.iter().for_each(|&y| _ = self.line(x0, y, x1, y));
        self
    }

    /// A red picture.
    pub(crate) fn image(&mut self, [x0, y0, x1, y1]: [f32; 4]) -> &mut Self {
        self.raw(&format!("q {} 0 0 {} {x0} {} cm /Picture Do Q", x1 - x0, y1 - y0, HEIGHT - y1))
    }

    /// Two axes and a line between their ends.
    pub(crate) fn chart(&mut self, [x0, y0, x1, y1]: [f32; 4]) -> &mut Self {
        self.line(x0, y0, x0, y1).line(x0, y1, x1, y1).line(x0, y1, x1, y0)
    }

    fn font(&self, pdf: &mut lopdf::Document, name: &str, base: &str) -> Dictionary {
        let characters = || (32..128).map(char::from).chain(self.extra.iter().copied());
        let mut map = "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n\
            1 begincodespacerange <00> <FF> endcodespacerange\n"
            .to_owned();
        for (character, code) in characters().zip(32..) {
            writeln!(map, "1 beginbfchar <{code:02X}> <{:04X}> endbfchar", character as u32).unwrap();
        }
        let to_unicode = pdf.add_object(Stream::new(dictionary! {}, (map + "endcmap end end").into_bytes()));
        let widths: Vec<Object> = characters().map(|character| advance(name, character).into()).collect();
        dictionary! {
            "Type" => "Font", "Subtype" => "Type1", "BaseFont" => base, "Encoding" => "WinAnsiEncoding",
            "FirstChar" => 32, "LastChar" => 31 + widths.len() as i64, "Widths" => widths, "ToUnicode" => to_unicode,
        }
    }

    fn resources(&self, pdf: &mut lopdf::Document) -> ObjectId {
        let id = pdf.new_object_id();
        let mut fonts = dictionary! { "Unmapped" => unmapped_font() };
        fonts.extend(&self.fonts);
        let faces =
            [("Plain", "Helvetica"), ("Bold", "Helvetica-Bold"), ("Italic", "Helvetica-Oblique"), ("Mono", "Courier")];
        for (name, base) in faces.into_iter().chain([("Pi", "Signs"), ("Math", "ExampleMath-Italic")]) {
            fonts.set(name, self.font(pdf, name, base));
        }
        let picture = dictionary! {
            "Subtype" => "Image", "Width" => 2, "Height" => 2, "ColorSpace" => "DeviceRGB", "BitsPerComponent" => 8,
        };
        let mut externals = dictionary! { "Picture" => pdf.add_object(Stream::new(picture, [255, 0, 0].repeat(4))) };
        for (name, content) in &self.forms {
            let form = dictionary! { "Subtype" => "Form", "BBox" => page_box(), "Resources" => id };
            externals.set(name.as_str(), pdf.add_object(Stream::new(form, content.clone().into_bytes())));
        }
        let states = dictionary! { "Clear" => dictionary! { "ca" => 0 } };
        pdf.objects.insert(id, dictionary! { "Font" => fonts, "XObject" => externals, "ExtGState" => states }.into());
        id
    }

    pub(crate) fn document(&self) -> lopdf::Document {
        let mut pdf = lopdf::Document::with_version("1.7");
        let tree = pdf.new_object_id();
        let resources = self.resources(&mut pdf);
        let mut kids: Vec<Object> = Vec::new();
        for (content, entries) in &self.pages {
            let contents = pdf.add_object(Stream::new(dictionary! {}, content.clone().into_bytes()));
            let mut page = dictionary! {
                "Type" => "Page", "Parent" => tree, "MediaBox" => page_box(), "Resources" => resources, "Contents" => contents,
            };
            page.extend(entries);
            kids.push(pdf.add_object(page).into());
        }
        pdf.objects
            .insert(tree, dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids }.into());
        let mut catalog = dictionary! { "Type" => "Catalog", "Pages" => tree };
        catalog.extend(&self.catalog);
        let first = self.bookmarks.iter().rev().fold(Object::Null, |next, title| {
            pdf.add_object(dictionary! { "Title" => Object::string_literal(*title), "Next" => next }).into()
        });
        catalog.set("Outlines", dictionary! { "First" => first });
        let root = pdf.add_object(catalog);
        let info = pdf.add_object(self.info.clone());
        pdf.trailer.extend(&dictionary! { "Root" => root, "Info" => info, "ID" => vec![Object::string_literal("0123456789abcdef"); 2] });
        pdf
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        save(self.document())
    }

    pub(crate) fn read(&self, engine: Engine) -> Document {
        self.read_with(engine, |_| ())
    }

    pub(crate) fn read_with(&self, engine: Engine, set: impl FnOnce(&mut Options)) -> Document {
        let mut options = options(engine);
        set(&mut options);
        zk_pdftext::extract_with(&self.bytes(), &options).unwrap()
    }
}

fn page_box() -> Vec<Object> {
    vec![0.into(), 0.into(), WIDTH.into(), HEIGHT.into()]
}

/// Reads each two bytes of a string as the number of a glyph.
pub(crate) fn unmapped_font() -> Dictionary {
    let collection = dictionary! {
        "Registry" => Object::string_literal("Adobe"), "Ordering" => Object::string_literal("Identity"), "Supplement" => 0,
    };
    let glyphs = dictionary! {
        "Type" => "Font", "Subtype" => "CIDFontType2", "BaseFont" => "Example", "CIDSystemInfo" => collection, "DW" => 500,
    };
    dictionary! {
        "Type" => "Font", "Subtype" => "Type0", "BaseFont" => "Example", "Encoding" => "Identity-H",
        "DescendantFonts" => vec![glyphs.into()],
    }
}

pub(crate) fn save(mut pdf: lopdf::Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    bytes
}

pub(crate) fn options(engine: Engine) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options
}

/// The text of each block, without the paragraphs of [`FILLER`].
pub(crate) fn blocks(document: &Document) -> Vec<&str> {
    document.blocks.iter().map(|block| &document.markdown[block.range.clone()]).filter(|text| *text != FILLER).collect()
}

pub(crate) fn headings(document: &Document) -> Vec<&str> {
    let headings = document.blocks.iter().filter(|block| matches!(block.kind, BlockKind::Heading(_)));
    headings.map(|block| &document.markdown[block.range.clone()]).collect()
}

pub(crate) fn page_of(document: &Document, words: &str) -> u32 {
    document.page_at(document.markdown.find(words).unwrap()).unwrap().number
}

/// The width, the height and the pixels of a PNG.
pub(crate) fn decode_png(png: &[u8]) -> (u32, u32, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width, frame.height, bytes.as_chunks().0.to_vec())
}
