//! The names that pages go by, whatever their spelling.

use foldhash::HashMap;
use zk_vault::{Role, Side, VaultPath};

use crate::context::Context;
use crate::text::spelling;

/// A shorter name is one slip away from too many others, and a longer one costs too many guesses.
const GUESSED_LENGTHS: std::ops::RangeInclusive<usize> = 4..=40;

/// The pages of each side, by the spelling of their file names, titles and aliases.
pub(crate) struct Names<'v>([HashMap<String, Vec<&'v VaultPath>>; 2]);

impl<'v> Names<'v> {
    pub(crate) fn new(context: &Context<'v>) -> Self {
        let mut names = Self(Default::default());
        for page in
            context.view.pages().filter(|page| matches!(context.layout.role(&page.path), Role::Wiki | Role::Own))
        {
            let side = &mut names.0[context.side(&page.path) as usize];
            for name in page.names().map(spelling).filter(|name| !name.is_empty()) {
                let pages = side.entry(name).or_default();
                if pages.last() != Some(&&page.path) {
                    pages.push(&page.path);
                }
            }
        }
        names
    }

    /// Returns the pages with this spelling that a page on `side` may link to, those of its own side if there are any.
    pub(crate) fn pages(&self, spelt: &str, side: Side) -> &[&'v VaultPath] {
        self.0[side as usize].get(spelt).or_else(|| self.0[Side::Shared as usize].get(spelt)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_private(&self, spelt: &str) -> bool {
        self.0[Side::Private as usize].contains_key(spelt) && self.pages(spelt, Side::Shared).is_empty()
    }

    /// Returns a page whose name is one slip of the hand away. Trying each slip costs the same in a vault of any size.
    pub(crate) fn near(&self, spelt: &str, side: Side) -> Option<&'v VaultPath> {
        if !spelt.is_ascii() || !GUESSED_LENGTHS.contains(&spelt.len()) {
            return None;
        }
        let mut guess = String::new();
        let mut known = |parts: [&str; 4]| {
            guess.clear();
            guess.extend(parts);
            self.pages(&guess, side).first().copied()
        };
        const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
        (0..=spelt.len()).find_map(|at| {
            let (before, after) = spelt.split_at(at);
            let (first, rest) = after.split_at(after.len().min(1));
            let (second, last) = rest.split_at(rest.len().min(1));
            known([before, rest, "", ""]).or_else(|| known([before, second, first, last])).or_else(|| {
                let mut letters = (0..LETTERS.len()).map(|at| &LETTERS[at..=at]);
                letters
                    .find_map(|letter| known([before, letter, after, ""]).or_else(|| known([before, letter, rest, ""])))
            })
        })
    }
}
