//! The same reply as each provider would send it.

use serde_json::{Value, json};
use zk_llm::Provider;

use super::mock::Answer;

pub(super) fn event(provider: Provider, data: &Value) -> String {
    match provider {
        Provider::Ollama => format!("{data}\n"),
        Provider::OpenAi => format!("data: {data}\n\n"),
        _ => format!("event: {}\ndata: {data}\n\n", data["type"].as_str().unwrap()),
    }
}

/// The event before the first token.
pub(super) fn opening(provider: Provider) -> String {
    let usage =
        json!({"input_tokens": 5, "cache_read_input_tokens": 4, "cache_creation_input_tokens": 2, "output_tokens": 1});
    let data = match provider {
        Provider::Ollama => return String::new(),
        Provider::OpenAi => json!({"choices": [{"delta": {"role": "assistant", "content": null}}]}),
        _ => json!({"type": "message_start", "message": {"content": [], "stop_reason": null, "usage": usage}}),
    };
    event(provider, &data)
}

pub(super) fn token(provider: Provider, text: &str) -> String {
    let data = match provider {
        Provider::Ollama => json!({"message": {"content": text}, "done": false}),
        Provider::OpenAi => json!({"choices": [{"delta": {"content": text}, "finish_reason": null}], "usage": null}),
        _ => json!({"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}}),
    };
    event(provider, &data)
}

pub(super) fn thought(provider: Provider, text: &str) -> String {
    let data = match provider {
        Provider::Ollama => json!({"message": {"content": "", "thinking": text}, "done": false}),
        Provider::OpenAi => json!({"choices": [{"delta": {"reasoning_content": text}}]}),
        _ => json!({"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": text}}),
    };
    event(provider, &data)
}

/// The last events, which bring the counts to 11 tokens in and 7 out.
pub(super) fn closing(provider: Provider, reason: &str) -> String {
    let data = match provider {
        Provider::Ollama => {
            vec![json!({"done": true, "done_reason": reason, "prompt_eval_count": 11, "eval_count": 7})]
        }
        Provider::OpenAi => vec![
            json!({"choices": [{"delta": {}, "finish_reason": reason}]}),
            json!({"choices": [], "usage": {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}}),
        ],
        _ => {
            let reason = reason.replace("stop", "end_turn").replace("length", "max_tokens");
            let delta =
                json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 7}});
            vec![delta, json!({"type": "message_stop"})]
        }
    };
    let done = if provider == Provider::OpenAi { "data: [DONE]\n\n" } else { "" };
    data.iter().map(|data| event(provider, data)).collect::<String>() + done
}

pub(super) fn reply(provider: Provider, text: &str, reason: &str) -> Answer {
    let tokens = text.split_inclusive(' ').map(|word| token(provider, word));
    Answer::stream([opening(provider)].into_iter().chain(tokens).chain([closing(provider, reason)]).collect())
}

pub(super) fn error(provider: Provider, message: &str) -> Value {
    match provider {
        Provider::Ollama => json!({"error": message}),
        Provider::OpenAi => json!({"error": {"message": message, "type": "server_error", "code": null}}),
        _ => json!({"type": "error", "error": {"type": "api_error", "message": message}}),
    }
}
