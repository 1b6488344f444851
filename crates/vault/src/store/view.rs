//! The vault as one side may see it. This is the one place that keeps private pages from being read.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::catalogue::{self, Item, Items, META};
use super::identity::{self, Whereabouts};
use super::privacy::Privacy;
use super::survey::{Hidden, Survey};
use super::{files, walk};
use crate::format::{frontmatter, list, log, readable, splice};
use crate::names::fold;
use crate::{
    Error, Fault, File, Logged, PageInfo, PageType, Record, Resolver, Result, Review, Role, Side, SourceText, Trouble,
    Vault, VaultPath, links,
};

/// What a reader may see of a vault. The shared side's view has no private page, title, record or text.
///
/// The files are listed once, on first use. Their text is read when it is asked for.
#[derive(Debug)]
pub struct View {
    vault: Vault,
    side: Side,
    /// The files of both sides, since a note that was dragged to the private folder makes its source private.
    listing: OnceLock<Arc<Vec<File>>>,
    files: OnceLock<Arc<Vec<File>>>,
    survey: OnceLock<Arc<Survey>>,
    /// Stands in for the survey's, for a reader who needs no more of it.
    hidden: OnceLock<Hidden>,
}

impl View {
    pub(crate) fn new(vault: Vault, side: Side) -> Self {
        Self {
            vault,
            side,
            listing: OnceLock::new(),
            files: OnceLock::new(),
            survey: OnceLock::new(),
            hidden: OnceLock::new(),
        }
    }

    /// Returns the vault, for its settings, layout and words.
    pub fn vault(&self) -> &Vault {
        &self.vault
    }

    /// Returns the side that is looking.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Lists the Markdown pages and the files in `records/` that this side may see, without conflict copies.
    pub fn files(&self) -> &[File] {
        self.files.get_or_init(|| {
            let is_shown = |file: &&File| self.may_see(&file.path) && !self.hidden().copies.contains(&file.path);
            let listing = self.listing();
            if listing.iter().all(|file| is_shown(&file)) {
                return Arc::clone(listing);
            }
            Arc::new(listing.iter().filter(is_shown).cloned().collect())
        })
    }

    /// Lists every file that this side may see, originals and figures included.
    pub fn every_file(&self) -> Vec<File> {
        let mut files = self.walk(None);
        files.retain(|file| self.may_see(&file.path));
        files
    }

    /// Returns every page in brief, sorted by path. A conflict copy is no page.
    pub fn pages(&self) -> impl Iterator<Item = &PageInfo> {
        identity::pages(self.items()).filter(|page| self.shows(page))
    }

    /// Returns one page in brief.
    pub fn page(&self, path: &VaultPath) -> Option<&PageInfo> {
        identity::page_at(self.items(), path).filter(|page| self.shows(page))
    }

    /// Returns every source's record, sorted by slug.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        let records = identity::records(self.items()).map(|(_, record)| record);
        records.filter(|record| self.side == Side::Private || !record.is_private())
    }

    /// Returns whether the vault has any private source. It tells nothing else of them, so either side may ask.
    pub fn has_private_sources(&self) -> bool {
        identity::records(self.items()).any(|(_, record)| record.is_private())
    }

    /// Returns the `meta.yaml` files that could not be read.
    pub fn broken_records(&self) -> impl Iterator<Item = (&VaultPath, &Fault)> {
        self.items().iter().filter_map(|(path, item)| match item {
            Item::BrokenRecord(fault) if self.may_see(path) => Some((path, fault)),
            _ => None,
        })
    }

    /// Returns a [`Trouble::ConflictCopy`] for each copy of a page that a sync client has left beside it.
    pub fn conflict_copies(&self) -> Vec<Trouble> {
        let copies = self.whereabouts().copies.iter().filter(|(copy, page)| self.may_see(copy) && self.may_see(page));
        copies.map(|(copy, page)| Trouble::ConflictCopy { copy: copy.clone(), page: page.clone() }).collect()
    }

    /// Returns whether a file is private: by its folder, by its own word, or because its source is.
    pub fn is_private(&self, path: &VaultPath) -> bool {
        self.privacy().covers(self.vault.layout(), path)
    }

    /// Returns what a file is for. Unlike [`crate::Layout::role`], it knows a page of ours wherever that was moved.
    pub fn role(&self, path: &VaultPath) -> Role {
        match self.vault.layout().role(path) {
            Role::Own if self.whereabouts().strays.contains(path) => Role::Wiki,
            role => role,
        }
    }

    /// Finds a source by its slug, its citekey, or the name or path of its note or original.
    pub fn source(&self, name: &str) -> Result<&Record> {
        let goes_by = |record: &&Record| {
            let is_named = |path: &VaultPath| [path.as_str(), path.stem(), path.file_name()].contains(&name);
            record.citation.citekey.as_deref() == Some(name) || record.note.iter().chain(&record.original).any(is_named)
        };
        let by_slug =
            self.records().filter(|record| record.slug == name).min_by_key(|record| record.side == Side::Private);
        // A citekey that we made up is only in the note, as its alias.
        let has_alias = |record: &&Record| {
            let note = record.note.as_ref().and_then(|note| self.page(note));
            note.is_some_and(|note| note.aliases.iter().any(|alias| alias == name))
        };
        let found = by_slug.or_else(|| self.records().find(goes_by)).or_else(|| self.records().find(has_alias));
        found.ok_or_else(|| Error::NotFound { name: name.to_owned() })
    }

    /// Finds a source as [`source`](Self::source) does, or else the only one whose slug starts with `name`.
    ///
    /// It suits a name that a person has typed, where a wrong guess changes nothing.
    pub fn source_starting(&self, name: &str) -> Result<&Record> {
        self.source(name).or_else(|unknown| {
            let mut starting = self.records().filter(|record| !name.is_empty() && record.slug.starts_with(name));
            starting.next().filter(|_| starting.next().is_none()).ok_or(unknown)
        })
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
        let layout = self.vault.layout();
        let is_page =
            |path: &VaultPath| path.is_markdown() && !matches!(layout.role(path), Role::Inbox | Role::Deliverable);
        let real = self.reach(path)?;
        if !is_page(path) || !is_page(&real) {
            return Err(not_found(path));
        }
        match files::text(&self.vault.root, &real).map_err(|fault| fault.at(path))? {
            Some(text) if self.side == Side::Private => Ok(text),
            Some(text) if *path == layout.index && self.privacy().has_unrecorded_marks() => {
                Ok(self.without_private_lines(path, &text))
            }
            Some(text) if frontmatter::says_private(&text) => Err(not_found(path)),
            // Until the next change, the links of other pages still name and quote a source that was just marked.
            Some(text) if self.privacy().has_unrecorded_marks() && PageInfo::new(path, &text).lists_sources() => {
                Ok(crate::without_links(&text).into_owned())
            }
            Some(text) => Ok(text),
            None => Err(not_found(path)),
        }
    }

    /// Reads the record in the folder of `file`. It describes the rest of the vault only if the note has moved.
    pub fn record_beside(&self, file: &VaultPath) -> Result<Record> {
        let meta = file.with_file_name(META);
        let text = self.text(&meta)?.ok_or_else(|| not_found(&meta))?;
        let record = match catalogue::item(&self.vault, &meta, Ok(&text)) {
            Item::Record(record) => record,
            Item::BrokenRecord(fault) => return Err(fault.at(&meta)),
            Item::Page(_) => return Err(not_found(&meta)),
        };
        let has_moved = record.note.as_ref().is_some_and(|note| !self.vault.root.join(note.as_str()).exists());
        if (has_moved || self.is_private(&meta) != record.is_private())
            && let Some(Item::Record(followed)) = self.items().get(&meta)
        {
            return Ok((**followed).clone());
        }
        Ok((*record).clone())
    }

    /// Returns every version of a source's text, oldest first. A clone that was made without them has none.
    pub fn texts(&self, record: &Record) -> Result<Vec<SourceText>> {
        let mut versions = Vec::new();
        while let Some(marked) = self.text(&text_path(&self.vault, record, versions.len() + 1))? {
            versions.push(SourceText::from_marked(&marked));
        }
        Ok(versions)
    }

    /// Lists the readable copies that lie beside a source's original. They are evidence, and go where it goes.
    pub fn readable_copies(&self, record: &Record) -> Result<Vec<VaultPath>> {
        let Some(original) = &record.original else { return Ok(Vec::new()) };
        let mut copies: Vec<VaultPath> =
            self.texts(record)?.iter().map(|text| readable::path(original, text.version())).collect();
        copies.sort();
        copies.dedup();
        copies.retain(|copy| files::exists(&self.vault.root.join(copy.as_str())));
        Ok(copies)
    }

    /// Reads a file in `raw/` or `attachments/`. A clone that was made without it gives nothing.
    pub fn bytes(&self, path: &VaultPath) -> Result<Option<Vec<u8>>> {
        let real = self.reach(path)?;
        if !matches!(self.vault.layout().role(&real), Role::Original | Role::Attachment) {
            return Err(not_found(path));
        }
        files::bytes(&self.vault.root, &real).map_err(|fault| fault.at(path))
    }

    /// Reads a picture, wherever the user keeps it. One in the inbox or the manuscript's folder is not found.
    pub fn picture(&self, path: &VaultPath) -> Result<Vec<u8>> {
        let real = self.reach(path)?;
        if !real.is_picture() || matches!(self.vault.layout().role(&real), Role::Inbox | Role::Deliverable) {
            return Err(not_found(path));
        }
        files::bytes(&self.vault.root, &real).map_err(|fault| fault.at(path))?.ok_or_else(|| not_found(path))
    }

    /// Lists the files of the user's manuscript, which no other listing of pages has.
    pub fn manuscript_files(&self) -> Vec<File> {
        self.walk(Some(&self.vault.layout().deliverable))
    }

    /// Reads a file of the user's manuscript, for showing it to them. It must never reach a model or an index.
    pub fn manuscript_bytes(&self, path: &VaultPath) -> Result<Vec<u8>> {
        let real = self.reach(path)?;
        if self.vault.layout().role(&real) != Role::Deliverable {
            return Err(not_found(path));
        }
        files::bytes(&self.vault.root, &real).map_err(|fault| fault.at(path))?.ok_or_else(|| not_found(path))
    }

    /// Returns what a worker left for `consolidate` to file.
    pub fn deferred(&self, record: &Record) -> Result<Option<String>> {
        self.text(&record_folder(&self.vault, record).join(DEFERRED))
    }

    /// Returns what resolves links. It knows the originals that the records name, even if a clone lacks them.
    pub fn resolver(&self) -> Resolver {
        let listed = self.every_file().into_iter().map(|file| file.path);
        let originals = self.records().filter_map(|record| record.original.clone());
        let known: HashSet<VaultPath> = listed.chain(originals).collect();
        Resolver::new(self.vault.layout(), known)
    }

    /// Lists the files that wait in one side's inbox.
    pub fn inbox(&self, side: Side) -> Vec<File> {
        let mut files = self.walk(Some(&self.vault.layout().inbox(side)));
        files.retain(|file| file.path.file_name() != crate::change::inbox::FAILURES);
        files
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
        let open = |page: &PageInfo| {
            let text = self.read(&page.path).ok()?;
            let mut review = Review::parse(&text).ok()??;
            self.follow_subject(&mut review, &text);
            Some((page.path.clone(), review))
        };
        self.pages().filter(|page| page.kind == Some(PageType::Review)).filter_map(open).collect()
    }

    /// Points a review at its page, if the user has moved or renamed that. `text` is the review's own page.
    pub(crate) fn follow_subject(&self, review: &mut Review, text: &str) {
        let Some(named) = review.page.as_ref().filter(|page| !self.items().contains_key(page)) else { return };
        // Obsidian rewrites the first link of the review, which is to its page, and not the path in its frontmatter.
        let linked = links(text).into_iter().next().map(|link| link.name());
        let is_linked = |page: &&PageInfo| linked.as_deref() == Some(&fold(page.path.stem()));
        let found = self.successor(named).or_else(|| self.pages_beside(named).find(is_linked));
        if let Some(page) = found {
            review.page = Some(page.path.clone());
        }
    }

    /// Returns the page of ours that once lay at `path`, by its file's name or the name that its title gives.
    pub(crate) fn successor(&self, path: &VaultPath) -> Option<&PageInfo> {
        let had_the_name = |page: &&PageInfo| match &page.ours {
            Some(ours) if ours.is_renamed => page.path.stem() == path.stem() || crate::slug(&page.title) == path.stem(),
            Some(_) => page.path.stem() == path.stem(),
            None => false,
        };
        self.pages_beside(path).find(had_the_name)
    }

    /// Returns the wiki's pages on the side that `path` is on.
    fn pages_beside(&self, path: &VaultPath) -> impl Iterator<Item = &PageInfo> {
        let layout = self.vault.layout();
        let side = layout.side(path);
        self.pages().filter(move |page| layout.side(&page.path) == side && self.role(&page.path) == Role::Wiki)
    }

    /// Returns the pages and records of both sides, whichever side is looking.
    pub(crate) fn items(&self) -> &Items {
        &self.survey().items
    }

    pub(crate) fn items_mut(&mut self) -> Option<&mut Items> {
        self.survey();
        self.survey.get_mut().map(|survey| &mut Arc::make_mut(survey).items)
    }

    pub(crate) fn whereabouts(&self) -> &Whereabouts {
        &self.survey().whereabouts
    }

    pub(crate) fn privacy(&self) -> &Privacy {
        &self.hidden().privacy
    }

    /// Judges again what is private, after a change has planned to move a source.
    pub(crate) fn judge_again(&mut self) {
        if let Some(survey) = self.survey.get_mut().map(Arc::make_mut) {
            survey.hidden.privacy = Privacy::judge(&self.vault, &mut survey.items, &survey.whereabouts);
        }
    }

    pub(crate) fn text(&self, path: &VaultPath) -> Result<Option<String>> {
        files::text(&self.vault.root, &self.reach(path)?).map_err(|fault| fault.at(path))
    }

    fn listing(&self) -> &Arc<Vec<File>> {
        let list = || {
            let layout = self.vault.layout();
            let holds_pages = |folder: &VaultPath| {
                let role = layout.role(&folder.join("x"));
                !matches!(role, Role::Inbox | Role::Original | Role::Attachment | Role::Deliverable)
            };
            let is_listed = |path: &VaultPath| path.is_markdown() != (layout.role(path) == Role::Record);
            walk::walk(&self.vault.root, None, &holds_pages, &is_listed)
        };
        self.listing.get_or_init(|| match &self.vault.recent {
            Some(recent) => recent.files(&self.vault.root, list),
            None => Arc::new(list()),
        })
    }

    fn survey(&self) -> &Survey {
        let make = || Survey::of(&self.vault, self.listing());
        self.survey.get_or_init(|| match &self.vault.recent {
            Some(recent) => recent.survey(self.listing(), make),
            None => Arc::new(make()),
        })
    }

    fn hidden(&self) -> &Hidden {
        match self.survey.get() {
            Some(survey) => &survey.hidden,
            None => self.hidden.get_or_init(|| Hidden::kept_or(&self.vault, self.listing(), || self.survey())),
        }
    }

    fn shows(&self, page: &PageInfo) -> bool {
        let Hidden { privacy, copies } = self.hidden();
        let is_withheld = self.side == Side::Shared && privacy.covers_page(self.vault.layout(), page);
        !is_withheld && !copies.contains(&page.path)
    }

    fn may_see(&self, path: &VaultPath) -> bool {
        self.side == Side::Private || !self.is_private(path)
    }

    fn may_enter(&self, path: &VaultPath) -> bool {
        let is_dotted = path.as_str().split('/').any(|part| part.starts_with('.'));
        !is_dotted && (self.side == Side::Private || self.vault.layout().side(path) == Side::Shared)
    }

    /// Returns where a path really leads. Both the path and that place must be open to this side.
    fn reach(&self, path: &VaultPath) -> Result<VaultPath> {
        let is_open = |path: &VaultPath| self.may_enter(path) && self.may_see(path);
        if !is_open(path) {
            return Err(not_found(path));
        }
        let real = files::real(&self.vault.root, path).map_err(|fault| fault.at(path))?;
        if is_open(&real) { Ok(real) } else { Err(not_found(path)) }
    }

    /// Until the next change, the index still has the title and the lead of a note that was just marked private.
    fn without_private_lines(&self, path: &VaultPath, index: &str) -> String {
        let resolver = self.resolver();
        let is_shared = |item: &str| links(item).iter().all(|link| resolver.resolve(&link.target, path).is_some());
        let private = list::items(index).into_iter().filter(|item| !is_shared(&index[item.clone()]));
        splice::cut(index, private)
    }

    fn walk(&self, folder: Option<&VaultPath>) -> Vec<File> {
        if folder.is_some_and(|folder| !self.may_enter(folder)) {
            return Vec::new();
        }
        walk::walk(&self.vault.root, folder, &|folder| self.may_enter(folder), &|_| true)
    }
}

pub(crate) const DEFERRED: &str = "deferred.json";

pub(crate) fn record_folder(vault: &Vault, record: &Record) -> VaultPath {
    vault.layout().records(record.side).join(&record.slug)
}

pub(crate) fn text_path(vault: &Vault, record: &Record, version: usize) -> VaultPath {
    let name = if version == 1 { "text.txt".to_owned() } else { format!("text-{version}.txt") };
    record_folder(vault, record).join(&name)
}

fn not_found(path: &VaultPath) -> Error {
    Error::NotFound { name: path.to_string() }
}
