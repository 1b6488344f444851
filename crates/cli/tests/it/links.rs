//! Who cites whom, related sources, the map and Obsidian's properties.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;

use crate::sandbox::*;
use crate::server::Model;

const TIDES: &str = "The tide gauge at the quay recorded each storm surge of the winter. \
    A storm surge floods the quay whenever it meets a spring tide. The tide gauge was read at every spring tide.";
const BREAD: &str = "The sourdough starter was fed with rye flour on every morning of the trial. \
    Rye flour gives the sourdough starter its acid. The crumb of each loaf was weighed after baking.";
const LACKING: &str = "Old, O. (1987). Harmonic constants of northern harbours. Harbour Studies, 1, 1–9.";

/// Name, author, year, title, text, and the papers that it cites.
type Paper = (&'static str, &'static str, i32, &'static str, &'static str, &'static [usize]);

const PAPERS: [Paper; 5] = [
    ("oak", "Oak", 2019, "Storm surges at the old quay", TIDES, &[]),
    ("fenn", "Fenn", 2020, "Forecasting a storm surge from wind", TIDES, &[0]),
    ("ash", "Ash", 2021, "Walls against the storm surge", TIDES, &[0, 1]),
    ("rye", "Miller", 2018, "Keeping a sourdough starter alive", BREAD, &[]),
    ("loaf", "Baker", 2022, "Loaves from a young sourdough starter", BREAD, &[3]),
];
const OAK: &str = "wiki/sources/storm-surges-at-the-old-quay.md";
const FENN: &str = "wiki/sources/forecasting-a-storm-surge-from-wind.md";

fn with_papers(settings: &str) -> Sandbox {
    let sandbox = Sandbox::with_settings(settings);
    for (name, author, year, title, body, cites) in PAPERS {
        let mut text =
            format!("---\ntitle: {title}\nauthor: Ana {author}\ndate: {year}-01-01\n---\n# {title}\n\n{body}\n\n");
        let mut references = String::new();
        for (_, cited, year, title, ..) in cites.iter().map(|at| PAPERS[*at]) {
            text += &format!("{cited} ({year}) took the first careful readings, which {name}wood repeats here.\n\n");
            references += &format!("{cited}, A. ({year}). {title}. Harbour Studies, 3, 11–19.\n\n");
        }
        let lacking = if body == TIDES { LACKING } else { "" };
        sandbox.write(&format!("in/{name}.md"), format!("{text}## References\n\n{references}{lacking}\n"));
    }
    sandbox
}

fn linked() -> Sandbox {
    let sandbox = with_papers("");
    sandbox.ok(&["add", "in"]);
    sandbox
}

fn pages(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let mut files = sandbox.files();
    files.retain(|name, _| name.starts_with("wiki/") || ["overview.md", "index.md"].contains(&name.as_str()));
    files
}

#[test]
fn a_long_map_is_no_finding() {
    let sandbox = Sandbox::new();
    let entry = |at: usize| {
        let (subject, year) = (at / 6, 2000 + at % 3);
        format!("@book{{k{at}, title = {{Alder{subject} birch{subject} in cedar{at}}}, year = {year}}}\n")
    };
    sandbox.add("books.bib", (0..90).map(entry).collect::<String>());
    assert!(sandbox.page("overview.md").lines().count() > 200);
    assert!(!sandbox.run(&["lint"]).stdout.contains("page-length"));
}

#[test]
fn references_without_titles_are_matched_and_suggested() {
    let sandbox = Sandbox::new();
    let entry = "title = {Storm surges}, author = {Oak, Ana}, year = 2019, volume = 12, pages = {345--350}";
    sandbox.write("in/oak.bib", format!("@article{{oak19, {entry}}}"));
    for name in ["Walls", "Dykes"] {
        let references = "[1] A. Oak, Harb. Rev. B 12, 345 (2019).\n\n[2] O. Old, Quay Lett. 1, 23 (1987).";
        let text = format!("# {name} of the coast\n\n{TIDES} The {name} were first tried in [1].\n\n## References");
        sandbox.write(&format!("in/{name}.md"), format!("{text}\n\n{references}\n"));
    }
    sandbox.ok(&["add", "in/oak.bib", "in/Walls.md", "in/Dykes.md"]);
    assert_eq!(sandbox.ok(&["show", "oak19"])["cited_by"], json!(["dykes-of-the-coast", "walls-of-the-coast"]));
    let overview = sandbox.page("overview.md");
    assert!(overview.contains("“Quay Lett. 1, 23” (Old, 1987): cited by") && !overview.contains("Harb. Rev."));
    sandbox.assert_sound();
}

#[test]
fn a_note_says_who_cites_it_and_the_overview_is_a_map() {
    let sandbox = linked();
    assert_has(
        &sandbox.page(OAK),
        &[
            "authors:\n  - Ana Oak\nyear: 2019\ncitekey: oak2019storm\n",
            "aliases:\n  - oak2019storm\n",
            "## Cited by\n\n- [[forecasting-a-storm-surge-from-wind|Forecasting a storm surge from wind (Fenn, 2020)]][^",
            "\"Oak (2019) took the first careful readings, which fennwood repeats here.\" [[raw/",
            "## Related sources\n\n- [[",
        ],
    );
    assert!(!sandbox.page(OAK).contains("sourdough"));
    let shown = sandbox.ok(&["show", "fenn2020forecasting"]);
    assert_eq!(sandbox.ok(&["show", "forecasting-a"]), shown);
    assert_eq!(shown["cites"], json!(["storm-surges-at-the-old-quay"]));
    assert_eq!(shown["cited_by"], json!(["walls-against-the-storm-surge"]));
    assert_has(
        &sandbox.page("overview.md"),
        &[
            "## Storm surge\n",
            "## Sourdough starter\n",
            "(Oak, 2019)]]: cited by 2",
            "- **2020**: [[forecasting-",
            "“Harmonic constants of northern harbours” (Old, 1987): cited by [[",
        ],
    );
    assert_has(&sandbox.page("index.md"), &["|Storm surges at the old quay]] (Oak, 2019): "]);
    assert_has(&sandbox.page("sources.base"), &["note.type == \"source\""]);
    assert_eq!(
        sandbox.git(&["rev-list", "HEAD"]).lines().count(),
        1 + PAPERS.len(),
        "links need no commit of their own"
    );
    sandbox.assert_sound();
}

#[test]
fn the_pages_follow_from_the_sources_alone() {
    let together = linked();
    let apart = with_papers("");
    for name in ["loaf", "oak", "ash", "rye", "fenn"] {
        apart.ok(&["add", &format!("in/{name}.md")]);
    }
    assert_eq!(pages(&apart), pages(&together));

    fs::remove_dir_all(apart.path("vault/.zkwiki")).unwrap();
    assert_eq!(apart.ok(&["link"])["files"], json!([]));
    assert_eq!(statuses(&apart.ok(&["reingest"])), ["unchanged"; PAPERS.len()]);
    assert_eq!(pages(&apart), pages(&together));
}

#[test]
fn a_new_source_rewrites_no_note_of_another_topic() {
    let sandbox = with_papers("");
    sandbox.ok(&["add", "in/oak.md", "in/fenn.md", "in/ash.md", "in/rye.md"]);
    let written = sandbox.ok(&["add", "in/loaf.md"])["files"].to_string();
    assert!(written.contains("wiki/sources/keeping-a-sourdough") && !written.contains(OAK), "{written}");
}

#[test]
fn hand_edits_outlive_new_links_and_a_correction_reaches_every_page() {
    let sandbox = with_papers("");
    sandbox.ok(&["add", "in/oak.md", "in/fenn.md"]);
    sandbox.edit(OAK, |note| {
        note.replace("## Cited by\n", "## Cited by\n\nI doubt this.\n").replace("year: 2019", "year: 1919")
    });
    sandbox.ok(&["add", "in/ash.md"]);
    assert_has(&sandbox.page(OAK), &["I doubt this.", "year: 1919", "[[walls-against-the-storm-surge|"]);
    assert_eq!(sandbox.waiting(), 1);

    sandbox.edit("records/forecasting-a-storm-surge-from-wind/meta.yaml", |meta| meta.replace("Ana Fenn", "Ana Fern"));
    sandbox.ok(&["link"]);
    assert_has(&sandbox.page(FENN), &["aliases:\n  - fern2020forecasting\n"]);
    assert!(!sandbox.page(FENN).contains("fenn2020") && !sandbox.page("overview.md").contains("Fenn"));
}

#[test]
fn no_shared_page_learns_of_a_private_source() {
    let sandbox = linked();
    let before = pages(&sandbox);
    let tells_of_ash =
        || pages(&sandbox).into_iter().find(|(_, page)| page.contains("ashwood") || page.contains("alls"));
    sandbox.ok(&["move", "walls-against-the-storm-surge", "--private"]);
    assert_eq!(tells_of_ash(), None);
    assert_has(&sandbox.page("private/wiki/sources/walls-against-the-storm-surge.md"), &["## Cites", "(Oak, 2019)"]);
    assert_eq!(sandbox.ok(&["show", "oak2019storm"])["cited_by"], json!(["forecasting-a-storm-surge-from-wind"]));
    sandbox.assert_sound();
    sandbox.ok(&["move", "walls-against-the-storm-surge", "--shared"]);
    assert_eq!(sandbox.page("overview.md"), before["overview.md"]);

    sandbox.edit(OAK, |note| note.replace("## Cited by\n", "## Cited by\n\nI doubt this.\n"));
    sandbox.ok(&["move", "walls-against-the-storm-surge", "--private"]);
    assert!(sandbox.page(OAK).contains("I doubt this."));
    assert_eq!(tells_of_ash(), None);
}

#[test]
fn an_edited_list_that_names_a_source_which_turns_private_is_pointed_out() {
    let sandbox = linked();
    sandbox.edit(OAK, |note| note.replace("## Related sources\n", "## Related sources\n\nRead these next.\n"));
    let moved = sandbox.run(&["move", "walls-against-the-storm-surge", "--private"]);
    assert_has(&moved.stderr, &[&format!("{OAK} is shared, and a section of it that you edited names or quotes")]);
    assert_has(&sandbox.page(OAK), &["Read these next."]);
}

#[test]
fn link_reads_the_authors_that_an_older_record_lacks() {
    let page = "BT /F 18 Tf 72 700 Td (Storm surges at the old quay) Tj /F 11 Tf 0 -30 Td (Ana Oak) Tj \
        0 -40 Td (The tide gauge at the quay recorded each storm surge of the winter.) Tj ET";
    let pdf = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R\
         /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n\
         4 0 obj <</Length {}>> stream\n{page}\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF\n",
        page.len()
    );
    let sandbox = Sandbox::new();
    assert_has(&sandbox.add("oak.pdf", pdf), &["authors:\n  - Ana Oak\n"]);
    let meta = "records/storm-surges-at-the-old-quay/meta.yaml";
    sandbox.edit(meta, |record| record.replace("authors:\n  - Ana Oak\n", "authors: []\n"));
    assert!(!sandbox.page(meta).contains("Ana Oak"));
    sandbox.ok(&["link"]);
    assert_has(&sandbox.page(meta), &["authors:\n  - Ana Oak\n"]);
}

#[test]
fn a_retired_source_is_neither_quoted_nor_offered() {
    let sandbox = linked();
    sandbox.ok(&["retire", "fenn2020forecasting"]);
    assert!(!sandbox.page(OAK).contains("forecasting") && !sandbox.page("overview.md").contains("forecasting"));
    assert_has(&sandbox.page("index.md"), &["(Fenn, 2020) **Superseded**"]);
    sandbox.assert_sound();
}

#[test]
fn what_workers_and_the_inbox_add_is_linked_once() {
    let sandbox = with_papers("");
    let added = sandbox.ok(&["add", "in/oak.md", "in/fenn.md", "--worker", "w1"]);
    let oak = added["sources"][0]["note"].as_str().unwrap();
    assert!(!sandbox.page(oak).contains("Cited by"));
    sandbox.ok(&["consolidate"]);
    assert_has(&sandbox.page(oak), &["fennwood"]);

    for name in ["ash", "rye"] {
        sandbox.write(&format!("vault/inbox/{name}.md"), fs::read(sandbox.path(&format!("in/{name}.md"))).unwrap());
    }
    sandbox.ok(&["run"]);
    assert_has(&sandbox.page(oak), &["ashwood"]);
    assert_eq!(sandbox.page("log.md").matches("link the sources").count(), 1);
}

#[test]
fn a_model_adds_prose_to_the_map_and_is_not_asked_for_links() {
    let sandbox = linked();
    let model = Model::default().serve();
    sandbox.configure(&model.table("llm"));
    sandbox.ok(&["link"]);
    assert!(model.prompts().is_empty());
    sandbox.ok(&["consolidate", "--summaries"]);
    assert_has(model.prompts().last().unwrap(), &["topic-1: Storm surge"]);
    let overview = sandbox.page("overview.md");
    assert_has(&overview, &["## Topics\n\n- **Storm surge**: ", "## Storm surge\n", "## What to read next"]);
    sandbox.ok(&["link"]);
    assert_eq!(sandbox.page("overview.md"), overview);
    sandbox.assert_sound();
}

#[test]
#[ignore = "needs the small models"]
fn the_small_models_relate_sources_that_share_no_term() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.md", "# Treating heart attacks in hospital\n\nDoctors treat a heart attack with aspirin.\n");
    sandbox.write("in/b.md", "# Therapy of myocardial infarction\n\nMyocardial infarction calls for thrombolysis.\n");
    sandbox.write("in/c.md", "# Baking rye bread\n\nRye flour needs a sourdough starter.\n");
    assert_eq!(sandbox.run_with_small_models(&["add", "in"]).code, 0);
    let note = sandbox.page("wiki/sources/therapy-of-myocardial-infarction.md");
    assert!(note.contains("in hospital]]: alike in meaning") && !note.contains("rye"), "{note}");
    assert_eq!(sandbox.ok(&["link"])["files"], json!([]), "the vectors are kept");
}
