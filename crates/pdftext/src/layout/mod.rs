//! From glyphs and shapes to a document. Nothing here knows an engine.

pub(crate) mod bidi;
mod body;
mod captions;
mod chart_text;
mod compose;
mod duplicates;
mod emphasis;
mod figures;
mod flow;
mod footnotes;
mod formulas;
mod front_matter;
mod garble;
mod gutters;
mod headings;
mod hidden;
mod hyphens;
mod inline_math;
mod joining;
mod line;
mod line_numbers;
mod lines;
mod margins;
mod markdown;
mod numbering;
pub(crate) mod numerals;
mod order;
mod outlines;
mod page;
mod paragraphs;
mod pi_fonts;
mod piece;
mod ruby;
mod script;
mod sheet;
mod stacks;
mod tables;
mod text;
mod translations;
mod vertical;
mod word_boxes;

use body::Body;
use hyphens::Vocabulary;
use page::Loss;
pub(crate) use page::PageLines;

use crate::catalog::Claims;
use crate::{Document, Dropped, Options, Page, PageStatus, Region, Warning};

/// Runs every stage that follows the assembly of lines, and calls `done` with the name of each, for benchmarks.
pub(crate) fn arrange(
    mut pages: Vec<PageLines>,
    claims: &Claims,
    options: &Options,
    done: &mut dyn FnMut(&'static str),
) -> Document {
    let thresholds = &options.thresholds;
    let body = Body::of(&pages);
    for page in &mut pages {
        line_numbers::strip(page);
    }
    margins::strip(&mut pages, &body, thresholds);
    figures::find_decoration(&mut pages, thresholds);
    let mut document = describe_pages(&pages, claims, options);
    done("margins");

    let mut pieces = Vec::new();
    let mut figures = Vec::new();
    for (page, number) in pages.into_iter().zip(1..) {
        let (on_page, found) = compose::page(page, number, &body, thresholds, done);
        pieces.extend(on_page);
        figures.extend(found);
    }

    let front = front_matter::mark(&mut pieces, claims, &body);
    headings::mark(&mut pieces, front.title_page, claims, &body, thresholds);
    done("headings");

    footnotes::mark(&mut pieces, &body);
    let blocks = flow::join(pieces, &body);
    done("flow");

    let vocabulary = Vocabulary::of(&blocks);
    done("vocabulary");

    front_matter::describe(&mut document, &blocks, front, claims, &body, &vocabulary);
    figures::choose(&mut document, figures, &blocks, options.max_figures, &vocabulary);
    markdown::write(&mut document, &blocks, &vocabulary, options);
    done("markdown");
    document
}

/// Starts the document with what is known of each page.
fn describe_pages(pages: &[PageLines], claims: &Claims, options: &Options) -> Document {
    let (numbering, labels) = numbering::labels(pages, &claims.labels);
    let mut document = Document { numbering, ..Document::default() };
    for ((lines, label), page) in pages.iter().zip(labels).zip(1..) {
        let status = lines.status;
        let bounds = lines.bounds;
        document.pages.push(Page { number: page, label, status, width: bounds.width(), height: bounds.height() });
        for &Loss { reason, rect, characters } in &lines.losses {
            document.dropped.push(Dropped { reason, region: Region { page, rect }, characters });
        }
        let crowded = lines.drawings > options.thresholds.figure_operations;
        let warnings = [
            (status == PageStatus::NoText).then_some(Warning::NoText { page }),
            (status == PageStatus::Garbled).then_some(Warning::Garbled { page }),
            lines.damaged.then_some(Warning::Damaged { page }),
            (lines.unmapped > 0).then_some(Warning::UnmappedGlyphs { page, glyphs: lines.unmapped }),
            crowded.then_some(Warning::TooManyDrawings { page, operations: lines.drawings }),
        ];
        document.warnings.extend(warnings.into_iter().flatten());
    }
    document
}
