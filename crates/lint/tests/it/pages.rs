use zk_lint::Rule;

use crate::support::*;

const MOON: &str = "wiki/concepts/moon.md";
const WHOLE: &str =
    "The moon pulls the sea.\n\n## Orbit\n\nIt is near.\n\n## See also\n\n- None.\n\n## Sources\n\n- None.";

fn messages(wiki: &Wiki, rule: Rule) -> Vec<String> {
    wiki.findings(rule).into_iter().map(|finding| format!("{}: {}", finding.line, finding.message)).collect()
}

#[test]
fn frontmatter_has_its_keys_and_their_vocabulary() {
    let wiki = Wiki::new();
    let cases = [
        ("status: draft\n", "", "1: the frontmatter lacks `status`"),
        ("title: moon", "title:", "1: the frontmatter lacks `title`"),
        ("concept", "banana", "3: `type` is `banana`, which is not in the vocabulary"),
        ("verified", "sure", "5: `confidence` is `sure`, which is not in the vocabulary"),
        ("2027-01-15", "2027-02-30", "6: `updated` is `2027-02-30`, which is no date"),
        ("tags: []", "tags: sea", "7: `tags` is no list"),
        ("draft", "[draft]", "4: `status` is a list"),
        ("tags: []", "tags: []\nsensitivity: low", "8: `sensitivity` is `low`, which is not in the vocabulary"),
    ];
    for (from, to, expected) in cases {
        wiki.page("moon", WHOLE);
        wiki.edit(MOON, from, to);
        assert_eq!(messages(&wiki, Rule::Frontmatter), [expected]);
    }
    wiki.edit(MOON, "title: moon", "title: moon: full");
    assert!(messages(&wiki, Rule::Frontmatter)[0].starts_with("2: this file has invalid YAML"));
}

#[test]
fn frontmatter_as_editors_save_it_passes() {
    let mut wiki = Wiki::new();
    wiki.edit("zkwiki.toml", "format = 1", "format = 1\npage_types = [\"recipe\"]");
    wiki.configure("");
    wiki.page("moon", WHOLE);
    let saved =
        wiki.read(MOON).replace("concept", "recipe").replace("tags: []", "tags:").replace("01-15", "01-15T09:30");
    wiki.write(MOON, format!("\u{feff}{}", saved.replace('\n', "\r\n")));
    for rule in [Rule::Frontmatter, Rule::Anatomy, Rule::PageLength, Rule::PageName] {
        assert_eq!(messages(&wiki, rule), NONE);
    }
}

#[test]
fn a_name_is_kebab_case_ascii() {
    let wiki = Wiki::new();
    wiki.page("Full Moon", WHOLE);
    wiki.page("new-moon-2", WHOLE);
    assert_eq!(wiki.places(Rule::PageName), ["Full Moon:1"]);
}

#[test]
fn each_missing_part_of_the_anatomy_is_named() {
    let wiki = Wiki::new();
    let cases = [
        ("# moon\n", "", "10: the page has no H1"),
        ("# moon", "# Sun", "10: the H1 differs from `title`"),
        ("## Orbit", "# Orbit", "14: the page has a second H1"),
        ("The moon pulls", "> [!note]\n> The moon pulls", "10: the page has no lead"),
        ("the sea.", "the sea. It is old. It is grey. It is round.", "12: the lead has 4 sentences"),
        ("See also", "More", "10: the page has no \"See also\" section"),
        ("## Sources", "## Reading", "10: the page has no \"Sources\" section"),
    ];
    for (from, to, expected) in cases {
        wiki.page("moon", WHOLE);
        wiki.edit(MOON, from, to);
        assert_eq!(messages(&wiki, Rule::Anatomy), [expected]);
    }
    wiki.edit(MOON, "draft", "stub");
    assert_eq!(messages(&wiki, Rule::Anatomy), NONE);
}

#[test]
fn a_section_that_we_wrote_is_missed_when_its_heading_goes() {
    let wiki = Wiki::new();
    wiki.ingest("Harbour survey");
    wiki.edit("wiki/sources/harbour-survey.md", "## Related", "");
    assert_eq!(messages(&wiki, Rule::Anatomy), ["11: the page has no \"Related\" section"]);
}

#[test]
fn a_page_has_20_to_150_lines() {
    let wiki = Wiki::new();
    wiki.page("short", "Text.");
    wiki.page("stub", "Text.");
    wiki.edit("wiki/concepts/stub.md", "draft", "stub");
    wiki.page("long", &"- Item.\n".repeat(149));
    wiki.page("marked", &"<!-- zkwiki:begin a b -->\n- Item.\n\n<!-- zkwiki:end -->\n\n".repeat(70));
    assert_eq!(wiki.places(Rule::PageLength), ["long:1", "short:1"]);
}
