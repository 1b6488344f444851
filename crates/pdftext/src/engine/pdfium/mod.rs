//! The PDFium engine. The library is loaded on first use, and one thread at a time may be inside it.

mod objects;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use pdfium_render::prelude::*;

use self::objects::TextClips;
use super::matrix::Matrix;
use super::path::is_white;
use super::{PageSource, characters, face, tex};
use crate::geometry::Turn;
use crate::raster::{Raster, View};
use crate::raw::{Alphabet, Face, Glyph, RawPage, Reach, Style, Visibility};
use crate::{Error, Rect};

const PATH_VARIABLE: &str = "ZKWIKI_PDFIUM";
/// What PDFium reports in place of a hyphen at the end of a line.
const LINE_END_HYPHENS: [char; 2] = ['\u{2}', '\u{FFFE}'];

static LIBRARY: OnceLock<Result<Pdfium, String>> = OnceLock::new();
static IN_USE: Mutex<()> = Mutex::new(());

pub(super) struct Reader<'a> {
    document: PdfDocument<'a>,
    faces: HashMap<String, (Face, Alphabet)>,
    /// Declared last, so that it is released after the document is closed.
    _lock: MutexGuard<'static, ()>,
}

/// A path that is set is the only one tried, so that a mistake in it shows.
fn load() -> Result<Pdfium, String> {
    let in_folder = |folder: &std::path::Path| Pdfium::pdfium_platform_library_name_at_path(folder);
    let stated = std::env::var_os(PATH_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let bindings = match &stated {
        Some(path) => Pdfium::bind_to_library(if path.is_dir() { in_folder(path) } else { path.clone() }),
        None => {
            let beside = std::env::current_exe().ok().and_then(|program| Some(in_folder(program.parent()?)));
            let found = beside.and_then(|path| Pdfium::bind_to_library(path).ok());
            found.map_or_else(Pdfium::bind_to_system_library, Ok)
        }
    };
    match (bindings, stated) {
        (Ok(bindings), _) => Ok(Pdfium::new(bindings)),
        // The program that embeds this crate has loaded it already.
        (Err(PdfiumError::PdfiumLibraryBindingsAlreadyInitialized), _) => Ok(Pdfium::default()),
        (Err(_), Some(path)) => {
            Err(format!("{}, named by {PATH_VARIABLE}, is missing or of another version", path.display()))
        }
        (Err(_), None) => {
            Err(format!("{PATH_VARIABLE} is not set, and it is neither beside the program nor installed"))
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn open(bytes: &'a [u8], password: Option<&str>) -> Result<Self, Error> {
        let lock = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let library =
            LIBRARY.get_or_init(load).as_ref().map_err(|reason| Error::PdfiumUnavailable { reason: reason.clone() })?;
        let opened = library
            .load_pdf_from_byte_slice(bytes, None)
            .or_else(|_| library.load_pdf_from_byte_slice(bytes, password));
        Ok(Self { document: opened.map_err(|_| Error::Damaged)?, faces: HashMap::new(), _lock: lock })
    }

    fn page(&self, index: usize) -> Option<PdfPage<'a>> {
        self.document.pages().get(index.try_into().ok()?).ok()
    }

    fn glyph(&mut self, source: &PdfPageTextChar<'_>, to_page: Matrix, font_name: &str) -> Option<Glyph> {
        let (x, y) = source.origin().ok()?;
        let (x, y) = to_page.point(x.value, y.value);
        let matrix = matrix(source.matrix().ok()?).then(to_page);
        let (dx, dy) = matrix.vector(1.0, 0.0);
        let turn = Turn::of(dx, dy);
        let extent = turn.upright(to_page.rect(rect(source.loose_bounds().ok()?)));
        if !self.faces.contains_key(font_name) {
            let mut face = face::from_name(font_name);
            face.bold |= source.font_is_bold_reenforced();
            face.italic |= source.font_is_italic();
            self.faces.insert(font_name.to_owned(), (face, face::alphabet(font_name)));
        }
        let (mut face, alphabet) = self.faces[font_name];
        let mode = source.render_mode().ok();
        face.bold |= mode == Some(PdfPageTextRenderMode::FilledThenStroked);
        face.italic |= matrix.slants();
        let size = source.unscaled_font_size().value.abs() * matrix.y_scale();
        let ink = source.fill_color().ok();
        let fill = ink.map_or([0; 3], channels);
        let is_outlined = mode == Some(PdfPageTextRenderMode::StrokedUnfilled)
            || (mode == Some(PdfPageTextRenderMode::FilledThenStroked) && is_white(fill));
        let color = if is_outlined { source.stroke_color().map_or([0; 3], channels) } else { fill };
        let style = Style { size, face, color };
        let unpainted = match mode {
            Some(PdfPageTextRenderMode::Invisible | PdfPageTextRenderMode::InvisibleClipping) => true,
            Some(PdfPageTextRenderMode::FilledUnstroked) => ink.is_some_and(|ink| ink.alpha() == 0),
            _ => false,
        };
        let visibility = if unpainted { Visibility::Unpainted } else { Visibility::Shown };
        let (start, baseline) = turn.point((x, y));
        // Type that is slanted by its matrix has a box that leans, and whose top reaches past the glyph's width.
        let (across, up) = turn.point(matrix.vector(0.0, 1.0));
        let lean = if matrix.slants() && up < 0.0 { (across / -up).max(0.0) * (baseline - extent.y0) } else { 0.0 };
        let width = (extent.x1 - lean - start).max(0.0);
        Some(Glyph {
            x,
            y,
            width,
            style,
            turn,
            askew: Turn::is_askew(dx, dy),
            visibility,
            alphabet,
            ..Glyph::default()
        })
    }

    fn glyphs(&mut self, page: &PdfPage<'_>, to_page: Matrix, clips: Option<&TextClips>) -> Option<Vec<Glyph>> {
        let text = page.text().ok()?;
        let mut glyphs = Vec::new();
        let mut plain = String::new();
        let mut high_surrogate = None;
        for source in text.chars().iter() {
            let value = source.unicode_value();
            let generated = source.is_generated().unwrap_or(false);
            if value == u32::from(b' ')
                && let Some(last_of_word) = glyphs.last_mut()
            {
                trim_overhang(last_of_word);
            }
            if generated {
                continue;
            }
            let character = match (high_surrogate.take(), value) {
                (_, 0xD800..=0xDBFF) => {
                    high_surrogate = Some(value as u16);
                    continue;
                }
                (Some(high), _) => char::decode_utf16([high, value as u16]).next().and_then(Result::ok),
                (None, _) => char::from_u32(value),
            };
            let font_name = source.font_name();
            let character = match character {
                Some(hyphen) if LINE_END_HYPHENS.contains(&hyphen) && !face::from_name(&font_name).math => '-',
                _ => corrected(character, &font_name),
            };
            plain.clear();
            characters::push_plain(character, &font_name, &mut plain);
            if let Some(mut glyph) = self.glyph(&source, to_page, &font_name) {
                if glyph.style.face.math && plain.starts_with(characters::comes_in_sizes) {
                    glyph.reach = reach(&source, &glyph, to_page).unwrap_or_default();
                }
                if clips.is_some_and(|clips| clips.hide(&source, (glyph.x, glyph.y), 0.6 * glyph.style.size)) {
                    glyph.visibility = Visibility::Hidden;
                }
                glyphs.extend(plain.chars().map(|character| Glyph { character, ..glyph }));
            }
        }
        for letters in glyphs.chunk_by_mut(share_a_ligature) {
            spread_ligature(letters);
        }
        // Right-to-left text comes in reading order, where the space to the right of a letter is the one before it.
        for at in 1..glyphs.len() {
            let space = glyphs[at - 1];
            let letter = &mut glyphs[at];
            if space.character == ' '
                && space.y == letter.y
                && (letter.x + letter.width / 2.0..letter.x + letter.width).contains(&space.x)
            {
                letter.width = space.x - letter.x;
            }
        }
        Some(glyphs)
    }
}

impl PageSource for Reader<'_> {
    fn read(&mut self, index: usize) -> Result<RawPage, Error> {
        let Some(page) = self.page(index) else { return Ok(RawPage { damaged: true, ..RawPage::default() }) };
        let to_page = page_matrix(&page);
        let mut raw = RawPage { width: page.width().value, height: page.height().value, ..RawPage::default() };
        let clips = objects::read(&page, to_page, &mut raw);
        let glyphs = self.glyphs(&page, to_page, clips.as_ref());
        raw.damaged = glyphs.is_none();
        raw.glyphs = glyphs.unwrap_or_default();
        Ok(raw)
    }

    fn render(&mut self, index: usize, view: View) -> Option<Raster> {
        let page = self.page(index)?;
        let pixels = |points: f32| (points * view.scale).round() as Pixels;
        let config = PdfRenderConfig::new()
            .set_fixed_size(pixels(page.width().value), pixels(page.height().value))
            .set_origin(-pixels(view.rect.x0), -pixels(view.rect.y0));
        let mut bitmap = PdfBitmap::empty(view.width.into(), view.height.into(), PdfBitmapFormat::default()).ok()?;
        page.render_into_bitmap_with_config(&mut bitmap, &config).ok()?;
        Some(Raster::from_rgba(view, &bitmap.as_rgba_bytes()))
    }
}

/// Where PDFium knows no character it gives the code, which in TeX's fonts has a standard meaning.
fn corrected(stated: Option<char>, font_name: &str) -> char {
    let Some(stated) = stated else { return char::REPLACEMENT_CHARACTER };
    if let Some(character) = tex::in_advent_font(font_name, None, Some(stated)) {
        return character;
    }
    let Ok(code) = u8::try_from(stated) else { return stated };
    // PDFium does not say whether the character came from a map, so only one that the font cannot have is doubted.
    let is_doubtful = |encoding: &tex::Encoding| {
        stated.is_control() || (*encoding == tex::Encoding::Extension && !characters::comes_in_sizes(stated))
    };
    tex::Encoding::of(font_name).filter(is_doubtful).and_then(|encoding| encoding.correct(code, None)).unwrap_or(stated)
}

fn reach(source: &PdfPageTextChar<'_>, glyph: &Glyph, to_page: Matrix) -> Option<Reach> {
    let ink = glyph.turn.upright(to_page.rect(rect(source.tight_bounds().ok()?)));
    let (_, baseline) = glyph.turn.point((glyph.x, glyph.y));
    Some(Reach::new((baseline - ink.y0) / glyph.style.size, (ink.y1 - baseline) / glyph.style.size))
}

/// PDFium's box of a glyph covers its ink, which in an `f` or a slanted letter reaches into the space after it.
fn trim_overhang(last_of_word: &mut Glyph) {
    const OVERHANG: f32 = 0.1;
    if last_of_word.character == 'f' || (last_of_word.style.face.italic && last_of_word.character.is_alphabetic()) {
        last_of_word.width = (last_of_word.width - OVERHANG * last_of_word.style.size).max(last_of_word.width / 2.0);
    }
}

fn share_a_ligature(first: &Glyph, second: &Glyph) -> bool {
    // Unicode counts the accents from U+02B0 as letters.
    let is_letter = |glyph: &Glyph| glyph.character.is_alphabetic() && !('ʰ'..='˿').contains(&glyph.character);
    let on_one_spot = first.x == second.x && first.y == second.y;
    on_one_spot && is_letter(first) && is_letter(second) && (first.width - second.width).abs() < 0.11 * first.style.size
}

/// PDFium gives each letter of a ligature the place of the whole.
fn spread_ligature(letters: &mut [Glyph]) {
    let count = letters.len() as f32;
    for (index, letter) in letters.iter_mut().enumerate() {
        letter.width /= count;
        let step = letter.turn.on_page(Rect::at((letter.width * index as f32, 0.0)));
        letter.x += step.x0;
        letter.y += step.y0;
    }
}

/// From the PDF's space to that of a viewer.
fn page_matrix(page: &PdfPage<'_>) -> Matrix {
    let shown = page.boundaries().bounding().map_or(page.page_size(), |boundary| boundary.bounds);
    let Rect { x0, y0, x1, y1 } = rect(shown);
    Matrix(match page.rotation() {
        Ok(PdfPageRenderRotation::Degrees90) => [0.0, 1.0, 1.0, 0.0, -y0, -x0],
        Ok(PdfPageRenderRotation::Degrees180) => [-1.0, 0.0, 0.0, 1.0, x1, -y0],
        Ok(PdfPageRenderRotation::Degrees270) => [0.0, -1.0, -1.0, 0.0, y1, x1],
        _ => [1.0, 0.0, 0.0, -1.0, -x0, y1],
    })
}

fn matrix(matrix: PdfMatrix) -> Matrix {
    Matrix([matrix.a(), matrix.b(), matrix.c(), matrix.d(), matrix.e(), matrix.f()])
}

/// In the PDF's space, where the bottom is the smaller coordinate.
fn rect(rect: PdfRect) -> Rect {
    Rect::new(rect.left().value, rect.bottom().value, rect.right().value, rect.top().value)
}

fn channels(color: PdfColor) -> [u8; 3] {
    [color.red(), color.green(), color.blue()]
}
