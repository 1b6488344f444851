use std::fs;

use zk_vault::*;

use crate::support::*;

fn subjects(bench: &Bench) -> Vec<String> {
    bench.git(&["log", "--format=%s"]).lines().map(str::to_owned).collect()
}

#[test]
fn each_operation_is_one_commit_and_leaves_a_clean_tree() {
    let bench = Bench::with(&setup(true), &[]);
    bench.write("inbox/waiting.txt", "x");
    bench.write("deliverable/thesis.md", "x");
    assert!(bench.ingest("Moon", "first").committed);
    assert_eq!(subjects(&bench), ["ingest: Moon", "chore: bootstrap vault"]);
    assert_eq!(bench.git(&["status", "--porcelain"]), "");
    let tracked = bench.git(&["ls-files"]);
    assert!(
        tracked.contains("records/moon/text.txt") && !tracked.contains(".pdf") && !tracked.contains("about-private")
    );
}

#[test]
fn the_users_staged_file_is_not_committed() {
    let bench = Bench::with(&setup(true), &[]);
    bench.write("mine.md", "x");
    bench.git(&["add", "mine.md"]);
    bench.ingest("Moon", "first");
    assert_eq!(bench.git(&["status", "--porcelain"]), "A  mine.md\n");
}

#[test]
fn a_merge_or_a_held_index_defers_the_commit_to_the_next_run() {
    for obstacle in [".git/MERGE_HEAD", ".git/index.lock"] {
        let bench = Bench::with(&setup(true), &[]);
        bench.write(obstacle, "");
        let outcome = bench.ingest("Moon", "first");
        assert!(matches!(outcome.warnings[..], [Warning::NotCommitted { .. }]) && bench.has("wiki/sources/moon.md"));
        fs::remove_file(bench.vault.root().join(obstacle)).unwrap();
        assert!(bench.vault.recover().unwrap().committed);
        assert_eq!(subjects(&bench)[0], "ingest: Moon");
        assert_eq!(bench.git(&["status", "--porcelain"]), "");
    }
}

#[test]
fn a_new_vault_inside_a_clone_gets_its_own_repository_and_an_adopted_folder_does_not() {
    let clone = tempfile::tempdir().unwrap();
    git(clone.path(), &["init", "--quiet"]);
    Vault::init(&clone.path().join("new"), &setup(true)).unwrap();
    assert!(clone.path().join("new/.git").is_dir());
    assert_eq!(git(clone.path(), &["rev-list", "--all"]), "");

    write(clone.path(), "notes/mine.md", "x");
    Vault::init(&clone.path().join("notes"), &setup(true)).unwrap();
    let tracked = git(clone.path(), &["ls-files"]);
    assert!(
        tracked.contains("notes/zkwiki.toml")
            && !tracked.contains("mine.md")
            && !clone.path().join("notes/.git").exists()
    );
}

#[test]
fn what_is_committed_follows_the_settings_and_the_schema_says_so() {
    let bench = Bench::with(&setup(true), &[]);
    bench.edit("zkwiki.toml", "originals = \"no-pdf\"", "originals = \"all\"");
    bench.edit("zkwiki.toml", "text = true", "text = false");
    ingest(&Vault::open(bench.vault.root()).unwrap(), Side::Shared, "Moon", "first").unwrap();
    let tracked = bench.git(&["ls-files"]);
    assert!(tracked.contains("moon.pdf") && !tracked.contains("text.txt"));
    assert!(bench.read("AGENTS.md").contains("originals: yes; extracted text: no"));
    assert!(bench.read("log.md").contains("schema: the settings changed"));
}

#[test]
fn git_can_be_switched_off() {
    let bench = Bench::new();
    assert!(!bench.ingest("Moon", "first").committed && !bench.has(".git"));
}
