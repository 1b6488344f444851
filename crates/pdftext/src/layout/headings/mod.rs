//! Finds the headings: by tags and bookmarks, by their look, and by the looks that recur.

mod candidate;
mod levels;
mod run_in;

use std::collections::HashMap;

use super::body::{Body, totals};
use super::piece::{Piece, Role};
use super::text;
use crate::Thresholds;
use crate::catalog::Claims;
use candidate::{Candidate, Strength};

/// A document may always have this many headings.
const LEAST_ALLOWANCE: usize = 40;

/// The depth of each bookmark, by the letters of its title.
struct Bookmarks(HashMap<String, u8>);

impl Bookmarks {
    fn key(title: &str) -> String {
        text::key(text::section_number(title).map_or(title, |(_, rest)| rest))
    }

    fn depth(&self, title: &str) -> Option<u8> {
        if self.0.is_empty() { None } else { self.0.get(&Self::key(title)).copied() }
    }
}

/// `title_page` is the page of the piece that is already marked as the title.
pub(super) fn mark(
    pieces: &mut Vec<Piece>,
    title_page: Option<u32>,
    claims: &Claims,
    body: &Body,
    thresholds: &Thresholds,
) {
    let keyed = claims.bookmarks.iter().map(|(title, depth)| (Bookmarks::key(title.trim()), *depth));
    let bookmarks = Bookmarks(keyed.filter(|(key, _)| key.len() > 2).collect());
    run_in::split(pieces, &bookmarks, body);
    let mut candidates: Vec<Candidate> =
        (0..pieces.len()).filter_map(|at| Candidate::at(pieces, at, &bookmarks, body, thresholds)).collect();
    remove_front_matter(&mut candidates, pieces, title_page);
    keep_supported(&mut candidates);
    let pages = pieces.last().map_or(0, |piece| piece.page as usize);
    thin_out(&mut candidates, LEAST_ALLOWANCE.max(thresholds.headings_per_page.saturating_mul(pages)));
    for (candidate, level) in candidates.iter().zip(levels::assign(&candidates)) {
        pieces[candidate.at].role = Role::Heading(level);
    }
}

/// Around the title, authors and affiliations are set like headings. A heading there has a name that sections have,
/// or a look that returns on later pages.
fn remove_front_matter(candidates: &mut Vec<Candidate>, pieces: &[Piece], title_page: Option<u32>) {
    let Some(page) = title_page else { return };
    let later = totals(candidates.iter().filter(|c| pieces[c.at].page > page).map(|c| (c.look, 1)));
    let has_later_pages = pieces.last().is_some_and(|last| last.page > page + 1);
    candidates.retain(|candidate| {
        let piece = &pieces[candidate.at];
        let is_sure = candidate.is_named || (candidate.depth.is_some() && candidate.leads_text);
        let is_likely = if has_later_pages {
            later.contains_key(&candidate.look) && candidate.leads_text
        } else {
            candidate.leads_text
        };
        piece.page != page || is_sure || (is_likely && !super::front_matter::lists_names(piece))
    });
}

/// A weak candidate stays if others of its look are strong, or if its look often leads text.
fn keep_supported(candidates: &mut Vec<Candidate>) {
    let count = |test: &dyn Fn(&Candidate) -> bool| totals(candidates.iter().map(|c| (c.look, usize::from(test(c)))));
    let all = count(&|_| true);
    let strong = count(&|c| c.strength == Strength::Strong);
    let fair = count(&|c| c.strength >= Strength::Fair);
    candidates.retain(|c| match c.strength {
        Strength::Strong => true,
        Strength::Fair => 2 * fair[&c.look] >= all[&c.look] && (fair[&c.look] >= 2 || c.stands_clear),
        Strength::Weak => strong[&c.look] >= 2 && 2 * strong[&c.look] >= all[&c.look],
    });
}

/// Where far too much looks like a heading, keeps the numbered and then the largest.
fn thin_out(candidates: &mut Vec<Candidate>, allowance: usize) {
    if candidates.len() > allowance {
        let numbered = candidates.iter().filter(|candidate| candidate.depth.is_some()).count();
        candidates.sort_by_key(|candidate| (candidate.depth.is_none(), -candidate.look.size, candidate.at));
        candidates.truncate(allowance.max(numbered));
        candidates.sort_by_key(|candidate| candidate.at);
    }
}

pub(super) fn is_section_name(key: &str) -> bool {
    candidate::SECTION_NAMES.contains(&key)
}
