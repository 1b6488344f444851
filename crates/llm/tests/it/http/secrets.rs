use zk_llm::{Client, Error, HttpClient, Provider, ask_text};

use super::PROVIDERS;
use super::dialects::{error, event, reply};
use super::mock::{Answer, Mock};
use crate::request;

const KEY: &str = "made-up-Zq81vXw93Lk72Pp64";

#[tokio::test]
async fn the_key_is_sent_in_one_header_and_no_echo_of_it_comes_out() {
    for provider in PROVIDERS {
        let answers = [
            Answer::new(401, error(provider, &format!("Incorrect key: {KEY}."))),
            Answer::new(401, error(provider, &format!("Incorrect key: {}****{}", &KEY[..12], &KEY[21..]))),
            Answer::new(500, format!("{} Bearer {KEY}", "x".repeat(380))),
            Answer::new(200, event(provider, &error(provider, KEY))),
            Answer::new(302, "").header("location", &format!("/login?key={KEY}")),
            reply(provider, "Tides.", KEY),
            reply(provider, &format!("Your key is {KEY}."), "stop"),
        ];
        let mock = Mock::start(provider, answers.clone()).await;
        let model = HttpClient::with_key(mock.config(), &format!("\"{KEY}\"\r\n")).unwrap();
        for _ in answers {
            let shown = format!("{:?} {model:?} {}", ask_text(&model, request()).await, model.fingerprint());
            assert!(shown.contains("[key]") && !shown.contains("Zq81") && !shown.contains("Pp64"), "{shown}");
        }
        for seen in mock.seen() {
            assert!(seen.head.contains(&format!("authorization: Bearer {KEY}\r\n")));
            assert_eq!(seen.head.matches(KEY).count(), 1);
            assert_eq!(seen.head.contains("anthropic-version: "), provider == Provider::Anthropic);
        }
        assert_eq!(model.fingerprint(), mock.client().fingerprint());
    }
}

#[tokio::test]
async fn the_key_comes_from_the_named_variable_and_by_default_there_is_none() {
    let mock = Mock::start(Provider::Ollama, []).await;
    mock.client().facts().await.unwrap();
    // Cargo sets this variable for every test.
    mock.client_with(|config| config.key_env = Some("CARGO_PKG_NAME".into())).facts().await.unwrap();
    let heads: Vec<_> = mock.seen().into_iter().map(|seen| seen.head).collect();
    assert!(!heads[0].contains("authorization") && heads[1].contains("Bearer zk-llm\r\n"));

    let mut config = mock.config();
    config.key_env = Some("ZK_LLM_TEST_UNSET".into());
    assert_eq!(HttpClient::new(config).unwrap_err(), Error::KeyMissing { variable: "ZK_LLM_TEST_UNSET".into() });
}

#[tokio::test]
async fn a_key_pasted_into_the_wrong_setting_is_refused_and_not_shown() {
    let mock = Mock::start(Provider::OpenAi, []).await;
    let mut configs = [(); 3].map(|()| mock.config());
    configs[0].key_env = Some(KEY.into());
    configs[1].url = Some(format!("{}/v1?key={KEY}", mock.url));
    configs[2].url = Some(mock.url.replace("://", &format!("://me:{KEY}@")));
    for config in configs {
        let shown = format!("{config:?} {:?}", HttpClient::new(config.clone()).unwrap_err());
        assert!(shown.contains("Settings") && !shown.contains("Zq81"), "{shown}");
    }
}

#[tokio::test]
async fn a_stand_in_key_hides_no_other_word() {
    let provider = Provider::OpenAi;
    let answers = [Answer::new(401, error(provider, "expired key 'x'")), reply(provider, "Solve for x.", "stop")];
    let model = HttpClient::with_key(Mock::start(provider, answers).await.config(), "x").unwrap();
    let rejected = Error::KeyRejected { message: "expired key [key] (HTTP 401)".into() };
    assert_eq!(ask_text(&model, request()).await, Err(rejected));
    assert_eq!(ask_text(&model, request()).await.unwrap(), "Solve for x.");
}
