//! `search`, `ask`, `chat`, `capture` and `review`.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::server::Model;

const FIRST: &str = "A quay floods when a storm surge meets a spring tide.";
const SECOND: &str = "The quay floods on winter nights, when a storm surge comes with the spring tide.";

fn with_paper() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["add", PAPER]);
    sandbox
}

fn capture_twice(sandbox: &Sandbox, mode: &str) -> (String, Value) {
    let first = sandbox.ok(&["capture", "--question", "Why does the quay flood?", "--answer", FIRST]);
    let second =
        sandbox.ok(&["capture", "--question", "When does the quay flood?", "--answer", SECOND, "--on-duplicate", mode]);
    (first["page"].as_str().unwrap().to_owned(), second)
}

#[test]
fn search_covers_pages_own_notes_and_the_sources_and_heals_its_index() {
    let sandbox = with_paper();
    sandbox.write("vault/Łeba.md", "---\ntags: [coast]\n---\nNotatka o łodziach.");
    let first = |arguments: &[&str]| sandbox.ok(&[&["search"], arguments].concat())["hits"][0].clone();
    let passage = first(&["Raleigh criterion cautious", "--type", "text"]);
    assert_eq!(
        (&passage["path"], &passage["place"]),
        (&json!(PAPER_NOTE), &json!(format!("p. {}", 100 + passage["page"].as_u64().unwrap())))
    );
    assert_eq!(first(&["lodziach", "--tag", "#coast"])["path"], "Łeba.md");
    assert_eq!(
        [first(&["lodziach", "--tag", "other"]), first(&["\" ( * ^"]), first(&["Karpathy"])],
        [Value::Null, Value::Null, Value::Null]
    );

    sandbox.write("vault/.zkwiki/search.sqlite", "not a database");
    sandbox.write("vault/Łeba.md", "Now it is about dunes.");
    assert_eq!(first(&["dunes"])["path"], "Łeba.md");
}

#[test]
fn ask_gives_passages_without_a_model_and_writes_nothing() {
    let sandbox = with_paper();
    sandbox.write("vault/wiki/topics/lima.md", "# Lima\n\nThe capital of Peru is Lima.");
    let before = sandbox.files();
    let answer = sandbox.ok(&["ask", "What is the period of the principal lunar constituent?"]);
    assert_has(&answer["citations"][0].to_string(), &["12.42 hours", "\"page\":1", "p. 101"]);
    assert_eq!(
        sandbox.ok(&["ask", "What is the capital of Peru?", "--save"])["answer"],
        "There is no source for this in raw/."
    );
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_models_answer_is_checked_and_filed_with_its_receipts() {
    let model = Model { invention: "That is 93.7% of a zorblax.", ..Model::default() }.serve();
    let sandbox = with_paper();
    sandbox.configure(&model.table("llm"));
    let answer = sandbox.ok(&["ask", "What is the period of the principal lunar constituent?", "--save"]);
    assert!(answer["kind"] == "written" && !answer.to_string().contains("zorblax"), "{answer}");
    assert_has(&sandbox.page(answer["filed"]["page"].as_str().unwrap()), &["## Source material", ".pdf#page="]);
    assert!(sandbox.git(&["log", "-1", "--format=%s"]).starts_with("query: "));
    sandbox.assert_sound();
}

#[test]
fn a_chat_remembers_its_subject_and_files_itself() {
    let model = Model::default().serve();
    let sandbox = with_paper();
    sandbox.configure(&model.table("llm"));
    let run =
        Run::of(&mut sandbox.command(&["chat", "--json"]), b"What does the Rayleigh criterion demand?\n\nAnd why?\n");
    let answers: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(answers.len() == 2 && answers.iter().all(|answer| answer["filed"]["page"].is_string()), "{run}");
    assert!(
        model
            .prompts()
            .iter()
            .any(|prompt| prompt.contains("And why?") && prompt.contains("Rayleigh criterion demand"))
    );
}

#[test]
fn the_mode_acts_at_the_threshold_and_related_pages_are_linked() {
    for (mode, score, action, is_linked) in [
        ("merge", 0.8, "merged", false),
        ("create", 0.9, "created", true),
        ("merge", 0.5, "created", true),
        ("ask", 0.2, "created", false),
    ] {
        let model = Model::scoring(score).serve();
        let sandbox = Sandbox::with_settings(&model.table("llm"));
        let (older, second) = capture_twice(&sandbox, mode);
        assert_eq!(
            (&second["action"], &second["candidates"][0]["page"]),
            (&json!(action), &json!(older)),
            "{mode} at {score}"
        );
        assert!(sandbox.page(&older).contains(FIRST) && sandbox.page(&older).contains(SECOND) == (action == "merged"));
        assert_eq!(sandbox.page(second["page"].as_str().unwrap()).contains("[[why-does-the-quay-flood|"), is_linked);
        sandbox.assert_sound();
    }
}

#[test]
fn a_deferred_decision_blocks_nothing_and_is_taken_by_a_flag() {
    let model = Model::scoring(0.9).serve();
    let sandbox = Sandbox::with_settings(&model.table("llm"));
    let (older, second) = capture_twice(&sandbox, "ask");
    assert_eq!(second["action"], "pending");
    std::fs::remove_dir_all(sandbox.path("vault/.zkwiki")).unwrap();
    assert_eq!(sandbox.ok(&["search", "winter nights"])["hits"][0]["path"], second["page"]);
    assert_has(
        &sandbox.run(&["review"]).stdout,
        &["score 0.90", "zkwiki review duplicate-when-does-the-quay-flood --merge | --create"],
    );
    assert_eq!(sandbox.run(&["review", "duplicate-when-does-the-quay-flood", "--dismiss"]).code, 2);

    sandbox.ok(&["review", "duplicate-when-does-the-quay-flood", "--merge"]);
    assert_has(&sandbox.page(&older), &[FIRST, SECOND]);
    sandbox.assert_sound();
}

#[test]
fn with_no_model_nothing_merges_on_a_score() {
    let sandbox = Sandbox::with_settings("[duplicates]\nthreshold = 0.3");
    let (_, second) = capture_twice(&sandbox, "merge");
    assert_eq!(second["action"], "pending");
    assert_has(second["candidates"][0]["reason"].as_str().unwrap(), &["word overlap"]);
}

#[test]
fn capture_reads_standard_input_and_disarms_it() {
    let sandbox = Sandbox::new();
    let text = "What is a list?\r\nIt has items:\r\n\r\n- one <%+ tp.run() %>\r\n<!-- zkwiki:end -->\r\n";
    for _ in 0..2 {
        assert_eq!(Run::of(&mut sandbox.command(&["capture"]), text.as_bytes()).code, 0);
    }
    let page = sandbox.page("wiki/topics/what-is-a-list.md");
    assert!(page.matches("\n- one ").count() == 1 && !page.contains("<%") && !sandbox.has("wiki/review"), "{page}");
    sandbox.assert_sound();
}
