//! One module for each format.

#[cfg(feature = "bibliography")]
pub(crate) mod bibtex;
#[cfg(feature = "chat")]
pub(crate) mod chat;
#[cfg(any(feature = "bibliography", feature = "fetch"))]
pub(crate) mod csl;
#[cfg(feature = "docx")]
pub(crate) mod docx;
#[cfg(feature = "epub")]
pub(crate) mod epub;
#[cfg(feature = "markdown")]
mod frontmatter;
#[cfg(feature = "html")]
pub(crate) mod html;
#[cfg(feature = "mail")]
pub(crate) mod mail;
#[cfg(feature = "markdown")]
pub(crate) mod markdown;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
pub(crate) mod picture;
pub(crate) mod plain;
#[cfg(feature = "subtitles")]
pub(crate) mod subtitles;
#[cfg(feature = "bibliography")]
mod tex;
