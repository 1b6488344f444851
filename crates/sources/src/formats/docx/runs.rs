//! The text of one paragraph, as Word shows it with all changes accepted.

use super::styles::{is_on, value};
use crate::inline;
use crate::xml::Element;

/// What the Symbol font draws for `A` to `Z` and `a` to `z`.
const SYMBOL_LETTERS: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ";
const SYMBOL_SIGNS: [(u8, char); 18] = [
    (0x2D, '−'),
    (0x7E, '∼'),
    (0xA2, '′'),
    (0xA3, '≤'),
    (0xA5, '∞'),
    (0xAC, '←'),
    (0xAE, '→'),
    (0xB0, '°'),
    (0xB1, '±'),
    (0xB3, '≥'),
    (0xB4, '×'),
    (0xB7, '•'),
    (0xB8, '÷'),
    (0xB9, '≠'),
    (0xBB, '≈'),
    (0xD6, '√'),
    (0xD9, '∧'),
    (0xDA, '∨'),
];

/// What a paragraph refers to or holds, which is written after it.
pub(super) enum Aside<'e> {
    Note { number: usize, reference: &'e Element },
    TextBox(&'e Element),
    Description(&'e str),
}

#[derive(Default)]
pub(super) struct Runs<'e> {
    pub(super) text: String,
    pub(super) asides: Vec<Aside<'e>>,
    notes: usize,
    pub(super) pictures: usize,
    /// The position and start of the raised or lowered text that is still open. Word cuts it into runs at will.
    shifted: Option<(&'e str, usize)>,
}

impl<'e> Runs<'e> {
    /// Appends the text of a paragraph.
    pub(super) fn paragraph(&mut self, paragraph: &'e Element) {
        self.children(paragraph);
        self.shift(None);
    }

    fn children(&mut self, parent: &'e Element) {
        for element in &parent.children {
            match element.name.as_str() {
                "pPr" | "rPr" | "sdtPr" | "del" | "moveFrom" | "rt" | "Fallback" => {}
                "r" => self.run(element),
                "t" => self.text.push_str(&element.text().replace('\n', " ")),
                "tab" | "ptab" => self.text.push('\t'),
                "br" | "cr" => self.text.push('\n'),
                "noBreakHyphen" => self.text.push('-'),
                "sym" => self.text.extend(symbol(element)),
                "oMath" => self.text.push_str(&formula(element)),
                "footnoteReference" | "endnoteReference" => {
                    self.shift(None);
                    self.notes += 1;
                    self.text.push_str(&format!("[{}]", self.notes));
                    self.asides.push(Aside::Note { number: self.notes, reference: element });
                }
                "txbxContent" => self.asides.push(Aside::TextBox(element)),
                "docPr" => {
                    let by_hand = |text: &&str| {
                        text.contains(' ')
                            && !text.contains("automatically generated")
                            && !text.contains("AI-generated")
                    };
                    self.asides.extend(element.attribute("descr").filter(by_hand).map(Aside::Description));
                }
                "blip" | "imagedata" | "chart" | "relIds" => self.pictures += 1,
                _ => self.children(element),
            }
        }
    }

    fn run(&mut self, run: &'e Element) {
        let Some(properties) = run.child("rPr") else {
            self.shift(None);
            return self.children(run);
        };
        if is_on(properties, "vanish") {
            return;
        }
        self.shift(value(properties, "vertAlign"));
        let start = self.text.len();
        self.children(run);
        // Words that are struck out must not be quoted as if they stood.
        if (is_on(properties, "strike") || is_on(properties, "dstrike")) && self.text.len() > start {
            if self.text.get(..start).is_some_and(|before| before.ends_with("~~")) {
                self.text.replace_range(start - 2..start, "");
            } else if self.text.is_char_boundary(start) {
                self.text.insert_str(start, "~~");
            }
            self.text.push_str("~~");
        }
    }

    fn shift(&mut self, position: Option<&'e str>) {
        match self.shifted {
            Some((open, _)) if Some(open) == position => return,
            Some(("superscript", start)) => inline::raise(&mut self.text, start),
            Some(("subscript", start)) => inline::lower(&mut self.text, start),
            _ => {}
        }
        self.shifted = position.map(|position| (position, self.text.len()));
    }
}

/// The character of a `sym`. Dropping the μ of a dose would change it, so an unknown one shows as U+FFFD.
fn symbol(element: &Element) -> Option<char> {
    let code = u32::from_str_radix(element.attribute("char")?, 16).ok()?;
    if element.attribute("font") != Some("Symbol") {
        return Some(char::from_u32(code).filter(|_| code < 0xE000).unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    let code = code as u8;
    let letters = (b'A'..=b'Z').chain(b'a'..=b'z').zip(SYMBOL_LETTERS.chars());
    let known = letters.chain(SYMBOL_SIGNS).find(|(other, _)| *other == code).map(|(_, c)| c);
    known.or(Some(if (0x20..0x40).contains(&code) { char::from(code) } else { char::REPLACEMENT_CHARACTER }))
}

/// An equation on one line.
fn formula(element: &Element) -> String {
    let part = |name: &str| element.child(name).map(formula).unwrap_or_default();
    let script = |sign: char, name: &str| {
        Some(part(name))
            .filter(|text| !text.is_empty())
            .map(|text| format!("{sign}{}", inline::grouped(&text)))
            .unwrap_or_default()
    };
    let sign = |properties: &str, name: &str, default: &'static str| {
        element.child(properties).and_then(|p| value(p, name)).unwrap_or(default)
    };
    let each = |name: &'static str| element.children_named(name).map(formula).collect::<Vec<_>>();
    match element.name.as_str() {
        "t" => element.text(),
        "del" => String::new(),
        "f" => format!("{}/{}", inline::grouped(&part("num")), inline::grouped(&part("den"))),
        "sSup" | "sSub" | "sSubSup" => format!("{}{}{} ", part("e"), script('_', "sub"), script('^', "sup")),
        "nary" => format!("{}{}{} {}", sign("naryPr", "chr", "∫"), script('_', "sub"), script('^', "sup"), part("e")),
        "rad" => format!("√{}{}", script('_', "deg"), inline::grouped(&part("e"))),
        "d" => format!("{}{}{}", sign("dPr", "begChr", "("), each("e").join(", "), sign("dPr", "endChr", ")")),
        "func" => format!(" {} {}", part("fName"), part("e")),
        "m" => each("mr").join("; "),
        "mr" | "eqArr" => each("e").join(", "),
        _ => element.children.iter().map(formula).collect(),
    }
}
