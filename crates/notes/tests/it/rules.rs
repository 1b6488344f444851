//! The judge without any model, on claims from many fields.

use proptest::test_runner::{Config, RngSeed};
use zk_notes::judge::{Claim, Evidence, Judge, Judgement, Reason, Verdict};

const TRIAL: &str = "# Velastat after heart surgery

## Abstract

We propose Velastat, a slow-release anticoagulant. Velastat was tested in two hospitals. Velastat is taken by mouth.

## Results

### Adults

The cohort had 412 patients. Treatment shortened the stay in hospital. Our method was cheaper than Heparex. Bleeding \
occurred in 4% of women and 9% of men. The drug did not affect kidney function. Most patients tolerated the full dose. \
The tablets may cause insomnia. Clotting fell by up to 40%.

### Children

The cohort had 96 patients. Doses were weighed on Sartorex scales. Nausea and rash were seen in 12% and 7%, respectively.

Table 1. Outcomes by drug.

| Drug | First year |  | Second year |  |
| --- | --- | --- | --- | --- |
|  | Survival | Relapse | Survival | Relapse |
| Velastat | 91.5 | 6.2 | 88.1 | 7.9 |
| Heparex | 84.3 | 11.6 | 79.4 | 13.8 |
";

fn judged(source: &str, claim: &str) -> Judgement {
    Judge::default().judge(&[Claim::new(claim)], &[&Evidence::new(source)]).remove(0)
}

/// Asserts that the true claims are supported, and that the false ones are not, for a reason of this kind.
#[track_caller]
fn assert_tells(kind: &str, cases: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for (source, honest, false_claim) in cases {
        let good = judged(source, honest);
        let bad = judged(source, false_claim);
        if good.verdict != Verdict::Supported {
            faults.push(format!("{honest} => {:?}", good.reason));
        }
        if bad.verdict == Verdict::Supported || serde_json::to_value(&bad.reason).unwrap()["kind"] != kind {
            faults.push(format!("{false_claim} => {:?}", bad.reason));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_denial_must_be_on_both_sides() {
    assert_tells(
        "negation",
        &[
            ("The activations are not sparse.", "The activations aren't sparse.", "The activations are sparse."),
            (TRIAL, "Kidney function was not affected by the drug.", "The drug affects kidney function."),
            (
                "The treaty was ratified by the senate.",
                "The senate ratified the treaty.",
                "The senate never ratified the treaty.",
            ),
            (
                "No fossils were found in the upper layer.",
                "The upper layer had no fossils.",
                "Fossils were found in the upper layer.",
            ),
            (
                "The alloy is unstable at room temperature.",
                "The alloy is not stable at room temperature.",
                "The alloy is stable at room temperature.",
            ),
            (
                "The appeal failed to overturn the ruling.",
                "The appeal did not overturn the ruling.",
                "The appeal overturned the ruling.",
            ),
            (
                "The vaccine not only protects calves but also cows.",
                "The vaccine protects calves.",
                "The vaccine does not protect calves.",
            ),
            ("Owls hunt at night, but they do not migrate.", "Owls hunt at night.", "Owls do not hunt at night."),
        ],
    );
}

#[test]
fn a_direction_must_be_the_same() {
    assert_tells(
        "opposite",
        &[
            (TRIAL, "Treatment reduced the stay in hospital.", "Treatment increased the stay in hospital."),
            (
                "The new lanes led to a shortening of travel times.",
                "The new lanes shortened travel times.",
                "The new lanes increased travel times.",
            ),
            (
                "Wheat prices fell in the spring.",
                "Wheat prices dropped in the spring.",
                "Wheat prices rose in the spring.",
            ),
            ("Mulch raised yields and lowered water use.", "Mulch lowered water use.", "Mulch raised water use."),
            (
                "Income is negatively related to smoking.",
                "Smoking is negatively related to income.",
                "Income is positively related to smoking.",
            ),
            (
                "The reform had a slight effect on wages.",
                "The reform had a small effect on wages.",
                "The reform had a large effect on wages.",
            ),
        ],
    );
}

#[test]
fn what_is_acted_on_must_be_in_the_passage() {
    let source = "# Winter storms and erosion\n\nWe saw no erosion in ten years. Erosion is feared by the town.\n\n\
        Winter storms cause long delays at the ferry. Erosion was measured with stakes.";
    assert_eq!(judged(source, "Winter storms cause delays.").verdict, Verdict::Supported);
    assert_eq!(judged(source, "Winter storms cause erosion.").verdict, Verdict::Unsure);
}

#[test]
fn the_parties_must_keep_their_places() {
    assert_tells(
        "roles",
        &[
            (TRIAL, "Velastat was cheaper than Heparex.", "Heparex was cheaper than Velastat."),
            ("Oak burns more slowly than pine.", "Pine burns faster than oak.", "Pine burns more slowly than oak."),
            (
                "Rents are higher in cities than in villages.",
                "Rents are lower in villages than in cities.",
                "Rents are higher in villages than in cities.",
            ),
            (
                "Compared with steel, titanium has a higher melting point.",
                "Titanium has a higher melting point than steel.",
                "Steel has a higher melting point than titanium.",
            ),
            ("Bonds were outperformed by shares.", "Shares outperformed bonds.", "Bonds outperformed shares."),
            (
                "We used tin for the roof and oak for the floor.",
                "Oak was used for the floor.",
                "Oak was used for the roof.",
            ),
            ("Drought causes crop disease.", "Crop disease is caused by drought.", "Crop disease causes drought."),
        ],
    );
}

#[test]
fn a_claim_may_not_be_bolder_than_its_passage() {
    assert_tells(
        "overstated",
        &[
            (TRIAL, "The tablets might cause insomnia.", "The tablets cause insomnia."),
            (TRIAL, "Most patients tolerated a full dose.", "All patients tolerated the full dose."),
            (TRIAL, "Clotting dropped by up to 40%.", "Clotting fell by 40%."),
            (
                "Each of the bridges passed inspection.",
                "All bridges passed inspection.",
                "The bridges always passed inspection on some days, in every town.",
            ),
            (
                "The manuscript was probably copied in Toledo.",
                "The manuscript may have been copied in Toledo.",
                "The manuscript was copied in Toledo.",
            ),
        ],
    );
}

#[test]
fn a_number_belongs_to_what_it_measures() {
    assert_tells(
        "misplaced-number",
        &[
            (TRIAL, "Bleeding occurred in 9% of men.", "Bleeding occurred in 9% of women."),
            (TRIAL, "Rash was seen in 7%.", "Rash was seen in 12%."),
            (TRIAL, "The cohort of children had 96 patients.", "The cohort of children had 412 patients."),
            (
                TRIAL,
                "Survival in the second year was 79.4% with Heparex.",
                "Survival in the second year was 88.1% with Heparex.",
            ),
            (
                TRIAL,
                "Relapse with Velastat was 6.2 in the first year.",
                "Relapse with Velastat was 7.9 in the first year.",
            ),
            (
                "Exports to Chile grew by 12% and those to Peru by 3%.",
                "Exports to Peru grew by 3%.",
                "Exports to Peru grew by 12%.",
            ),
            (
                "Exports to Chile grew by 12% and those to Peru by 3%.",
                "Exports grew by 3% to Peru, and by 12% to Chile.",
                "Exports to Chile grew by 3%, and to Peru by 12%.",
            ),
        ],
    );
}

#[test]
fn a_name_must_be_the_one_that_the_passage_speaks_of() {
    let survey = "The northern plots were mapped with LiDAR.\n\nDrones carried a FLIR camera over the herd.";
    assert_tells(
        "misplaced-name",
        &[
            (survey, "LiDAR mapped the northern plots.", "The northern plots were mapped with FLIR."),
            (TRIAL, "The doses were weighed on Sartorex scales.", "Doses were weighed on Heparex scales."),
        ],
    );
}

#[test]
fn a_finding_is_not_moved_to_another_place() {
    let source = "The tidal range at the south pier was 3.1 m.";
    let both = format!("The north quay was rebuilt in stone. {source}");
    let headed = "## The north quay\n\nThe tidal range at full moon was 3.1 m.";
    let honest = "At the south pier the tidal range was 3.1 m.";
    let moved = "The tidal range at the north quay was 3.1 m.";
    assert_tells(
        "not-stated",
        &[
            (source, honest, moved),
            (&both, honest, moved),
            (source, "The tidal range at the pier was 3.1 m.", "The tidal range at the ferry pier was 3.1 m."),
            (headed, moved, "The tidal range at the new moon was 3.1 m."),
        ],
    );
}

#[test]
fn what_the_source_lacks_is_an_invention() {
    let source = "The probe was tested on the ISO-9001 line in 2019. Darwin measured the beaks of finches.";
    let reason = |claim: &str| judged(source, claim).reason;
    assert_eq!(reason("The probe was tested on the ISO-9001 line."), None);
    assert_eq!(
        reason("The probe was tested on the ISO-9002 line."),
        Some(Reason::MissingName { name: "ISO-9002".into() })
    );
    assert_eq!(reason("The probe was tested in 2018."), Some(Reason::MissingNumber { number: "2018".into() }));
    assert_eq!(reason("Lamarck measured the beaks of finches."), Some(Reason::MissingName { name: "Lamarck".into() }));
    assert_eq!(reason("Researchers measured the beaks of finches."), None);
    assert!(!judged(source, "The probe was \"a triumph of the line\".").may_stand());
    assert_ne!(judged(source, "Lamarck is known for the beaks of finches.").verdict, Verdict::Supported);
}

#[test]
fn a_row_comes_with_its_header() {
    let judgement = judged(TRIAL, "Survival in the second year was 79.4% with Heparex.");
    let passage = judgement.passage.unwrap();
    assert_eq!(&TRIAL[passage.range], "| Heparex | 84.3 | 11.6 | 79.4 | 13.8 |");
    assert!(judgement.context[0].text.contains("Second year") && judgement.context[0].text.ends_with("Relapse |"));
}

#[test]
fn an_abbreviation_stands_for_its_long_form() {
    let source = "We measured gross domestic product (GDP) each quarter.\n\nGDP shrank after the flood.";
    let judgement = judged(source, "Gross domestic product shrank after the flood.");
    assert_eq!(
        (judgement.verdict, judgement.passage.unwrap().text.as_str()),
        (Verdict::Supported, "GDP shrank after the flood.")
    );
}

#[test]
fn the_rules_know_other_languages() {
    assert_tells(
        "negation",
        &[
            (
                "El tratamiento no alteró la función de los riñones en los pacientes.",
                "El tratamiento no alteró la función de los riñones.",
                "El tratamiento alteró la función de los riñones en los pacientes.",
            ),
            (
                "Die Behandlung veränderte die Funktion der Nieren bei den Patienten nicht.",
                "Die Behandlung veränderte die Funktion der Nieren nicht.",
                "Die Behandlung veränderte die Funktion der Nieren.",
            ),
            ("这种药物没有影响患者的肾脏功能。", "药物没有影响肾脏功能。", "这种药物影响患者的肾脏功能。"),
        ],
    );
    let prices = "Os preços do trigo aumentaram durante a primavera, e não houve colheita.";
    assert_tells(
        "opposite",
        &[(
            prices,
            "Os preços do trigo aumentaram na primavera.",
            "Os preços do trigo diminuíram durante a primavera.",
        )],
    );
}

#[test]
fn a_claim_rests_on_one_source_and_takes_no_name_from_another() {
    let sources =
        [&Evidence::new("Lisbon has a deep harbour."), &Evidence::new("The old town was rebuilt after the fire.")];
    let claims = ["After the fire the old town was rebuilt.", "The old town of Lisbon was rebuilt after the fire."];
    let judgements = Judge::default().judge(&claims.map(Claim::new), &sources);
    assert_eq!(judgements[0].passage.as_ref().map(|passage| passage.source), Some(1));
    assert_eq!([judgements[0].verdict, judgements[1].verdict], [Verdict::Supported, Verdict::Unsure]);
}

#[test]
fn only_a_whole_sentence_of_the_source_needs_no_reading() {
    let source = "Critics deny that the dam is safe.\n\n$$x = \\frac{dam}{flow}$$";
    assert!(judged(source, "Critics deny that the dam is safe.").is_meaning_checked);
    assert!(!judged(source, "The dam is safe.").is_meaning_checked);
    assert_eq!(judged(source, "The flow is a frac.").passage, None);
}

proptest::proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_judged_and_a_passage_is_the_sources_bytes(
        source in proptest::collection::vec(PIECES, 0..40),
        claim in proptest::collection::vec(PIECES, 0..12),
    ) {
        let source = source.concat();
        let judgement = judged(&source, &claim.concat());
        for passage in judgement.passage.iter().chain(&judgement.context) {
            proptest::prop_assert_eq!(source.get(passage.range.clone()), Some(passage.text.as_str()));
        }
    }
}

const PIECES: &str = "(not |than |more |all |may |and |respectively |compared with |Oak |pine |IL-6 |by |causes |4% |12 |, |\\. |; |\\(|\\)|\\| |\n|\n\n|\n# |没有|增加|é|'t |-|\\PC)";
