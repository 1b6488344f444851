//! The rules. Each takes a page, or what all pages gave, and reports to a sink.

pub(crate) mod claims;
pub(crate) mod copies;
pub(crate) mod damage;
pub(crate) mod evidence;
pub(crate) mod frontmatter;
pub(crate) mod graph;
pub(crate) mod links;
pub(crate) mod shape;
pub(crate) mod terms;
pub(crate) mod verify_mark;
pub(crate) mod volatile;
