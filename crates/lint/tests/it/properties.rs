use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use zk_lint::{Manuscript, Options, Syntax};
use zk_vault::Side;

use crate::support::*;

/// Parted by bars, which no piece has.
const PIECES: &str = " | |\n|\n\n|\r\n|(|)|[|]|[[|]]|{|}|<|>|\"|“|”|'|``|''|,|;|:|.|…|-|–|/|\\|$|%|%%|#|# |@|^|*|**|`|~|=|!|?|&|é|王|（|¹|⁻|\
    \u{feff}|\u{301}|\u{e000}|1|3|35%|2019|2019a|n.d.|p. 2|1. |- |> |Example|van|and|et al.|A.|marmalade|tide|Gezeiten|VERIFY|[^a]|\
    fee|March|10.1000/x|References\n|\\cite|\\cites|\\bibitem{k}|\\begin{quote}|\\enquote|\\\"|#cite|#quote|<sup>|<!--|---\n|\
    Neap tides are the weakest|[^a]: \"Neap tides\" [[raw/2027-01-15-survey.pdf#page=1]]|(Example, 2019)";

fn check(cases: u32, property: impl Fn(String)) {
    let piece = prop::sample::select(PIECES.split('|').collect::<Vec<_>>());
    let config = Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let texts = prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat());
    let holds = |text| {
        property(text);
        Ok(())
    };
    TestRunner::new(config).run(&texts, holds).unwrap();
}

#[test]
fn any_manuscript_gives_lines_that_it_has_and_tokens_that_are_short() {
    let wiki = Wiki::new();
    wiki.ingest("Survey");
    let view = wiki.vault.view(Side::Shared);
    check(300, |text| {
        for syntax in [Syntax::Markdown, Syntax::Latex, Syntax::Typst, Syntax::Plain] {
            let text = format!("{text} marmalade rises");
            let audit = zk_lint::audit(&view, &Manuscript::new(&text, syntax).with_pages([(3, 1)])).unwrap();
            for work in [audit.matched, audit.review, audit.unmatched].concat() {
                assert!(work.lines.iter().all(|line| (1..=text.lines().count()).contains(line)), "{syntax:?}");
                assert!(
                    work.citations
                        .iter()
                        .all(|it| !it.as_str().contains(['\n', '"']) && !it.as_str().contains("rises"))
                );
            }
        }
    });
}

#[test]
fn any_page_can_be_linted_and_repaired() {
    let wiki = Wiki::new();
    wiki.ingest("Survey");
    let vault = wiki.vault.clone().dry_run();
    check(40, |text| {
        wiki.page("moon", &text);
        wiki.write("wiki/concepts/sun.md", &text);
        let fixed = zk_lint::fix(&mut vault.begin(Side::Shared).unwrap(), &Options::default()).unwrap();
        assert!(fixed.remaining.findings.iter().all(|it| it.line > 0 && it.column > 0 && !it.message.contains('\n')));
    });
}
