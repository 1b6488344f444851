//! Markdown, with what Pandoc and Obsidian add to it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{BLOCK_CLOSE, BLOCK_OPEN, Flat, latex, literal, raised, walk};
use crate::audit::PageRange;
use crate::audit::library::Library;
use crate::text::{head, leading, tail};

pub(super) fn flatten(text: &str, library: &Library<'_>, flat: &mut Flat) {
    let body_start = zk_vault::body_start(text);
    let mut edits: Vec<(Range<usize>, String)> = vec![(0..body_start, String::new())];
    let mut quotes = Vec::new();
    for (event, range) in
        Parser::new_ext(&text[body_start..], Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES).into_offset_iter()
    {
        let range = body_start + range.start..body_start + range.end;
        match event {
            Event::Start(Tag::CodeBlock(_)) => edits.push((range, String::new())),
            Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) => edits.push((range, "…".to_owned())),
            Event::Start(tag @ (Tag::Emphasis | Tag::Strong)) => {
                let width = if tag == Tag::Strong { 2 } else { 1 };
                edits.extend(
                    [range.start..range.start + width, range.end - width..range.end].map(|mark| (mark, String::new())),
                );
            }
            Event::Start(Tag::BlockQuote(_)) => quotes.push(range),
            Event::End(TagEnd::BlockQuote(_)) => {
                let is_quote = |range: &Range<usize>| !head(&text[range.clone()], 8).contains("[!");
                if let Some(Range { start, end }) = quotes.pop().filter(|range| quotes.is_empty() && is_quote(range)) {
                    let end = start + text[start..end].trim_end().len();
                    edits.extend([(start..start, BLOCK_OPEN.to_string()), (end..end, BLOCK_CLOSE.to_string())]);
                }
            }
            _ => {}
        }
    }
    // A link to a source's note or original cites it.
    for link in zk_vault::links(text) {
        let name = link.target.rsplit('/').next().unwrap_or_default().trim_end_matches(".md");
        if let Some(source) = library.named(name).filter(|_| !link.is_embed) {
            let label = link.label.as_deref().filter(|label| PageRange::parse(label, false).is_some());
            edits.push((link.range, flat.cite(&library.held[source].record.slug, label.unwrap_or_default())));
        }
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut done = 0;
    for (range, new) in edits {
        if let Some(between) = text.get(done..range.start) {
            inline(between, flat);
            flat.replace(&text[range.clone()], &new);
            done = range.end;
        }
    }
    inline(&text[done..], flat);
}

fn inline(text: &str, flat: &mut Flat) {
    let mut unclosed: Vec<&str> = Vec::new();
    walk(
        text,
        flat,
        |c| "\\<^%>&".contains(c),
        |text, flat| {
            for (open, close) in [("<!--", "-->"), ("%%", "%%")] {
                if let Some(inside) = text.strip_prefix(open).filter(|_| !unclosed.contains(&open)) {
                    match inside.split_once(close) {
                        Some((_, rest)) => return (String::new(), rest),
                        None => unclosed.push(open),
                    }
                }
            }
            let rest = &text[1..];
            let between = |open: &str, close: &str| {
                let inside = leading(head(text.strip_prefix(open)?, 60), |c| !close.starts_with(c));
                Some((raised(inside)?, text[open.len() + inside.len()..].strip_prefix(close)?))
            };
            let starts_line =
                || tail(&flat.text, 16).trim_end_matches([' ', super::NOTHING]).ends_with(['\n', BLOCK_OPEN]);
            let read = match text.as_bytes()[0] {
                b'\\' if rest.starts_with(|c: char| c.is_ascii_punctuation() && c != '@') => Some(literal(rest)),
                b'\\' => latex::citation(rest, flat),
                b'<' => between("<sup>", "</sup>"),
                b'^' if !flat.text.ends_with('[') => between("^", "^"),
                b'>' if starts_line() => Some((" ".to_owned(), rest)),
                b'&' => [("&amp;", "&"), ("&nbsp;", " ")]
                    .iter()
                    .find_map(|(old, new)| Some(((*new).to_owned(), text.strip_prefix(old)?))),
                _ => None,
            };
            read.unwrap_or_else(|| literal(text))
        },
    );
}
