//! Finds the article in a page.

use dom_query::Document;
use dom_smoothie::{Config, Readability};

use super::flow::{self, Piece};
use super::{clutter, meta};
use crate::{Date, Metadata, error, inline};

/// Returns the article's blocks, or none, and fills in the metadata that the page's head lacked.
pub(super) fn find(page: Document, metadata: &mut Metadata) -> Vec<Piece> {
    clutter::prune(&page);
    let found = error::contained(|| {
        let config = Config { keep_classes: true, ..Config::default() };
        let mut finder = Readability::with_document(page, None, Some(config)).ok()?;
        Some((finder.parse().ok()?, finder.doc))
    });
    let Some((article, tree)) = found.flatten() else { return Vec::new() };

    metadata.title = metadata.title.take().or_else(|| inline::filled(&article.title));
    metadata.date = metadata.date.or_else(|| Date::parse(article.published_time.as_deref()?));
    metadata.venue = metadata.venue.take().or_else(|| inline::filled(article.site_name.as_deref()?));
    if metadata.authors.is_empty() {
        metadata.authors = meta::authors_in(article.byline.as_deref().unwrap_or_default());
    }
    let root = tree.select_single("#readability-page-1");
    root.nodes().first().map(flow::pieces).unwrap_or_default()
}
