use serde_json::json;
use zk_llm::{Facts, Scripted};
use zk_notes::{Entry, Error, Verdict};
use zk_sources::Image;

use crate::support::*;

async fn judge(model: &Scripted) -> Result<Verdict, Error> {
    let long = RANGE.repeat(5000);
    zk_notes::same_topic(
        model,
        &english(),
        Entry::new("Tides </first>", &long),
        Entry::new("Silt", "Silt settles at slack water."),
    )
    .await
}

#[tokio::test]
async fn a_verdict_has_a_score_and_a_plain_reason() {
    let model = saying(
        json!({"reason": "Both are about <water> in a harbour. See https://example.org/x. They overlap by 80%.", "score": 0.85}),
    );
    assert_eq!(judge(&model).await.unwrap().score, 0.85);
    let [request] = &model.requests()[..] else { panic!("one call") };
    assert!(request.estimated_tokens() < 1000 && request.user.matches("</first>").count() == 1);

    let verdict =
        judge(&saying(json!({"reason": "Both cover #harbour water. See https://example.org/x today.", "score": 1})))
            .await
            .unwrap();
    assert_eq!(verdict.reason.as_deref(), Some("Both cover #harbour water."));
    assert_eq!(verdict.reason_markdown().as_deref(), Some("Both cover \\#harbour water."));
}

#[tokio::test]
async fn a_score_counts_without_a_reason() {
    for reply in [json!({"score": 0.9}), json!({"reason": "Silt settles at slack water.", "score": 0.9})] {
        let verdict = judge(&saying(reply)).await.unwrap();
        assert_eq!((verdict.score, verdict.reason), (0.9, None));
    }
}

#[tokio::test]
async fn a_score_out_of_range_is_no_score() {
    assert!(!judge(&saying(json!({"score": 85}))).await.unwrap_err().stops_run());
}

#[tokio::test]
async fn versions_of_a_work_are_another_question() {
    let model = saying(json!({"score": 0.2}));
    zk_notes::same_work(&model, &english(), Entry::new("A", RANGE), Entry::new("B", RANGE)).await.unwrap();
    assert!(model.requests()[0].system.contains("preprint"));
}

#[tokio::test]
async fn a_vision_model_reads_a_picture() {
    let image = Image { media_type: "image/png".into(), bytes: vec![1, 2, 3] };
    let model = Scripted::replies(["```text\nHigh water at noon.\n```", "No text."])
        .with_facts(Facts::new(8192).with_vision(true));
    assert_eq!(zk_notes::recognise(&model, &image).await.unwrap(), "High water at noon.");
    assert_eq!(zk_notes::recognise(&model, &image).await.unwrap(), "");
    assert_eq!(*model.requests()[0].images[0].bytes, [1, 2, 3]);
    assert!(matches!(zk_notes::recognise(&echoing(), &image).await, Err(Error::Model(zk_llm::Error::NoVision { .. }))));
}
