use std::time::Duration;

use serde_json::json;
use zk_llm::{Client, Config, HttpClient, Provider, Think};

use super::mock::Mock;

#[test]
fn a_model_is_provider_colon_name() {
    let config = Config::new(" Ollama: qwen3:8b ").unwrap();
    assert_eq!((config.provider, config.model.as_str()), (Provider::Ollama, "qwen3:8b"));
    for typed in ["qwen3:8b", "ollama", "openai: ", "ollama:a\nb", ""] {
        assert!(Config::new(typed).unwrap_err().to_string().contains("is not PROVIDER:NAME"), "{typed}");
    }
}

#[test]
fn think_is_a_word_or_a_boolean() {
    let parsed: Vec<Think> = serde_json::from_value(json!([false, "off", true, "High"])).unwrap();
    assert_eq!(parsed, [Think::Off, Think::Off, Think::On, Think::High]);
    assert!("lots".parse::<Think>().is_err());
}

#[tokio::test]
async fn an_unusable_setting_is_named() {
    let mock = Mock::start(Provider::Anthropic, []).await;
    let refused = |edit: fn(&mut Config), named: &str| {
        let mut config = mock.config();
        edit(&mut config);
        let message = HttpClient::new(config).unwrap_err().to_string();
        assert!(message.contains(named), "{message}");
    };
    refused(|config| config.url = Some("ftp://example.org".into()), "not an http or https URL");
    refused(|config| config.url = Some(String::new()), "not an http or https URL");
    refused(|config| config.context_tokens = Some(8), "`context_tokens`");
    refused(|config| config.temperature = Some(f64::NAN), "between 0 and 2");
    refused(|config| config.temperature = Some(0.5), "takes no `temperature`");
    refused(|config| config.timeout = Duration::ZERO, "`timeout`");
    refused(|config| config.concurrency = Some(0), "`concurrency`");
    refused(|config| config.local_hosts = vec!["two words".into()], "`local_hosts`");
    refused(|config| drop(config.extra_body.insert("model".into(), json!("other"))), "may not set `model`");
    refused(|config| drop(config.extra_body.insert("options".into(), json!({"num_ctx": 9}))), "`options.num_ctx`");
}

#[tokio::test]
async fn the_fingerprint_changes_with_what_shapes_a_reply_and_nothing_else() {
    let mock = Mock::start(Provider::Ollama, []).await;
    let plain = mock.client().fingerprint();
    assert_eq!(mock.client().name(), "ollama:m");
    assert_eq!(mock.client_with(|config| config.timeout = Duration::MAX).fingerprint(), plain);
    assert_ne!(mock.client_with(|config| config.temperature = Some(0.1)).fingerprint(), plain);
    assert_ne!(mock.client_with(|config| config.think = Some(Think::On)).fingerprint(), plain);
}
