//! One run: each page by itself, then what only shows across pages.

use rayon::prelude::*;
use zk_vault::{Role, Side, VaultPath, View};

use crate::context::{Context, Planned};
use crate::page::{Page, Scope};
use crate::rule::Levels;
use crate::rules::copies::PrivateText;
use crate::rules::{claims, copies, damage, evidence, frontmatter, graph, links, shape, terms, verify_mark, volatile};
use crate::sink::{Gap, Sink, Spot};
use crate::{Error, Options, Report, Rule};

/// Checks a vault, and writes nothing.
///
/// The private side's view covers both sides, and only it shows every `private-leak`. With that view no finding on a
/// shared page names anything private, and [`Report::shared`] keeps just those findings.
pub fn lint(view: &View, options: &Options) -> Result<Report, Error> {
    let sink = run(view, Levels::new(&view.vault().settings().lint, options)?, &Planned::default());
    Ok(Report::new(sink.findings, sink.counts))
}

/// What one page gave. Its text is not kept, so a large vault need not fit in memory.
struct Scan<'c> {
    sink: Sink,
    node: Option<graph::Node<'c>>,
    anchors: Vec<links::Anchor<'c>>,
    receipts: Vec<evidence::Claimed<'c>>,
    terms: Vec<terms::Use>,
}

pub(crate) fn run(view: &View, levels: Levels, planned: &Planned) -> Sink {
    let context = &Context::new(view, levels, planned);
    let mut sink = context.sink();
    let private = sink.wants(Rule::PrivateLeak).then(|| PrivateText::new(context)).flatten();
    let paths: Vec<&VaultPath> = view.pages().map(|page| &page.path).collect();
    let scans: Vec<Scan<'_>> = paths.into_par_iter().map(|path| scan(context, path, private.as_ref())).collect();

    let (mut nodes, mut anchors, mut receipts, mut uses) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for scan in scans {
        sink.absorb(scan.sink);
        nodes.extend(scan.node);
        anchors.extend(scan.anchors);
        receipts.extend(scan.receipts);
        uses.extend(scan.terms);
    }
    damage::records(context, &mut sink);
    evidence::check(context, receipts, &mut sink);
    links::check_anchors(context, anchors, &mut sink);
    graph::check(context, &nodes, &mut sink);
    terms::check(context, &uses, &mut sink);
    sink
}

fn scan<'c>(context: &'c Context<'c>, path: &'c VaultPath, private: Option<&PrivateText>) -> Scan<'c> {
    let mut scan =
        Scan { sink: context.sink(), node: None, anchors: Vec::new(), receipts: Vec::new(), terms: Vec::new() };
    let (sink, side) = (&mut scan.sink, context.side(path));
    if context.layout.role(path) == Role::PendingLog {
        let message = "this worker's entry is not in the log yet";
        sink.report(Rule::PendingLog, &Spot::top(path, side), message, "run `zkwiki consolidate`");
        return scan;
    }
    let text = match context.read(path) {
        Ok(text) => text,
        Err(error) => {
            sink.failure(path, side, &error);
            return scan;
        }
    };
    sink.counts.pages[side as usize] += 1;
    if context.view.side() == Side::Shared {
        sink.skip(Gap::PrivateSideUnseen, side);
    }
    let page = &Page::new(context, path, &text);
    if damage::is_empty(page, sink) {
        return scan;
    }
    scan.anchors = links::check(page, sink);
    scan.node = Some(graph::Node::new(page));
    if let Some(private) = private {
        copies::check(page, private, sink);
    }
    if page.scope >= Scope::Bookkeeping {
        damage::markers(page, sink);
        frontmatter::check(page, sink);
        shape::name(page, sink);
        scan.receipts = evidence::claimed(page, sink);
    }
    if page.scope == Scope::All {
        let blocks = page.claims();
        shape::anatomy(page, sink);
        shape::length(page, sink);
        claims::gaps(page, &blocks, sink);
        claims::stale(page, &blocks, sink);
        volatile::check(page, &blocks, sink);
        verify_mark::clear(page, &blocks, sink);
        scan.terms = terms::uses(page, &blocks, sink);
    }
    scan
}
