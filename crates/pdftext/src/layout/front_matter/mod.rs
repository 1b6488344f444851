//! What the first pages say of the document itself: title, authors, year, DOI, venue, abstract and keywords.

mod authors;
mod cover;
mod doi;
mod names;
mod organisation;
mod summary;
mod title;
mod venue;
mod year;

use super::body::Body;
use super::hyphens::Vocabulary;
use super::markdown::reflow;
use super::piece::{Piece, Role};
use crate::Document;
use crate::catalog::Claims;
pub(super) use authors::is_byline;
pub(super) use year::is_date;

/// Blocks that are looked at, from the start. The front matter of a paper has fewer.
const MOST_BLOCKS: usize = 300;
/// An abstract can stand this many pages behind the title, after a page of authors.
const PAGES_AFTER_TITLE: u32 = 3;

/// Where the front matter is.
#[derive(Clone, Copy)]
pub(super) struct Front {
    /// The page that an archive or repository has put in front.
    cover: Option<u32>,
    /// The page of the piece that is marked as the title.
    pub(super) title_page: Option<u32>,
}

/// A block near the start, with its text; behind the title page, with only its first two lines.
struct Passage<'p> {
    pieces: &'p [Piece],
    text: String,
    lower: String,
}

impl Passage<'_> {
    fn first(&self) -> &Piece {
        &self.pieces[0]
    }

    fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.lower.contains(phrase))
    }

    fn starts_with_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.lower.starts_with(phrase))
    }

    /// Whether it says how to cite the document.
    fn is_citation(&self) -> bool {
        const OPENINGS: &[&str] = &[
            "citation",
            "cite ",
            "to cite",
            "how to cite",
            "please cite",
            "suggested citation",
            "recommended citation",
            "source:",
            "published in",
            "acm reference",
            "como citar",
            "cómo citar",
            "pour citer",
            "zitiervorschlag",
        ];
        self.starts_with_any(OPENINGS)
    }
}

/// Marks the title as the top heading, and takes a cover sheet out of the flow of the text.
pub(super) fn mark(pieces: &mut Vec<Piece>, claims: &Claims, body: &Body) -> Front {
    let cover = cover::find(pieces);
    let title_page = title::mark(pieces, cover, claims, body);
    for piece in pieces.iter_mut().take_while(|piece| Some(piece.page) <= cover) {
        if piece.is_running_text() || piece.role == Role::Code {
            piece.role = Role::Aside(None);
        }
    }
    Front { cover, title_page }
}

pub(super) fn describe(
    document: &mut Document,
    blocks: &[Vec<Piece>],
    front: Front,
    claims: &Claims,
    body: &Body,
    vocabulary: &Vocabulary,
) {
    let title = blocks.iter().map(|block| &block[0]).find(|piece| piece.role == Role::Heading(1));
    let after_cover = front.cover.map(|cover| cover + 1);
    let page = front.title_page.or(after_cover).or(blocks.first().map(|block| block[0].page)).unwrap_or(1);
    let near = blocks.iter().take(MOST_BLOCKS).filter(|block| block[0].page <= page + PAGES_AFTER_TITLE);
    let mut passages = Vec::new();
    for pieces in near {
        let most_lines = if pieces[0].page <= page { usize::MAX } else { 2 };
        let text = reflow(pieces.iter().flat_map(|piece| &piece.lines).take(most_lines), vocabulary);
        passages.push(Passage { pieces, lower: text.to_lowercase(), text });
    }
    let is_imprint = |passage: &&Passage<'_>| {
        let piece = passage.first();
        let is_running = matches!(piece.role, Role::Aside(_)) && piece.page == page + 1;
        piece.page == page || Some(piece.page) == front.cover || is_running
    };
    let imprint: Vec<&Passage<'_>> = passages.iter().filter(is_imprint).collect();
    let on_page: Vec<&Piece> = blocks.iter().take(MOST_BLOCKS).flatten().filter(|piece| piece.page == page).collect();

    let subtitle = title.and_then(|title| title::subtitle(&on_page, title, body));
    document.title = match title {
        Some(title) => Some(title::text(title, subtitle, vocabulary)),
        None => claims.title.as_deref().and_then(title::stated),
    };
    document.authors = authors::find(&on_page, title, claims.author.as_deref());
    if document.authors.is_empty() {
        document.authors = authors::labelled(&imprint);
    }
    if document.authors.is_empty() {
        document.authors.extend(organisation::find(&on_page, title, claims.author.as_deref()));
    }
    document.doi = doi::find(&imprint, claims).or_else(|| doi::at_end(blocks));
    document.year = year::find(&imprint, title, claims, document.doi.as_deref());
    document.venue = venue::find(&imprint, title, claims);
    passages.retain(|passage| Some(passage.first().page) != front.cover);
    document.summary = summary::find(&passages, page, body, vocabulary);
    document.keywords = summary::keywords(&passages, vocabulary);
}
