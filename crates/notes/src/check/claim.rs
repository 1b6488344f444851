//! A sentence that passed the checks.

use zk_scrub::Prose;
use zk_vault::VaultPath;

use super::Passage;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// The source's own sentence.
    Copied(Passage),
    /// A model's sentence, with the pages that it links in order.
    Written { prose: Prose, links: Vec<VaultPath>, backing: Backing },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Backing {
    Passage(Passage),
    /// It needs a passage and has none, so it is marked VERIFY.
    Doubt,
    /// It has no number or comparison, and may stand without one.
    Unneeded,
}

impl Claim {
    pub(crate) fn copied(passage: Passage) -> Self {
        Self::Copied(passage)
    }

    pub(crate) fn markdown(&self) -> &str {
        match self {
            Self::Copied(passage) => passage.words().as_str(),
            Self::Written { prose, .. } => prose.as_str(),
        }
    }

    /// Returns the sentence as plain text.
    pub(crate) fn shown(&self) -> String {
        crate::text::shown(self.markdown())
    }

    pub(crate) fn passage(&self) -> Option<&Passage> {
        match self {
            Self::Copied(passage) | Self::Written { backing: Backing::Passage(passage), .. } => Some(passage),
            Self::Written { .. } => None,
        }
    }

    pub(crate) fn is_doubtful(&self) -> bool {
        matches!(self, Self::Written { backing: Backing::Doubt, .. })
    }
}

/// Returns some sentences as one plain text.
pub(crate) fn shown<'c>(claims: impl IntoIterator<Item = &'c Claim>) -> String {
    claims.into_iter().map(Claim::shown).collect::<Vec<_>>().join(" ")
}
