//! Brings the stored documents into line with the caller's list.

use std::num::NonZero;
use std::sync::mpsc;
use std::thread;

use foldhash::{HashMap, HashSet};
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::store::{self, Build, Fault, Prepared, Writer};
use crate::{Document, Language};

/// Text after which the work is committed, so that an interrupted first build is not lost.
const COMMIT_BYTES: usize = 32 << 20;
/// More would only wait for the one thread that writes.
const MAX_LOADERS: usize = 4;
/// Documents that a loading thread may hold ready.
const LOOKAHEAD: usize = 16;

/// What a refresh did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// How many new or changed documents were indexed.
    pub indexed: usize,
    /// How many documents were removed because they are no longer listed.
    pub removed: usize,
    /// The keys that cannot be searched, in order: the loader returned nothing, or over 16 million passages.
    pub unreadable: Vec<String>,
}

pub(crate) type Loader<'a> = dyn Fn(&str) -> Option<Document> + Send + Sync + 'a;

/// The caller's files: the truth that the index follows.
pub(crate) struct Collection<'a> {
    pub(crate) stamps: HashMap<String, u64>,
    pub(crate) load: Box<Loader<'a>>,
}

struct Difference<'a> {
    unlisted: Vec<String>,
    /// In order, so that the same files give the same index.
    outdated: Vec<(&'a str, u64)>,
}

impl Collection<'_> {
    pub(crate) fn sync(
        &self,
        connection: &Connection,
        language: Language,
        changes: &mut Changes,
    ) -> Result<Build, Fault> {
        *changes = Changes::default();
        if let Some(build) = self.build_if_current(connection, language)? {
            return Ok(build);
        }
        let mut loaded = HashSet::default();
        let mut last_build = None;
        loop {
            let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
            let build = store::state_or_create(&transaction, language)?.build;
            if last_build.replace(build) != Some(build) {
                loaded.clear();
                *changes = Changes::default();
            }
            // Taken under the lock: another process may have done the work while this one waited.
            let Difference { unlisted, mut outdated } = self.difference(&transaction)?;
            outdated.retain(|(key, _)| !loaded.contains(key));
            let mut writer = Writer::new(&transaction, language);
            for key in unlisted.iter().map(String::as_str) {
                writer.remove(key)?;
            }
            changes.removed += unlisted.len();
            let done = self.index_some(&outdated, language, &mut writer, changes)?;
            writer.finish()?;
            transaction.commit()?;
            if done == outdated.len() {
                return Ok(build);
            }
            loaded.extend(outdated[..done].iter().map(|(key, _)| *key));
        }
    }

    fn build_if_current(&self, connection: &Connection, language: Language) -> Result<Option<Build>, Fault> {
        let snapshot = connection.unchecked_transaction()?;
        let Some(state) = store::state(&snapshot, language)? else { return Ok(None) };
        let (mut stored, mut current) = (0, 0);
        store::for_each_stamp(&snapshot, |key, stamp| {
            stored += 1;
            current += usize::from(self.stamps.get(key) == Some(&stamp));
        })?;
        Ok((current == stored && current == self.stamps.len()).then_some(state.build))
    }

    fn difference(&self, connection: &Connection) -> rusqlite::Result<Difference<'_>> {
        let mut outdated: HashMap<&str, u64> = self.stamps.iter().map(|(key, &stamp)| (key.as_str(), stamp)).collect();
        let mut unlisted = Vec::new();
        store::for_each_stamp(connection, |key, stamp| match outdated.get(key) {
            Some(&listed) if listed == stamp => drop(outdated.remove(key)),
            Some(_) => {}
            None => unlisted.push(key.to_owned()),
        })?;
        let mut outdated = Vec::from_iter(outdated);
        outdated.sort_unstable();
        Ok(Difference { unlisted, outdated })
    }

    /// Indexes files from the start of the list until a commit is due, and returns how many.
    fn index_some(
        &self,
        files: &[(&str, u64)],
        language: Language,
        writer: &mut Writer<'_>,
        changes: &mut Changes,
    ) -> rusqlite::Result<usize> {
        let loaders = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_LOADERS).min(files.len());
        thread::scope(|scope| {
            let start_loader = |first| {
                let (ready, queue) = mpsc::sync_channel(LOOKAHEAD);
                scope.spawn(move || {
                    let mut share = files.iter().skip(first).step_by(loaders);
                    let prepare = |key| Prepared::new((self.load)(key)?, language);
                    share.all(|(key, _)| ready.send(prepare(key)).is_ok())
                });
                queue
            };
            let queues: Vec<_> = (0..loaders).map(start_loader).collect();
            // A queue ends early only if the loader panicked, which the scope passes on.
            let documents = queues.iter().cycle().map_while(|queue| queue.recv().ok());
            let (mut done, mut bytes) = (0, 0);
            for (&(key, stamp), document) in files.iter().zip(documents) {
                writer.remove(key)?;
                match document {
                    Some(document) => {
                        bytes += document.text_bytes();
                        writer.add(key, stamp, &document)?;
                        changes.indexed += 1;
                    }
                    None => changes.unreadable.push(key.to_owned()),
                }
                done += 1;
                if bytes >= COMMIT_BYTES {
                    break;
                }
            }
            Ok(done)
        })
    }
}
