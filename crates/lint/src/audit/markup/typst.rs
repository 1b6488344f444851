//! Typst's markup, and the few functions that cite or quote.

use foldhash::HashSet;

use super::{BLOCK_CLOSE, BLOCK_OPEN, Flat, argument, literal, past, raised, walk};
use crate::text::{continues_word, head, leading, tail};

pub(super) fn flatten(text: &str, flat: &mut Flat) {
    let labels = labels(text);
    // For each open square bracket, what its closing one stands for.
    let mut closers: Vec<String> = Vec::new();
    walk(
        text,
        flat,
        |c| "\\/`$@#=~[]<*_".contains(c),
        |text, flat| {
            let rest = &text[1..];
            match text.as_bytes()[0] {
                b'\\' if rest.starts_with('@') => (" ".to_owned(), &rest[1..]),
                b'\\' => literal(rest),
                b'/' if rest.starts_with('/') && !flat.text.ends_with(':') => {
                    (String::new(), text.trim_start_matches(|c| c != '\n'))
                }
                b'/' if rest.starts_with('*') => (String::new(), past(rest, "*/")),
                b'`' => {
                    let fence = leading(text, |c| c == '`');
                    ("…".to_owned(), if fence.len() == 2 { &text[2..] } else { past(&text[fence.len()..], fence) })
                }
                b'$' => {
                    ("…".to_owned(), head(rest, super::LONGEST_ARGUMENT).find('$').map_or(rest, |end| &rest[end + 1..]))
                }
                b'@' => reference(rest, &labels, flat),
                b'#' => function(rest, flat, &mut closers),
                b'=' if flat.text.is_empty() || flat.text.ends_with('\n') => {
                    ("#".to_owned(), text.trim_start_matches('='))
                }
                b'*' | b'_' if !(flat.text.ends_with(continues_word) && rest.starts_with(continues_word)) => {
                    (String::new(), rest)
                }
                b'~' => (" ".to_owned(), rest),
                b'<' => label(text).map_or_else(|| literal(text), |label| (String::new(), &text[label.len() + 2..])),
                b'[' => {
                    closers.push("]".to_owned());
                    literal(text)
                }
                b']' => (closers.pop().unwrap_or_default(), rest),
                _ => literal(text),
            }
        },
    );
}

fn name(text: &str) -> &str {
    leading(head(text, 120), |c| continues_word(c) || "_-:.".contains(c))
}

fn label(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('<')?;
    Some(name(inside)).filter(|name| !name.is_empty() && inside[name.len()..].starts_with('>'))
}

/// The labels that the manuscript defines. `@` refers to those as it does to a work.
fn labels(text: &str) -> HashSet<&str> {
    let is_argument = |at: usize| {
        let before = tail(&text[..at], 40).trim_end();
        before.ends_with(['(', ',']) || before.ends_with("attribution:")
    };
    text.match_indices('<').filter(|(at, _)| !is_argument(*at)).filter_map(|(at, _)| label(&text[at..])).collect()
}

fn reference<'t>(text: &'t str, labels: &HashSet<&str>, flat: &mut Flat) -> (String, &'t str) {
    let key = name(text).trim_end_matches(['.', ':']);
    let rest = &text[key.len()..];
    let is_label = labels.contains(key) || crate::audit::keys::is_cross_reference(key);
    // A package's name, or a mail address that should have had a backslash.
    let is_other = rest.starts_with('/') || (flat.text.ends_with(continues_word) && key.contains('.'));
    if key.is_empty() || is_label || is_other {
        return (" ".to_owned(), rest);
    }
    let (pages, rest) = argument(rest, '[', ']').unwrap_or(("", rest));
    let cited = flat.cite(key, pages);
    // Typst sets neighbours in one bracket.
    match flat.text.strip_suffix("] ").filter(|before| before.ends_with(", ") && !cited.is_empty()) {
        Some(before) => {
            flat.text.truncate(before.len());
            (format!("; {}", &cited[1..]), rest)
        }
        None => (cited, rest),
    }
}

/// Reads what follows a `#`.
fn function<'t>(text: &'t str, flat: &mut Flat, closers: &mut Vec<String>) -> (String, &'t str) {
    let name = name(text);
    let rest = &text[name.len()..];
    let (arguments, after) = argument(rest, '(', ')').unwrap_or(("", rest));
    let mut cited = || {
        let labelled = arguments.find('<').and_then(|at| label(&arguments[at..]));
        let referred = || arguments.split_once('@').map(|(_, rest)| self::name(rest));
        let spelt = || Some(leading(arguments.split_once("label(\"")?.1, |c| c != '"'));
        let pages = arguments.split_once("supplement:").or_else(|| arguments.rsplit_once('[')).map_or("", |it| it.1);
        let key = labelled.or_else(referred).or_else(spelt);
        key.map(|key| flat.cite(key, leading(pages.trim_start_matches([' ', '[', '"']), |c| !"]\"".contains(c))))
    };
    match (name, after.strip_prefix('[')) {
        ("cite", _) => (cited().unwrap_or_default(), after),
        ("quote", Some(inside)) => {
            let is_block = arguments.replace(' ', "").contains("block:true");
            let (open, close) = if is_block { (BLOCK_OPEN, BLOCK_CLOSE) } else { ('“', '”') };
            closers.push(format!("{close}{}", cited().unwrap_or_default().replace('\n', "")));
            (open.to_string(), inside)
        }
        ("super", _) => {
            argument(after, '[', ']').and_then(|(it, rest)| Some((raised(it)?, rest))).unwrap_or((String::new(), after))
        }
        ("import" | "include", _) => {
            flat.includes += usize::from(name == "include");
            (String::new(), &rest[leading(rest, |c| c != '\n').len()..])
        }
        (_, Some(inside)) if arguments.is_empty() => {
            closers.push(String::new());
            (if name == "footnote" { " " } else { "" }.to_owned(), inside)
        }
        _ => (String::new(), rest),
    }
}
