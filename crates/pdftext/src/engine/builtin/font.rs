//! A PDF font, reduced to the text and the advance of each code.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use hayro_cmap::{BfString, CMap, CMapName, CidFamily, load_embedded};
use hayro_font::{CMapResolverFn, FontCache, FontGlyph, FontQuery, FontResolverFn, StandardFont, UNITS_PER_EM};
use hayro_syntax::object::{Array, Dict, Name, ObjRef, Stream};
use hayro_syntax::page::Resources;

use super::glyph_names;
use crate::Error;
use crate::budget::Budget;
use crate::engine::{characters, face, tex};
use crate::layout::bidi::is_right_to_left;
use crate::raw::{Alphabet, Face, Reach};
use hayro_font::kurbo::Shape;

const FIXED_PITCH: u32 = 1;
const ITALIC: u32 = 1 << 6;
const FORCE_BOLD: u32 = 1 << 18;
/// The mean width of the letters of a text font, in em.
const MEAN_WIDTH: f32 = 0.55;
/// Fewer glyphs may have one width in any font, as its digits do.
const LEAST_EQUAL_WIDTHS: usize = 12;

/// What one code of a font shows.
pub(super) struct Code {
    pub(super) text: String,
    /// In em; downwards it is negative.
    pub(super) advance: f32,
    pub(super) reach: Reach,
}

pub(super) struct Font<'a> {
    inner: hayro_font::Font<'a>,
    dict: Dict<'a>,
    name: String,
    pub(super) face: Face,
    pub(super) alphabet: Alphabet,
    /// Its encoding in TeX, if it is one of TeX's fonts.
    tex: Option<tex::Encoding>,
    /// The true em as a multiple of the stated size, which only a Type 3 font is free to change.
    pub(super) em: f32,
    pub(super) vertical: bool,
    composite: bool,
    bytes: Vec<OnceCell<Code>>,
    wide: RefCell<HashMap<u32, Rc<Code>>>,
    collection: OnceCell<Option<Collection>>,
    /// The names of its renamed codes, and their meanings; both are read only if they are needed.
    names: OnceCell<Vec<(u8, String)>>,
    meanings: OnceCell<Vec<(u8, BfString)>>,
}

/// The fonts that one thread has loaded.
#[derive(Default)]
pub(super) struct Fonts<'a> {
    loader: FontCache<'a>,

    /// By the address of the font's dictionary in the file.
    loaded: HashMap<usize, Option<Rc<Font<'a>>>>,
    /// The same by the dictionary's reference, which spares parsing it again for each page.
    referenced: HashMap<ObjRef, Option<Rc<Font<'a>>>>,
}

impl<'a> Fonts<'a> {
    pub(super) fn named(
        &mut self,
        name: &Name<'_>,
        resources: &Resources<'a>,
        budget: &Budget<'_>,
    ) -> Result<Option<Rc<Font<'a>>>, Error> {
        let reference = resources.fonts.get_ref(name);
        if let Some(font) = reference.and_then(|reference| self.referenced.get(&reference)) {
            return Ok(font.clone());
        }
        let font = self.get(resources.get_font(name), budget)?;
        if let Some(reference) = reference {
            self.referenced.insert(reference, font.clone());
        }
        Ok(font)
    }

    /// Returns the font of a dictionary, or Helvetica for none, as viewers do.
    pub(super) fn get(&mut self, dict: Option<Dict<'a>>, budget: &Budget<'_>) -> Result<Option<Rc<Font<'a>>>, Error> {
        let key = dict.as_ref().map_or(0, |dict| dict.data().as_ptr().addr());
        if let Some(font) = self.loaded.get(&key) {
            return Ok(font.clone());
        }
        let font_resolver: FontResolverFn = Arc::new(|query| match query {
            FontQuery::Standard(font) => Some(font.get_font_data()),
            FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
        });
        let cmap_resolver: CMapResolverFn = Arc::new(load_embedded);
        let inner = match &dict {
            Some(dict) => {
                for stream in streams_of(dict) {
                    budget.admit(&stream)?;
                }
                self.loader.font(dict, &font_resolver, &cmap_resolver)
            }
            None => self.loader.standard_font(StandardFont::Helvetica, &font_resolver),
        };
        let font = inner.map(|inner| Rc::new(Font::new(inner, dict.unwrap_or_default())));
        self.loaded.insert(key, font.clone());
        Ok(font)
    }
}

impl<'a> Font<'a> {
    fn new(inner: hayro_font::Font<'a>, dict: Dict<'a>) -> Self {
        let descriptor = descriptor(&dict);
        let name = dict.get::<Name<'_>>(b"BaseFont").or_else(|| descriptor.get(b"FontName"));
        let name = name.map(|name| String::from_utf8_lossy(&name).into_owned()).unwrap_or_default();
        let flags = descriptor.get::<u32>(b"Flags").unwrap_or(0);
        let mut face = face::from_name(&name);
        if name.is_empty() {
            face.id = face::hash(dict.data());
        }
        face.bold |= flags & FORCE_BOLD != 0 || descriptor.get::<f32>(b"FontWeight").is_some_and(|w| w >= 600.0);
        face.italic |= flags & ITALIC != 0 || descriptor.get::<f32>(b"ItalicAngle").is_some_and(|a| a.abs() > 5.0);
        let composite = dict.contains_key(b"DescendantFonts");
        face.mono |= flags & FIXED_PITCH != 0 && !composite;
        Self {
            em: if dict.contains_key(b"CharProcs") { type3_em(&dict) } else { 1.0 },
            vertical: !inner.is_horizontal(),
            bytes: std::iter::repeat_with(OnceCell::new).take(if composite { 0 } else { 256 }).collect(),
            wide: RefCell::default(),
            collection: OnceCell::new(),
            names: OnceCell::new(),
            meanings: OnceCell::new(),
            alphabet: face::alphabet(&name),
            tex: tex::Encoding::of(&name),
            inner,
            dict,
            name,
            face,
            composite,
        }
    }

    /// Calls `show` for each code of a string, with whether word spacing applies to it.
    pub(super) fn for_each_code(&self, string: &[u8], mut show: impl FnMut(&Code, bool)) {
        if !self.composite {
            for &byte in string {
                show(self.bytes[usize::from(byte)].get_or_init(|| self.describe(byte.into())), byte == b' ');
            }
            return;
        }
        let mut at = 0;
        while at < string.len() {
            let (code, length) = self.inner.read_code(string, at);
            at += length.max(1);
            let known = Rc::clone(self.wide.borrow_mut().entry(code).or_insert_with(|| Rc::new(self.describe(code))));
            show(&known, length == 1 && code == u32::from(b' '));
        }
    }

    fn describe(&self, code: u32) -> Code {
        let advance = self.inner.code_advance(code);
        let mut text = String::new();
        let glyph = self.inner.glyph(self.inner.map_code(code), code);
        for mapped in self.unicode(code, &glyph).unwrap_or_else(|| char::REPLACEMENT_CHARACTER.into()).chars() {
            characters::push_plain(mapped, &self.name, &mut text);
        }
        // The letters of a ligature are placed from the left, like all glyphs.
        if text.starts_with(is_right_to_left) {
            text = text.chars().rev().collect();
        }
        let reach = match &glyph {
            FontGlyph::Outline(glyph) if self.face.math && text.starts_with(characters::comes_in_sizes) => {
                let ink = glyph.outline().bounding_box();
                Reach::new(ink.y1 as f32 / UNITS_PER_EM, -ink.y0 as f32 / UNITS_PER_EM)
            }
            _ => Reach::default(),
        };
        let advance = if self.vertical { advance.y } else { advance.x };
        Code { text, advance: advance as f32 / UNITS_PER_EM, reach }
    }

    fn unicode(&self, code: u32, glyph: &FontGlyph<'a>) -> Option<String> {
        let stated = match glyph {
            FontGlyph::Outline(glyph) => glyph.as_unicode(),
            FontGlyph::Type3(glyph) => glyph.as_unicode(),
        };
        let stated = stated.map(plain_string);
        if self.composite {
            return stated.or_else(|| self.unicode_without_map(code));
        }
        let byte = u8::try_from(code).ok()?;
        let stated = stated.filter(|text| !self.is_mistaken_for_dingbat(byte, text));
        if let Some(text) = self.tex_unicode(byte, stated.as_deref()).or(stated) {
            return Some(text);
        }
        match glyph {
            FontGlyph::Type3(_) if br#""\{|"#.contains(&byte) && self.keeps_ascii_signs() => {
                Some(char::from(byte).into())
            }
            FontGlyph::Type3(_) => tex::bitmap_text(byte),
            // A font that renames no code keeps its letters where ASCII has them.
            FontGlyph::Outline(_) if byte == b' ' || (!self.face.math && self.names().is_empty()) => {
                (b' '..=b'~').contains(&byte).then(|| char::from(byte).into())
            }
            FontGlyph::Outline(_) => None,
        }
    }

    /// pdfTeX calls the glyph at code 101 of a bitmap font `a101`. Zapf Dingbats has such names too, so Ghostscript
    /// writes a map that makes an ornament of each letter.
    fn is_mistaken_for_dingbat(&self, code: u8, stated: &str) -> bool {
        stated.starts_with(|c| matches!(c, '①'..='⑩' | '■'..='➿'))
            && self.dict.contains_key(b"CharProcs")
            && self.names().contains(&(code, format!("a{code}")))
    }

    /// TeX's first text encoding has quotes and dashes in the places of some signs. A typewriter font does not, nor does
    /// the later encoding, which is known by the codes of its ligatures.
    fn keeps_ascii_signs(&self) -> bool {
        let widths = widths(&self.dict);
        let is_typewriter = widths.len() >= LEAST_EQUAL_WIDTHS && widths.iter().all(|width| *width == widths[0]);
        is_typewriter || self.names().iter().any(|(code, _)| (27..=31).contains(code))
    }

    fn unicode_without_map(&self, code: u32) -> Option<String> {
        // Some programs write the name of an encoding in place of a map, to say that each code is its character.
        if self.dict.get::<Name<'_>>(b"ToUnicode").is_some_and(|name| name.starts_with(b"Identity")) {
            return char::from_u32(code).map(String::from);
        }
        self.collection.get_or_init(|| Collection::of(&self.dict)).as_ref()?.unicode(code)
    }

    /// What TeX means by a glyph, where that differs from what is stated or nothing is.
    ///
    /// In TeX's own fonts the name outranks the map: programs that save a PDF anew make up maps from the codes, which
    /// turns the ligature ff into an arrow.
    fn tex_unicode(&self, code: u8, stated: Option<&str>) -> Option<String> {
        let name = || self.names().iter().rfind(|(renamed, _)| *renamed == code).map(|(_, name)| name.as_str());
        if self.name.contains("AdvP4C4E") {
            return tex::in_advent_font(&self.name, name(), stated.and_then(|text| text.chars().next()))
                .map(String::from);
        }
        if self.tex.is_none() && stated.is_some() {
            return None;
        }
        let Some(name) = name() else {
            let has_own_encoding = self.dict.get::<Name<'_>>(b"Encoding").is_some();
            let stated = stated.and_then(|text| text.chars().next());
            return self.tex.filter(|_| !has_own_encoding)?.correct(code, stated).map(String::from);
        };
        if let Some(character) = tex::named(name, self.tex) {
            return Some(character.into());
        }
        self.tex?;
        let meanings = self.meanings.get_or_init(|| glyph_names::meanings(self.names()));
        meanings.iter().find(|(renamed, _)| *renamed == code).map(|(_, text)| plain_string(text.clone()))
    }

    fn names(&self) -> &[(u8, String)] {
        self.names.get_or_init(|| glyph_names::of(&self.dict))
    }
}

/// One of Adobe's CJK character collections, whose identifiers have a known meaning.
struct Collection {
    encoding: CMap,
    to_unicode: CMap,
}

impl Collection {
    fn of(dict: &Dict<'_>) -> Option<Self> {
        let info = descendant(dict)?.get::<Dict<'_>>(b"CIDSystemInfo")?;
        let text = |key: &[u8]| info.get::<hayro_syntax::object::String<'_>>(key);
        let family = CidFamily::from_registry_ordering(&text(b"Registry")?, &text(b"Ordering")?);
        let to_unicode = CMap::parse(load_embedded(family.ucs2_cmap()?)?, load_embedded)?;
        let encoding = match dict.get::<Name<'_>>(b"Encoding") {
            Some(name) if name.starts_with(b"Identity") => CMap::identity_h(),
            Some(name) => CMap::parse(load_embedded(CMapName::from_bytes(&name))?, load_embedded)?,
            None => CMap::parse(&dict.get::<Stream<'_>>(b"Encoding")?.decoded_data().ok()?, load_embedded)?,
        };
        Some(Self { encoding, to_unicode })
    }

    fn unicode(&self, code: u32) -> Option<String> {
        let identifier = (1..=4).find_map(|length| self.encoding.lookup_cid_code(code, length))?;
        self.to_unicode.lookup_bf_string(identifier).map(plain_string)
    }
}

fn plain_string(mapped: BfString) -> String {
    match mapped {
        BfString::Char(character) => character.into(),
        BfString::String(text) => text,
    }
}

fn descendant<'a>(dict: &Dict<'a>) -> Option<Dict<'a>> {
    dict.get::<Array<'a>>(b"DescendantFonts")?.iter::<Dict<'a>>().next()
}

fn descriptor<'a>(dict: &Dict<'a>) -> Dict<'a> {
    descendant(dict).as_ref().unwrap_or(dict).get(b"FontDescriptor").unwrap_or_default()
}

/// The streams that loading a font decodes.
fn streams_of<'a>(dict: &Dict<'a>) -> impl Iterator<Item = Stream<'a>> {
    let descriptor = descriptor(dict);
    let programs = [&b"FontFile"[..], b"FontFile2", b"FontFile3"].map(|key| descriptor.get(key));
    let maps = [dict.get(b"ToUnicode"), dict.get(b"Encoding"), descendant(dict).and_then(|d| d.get(b"CIDToGIDMap"))];
    programs.into_iter().chain(maps).flatten()
}

/// Bitmap fonts are often drawn at size 1 in units of a pixel; their widths tell the real size.
fn type3_em(dict: &Dict<'_>) -> f32 {
    let scale = dict.get::<[f32; 6]>(b"FontMatrix").map_or(0.001, |matrix| matrix[0].abs());
    let widths = widths(dict);
    let mean_width = widths.iter().sum::<f32>() / widths.len().max(1) as f32;
    let em = scale * mean_width / MEAN_WIDTH;
    if em == 0.0 || (0.4..2.5).contains(&em) { 1.0 } else { em }
}

/// The widths of the glyphs that a simple font has.
fn widths(dict: &Dict<'_>) -> Vec<f32> {
    let mut widths = dict.get::<Vec<f32>>(b"Widths").unwrap_or_default();
    widths.retain(|&width| width > 0.0);
    widths
}
