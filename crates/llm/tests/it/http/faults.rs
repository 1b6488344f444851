//! Errors in the shapes that real servers give them.

use serde_json::{Value, json};
use zk_llm::{Client, Provider, Recovery};

use super::mock::{Answer, Mock};
use crate::request;

fn coded(code: impl Into<Value>, message: &str) -> Value {
    json!({"error": {"code": code.into(), "message": message}})
}

fn typed(kind: &str, message: &str) -> Value {
    json!({"type": "error", "error": {"type": kind, "message": message}})
}

#[tokio::test]
async fn each_is_sorted_by_what_to_do_next() {
    use Recovery::{Retry, Shrink, Skip, Stop};
    let exhausted =
        |quota| json!([{"error": {"code": 429, "message": "You exceeded your current quota", "details": [quota]}}]);
    let spend_cap = json!({"error": {"message": "Limit", "details": {"error_code": "enforced_spend_limit_reached"}}});
    let cases = [
        (400, json!({"error": "the input length exceeds the context length"}), "ContextOverflow", Shrink),
        (400, typed("exceed_context_size_error", "too big"), "ContextOverflow", Shrink),
        (500, typed("server_error", "Context size has been exceeded."), "ContextOverflow", Shrink),
        (400, json!({"object": "error", "message": "maximum context length is 8"}), "ContextOverflow", Shrink),
        (400, typed("invalid_request_error", "prompt is too long: 9 > 8"), "ContextOverflow", Shrink),
        (429, coded("rate_limit_exceeded", "Request too large for m"), "ContextOverflow", Shrink),
        (401, typed("authentication_error", "no"), "KeyRejected", Stop),
        (403, typed("permission_error", "no"), "KeyRejected", Stop),
        (400, json!([coded(400, "API key not valid.")]), "KeyRejected", Stop),
        (429, coded("insufficient_quota", "no"), "QuotaSpent", Stop),
        (429, coded("project_spend_limit_exceeded", "no"), "QuotaSpent", Stop),
        (429, spend_cap, "QuotaSpent", Stop),
        (400, typed("invalid_request_error", "Your credit balance is too low"), "QuotaSpent", Stop),
        (200, coded(402, "Insufficient credits"), "QuotaSpent", Stop),
        (429, exhausted("RequestsPerDayPerProject"), "QuotaSpent", Stop),
        (429, exhausted("RequestsPerMinutePerProject"), "Busy", Retry),
        (429, coded("slow_down", "no"), "Busy", Retry),
        (200, typed("overloaded_error", "Overloaded"), "Busy", Retry),
        (404, json!({"error": "model 'm' not found"}), "ModelUnavailable", Stop),
        (404, typed("not_found_error", "model: m"), "ModelUnavailable", Stop),
        (500, json!({"error": "model requires more system memory (9 GiB)"}), "ModelUnavailable", Stop),
        (400, coded("unsupported_value", "'temperature' does not support 0"), "Settings", Stop),
        (400, json!({"error": "\"m\" does not support thinking"}), "Settings", Stop),
        (403, coded(403, "Your input was flagged"), "Refused", Skip),
        (500, coded(500, "image input is not supported"), "NoVision", Skip),
        (422, json!({"detail": "cannot decode the picture"}), "Rejected", Skip),
    ];
    let mock = Mock::start(Provider::OpenAi, cases.iter().map(|(status, body, ..)| Answer::new(*status, body))).await;
    let model = mock.client();
    for (_, body, variant, recovery) in &cases {
        let error = model.complete(&request()).await.unwrap_err();
        assert!(format!("{error:?}").starts_with(variant) && error.recovery() == *recovery, "{body}: {error:?}");
    }
}

#[tokio::test]
async fn a_servers_words_are_shown_short_and_inert() {
    let noisy = format!("a\x1b]0;b\x07\r\nc\u{202e} {}", "x".repeat(100_000));
    let mock = Mock::start(Provider::OpenAi, [Answer::new(502, "<html>Bad</html>"), Answer::new(500, noisy)]).await;
    let message = async || mock.client().complete(&request()).await.unwrap_err().to_string();
    assert_eq!(message().await, "the model server cannot answer now: a web page (HTTP 502)");
    let shown = message().await;
    assert!(shown.contains("a ]0;b c xxx") && shown.ends_with("x… (HTTP 500)") && shown.len() < 500, "{shown}");
}
