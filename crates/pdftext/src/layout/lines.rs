//! Glyphs to words and lines, in the order in which they are drawn.

use super::bidi::is_right_to_left;
use super::emphasis::{self, Strikes};
use super::inline_math::{self, Bars};
use super::line::{Line, Word};
use super::script::{self, SCRIPT_SIZE, Shift, is_cjk};
use crate::Rect;
use crate::geometry::Turn;
use crate::raw::{Glyph, Shape};

/// A wider gap ends a line, in em. Such pieces are the cells of tables, or are joined again later.
const CELL_GAP: f32 = 0.9;
/// A wider gap is a space, in em.
const WORD_GAP: f32 = 0.135;
/// Between two CJK characters, justification opens gaps up to this.
const CJK_GAP: f32 = 0.6;
/// A space glyph that kerning has closed to less than this parts nothing.
const CLOSED_SPACE: f32 = 0.03;
/// How far a glyph may step back, as a subscript does under a superscript.
const STEP_BACK: f32 = 1.6;
/// How far from the baseline a glyph may stand; the big symbols of formulas hang from higher up.
const SHIFT: f32 = 0.6;
const SYMBOL_SHIFT: f32 = 1.15;
/// A glyph this many times larger than its neighbour is a drop capital, or of another line.
const SIZE_JUMP: f32 = 2.1;
/// A line with this many letters in fonts for text is no part of a display formula.
const PROSE_LETTERS: usize = 48;

/// Gathers the lines of one page.
struct Assembler {
    lines: Vec<Line>,
    bars: Bars,
    strikes: Strikes,
    has_math: bool,
}

pub(super) fn assemble(glyphs: &[Glyph], shapes: &[Shape]) -> Vec<Line> {
    let has_math = glyphs.iter().any(|glyph| glyph.style.face.math || glyph.character == '=');
    let mut assembler = Assembler { lines: Vec::new(), bars: Bars::of(shapes), strikes: Strikes::of(shapes), has_math };
    let is_next = |a: &Glyph, b: &Glyph| (b.x - a.x).hypot(b.y - a.y) < a.width + CELL_GAP * a.style.size;
    for glyphs in glyphs.chunk_by(|a, b| a.askew == b.askew && (!a.askew || is_next(a, b))) {
        if glyphs[0].askew { assembler.push_askew(glyphs) } else { assembler.push_straight(glyphs) }
    }
    assembler.lines
}

impl Assembler {
    /// Lays the glyphs of one slanted line flat to read them, and gives the line the box that they cover.
    fn push_askew(&mut self, glyphs: &[Glyph]) {
        let start = glyphs[0];
        let known = self.lines.len();
        let flat = |glyph: &Glyph| Glyph {
            x: (glyph.x - start.x).hypot(glyph.y - start.y),
            y: 0.0,
            turn: Turn::Upright,
            ..*glyph
        };
        self.push_straight(&glyphs.iter().map(flat).collect::<Vec<_>>());
        let rect = Rect::around(glyphs.iter().map(|glyph| Rect::at((glyph.x, glyph.y)).grown(glyph.style.size / 2.0)));
        for line in &mut self.lines[known..] {
            line.rect = rect;
            line.baseline = rect.y1;
            line.sideways = true;
        }
    }

    fn push_straight(&mut self, glyphs: &[Glyph]) {
        let mut run: Vec<LineGlyph> = Vec::with_capacity(128);
        let mut extent = Extent::default();
        let mut after_space = false;
        for glyph in glyphs {
            let (x, y) = glyph.turn.point((glyph.x, glyph.y));
            let glyph = Glyph { x, y, ..*glyph };
            if glyph.character == ' ' {
                // A space counts only where it stands, which need not be where it is drawn in turn.
                after_space |= (x - extent.right).abs() < glyph.style.size
                    && (y - extent.anchor.y).abs() < extent.anchor.style.size;
                continue;
            }
            if let Some(last) = run.last()
                && !extent.takes(&glyph)
            {
                // The denominator of a wide fraction steps farther back than any other glyph of a line.
                let is_small = glyph.style.size < SCRIPT_SIZE * extent.anchor.style.size;
                let is_under_numerator =
                    glyph.x < extent.right && (glyph.y - last.glyph.y).abs() < 0.3 * glyph.style.size;
                let is_on_axis =
                    |bar: Rect| (0.1..0.45).contains(&((extent.anchor.y - bar.mid_y()) / extent.anchor.style.size));
                let is_denominator = self.bars.between(&last.glyph, &glyph).is_some_and(is_on_axis);
                if !is_small || !(is_denominator || (is_under_numerator && glyph.x > last.glyph.x)) {
                    self.finish(&mut run);
                }
            }
            if run.is_empty() {
                extent = Extent { anchor: glyph, left: x, right: x, two_way: false };
            }
            extent.add(glyph);
            run.push(LineGlyph { glyph, after_space: std::mem::take(&mut after_space) });
        }
        self.finish(&mut run);
    }

    fn finish(&mut self, run: &mut Vec<LineGlyph>) {
        let drawn = || run.iter().map(|placed| placed.glyph);
        let is_text_letter = |glyph: &Glyph| !glyph.style.face.math && glyph.character.is_alphabetic();
        let may_be_formula = self.has_math && drawn().filter(is_text_letter).nth(PROSE_LETTERS).is_none();
        let glyphs = if may_be_formula { drawn().collect() } else { Vec::new() };
        if drawn().any(|glyph| !glyph.character.is_ascii() || matches!(glyph.character, '`' | '^' | '~')) {
            script::place_accents(run);
            script::settle_soft_hyphens(run);
            if run.iter().any(|placed| is_right_to_left(placed.glyph.character)) {
                run.sort_by(|a, b| a.glyph.x.total_cmp(&b.glyph.x));
            }
        }
        let Some(main) = main_glyph(run) else { return };
        self.bars.flatten(run, &main);
        let mut words = words(run, &main);
        inline_math::spell_scripts(&mut words);
        emphasis::close_spaced_letters(&mut words, main.style.size);
        if main.turn == Turn::Upright {
            self.strikes.mark(&mut words, &main);
        }
        run.clear();
        self.lines.push(Line { glyphs, ..Line::new(words, main.y, main.turn, main.tag, self.lines.len()) });
    }
}

/// A glyph, and whether a space glyph came before it.
#[derive(Clone, Copy)]
pub(super) struct LineGlyph {
    pub(super) glyph: Glyph,
    pub(super) after_space: bool,
}

/// Where the line that is being gathered stands.
#[derive(Default)]
struct Extent {
    /// The glyph that tells its baseline and size best.
    anchor: Glyph,
    left: f32,
    right: f32,
    /// Whether it has right-to-left letters, and so can grow at either end.
    two_way: bool,
}

impl Extent {
    fn add(&mut self, glyph: Glyph) {
        let is_larger = glyph.style.size > 1.1 * self.anchor.style.size;
        if (is_larger || !self.anchor.character.is_alphanumeric()) && glyph.character.is_alphanumeric() {
            self.anchor = glyph;
        }
        self.left = self.left.min(glyph.x);
        self.right = self.right.max(glyph.x + glyph.width);
        self.two_way |= is_right_to_left(glyph.character);
    }

    fn takes(&self, glyph: &Glyph) -> bool {
        let anchor = &self.anchor;
        let small = anchor.style.size.min(glyph.style.size);
        let em = anchor.style.size.max(glyph.style.size);
        let shift = (glyph.y - anchor.y).abs();
        let gap = glyph.x - self.right;
        let is_symbol = |glyph: &Glyph| glyph.style.face.math && !glyph.character.is_alphanumeric();
        let grows_leftwards = || self.two_way && gap < 0.0 && self.left - glyph.x - glyph.width < CELL_GAP * em;
        // A small sign after a large letter is a mark; a small letter there stands beside a drop capital.
        let size_fits = em <= SIZE_JUMP * small
            || if anchor.style.size < em { shift < 0.1 * small } else { !glyph.character.is_alphabetic() };
        glyph.turn == anchor.turn
            && (shift <= SHIFT * em || (shift <= SYMBOL_SHIFT * em && (is_symbol(glyph) || is_symbol(anchor))))
            && ((-STEP_BACK * em..=CELL_GAP * em).contains(&gap) || grows_leftwards())
            && size_fits
    }
}

/// A glyph on the line's own baseline: the middle one of those that are about as large as the largest letter.
fn main_glyph(run: &[LineGlyph]) -> Option<Glyph> {
    let glyphs = || run.iter().map(|placed| &placed.glyph);
    let letters = || glyphs().filter(|glyph| glyph.character.is_alphanumeric());
    let (count, smallest, largest) = letters().fold((0, f32::MAX, 0.0), |(count, smallest, largest), glyph| {
        (count + 1, glyph.style.size.min(smallest), glyph.style.size.max(largest))
    });
    let full = || letters().filter(|glyph| glyph.style.size >= SCRIPT_SIZE * largest);
    // Most lines are of one size, and need not be counted again.
    let count = if smallest >= SCRIPT_SIZE * largest { count } else { full().count() };
    full().nth(count / 2).or_else(|| glyphs().next()).copied()
}

fn words(run: &[LineGlyph], main: &Glyph) -> Vec<Word> {
    let em = main.style.size;
    let word_gap = least_space(run, em) + tracking(run, em);
    let mut words: Vec<Word> = Vec::with_capacity(run.len() / 5 + 1);
    let mut previous = ' ';
    let mut right = f32::MIN;
    for &LineGlyph { glyph, after_space } in run {
        let rise = (main.y - glyph.y) / em;
        let shift = Shift::of(glyph.style.size / em, rise);
        let character = shift.map_or(glyph.character, |shift| shift.apply(glyph.character));
        let gap = glyph.x - right;
        let spaced = if is_cjk(previous) && is_cjk(character) {
            gap > CJK_GAP * em
        } else {
            gap > word_gap || (after_space && gap > CLOSED_SPACE * em)
        };
        right = right.max(glyph.x + glyph.width);
        match words.last_mut() {
            Some(word) if !spaced && word.style == glyph.style && word.shift == shift => {
                if character != char::REPLACEMENT_CHARACTER || previous != character {
                    script::push_composed(&mut word.text, character);
                }
                word.x1 = right;
            }
            _ => {
                let mut text = String::with_capacity(16);
                text.push(character);
                words.push(Word { text, x0: glyph.x, x1: right, style: glyph.style, spaced, shift });
            }
        }
        previous = character;
    }
    words
}

/// Condensed type has narrow spaces too, which justification narrows further.
fn least_space(run: &[LineGlyph], em: f32) -> f32 {
    /// The mean width of small letters, in em, is above this in all but condensed fonts.
    const CONDENSED: f32 = 0.4;
    const CONDENSED_GAP: f32 = 0.09;
    const SAMPLE: f32 = 20.0;
    let is_sampled = |glyph: &&Glyph| glyph.character.is_ascii_lowercase() && glyph.style.size >= SCRIPT_SIZE * em;
    let letters = run.iter().map(|placed| &placed.glyph).filter(is_sampled);
    let mut width = 0.0;
    let mut count = 0.0;
    for letter in letters {
        width += letter.width;
        count += 1.0;
    }
    if count >= SAMPLE && width < CONDENSED * em * count { CONDENSED_GAP * em } else { WORD_GAP * em }
}

/// The space that is set between all letters of the line, as in letter-spaced headings.
fn tracking(run: &[LineGlyph], em: f32) -> f32 {
    /// Letters set further apart than this, with no space glyphs to tell, are words of their own.
    const WIDEST: f32 = 0.26;
    const SAMPLE: usize = 24;
    let gaps = || {
        run.windows(2)
            .filter(|pair| !pair[1].after_space && pair.iter().all(|placed| placed.glyph.character.is_alphabetic()))
            .filter(|pair| !pair[1].glyph.style.face.math)
            .map(|pair| pair[1].glyph.x - pair[0].glyph.x - pair[0].glyph.width)
    };
    let mut open = 0;
    let mut all = 0;
    for gap in gaps().take(SAMPLE) {
        open += usize::from(gap > 0.04 * em);
        all += 1;
    }
    if all < 3 || open * 4 < all * 3 {
        return 0.0;
    }
    let mut gaps: Vec<f32> = gaps().collect();
    gaps.sort_by(f32::total_cmp);
    let usual = gaps[gaps.len() / 2];
    let has_spaces = run.iter().skip(1).any(|placed| placed.after_space);
    if usual < WIDEST * em || has_spaces || all >= 6 { usual } else { 0.0 }
}
