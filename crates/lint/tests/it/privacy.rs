use zk_lint::{Options, Rule, Syntax, lint};
use zk_vault::*;

use crate::support::*;

const SECRET: &str = "The canary fund will buy the old quay from the harbour board before the vote in spring. ";

fn wiki() -> Wiki {
    let wiki = Wiki::new();
    wiki.ingest("Harbour survey");
    wiki.ingest_as(Side::Private, citation("Canary letter", &["Canary, C."], 2020), [SECRET, SECOND_PAGE]);
    wiki.write("private/Diary.md", "---\naliases: [Canary days]\n---\nI told the canary that I would leave this job as soon as the grant has been paid out.");
    wiki.write("Canary plans.md", "---\nsensitivity: private\n---\n[[nothing]]");
    wiki
}

#[test]
fn a_shared_page_neither_links_to_nor_quotes_anything_private() {
    let leaks = [
        "[[canary-letter]]",
        "[a](../../private/Diary.md#Nowhere)",
        "[[private/canary-gone]]",
        "[[Canary days]]",
        "[[Canary plans]]",
        "> \"The canary fund will buy\" [[private/raw/2027-01-15-canary-letter.pdf#page=2]]",
        "We hear that the *canary* fund will buy the old quay from the harbour board before long.",
        "They wrote \"I would leave this job as soon as the grant\" once.",
    ];
    let wiki = wiki();
    assert_eq!(wiki.flagged(Rule::PrivateLeak, &leaks), leaks);
    wiki.edit("wiki/concepts/probe.md", "sources: []", "sources: [private/raw/2027-01-15-canary-letter.pdf]");
    assert_eq!(wiki.findings(Rule::PrivateLeak).len(), leaks.len() + 1);

    let shared = wiki.lint().shared();
    let fixed = wiki.fix(Side::Shared);
    let told = [serde_json::to_string(&(&shared, fixed)).unwrap(), wiki.read("wiki/review/findings-lint.md")].concat();
    assert!(!told.to_lowercase().contains("canary") && !told.contains("Diary"), "{told}");
    assert!(shared.pages < wiki.lint().pages);
}

#[test]
fn a_common_phrase_a_shared_receipt_and_a_private_pages_quote_are_no_leak() {
    let wiki = wiki();
    let own = "The pilots of this harbour bring every ship in on the flood and take it out on the ebb.";
    wiki.write("private/Reading.md", format!("{own} [[probe]]"));
    let harmless = ["It lies by the old quay from the harbour side.", own, "[[tide]]", SECOND_PAGE];
    assert_eq!(wiki.flagged(Rule::PrivateLeak, &harmless), NONE);
    assert_eq!(wiki.places(Rule::PrivateLeak), NONE);
}

#[test]
fn no_hint_on_a_shared_page_offers_a_private_one() {
    let wiki = wiki();
    wiki.page("moon", "[[Diarry]]");
    wiki.write("private/Note.md", "[[Diarry]]");
    let hints: Vec<_> =
        wiki.findings(Rule::BrokenLink).into_iter().map(|it| (it.side, it.remedy.contains("Diary"))).collect();
    assert_eq!(hints, [(Side::Private, false), (Side::Private, true), (Side::Shared, false)]);
}

#[test]
fn private_findings_are_filed_on_the_private_side() {
    let wiki = wiki();
    assert_eq!(wiki.fix(Side::Shared).remaining.findings, []);
    wiki.fix(Side::Private);
    assert!(wiki.read("private/wiki/review/findings-lint.md").contains("Canary plans"));
}

#[test]
fn the_shared_view_says_that_it_cannot_see_every_leak() {
    let wiki = wiki();
    wiki.page("moon", "[[private/Diary]]");
    let report = lint(&wiki.vault.view(Side::Shared), &Options::only(["private-leak"]).unwrap()).unwrap();
    assert_eq!((report.findings.len(), report.unchecked[0].rule), (1, Rule::PrivateLeak));
}

#[test]
fn an_audit_sees_no_private_source_even_in_the_private_view() {
    let draft = zk_lint::Manuscript::new("As is known [@canary-letter].", Syntax::Markdown);
    let audit = zk_lint::audit(&wiki().vault.view(Side::Private), &draft).unwrap();
    assert_eq!((audit.matched.len(), audit.unmatched.len(), audit.orphans.len()), (0, 1, 1));
}
