use zk_lint::Rule;

use crate::support::*;

fn wiki() -> Wiki {
    let wiki = Wiki::new();
    wiki.ingest("Harbour survey");
    wiki.write("Sea/Tide tables.md", "# Tables\n\n## High water: *when*?\n\nAt dusk. ^dusk\n\n### Spring\n");
    wiki
}

#[test]
fn links_that_obsidian_opens_pass() {
    let sound = [
        "[[tide]] [[TIDE.md|x]] [[concepts/tide]] [[Tide tables]] [[Sea/Tide tables#High water when]]",
        "[[Tide tables#^dusk]] [[Tide tables#High water when#Spring]] [[#probe]]",
        "[a](tide.md) [b](../../Sea/Tide%20tables.md#high-water-when) [c](https://example.org/x)",
        "![[attachments/harbour-survey/figure-1.png|300]] [[raw/2027-01-15-harbour-survey.pdf#page=2]]",
        "`[[code]]` \\[\\[escaped\\]\\] %% [[commented]] %% [[<% template %>]]",
        "```\n[[fenced]]\n```",
        "| a |\n|---|\n| [[tide\\|x]] |",
        "A claim.[^Own]\n\n[^own]: A remark.",
    ];
    assert_eq!(wiki().flagged(Rule::BrokenLink, &sound), NONE);
}

#[test]
fn links_that_open_nothing_fail() {
    let broken = [
        "[[nothing]]",
        "[[Gezeiten]] is an alias, and no target.",
        "[[Tide tables#Low water]]",
        "[[Tide tables#^dawn]]",
        "[[#Elsewhere]]",
        "[a](../topics/tide.md)",
        "![[figure-2.png]]",
        "A claim.[^lost]",
    ];
    assert_eq!(wiki().flagged(Rule::BrokenLink, &broken), broken);
}

#[test]
fn the_index_the_readme_and_the_list_of_sources_are_checked_too() {
    let wiki = wiki();
    wiki.edit("README.md", "- Edit", "- [[nothing]] Edit");
    wiki.edit("wiki/sources/harbour-survey.md", "- raw/2027-01-15", "- raw/2027-01-16");
    wiki.remove("wiki/concepts/tide.md");
    let names: Vec<_> = wiki.findings(Rule::BrokenLink).iter().map(|it| it.path.stem().to_owned()).collect();
    assert_eq!(names, ["README", "index", "harbour-survey", "harbour-survey"]);
}

#[test]
fn an_orphan_has_no_link_but_from_the_index_itself_or_bookkeeping() {
    let wiki = wiki();
    wiki.page("alone", "See [[alone]] and [[linked]].");
    wiki.page("linked", "Text.");
    wiki.fix(zk_vault::Side::Shared);
    assert!(wiki.read("wiki/review/findings-lint.md").contains("[[alone|"));
    assert_eq!(wiki.places(Rule::Orphan), ["alone:1"]);
    wiki.write("Diary.md", "[[alone]]");
    assert_eq!(wiki.places(Rule::Orphan), NONE);
}

#[test]
fn a_page_is_not_indexed_until_the_next_change() {
    let wiki = wiki();
    wiki.page("moon", "Text.");
    assert_eq!(wiki.places(Rule::NotIndexed), ["moon:1"]);
    wiki.ingest("Second survey");
    assert_eq!(wiki.places(Rule::NotIndexed), NONE);
    wiki.remove("index.md");
    assert_eq!(wiki.places(Rule::NotIndexed), ["index:1"]);
}

#[test]
fn a_name_is_unique_on_its_side() {
    let wiki = wiki();
    wiki.write("private/wiki/concepts/tide.md", "# Tide");
    wiki.write("Land/Tide tables.md", "The user may use a name twice.");
    assert_eq!(wiki.places(Rule::DuplicateName), NONE);
    wiki.write("Sea/Tide.md", "Mine.");
    assert_eq!(wiki.findings(Rule::DuplicateName)[0].message, "Sea/Tide.md has the same name");
}

#[test]
fn a_term_of_three_pages_wants_a_page() {
    let wiki = wiki();
    let body = "A **tidal bore** runs up the Example Estuary. **Note**: the **tides** and **Gezeiten** matter.";
    wiki.page("one", body);
    wiki.page("two", body);
    assert_eq!(wiki.places(Rule::MissingPage), NONE);
    wiki.page("three", body);
    let messages: Vec<_> = wiki.findings(Rule::MissingPage).into_iter().map(|it| it.message).collect();
    assert_eq!(
        messages,
        ["tidal bore", "Example Estuary"].map(|it| format!("3 pages use the term `{it}`, which has no page"))
    );
}
