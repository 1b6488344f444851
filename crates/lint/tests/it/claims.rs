use zk_lint::Rule;
use zk_vault::Side;

use crate::support::*;

#[test]
fn a_quantity_or_comparison_needs_a_citation() {
    let claims = [
        "Accuracy rose by 35% over the baseline.",
        "Only 12 boats came back.",
        "The survey covered 1,200 ports and 3 rivers.",
        "It ran 3x faster in 2019.",
        "In May 2020 the range was 4.2 m.",
        "GPT-4 scored 0.86 on it.",
        "It was between 0.5-1.5 in all.",
        "The new quay is **larger than** the old.",
        "Forty percent of the fleet stayed in.",
        "See [[tide]] for the 40 ports.",
        "- The first has 5 berths.\n- The second has a receipt for its 6.[^a]",
        "Its mark has no footnote: 7 ships.[^none]",
    ];
    let wiki = Wiki::new();
    wiki.ingest("Harbour survey");
    assert_eq!(wiki.flagged(Rule::CitationGap, &[&claims[..], &["[^a]: A remark."]].concat()), claims);
    assert_eq!(wiki.findings(Rule::CitationGap).len(), claims.len());
}

#[test]
fn any_citation_hedge_or_mark_passes() {
    let cited = [
        "It rose by 35%.[^a]",
        "It rose by 35% [[raw/2027-01-15-harbour-survey.pdf#page=1|p. 101]].",
        "It rose by 35%, as [[harbour-survey]] has it.",
        "It rose by 35% ([[#Notes]]).",
        "It rose by 35%: https://example.org/tides",
        "It rose by 35%, says [the port](https://example.org).",
        "It rose by 35% [@example2019].",
        "It rose by 35% (Example, 2019).",
        "Example et al. (2019) saw it rise by 35%.",
        "It may have risen by roughly 35%.",
        "It rose by 35%. **VERIFY**",
        "## Notes",
        "[^a]: All 35 of them.",
    ];
    let wiki = Wiki::new();
    wiki.ingest("Harbour survey");
    assert_eq!(wiki.flagged(Rule::CitationGap, &cited), NONE);
}

#[test]
fn other_digits_and_other_peoples_words_are_no_claims() {
    let harmless = [
        "It opened on 2026-12-25, on 25/12/2026, on 3 March, on Dec 5, and at 12:40.",
        "From 1998 to 2004, in the 1990s, in 2019–20 and in the 19th century.",
        "GPT-4, COVID-19, p53, CO2, 3D, Llama 3, ISO 9001, v2.1, version 4.2 and 1.2.3.",
        "Python 3.12 is in Figures 2 and 3, in Table 4 and on p. 12.",
        "There are two ways: (1) by sea, (2) by land [3, 4].",
        "1. First\n2. Second",
        "Run `sleep 35` for $x = 2$, and see [[moon|the 12 moons]].",
        "```\n35% faster than\n```",
        "> It rose by 35%.",
        "> [!note] 35%\n> - It rose by 35%.",
        "They wrote “it rose by 35%” there.",
        "Does it hold beyond 30 days?",
        "![[figure.png]]\nDepths to 30 m.",
        "![](https://example.org/a.png)",
        "Figure 2: depths to 30 m.",
        "%% 35% %% A &#8288;joiner. ^123456",
        "## The 35% rise",
        "## Sources",
        "- A book of 300 pages.",
    ];
    assert_eq!(Wiki::new().flagged(Rule::CitationGap, &harmless), NONE);
}

#[test]
fn each_language_has_its_own_comparatives_hedges_and_dates() {
    let spanish = ["El muelle es mayor que el viejo.", "Quizás subió un 35 %.", "Abrió el 3 de marzo de 2020."];
    let german =
        ["Dass die Studie 120 Personen umfasste.", "Es stieg vermutlich um 35 %.", "Am 3. März, im 19. Jahrhundert."];
    for (language, paragraphs) in [("es", spanish), ("de", german)] {
        let wiki = Wiki::with(|setup| setup.language = language.to_owned());
        assert_eq!(wiki.flagged(Rule::CitationGap, &paragraphs), paragraphs[..1]);
    }
}

#[test]
fn a_volatile_fact_says_to_check() {
    let fixed = [
        "The mooring fee is $40.",
        "The deadline is 1 March.",
        "The deadline is 2027-03-01.",
        "Processing takes 6 weeks.",
        "The chart is sold out.",
    ];
    let careful = [
        "The mooring fee is $40; check current fees with the port.",
        "As of March the price is €4.",
        "The fee was $2 in the old days.",
        "Prices shape what the fleet catches.",
        "It cuts costs by 30%.",
        "> The fee is $40.",
    ];
    assert_eq!(Wiki::new().flagged(Rule::Volatile, &[&fixed[..], &careful].concat()), fixed);
    let german = ["Die Gebühr beträgt 40 €.", "Die Gebühr beträgt 40 € (aktuell prüfen)."];
    assert_eq!(Wiki::with(|setup| setup.language = "de".to_owned()).flagged(Rule::Volatile, &german), german[..1]);
}

#[test]
fn a_claim_goes_stale_with_its_source() {
    let wiki = Wiki::new();
    wiki.ingest("Harbour survey");
    wiki.ingest("Second survey");
    wiki.page("moon", "It pulls, says [[harbour-survey]].\n\nAnd [[harbour-survey]] again.");
    assert_eq!(wiki.places(Rule::Stale), NONE);
    wiki.change(Side::Shared, |change| {
        let [old, new] = ["harbour-survey", "second-survey"].map(|slug| change.view().source(slug).unwrap().clone());
        change.retire(&old, Some(&new)).unwrap();
    });
    let found: Vec<_> =
        wiki.lint().findings.into_iter().filter(|it| it.path.stem() != "moon").map(|it| it.rule).collect();
    assert_eq!(found, [Rule::Stale]);
    assert_eq!(wiki.places(Rule::Stale), ["moon:12", "tide:24"]);
}
