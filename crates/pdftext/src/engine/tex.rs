//! The glyph names and standard encodings of TeX's fonts, which often come with no map to Unicode or a wrong one.

use super::face::without_subset;

/// The characters from code 0 of each encoding. A space stands for a glyph that Unicode has no character for.
const TEXT: &str = "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ";
const LETTERS: &str = "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁  ▹◃0123456789.,</>⋆∂\
    ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢ℓabcdefghijklmnopqrstuvwxyzıȷ℘\u{20D7}⁀";
const SYMBOLS: &str = "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯◦•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u{338}↦∀∃¬∅ℜℑ⊤⊥ℵ\
    ABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠";
const EXTENSION: &str = "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐\
    ⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√⎷⏐⏐‖↑↓⏞⏞⏟⏟⇑⇓";

/// Glyph names that Adobe's list lacks, or gives another meaning than TeX does. A size may follow them.
const NAMES: &[(&str, char)] = &[
    ("parenleft", '('),
    ("parenright", ')'),
    ("bracketleft", '['),
    ("bracketright", ']'),
    ("braceleft", '{'),
    ("braceright", '}'),
    ("floorleft", '⌊'),
    ("floorright", '⌋'),
    ("ceilingleft", '⌈'),
    ("ceilingright", '⌉'),
    ("angbracketleft", '⟨'),
    ("angbracketright", '⟩'),
    ("slash", '/'),
    ("backslash", '\\'),
    ("radical", '√'),
    ("summation", '∑'),
    ("product", '∏'),
    ("coproduct", '∐'),
    ("integral", '∫'),
    ("contintegral", '∮'),
    ("union", '⋃'),
    ("intersection", '⋂'),
    ("unionmulti", '⨄'),
    ("unionsq", '⨆'),
    ("logicaland", '⋀'),
    ("logicalor", '⋁'),
    ("circledot", '⨀'),
    ("circleplus", '⨁'),
    ("circlemultiply", '⨂'),
    ("hat", 'ˆ'),
    ("tilde", '˜'),
];
const SIZES: [&str; 9] = ["big", "Big", "bigg", "Bigg", "text", "display", "wide", "wider", "widest"];
const WHOLE_NAMES: &[(&str, char)] = &[
    ("vextendsingle", '|'),
    ("vextenddouble", '‖'),
    ("bardbl", '‖'),
    ("radicalbt", '⎷'),
    ("radicalvertex", '⏐'),
    ("radicaltp", '⏐'),
    ("arrowvertex", '⏐'),
    ("angbracketleft", '⟨'),
    ("angbracketright", '⟩'),
    ("epsilon1", 'ϵ'),
    ("prime", '′'),
    ("mapsto", '↦'),
    ("mu", 'μ'),
    ("Delta", 'Δ'),
    ("Omega", 'Ω'),
    ("dotlessj", 'ȷ'),
    ("bracehtipdownleft", '⏞'),
    ("bracehtipdownright", '⏞'),
    ("bracehtipupleft", '⏟'),
    ("bracehtipupright", '⏟'),
];

/// The standard encodings of TeX's fonts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// OT1, of Computer Modern's text fonts.
    Text,
    /// OML: italic and Greek letters.
    Letters,
    /// OMS: relations, operators and calligraphic capitals.
    Symbols,
    /// OMX: large operators and delimiters.
    Extension,
}

impl Encoding {
    fn character(self, code: u8) -> Option<char> {
        let table = match self {
            Self::Text => TEXT,
            Self::Letters => LETTERS,
            Self::Symbols => SYMBOLS,
            Self::Extension => EXTENSION,
        };
        table.chars().nth(code.into()).filter(|&character| character != ' ')
    }

    /// The encoding that the font of this name has in TeX.
    pub(super) fn of(font_name: &str) -> Option<Self> {
        let lower = without_subset(font_name).to_ascii_lowercase();
        match lower.split(|c: char| c.is_ascii_digit()).next()? {
            "cmmi" | "cmmib" | "lmmathitalic" | "txmi" | "pxmi" | "rtxmi" | "rpxmi" => Some(Self::Letters),
            "cmsy" | "cmbsy" | "lmmathsymbols" | "txsy" | "pxsy" => Some(Self::Symbols),
            "cmex" | "lmmathextension" | "txex" | "pxex" => Some(Self::Extension),
            "cmr" | "cmb" | "cmbx" | "cmti" | "cmsl" | "cmss" | "cmssbx" | "cmssi" | "cmbxti" | "cmbxsl" | "cmcsc" => {
                Some(Self::Text)
            }
            _ => None,
        }
    }

    /// The character of a code that the font has not renamed, given what the font or the engine states for it.
    ///
    /// A subset may have codes of its own, so a stated character stands unless it can only be the code read as text.
    pub(super) fn correct(self, code: u8, stated: Option<char>) -> Option<char> {
        let standard = self.character(code)?;
        let Some(stated) = stated else { return Some(standard) };
        let is_the_code = stated == char::from(code) && code != b' ' && (self != Self::Text || stated.is_control());
        let is_other_form =
            matches!((stated, standard), ('φ', 'ϕ') | ('ϕ', 'φ') | ('ε', 'ϵ') | ('\u{E000}'..='\u{F8FF}', _));
        (is_the_code || is_other_form).then_some(standard)
    }
}

/// The character of a glyph in one of the copies of TeX's fonts that publishers set with Advent 3B2.
///
/// They name a glyph by its code in TeX: as `C19`, or as the Latin-1 character of that code. So `x = 1` reads `x ¼ 1`.
pub(super) fn in_advent_font(font_name: &str, glyph_name: Option<&str>, stated: Option<char>) -> Option<char> {
    let encoding = match without_subset(font_name) {
        "AdvP4C4E59" => Encoding::Text,
        "AdvP4C4E51" => Encoding::Letters,
        "AdvP4C4E74" => Encoding::Symbols,
        "AdvP4C4E46" => Encoding::Extension,
        _ => return None,
    };
    let numbered = glyph_name.and_then(|name| name.strip_prefix('C')?.parse::<u8>().ok());
    match (encoding, numbered.or_else(|| u8::try_from(stated?).ok())?) {
        (Encoding::Symbols, 0xBC) => Some('='),
        (Encoding::Symbols, 0xFE) => Some('+'),
        (Encoding::Symbols, 0xF0) => Some('('),
        (Encoding::Symbols, 0xDE) => Some(')'),
        (Encoding::Symbols, 0xBD) => Some('['),
        (Encoding::Symbols, 0x8A) => Some(']'),
        (_, b' ') if numbered.is_none() => None,
        (_, code) => encoding.character(code),
    }
}

/// The character of a glyph name that is TeX's own.
pub(super) fn named(name: &str, encoding: Option<Encoding>) -> Option<char> {
    let find =
        |names: &[(&str, char)], wanted: &str| names.iter().find(|(name, _)| *name == wanted).map(|entry| entry.1);
    match (name, encoding) {
        ("phi", Some(Encoding::Letters)) => Some('ϕ'),
        ("phi1", Some(Encoding::Letters)) => Some('φ'),
        _ => find(WHOLE_NAMES, name).or_else(|| SIZES.iter().find_map(|size| find(NAMES, name.strip_suffix(size)?))),
    }
}

/// The text at `code` in TeX's text encodings, whose bitmap fonts name no glyph.
pub(super) fn bitmap_text(code: u8) -> Option<String> {
    let text = match code {
        11 | 27 => "ff",
        12 | 28 => "fi",
        13 | 29 => "fl",
        14 | 30 => "ffi",
        15 | 31 => "ffl",
        16 | b'\\' => "“",
        17 | b'"' => "”",
        21 | b'{' => "–",
        22 | b'|' => "—",
        // The font of text symbols has these where that of letters has rare capitals.
        0x84 => "†",
        0x85 => "‡",
        0x88 => "•",
        0xFF => "ß",
        b' '..=b'~' | 0xC0..=0xFE => return Some(char::from(code).to_string()),
        _ => return None,
    };
    Some(text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_of_mathematics_has_all_its_codes() {
        assert_eq!([TEXT, LETTERS, SYMBOLS, EXTENSION].map(|table| table.chars().count()), [32, 128, 128, 128]);
    }
}
