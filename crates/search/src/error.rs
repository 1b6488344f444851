//! Failures that rebuilding the index cannot cure.

use std::path::PathBuf;

/// Why the index could not be used. Damage is not among the causes: a damaged index is rebuilt.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another process kept the index to itself for too long.
    #[error("another process is still writing the search index {}", path.display())]
    #[non_exhaustive]
    Busy {
        /// The index file.
        path: PathBuf,
    },
    /// The system refused to open, read or write the index.
    #[error("cannot use the search index {}: {reason}", path.display())]
    #[non_exhaustive]
    Storage {
        /// The index file, or `:memory:`.
        path: PathBuf,
        /// What the system said.
        reason: String,
    },
}

impl Error {
    /// Returns what the user can do next.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Busy { .. } => "wait for the other process to finish, then try again",
            Self::Storage { .. } => {
                "check that its folder exists and is writable, and that the disk has room; the file is safe to delete"
            }
        }
    }
}
