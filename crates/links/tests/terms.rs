//! Keywords and concepts of small libraries.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zk_links::concepts::{Concept, gather};
use zk_links::terms::{Terms, Text};

const HARBOUR: &str = "The crew moored the boats at the quay, where the pilot watched the tide and the wind. \
    The pilot warned the crew that the tide and the wind would push the boats off the quay.";
const WARD: &str = "The nurses woke the surgeon on the ward, where morphine eased the pain of the wound. \
    The surgeon told the nurses that the wound and the pain would need morphine on the ward.";

/// A text that deals with `term`, which `first` introduces, in the words of one field.
fn dealing(first: &str, term: &str, field: &str) -> String {
    format!(
        "{first} We tried {term} on every day of one long and stormy winter. \
         We found that {term} was of little help before the end of March. \
         Nobody had looked at {term} in this way before we did.\n\n{field}"
    )
}

fn terms(text: &str) -> Terms {
    Terms::of(&Text::new("A report", text))
}

fn concepts_knowing(texts: &[String], known: &[&str]) -> Vec<Concept> {
    let all: Vec<Terms> = texts.iter().map(|text| terms(text)).collect();
    gather(&all.iter().collect::<Vec<_>>(), known)
}

fn concepts(texts: &[String]) -> Vec<Concept> {
    concepts_knowing(texts, &[])
}

/// Returns each concept's name with its documents.
fn outline(concepts: &[Concept]) -> Vec<(&str, Vec<usize>)> {
    let documents = |concept: &Concept| {
        let mut documents: Vec<usize> = concept.members.iter().map(|member| member.document).collect();
        documents.sort_unstable();
        documents
    };
    concepts.iter().map(|concept| (concept.name.as_str(), documents(concept))).collect()
}

#[test]
fn keywords_start_with_the_authors_and_hold_no_general_word_or_citation() {
    let text = "Storm surges flood the quay (Ames and Birch, 2019). The results show that a storm surge lifts the boats \
        (Ames and Birch, 2019). The results on storm surges are in \\frac{a}{b} and at https://example.org/surge.";
    let terms = Terms::of(&Text::new("A winter at sea", text).with_keywords(["Tide gauge (TG)"]));
    assert_eq!(terms.keywords()[..2], ["Tide gauge", "storm surge"]);
    assert!(!terms.keywords().iter().any(|it| ["Ames", "Birch", "frac", "example", "org"].contains(&it.as_str())));
}

#[test]
fn the_own_authors_and_journal_are_no_keywords_unless_the_title_has_them() {
    let text = "Storm surges flood the quay, says Coast Surv Rev. A photograph by Ada Birch shows a storm surge. \
        Coast Surv Rev printed it, with thanks to Ada Birch.";
    let keywords = |title: &str, credits: &[&'static str]| {
        let all = Terms::of(&Text::new(title, text).with_credits(credits.iter().copied())).keywords().to_vec();
        ["Coast Surv Rev", "Ada Birch", "storm surge"].map(|keyword| all.iter().any(|it| it == keyword))
    };
    let credits = ["Birch, Ada", "Coastal Survey Review"];
    assert_eq!(keywords("A winter at sea", &[]), [true, true, true]);
    assert_eq!(keywords("A winter at sea", &credits), [false, false, true]);
    assert_eq!(keywords("At sea with Ada Birch", &credits), [false, true, true]);
}

#[test]
fn a_keyword_is_not_repeated_with_a_word_that_joins_it_once() {
    let text = "A storm surge floods the quay. The storm surge lifts the boats, and a storm surge breaks the moorings.";
    let terms = Terms::of(&Text::new("Charting Storm Surges", text));
    assert_eq!(Vec::from_iter(terms.keywords().iter().filter(|it| it.contains("surge"))), ["storm surge"]);
}

#[test]
fn keywords_are_found_in_other_languages() {
    let spanish =
        "La marea viva inunda el muelle. Los barcos esperan a la marea viva en el puerto. Las mareas vivas son raras.";
    assert_eq!(terms(spanish).keywords()[0], "marea viva");
    let chinese = "风暴潮是一种灾害。我们研究了风暴潮的高度。港口的风暴潮在冬季出现。";
    assert_eq!(terms(chinese).keywords()[0], "风暴潮");
}

#[test]
fn one_source_makes_a_concept_only_by_defining_it() {
    let definition = "Slack water is defined as the short period in which a tidal stream stops.";
    let text = dealing(definition, "slack water", HARBOUR);
    let found = concepts(std::slice::from_ref(&text));
    assert_eq!(outline(&found), [("Slack water", vec![0])]);
    assert_eq!(&text[found[0].definition.clone()], definition);

    let of_one_study = "Slack water was defined as any hour in which our float lay still.";
    assert_eq!(concepts(&[dealing(of_one_study, "slack water", HARBOUR)]), []);
    let general = "Risk is defined as the chance that a boat is lost in a given year.";
    assert_eq!(concepts(&[dealing(general, "risk", HARBOUR), dealing(general, "risk", HARBOUR)]), []);
}

#[test]
fn the_country_in_which_two_studies_took_place_is_no_concept() {
    let found = |place: &str| {
        let text = dealing(
            &format!("{place} has many small harbours on its long coast."),
            &format!("a harbour in {place}"),
            HARBOUR,
        );
        let terms = Terms::of(&Text::new(&format!("A winter in {place}"), &text));
        gather(&[&terms, &terms], &[] as &[&str]).iter().any(|concept| concept.name == place)
    };
    assert!(found("Heligoland"));
    assert!(!found("Norway"));
}

#[test]
fn a_definition_may_say_above_the_tide_but_not_as_above() {
    let found = |definition: &str| concepts(&[dealing(definition, "storm surge", HARBOUR)]).len();
    assert_eq!(found("A storm surge is defined as a rise of the sea above the predicted tide."), 1);
    assert_eq!(found("A storm surge is defined as the rise of the sea that we described above."), 0);
}

#[test]
fn a_keyword_of_the_authors_that_the_text_defines_is_a_concept() {
    let definition = "Aliasing is the effect by which a fast wave looks like a slow one.";
    let text = format!("{HARBOUR} {WARD}\n\n{}", dealing(definition, "aliasing", HARBOUR));
    let terms = Terms::of(&Text::new("A report", &text).with_keywords(["aliasing"]));
    assert_eq!(outline(&gather(&[&terms], &[])), [("Aliasing", vec![0])]);
}

#[test]
fn a_later_source_makes_a_term_shared_in_all_its_spellings() {
    let first = dealing("", "tidal stream modelling", HARBOUR);
    let bare = dealing("", "TSM", HARBOUR);
    let naming = dealing("The port relies on tidal-stream modeling (TSM) for all of its forecasts.", "TSM", HARBOUR);
    assert_eq!(concepts(&[first.clone(), bare.clone()]), []);
    let found = concepts(&[first, bare, naming]);
    assert_eq!(outline(&found), [("Tidal stream modelling", vec![0, 1, 2])]);
    assert_eq!(found[0].aliases, ["TSM"]);
}

#[test]
fn what_is_also_known_as_something_else_is_one_concept() {
    let both = "The storm surge, also known as a meteorological tide, floods the town in most winters.";
    let texts = [
        dealing(both, "the storm surge", HARBOUR),
        dealing("", "the meteorological tide", HARBOUR),
        dealing("", "a storm surge", HARBOUR),
    ];
    let found = concepts(&texts);
    assert_eq!(outline(&found), [("Storm surge", vec![0, 1, 2])]);
    assert_eq!(found[0].aliases, ["meteorological tide"]);
}

#[test]
fn the_same_letters_with_two_meanings_are_two_concepts() {
    let texts = [
        dealing("Port channel access (PCA) is a permit that lets a ship enter at night.", "PCA", HARBOUR),
        dealing("Patient-controlled analgesia (PCA) is a pump that lets a patient give a dose.", "PCA", WARD),
        dealing("", "PCA", WARD),
        dealing("", "PCA", HARBOUR),
    ];
    let found = concepts(&texts);
    assert_eq!(outline(&found), [("Patient-controlled analgesia", vec![1, 2]), ("Port channel access", vec![0, 3])]);
}

#[test]
fn capitals_make_another_word() {
    let texts = [
        dealing("AIDS is a disease of the immune system that a virus causes.", "AIDS", WARD),
        dealing("", "AIDS", WARD),
        dealing("", "aids", WARD),
        dealing("", "aid", WARD),
    ];
    assert_eq!(outline(&concepts(&texts)), [("AIDS", vec![0, 1])]);
}

#[test]
fn a_known_name_needs_only_one_source() {
    let found = concepts_knowing(&[dealing("", "spring tides", HARBOUR)], &["Spring tide", "Neap tide"]);
    assert_eq!((found.len(), found[0].members.len(), found[0].is_earned), (1, 1, false));
}

#[test]
fn what_stands_only_in_tables_is_no_concept() {
    let legend =
        format!("{HARBOUR}\n\n| TideNet | 1 |\n| TideNet | 2 |\n| TideNet | 3 |\n\nTideNet\n\nTideNet\n\nTideNet");
    assert_eq!(concepts(&[legend.clone(), legend.clone(), legend]), []);
}

#[test]
fn an_imprint_and_a_contraction_give_no_terms() {
    let text = "Proceedings of the 3rd Conference on Harbour Dredging, Quayside, 2019. \
        We’re sure that it's the silt. We’re told that the silt doesn't move, and it's true that it doesn't.";
    let keywords = terms(text).keywords().join(", ");
    assert!(keywords.starts_with("silt") && !keywords.contains(['\'', '’', 'H', 'Q']), "{keywords}");
}

#[test]
fn a_surname_and_a_unit_of_reporting_are_no_concepts() {
    let twice = |first: &str, term: &str| concepts(&[dealing(first, term, HARBOUR), dealing(first, term, HARBOUR)]);
    assert_eq!(twice("TideNet came to the quay in the spring of that year with the crew.", "TideNet").len(), 1);
    assert_eq!(twice("McQuay came to the quay in the spring of that year with the crew.", "McQuay"), []);
    assert_eq!(twice("We give each of the heights with its interquartile range (IQR) in metres.", "the IQR"), []);
}

#[test]
fn a_general_word_after_a_name_makes_no_second_concept() {
    let first = "The tidal TSM algorithm is a method that gives calm days more weight.";
    let text = dealing(first, "the tidal TSM algorithm", HARBOUR);
    assert!(concepts(&[text.clone(), text]).iter().all(|concept| !concept.name.ends_with("algorithm")));
}

#[test]
fn a_tool_that_two_sources_only_use_gets_no_page() {
    let subjects =
        ["anchor", "buoy", "cable", "dredger", "ferry", "gangway", "hawser", "jetty", "keel", "lock", "mast"]
            .map(|thing| dealing("", &format!("the steel {thing}"), "").repeat(2))
            .concat();
    let using = |first: &str| format!("{subjects}{}", dealing(first, "WLS", HARBOUR));
    let used = using("We fitted each of the curves by weighted line smoothing (WLS) on a laptop.");
    let explained = using("Weighted line smoothing (WLS) is a method that gives calm days more weight.");
    let has_page = |texts: &[String]| concepts(texts).iter().any(|it| it.name == "Weighted line smoothing");
    assert!(!has_page(&[used.clone(), used.clone()]) && has_page(&[used, explained]));
}

#[test]
fn the_definition_says_what_a_term_is_and_not_how_one_study_fared() {
    let lead = |sentences: [&str; 2]| {
        let texts = sentences.map(|first| dealing(first, "wave damping", HARBOUR));
        let concept = concepts_knowing(&texts, &["Wave damping"]).remove(0);
        texts[concept.defined_in][concept.definition].to_owned()
    };
    let compared = "Wave damping was much worse than a wall in all of the trials at our quay.";
    for telling in [
        "Wave damping takes the force out of a swell before it reaches the boats at the quay.",
        "The taking of force out of a swell before it reaches the boats is known as wave damping.",
        "In wave damping, the force is taken out of a swell before it reaches the boats at the quay.",
        "We propose a wave damping method, which takes the force out of a swell before it reaches the boats.",
    ] {
        assert_eq!(lead([compared, telling]), telling);
    }
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_quotes_that_it_has(pieces in prop::collection::vec(prop::sample::select(&[
        "Slack water ", "is defined as ", "(SW) ", "SW ", ", also known as ", "the ", "of ", ". ", "\n\n", "# ", "潮", "é", "İ",
        "-", "’s ", "(", "2019)", "[", "C++ ", "\u{301}", "a tide that stops for a while in the bay. ", "a.k.a.",
    ][..]), 0..80)) {
        let text = pieces.concat();
        let terms = Terms::of(&Text::new(pieces.first().unwrap_or(&""), &text));
        for concept in gather(&[&terms, &terms, &terms], &["tide"]) {
            let quotes = concept.members.iter().flat_map(|member| member.quotes.clone());
            prop_assert!(quotes.chain([concept.definition]).all(|range| text.get(range).is_some_and(|it| !it.is_empty())));
        }
    }
}
