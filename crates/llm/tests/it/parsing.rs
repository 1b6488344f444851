use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use zk_llm::{Error, Schema};

use crate::{NOTES, Notes, notes};

fn parse(reply: &str) -> Result<Notes, Error> {
    Schema::of::<Notes>().unwrap().parse(reply)
}

#[test]
fn the_object_is_found_among_other_things() {
    for reply in [
        format!("```json\n{NOTES}\n```"),
        format!(".{NOTES}"),
        format!("\u{feff}Here is the {{set}} of \"notes {{:\n{NOTES}\nAnything else? }}"),
        format!(r#"<think>{{"topic": "draft", "points": []}}</think>{NOTES}"#),
        format!(r#"For {{"type": "object"}} I give {NOTES}"#),
        format!("[{NOTES}]"),
        r#"{"topic": "潮汐", "points": ["One.", "Two.", ], }"#.into(),
        r#"{"extra": 1, "points": ["One.", "Two.", "Three.", 4], "topic": "潮汐"}"#.into(),
    ] {
        assert_eq!(parse(&reply), Ok(notes()), "{reply}");
    }
}

#[test]
fn slips_inside_a_string_are_mended() {
    let reply = "{\"topic\": \"a\nb \\alpha \\underline \\u00e9 it\\'s ,] </think>\", \"points\": []}";
    assert_eq!(parse(reply).unwrap().topic, "a\nb \\alpha \\underline é it's ,] </think>");
}

#[test]
fn nothing_is_filled_in() {
    for reply in [r#"{"topic": "x", "points": ["One."#, r#"{"topic": "x"}"#, r#"{"topic": null, "points": []}"#, "[]"] {
        assert!(matches!(parse(reply), Err(Error::InvalidReply { .. })), "{reply}");
    }
}

#[test]
fn an_over_long_string_is_kept_whole() {
    let topic = "long ".repeat(50);
    assert_eq!(parse(&json!({"topic": topic, "points": []}).to_string()).unwrap().topic, topic);
}

#[test]
fn defaults_may_be_missing_but_not_all_and_bounds_hold() {
    #[derive(Debug, Default, Deserialize, JsonSchema)]
    #[serde(default)]
    struct Verdict {
        #[schemars(range(min = 0.0, max = 1.0))]
        score: f64,
        notes: Option<Notes>,
    }
    let parse = |reply| Schema::of::<Verdict>().unwrap().parse::<Verdict>(reply);
    assert_eq!(parse(r#"{"score": 0.5}"#).unwrap().score, 0.5);
    assert_eq!(parse(r#"{"notes": {"topic": "潮汐", "points": ["One.", "Two.", "3"]}}"#).unwrap().notes, Some(notes()));
    assert!(parse(r#"{"score": 7}"#).is_err());
    assert!(parse(r#"{"verdict": {"score": 0.5}}"#).is_err());
}

#[test]
fn deep_nesting_is_an_invalid_reply() {
    let reply = format!(r#"{{"topic": {}{}}}"#, "[".repeat(50_000), "]".repeat(50_000));
    assert!(matches!(parse(&reply), Err(Error::InvalidReply { .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn valid_json_survives_repair(topic in r#"(\PC|[{}\[\],"\\\n]|</think>){0,30}"#, before in "[^{<\\[]{0,20}", after in ".{0,20}") {
        let reply = format!("{before}{:#}{after}", json!({"topic": topic, "points": [topic]}));
        prop_assert_eq!(parse(&reply), Ok(Notes { points: vec![topic.clone()], topic }));
    }

    #[test]
    fn debris_is_an_invalid_reply(reply in r#"([{}\[\],:"\\u0é\n]|<think>|</think>|\{"topic"){0,40}"#) {
        let is_invalid = matches!(parse(&reply), Err(Error::InvalidReply { .. }));
        prop_assert!(is_invalid);
    }
}
