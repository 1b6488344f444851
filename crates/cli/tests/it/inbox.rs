//! `run`, `watch` and the daily index.

use serde_json::json;

use crate::sandbox::*;
use crate::server::{Model, Server};

const DAILY: &str = "wiki/daily/daily-2027-01-15.md";

#[test]
fn a_run_takes_files_and_links_and_gives_up_on_what_keeps_failing() {
    let site =
        Server::new(|path, _| if path == "/a.md" { (200, article("lagoon").into_bytes()) } else { (404, Vec::new()) });
    let sandbox = Sandbox::with_settings("[run]\nmax_attempts = 2");
    sandbox.write("vault/inbox/a.md", article("winter"));
    sandbox.write("vault/inbox/cut.pdf", "%PDF-1.7 cut");
    sandbox.write("vault/inbox/big.pdf.crdownload", "%PDF-1.7 so far");
    sandbox.write("vault/inbox/links.txt", format!("# to read\r\n- {0}/a.md\r\n{0}/gone\r\n", site.url));

    let first = sandbox.run(&["run", "--json"]).json();
    assert_eq!(
        (statuses(&first), &first["queued"]),
        (vec!["added", "failed", "added", "failed"], &json!(["big.pdf.crdownload"]))
    );
    assert!(!sandbox.has("inbox/a.md") && sandbox.has("inbox/cut.pdf"));
    assert_eq!(sandbox.page("inbox/links.txt"), format!("# to read\r\n{}/gone\r\n", site.url));
    assert_has(&sandbox.page("inbox/zkwiki-failed.yaml"), &["cut.pdf", "attempts: 1"]);
    assert_has(
        &sandbox.page(DAILY),
        &["- [ ] [[the-winter-survey|The winter survey]]: The winter survey measured", "## Failed", "cut.pdf: "],
    );

    assert_eq!(statuses(&sandbox.run(&["run", "--json"]).json()), ["failed"; 2]);
    let commits = sandbox.git(&["rev-list", "HEAD"]);
    assert_eq!(sandbox.ok(&["run"])["given_up"].as_array().unwrap().len(), 2);
    assert_eq!(sandbox.git(&["rev-list", "HEAD"]), commits, "an idle run commits nothing");

    sandbox.write("vault/inbox/cut.pdf", article("estuary"));
    assert_eq!(statuses(&sandbox.run(&["run", "--json"]).json()).len(), 1, "a changed file starts afresh");
    sandbox.assert_sound();
}

#[test]
fn limits_leave_the_rest_queued_and_a_tick_marks_a_source_reviewed() {
    let model = Model::default().serve();
    for limit in ["max_sources = 1", "max_tokens = 1"] {
        let sandbox = Sandbox::with_settings(&format!("[run]\n{limit}\n{}", model.table("llm")));
        sandbox.write("vault/inbox/a.md", article("winter"));
        sandbox.write("vault/inbox/b.md", article("estuary"));
        let calls = sandbox.ok(&["run"])["spent"]["calls"].clone();
        assert_has(&sandbox.page(DAILY), &["## Still queued\n\n- b.md", &format!("Model calls: `{calls}`")]);

        sandbox.write(&format!("vault/{DAILY}"), sandbox.page(DAILY).replace("- [ ] ", "- [x] "));
        sandbox.ok(&["run"]);
        assert_has(
            &sandbox.page("records/the-winter-survey/meta.yaml"),
            &["status: reviewed # raw, reviewed or cited"],
        );
        assert_has(&sandbox.page(DAILY), &["- [x] [[the-winter-survey", "- [ ] [[the-estuary-survey"]);
        sandbox.assert_sound();
    }
}

#[cfg(unix)]
#[test]
fn watch_takes_files_as_they_arrive_and_stops_cleanly() {
    let sandbox = Sandbox::new();
    let mut watcher = sandbox
        .command(&["watch"])
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    sandbox.write("vault/inbox/b.md.part", article("estuary"));
    sandbox.write("vault/inbox/a.md", article("winter"));
    let is_listed = |name: &str| sandbox.has(DAILY) && sandbox.page(DAILY).contains(name);
    wait_until(|| is_listed("the-winter-survey"));
    assert!(!sandbox.has("wiki/sources/the-estuary-survey.md"), "a download is waited for");
    assert_has(&sandbox.run(&["run"]).stderr, &["another `zkwiki run` or `zkwiki watch`"]);

    std::fs::rename(sandbox.path("vault/inbox/b.md.part"), sandbox.path("vault/inbox/b.md")).unwrap();
    wait_until(|| is_listed("the-estuary-survey"));
    assert_eq!(Run::of(sandbox.program("sh").args(["-c", &format!("kill -INT {}", watcher.id())]), b"").code, 0);
    assert!(watcher.wait().unwrap().success() && !sandbox.has("inbox/b.md"));
    sandbox.assert_sound();
}
