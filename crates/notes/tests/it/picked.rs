//! Notes by a model that is shown only picked passages.

use zk_llm::{Budget, Error as Fault, Facts, Reply, Request, Scripted, Stop};
use zk_notes::{Job, Note, Warning};
use zk_vault::settings::{ModelReads, Notes};

use crate::support::*;

const OWN: &str = "Mats reduced the yearly silt load by 38.5% compared with no treatment.";
const HEDGED: &str = "We conclude that reed mats may delay dredging in harbours with a narrow mouth.";

/// A model that gives `reply` for the passage `own`, and copies every other.
fn rewriting(own: &'static str, reply: &'static str) -> Scripted {
    small(Scripted::from_fn(move |request| {
        let passage = fenced(request, "passages").unwrap();
        Ok(Reply::new(if passage == own { reply } else { passage }))
    }))
}

async fn note_by(model: &Scripted) -> Note {
    write(&trial(), &Notes::default(), model).await.unwrap()
}

#[tokio::test]
async fn a_sentence_that_passes_stands_with_the_receipt_of_its_passage() {
    let written = "Reed mats may delay dredging in harbours with a narrow mouth.";
    let reply =
        "Passage: We conclude.\nNote: Reed mats may delay dredging in harbours with a narrow mouth. Kelp does too.";
    let page = shown(&note_by(&rewriting(HEDGED, reply)).await);
    insta::assert_snapshot!(page);
    assert!(receipt_of(&page, written).contains(HEDGED) && !page.contains("Kelp"));
    assert!(section(&page, "Key ideas").lines().count() >= 4 && section(&page, "Key quotes").starts_with("> \""));
    assert!(section(&page, "Key terms").contains("SSC") && page.contains("1 of its sentences passed"));
}

#[tokio::test]
async fn the_sources_sentence_stands_in_for_a_bad_one() {
    let copied = shown(&note_by(&rewriting("", "")).await);
    for (own, bad) in [
        (OWN, "The study found."),
        (OWN, "Mats increased the yearly silt load by 38.5% compared with no treatment."),
        (OWN, "Mats did not reduce the yearly silt load by 38.5% compared with no treatment."),
        (OWN, "Mats reduced the yearly silt load by 58.6% compared with no treatment."),
        (OWN, "Mats reduced the yearly silt load compared with no treatment."),
        (OWN, "No treatment reduced the yearly silt load by 38.5% compared with mats."),
        (OWN, "Mats reduced the yearly silt load by 38.5% <img src=x> compared with no treatment."),
        (OWN, "The coating reduced rust on steel pipes by 40%."),
        (OWN, "Old mats trapped much less mud than new mats did, especially after a frost."),
        (HEDGED, "Reed mats may delay dredging in various harbours with a narrow mouth."),
        (HEDGED, "Reed mats delay dredging in harbours with a narrow mouth."),
        (HEDGED, "Reed mats may delay dredging in harbours with a narrow mouth and save endangered fish."),
    ] {
        let note = note_by(&rewriting(own, bad)).await;
        assert_eq!(note.account().dropped_count(), 1, "{bad}");
        assert_eq!(shown(&note), copied, "{bad}");
    }
}

#[tokio::test]
async fn a_useless_model_loses_nothing_of_the_note_without_one() {
    let without = shown(&extract(&trial()));
    let outcomes =
        [Ok(Reply::new("Verb, noun.")), Ok(Reply::new("And so").with_stop(Stop::Length)), Err(Fault::NoAnswer)];
    for outcome in outcomes {
        let note = note_by(&small(Scripted::from_fn(move |_| outcome.clone()))).await;
        let page = shown(&note);
        assert!(note.warnings().contains(&Warning::OwnSentences) && !page.contains("VERIFY"));
        assert!(zk_vault::receipts(&without).iter().all(|receipt| page.contains(receipt.words)), "{page}");
        assert_eq!(section(&page, "Main table"), section(&without, "Main table"));
    }
}

#[tokio::test]
async fn every_call_starts_alike_and_holds_one_fenced_passage() {
    let model = rewriting("", "");
    note_by(&model).await;
    let requests = model.requests();
    assert!(requests.iter().all(|request| request.system == requests[0].system && request.schema.is_none()));
    assert!(requests.iter().all(|request| fenced(request, "passages").unwrap().len() < 200));

    let facts = Facts::new(8192).with_parameters(Some(1));
    let estimate = Job::new(&trial(), &Notes::default(), &english()).estimate(facts, facts).unwrap();
    assert_eq!((estimate.reader.calls, estimate.writer.calls), (0, requests.len()));
    assert_eq!(estimate.writer.input_tokens, requests.iter().map(Request::estimated_tokens).sum::<usize>());
}

#[tokio::test]
async fn the_limit_on_calls_holds_and_a_server_that_is_down_fails_the_source() {
    let model = rewriting("", "");
    let note = Job::new(&trial(), &Notes::default(), &english()).write(&model, &model, &Budget::new(3)).await.unwrap();
    assert!(model.requests().len() == 3 && shown(&note).contains("It was given 3 of them"));

    let down = small(Scripted::from_fn(|_| Err(Fault::KeyRejected { message: "no".into() })));
    assert!(write(&trial(), &Notes::default(), &down).await.unwrap_err().stops_run());
}

#[tokio::test]
async fn the_setting_or_else_the_models_size_decides_what_it_is_shown() {
    for (reads, billions, sees_all) in [
        (ModelReads::Auto, Some(9), false),
        (ModelReads::Auto, Some(27), true),
        (ModelReads::Auto, None, true),
        (ModelReads::Passages, Some(27), false),
        (ModelReads::Everything, Some(2), true),
    ] {
        let facts = Facts::new(8192).with_parameters(billions.map(|count: u64| count * 1_000_000_000));
        let model = Scripted::from_fn(|_| Ok(Reply::new(r#"{"summary": ""}"#))).with_facts(facts);
        let mut settings = Notes::default();
        settings.model_reads = reads;
        let page = shown(&write(&trial(), &settings, &model).await.unwrap());
        assert_eq!(model.requests()[0].user.contains("incubated"), sees_all, "{reads:?} {billions:?}");
        assert!(page.contains(if sees_all { "shown the whole text" } else { "shown picked passages" }));
    }
}
