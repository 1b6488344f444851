//! Finds the headings: by tags and bookmarks, by their look, and by the looks that recur.

mod candidate;
mod levels;
mod place;
mod run_in;

use std::collections::HashMap;

use super::body::{Body, totals};
use super::piece::{Piece, Role};
use super::{front_matter, text};
use crate::Thresholds;
use crate::catalog::Claims;
use crate::raw::Tag;
use candidate::{Candidate, Number, Strength};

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
    attach_numbers(pieces, body);
    tag_slide_titles(pieces, body);
    let mut candidates: Vec<Candidate> =
        (0..pieces.len()).filter_map(|at| Candidate::at(pieces, at, &bookmarks, body, thresholds)).collect();
    remove_front_matter(&mut candidates, pieces, title_page);
    keep_supported(&mut candidates);
    remove_kickers(&mut candidates, pieces);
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
    let is_abstract = |candidate: &&Candidate| {
        pieces[candidate.at].page == page && text::key(&pieces[candidate.at].text()) == "abstract"
    };
    let abstract_at = candidates.iter().find(is_abstract).map_or(0, |candidate| candidate.at);
    candidates.retain(|candidate| {
        let piece = &pieces[candidate.at];
        let is_sure = candidate.is_named
            || (candidate.number.is_some_and(|number| number != Number::Letter) && candidate.leads_text);
        let is_likely = !has_later_pages || (later.contains_key(&candidate.look) && candidate.leads_text);
        let is_credit = || front_matter::is_byline(&pieces[candidate.at..]) || front_matter::is_date(piece);
        piece.page != page || is_sure || (is_likely && candidate.at >= abstract_at && !is_credit())
    });
}

/// A weak candidate stays if others of its look are strong, or if its look often leads text.
fn keep_supported(candidates: &mut Vec<Candidate>) {
    let count = |test: &dyn Fn(&Candidate) -> bool| totals(candidates.iter().map(|c| (c.look, usize::from(test(c)))));
    let all = count(&|c| c.strength != Strength::Plain);
    let strong = count(&|c| c.strength == Strength::Strong);
    let fair = count(&|c| c.strength >= Strength::Fair);
    let plain = count(&|c| c.strength == Strength::Plain);
    candidates.retain(|c| match c.strength {
        Strength::Plain => plain[&c.look] >= 2,
        Strength::Strong => true,
        Strength::Fair => 2 * fair[&c.look] >= all[&c.look] && (fair[&c.look] >= 2 || c.stands_clear),
        Strength::Weak => strong[&c.look] >= 2 && 2 * strong[&c.look] >= all[&c.look],
    });
}

/// Where far too much looks like a heading, keeps the numbered and then the largest.
fn thin_out(candidates: &mut Vec<Candidate>, allowance: usize) {
    if candidates.len() > allowance {
        let numbered = candidates.iter().filter(|candidate| candidate.number.is_some()).count();
        candidates.sort_by_key(|candidate| (candidate.number.is_none(), -candidate.look.size, candidate.at));
        candidates.truncate(allowance.max(numbered));
        candidates.sort_by_key(|candidate| candidate.at);
    }
}

pub(super) fn is_section_name(key: &str) -> bool {
    candidate::SECTION_NAMES.contains(&key)
}

/// Joins the number that stands alone above the title of a chapter to that title.
fn attach_numbers(pieces: &mut Vec<Piece>, body: &Body) {
    pieces.dedup_by(|title, number| {
        let is_large = |piece: &Piece| piece.is_running_text() && piece.size() > 1.25 * body.size();
        let belongs = is_large(number)
            && (is_large(title) || title.role == Role::Heading(1))
            && text::section_number(&number.text()).is_some_and(|(_, rest)| rest.is_empty())
            && number.page == title.page
            && number.rect.distance(title.rect) < 2.0 * title.size()
            && text::letters(&title.first().text) > 2;
        if belongs {
            number.role = title.role.clone();
            number.style = title.style;
            number.absorb(title.clone());
        }
        belongs
    });
}

/// A line directly before a more prominent heading would head an empty section. It is a byline or a rubric.
fn remove_kickers(candidates: &mut Vec<Candidate>, pieces: &[Piece]) {
    let is_heading =
        |at: usize| pieces[at].role == Role::Heading(1) || candidates.binary_search_by_key(&at, |c| c.at).is_ok();
    let is_kicker = |candidate: &Candidate| {
        let own = &pieces[candidate.at];
        let outranks =
            |next: &Piece| next.page == own.page && next.size() > 1.04 * own.size() && next.rect.y0 > own.rect.y0;
        let is_sure = candidate.number.is_some() || candidate.stated_depth.is_some() || candidate.is_named;
        !is_sure && pieces.get(candidate.at + 1).is_some_and(outranks) && is_heading(candidate.at + 1)
    };
    let mut kickers = candidates.iter().map(is_kicker).collect::<Vec<_>>().into_iter();
    candidates.retain(|_| kickers.next() == Some(false));
}

/// On slides, the first line of most pages stands at one height in a look of its own. It is the slide's title.
fn tag_slide_titles(pieces: &mut [Piece], body: &Body) {
    const LEAST_SLIDES: usize = 4;
    let pages = pieces.chunk_by_mut(|a, b| a.page == b.page);
    let firsts: Vec<&mut Piece> =
        pages.filter_map(|page| page.iter_mut().find(|piece| piece.is_running_text())).collect();
    let place = |piece: &Piece| ((piece.rect.y0 / 4.0) as i32, piece.style.face, piece.style.color);
    let is_title = |piece: &Piece| piece.lines.len() <= 2 && piece.style != body.style && !body.outsizes(piece.size());
    let counts = totals(firsts.iter().map(|piece| (place(piece), usize::from(is_title(piece)))));
    let least = LEAST_SLIDES.max(firsts.len() * 3 / 5);
    for title in firsts.into_iter().filter(|piece| is_title(piece) && counts[&place(piece)] >= least) {
        title.lines[0].tag = Tag::Heading(1);
    }
}
