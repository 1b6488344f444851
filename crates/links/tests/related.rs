//! Related documents and topics.

use zk_links::{Document, Meaning, Vocabulary, neighbours, topic_names, topics};

fn library() -> Vec<Vocabulary> {
    let tides = "The tide gauge recorded a storm surge. A storm surge floods the quay at spring tide.";
    let bread = "The sourdough starter leavens rye flour. Rye flour needs a sourdough starter and an oven.";
    let texts = [
        ("Storm surges at the quay", tides),
        ("Baking with a sourdough starter", bread),
        ("The storm surge of one winter", tides),
        ("Rye bread from a sourdough starter", bread),
        ("Glaciers", "The moraine lies below the glacier, and the glacier calves into the fjord."),
    ];
    texts.iter().map(|(title, text)| Vocabulary::of(title, text, &[])).collect()
}

#[test]
fn topics_are_named_by_what_sets_them_apart_and_a_stranger_is_in_none() {
    let library = library();
    let found = topics(&neighbours(&library.iter().map(Document::new).collect::<Vec<_>>()));
    assert_eq!(found, [[0, 2], [1, 3]]);
    let documents: Vec<(&Vocabulary, &[String])> = library.iter().map(|vocabulary| (vocabulary, &[][..])).collect();
    let names = topic_names(&found, &documents);
    assert_eq!([names[0][0].as_str(), names[1][0].as_str()], ["storm surge", "sourdough starter"]);
}

#[test]
fn references_and_meaning_relate_documents_that_share_no_word() {
    let library = library();
    let mut documents: Vec<Document<'_>> = library.iter().map(Document::new).collect();
    documents[0].references = vec![1, 2, 3];
    documents[4].references = vec![1, 2, 4];
    let by_references = neighbours(&documents)[4][0];
    assert!(by_references.position == 0 && by_references.references > 0.0 && by_references.terms == 0.0);

    let meanings = [[1.0, 0.1, -0.2], [0.9, 0.2, -0.1]].map(|vector| Meaning::new(&vector));
    documents[4].references.clear();
    documents[4].meaning = Some(&meanings[0]);
    documents[2].meaning = Some(&meanings[1]);
    let by_meaning = neighbours(&documents)[4][0];
    assert!(by_meaning.position == 2 && by_meaning.meaning == by_meaning.score());

    documents[2].is_offered = false;
    assert!(neighbours(&documents)[4].is_empty());
}

#[test]
fn a_new_document_leaves_the_scores_between_the_others_as_they_were() {
    let library = library();
    let documents: Vec<Document<'_>> = library.iter().map(Document::new).collect();
    assert_eq!(neighbours(&documents[..4]), neighbours(&documents)[..4]);
}

#[test]
fn a_cited_author_is_no_reason() {
    let text = "As Quillfeather says, the tide gauge drifts. The tide gauge of Quillfeather is old, says Quillfeather.";
    let [one, other] = ["Drift", "Age"].map(|title| Vocabulary::of(title, text, &[]));
    assert!(!one.shared_with(&other, &[], 5).contains(&"Quillfeather"));
}

/// Documents that have nothing but these references.
fn topics_by_references(references: &[Vec<u64>]) -> Vec<Vec<usize>> {
    let no_words = Vocabulary::default();
    let mut documents = vec![Document::new(&no_words); references.len()];
    for (document, references) in documents.iter_mut().zip(references) {
        document.references.clone_from(references);
    }
    let found = neighbours(&documents);
    assert!(found.iter().all(|neighbours| !neighbours.is_empty()));
    topics(&found)
}

#[test]
fn a_faint_likeness_makes_no_topic() {
    assert!(topics_by_references(&[(0..13).collect(), (12..25).collect()]).is_empty());
    assert_eq!(topics_by_references(&[(0..13).collect(), (10..23).collect()]), [[0, 1]]);
}

#[test]
fn a_topic_is_not_named_by_words_that_only_one_document_has() {
    let library = library();
    let keywords = ["forecast of storm surges".to_owned()];
    let documents: Vec<(&Vocabulary, &[String])> = library.iter().map(|it| (it, &keywords[..])).collect();
    assert_eq!(topic_names(&[vec![0, 2]], &documents)[0][0], "storm surge");
}

#[test]
fn a_topic_keeps_the_number_of_a_name_that_its_documents_share() {
    let name = |titles: [&str; 2]| {
        let library = titles.map(|title| (Vocabulary::of(title, "", &[]), [title.to_owned()]));
        let documents: Vec<_> = library.iter().map(|(vocabulary, keywords)| (vocabulary, &keywords[..])).collect();
        topic_names(&[vec![0, 1]], &documents)[0][0].clone()
    };
    assert_eq!(name(["SARS-CoV-2", "SARS-CoV-2 vaccines"]), "SARS-CoV-2");
    assert_eq!(name(["TOPEX-1", "TOPEX-2"]), "TOPEX");
}
