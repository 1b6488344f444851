//! The start and the end of a change: the lock, the index, the log, the journal and git.

use std::collections::BTreeMap;

use super::Change;
use crate::format::ledger::Ledger;
use crate::format::merge::{self, Mode};
use crate::format::splice::{self, Splice};
use crate::format::{index, inline};
use crate::store::catalogue::{self, META};
use crate::store::journal::{Journal, Recovery, Write};
use crate::store::{disk, files};
use crate::{
    Action, Draft, Entry, Error, Fault, Outcome, PageType, Result, Role, Side, Touched, Vault, VaultPath, Warning,
    Word, hash, settings,
};

const MAX_SUBJECT_CHARS: usize = 100;

impl Change {
    pub(crate) fn begin(vault: Vault, side: Side) -> Result<Self> {
        let mut warnings = Vec::new();
        let lock = if vault.is_dry_run { None } else { Some(disk::lock(&vault.root, "write")?) };
        if lock.is_some() {
            warnings.extend(Journal::new(&vault.root, &*vault.disk).recover()?.map(|recovery| match recovery {
                Recovery::Completed(subject) => Warning::Completed { subject },
                Recovery::RolledBack(subject) => Warning::RolledBack { subject },
            }));
        }
        let (time, view) = (vault.now(), vault.view(side));
        Ok(Self { vault, side, time, view, writes: BTreeMap::new(), claimed: Vec::new(), warnings, _lock: lock })
    }

    pub(crate) fn recover(vault: &Vault) -> Result<Outcome> {
        let journal = Journal::new(&vault.root, &*vault.disk);
        if !journal.is_open() && journal.owed().is_empty() {
            return Ok(Outcome::default());
        }
        Self::begin(vault.clone(), Side::Shared)?.apply(String::new())
    }

    /// Refreshes the index, logs `entry`, writes everything whole or not at all, and commits it to git.
    ///
    /// A change that alters nothing logs nothing.
    pub fn commit(mut self, entry: &Entry) -> Result<Outcome> {
        if self.vault.worker.is_none() && (self.has_writes() || self.exists(&self.vault.layout().index(self.side))) {
            self.tolerating(Self::refresh_index)?;
        }
        if self.has_writes() {
            self.keep_house()?;
            self.log(entry)?;
        }
        let summary = if self.side == Side::Private { "a private change" } else { &entry.summary };
        self.apply(format!("{}: {}", entry.operation.as_str(), inline::shorten(summary, MAX_SUBJECT_CHARS)))
    }

    /// Logs and commits `entry` although no page changed, for work such as an audit.
    pub fn commit_entry(mut self, entry: &Entry) -> Result<Outcome> {
        self.keep_house()?;
        self.log(entry)?;
        self.apply(format!("{}: {}", entry.operation.as_str(), inline::shorten(&entry.summary, MAX_SUBJECT_CHARS)))
    }

    /// Moves the workers' entries into the log, oldest first, and returns how many files held them.
    pub fn merge_pending_logs(&mut self) -> Result<usize> {
        let pending: Vec<VaultPath> = self.view.pending_logs(self.side).cloned().collect();
        let mut entries = Vec::new();
        for path in &pending {
            let text = self.read(path)?.unwrap_or_default();
            entries.push(text.trim().to_owned());
            self.stage(path, Some(text.into_bytes()), None)?;
        }
        if !entries.is_empty() {
            self.append_to_log(&format!("{}\n", entries.join("\n\n")))?;
        }
        Ok(pending.len())
    }

    /// Runs a step that one damaged file must not turn into the failure of the whole change.
    pub(crate) fn tolerating(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<bool> {
        match step(self) {
            Err(Error::Page { path, fault }) => self.warnings.push(Warning::Skipped { path, fault }),
            other => return other.map(|()| true),
        }
        Ok(false)
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    fn has_writes(&self) -> bool {
        self.writes.values().any(|write| write.before != write.after)
    }

    fn refresh_index(&mut self) -> Result<()> {
        let (layout, words) = (self.vault.layout(), self.vault.words());
        let path = layout.index(self.side);
        let listed = self
            .view
            .pages()
            .filter(|page| layout.role(&page.path) == Role::Wiki && layout.side(&page.path) == self.side);
        let sections = index::sections(listed, &self.vault.linker_for(&path), words);
        let seen = self.read(&path)?;
        let blank = self.blank(Word::Index);
        let merged =
            merge::sections(seen.as_deref().unwrap_or(&blank), &sections, Mode::Rebuild, &mut Ledger::default());
        let merged = merged.map_err(|fault| fault.at(&path))?;
        let proposal = Draft::new(PageType::Overview, words.get(Word::Index));
        self.stage_text(&path, seen.as_deref(), merged.text)?;
        self.hold(&path, Draft { sections: merged.held, ..proposal }, Mode::Rebuild)
    }

    pub(crate) fn log(&mut self, entry: &Entry) -> Result<()> {
        let text = entry.render(&self.time);
        if self.vault.worker.is_none() && self.tolerating(|change| change.append_to_log(&text))? {
            return Ok(());
        }
        let paths: String = self.writes.keys().map(VaultPath::as_str).collect();
        let worker = self.vault.worker.as_deref().unwrap_or("main");
        let name = format!("{}-{worker}-{}.md", self.time.sortable(), hash::short(&format!("{paths}{text}")));
        let path = self.vault.layout().pending_logs(self.side).join(&name);
        self.claimed.push(path.clone());
        let seen = self.read(&path)?;
        self.stage_text(&path, seen.as_deref(), format!("{}{text}", seen.as_deref().unwrap_or_default()))
    }

    fn append_to_log(&mut self, entries: &str) -> Result<()> {
        let path = self.vault.layout().log(self.side);
        let seen = self.read(&path)?;
        let blank = self.blank(Word::Log);
        let log = seen.as_deref().unwrap_or(&blank);
        let appended =
            splice::apply(log, vec![Splice::insert(log.len(), format!("{}{entries}", splice::gap_after(log)))]);
        self.stage_text(&path, seen.as_deref(), appended)
    }

    fn blank(&self, title: Word) -> String {
        let frontmatter = if self.side == Side::Private { "---\nsensitivity: private\n---\n" } else { "" };
        format!("{frontmatter}# {}\n", self.vault.words().get(title))
    }

    fn apply(mut self, subject: String) -> Result<Outcome> {
        let mut writes: Vec<Write> =
            std::mem::take(&mut self.writes).into_values().filter(|w| w.before != w.after).collect();
        writes.sort_by_key(|write| self.order(write));
        let touched = |write: &Write| {
            let action = match (&write.before, &write.after) {
                (None, _) => Action::Create,
                (_, None) => Action::Remove,
                _ => Action::Update,
            };
            Touched { path: write.path.clone(), action }
        };
        let files = writes.iter().map(touched).collect();
        let mut committed = false;
        if !self.vault.is_dry_run {
            if !writes.is_empty() {
                self.check_unedited(&writes)?;
                Journal::new(&self.vault.root, &*self.vault.disk).apply(subject, &writes)?;
                let is_private = |path: &VaultPath| self.vault.layout().side(path) == Side::Private;
                catalogue::save(&self.vault, |path| is_private(path) || self.view.items().contains_key(path));
            }
            committed = self.commit_to_git()?;
        }
        Ok(Outcome { files, committed, warnings: self.warnings })
    }

    /// The journal would notice too, but only after it had written the files before that one.
    fn check_unedited(&self, writes: &[Write]) -> Result<()> {
        for Write { path, before, .. } in writes {
            if files::bytes(&self.vault.root, path).map_err(|fault: Fault| fault.at(path))? != *before {
                return Err(Error::EditedMeanwhile { path: path.clone() });
            }
        }
        Ok(())
    }

    /// Even if the journal is lost midway, nothing private is unignored, no done marker lies, and no input is gone.
    fn order(&self, write: &Write) -> u8 {
        match (self.vault.layout().role(&write.path), write.path.file_name()) {
            _ if write.after.is_none() => 5,
            (_, ".gitignore") => 0,
            (Role::Inbox, _) => 5,
            (_, META | settings::FILE) => 4,
            (Role::Original, _) => 1,
            (Role::Record | Role::Attachment, _) => 2,
            _ => 3,
        }
    }

    fn commit_to_git(&mut self) -> Result<bool> {
        let journal = Journal::new(&self.vault.root, &*self.vault.disk);
        let repository = self.vault.repository().filter(|_| self.vault.settings().git.enabled);
        let mut committed = false;
        for (file, plan) in journal.owed() {
            let paths: Vec<&VaultPath> = plan.paths().collect();
            match repository.as_ref().map_or(Ok(false), |repository| repository.commit(&plan.subject, &paths)) {
                Ok(made) => committed |= made,
                Err(reason) => {
                    self.warnings.push(Warning::NotCommitted { reason });
                    return Ok(false);
                }
            }
            journal.settle(&file)?;
        }
        Ok(committed)
    }
}
