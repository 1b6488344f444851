//! What differs between characters and writing systems: accents, raised digits, CJK, right-to-left text.

use unicode_normalization::char::{compose, is_combining_mark};

use super::lines::Marked;

/// Scripts that put no space between words, and their punctuation. Korean has spaces, and is not among them.
pub(super) fn is_cjk(character: char) -> bool {
    character >= '\u{2E80}'
        && matches!(character, '\u{2E80}'..='\u{30FF}' | '\u{31F0}'..='\u{31FF}' | '\u{3400}'..='\u{9FFF}'
            | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FF9F}' | '\u{20000}'..='\u{323AF}')
}

/// Hebrew, Arabic and their neighbours, but not their digits, which run from the left.
pub(crate) fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{0590}'..='\u{08FF}') && !character.is_numeric()
}

pub(super) fn runs_from_right(text: &str) -> bool {
    let letters = || text.chars().filter(|character| character.is_alphabetic());
    !text.is_ascii() && 2 * letters().filter(|&letter| is_right_to_left(letter)).count() > letters().count()
}

/// Takes the characters of a line from the order in which they stand to the order in which they are read.
pub(super) fn in_reading_order(visual: String) -> String {
    if visual.is_ascii() || !visual.contains(is_right_to_left) {
        return visual;
    }
    let mut characters: Vec<char> = visual.chars().collect();
    let from_left = |c: char| c.is_alphanumeric() && !is_right_to_left(c);
    if runs_from_right(&visual) {
        turn_round(&mut characters);
        turn_stretches(&mut characters, from_left, is_right_to_left);
    } else {
        turn_stretches(&mut characters, is_right_to_left, from_left);
    }
    characters.into_iter().collect()
}

/// Turns each stretch from one `inside` character to another that has no `outside` character in it.
fn turn_stretches(characters: &mut [char], inside: impl Fn(char) -> bool, outside: impl Fn(char) -> bool) {
    for stretch in characters.split_mut(|&character| outside(character)) {
        let ends = (stretch.iter().position(|&c| inside(c)), stretch.iter().rposition(|&c| inside(c)));
        if let (Some(first), Some(last)) = ends {
            turn_round(&mut stretch[first..=last]);
        }
    }
}

fn turn_round(characters: &mut [char]) {
    const PAIRS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('«', '»')];
    characters.reverse();
    for character in characters {
        if let Some(&(open, close)) = PAIRS.iter().find(|(open, close)| character == open || character == close) {
            *character = if *character == open { close } else { open };
        }
    }
}

/// The raised or lowered form of a digit or sign; other characters have none that fonts can be relied on to show.
pub(super) fn shift(character: char, rise: f32) -> char {
    if rise > 0.0 { raised(character) } else { lowered(character) }
}

fn raised(character: char) -> char {
    match character {
        '0'..='9' => ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'][character as usize - '0' as usize],
        '+' => '⁺',
        '-' | '−' | '–' => '⁻',
        _ => character,
    }
}

fn lowered(character: char) -> char {
    match character {
        '0'..='9' => char::from_u32('₀' as u32 + character as u32 - '0' as u32).unwrap_or(character),
        '+' => '₊',
        '-' | '−' | '–' => '₋',
        _ => character,
    }
}

pub(super) fn is_raised(character: char) -> bool {
    matches!(character, '¹' | '²' | '³' | '⁰' | '⁴'..='⁻')
}

/// Appends a character; a combining mark becomes one with the letter before it where Unicode has such a letter.
pub(super) fn push_composed(text: &mut String, character: char) {
    if character >= '\u{300}'
        && is_combining_mark(character)
        && let Some(composed) = text.chars().next_back().and_then(|base| compose(dotted(base), character))
    {
        text.pop();
        text.push(composed);
    } else {
        text.push(character);
    }
}

fn dotted(base: char) -> char {
    if base == 'ı' { 'i' } else { base }
}

fn combining_form(accent: char) -> Option<char> {
    Some(match accent {
        '`' | 'ˋ' => '\u{300}',
        '´' | 'ˊ' => '\u{301}',
        'ˆ' | '^' => '\u{302}',
        '˜' | '~' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30A}',
        '˝' => '\u{30B}',
        'ˇ' => '\u{30C}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        '\u{300}'..='\u{36F}' => accent,
        _ => return None,
    })
}

/// Turns an accent that is drawn on its own, before or after its letter, into a combining mark behind that letter.
pub(super) fn place_accents(run: &mut [Marked]) {
    let mut at = 0;
    while at < run.len() {
        let accent = run[at].glyph;
        let middle = accent.x + accent.width / 2.0;
        let bears_it = |index: &usize| {
            run.get(*index).map(|marked| marked.glyph).is_some_and(|base| {
                base.character.is_alphabetic()
                    && combining_form(base.character).is_none()
                    && (base.x + 0.05 * base.width..base.x + 1.02 * base.width).contains(&middle)
            })
        };
        if let Some(mark) = combining_form(accent.character)
            && let Some(base) = [at + 1, at.wrapping_sub(1)].into_iter().find(bears_it)
        {
            let after_space = run[base.min(at)].after_space;
            let letter = run[base].glyph;
            run[base.min(at)] = Marked { glyph: letter, after_space };
            at = base.max(at);
            run[at] = Marked { glyph: crate::raw::Glyph { character: mark, ..letter }, after_space: false };
        }
        at += 1;
    }
}

/// Within a line, a soft hyphen is a real one where it shows between two letters, and nothing elsewhere.
pub(super) fn settle_soft_hyphens(run: &mut Vec<Marked>) {
    const SOFT_HYPHEN: char = '\u{AD}';
    for at in 1..run.len().saturating_sub(1) {
        let Marked { glyph, after_space } = run[at];
        if glyph.character == SOFT_HYPHEN && !after_space && glyph.width > 0.15 * glyph.style.size {
            run[at].glyph.character = '-';
        } else if glyph.character == SOFT_HYPHEN {
            run[at + 1].after_space |= after_space;
        }
    }
    let mut left = run.len();
    run.retain(|marked| {
        left -= 1;
        marked.glyph.character != SOFT_HYPHEN || left == 0
    });
}
