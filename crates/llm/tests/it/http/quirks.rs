//! What holds for one provider.

use serde_json::json;
use zk_llm::{Client, Error, Provider, Request, Think, ask, ask_text};

use super::dialects::{closing, error, event, reply, thought};
use super::mock::{Answer, Mock, shown};
use crate::{NOTES, Notes, notes, request};

#[tokio::test]
async fn a_field_that_the_server_refuses_is_left_out_from_then_on() {
    let provider = Provider::OpenAi;
    for (refusal, field) in [
        ("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", "/max_tokens"),
        ("Unknown name \"stream_options\"", "/stream_options"),
        (
            "In response_format, maxItems is not permitted",
            "/response_format/json_schema/schema/properties/points/maxItems",
        ),
        ("This response_format type is unavailable now", "/response_format"),
    ] {
        let mock =
            Mock::start(provider, [Answer::new(400, error(provider, refusal)), reply(provider, NOTES, "stop")]).await;
        let model = mock.client();
        for _ in 0..2 {
            assert_eq!(ask(&model, request()).await, Ok(notes()));
        }
        let prompts = mock.prompts();
        let sent: Vec<bool> = prompts.iter().map(|body| body.pointer(field).is_some()).collect();
        assert_eq!(sent, [true, false, false], "{field}");
        assert_eq!(prompts[2].get("max_tokens").or(prompts[2].get("max_completion_tokens")), Some(&json!(1024)));
    }
}

#[tokio::test]
async fn a_refusal_that_leaving_out_does_not_cure_is_an_error() {
    let provider = Provider::OpenAi;
    let mock = Mock::start(provider, [Answer::new(400, error(provider, "bad response_format: maxItems"))]).await;
    assert!(matches!(ask::<Notes>(&mock.client(), request()).await, Err(Error::Rejected { .. })));
    assert_eq!(mock.prompts().len(), 3);
}

#[tokio::test]
async fn json_that_arrives_as_reasoning_is_the_answer() {
    let provider = Provider::OpenAi;
    let mock = Mock::start(provider, [Answer::stream(vec![thought(provider, NOTES), closing(provider, "stop")])]).await;
    assert_eq!(ask(&mock.client(), request()).await, Ok(notes()));
    assert_eq!(ask_text(&mock.client(), request()).await, Err(Error::NoAnswer));
}

#[tokio::test]
async fn every_way_of_declining_is_a_refusal() {
    let openai = Provider::OpenAi;
    let declined = event(openai, &json!({"choices": [{"delta": {"content": null, "refusal": "No."}}]}));
    for (provider, answer) in [
        (openai, Answer::stream(vec![declined, closing(openai, "stop")])),
        (openai, reply(openai, "No.", "content_filter")),
        (Provider::Anthropic, reply(Provider::Anthropic, "No.", "refusal")),
    ] {
        let mock = Mock::start(provider, [answer]).await;
        assert_eq!(ask_text(&mock.client(), request()).await, Err(Error::Refused { message: "No.".into() }));
    }
}

#[tokio::test]
async fn ollama_reasons_only_when_asked_or_when_it_must() {
    for (architecture, think, sent) in
        [("qwen3", None, json!(false)), ("qwen3", Some(Think::On), json!(true)), ("gptoss", None, json!("low"))]
    {
        let shown = json!({"capabilities": ["thinking"], "model_info": {"general.architecture": architecture}});
        let mock = Mock::start(Provider::Ollama, [reply(Provider::Ollama, "Tides.", "stop")]).await;
        let mock = mock.route("/api/show", Answer::new(200, shown));
        ask_text(&mock.client_with(|config| config.think = think), request()).await.unwrap();
        assert_eq!(mock.prompts()[0]["think"], sent);
    }
}

#[tokio::test]
async fn a_prompt_that_ollama_might_cut_is_not_sent_by_any_route() {
    for provider in super::PROVIDERS {
        let mock = Mock::start(provider, []).await.route("/api/show", Answer::new(200, shown()));
        let outcome = mock.client().complete(&Request::new("", "潮".repeat(9000))).await;
        assert!(matches!(outcome, Err(Error::ContextOverflow { .. })), "{outcome:?}");
        assert!(mock.prompts().is_empty());
    }
}

#[tokio::test]
async fn a_reply_to_a_prompt_that_an_old_ollama_cut_is_discarded() {
    let body = json!({"message": {"content": NOTES}, "done": true, "prompt_eval_count": 8192});
    let mock = Mock::start(Provider::Ollama, [Answer::new(200, body)]).await;
    assert!(matches!(mock.client().complete(&request()).await, Err(Error::ContextOverflow { .. })));
}
