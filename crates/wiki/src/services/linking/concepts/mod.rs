//! The keywords of each source, and the concepts that sources share.
//!
//! [`study`] reads one source. [`find`] gathers the concepts of all, and gives each the page that it has. [`write`]
//! makes the missing pages, and brings the others up to date.

mod page;
mod pages;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use zk_links::concepts::Concept;
use zk_links::terms::{Part, Terms, Text};
use zk_notes::{Layout, Stretch};
use zk_vault::{PageInfo, PageType, Record, Role, SourceText, Status, VaultPath, View, Word};

pub(super) use self::pages::write;
use super::Member;
use crate::Wiki;
use crate::services::subjects::{Abbreviations, SubjectIndex, SubjectPage, is_abbreviation};

/// A note links to this many of the concepts that matter most to its source.
const MOST_IN_NOTE: usize = 15;

/// What one source deals with. It is part of its sketch.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Subjects {
    /// Best first.
    pub(crate) keywords: Vec<String>,
    terms: Terms,
}

/// The concepts that the members share.
#[derive(Default)]
pub(crate) struct Concepts {
    all: Vec<Placed>,
    /// For each member, its places in `all`, best first.
    of_members: Vec<Vec<usize>>,
    /// The pages with sections of an earlier pass, to which no concept leads any more.
    ceased: Vec<VaultPath>,
}

/// A concept with its page. Its documents are positions of members.
struct Placed {
    concept: Concept,
    home: Home,
    /// A page of the same name that is not ours to write, such as the shared one for a private page.
    shared: Option<ConceptLink>,
}

enum Home {
    /// It has no page yet.
    Wanted,
    /// A page that this pass keeps up to date.
    Written(ConceptLink),
    /// A page that is only linked to: the user's own, or a shared one seen from the private side.
    Linked(ConceptLink),
}

/// A concept's page.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConceptLink {
    pub(crate) page: VaultPath,
    pub(crate) title: String,
}

/// Finds what one source deals with.
pub(super) fn study(record: &Record, text: &SourceText) -> Subjects {
    let layout = Layout::of(&zk_notes::document(text));
    let parts = layout.stretches.iter().map(|(range, stretch)| {
        let part = match stretch {
            Stretch::Heading => Part::Heading,
            Stretch::Abstract => Part::Abstract,
            Stretch::Conclusion => Part::Conclusion,
            _ => Part::Body,
        };
        (range.clone(), part)
    });
    let citation = &record.citation;
    if layout.stretches.is_empty() {
        // A title alone gives no keywords worth a tag.
        return Subjects { keywords: citation.keywords.clone(), terms: Terms::default() };
    }
    let chosen = citation.keywords.iter().chain(&layout.keywords).map(String::as_str);
    let credits = citation.authors.iter().chain(&citation.venue).map(String::as_str);
    let text = Text::outlined(&citation.title, text.as_str(), parts).with_keywords(chosen).with_credits(credits);
    let terms = Terms::of(&text.quoting_only(zk_notes::stands_alone));
    Subjects { keywords: terms.keywords().to_vec(), terms }
}

/// Finds the concepts that the members share, and writes nothing.
pub(super) fn find(wiki: &Wiki, view: &View, members: &[Member]) -> Concepts {
    let index = SubjectIndex::of(wiki, view);
    let no_terms = Terms::default();
    let is_quoted = |member: &Member| member.is_own && !member.is_retired && member.record.original.is_some();
    let library: Vec<&Terms> = members
        .iter()
        .map(|member| if is_quoted(member) { &member.sketch.subjects.terms } else { &no_terms })
        .collect();

    let is_open = |page: &&PageInfo| page.kind == Some(PageType::Review) && page.status != Some(Status::Superseded);
    let waiting: HashSet<String> = view.pages().filter(is_open).map(|page| page.title.to_lowercase()).collect();

    let mut all: Vec<Placed> = Vec::new();
    let mut written: HashMap<VaultPath, usize> = HashMap::new();
    for concept in zk_links::concepts::gather(&library, &known_names(&index)) {
        let names: Vec<String> = [&concept.name].into_iter().chain(&concept.aliases).cloned().collect();
        let page = index.find(view, &names, Abbreviations::Doubted);
        let review_title = || wiki.vault.words().fill(Word::ReviewDuplicateTitle, &[("title", &concept.name)]);
        // Whether it gets a page of its own is for the user to say.
        if page.is_none() && !waiting.is_empty() && waiting.contains(&review_title().to_lowercase()) {
            continue;
        }
        let earlier = page.and_then(|page| written.get(&page.info.path));
        match (earlier, page) {
            (Some(earlier), Some(page)) if !page.info.is_derived() => all[*earlier].concept.absorb(concept),
            _ => {
                let shared = index.read_only(&concept.name);
                let is_spent = |page: &&SubjectPage| !concept.is_earned && !page.is_read_only && page.info.is_derived();
                // A page that only the last pass made goes once the sources no longer make it a concept.
                let page = page.filter(|page| earlier.is_none() && !is_spent(page)).or(shared);
                let Some(mut placed) = Placed::new(concept, page, view) else { continue };
                placed.shared = shared.map(|page| ConceptLink::to(&page.info));
                if let Home::Written(link) = &placed.home {
                    written.insert(link.page.clone(), all.len());
                }
                all.push(placed);
            }
        }
    }
    let has_ceased =
        |page: &&SubjectPage| !page.is_read_only && page.info.has_links() && !written.contains_key(&page.info.path);
    let ceased = index.pages().iter().filter(has_ceased).map(|page| page.info.path.clone()).collect();
    Concepts { of_members: by_member(&all, members.len()), all, ceased }
}

/// Returns the names of the pages that a model, an agent or the user has made or touched, and of the shared ones.
///
/// A page that only the last pass made is left out, or its concept would depend on the order of adding.
fn known_names(index: &SubjectIndex) -> Vec<&str> {
    let mut names = Vec::new();
    for SubjectPage { info, .. } in index.pages().iter().filter(|page| page.is_read_only || !page.info.is_derived()) {
        names.push(info.title.as_str());
        names.extend(
            info.aliases.iter().map(String::as_str).filter(|alias| info.has_own_aliases() || !is_abbreviation(alias)),
        );
    }
    names
}

fn by_member(all: &[Placed], members: usize) -> Vec<Vec<usize>> {
    let mut ranked: Vec<Vec<(usize, usize)>> = vec![Vec::new(); members];
    for (at, placed) in all.iter().enumerate() {
        for member in &placed.concept.members {
            ranked[member.document].push((member.rank, at));
        }
    }
    let best_first = |mut concepts: Vec<(usize, usize)>| {
        concepts.sort_unstable();
        concepts.into_iter().take(MOST_IN_NOTE).map(|(_, at)| at).collect()
    };
    ranked.into_iter().map(best_first).collect()
}

impl Placed {
    fn new(concept: Concept, page: Option<&SubjectPage>, view: &View) -> Option<Self> {
        let Some(SubjectPage { info, is_read_only }) = page else {
            return concept.is_earned.then_some(Self { concept, home: Home::Wanted, shared: None });
        };
        // The type of a page that cannot be read is unknown. The attempt to write it tells the user why it is behind.
        let is_damaged = info.fault.is_some();
        let is_subject = is_damaged || matches!(info.kind, Some(PageType::Concept | PageType::Entity));
        let home = if is_subject && !is_read_only {
            let title = if info.is_derived() || is_damaged { &concept.name } else { &info.title };
            Home::Written(ConceptLink { page: info.path.clone(), title: title.clone() })
        } else if is_subject && concept.is_earned && view.role(&info.path) == Role::Wiki {
            Home::Wanted
        } else {
            Home::Linked(ConceptLink::to(info))
        };
        Some(Self { concept, home, shared: None })
    }

    fn link(&self) -> Option<&ConceptLink> {
        match &self.home {
            Home::Wanted => None,
            Home::Written(link) | Home::Linked(link) => Some(link),
        }
    }
}

impl ConceptLink {
    fn to(page: &PageInfo) -> Self {
        Self { page: page.path.clone(), title: page.title.clone() }
    }
}

impl Concepts {
    /// Returns the pages of one member's concepts, in the order in which its note lists them.
    pub(crate) fn of(&self, member: usize) -> Vec<ConceptLink> {
        let mut links: Vec<ConceptLink> = Vec::new();
        for link in self.of_members.get(member).into_iter().flatten().filter_map(|at| self.all[*at].link()) {
            if !links.contains(link) {
                links.push(link.clone());
            }
        }
        links
    }
}
