use std::collections::BTreeMap;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;
use zk_search::{name_key, similarity};

use super::*;

const WORDS: [&str; 14] = [
    "tide",
    "tides",
    "tidal",
    "harbour",
    "harbor",
    "the",
    "moon",
    "łódź",
    "приливы",
    "潮汐",
    "c++",
    "4.2",
    "anchor",
    "anchorage",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

fn language() -> impl Strategy<Value = &'static str> {
    select(&["en", "de", "es", "pl", "el", "tr", "ar", "fi", "sr", "zh"][..])
}

fn prose() -> impl Strategy<Value = String> {
    vec(select(&WORDS[..]), 0..8).prop_map(|words| words.join(" "))
}

/// Words, marks and unspaced scripts run together with any other characters.
fn odd_text() -> impl Strategy<Value = String> {
    let awkward = "[a-dA-D0-2 .+#'\n\u{AD}\u{301}\u{3099}ßİǆ½ﬁ潮汐のｶﾞ한ᅡกัำйΣςﷺ]{0,12}";
    vec(prop_oneof![prose(), awkward, any::<String>()], 0..5).prop_map(|pieces| pieces.concat())
}

fn document() -> impl Strategy<Value = Document> {
    (prose(), vec(prose(), 0..3)).prop_map(|(title, texts)| {
        let add = |document: Document, (place, text): (usize, String)| document.passage(place.to_string(), text);
        texts.into_iter().enumerate().fold(Document::new(title, "note"), add)
    })
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn an_index_depends_on_its_files_and_not_on_its_history(
        rounds in vec(btree_map(0..12_usize, proptest::option::of(document()), 0..8), 1..5),
        query in prose(),
    ) {
        let query = Query::new(format!("{query} harbuor")).passages_per_document(2);
        let mut files = BTreeMap::<String, (u64, Document)>::new();
        let mut kept = Index::in_memory(Language::default()).unwrap();
        for (stamp, edits) in (0..).zip(rounds) {
            for (key, edit) in edits {
                match edit {
                    Some(document) => files.insert(key.to_string(), (stamp, document)),
                    None => files.remove(&key.to_string()),
                };
            }
            let answer = |index: &mut Index| {
                let listed = files.iter().map(|(key, (stamp, _))| (key, *stamp));
                index.refresh(listed, |key| Some(files[key].1.clone())).unwrap().search(&query).unwrap()
            };
            prop_assert_eq!(answer(&mut kept), answer(&mut Index::in_memory(Language::default()).unwrap()));
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn hits_are_well_formed_for_any_text(code in language(), texts in vec(odd_text(), 1..4), query in odd_text()) {
        let documents: Vec<_> = texts.iter().map(|text| note(text)).collect();
        let results = search(code, &documents, &Query::new(format!("{query} {}", texts[0])));
        prop_assert!(results.hits.is_sorted_by(|a, b| a.score >= b.score));
        for (place, hit) in places(&results).into_iter().zip(&results.hits) {
            prop_assert!(hit.score > 0.0 && hit.score.is_finite() && hit.coverage > 0.0 && hit.coverage <= 1.0);
            prop_assert!(texts[place][hit.snippet.start..].starts_with(&hit.snippet.text));
            prop_assert!(!hit.snippet.highlights.is_empty());
            prop_assert!(hit.snippet.highlights.is_sorted_by(|a, b| a.end < b.start));
            prop_assert!(hit.snippet.highlights.iter().all(|range| hit.snippet.text.get(range.clone()).is_some()));
        }
    }

    #[test]
    fn a_text_finds_itself_in_full_however_it_is_composed(code in language(), text in odd_text()) {
        let text = format!("{text} moon");
        let results = search(code, &[note(&text)], &Query::new(String::from_iter(text.nfd())));
        prop_assert_eq!(results.hits[0].coverage, 1.0);
    }

    #[test]
    fn similarity_is_a_symmetric_share(code in language(), a in odd_text(), b in odd_text()) {
        let language = Language::from_code(code);
        let score = similarity(&a, &b, language);
        prop_assert!((0.0..=1.0).contains(&score));
        prop_assert_eq!(score, similarity(&b, &a, language));
        let a = format!("{a} moon");
        prop_assert!(similarity(&a, &a, language) > 0.999_999);
    }

    #[test]
    fn a_name_key_ignores_outer_spaces_and_is_empty_only_for_a_blank(code in language(), name in odd_text()) {
        let key = |name: &str| name_key(name, Language::from_code(code));
        prop_assert_eq!(key(&name), key(&format!(" {name}\t")));
        prop_assert_eq!(key(&name).is_empty(), name.trim().is_empty());
    }
}
