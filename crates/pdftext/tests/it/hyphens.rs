use zk_pdftext::Engine;

use crate::fixture::*;

/// How a break between `before` and `after` is written in a document that also says `elsewhere`.
fn joined(before: &str, after: &str, elsewhere: &str) -> String {
    let mut pdf = Fixture::new();
    pdf.full_lines(LEFT, 200.0, &[&format!("We came upon xx yy zz {before}")]).text(
        BODY,
        LEFT,
        212.0,
        &format!("{after} xx."),
    );
    pdf.text(BODY, LEFT, 300.0, &format!("Also {elsewhere}."));
    let document = pdf.read(Engine::Builtin);
    blocks(&document)[0].trim_start_matches("We came upon xx yy zz ").trim_end_matches(" xx.").to_owned()
}

#[test]
fn the_vocabulary_decides() {
    let cases = [
        ("en-", "ables", "it enabled", "enables"),
        ("omit-", "ted", "we omit one", "omitted"),
        ("data-", "set", "data, set and dataset", "dataset"),
        ("data-", "set", "a data-set", "data-set"),
        ("mixture-of-", "experts", "the experts", "mixture-of-experts"),
        ("mixture-", "of-experts", "a mixture", "mixture-of-experts"),
        ("feed-", "forward", "we feed it forward", "feed-forward"),
        ("gpt-", "researcher", "nothing", "gpt-researcher"),
        ("multi-", "plicative", "a multi-step way", "multiplicative"),
        ("tide-", "based", "nothing", "tide-based"),
        ("long-", "term", "nothing", "long-term"),
        ("non-", "Gaussian", "nothing", "non-Gaussian"),
        ("COVID-", "19", "nothing", "COVID-19"),
        ("pre-", "and post-war", "nothing", "pre- and post-war"),
        ("pode-", "se", "a situação", "pode-se"),
        ("guarda-", "-chuva", "nothing", "guarda-chuva"),
        ("har\u{AD}", "bour", "nothing", "harbour"),
    ];
    for (before, after, elsewhere, expected) in cases {
        assert_eq!(joined(before, after, elsewhere), expected);
    }
}

#[test]
fn halves_of_broken_words_are_no_vocabulary() {
    let mut pdf = Fixture::new();
    let lines = ["The boats of the fleet all carried bal-", "last in the hold, and took on more bal-"];
    pdf.full_lines(LEFT, 200.0, &lines).text(BODY, LEFT, 224.0, "last in spring.");
    assert_eq!(pdf.read(Engine::Builtin).markdown.matches("ballast").count(), 2);
}

#[test]
fn addresses_and_ranges_close_up() {
    assert_eq!(joined("https://example.org/", "tides/2020", "nothing"), "https://example.org/tides/2020");
    assert_eq!(joined("https://example.org/a-", "b", "nothing"), "https://example.org/a-b");
    assert_eq!(joined("1990–", "1995", "nothing"), "1990–1995");
}
