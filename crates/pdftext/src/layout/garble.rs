//! Tells text whose fonts do not map to characters, or map to the wrong ones.

use std::collections::BTreeMap;

use super::line::Line;
use crate::raw::Glyph;

/// A page is garbled when this share of its glyphs map to no character.
const UNMAPPED_SHARE: f32 = 0.25;
/// Only long lines are judged: a table of abbreviations has few vowels too.
const LINE_CHARACTERS: usize = 30;
/// The characters that a font must have in such lines; fewer do where some of them are unmapped as well.
const SAMPLE: usize = 200;
const SUSPECT_SAMPLE: usize = 30;
/// Languages in the Latin alphabet have about twice this share of vowels.
const VOWEL_SHARE: f32 = 0.2;
/// Prose has a few symbols in a hundred characters.
const SYMBOL_SHARE: f32 = 0.3;
/// A sequence of bases or a rule of signs has fewer different characters than scrambled prose.
const LEAST_VARIETY: u32 = 14;

pub(super) fn is_garbled(glyphs: &[Glyph]) -> bool {
    let printed = || glyphs.iter().filter(|glyph| glyph.character != ' ').count();
    let unmapped = glyphs.iter().filter(|glyph| glyph.character == char::REPLACEMENT_CHARACTER).count();
    unmapped > 0 && unmapped as f32 > UNMAPPED_SHARE * printed() as f32
}

/// Returns the identifiers of the fonts whose text is no language.
pub(super) fn scrambled_fonts(lines: &[Line]) -> Vec<u32> {
    let mut tallies: BTreeMap<u32, Tally> = BTreeMap::new();
    let is_text = |line: &&Line| line.text.len() >= LINE_CHARACTERS && !line.style.face.math && !line.style.face.mono;
    for line in lines.iter().filter(is_text) {
        let tally = tallies.entry(line.style.face.id).or_default();
        // The first lines tell as much as all would.
        if tally.all < 5 * SAMPLE {
            let own = line.words.iter().filter(|word| word.style.face == line.style.face);
            for character in own.flat_map(|word| word.text.chars()) {
                tally.add(character);
            }
        }
    }
    tallies.into_iter().filter(|(_, tally)| tally.is_scrambled()).map(|(id, _)| id).collect()
}

#[derive(Default)]
struct Tally {
    last: char,
    all: usize,
    latin: usize,
    vowels: usize,
    symbols: usize,
    unmapped: usize,
    /// A bit for each ASCII character that occurs.
    seen: u128,
}

impl Tally {
    fn add(&mut self, character: char) {
        // A row of one sign is a rule.
        if std::mem::replace(&mut self.last, character) == character {
            return;
        }
        self.all += 1;
        self.seen |= 1 << (character as u32 % 128);
        match character.to_ascii_lowercase() {
            'a' | 'e' | 'i' | 'o' | 'u' | 'y' | 'À'..='ž' => {
                self.latin += 1;
                self.vowels += 1;
            }
            'b'..='z' => self.latin += 1,
            '!' | '"' | '#' | '$' | '%' | '&' | '\'' | '*' | '@' | '^' | '`' | '¡'..='¿' => self.symbols += 1,
            // Unicode's block of dingbats.
            '✀'..='➿' => self.symbols += 1,
            char::REPLACEMENT_CHARACTER => self.unmapped += 1,
            _ => {}
        }
    }

    fn is_scrambled(&self) -> bool {
        let sample = if 20 * self.unmapped > self.all { SUSPECT_SAMPLE } else { SAMPLE };
        let lacks_vowels = 5 * self.latin > 3 * self.all && (self.vowels as f32) < VOWEL_SHARE * self.latin as f32;
        let is_symbols = self.symbols as f32 > SYMBOL_SHARE * self.all as f32;
        self.all >= sample && self.seen.count_ones() >= LEAST_VARIETY && (lacks_vowels || is_symbols)
    }
}
