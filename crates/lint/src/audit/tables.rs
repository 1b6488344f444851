//! Gathers the citations into one row for each cited work, and lists the sources that are left.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use zk_vault::PageStrategy;

use super::library::Library;
use super::matching::{Match, Matches};
use super::mention::{Mention, Target};
use super::{Audit, Grade, PageTrust, Places, Token, Trust, Work};
use crate::text::spelling;

/// What makes two citations one work.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'m> {
    Source(usize),
    Entry(usize),
    Names(Vec<String>, bool, Option<i32>, Option<char>),
    Other(&'m Target),
}

impl<'m> Identity<'m> {
    fn new(target: &'m Target, found: &Match) -> Self {
        match (target, found.entry) {
            _ if found.grade == Grade::Exact => Self::Source(found.sources[0]),
            (_, Some(entry)) => Self::Entry(entry),
            (Target::Named(it), _) => {
                Self::Names(it.names.iter().map(|name| spelling(&name.written)).collect(), it.et_al, it.year, it.suffix)
            }
            _ => Self::Other(target),
        }
    }
}

pub(super) fn build(mentions: &[Mention], matches: &Matches<'_>, library: &Library<'_>, places: &Places<'_>) -> Audit {
    let (mut works, mut rows) = (Vec::new(), HashMap::default());
    let mut tokens = HashSet::default();
    // Each cited source, with the lines that give a page of it.
    let mut cited: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for mention in mentions {
        let (found, line) = (matches.of(mention), places.line(mention.start));
        let row = *rows.entry(Identity::new(&mention.target, found)).or_insert_with(|| {
            let sources = found.sources.iter().map(|&at| library.source(at)).collect();
            let (grade, reason) = (found.grade, found.reason);
            works.push(Work { citations: Vec::new(), lines: Vec::new(), pages: Vec::new(), grade, reason, sources });
            works.len() - 1
        });
        let (work, token) = (&mut works[row], Token::new(&mention.target));
        work.citations.extend(tokens.insert((row, token.clone())).then_some(token));
        work.lines.push(line);
        work.pages.extend(places.page(mention.start));
        for &source in found.likely() {
            cited.entry(source).or_default().extend(mention.pages.map(|_| line));
        }
    }

    let mut audit = Audit::default();
    for work in works {
        let table = match work.grade {
            Grade::Exact => &mut audit.matched,
            Grade::Partial | Grade::Low => &mut audit.review,
            Grade::None => &mut audit.unmatched,
        };
        table.push(Work { lines: in_order(work.lines), pages: in_order(work.pages), ..work });
    }
    let consulted: HashSet<usize> = library.consulted().flatten().collect();
    for (at, held) in library.held.iter().enumerate() {
        if held.record.note.is_some() && !cited.contains_key(&at) && !library.is_superseded(at) {
            if consulted.contains(&at) { &mut audit.consulted } else { &mut audit.orphans }.push(library.source(at));
        }
    }
    audit.page_trust = cited.into_iter().map(|(at, lines)| page_trust(library, at, lines)).collect();
    audit
}

fn page_trust(library: &Library<'_>, at: usize, lines: Vec<usize>) -> PageTrust {
    let strategy = library.held[at].record.page_strategy;
    let (trust, check_by_hand) = match strategy {
        PageStrategy::None => (Trust::PdfIndexOnly, in_order(lines)),
        _ => (Trust::Trusted, Vec::new()),
    };
    PageTrust { source: library.source(at).slug, trust, strategy, check_by_hand }
}

fn in_order<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort_unstable();
    values.dedup();
    values
}
