//! The stages on their own, for benchmarks and fuzzing. Not covered by the crate's compatibility promise.

pub use crate::catalog::Claims;
pub use crate::geometry::Turn;
use crate::layout::{self, PageLines};
pub use crate::raw::{Face, Glyph, RawPage, Shape, ShapeKind, Style, Tag, Visibility};
use crate::{Document, Error, Options, Pdf};

/// Returns the glyphs and shapes that the built-in engine finds.
///
/// # Errors
/// When a limit is passed.
pub fn read(pdf: &Pdf) -> Result<Vec<RawPage>, Error> {
    pdf.raw_pages()
}

/// Lays out plain glyph data, with no PDF and no engine. Any values are accepted.
pub fn layout(pages: Vec<RawPage>, claims: &Claims, options: &Options) -> Document {
    layout::arrange(pages.into_iter().map(PageLines::of).collect(), claims, options)
}
