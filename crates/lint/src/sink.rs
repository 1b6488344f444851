//! Where the rules put what they find, and how it could be repaired.

use std::ops::Range;

use serde_json::Value;
use zk_vault::{Fault, Side, VaultPath};

use crate::report::Counts;
use crate::rule::Levels;
use crate::text::printable;
use crate::{Finding, Repair, Rule};

/// A place in a file.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub(crate) path: VaultPath,
    pub(crate) side: Side,
    pub(crate) line: usize,
    pub(crate) column: usize,
    /// The digest of the page as it was read, if this place may be repaired.
    pub(crate) seen: Option<u64>,
    /// Whether a commit rewrites this place, since it is in our part of the index.
    pub(crate) awaits_index: bool,
}

impl Spot {
    pub(crate) fn top(path: &VaultPath, side: Side) -> Self {
        Self { path: path.clone(), side, line: 1, column: 1, seen: None, awaits_index: false }
    }
}

/// Why something was not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    IgnoredFolder,
    NoText,
    NoRecord,
    NoOriginal,
    NoHash,
    PrivateSideUnseen,
}

impl Gap {
    pub(crate) fn rule(self) -> Rule {
        match self {
            Self::IgnoredFolder => Rule::BrokenLink,
            Self::NoText | Self::NoRecord => Rule::QuoteNotInSource,
            Self::NoOriginal | Self::NoHash => Rule::RawChanged,
            Self::PrivateSideUnseen => Rule::PrivateLeak,
        }
    }

    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::IgnoredFolder => "links to files of the inbox or the manuscript that this copy of the vault lacks",
            Self::NoText => "receipts of sources whose text this copy of the vault lacks",
            Self::NoRecord => "receipts of originals that have no record",
            Self::NoOriginal => "originals that this copy of the vault lacks",
            Self::NoHash => "originals whose record has no hash",
            Self::PrivateSideUnseen => "pages that were not compared with the private side, which this view hides",
        }
    }
}

pub(crate) enum Edit {
    Replace(Range<usize>, String),
    SetKey(&'static str, Value),
}

/// A repair that is safe, and what it takes.
pub(crate) struct Mend {
    pub(crate) repair: Repair,
    pub(crate) seen: u64,
    pub(crate) edit: Edit,
}

pub(crate) struct Sink {
    levels: Levels,
    pub(crate) findings: Vec<Finding>,
    pub(crate) mends: Vec<Mend>,
    pub(crate) counts: Counts,
}

impl Sink {
    pub(crate) fn new(levels: Levels) -> Self {
        Self { levels, findings: Vec::new(), mends: Vec::new(), counts: Counts::default() }
    }

    pub(crate) fn wants(&self, rule: Rule) -> bool {
        self.levels.of(rule).is_some()
    }

    pub(crate) fn report(&mut self, rule: Rule, spot: &Spot, message: impl AsRef<str>, remedy: impl AsRef<str>) {
        if let Some(severity) = self.levels.of(rule) {
            let Spot { path, side, line, column, awaits_index, .. } = spot.clone();
            let (message, remedy) = (printable(message.as_ref()), printable(remedy.as_ref()));
            self.findings.push(Finding { rule, severity, path, line, column, message, remedy, side, awaits_index });
        }
    }

    pub(crate) fn fault(&mut self, rule: Rule, path: &VaultPath, side: Side, fault: &Fault) {
        let spot = Spot { line: fault.line(), ..Spot::top(path, side) };
        self.report(rule, &spot, format!("this file {fault}"), fault.remedy());
    }

    /// Reports a file that the view would not read, which need not be the one that was asked for.
    pub(crate) fn failure(&mut self, asked: &VaultPath, side: Side, error: &zk_vault::Error) {
        match error {
            zk_vault::Error::Page { path, fault } => self.fault(Rule::Unreadable, path, side, fault),
            _ => self.report(Rule::Unreadable, &Spot::top(asked, side), "this file cannot be read", error.remedy()),
        }
    }

    pub(crate) fn mend(&mut self, rule: Rule, spot: &Spot, message: impl AsRef<str>, edit: Edit) {
        if let Some(seen) = spot.seen.filter(|_| self.wants(rule)) {
            let repair =
                Repair { rule, path: spot.path.clone(), line: spot.line, message: printable(message.as_ref()) };
            self.mends.push(Mend { repair, seen, edit });
        }
    }

    pub(crate) fn skip(&mut self, gap: Gap, side: Side) {
        if self.wants(gap.rule()) {
            self.counts.gaps.entry(gap).or_default()[side as usize] += 1;
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.mends.extend(other.mends);
        let add = |ours: &mut [usize; 2], theirs: [usize; 2]| *ours = [ours[0] + theirs[0], ours[1] + theirs[1]];
        add(&mut self.counts.pages, other.counts.pages);
        for (gap, sides) in other.counts.gaps {
            add(self.counts.gaps.entry(gap).or_default(), sides);
        }
    }
}
