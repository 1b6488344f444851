//! From glyphs and shapes to a document. Nothing here knows an engine.

mod line;
mod lines;
pub(crate) mod numerals;
mod script;

use crate::catalog::Claims;
use crate::raw::{RawPage, Visibility};
use crate::{Block, BlockKind, Document, Options, Page, PageStatus, Rect, Region, Span, Warning};

pub(crate) struct PageLines {
    pub(crate) status: PageStatus,
    width: f32,
    height: f32,
    lines: Vec<line::Line>,
}

impl PageLines {
    pub(crate) fn of(mut raw: RawPage) -> Self {
        raw.glyphs.retain(|glyph| glyph.visibility != Visibility::Hidden);
        for glyph in &mut raw.glyphs {
            (glyph.x, glyph.y) = glyph.turn.point((glyph.x, glyph.y));
        }
        let lines = lines::assemble(&raw.glyphs);
        let status = match (lines.is_empty(), raw.shapes.is_empty()) {
            (false, _) => PageStatus::Read,
            _ if raw.damaged => PageStatus::Damaged,
            (true, true) => PageStatus::Blank,
            (true, false) => PageStatus::NoText,
        };
        Self { status, width: raw.width, height: raw.height, lines }
    }
}

pub(crate) fn arrange(pages: Vec<PageLines>, claims: &Claims, _: &Options) -> Document {
    let mut document =
        Document { title: claims.title.clone().filter(|title| !title.is_empty()), ..Document::default() };
    for (page, number) in pages.iter().zip(1..) {
        let page_start = document.markdown.len();
        let same_paragraph = |a: &line::Line, b: &line::Line| {
            (b.baseline - a.baseline).abs() < 1.5 * a.size() && (a.size() - b.size()).abs() < 0.5
        };
        for lines in page.lines.chunk_by(same_paragraph) {
            let start = document.markdown.len();
            document.markdown += &lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
            let regions = vec![Region { page: number, rect: Rect::around(lines.iter().map(line::Line::on_page)) }];
            document.blocks.push(Block { kind: BlockKind::Paragraph, range: start..document.markdown.len(), regions });
            document.markdown += "\n\n";
        }
        if page_start < document.markdown.len() {
            document.spans.push(Span { range: page_start..document.markdown.len(), page: number });
        }
        if page.status == PageStatus::NoText {
            document.warnings.push(Warning::NoText { page: number });
        }
        document.pages.push(Page { number, label: None, status: page.status, width: page.width, height: page.height });
    }
    document
}
