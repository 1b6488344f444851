//! Adds and removes documents, inside the caller's transaction.

use foldhash::HashMap;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::prepare::tokens;
use super::{PartId, Prepared, vocabulary};
use crate::Language;

pub(crate) struct Writer<'a> {
    connection: &'a Connection,
    language: Language,
    /// By how many parts each word's count changes. Writing these once saves a write for every posting.
    word_changes: HashMap<Box<str>, i64>,
    part_change: i64,
    length_change: i64,
    /// Deleted at the end: FTS5 writes a segment each time that ids do not ascend.
    removed: Vec<i64>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(connection: &'a Connection, language: Language) -> Self {
        let (word_changes, removed) = Default::default();
        Self { connection, language, word_changes, part_change: 0, length_change: 0, removed }
    }

    pub(crate) fn add(&mut self, key: &str, stamp: u64, prepared: &Prepared) -> Result<()> {
        let Prepared { document, names, labels, parts } = prepared;
        let connection = self.connection;
        let id = connection
            .prepare_cached("INSERT INTO documents (key, stamp, title, kind, names) VALUES (?, ?, ?, ?, ?)")?
            .insert(params![key, stamp.cast_signed(), document.title, document.kind, names])?;
        let mut insert_label = connection.prepare_cached("INSERT OR IGNORE INTO labels VALUES (?, ?)")?;
        for label in labels {
            insert_label.execute(params![label.0, id])?;
        }
        let mut insert_part = connection.prepare_cached("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)")?;
        let mut insert_tokens = connection.prepare_cached("INSERT INTO tokens (rowid, words) VALUES (?, ?)")?;
        for (ordinal, part) in parts.iter().enumerate() {
            let PartId(part_id) = PartId::new(id, ordinal, part.word_count);
            let passage = &document.passages[part.passage];
            let (place, start, text) =
                (part.passage as i64, part.range.start as i64, &passage.text[part.range.clone()]);
            insert_part.execute(params![part_id, place, start, passage.locator, part.words, text])?;
            insert_tokens.execute(params![part_id, part.tokens])?;
            self.count(&part.tokens, part.word_count, 1);
        }
        Ok(())
    }

    /// Does nothing if there is no such document.
    pub(crate) fn remove(&mut self, key: &str) -> Result<()> {
        let connection = self.connection;
        let mut find = connection.prepare_cached("SELECT id, names FROM documents WHERE key = ?")?;
        let found = find.query_row([key], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?))).optional()?;
        let Some((id, names)) = found else { return Ok(()) };
        let part_ids = PartId::all_of(id).into_inner();
        let mut select = connection.prepare_cached("SELECT id, words FROM parts WHERE id BETWEEN ? AND ?")?;
        let mut parts = select.query(part_ids)?;
        while let Some(row) = parts.next()? {
            let (part, words) = (PartId(row.get(0)?), row.get_ref(1)?.as_str()?);
            let tokens = tokens(words, if part.is_first() { &names } else { "" });
            self.count(&tokens, words.split_ascii_whitespace().count(), -1);
            self.removed.push(part.0);
        }
        connection.prepare_cached("DELETE FROM parts WHERE id BETWEEN ? AND ?")?.execute(part_ids)?;
        connection.prepare_cached("DELETE FROM labels WHERE document = ?")?.execute([id])?;
        connection.prepare_cached("DELETE FROM documents WHERE id = ?")?.execute([id])?;
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        if self.part_change == 0 && self.removed.is_empty() {
            return Ok(());
        }
        self.removed.sort_unstable();
        let mut delete = self.connection.prepare_cached("DELETE FROM tokens WHERE rowid = ?")?;
        for part in self.removed {
            delete.execute([part])?;
        }
        vocabulary::update(self.connection, self.language, self.word_changes)?;
        let totals = "UPDATE state SET parts = parts + ?, words = words + ?";
        self.connection.execute(totals, [self.part_change, self.length_change]).map(drop)
    }

    fn count(&mut self, tokens: &str, length: usize, sign: i64) {
        self.part_change += sign;
        self.length_change += sign * length as i64;
        for token in tokens.split_ascii_whitespace() {
            let word = &token[..token.len() - "!1".len()];
            match self.word_changes.get_mut(word) {
                Some(change) => *change += sign,
                None => drop(self.word_changes.insert(word.into(), sign)),
            }
        }
    }
}
