use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{STATE, disk};
use crate::{sha256, slug};

/// Bytes kept by key in `.zkwiki/`. Losing them costs time and nothing else, so no call fails.
#[derive(Clone, Debug)]
pub struct Cache {
    root: Arc<Path>,
    name: String,
}

impl Cache {
    pub(crate) fn new(root: Arc<Path>, name: &str) -> Self {
        Self { root, name: slug(name) }
    }

    /// Returns what was stored under `key`.
    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        std::fs::read(self.path(key)).ok()
    }

    /// Stores `bytes` under `key`.
    pub fn put(&self, key: &str, bytes: &[u8]) {
        if disk::make_state_folder(&self.root).is_ok() {
            let _ = disk::replace(&self.path(key), bytes);
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        self.root.join(STATE).join("cache").join(&self.name).join(sha256(key.as_bytes()))
    }
}
