use std::collections::HashMap;
use std::io;
use std::sync::Mutex;

use schemars::JsonSchema;
use serde::Deserialize;
use zk_llm::{Cached, Client, Error, Image, Reply, Request, Schema, Scripted, Stop, Store, ask, ask_text};

use crate::{NOTES, Notes, notes, request};

type Memory = Mutex<HashMap<String, Vec<u8>>>;

fn cut() -> Result<Reply, Error> {
    Ok(Reply::new("{").with_stop(Stop::Length))
}

/// One run of a program, with a model that has only these replies.
async fn run(store: &Memory, replies: &[&str]) -> Result<Notes, Error> {
    ask(&Cached::new(Scripted::replies(replies.iter().copied()), store), request()).await
}

#[tokio::test]
async fn a_usable_reply_is_kept_for_good_under_a_hex_key() {
    let store = Memory::default();
    for replies in [&[NOTES][..], &[], &[]] {
        assert_eq!(run(&store, replies).await, Ok(notes()));
    }
    let keys: Vec<String> = store.into_inner().unwrap().into_keys().collect();
    assert!(matches!(&keys[..], [key] if key.len() == 64 && key.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f'))));
}

#[tokio::test]
async fn a_rerun_after_a_crash_repeats_not_even_the_failed_calls() {
    async fn whole_then_half(model: impl Client) -> Notes {
        assert_eq!(ask::<Notes>(&model, request()).await, Err(Error::Cut));
        ask(&model, Request::new("Take notes.", "The first half.")).await.unwrap()
    }
    let store = Memory::default();
    let model = Scripted::outcomes([cut(), Ok(Reply::new("No.")), Ok(Reply::new(NOTES))]);
    assert_eq!(whole_then_half(Cached::new(&model, &store)).await, notes());
    assert_eq!(whole_then_half(Cached::new(&model, &store)).await, notes());
    assert_eq!(model.requests().len(), 3);
}

#[tokio::test]
async fn a_failure_is_replayed_once_and_then_asked_afresh() {
    let store = Memory::default();
    let failure = run(&store, &["No.", "No."]).await.unwrap_err();
    assert_eq!(run(&store, &[NOTES]).await, Err(failure));
    assert_eq!(run(&store, &[NOTES]).await, Ok(notes()));
}

#[tokio::test]
async fn forgotten_failures_are_asked_afresh_at_once_and_the_rest_is_kept() {
    let store = Memory::default();
    let model = Cached::new(Scripted::outcomes([Ok(Reply::new("Tides.")), cut()]), &store);
    ask_text(&model, request()).await.unwrap();
    assert_eq!(ask::<Notes>(&model, request()).await, Err(Error::Cut));
    model.forget_failures();
    assert_eq!(run(&store, &[NOTES]).await, Ok(notes()));
    assert_eq!(ask_text(&model, request()).await.unwrap(), "Tides.");
}

#[tokio::test]
async fn a_retry_within_one_run_reaches_the_model() {
    let busy = Error::Busy { message: String::new(), retry_after: None };
    let model = Cached::new(Scripted::outcomes([Err(busy.clone()), cut(), Ok(Reply::new(NOTES))]), Memory::default());
    for expected in [Err(busy), Err(Error::Cut), Ok(notes())] {
        assert_eq!(ask(&model, request()).await, expected);
    }
}

#[tokio::test]
async fn a_reply_that_fits_the_schema_but_not_the_type_does_not_stick() {
    #[derive(Deserialize, JsonSchema)]
    struct Host {
        address: std::net::Ipv4Addr,
    }
    let store = Memory::default();
    let bad = r#"{"address": "none"}"#;
    let model = Cached::new(Scripted::replies([bad, bad, r#"{"address": "127.0.0.1"}"#]), &store);
    assert!(ask::<Host>(&model, request()).await.is_err());
    assert!(ask::<Host>(&model, request()).await.unwrap().address.is_loopback());
}

#[tokio::test]
async fn any_difference_in_the_request_or_the_model_is_a_miss() {
    let store = Memory::default();
    let mut with_schema = Request::new("a", "b");
    with_schema.schema = Schema::of::<Notes>().ok();
    for (name, request) in [
        ("one", Request::new("a", "b")),
        ("two", Request::new("a", "b")),
        ("one", Request::new("ab", "")),
        ("one", Request::new("a", "b").with_max_output_tokens(7)),
        ("one", Request::new("a", "b").with_image(Image::new("image/png", [1]))),
        ("one", Request::new("a", "b").with_image(Image::new("image/png", [2]))),
        ("one", with_schema),
    ] {
        let model = Cached::new(Scripted::replies([NOTES]).with_name(name), &store);
        assert!(!model.complete(&request).await.unwrap().cached, "{request:?}");
        assert!(model.complete(&request).await.unwrap().cached, "{request:?}");
    }
}

#[tokio::test]
async fn a_damaged_or_full_store_costs_no_reply() {
    struct Broken;
    impl Store for Broken {
        fn get(&self, _: &str) -> Option<Vec<u8>> {
            Some(br#"{"text": "ha"#.to_vec())
        }
        fn put(&self, _: &str, _: &[u8]) -> io::Result<()> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }
    let model = Cached::new(Scripted::replies([NOTES]), Broken);
    assert_eq!(ask(&model, request()).await, Ok(notes()));
    assert_eq!(model.take_store_error().unwrap().kind(), io::ErrorKind::StorageFull);
}
