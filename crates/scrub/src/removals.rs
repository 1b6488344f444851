//! The report of what was removed.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

/// A kind of thing that the scrubber removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A control character, a terminal sequence or an invisible character.
    Control,
    /// An HTML tag or element.
    Html,
    /// An HTML or `%%` comment.
    Comment,
    /// An image or an embed.
    Image,
    /// An address that the source does not have, bare or in a link.
    Address,
    /// A wikilink that the policy does not allow.
    Wikilink,
    /// A footnote reference or definition.
    Footnote,
    /// A heading, quote, callout, rule, task, code fence, link definition or frontmatter.
    Structure,
    /// Something that a plugin would run.
    Plugin,
}

impl Kind {
    /// Returns a name for reports and JSON keys, which never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Control => "control",
            Self::Html => "html",
            Self::Comment => "comment",
            Self::Image => "image",
            Self::Address => "address",
            Self::Wikilink => "wikilink",
            Self::Footnote => "footnote",
            Self::Structure => "structure",
            Self::Plugin => "plugin",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How many things of each kind were removed. It holds none of their text. Sum reports with `+=`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Removals(BTreeMap<Kind, usize>);

impl Removals {
    /// Returns how many things of one kind were removed.
    pub fn count(&self, kind: Kind) -> usize {
        self.0.get(&kind).copied().unwrap_or(0)
    }

    /// Returns whether nothing was removed. What was only escaped does not count.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns each kind that occurred, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Kind, usize)> + '_ {
        self.0.iter().map(|(&kind, &count)| (kind, count))
    }

    pub(crate) fn note(&mut self, kind: Kind) {
        *self.0.entry(kind).or_default() += 1;
    }
}

impl AddAssign<&Removals> for Removals {
    fn add_assign(&mut self, other: &Self) {
        for (kind, count) in other.iter() {
            *self.0.entry(kind).or_default() += count;
        }
    }
}
