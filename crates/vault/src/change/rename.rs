//! Retitling a page, with every link to it.

use rayon::prelude::*;

use super::Change;
use crate::format::ledger::Ledger;
use crate::format::{inline, merge, region, splice};
use crate::store::files;
use crate::{
    Error, Frontmatter, Link, PageInfo, PageType, Record, Resolver, Result, Role, Side, Splice, Vault, VaultPath,
    Warning, links, regions, slug,
};

impl Change {
    /// Gives a page a new title and the name that goes with it, rewrites every link to it, and returns its new path.
    ///
    /// A concept or entity keeps its old title as an alias, so that later sources still find it.
    pub fn rename(&mut self, from: &VaultPath, title: &str) -> Result<VaultPath> {
        let not_found = || Error::NotFound { name: from.to_string() };
        let old = self.view.page(from).ok_or_else(not_found)?.clone();
        if self.vault.layout().role(from) != Role::Wiki || *from == self.vault.layout().overview(self.side) {
            return Err(Error::NotOurs { path: from.clone() });
        }
        let (title, name) = (inline::one_line(title), slug(title));
        if title.is_empty() || (name != from.stem() && self.names_taken().contains(&name)) {
            return Err(Error::NameTaken { name });
        }
        let to = VaultPath::ours(format!("{}/{name}.md", from.folder()));
        let everything = self.vault.view(Side::Private);
        let resolver = everything.resolver();
        let moved = Move { vault: &self.vault.clone(), resolver: &resolver, old: &old, to: &to, title: &title };

        let seen = self.read(from)?.ok_or_else(not_found)?;
        let retitled = moved.retitle(&moved.relink(from, &seen).unwrap_or_else(|| seen.clone()))?;
        if to == *from {
            self.stage_text(from, Some(&seen), retitled)?;
        } else {
            self.stage_text(&to, None, retitled)?;
            self.stage(from, Some(seen.into_bytes()), None)?;
        }

        let layout = moved.vault.layout();
        let is_log = |path: &VaultPath| *path == layout.log(layout.side(path));
        let others = everything.files().par_iter().map(|file| &file.path);
        let others = others.filter(|path| path.is_markdown() && *path != from && !is_log(path));
        let rewrite = |path: &VaultPath| match everything.read(path) {
            Ok(seen) => moved.relink(path, &seen).map(|text| Ok((path.clone(), seen, text))),
            Err(Error::Page { path, fault }) => Some(Err(Warning::Skipped { path, fault })),
            Err(_) => None,
        };
        for rewritten in others.filter_map(rewrite).collect::<Vec<_>>() {
            match rewritten {
                Ok((path, seen, text)) if files::real(&self.vault.root, &path).as_ref() == Ok(&path) => {
                    self.stage(&path, Some(seen.into_bytes()), Some(text.into_bytes()))?;
                }
                Ok(_) => {}
                Err(warning) => self.warn(warning),
            }
        }

        let record = self.view.records().find(|record| record.note.as_ref() == Some(from)).cloned();
        if let Some(record) = record {
            self.put_record(&Record { note: Some(to.clone()), ..record })?;
        }
        Ok(to)
    }
}

struct Move<'m> {
    vault: &'m Vault,
    resolver: &'m Resolver,
    old: &'m PageInfo,
    to: &'m VaultPath,
    title: &'m str,
}

impl Move<'_> {
    /// The title is the user's from now on, so that no rebuild takes it back.
    fn retitle(&self, page: &str) -> Result<String> {
        let mut values = vec![("title", self.title.into())];
        if matches!(self.old.kind, Some(PageType::Concept | PageType::Entity)) {
            let names = self.old.aliases.iter().chain([&self.old.title]).map(String::as_str);
            values.push(("aliases", names.filter(|name| *name != self.title).collect::<Vec<_>>().into()));
        }
        let mut ledger = Ledger::read(page);
        ledger.disown_key("title");
        merge::set_keys(page, &values, ledger).map_err(|fault| fault.at(&self.old.path))
    }

    /// Returns the page with its links moved, if it had any. Source material stays as it is.
    fn relink(&self, path: &VaultPath, page: &str) -> Option<String> {
        let found = regions(page).unwrap_or_default();
        let in_material =
            |link: &Link| found.iter().any(|region| region.is_material() && region.range.contains(&link.range.start));
        let points_here =
            |link: &Link| !link.target.is_empty() && self.resolver.resolve(&link.target, path) == Some(&self.old.path);
        let linker = self.vault.linker_for(path);
        let old_labels = [inline::label(&self.old.title), inline::escape(&self.old.title)];
        let moved = |mut link: Link| {
            if link.label.as_ref().is_some_and(|label| old_labels.contains(label)) {
                link.label = Some(inline::label(self.title));
            }
            let written = linker.retarget(&link, self.to);
            let in_table = page[link.range.clone()].contains("\\|");
            Splice::new(link.range, if in_table { written.replace('|', "\\|") } else { written })
        };
        let splices: Vec<Splice> =
            links(page).into_iter().filter(|link| points_here(link) && !in_material(link)).map(moved).collect();
        if splices.is_empty() {
            return None;
        }
        let text = region::amend(page, splices.clone()).unwrap_or_else(|_| splice::apply(page, splices));
        let is_its_review =
            |keys: crate::Keys| keys.has("decision") && keys.text("page").as_deref() == Some(self.old.path.as_str());
        if Frontmatter::parse(&text).is_ok_and(|frontmatter| is_its_review(frontmatter.keys)) {
            return merge::set_keys(&text, &[("page", self.to.as_str().into())], Ledger::read(&text)).ok();
        }
        Some(text)
    }
}
