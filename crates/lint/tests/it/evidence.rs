use zk_lint::Rule;
use zk_vault::*;

use crate::support::*;

const NOTE: &str = "wiki/sources/harbour-survey.md";
const ORIGINAL: &str = "raw/2027-01-15-harbour-survey.pdf";

fn wiki() -> Wiki {
    let wiki = Wiki::new();
    wiki.ingest("Harbour survey");
    wiki
}

#[test]
fn a_receipt_fails_when_its_words_or_page_change() {
    let wiki = wiki();
    wiki.edit(NOTE, "reached 4.2 m in", "reached 4.3 m in");
    wiki.edit(NOTE, "#page=2", "#page=1");
    let messages: Vec<_> = wiki.findings(Rule::QuoteNotInSource).into_iter().map(|it| it.message).collect();
    let expected = [
        "the quote starts on PDF page 2 of `harbour-survey`, and the link opens page 1",
        "the quote is not in the source word for word (`harbour-survey`)",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn a_receipt_holds_in_any_version_and_at_any_occurrence() {
    let wiki = wiki();
    wiki.change(Side::Shared, |change| {
        let record = change.view().source("harbour-survey").unwrap().clone();
        let pages = [(0, 4), (17, 7)].map(|(at, number)| (at, Place::Page { number, printed: None }));
        change.put_text(&record, &SourceText::new("The quay is old. The quay is old.".to_owned(), pages)).unwrap();
    });
    let receipt = |page: u32| format!("> \"The quay is old.\" [[{ORIGINAL}#page={page}]]");
    let receipts = [receipt(4), receipt(7), receipt(5)];
    assert_eq!(wiki.flagged(Rule::QuoteNotInSource, &receipts.each_ref().map(String::as_str)), [&receipts[2]]);
    assert_eq!(wiki.findings(Rule::QuoteNotInSource).len(), 1);
}

#[test]
fn receipts_as_people_type_them_are_checked_and_examples_are_not() {
    let false_ones = [
        format!("It says “neap tides are the strongest” [[{ORIGINAL}#page=2|p. 102]], sadly."),
        "> \"Neap tides are the strongest\" [[harbour-survey]]".to_owned(),
    ];
    let others = [
        format!("It says “neap tides are the weakest” ([[{ORIGINAL}#page=2|p. 102]])."),
        format!("```\n> \"An example of a receipt\" [[{ORIGINAL}#page=2]]\n```"),
        "> \"Words of a page, and of no source\" [[tide]]".to_owned(),
    ];
    let all: Vec<&str> = false_ones.iter().chain(&others).map(String::as_str).collect();
    assert_eq!(wiki().flagged(Rule::QuoteNotInSource, &all), false_ones);
}

#[test]
fn an_original_may_not_change() {
    let wiki = wiki();
    assert_eq!(wiki.places(Rule::RawChanged), NONE);
    wiki.write(ORIGINAL, "annotated");
    assert_eq!(wiki.findings(Rule::RawChanged)[0].path, path(ORIGINAL));
}

#[test]
fn a_clone_without_evidence_lints_and_says_once_what_it_could_not_check() {
    let wiki = wiki();
    wiki.ingest("Second survey");
    for slug in ["harbour-survey", "second-survey"] {
        wiki.remove(&format!("raw/2027-01-15-{slug}.pdf"));
        wiki.remove(&format!("records/{slug}/text.txt"));
    }
    let report = wiki.lint();
    assert_eq!(report.findings, []);
    let unchecked: Vec<_> = report.unchecked.iter().map(|it| (it.rule, it.count)).collect();
    assert_eq!(unchecked, [(Rule::QuoteNotInSource, 6), (Rule::RawChanged, 2)]);
}
