//! Plans the repairs that need no judgement.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use zk_vault::{Change, Side, Splice, VaultPath};

use crate::context::Planned;
use crate::rule::Levels;
use crate::run::run;
use crate::sink::{Edit, Mend};
use crate::text::{digest, printable};
use crate::{Error, Options, Report, Rule};

/// One repair can allow another, as a mended receipt does for a VERIFY mark.
const MOST_ROUNDS: usize = 3;

/// One thing that [`fix`] repaired.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// The rule that it falls under.
    pub rule: Rule,
    /// The page.
    pub path: VaultPath,
    /// The line as it was before the repair, from 1.
    pub line: usize,
    /// What was done, as plain text.
    pub message: String,
}

impl fmt::Display for Repair {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: fixed[{}]: {}", printable(self.path.as_str()), self.line, self.rule, self.message)
    }
}

/// What [`fix`] planned, and what is left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fixed {
    /// The repairs, by path and line. They include what the commit mends by refreshing the index.
    pub repairs: Vec<Repair>,
    /// The findings on the change's side that outlast the commit, with the lines that they will have then.
    pub remaining: Report,
}

/// Plans the mechanical repairs of the change's side. Nothing is written until the caller commits.
///
/// It looks at both sides, so that a link to a private page is never taken for a typo, and returns only what belongs to
/// the change's side. The user's notes outside the wiki are left alone unless `[lint] include` names their folder.
pub fn fix(change: &mut Change, options: &Options) -> Result<Fixed, Error> {
    let side = change.view().side();
    let view = change.view().vault().view(Side::Private);
    let levels = Levels::new(&view.vault().settings().lint, options)?;
    let (mut planned, mut repairs) = (Planned::default(), Vec::new());
    let mut sink = run(&view, levels, &planned);
    for _ in 0..MOST_ROUNDS {
        let mut pages: BTreeMap<VaultPath, Vec<Mend>> = BTreeMap::new();
        for mend in sink.mends.drain(..).filter(|mend| view.vault().layout().side(&mend.repair.path) == side) {
            pages.entry(mend.repair.path.clone()).or_default().push(mend);
        }
        let before = repairs.len();
        for (path, mends) in pages {
            repairs.extend(apply(change, &path, mends)?);
            planned.extend(change.read(&path).ok().flatten().map(|text| (path, text)));
        }
        if repairs.len() == before {
            break;
        }
        sink = run(&view, levels, &planned);
    }

    let refreshed = sink.findings.extract_if(.., |finding| finding.awaits_index && finding.side == side);
    repairs.extend(refreshed.map(|finding| Repair {
        rule: finding.rule,
        path: finding.path,
        line: finding.line,
        message: "refreshed the index".to_owned(),
    }));
    repairs.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    Ok(Fixed { repairs, remaining: Report::new(sink.findings, sink.counts).of_side(side) })
}

/// Returns the repairs that were planned. A page that changed since it was checked gets none.
fn apply(change: &mut Change, path: &VaultPath, mends: Vec<Mend>) -> Result<Vec<Repair>, Error> {
    let Some(seen) = tolerated(change.read(path))?.flatten() else { return Ok(Vec::new()) };
    let current = digest(&seen);
    let (mut splices, mut spliced, mut values, mut set) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for Mend { repair, edit, .. } in mends.into_iter().filter(|mend| mend.seen == current) {
        match edit {
            Edit::Replace(range, text) => {
                splices.push(Splice::new(range, text));
                spliced.push(repair);
            }
            Edit::SetKey(key, value) => {
                values.push((key, value));
                set.push(repair);
            }
        }
    }
    let mut done = Vec::new();
    if !splices.is_empty() && tolerated(change.amend(path, &seen, splices))?.is_some() {
        done.extend(spliced);
    }
    if !values.is_empty() && tolerated(change.set_keys(path, &values))?.is_some() {
        done.extend(set);
    }
    Ok(done)
}

/// A page that cannot take its repair keeps its finding, and the others are still repaired.
fn tolerated<T>(result: zk_vault::Result<T>) -> Result<Option<T>, Error> {
    use zk_vault::Error::{EditedMeanwhile, Evidence, NotOurs, Page};
    match result {
        Err(Page { .. } | EditedMeanwhile { .. } | Evidence { .. } | NotOurs { .. }) => Ok(None),
        other => Ok(Some(other?)),
    }
}
