//! Tests through the public API.
#![allow(clippy::unwrap_used, clippy::panic)]

mod asking;
mod cache;
mod counting;
#[cfg(feature = "http")]
mod http;
mod parsing;
#[cfg(feature = "http")]
mod real_model;
mod schemas;

use schemars::JsonSchema;
use serde::Deserialize;
use zk_llm::Request;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Notes {
    /// What the text is about, in a few words.
    #[schemars(length(max = 60))]
    topic: String,
    /// The main points, one short sentence each.
    #[schemars(length(max = 2), inner(length(max = 120)))]
    points: Vec<String>,
}

const NOTES: &str = r#"{"topic": "潮汐", "points": ["One.", "Two."]}"#;

fn notes() -> Notes {
    Notes { topic: "潮汐".into(), points: vec!["One.".into(), "Two.".into()] }
}

fn request() -> Request {
    Request::new("Take notes on the text.", "Spring tides follow the new and the full moon.")
}
