//! The TeX of a BibTeX field as plain text. The `biblatex` crate knows accents and names; it leaves fonts and math.

use biblatex::{Bibliography, Chunks, ChunksExt, Person, RawBibliography};

use crate::{error, inline};

/// The crate reads commands inside commands by recursion.
const DEEPEST_BRACES: usize = 30;
const GREEK: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "varsigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];
const FONTS: &[&str] = &[
    "bf",
    "em",
    "emph",
    "enquote",
    "ensuremath",
    "it",
    "itshape",
    "mathbf",
    "mathit",
    "mathrm",
    "mbox",
    "mkbibemph",
    "mkbibquote",
    "protect",
    "relax",
    "rm",
    "sc",
    "text",
    "textbf",
    "textit",
    "textnormal",
    "textrm",
    "textsc",
    "textsf",
    "textsl",
    "textsubscript",
    "textsuperscript",
    "texttt",
    "textup",
    "tt",
    "url",
];

pub(super) fn text(field: &str) -> Option<String> {
    let field = simplified(field);
    let plain = chunks(&field).map_or_else(|| field.replace(['{', '}'], ""), |chunks| chunks.format_verbatim());
    inline::filled(&inline::without_tags(&plain))
}

/// The names of a list, given name first.
pub(super) fn names(field: &str) -> Vec<String> {
    let people = error::contained(|| chunks(&simplified(field))?.parse::<Vec<Person>>().ok()).flatten();
    let Some(people) = people else { return field.split(" and ").filter_map(text).collect() };
    let whole = |p: Person| inline::filled(&[p.given_name, p.prefix, p.name, p.suffix].join(" "));
    people.into_iter().filter_map(whole).filter(|name| name != "others").collect()
}

fn chunks(field: &str) -> Option<Chunks> {
    let mut depths = field.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub((byte == b'}').into());
        Some(*depth)
    });
    if depths.any(|depth| depth > DEEPEST_BRACES) {
        return None;
    }
    let entry = format!("@misc{{key, note = {{{field}}}}}");
    let parsed = error::contained(|| Bibliography::from_raw(RawBibliography::parse(&entry).ok()?).ok())??;
    parsed.into_vec().pop()?.fields.remove("note")
}

/// Drops the commands that only choose a font, spells out Greek letters and ties, and unwraps math of plain symbols.
fn simplified(field: &str) -> String {
    let mut simple = String::with_capacity(field.len());
    let mut rest = field;
    while let Some((before, after)) = rest.split_once('\\') {
        simple.push_str(&before.replace('~', " "));
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (command, later) = after.split_at(after.ceil_char_boundary(letters.max(1)));
        let greek =
            GREEK.iter().zip('α'..='ω').find(|(name, _)| name.eq_ignore_ascii_case(command.trim_start_matches("text")));
        rest = later;
        match greek {
            Some((name, letter)) if command.ends_with(name) => simple.push(letter),
            Some((_, letter)) => simple.extend(letter.to_uppercase()),
            None if FONTS.contains(&command) => rest = later.trim_start(),
            None if matches!(command, " " | "," | "\\") => simple.push(' '),
            None => simple.extend(["\\", command]),
        }
    }
    simple.push_str(&rest.replace('~', " "));
    let pieces: Vec<&str> = simple.split('$').collect();
    let is_plain = |math: &&str| !math.contains(['\\', '^', '_']);
    if pieces.len() % 2 == 1 && !simple.contains("\\$") && pieces.iter().skip(1).step_by(2).all(is_plain) {
        pieces.concat()
    } else {
        simple
    }
}
