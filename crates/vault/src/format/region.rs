//! The marked sections of a page that we may rewrite.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::splice::{self, Splice};
use super::wording::wording;
use super::{footnotes, frontmatter};
use crate::{Fault, hash};

const PREFIX: &str = "<!-- zkwiki:";
const BEGIN: &str = "<!-- zkwiki:begin ";
const END: &str = "<!-- zkwiki:end -->";

/// The family of the sections that a merge brought from another page. No later draft speaks for them.
pub(crate) const MERGED: &str = "merged";

/// A section between `<!-- zkwiki:begin NAME HASH -->` and `<!-- zkwiki:end -->`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region<'p> {
    /// Its name. The part before the first dot is its family, as in `from.tides`.
    pub name: &'p str,
    /// The text between the markers.
    pub body: &'p str,
    /// Where it stands in the page, markers included.
    pub range: Range<usize>,
    /// Where its body starts in the page.
    pub body_start: usize,
    pub(crate) hash: &'p str,
    hash_start: usize,
}

impl Region<'_> {
    /// The callouts under the title.
    pub const NOTICE: &'static str = "notice";
    /// The first sentences of a page.
    pub const LEAD: &'static str = "lead";
    /// The summary on top of a page with several sources.
    pub const SUMMARY: &'static str = "summary";
    /// The family of source material, which is never changed or removed.
    pub const MATERIAL: &'static str = "material";
    /// The family of the sections that follow from the vault's other sources. See [`crate::Change::refresh`].
    pub const LINKS: &'static str = "links";
    /// "See also", or a source note's "Related".
    pub const SEE_ALSO: &'static str = "see-also";
    /// "Sources", which ends a page.
    pub const SOURCES: &'static str = "sources";

    /// Returns the name of the section that one source adds to a concept or entity page.
    pub fn from_source(slug: &str) -> String {
        format!("from.{slug}")
    }

    /// Returns the slug of the source that added this section, if one did.
    pub fn source(&self) -> Option<&str> {
        self.name.strip_prefix("links.").unwrap_or(self.name).strip_prefix("from.")
    }

    /// Returns whether the text still says what we wrote. If not, it is the user's.
    ///
    /// A line that a formatter has wrapped is no edit, and nor is a link that follows its page to another name.
    pub fn is_intact(&self) -> bool {
        self.was_sealed_for(self.body)
    }

    /// Returns whether the marker stands for `body`, byte for byte.
    pub(crate) fn was_sealed_for_bytes(&self, body: &str) -> bool {
        self.hash.starts_with(&hash_of_bytes(body))
    }

    /// Returns whether the marker stands for `body`, however that is formatted.
    pub(crate) fn was_sealed_for(&self, body: &str) -> bool {
        self.was_sealed_for_bytes(body) || (self.knows_wording() && self.hash.ends_with(&hash_of_wording(body)))
    }

    /// A marker of release 1 has only the hash of the bytes.
    pub(crate) fn knows_wording(&self) -> bool {
        self.hash.len() > hash::SHORT_LENGTH
    }

    /// Returns whether it holds source material, be it filed or waiting for review.
    pub fn is_material(&self) -> bool {
        is_material(self.name.strip_prefix(super::review::PROPOSED).unwrap_or(self.name))
    }

    /// Returns whether it is of the family [`Self::LINKS`].
    pub fn is_links(&self) -> bool {
        family(self.name) == Self::LINKS
    }

    pub(crate) fn with_hash(&self, hash: &str) -> Splice {
        Splice::new(self.hash_start..self.hash_start + self.hash.len(), hash)
    }
}

/// Finds the regions of a page. A marker without its partner is a fault, since we cannot tell whose the text is.
pub fn regions(page: &str) -> Result<Vec<Region<'_>>, Fault> {
    let broken = |at: usize| Fault::BrokenMarker { line: splice::line_at(page, at) };
    let after_properties = frontmatter::body_start(page);
    let mut found = Vec::new();
    let mut open: Option<Region<'_>> = None;
    for (range, line) in splice::lines(page).filter(|(_, line)| line.starts_with(PREFIX)) {
        if let Some(rest) = line.strip_prefix(BEGIN) {
            let fields = rest.trim_end().strip_suffix(" -->").and_then(|fields| fields.split_once(' '));
            let (name, hash) = fields.ok_or_else(|| broken(range.start))?;
            let hash_start = range.start + BEGIN.len() + name.len() + 1;
            if let Some(unclosed) = open {
                return Err(broken(unclosed.range.start));
            }
            open = Some(Region { name, body: "", body_start: range.end, range, hash, hash_start });
        } else if line.trim_end() == END {
            let region = open.take().ok_or_else(|| broken(range.start))?;
            // A change to the page's properties would be written into the region.
            if (region.range.start + 1..=range.start).contains(&after_properties) {
                return Err(broken(region.range.start));
            }
            let body = &page[region.body_start..range.start];
            found.push(Region { body, range: region.range.start..range.end, ..region });
        }
    }
    match open {
        Some(unclosed) => Err(broken(unclosed.range.start)),
        None => Ok(found),
    }
}

/// Returns a page without the sections that follow from other sources, and without their footnotes.
pub fn without_links(page: &str) -> Cow<'_, str> {
    let found = regions(page).unwrap_or_default();
    let links: Vec<Range<usize>> = found.into_iter().filter(Region::is_links).map(|region| region.range).collect();
    if links.is_empty() {
        return page.into();
    }
    footnotes::sync(&splice::cut(page, links), &HashMap::new(), 0).into()
}

/// Returns a page without our callouts under its title, for a search: they tell how it was made, not what it says.
pub fn without_notice(page: &str) -> Cow<'_, str> {
    let found = regions(page).unwrap_or_default();
    match found.into_iter().find(|region| region.name == Region::NOTICE && region.is_intact()) {
        Some(notice) => splice::cut(page, [notice.range]).into(),
        None => page.into(),
    }
}

/// Returns whether we have written to a page.
pub(crate) fn has_markers(page: &str) -> bool {
    page.contains(PREFIX) && page.lines().any(|line| line.starts_with(PREFIX))
}

pub(crate) fn is_material(name: &str) -> bool {
    family(name) == Region::MATERIAL
}

pub(crate) fn family(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Returns where a family stands on a page. All that are not named here share the middle.
///
/// `links.lead` stands where a lead does. Links that name no such family stand after the middle.
pub(crate) fn rank(name: &str) -> u8 {
    let of_links = name.strip_prefix("links.");
    match family(of_links.unwrap_or(name)) {
        Region::NOTICE => 0,
        Region::LEAD => 1,
        Region::SUMMARY => 2,
        Region::MATERIAL => 4,
        Region::SEE_ALSO => 5,
        Region::SOURCES => 6,
        other if of_links.is_some() && other != "from" => 4,
        _ => 3,
    }
}

/// Returns a body without carriage returns and outer blank lines, which editors and git change unasked.
pub(crate) fn tidy(body: &str) -> String {
    replaced(body, "\r\n", "\n").trim_start_matches('\n').trim_end().to_owned()
}

/// Returns the hash for a region's marker: that of its bytes, which is quick to check, then that of its wording.
pub(crate) fn seal(body: &str) -> String {
    hash_of_bytes(body) + &hash_of_wording(body)
}

/// A ticked box counts as an empty one, since the daily index asks for ticks.
fn hash_of_bytes(body: &str) -> String {
    let tidied = tidy(body);
    let unticked = replaced(&tidied, "\n- [x] ", "\n- [ ] ");
    hash::short(&replaced(&unticked, "\n- [X] ", "\n- [ ] "))
}

fn hash_of_wording(body: &str) -> String {
    hash::short(&wording(body))
}

/// Copies the text only if it must, since the index is one region of megabytes.
fn replaced<'t>(text: &'t str, from: &str, to: &str) -> Cow<'t, str> {
    if text.contains(from) { text.replace(from, to).into() } else { text.into() }
}

/// Disarms our markers, so that no text can open or close a region.
pub(crate) fn without_markers(body: &str) -> String {
    body.replace(PREFIX, "&lt;!-- zkwiki:")
}

pub(crate) fn render(name: &str, body: &str) -> String {
    format!("{BEGIN}{name} {} -->\n{}\n\n{END}\n", seal(body), tidy(body))
}

/// Gives a region another name.
pub(crate) fn renamed(page: &str, old: &str, new: &str) -> String {
    page.replace(&format!("\n{BEGIN}{old} "), &format!("\n{BEGIN}{new} "))
}

/// Makes splices of our own, so that a region which was intact still is.
pub(crate) fn amend(page: &str, splices: Vec<Splice>) -> Result<String, Fault> {
    let intact: Vec<&str> = regions(page)?.into_iter().filter(Region::is_intact).map(|region| region.name).collect();
    let amended = splice::apply(page, splices);
    let after = regions(&amended)?;
    let seals =
        after.iter().filter(|region| intact.contains(&region.name)).map(|region| region.with_hash(&seal(region.body)));
    Ok(splice::apply(&amended, seals.collect()))
}
