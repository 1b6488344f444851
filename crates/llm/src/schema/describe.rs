//! Puts a schema into words. An outline is shorter than JSON Schema, and a small model does not copy it as its answer.

use serde_json::Value;

use super::portable::has_type;

pub(super) fn describe(root: &Value) -> String {
    let mut text = String::from("Reply with one JSON object and nothing else. Its fields, in order:");
    list_fields(root, 0, &mut text);
    without_tags(&text)
}

/// Keeps a schema's words from reading as a fence or a chat marker. The escapes are JSON's, so a choice stays exact.
pub(super) fn without_tags(text: &str) -> String {
    text.replace('<', "\\u003c").replace('>', "\\u003e")
}

fn list_fields(schema: &Value, depth: usize, text: &mut String) {
    let indent = "  ".repeat(depth);
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        *text += &format!("\n{indent}- {} ({})", Value::from(name.as_str()), kind(field));
        if let Some(description) = field["description"].as_str().filter(|description| !description.is_empty()) {
            *text += &format!(": {}", description.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        list_fields(field, depth + 1, text);
    }
    if let Some(items) = schema.get("items") {
        list_fields(items, depth, text);
    }
    let branches = schema["anyOf"].as_array().into_iter().flatten();
    for (at, branch) in branches.filter(|branch| has_type(branch, "object") || has_type(branch, "array")).enumerate() {
        if at > 0 {
            *text += &format!("\n{indent}or instead:");
        }
        list_fields(branch, depth, text);
    }
}

fn kind(schema: &Value) -> String {
    if let Some(choices) = schema["enum"].as_array() {
        return format!("one of {}", choices.iter().map(Value::to_string).collect::<Vec<_>>().join(", "));
    }
    let kinds: Vec<String> = match (&schema["anyOf"], &schema["type"]) {
        (Value::Array(branches), _) => branches.iter().map(kind).collect(),
        (_, Value::Array(names)) => names.iter().map(|name| bounded_kind(name, schema)).collect(),
        (_, name) => vec![bounded_kind(name, schema)],
    };
    kinds.join(" or ")
}

fn bounded_kind(name: &Value, schema: &Value) -> String {
    let range = |least, most| match (schema.get(least), schema.get(most)) {
        (Some(least), Some(most)) => Some(format!("{least} to {most}")),
        (Some(least), None) => Some(format!("at least {least}")),
        (None, Some(most)) => Some(format!("at most {most}")),
        (None, None) => None,
    };
    match name.as_str().unwrap_or_default() {
        "array" => match range("minItems", "maxItems") {
            Some(range) => format!("list of {range}, each {}", kind(&schema["items"])),
            None => format!("list, each {}", kind(&schema["items"])),
        },
        "string" => {
            range("minLength", "maxLength").map_or("string".into(), |range| format!("string of {range} characters"))
        }
        "boolean" => "true or false".into(),
        "object" => "an object".into(),
        "null" => "null".into(),
        number => range("minimum", "maximum").map_or(number.into(), |range| format!("{number}, {range}")),
    }
}
