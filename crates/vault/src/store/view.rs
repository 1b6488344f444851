//! The vault as one side may see it. This is the one place that keeps private pages from being read.

use std::collections::{BTreeMap, HashSet};
use std::sync::OnceLock;

use super::catalogue::{self, Item, META};
use super::{files, walk};
use crate::format::{frontmatter, log};
use crate::names::fold;
use crate::{
    Error, Fault, File, Logged, PageInfo, PageType, Record, Resolver, Result, Review, Role, Side, SourceText, Vault,
    VaultPath,
};

/// What a reader may see of a vault. The shared side's view has no private page, title, record or text.
///
/// The files are listed once, on first use. Their text is read when it is asked for.
#[derive(Debug)]
pub struct View {
    vault: Vault,
    side: Side,
    files: OnceLock<Vec<File>>,
    items: OnceLock<BTreeMap<VaultPath, Item>>,
}

impl View {
    pub(crate) fn new(vault: Vault, side: Side) -> Self {
        Self { vault, side, files: OnceLock::new(), items: OnceLock::new() }
    }

    /// Returns the vault, for its settings, layout and words.
    pub fn vault(&self) -> &Vault {
        &self.vault
    }

    /// Returns the side that is looking.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Lists the Markdown pages and the files in `records/` without opening any.
    ///
    /// A page that is private by its frontmatter alone is listed, and [`Self::read`] refuses it.
    pub fn files(&self) -> &[File] {
        self.files.get_or_init(|| {
            let layout = self.vault.layout();
            let holds_pages = |folder: &VaultPath| {
                !matches!(
                    layout.role(&folder.join("x")),
                    Role::Inbox | Role::Original | Role::Attachment | Role::Deliverable
                )
            };
            let is_listed = |path: &VaultPath| path.is_markdown() != (layout.role(path) == Role::Record);
            self.walk(None, holds_pages, is_listed)
        })
    }

    /// Returns every page in brief, sorted by path.
    pub fn pages(&self) -> impl Iterator<Item = &PageInfo> {
        self.items().values().filter_map(|item| match item {
            Item::Page(page) if self.may_see(page) => Some(&**page),
            _ => None,
        })
    }

    /// Returns one page in brief.
    pub fn page(&self, path: &VaultPath) -> Option<&PageInfo> {
        match self.items().get(path) {
            Some(Item::Page(page)) if self.may_see(page) => Some(page),
            _ => None,
        }
    }

    /// Returns every source's record, sorted by slug.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        let is_hidden =
            |note: &VaultPath| matches!(self.items().get(note), Some(Item::Page(page)) if !self.may_see(page));
        self.items().values().filter_map(move |item| match item {
            Item::Record(record) if !record.note.as_ref().is_some_and(is_hidden) => Some(&**record),
            _ => None,
        })
    }

    /// Returns the `meta.yaml` files that could not be read.
    pub fn broken_records(&self) -> impl Iterator<Item = (&VaultPath, &Fault)> {
        self.items().iter().filter_map(|(path, item)| match item {
            Item::BrokenRecord(fault) => Some((path, fault)),
            _ => None,
        })
    }

    /// Finds a source by its slug, its citekey, or the name or path of its note or original.
    pub fn source(&self, name: &str) -> Result<&Record> {
        let goes_by = |record: &&Record| {
            let is_named = |path: &VaultPath| [path.as_str(), path.stem(), path.file_name()].contains(&name);
            record.citation.citekey.as_deref() == Some(name) || record.note.iter().chain(&record.original).any(is_named)
        };
        let by_slug =
            self.records().filter(|record| record.slug == name).min_by_key(|record| record.side == Side::Private);
        by_slug.or_else(|| self.records().find(goes_by)).ok_or_else(|| Error::NotFound { name: name.to_owned() })
    }

    /// Finds a page by its path, with or without `.md`, or else by its name, title or alias.
    pub fn find_page(&self, name: &str) -> Result<&PageInfo> {
        let wanted = fold(name.trim());
        let wanted = wanted.strip_suffix(".md").unwrap_or(&wanted);
        let best = |fits: &dyn Fn(&PageInfo) -> bool| {
            self.pages()
                .filter(|page| fits(page))
                .min_by_key(|page| self.vault.layout().side(&page.path) == Side::Private)
        };
        best(&|page| fold(page.path.as_str()).strip_suffix(".md") == Some(wanted))
            .or_else(|| best(&|page| fold(page.path.stem()) == wanted))
            .or_else(|| best(&|page| page.names().any(|name| fold(name) == wanted)))
            .ok_or_else(|| Error::NotFound { name: name.to_owned() })
    }

    /// Reads a page. One that this side may not see is reported just as one that does not exist.
    pub fn read(&self, path: &VaultPath) -> Result<String> {
        let is_page = |path: &VaultPath| {
            path.is_markdown() && !matches!(self.vault.layout().role(path), Role::Inbox | Role::Deliverable)
        };
        let real = self.reach(path)?;
        let text = if is_page(path) && is_page(&real) { files::text(&self.vault.root, &real) } else { Ok(None) };
        let visible = |text: &String| self.side == Side::Private || !frontmatter::says_private(text);
        text.map_err(|fault| fault.at(path))?.filter(visible).ok_or_else(|| not_found(path))
    }

    /// Reads the record in the folder of `file`, without describing the rest of the vault.
    pub fn record_beside(&self, file: &VaultPath) -> Result<Record> {
        let meta = VaultPath::ours(format!("{}/{META}", file.folder()));
        match catalogue::item(&self.vault, &meta, Ok(&self.text(&meta)?.ok_or_else(|| not_found(&meta))?)) {
            Item::Record(record) if !self.is_hidden_by_note(&record) => Ok((*record).clone()),
            Item::BrokenRecord(fault) => Err(fault.at(&meta)),
            _ => Err(not_found(&meta)),
        }
    }

    /// Returns every version of a source's text, oldest first. A clone that was made without them has none.
    pub fn texts(&self, record: &Record) -> Result<Vec<SourceText>> {
        let mut versions = Vec::new();
        while let Some(marked) = self.text(&text_path(&self.vault, record, versions.len() + 1))? {
            versions.push(SourceText::from_marked(&marked));
        }
        Ok(versions)
    }

    /// Reads a file in `raw/` or `attachments/`. A clone that was made without it gives nothing.
    pub fn bytes(&self, path: &VaultPath) -> Result<Option<Vec<u8>>> {
        let real = self.reach(path)?;
        if !matches!(self.vault.layout().role(&real), Role::Original | Role::Attachment) {
            return Err(not_found(path));
        }
        files::bytes(&self.vault.root, &real).map_err(|fault| fault.at(path))
    }

    /// Returns what a worker left for `consolidate` to file.
    pub fn deferred(&self, record: &Record) -> Result<Option<String>> {
        self.text(&record_folder(&self.vault, record).join(DEFERRED))
    }

    /// Returns what resolves links. It knows the originals that the records name, even if a clone lacks them.
    pub fn resolver(&self) -> Resolver {
        let listed = self.walk(None, |_| true, |_| true).into_iter().map(|file| file.path);
        let is_hidden =
            |path: &VaultPath| self.items().contains_key(path) && path.is_markdown() && self.page(path).is_none();
        let originals = self.records().filter_map(|record| record.original.clone());
        let known: HashSet<VaultPath> = listed.filter(|path| !is_hidden(path)).chain(originals).collect();
        Resolver::new(self.vault.layout(), known)
    }

    /// Lists the files that wait in one side's inbox.
    pub fn inbox(&self, side: Side) -> Vec<File> {
        self.walk(
            Some(&self.vault.layout().inbox(side)),
            |_| true,
            |path| path.file_name() != crate::change::inbox::FAILURES,
        )
    }

    /// Returns the entries of one side's log, then those of workers that are still pending.
    pub fn log(&self, side: Side) -> Result<Vec<Logged>> {
        let log = self.vault.layout().log(side);
        let mut entries = Vec::new();
        for path in [&log].into_iter().chain(self.pending_logs(side)) {
            entries.extend(log::parse(&self.text(path)?.unwrap_or_default()));
        }
        Ok(entries)
    }

    /// Lists the workers' log entries that wait for `consolidate` on one side, oldest first.
    pub fn pending_logs(&self, side: Side) -> impl Iterator<Item = &VaultPath> {
        let folder = self.vault.layout().pending_logs(side);
        self.files().iter().map(|file| &file.path).filter(move |path| path.is_under(&folder))
    }

    /// Returns the decisions that wait, with their pages. A review page that cannot be read is left to lint.
    pub fn reviews(&self) -> Vec<(VaultPath, Review)> {
        let open = |page: &PageInfo| Some((page.path.clone(), Review::parse(&self.read(&page.path).ok()?).ok()??));
        self.pages().filter(|page| page.kind == Some(PageType::Review)).filter_map(open).collect()
    }

    pub(crate) fn items(&self) -> &BTreeMap<VaultPath, Item> {
        self.items.get_or_init(|| catalogue::describe(&self.vault, self.files()).into_iter().collect())
    }

    pub(crate) fn items_mut(&mut self) -> Option<&mut BTreeMap<VaultPath, Item>> {
        self.items();
        self.items.get_mut()
    }

    pub(crate) fn text(&self, path: &VaultPath) -> Result<Option<String>> {
        files::text(&self.vault.root, &self.reach(path)?).map_err(|fault| fault.at(path))
    }

    fn may_see(&self, page: &PageInfo) -> bool {
        self.side == Side::Private || !page.says_private
    }

    fn may_enter(&self, path: &VaultPath) -> bool {
        let is_dotted = path.as_str().split('/').any(|part| part.starts_with('.'));
        !is_dotted && (self.side == Side::Private || self.vault.layout().side(path) == Side::Shared)
    }

    fn is_hidden_by_note(&self, record: &Record) -> bool {
        let note =
            record.note.as_ref().filter(|_| self.side == Side::Shared).and_then(|note| self.text(note).ok().flatten());
        note.is_some_and(|note| frontmatter::says_private(&note))
    }

    /// Both the path and the place that it really leads to must be open to this side.
    fn reach(&self, path: &VaultPath) -> Result<VaultPath> {
        let real = self.may_enter(path).then(|| files::real(&self.vault.root, path)).transpose();
        real.map_err(|fault| fault.at(path))?.filter(|real| self.may_enter(real)).ok_or_else(|| not_found(path))
    }

    fn walk(
        &self,
        folder: Option<&VaultPath>,
        enters: impl Fn(&VaultPath) -> bool + Sync,
        wanted: impl Fn(&VaultPath) -> bool + Sync,
    ) -> Vec<File> {
        if folder.is_some_and(|folder| !self.may_enter(folder)) {
            return Vec::new();
        }
        walk::walk(&self.vault.root, folder, &|folder| self.may_enter(folder) && enters(folder), &wanted)
    }
}

pub(crate) const DEFERRED: &str = "deferred.json";

pub(crate) fn record_folder(vault: &Vault, record: &Record) -> VaultPath {
    vault.layout().records(record.side).join(&record.slug)
}

pub(crate) fn text_path(vault: &Vault, record: &Record, version: usize) -> VaultPath {
    record_folder(vault, record).join(&if version == 1 { "text.txt".to_owned() } else { format!("text-{version}.txt") })
}

fn not_found(path: &VaultPath) -> Error {
    Error::NotFound { name: path.to_string() }
}
