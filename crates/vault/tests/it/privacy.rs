use zk_vault::*;

use crate::support::*;

#[test]
fn the_shared_view_holds_nothing_private() {
    let bench = Bench::with(&setup(true), &[]);
    let outcome = ingest(&bench.vault, Side::Private, "Canary", "first").unwrap();
    assert!(outcome.files.iter().all(|file| file.path.as_str().starts_with("private/")) && !outcome.committed);
    bench.write("Flagged.md", "---\nsensitivity: Private\n---\n# Canary too");
    bench.ingest("Moon", "first");

    let shared = bench.vault.view(Side::Shared);
    assert!(shared.pages().all(|page| !page.title.contains("Canary")));
    assert!(shared.source("canary").is_err() && shared.log(Side::Private).is_err());
    for hidden in [
        "private/wiki/sources/canary.md",
        "PRIVATE/wiki/sources/canary.md",
        "Flagged.md",
        ".zkwiki/x.md",
        "zkwiki.toml",
    ] {
        assert!(matches!(shared.read(&path(hidden)), Err(Error::NotFound { .. })), "{hidden}");
    }
    assert!(
        !(bench.read("index.md") + &bench.read("log.md") + &bench.git(&["log", "--stat"]))
            .to_lowercase()
            .contains("canary")
    );

    let everything = bench.vault.view(Side::Private);
    assert!(shared.texts(everything.source("canary").unwrap()).is_err());
    assert!(bench.read("private/wiki/sources/canary.md").contains("sensitivity: private"));
    assert!(bench.read("private/index.md").contains("[[private/wiki/sources/canary|Canary]]"));
}

#[test]
fn a_note_marked_private_by_hand_hides_its_source() {
    let bench = Bench::new();
    bench.ingest("Moon", "first");
    bench.edit("wiki/sources/moon.md", "type: source", "type: source\nsensitivity: private");
    let shared = bench.vault.view(Side::Shared);
    assert!(shared.source("moon").is_err() && shared.record_beside(&path("records/moon/text.txt")).is_err());
}

#[test]
fn a_change_cannot_write_to_the_other_side() {
    let bench = Bench::new();
    let mut change = bench.vault.begin(Side::Private).unwrap();
    let written = change.grow(&path("wiki/concepts/tide.md"), &Draft::new(PageType::Concept, "Tide"));
    assert!(matches!(written, Err(Error::NotOurs { .. })));
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_does_not_carry_a_private_page_across() {
    let bench = Bench::new();
    ingest(&bench.vault, Side::Private, "Canary", "first").unwrap();
    bench.write("private/plain.md", "Canary");
    std::os::unix::fs::symlink("private/plain.md", bench.vault.root().join("door.md")).unwrap();
    let shared = bench.vault.view(Side::Shared);
    assert!(shared.read(&path("door.md")).is_err() && shared.page(&path("door.md")).is_none());
}
