//! What the pass keeps in `.zkwiki/`, for each side apart. Losing it costs time and changes no page.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zk_vault::{Cache, Side, Vault, VaultPath};

use super::Member;
use super::sketch::Sketch;

/// Raise it whenever a sketch or a page would come out otherwise.
const SKETCH_VERSION: u32 = 6;
/// The sketches are spread over this many files, so that one new source rewrites a small one.
const SHARDS: u64 = 64;
const WRITTEN: &str = "written";

/// Returns a number that changes with `inputs`. It is only ever compared with what a cache holds.
pub(crate) fn fingerprint(inputs: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (SKETCH_VERSION, env!("CARGO_PKG_VERSION"), inputs).hash(&mut hasher);
    hasher.finish()
}

/// The sketches that the last pass left.
pub(super) struct Sketches {
    /// By [`Sketch::stamp`].
    known: HashMap<u64, Sketch>,
    /// The [`Sketch::revision`] of each that a shard held.
    revisions: Vec<Vec<u64>>,
}

impl Sketches {
    pub(super) fn load(vault: &Vault, side: Side) -> Self {
        let cache = cache(vault, side);
        let shards: Vec<Vec<Sketch>> = (0..SHARDS).into_par_iter().map(|it| load(&cache, &it.to_string())).collect();
        let revisions = shards.iter().map(|shard| shard.iter().map(Sketch::revision).collect()).collect();
        Self { known: shards.into_iter().flatten().map(|sketch| (sketch.stamp, sketch)).collect(), revisions }
    }

    pub(super) fn take(&mut self, stamp: u64) -> Option<Sketch> {
        self.known.remove(&stamp)
    }

    /// Writes the shards that have changed. So the sketch of a source that has left this side is gone too.
    pub(super) fn save(&self, vault: &Vault, side: Side, members: &[Member]) {
        let mut shards: Vec<Vec<&Sketch>> = vec![Vec::new(); SHARDS as usize];
        for member in members {
            shards[(member.sketch.stamp % SHARDS) as usize].push(&member.sketch);
        }
        shards.par_iter().enumerate().for_each(|(number, shard)| {
            let revisions: Vec<u64> = shard.iter().map(|sketch| sketch.revision()).collect();
            if self.revisions.get(number) != Some(&revisions) {
                save(vault, side, &number.to_string(), shard);
            }
        });
    }
}

/// For each page, the fingerprint of what it was made from, and the stamp that its file had then.
pub(super) type Pages = HashMap<VaultPath, (u64, u64)>;

/// The pages that a pass has seen to. The stamps of those that it wrote are known only after the commit.
pub(super) struct Written {
    pub(super) side: Side,
    pub(super) unchanged: Pages,
    pub(super) renewed: Vec<(VaultPath, u64)>,
}

impl Written {
    pub(super) fn load(vault: &Vault, side: Side) -> Pages {
        load(&cache(vault, side), WRITTEN)
    }

    pub(super) fn save(mut self, vault: &Vault) {
        for (path, fingerprint) in self.renewed {
            if let Some(stamp) = vault.stamp(&path) {
                self.unchanged.insert(path, (fingerprint, stamp));
            }
        }
        save(vault, self.side, WRITTEN, &self.unchanged);
    }
}

fn cache(vault: &Vault, side: Side) -> Cache {
    vault.cache(if side == Side::Shared { "links" } else { "private-links" })
}

fn load<T: DeserializeOwned + Default>(cache: &Cache, key: &str) -> T {
    let read = |bytes: Vec<u8>| {
        let (version, rest) = postcard::take_from_bytes::<u64>(&bytes).ok()?;
        (version == fingerprint(())).then(|| postcard::from_bytes(rest).ok())?
    };
    cache.get(key).and_then(read).unwrap_or_default()
}

fn save(vault: &Vault, side: Side, key: &str, value: &impl Serialize) {
    if !vault.is_dry_run()
        && let Ok(bytes) = postcard::to_extend(&(fingerprint(()), value), Vec::new())
    {
        cache(vault, side).put(key, &bytes);
    }
}
