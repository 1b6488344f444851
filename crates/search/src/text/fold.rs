//! Removes the differences that people do not type: case, accents, ligatures and widths.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Whether `c` belongs to the character before it.
pub(super) fn is_attached(c: char) -> bool {
    // Korean vowels and finals, as macOS spells file names; half-width voicing marks.
    !c.is_ascii() && (is_combining_mark(c) || is_invisible(c) || matches!(c, '\u{1160}'..='\u{11FF}' | 'ﾞ' | 'ﾟ'))
}

/// Soft hyphens, joiners, direction marks, variation selectors and the Arabic stretching stroke.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{640}' | '\u{200C}'..='\u{200F}' | '\u{2060}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
        || matches!(c, '\u{E0100}'..='\u{E01EF}')
}

/// Marks that writers leave out. Those of the Indic scripts, Thai and kana spell the word, and stay.
fn is_optional_mark(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{483}'..='\u{489}' | '\u{591}'..='\u{5C7}' | '\u{610}'..='\u{61A}')
        || matches!(c, '\u{64B}'..='\u{65F}' | '\u{670}' | '\u{1AB0}'..='\u{1AFF}' | '\u{1DC0}'..='\u{1DFF}')
}

/// Appends the folded form of one letter, given with whatever is attached to it.
pub(super) fn fold_letter(letter: &str, folded: &mut String) {
    let mut chars = letter.chars();
    if let (Some(plain @ ('а'..='я' | 'α'..='ρ' | 'σ'..='ω' | '\u{4E00}'..='\u{9FFF}')), None) =
        (chars.next(), chars.next())
    {
        return folded.push(plain);
    }
    let mut base = ' ';
    let bare = letter.nfkd().flat_map(char::to_lowercase).filter(|&c| {
        // й and ї are letters of their own, which the stemmers need.
        let spells = matches!((base, c), ('и', '\u{306}') | ('і', '\u{308}'));
        base = c;
        spells || ((c.is_alphanumeric() || is_combining_mark(c)) && !is_optional_mark(c) && !is_invisible(c))
    });
    for c in bare.nfc() {
        match plain_spelling(c) {
            Some(plain) => folded.push_str(plain),
            None => folded.push(c),
        }
    }
}

/// Letters that Unicode does not take apart.
fn plain_spelling(c: char) -> Option<&'static str> {
    Some(match c {
        'ł' => "l",
        'ø' => "o",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ŧ' => "t",
        'ı' => "i",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ς' => "σ",
        'ى' | 'ی' => "ي",
        'ک' => "ك",
        'ʼ' | 'ʻ' => "",
        _ => return None,
    })
}
