//! The stages on their own, for benchmarks and fuzzing. Not covered by the crate's compatibility promise.

pub use crate::catalog::Claims;
pub use crate::geometry::Turn;
use crate::layout::{self, PageLines};
pub use crate::raw::{Face, Glyph, RawPage, Shape, ShapeKind, Style, Tag, Visibility};
use crate::{Document, Options};

/// Lays out plain glyph data, with no PDF and no engine. Any values are accepted.
pub fn layout(pages: Vec<RawPage>, claims: &Claims, options: &Options) -> Document {
    layout::arrange(pages.into_iter().map(PageLines::of).collect(), claims, options)
}
