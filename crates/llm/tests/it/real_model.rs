//! Against the server that `scripts/with-model` starts.

use std::env;

use zk_llm::{Client, Config, Error, HttpClient, Image, Request, Schema, Stop, ask, ask_text};

use crate::{Notes, request};

const PROVIDERS: [&str; 3] = ["ollama", "openai", "anthropic"];
/// One size for every test, since a change reloads the model. It is also that of Ollama's compatible routes.
const CONTEXT: usize = 4096;

fn config(provider: &str) -> Config {
    let variable = |name| env::var(name).expect("run this under scripts/with-model");
    let mut config = Config::new(&format!("{provider}:{}", variable("ZKWIKI_TEST_MODEL"))).unwrap();
    config.url = Some(variable("ZKWIKI_TEST_MODEL_URL"));
    config.context_tokens = Some(CONTEXT);
    config.temperature = (provider != "anthropic").then_some(0.0);
    config
}

fn client(provider: &str) -> HttpClient {
    HttpClient::new(config(provider)).unwrap()
}

#[tokio::test]
#[ignore = "needs a model server"]
async fn the_model_is_local_and_its_context_is_capped_by_its_training() {
    for provider in PROVIDERS {
        let mut config = config(provider);
        config.context_tokens = Some(1_000_000);
        let model = HttpClient::new(config).unwrap();
        let facts = model.facts().await.unwrap();
        assert_eq!((facts.context_tokens, facts.vision, facts.local), (8192, false, true), "{provider}");
        let with_image = request().with_image(Image::new("image/png", [0]));
        assert!(matches!(model.complete(&with_image).await, Err(Error::NoVision { .. })));
    }
}

#[tokio::test]
#[ignore = "needs a model server"]
async fn the_server_enforces_the_schema_with_its_order_and_bounds() {
    for provider in ["ollama", "openai"] {
        let model = client(provider);
        let request = Request::new("List five points.", "Tides follow the moon. They rise twice a day.");
        let reply = model.complete(&request.clone().with_schema(Schema::of::<Notes>().unwrap())).await.unwrap();
        let raw: serde_json::Map<_, _> = serde_json::from_str(&reply.text).unwrap();
        assert_eq!(raw.keys().collect::<Vec<_>>(), ["topic", "points"], "{provider}");
        assert!(raw["points"].as_array().unwrap().len() <= 2, "{provider}: {}", reply.text);
        assert!(!ask::<Notes>(&model, request).await.unwrap().topic.is_empty());
    }
}

#[tokio::test]
#[ignore = "needs a model server"]
async fn the_output_cap_cuts_a_reply_and_tokens_are_counted() {
    for provider in PROVIDERS {
        let request = Request::new("", "Write a long story about the sea.").with_max_output_tokens(3);
        let reply = client(provider).complete(&request).await.unwrap();
        let usage = reply.usage.unwrap();
        assert_eq!((reply.stop, usage.output_tokens), (Stop::Length, 3), "{provider}");
        assert!(usage.input_tokens > 8 && !reply.text.is_empty(), "{provider}");
    }
}

#[tokio::test]
#[ignore = "needs a model server"]
async fn the_server_refuses_an_overflow_that_our_estimate_misses() {
    let request = Request::new("", "qzxjvk ".repeat(CONTEXT / 3));
    assert!(request.estimated_tokens() < CONTEXT);
    let error = ask_text(&client("ollama"), request).await.unwrap_err();
    assert!(matches!(&error, Error::ContextOverflow { message } if message.contains("HTTP 400")), "{error}");
}

#[tokio::test]
#[ignore = "needs a model server"]
async fn a_model_that_is_not_there_stops_the_run() {
    for provider in PROVIDERS {
        let mut config = config(provider);
        config.model = "absent".into();
        let error = ask_text(&HttpClient::new(config).unwrap(), request()).await.unwrap_err();
        assert!(matches!(error, Error::ModelUnavailable { .. }), "{provider}: {error}");
    }
}
