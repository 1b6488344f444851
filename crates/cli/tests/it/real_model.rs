//! A real Ollama with a small model, as `scripts/with-model` starts it.

use zk_wiki::vault::{SourceText, receipts};

use crate::sandbox::*;

#[test]
#[ignore = "needs a model server"]
fn every_receipt_of_a_real_models_note_is_in_its_source() {
    let [url, name] = ["ZKWIKI_TEST_MODEL_URL", "ZKWIKI_TEST_MODEL"].map(|key| std::env::var(key).unwrap());
    let sandbox =
        Sandbox::with_settings(&format!("[llm]\nmodel = \"ollama:{name}\"\nurl = \"{url}\"\ntemperature = 0.0"));
    sandbox.write("a.md", article("winter"));
    assert!(sandbox.ok(&["add", "a.md"])["spent"]["output_tokens"].as_u64().unwrap() > 0);
    assert_has(&sandbox.page("log.md"), &[&format!("ingest | ollama:{name} |")]);

    let source = SourceText::from_marked(&sandbox.page("records/the-winter-survey/text.txt"));
    let pages = sandbox.files().into_iter().filter(|(path, _)| path.starts_with("wiki/"));
    let quotes: Vec<String> = pages
        .flat_map(|(_, page)| receipts(&page).iter().map(|receipt| receipt.words.to_owned()).collect::<Vec<_>>())
        .collect();
    assert!(!quotes.is_empty() && quotes.iter().all(|quote| source.as_str().contains(quote)), "{quotes:?}");
    sandbox.assert_sound();
}
