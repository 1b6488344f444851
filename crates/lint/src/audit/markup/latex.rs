//! LaTeX, as far as it can be read without running it.

use super::{BIBITEM, BLOCK_CLOSE, BLOCK_OPEN, Flat, argument, literal, past, raised, walk};
use crate::audit::keys::is_key;
use crate::text::{head, leading, listed};

const UNREAD_ENVIRONMENTS: &str = "verbatim lstlisting minted comment equation align gather multline eqnarray displaymath \
    tikzpicture filecontents";
const QUOTE_ENVIRONMENTS: &str = "quote quotation displayquote";
const HEADINGS: &str = "chapter section subsection subsubsection";
/// Commands whose argument is a name, and no prose.
const NAMING: &str = "label ref eqref pageref cref autoref includegraphics usepackage documentclass bibliography \
    bibliographystyle addbibresource citestyle setcitestyle vspace hspace index newcommand renewcommand";
const INCLUDING: &str = "input include subfile";
const SYMBOLS: [(&str, &str); 13] = [
    ("ss", "ß"),
    ("o", "ø"),
    ("O", "Ø"),
    ("l", "ł"),
    ("L", "Ł"),
    ("ae", "æ"),
    ("aa", "å"),
    ("i", "i"),
    ("dots", "…"),
    ("ldots", "…"),
    ("textelp", "…"),
    ("textendash", "–"),
    ("textemdash", "—"),
];
const LIGATURES: [(&str, &str); 6] = [("``", "“"), ("''", "”"), ("---", "—"), ("--", "–"), ("`", "‘"), ("~", " ")];
const ACCENTS: [(&str, char); 12] = [
    ("`", '\u{300}'),
    ("'", '\u{301}'),
    ("^", '\u{302}'),
    ("~", '\u{303}'),
    ("=", '\u{304}'),
    ("u", '\u{306}'),
    (".", '\u{307}'),
    ("\"", '\u{308}'),
    ("r", '\u{30A}'),
    ("H", '\u{30B}'),
    ("v", '\u{30C}'),
    ("c", '\u{327}'),
];

pub(super) fn flatten(text: &str, flat: &mut Flat) {
    // For each open brace, what its closing one stands for.
    let mut closers: Vec<String> = Vec::new();
    let text =
        text.split_once("\\end{document}").filter(|(body, _)| body.ends_with('\n')).map_or(text, |(body, _)| body);
    walk(
        text,
        flat,
        |c| "\\%${}`'-~@".contains(c),
        |text, flat| {
            if let Some((new, rest)) = LIGATURES.iter().find_map(|(old, new)| Some((*new, text.strip_prefix(old)?))) {
                return (new.to_owned(), rest);
            }
            let rest = &text[1..];
            match text.as_bytes()[0] {
                b'\\' => command(rest, flat, &mut closers),
                b'%' => (String::new(), &text[leading(text, |c| c != '\n').len()..]),
                b'$' => formula(rest),
                b'{' => {
                    closers.push(String::new());
                    (String::new(), rest)
                }
                b'}' => (closers.pop().unwrap_or_default(), rest),
                b'@' => (" ".to_owned(), rest),
                _ => literal(text),
            }
        },
    );
}

fn formula(text: &str) -> (String, &str) {
    if let Some(display) = text.strip_prefix('$') {
        return ("…".to_owned(), past(display, "$$"));
    }
    // A stray dollar sign costs no more than its paragraph.
    let reach = head(text, super::LONGEST_ARGUMENT);
    let Some((inside, _)) = reach.split_once('$').filter(|(inside, _)| !inside.contains("\n\n")) else {
        return (String::new(), text);
    };
    let is_number = inside.chars().all(|c| c.is_ascii_digit() || c == '.');
    let citation = inside.strip_prefix('^').and_then(|it| raised(it.trim_matches(['{', '}'])));
    (citation.unwrap_or_else(|| if is_number { inside } else { "…" }.to_owned()), &text[inside.len() + 1..])
}

/// Reads what follows a backslash.
fn command<'t>(text: &'t str, flat: &mut Flat, closers: &mut Vec<String>) -> (String, &'t str) {
    let name = match leading(text, |c| c.is_ascii_alphabetic()) {
        "" => &text[..text.ceil_char_boundary(1)],
        name => name,
    };
    let rest = &text[name.len()..];
    if let Some(found) = accented(name, rest).or_else(|| citation(text, flat)) {
        return found;
    }
    if let Some((_, symbol)) = SYMBOLS.iter().find(|(known, _)| *known == name) {
        return ((*symbol).to_owned(), rest.strip_prefix(' ').unwrap_or(rest));
    }
    match name {
        "[" => return ("…".to_owned(), past(rest, "\\]")),
        "(" => return ("…".to_owned(), past(rest, "\\)")),
        "&" | "%" | "$" | "#" | "_" | "\n" => return (name.to_owned(), rest),
        "-" | "/" | "@" => return (String::new(), rest),
        "verb" => return ("…".to_owned(), past(literal(rest).1, &literal(rest).0)),
        _ => {}
    }
    let (options, rest) = options(rest.trim_start_matches('*'));
    let (first, after_first) = argument(rest, '{', '}').unwrap_or(("", rest));
    let environment = first.trim_end_matches('*');
    let mut wrap = |open: String, close: String, rest: &'t str| match rest.strip_prefix('{') {
        Some(inside) => {
            closers.push(close);
            (open, inside)
        }
        None => (close, rest),
    };
    match name {
        "begin" if listed(UNREAD_ENVIRONMENTS, environment) => {
            ("…".to_owned(), past(rest, &format!("\\end{{{first}}}")))
        }
        "begin" | "end" if listed(QUOTE_ENVIRONMENTS, environment) => {
            (if name == "begin" { BLOCK_OPEN } else { BLOCK_CLOSE }.to_string(), after_first)
        }
        "begin" if first == "thebibliography" => {
            ("# References".to_owned(), argument(after_first, '{', '}').map_or(after_first, |(_, rest)| rest))
        }
        "end" if first == "thebibliography" => ("#".to_owned(), after_first),
        "begin" | "end" => (String::new(), self::options(after_first).1),
        "bibitem" if is_key(first.trim()) => (format!("{BIBITEM}{} ", first.trim()), after_first),
        "iffalse" => (String::new(), past(rest, "\\fi")),
        "url" | "doi" | "href" => (format!("{} ", first.replace(['\\', '@', '\n'], "")), after_first),
        "textsuperscript" => raised(first).map_or((String::new(), rest), |raised| (raised, after_first)),
        "enquote" | "textquote" | "blockquote" | "say" => {
            let cited = options.first().and_then(|it| citation(it.trim().strip_prefix('\\')?, flat));
            wrap("“".to_owned(), format!("”{}", cited.map(|it| it.0.replace('\n', "")).unwrap_or_default()), rest)
        }
        "textcquote" | "blockcquote" => {
            let cited = flat.cite(first.trim(), options.last().unwrap_or(&"")).replace('\n', "");
            wrap("“".to_owned(), format!("”{cited}"), self::options(after_first).1)
        }
        _ if listed(HEADINGS, name) => ("# ".to_owned(), rest),
        _ if listed(NAMING, name) || listed(INCLUDING, name) => {
            flat.includes += usize::from(listed(INCLUDING, name));
            (String::new(), self::options(after_first).1)
        }
        "item" => ("- ".to_owned(), rest),
        "\\" | " " | "," | ";" | "footnote" | "newblock" => (" ".to_owned(), rest),
        _ => (String::new(), rest),
    }
}

/// Reads any command of the `\cite` families, from after its backslash.
pub(super) fn citation<'t>(text: &'t str, flat: &mut Flat) -> Option<(String, &'t str)> {
    let name = leading(text, |c| c.is_ascii_alphabetic()).to_ascii_lowercase();
    if !name.contains("cite") || name.contains("style") || name.starts_with("declare") || name == "citetext" {
        return None;
    }
    let (mut cited, mut rest) = (String::new(), text[name.len()..].trim_start_matches(['*', ' ']));
    while let Some((_, after)) = argument(rest, '(', ')').or_else(|| argument(rest, '<', '>')) {
        rest = after;
    }
    let mut count = 0;
    // `\cites` takes one work after another.
    while count == 0 || name.ends_with("cites") {
        let (options, after) = options(rest);
        let Some((keys, after)) = argument(after, '{', '}') else { break };
        let keys: Vec<&str> = keys.split('\n').map(|line| leading(line, |c| c != '%')).collect();
        cited.push_str(&flat.cite(&keys.join("\n"), options.last().unwrap_or(&"")));
        (count, rest) = (count + 1, after);
    }
    (count > 0).then(|| (cited.replace("][", "; "), rest))
}

fn options(mut text: &str) -> (Vec<&str>, &str) {
    let mut found = Vec::new();
    while let Some((option, rest)) = argument(text, '[', ']') {
        found.push(option);
        text = rest;
    }
    (found, text)
}

fn accented<'t>(name: &str, rest: &'t str) -> Option<(String, &'t str)> {
    let (_, accent) = ACCENTS.iter().find(|(known, _)| *known == name)?;
    let rest = rest.trim_start_matches(' ');
    let (letter, rest) =
        argument(rest, '{', '}').or_else(|| rest.split_at_checked(if rest.starts_with('\\') { 2 } else { 1 }))?;
    let letter = letter.trim_start_matches('\\');
    let composed = unicode_normalization::char::compose(letter.chars().next()?, *accent);
    Some((composed.filter(|_| letter.len() == 1)?.to_string(), rest))
}
