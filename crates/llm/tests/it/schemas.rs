#![expect(dead_code, reason = "only the schemas of these types are used")]

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use zk_llm::{Error, Request, Schema};

#[derive(Deserialize, JsonSchema)]
struct Reading {
    /// One line, with no <b> tags.
    title: String,
    #[schemars(length(min = 1, max = 4))]
    terms: Vec<Term>,
    /// A field that is named like a keyword.
    description: Option<String>,
    #[serde(default)]
    #[schemars(length(max = 5000))]
    pages: Vec<u8>,
    best: Option<Term>,
}

#[derive(Deserialize, JsonSchema)]
struct Term {
    #[schemars(length(max = 40))]
    name: String,
    kind: Kind,
    defined: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// An idea.
    Concept,
    /// A person or a body.
    Entity,
}

#[test]
fn a_struct_becomes_a_portable_schema_in_its_own_order() {
    let schema = Schema::of::<Reading>().unwrap();
    insta::assert_snapshot!("sent", format!("{:#}", schema.json()));
    let unbounded = schema.json_without_bounds().to_string();
    assert!(["minItems", "maxItems", "maxLength"].iter().all(|bound| !unbounded.contains(bound)), "{unbounded}");
}

#[test]
fn the_prompt_describes_it_without_tags() {
    let system = Request::new("Read.", "").with_schema(Schema::of::<Reading>().unwrap()).system;
    assert!(!system.contains(['<', '>']));
    insta::assert_snapshot!("described", system);
}

#[test]
fn shapes_that_some_provider_refuses_are_named() {
    #[derive(Deserialize, JsonSchema)]
    struct Tree {
        children: Vec<Tree>,
    }
    #[derive(Deserialize, JsonSchema)]
    struct Holder<T> {
        field: T,
    }
    for (schema, problem) in [
        (Schema::of::<Vec<String>>(), "the reply is not an object"),
        (Schema::of::<Tree>(), "`children` is recursive or a reference"),
        (Schema::of::<Holder<HashMap<String, u8>>>(), "`field` is a map, or has no fields"),
        (Schema::of::<Holder<(u8, String)>>(), "`field` is a tuple"),
        (Schema::of::<Holder<serde_json::Value>>(), "`field` has no type"),
        (Schema::from_json(&json!(7)), "the reply has no type"),
    ] {
        assert_eq!(schema.unwrap_err(), Error::Schema { problem: problem.into() });
    }
}

#[test]
fn a_short_list_is_refused_unless_it_is_allowed() {
    let tags = json!({"type": "array", "items": {"type": "string"}, "minItems": 2});
    let strict = Schema::from_json(&json!({"type": "object", "properties": {"tags": tags}})).unwrap();
    let lenient = strict.clone().allowing_short_lists().unwrap();
    let parses = |schema: &Schema| schema.parse::<serde_json::Value>(r#"{"tags": ["sea"]}"#).is_ok();
    assert!(!parses(&strict) && parses(&lenient) && lenient.json() == strict.json());
}
