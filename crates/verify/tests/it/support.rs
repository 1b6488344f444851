use zk_verify::{Source, SupportOptions};

const TEXT: &str = "The harbour has a gauge. The harbour silts up each winter. Dredging costs the harbour dearly.\n\n\
    Phosphate concentrations in the estuary doubled. They peaked at 4.2 mg/L. Oysters suffered.\n\n\
    Phosphate concentrations were sampled weekly.\n\n潮汐由月球引力产生。海风在下午增强。";

fn passage(claim: &str, options: &SupportOptions) -> Option<String> {
    Source::new(TEXT).support_with(claim, options).map(|support| support.passage.text().to_owned())
}

#[test]
fn rare_words_choose_the_sentence() {
    let any = SupportOptions::default();
    assert_eq!(passage("In winter the harbour fills with silt", &any).unwrap(), "The harbour silts up each winter.");
    assert_eq!(passage("月球的引力造成潮汐", &any).unwrap(), "潮汐由月球引力产生。");
    assert_eq!(passage("The moon is a rock", &any), None);
}

#[test]
fn the_score_falls_with_what_the_passage_lacks() {
    let score = |claim| Source::new(TEXT).support(claim).unwrap().score;
    assert_eq!(score("Oysters suffered."), 1.0);
    assert!(score("Oysters suffered from parasites") < 0.7 && score("Pirates burned the harbour") < 0.3);
}

#[test]
fn neighbours_join_only_when_needed_and_within_a_paragraph() {
    let numbers = SupportOptions::default().all_numbers();
    let both = "Phosphate concentrations in the estuary doubled. They peaked at 4.2 mg/L.";
    assert_eq!(passage("Phosphate in the estuary doubled, to 4.2 mg/L", &numbers).unwrap(), both);
    assert_eq!(passage("La concentración de fosfato en el estuario llegó a 4,2 mg/l", &numbers).unwrap(), both);
    assert_eq!(passage("Phosphate in the estuary doubled, to 5.2 mg/L", &numbers), None);
    assert!(!passage("Oysters suffered, sampled weekly", &numbers).unwrap().contains('\n'));
}

#[test]
fn a_range_confines_the_search() {
    let later = SupportOptions::default().within(TEXT.find("Oysters").unwrap()..usize::MAX);
    assert_eq!(passage("Phosphate doubled", &later).unwrap(), "Phosphate concentrations were sampled weekly.");
}
