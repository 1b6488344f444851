//! Finds the answer in what a model wrote. Nothing is ever filled in.

use std::iter::Peekable;
use std::str::Chars;

const REASONING_TAGS: [(&str, &str); 7] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
];

/// Drops reasoning from the start of a reply. A tag further on is content: a paper may well mention one.
pub(crate) fn without_reasoning(reply: &str) -> &str {
    let mut rest = reply.trim();
    // Some chat templates put the opening tag in the prompt, so that the reply has only the closing one.
    if let Some((reasoning, answer)) = rest.split_once("\n</think>")
        && !reasoning.contains("<think>")
    {
        rest = answer.trim_start();
    }
    while let Some((_, close)) = REASONING_TAGS.iter().find(|(open, _)| rest.starts_with(open)) {
        rest = rest.split_once(close).map_or("", |(_, answer)| answer.trim_start());
    }
    rest
}

/// Yields each outermost JSON object in `text`, with the usual slips of syntax mended, in one pass.
pub(crate) fn objects(text: &str) -> impl Iterator<Item = String> {
    let mut chars = text.chars().peekable();
    std::iter::from_fn(move || {
        loop {
            chars.find(|&c| c == '{')?;
            while chars.next_if(|c| c.is_whitespace()).is_some() {}
            if matches!(chars.peek()?, '"' | '}') {
                return rest_of_object(&mut chars);
            }
        }
    })
}

/// Copies up to the brace that closes an object, leaving out trailing commas.
fn rest_of_object(chars: &mut Peekable<Chars<'_>>) -> Option<String> {
    let mut json = String::from("{");
    let mut depth = 1_usize;
    while depth > 0 {
        let c = chars.next()?;
        if matches!(c, '}' | ']') {
            json.truncate(json.trim_end().trim_end_matches(',').len());
        }
        json.push(c);
        match c {
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            '"' => copy_rest_of_string(chars, &mut json)?,
            _ => {}
        }
    }
    Some(json)
}

/// Copies up to the closing quote, escaping raw line breaks and backslashes that begin no escape, as in `\alpha`.
fn copy_rest_of_string(chars: &mut Peekable<Chars<'_>>, json: &mut String) -> Option<()> {
    loop {
        match chars.next()? {
            '"' => {
                json.push('"');
                return Some(());
            }
            '\\' => match chars.peek().copied()? {
                '"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't' => json.extend(['\\', chars.next()?]),
                'u' if chars.clone().skip(1).take(4).all(|c| c.is_ascii_hexdigit()) => json.push('\\'),
                '\'' => {}
                _ => json.push_str("\\\\"),
            },
            c if c < ' ' => json.push_str(&format!("\\u{:04x}", u32::from(c))),
            c => json.push(c),
        }
    }
}
