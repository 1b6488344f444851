//! zk-vault, through its public API and on real folders and repositories.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

mod adoption;
mod data_loss;
mod format;
mod git;
mod hand_edits;
mod okf;
mod privacy;
mod rename;
mod reviews;
mod settings;
mod support;
mod workers;
