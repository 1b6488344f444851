//! Rewrites a JSON Schema into the subset that every provider takes.

use serde_json::{Map, Value, json};

/// Keywords that are checked here and never sent, since some provider refuses each.
const UNSENT: [&str; 8] =
    ["description", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "pattern", "multipleOf"];
const SENT: [&str; 6] = ["type", "enum", "required", "minItems", "maxItems", "maxLength"];
const UNPORTABLE: [(&str, &str); 4] = [
    ("$ref", "is recursive or a reference"),
    ("prefixItems", "is a tuple"),
    ("allOf", "is an intersection"),
    ("patternProperties", "is a map"),
];
/// OpenAI takes ten levels of objects; each may sit in a list and be optional.
const MAX_DEPTH: usize = 30;
/// A grammar spells out each repetition, and llama.cpp refuses one with 2,000. A looser bound stops no run-on anyway.
const LARGEST_SENT_BOUND: u64 = 1000;

/// Keeps the keywords that we understand, and refuses shapes that cannot be sent.
pub(super) fn simplify_root(schema: &Value) -> Result<Value, String> {
    let plain = simplify(schema, "the reply", 0)?;
    if plain["type"] != "object" {
        return Err("the reply is not an object".into());
    }
    Ok(plain)
}

fn simplify(schema: &Value, place: &str, depth: usize) -> Result<Value, String> {
    let refuse = |why: &str| Err(format!("{place} {why}"));
    if depth > MAX_DEPTH {
        return refuse("is nested too deeply");
    }
    if let Some((_, why)) = UNPORTABLE.iter().find(|(keyword, _)| schema.get(keyword).is_some()) {
        return refuse(why);
    }
    let keywords = SENT.iter().chain(&UNSENT);
    let mut plain: Value = keywords.filter_map(|&keyword| Some((keyword, schema.get(keyword)?.clone()))).collect();
    if let Some(constant) = schema.get("const") {
        plain["enum"] = json!([constant]);
    }
    if has_type(schema, "array") {
        plain["items"] = simplify(&schema["items"], place, depth + 1)?;
    }
    if has_type(schema, "object") {
        let fields = schema["properties"].as_object().filter(|fields| !fields.is_empty());
        let Some(fields) = fields.filter(|_| !schema["additionalProperties"].is_object()) else {
            return refuse("is a map, or has no fields");
        };
        let simplified =
            |(name, field): (&String, _)| Ok((name.clone(), simplify(field, &format!("`{name}`"), depth + 1)?));
        plain["properties"] = fields.iter().map(simplified).collect::<Result<Map<_, _>, String>>()?.into();
    }
    if let Some(branches) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        let branches = branches.iter().map(|branch| simplify(branch, place, depth + 1));
        set_union(&mut plain, branches.collect::<Result<_, _>>()?);
    }
    if ["type", "enum", "anyOf"].iter().all(|keyword| plain.get(keyword).is_none()) {
        return refuse("has no type");
    }
    Ok(split_off_null(plain))
}

/// Providers agree on a list of types only for plain values, so an optional object, list or choice becomes a union.
fn split_off_null(mut schema: Value) -> Value {
    let is_plain = ["properties", "items", "enum"].iter().all(|keyword| schema.get(keyword).is_none());
    let kind = match schema["type"].as_array().map(Vec::as_slice) {
        Some([kind, null]) if null == "null" && !is_plain => kind.clone(),
        _ => return schema,
    };
    schema["type"] = kind;
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    let description = schema.get("description").cloned().unwrap_or_else(|| "".into());
    json!({"anyOf": [schema, {"type": "null"}], "description": description})
}

/// schemars writes an enum whose variants have doc comments as a union; it is sent as the plain choice that it is.
fn set_union(plain: &mut Value, branches: Vec<Value>) {
    if !branches.iter().all(|branch| branch["type"] == "string" && branch["enum"].is_array()) {
        plain["anyOf"] = branches.into();
        return;
    }
    let meanings = branches.iter().filter_map(|b| Some(format!("{}: {}", b["enum"][0], b["description"].as_str()?)));
    let description: Vec<String> =
        plain["description"].as_str().map(str::to_owned).into_iter().chain(meanings).collect();
    plain["type"] = "string".into();
    plain["enum"] = branches.iter().filter_map(|branch| branch["enum"].as_array()).flatten().cloned().collect();
    plain["description"] = description.join(" ").into();
}

pub(super) fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|names| names.iter().any(|each| each == name))
}

/// Makes the form that is sent: every field required, and no others allowed.
pub(super) fn strict(plain: &Value) -> Value {
    let mut strict = without(plain, &UNSENT);
    visit(&mut strict, &|node| {
        node.retain(|_, value| value.as_u64().is_none_or(|bound| bound <= LARGEST_SENT_BOUND));
        if let Some(fields) = node.get("properties").and_then(Value::as_object) {
            let names: Value = fields.keys().cloned().collect();
            node.insert("required".into(), names);
            node.insert("additionalProperties".into(), false.into());
        }
    });
    strict
}

pub(super) fn without(schema: &Value, keywords: &[&str]) -> Value {
    let mut schema = schema.clone();
    visit(&mut schema, &|node| node.retain(|keyword, _| !keywords.contains(&keyword.as_str())));
    schema
}

/// Edits every subschema. A field that happens to be named like a keyword is not one.
fn visit(schema: &mut Value, edit: &impl Fn(&mut Map<String, Value>)) {
    let Value::Object(node) = schema else { return };
    edit(node);
    for (keyword, child) in node {
        match (keyword.as_str(), child) {
            ("properties", Value::Object(fields)) => fields.values_mut().for_each(|field| visit(field, edit)),
            ("anyOf", Value::Array(branches)) => branches.iter_mut().for_each(|branch| visit(branch, edit)),
            ("items", items) => visit(items, edit),
            _ => {}
        }
    }
}
