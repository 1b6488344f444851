//! One module for each format.

#[cfg(feature = "markdown")]
mod frontmatter;
#[cfg(feature = "markdown")]
pub(crate) mod markdown;
pub(crate) mod picture;
pub(crate) mod plain;
