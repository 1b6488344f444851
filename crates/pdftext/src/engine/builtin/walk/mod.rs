//! Runs the content of a page, and notes what it draws.

mod externals;
mod marks;

use std::collections::HashMap;
use std::rc::Rc;

use hayro_syntax::content::{Instruction, UntypedIter};
use hayro_syntax::object::{Array, Dict, Name, ObjRef, Object, Stream};
use hayro_syntax::page::{Page, Resources};
use hayro_syntax::reader::{self, ReaderExt};

use self::externals::External;
use self::marks::Mark;
use super::font::{Font, Fonts};
use super::state::State;
use super::text::GlyphPlacer;
use super::{Purpose, Reader};
use crate::budget::Budget;
use crate::catalog::Structure;
use crate::engine::matrix::Matrix;
use crate::engine::path::{Paint, Path, add_shape, is_white};
use crate::raw::{RawPage, ShapeKind};
use crate::{Error, Limit, Rect};

const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
/// Operations between two looks at the shared budget.
const BATCH: u64 = 4096;
/// Content counts as an operation for so many bytes, so that a form of padding is not free to draw.
const BYTES_PER_OPERATION: usize = 64;
/// What entering a form or looking up a resource costs, in operations.
const LOOKUP_OPERATIONS: u64 = 8;
/// Room for a dense page, so that the list seldom has to move.
const USUAL_GLYPHS: usize = 8192;
/// Saved states and open marks beyond this depth are not kept.
const MOST_OPEN: usize = 4096;

pub(super) struct Walk<'r, 'a> {
    fonts: &'r mut Fonts<'a>,
    budget: &'r Budget<'r>,
    structure: &'r Structure,
    purpose: Purpose,
    page_id: Option<ObjRef>,
    out: RawPage,
    state: State<'a>,
    saved: Vec<State<'a>>,
    marks: Vec<Mark>,
    path: Path,
    clip_pending: bool,
    text_matrix: Matrix,
    line_matrix: Matrix,
    /// The font of each name, by the address of the dictionary that holds the name.
    named_fonts: HashMap<(usize, Vec<u8>), Option<Rc<Font<'a>>>>,
    externals: HashMap<ObjRef, Rc<External<'a>>>,
    open_forms: Vec<ObjRef>,
    unreported_operations: u64,
}

impl<'r, 'a> Walk<'r, 'a> {
    pub(super) fn page(reader: &'r mut Reader<'a>, page: &Page<'a>, purpose: Purpose) -> Result<RawPage, Error> {
        let (width, height) = page.render_dimensions();
        let transform = Matrix(page.initial_transform(true).as_coeffs().map(|value| value as f32));
        let mut walk = Self {
            fonts: &mut reader.fonts,
            budget: reader.budget,
            structure: reader.structure,
            purpose,
            page_id: page.raw().obj_id().map(ObjRef::from),
            out: RawPage { width, height, glyphs: Vec::with_capacity(USUAL_GLYPHS), ..RawPage::default() },
            state: State::new(transform, Rect::new(0.0, 0.0, width, height)),
            saved: Vec::new(),
            marks: Vec::new(),
            path: Path::default(),
            clip_pending: false,
            text_matrix: Matrix::IDENTITY,
            line_matrix: Matrix::IDENTITY,
            named_fonts: HashMap::new(),
            externals: HashMap::new(),
            open_forms: Vec::new(),
            unreported_operations: 0,
        };
        let content = walk.content_of(page.raw())?;
        walk.run(&content, page.resources())?;
        walk.budget.spend_operations(walk.unreported_operations)?;
        walk.budget.spend_glyphs(walk.out.glyphs.len() as u64)?;
        Ok(walk.out)
    }

    /// The page's streams as one. The parser's own copy would stay in memory as long as the file.
    fn content_of(&mut self, page: &Dict<'a>) -> Result<Vec<u8>, Error> {
        let (streams, stated): (Vec<Stream<'a>>, usize) = match page.get::<Object<'a>>(b"Contents") {
            Some(Object::Stream(stream)) => (vec![stream], 1),
            Some(Object::Array(array)) => (array.iter().collect(), array.raw_iter().count()),
            _ => (Vec::new(), usize::from(page.get_ref(b"Contents").is_some())),
        };
        self.out.damaged = streams.len() < stated;
        let mut content = Vec::new();
        for stream in &streams {
            match self.budget.decode(stream)? {
                Some(data) if content.is_empty() => content = data.into_owned(),
                Some(data) => content.extend([&b"\n"[..], &data].into_iter().flatten()),
                None => self.out.damaged = true,
            }
            Limit::DecompressedBytes.check(content.len() as u64, self.budget.limits.decompressed_bytes)?;
        }
        Ok(content)
    }

    fn run(&mut self, content: &[u8], resources: &Resources<'a>) -> Result<(), Error> {
        self.count_bytes(content)?;
        let floor = self.saved.len();
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            self.count(1)?;
            let mut numbers = [0.0; 6];
            let mut count = 0;
            for (slot, number) in numbers.iter_mut().zip(instruction.operands().filter_map(as_number)) {
                *slot = number;
                count += 1;
            }
            let operator: &[u8] = instruction.operator;
            let numbers = &numbers[..count];
            let handled = self.draw(operator, numbers) || self.set_state(operator, numbers, floor);
            if !handled {
                self.use_operands(&instruction, numbers, resources)?;
            }
        }
        self.saved.truncate(floor);
        Ok(())
    }

    fn count(&mut self, operations: u64) -> Result<(), Error> {
        self.unreported_operations += operations;
        if self.unreported_operations >= BATCH {
            self.budget.spend_operations(std::mem::take(&mut self.unreported_operations))?;
        }
        Ok(())
    }

    /// Counts the parsing of content, or of a resource that is looked up.
    fn count_bytes(&mut self, parsed: &[u8]) -> Result<(), Error> {
        self.count(LOOKUP_OPERATIONS + (parsed.len() / BYTES_PER_OPERATION) as u64)
    }

    /// Builds and paints paths; returns whether the operator was one of those.
    fn draw(&mut self, operator: &[u8], numbers: &[f32]) -> bool {
        let transform = self.state.transform;
        let at = |x, y| transform.point(x, y);
        match (operator, numbers) {
            (b"m", &[x, y]) => self.path.move_to(at(x, y)),
            (b"l", &[x, y]) => self.path.line_to(at(x, y)),
            (b"c", &[a, b, c, d, x, y]) => self.path.curve_to(at(a, b), at(c, d), at(x, y)),
            (b"v", &[c, d, x, y]) => self.path.curve_to(self.path.current(), at(c, d), at(x, y)),
            (b"y", &[a, b, x, y]) => self.path.curve_to(at(a, b), at(x, y), at(x, y)),
            (b"h", _) => self.path.close(),
            (b"re", &[x, y, width, height]) => {
                self.path.move_to(at(x, y));
                for (x, y) in [(x + width, y), (x + width, y + height), (x, y + height), (x, y)] {
                    self.path.line_to(at(x, y));
                }
            }
            (b"W" | b"W*", _) => self.clip_pending = true,
            (b"n" | b"f" | b"F" | b"f*" | b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*", _) => self.paint(operator),
            (b"sh", _) => self.add(ShapeKind::Curve, self.state.clip),
            (b"BI", _) => self.add(ShapeKind::Image, transform.rect(UNIT_SQUARE)),
            _ => return false,
        }
        true
    }

    /// Follows the operators that take only numbers; returns whether it was one of those.
    fn set_state(&mut self, operator: &[u8], numbers: &[f32], floor: usize) -> bool {
        let state = &mut self.state;
        match (operator, numbers) {
            (b"q", _) if self.saved.len() < MOST_OPEN => self.saved.push(state.clone()),
            (b"Q", _) if self.saved.len() > floor => *state = self.saved.pop().unwrap_or_else(|| state.clone()),
            (b"cm", &[a, b, c, d, e, f]) => state.transform = Matrix([a, b, c, d, e, f]).then(state.transform),
            (b"g" | b"rg" | b"k", _) => state.fill.set_device_color(numbers),
            (b"G" | b"RG" | b"K", _) => state.stroke.set_device_color(numbers),
            (b"sc" | b"scn", _) => state.fill.set_color(numbers),
            (b"SC" | b"SCN", _) => state.stroke.set_color(numbers),
            (b"w", &[width]) => state.line_width = width,
            (b"Tc", &[spacing]) => state.character_spacing = spacing,
            (b"Tw", &[spacing]) => state.word_spacing = spacing,
            (b"Tz", &[percent]) => state.horizontal_scale = percent / 100.0,
            (b"TL", &[leading]) => state.leading = leading,
            (b"Ts", &[rise]) => state.rise = rise,
            (b"Tr", &[mode]) => state.render_mode = mode as u8,
            (b"BT", _) => self.start_line(Matrix::IDENTITY),
            (b"Tm", &[a, b, c, d, e, f]) => self.start_line(Matrix([a, b, c, d, e, f])),
            (b"Td", &[x, y]) => self.move_line(x, y),
            (b"TD", &[x, y]) => {
                state.leading = -y;
                self.move_line(x, y);
            }
            (b"T*", _) => self.move_line(0.0, -self.state.leading),
            _ => return false,
        }
        true
    }

    /// Follows the operators that take strings or name resources.
    fn use_operands(
        &mut self,
        instruction: &Instruction<'_, '_>,
        numbers: &[f32],
        resources: &Resources<'a>,
    ) -> Result<(), Error> {
        let operator: &[u8] = instruction.operator;
        let mut operands = instruction.operands();
        match (operator, operands.next()) {
            (b"Tj" | b"TJ", Some(shown)) => self.show(shown)?,
            (b"'" | b"\"", Some(first)) => {
                if let &[word, character] = numbers {
                    self.state.word_spacing = word;
                    self.state.character_spacing = character;
                }
                self.move_line(0.0, -self.state.leading);
                self.show(operands.last().unwrap_or(first))?;
            }
            (b"Tf", Some(Object::Name(name))) => {
                self.state.font = self.font_named(name, resources)?;
                self.state.font_size = numbers.first().copied().unwrap_or(1.0);
            }
            (b"cs" | b"CS", Some(Object::Name(name))) => {
                let definition = resources.color_spaces.get::<Array<'_>>(name);
                self.count_bytes(definition.as_ref().map_or(b"", Array::data))?;
                let ink = if operator == b"cs" { &mut self.state.fill } else { &mut self.state.stroke };
                ink.set_space(definition);
            }
            (b"gs", Some(Object::Name(name))) => self.apply(&resources.get_ext_g_state(name).unwrap_or_default())?,
            (b"Do", Some(Object::Name(name))) => self.draw_external(name, resources)?,
            (b"BMC" | b"BDC", Some(Object::Name(tag))) => self.open_mark(tag, operands.next(), resources),
            (b"EMC", _) => self.close_mark(),
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, kind: ShapeKind, rect: Rect) {
        self.out.drawings += 1;
        if !self.is_hidden() {
            add_shape(&mut self.out.shapes, kind, rect, self.state.clip);
        }
    }

    /// Ends the path with one of the painting operators.
    fn paint(&mut self, operator: &[u8]) {
        let fill = matches!(operator, [b'f' | b'F' | b'B' | b'b', ..]);
        let stroke = matches!(operator, [b'S' | b's' | b'B' | b'b', ..]);
        if matches!(operator, [b's' | b'b', ..]) {
            self.path.close();
        }
        self.out.drawings += usize::from(fill || stroke);
        if !self.is_hidden() {
            let [fill_shows, stroke_shows] =
                [self.state.fill, self.state.stroke].map(|ink| !ink.transparent && !is_white(ink.color));
            let width = self.state.line_width * self.state.transform.x_scale().min(self.state.transform.y_scale());
            let paint = Paint { fill: fill && fill_shows, stroke: stroke && stroke_shows, width };
            self.path.paint(paint, self.state.clip, &mut self.out.shapes);
        }
        if std::mem::take(&mut self.clip_pending) && self.path.bounds().exists() {
            self.state.clip = self.state.clip.intersection(self.path.bounds());
        }
        self.path.clear();
    }

    fn start_line(&mut self, matrix: Matrix) {
        self.text_matrix = matrix;
        self.line_matrix = matrix;
    }

    fn move_line(&mut self, x: f32, y: f32) {
        self.start_line(Matrix::translation(x, y).then(self.line_matrix));
    }

    fn font_named(&mut self, name: &Name<'_>, resources: &Resources<'a>) -> Result<Option<Rc<Font<'a>>>, Error> {
        let key = (resources.fonts.data().as_ptr().addr(), name.to_vec());
        if let Some(font) = self.named_fonts.get(&key) {
            return Ok(font.clone());
        }
        let font = self.fonts.named(name, resources, self.budget)?;
        self.named_fonts.insert(key, font.clone());
        Ok(font)
    }

    fn show(&mut self, shown: &Object<'_>) -> Result<(), Error> {
        let Some(font) = &self.state.font else {
            self.out.damaged = true;
            return Ok(());
        };
        let mut placer = GlyphPlacer::new(&self.state, font, self.text_matrix, self.tag(), self.is_hidden());
        let glyphs = &mut self.out.glyphs;
        let most = self.budget.limits.page_glyphs;
        let mut show = |placer: &mut GlyphPlacer<'_, '_>, string: &[u8]| {
            // A code has at most four bytes, so a string that is far too long is refused before it is placed.
            Limit::PageGlyphs.check((glyphs.len() + string.len() / 4) as u64, most)?;
            placer.show(string, glyphs);
            Limit::PageGlyphs.check(glyphs.len() as u64, most)
        };
        match shown {
            Object::String(string) => show(&mut placer, string)?,
            Object::Array(items) => {
                // The array's own iterator tries to read each number as a reference, which a page's content cannot have.
                let mut rest = reader::Reader::new(items.data());
                let mut next = || {
                    rest.skip_white_spaces_and_comments();
                    rest.read_without_context::<Object<'_>>()
                };
                while let Some(item) = next() {
                    match item {
                        Object::String(string) => show(&mut placer, &string)?,
                        Object::Number(amount) => placer.kern(amount.as_f32()),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        self.text_matrix = placer.movement().then(self.text_matrix);
        Ok(())
    }

    fn apply(&mut self, parameters: &Dict<'a>) -> Result<(), Error> {
        self.count_bytes(parameters.data())?;
        for (key, ink) in [(b"ca", &mut self.state.fill), (b"CA", &mut self.state.stroke)] {
            ink.transparent = parameters.get::<f32>(key).map_or(ink.transparent, |alpha| alpha == 0.0);
        }
        if let Some(mut entry) = parameters.get::<Array<'a>>(b"Font").map(|array| array.flex_iter()) {
            self.state.font = self.fonts.get(entry.next(), self.budget)?;
            self.state.font_size = entry.next().unwrap_or(1.0);
        }
        Ok(())
    }
}

fn as_number(operand: &Object<'_>) -> Option<f32> {
    match operand {
        Object::Number(number) => Some(number.as_f32()),
        _ => None,
    }
}
