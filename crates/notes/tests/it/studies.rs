//! What code picks from an observational study, whose wording differs from that of a paper that presents a method.

use zk_sources::{Document, Kind};

use crate::support::*;

const SURVEY: &str = include_str!("fixtures/survey.md");

fn note_of(text: &str) -> String {
    shown(&extract(&Document::new(Kind::Pdf, text, [])))
}

/// Returns the sections that have a role. Key passages may hold any sentence.
fn roles(page: &str) -> String {
    let headings = ["Question", "Method", "Data", "Findings", "Limitations"];
    headings.iter().filter(|it| page.contains(&format!("## {it}\n"))).map(|it| section(page, it)).collect()
}

#[test]
fn the_opening_has_the_first_number_of_the_abstract() {
    let note = extract(&Document::new(Kind::Pdf, SURVEY, []));
    assert!(note.lead().starts_with("We investigated") && note.lead().contains("(4.49%)"), "{}", note.lead());
}

#[test]
fn an_abstract_without_results_leaves_the_opening_to_the_conclusion() {
    let paper = "## Abstract\n\nThe yard is responsible for the gate of the new lock. A hinge of bronze was part of the plan. \
        The gate was hung in the dry dock in the spring. An account of the tests is the subject of the pages below.\n\n\
        ## Results\n\nThe gate swung through its whole arc on every day.\n\n\
        ## Conclusion\n\nThe tests confirmed that the gate meets all of its specifications.";
    let note = extract(&Document::new(Kind::Pdf, paper, []));
    assert!(note.lead().ends_with("meets all of its specifications."), "{}", note.lead());
}

#[test]
fn a_result_keeps_its_statistics_and_is_given_once() {
    let page = note_of(SURVEY);
    let findings = section(&page, "Findings");
    assert!(
        findings.contains("to cook (OR, 8.723; 95% CI, 4.463–17.303; P") && !findings.contains("Table 1"),
        "{page}"
    );
    assert!(findings.contains("is supported by the much better fit"), "{page}");
    assert_eq!(findings.matches("61.5%").count(), 1, "{page}");
}

#[test]
fn background_guesses_and_table_notes_have_no_role() {
    let page = note_of(SURVEY);
    for unwanted in ["new galley", "84% of", "suffer more", "Tame gulls", "Higher scores", "Longer leave", "hosted"] {
        assert!(!roles(&page).contains(unwanted), "{unwanted} in {page}");
    }
    assert!(section(&page, "Data").contains("nine ferries"), "{page}");
}

#[test]
fn the_legends_at_the_end_of_a_manuscript_are_no_findings() {
    let with_section = |heading: &str| {
        roles(&note_of(&format!(
            "## Abstract\n\nWe investigated seasickness among the crews of nine ferries during one winter.\n\n\
             ## Results\n\nWe found that a third of the crews were seasick on most of their crossings.\n\n\
             ### {heading}\n\nFigure 2\n\n\
             The rate of seasickness was significantly lower on the lower deck than on the bridge (12% vs. 31%, p < 0.01)."
        )))
    };
    assert!(with_section("On the decks").contains("lower deck"));
    assert!(!with_section("Figure legends").contains("lower deck"));
}

#[test]
fn the_background_that_opens_an_abstract_is_no_method() {
    let paper = "## Abstract\n\nA survey of the channel can be used to assess the need for dredging. \
        The choice of a sounding device poses a challenge for every small port. \
        We compared three echo sounders in the channel during one winter. \
        Each sounder was mounted on the pilot boat for a month. \
        We found that the cheapest sounder erred by only 4 cm. The others were no better in rough water.\n\n\
        ## Methods\n\nWe used a lead line as the standard for all of the soundings.\n\n\
        ## Results\n\nThe errors grew with the height of the waves in every run.";
    let page = note_of(paper);
    let method = section(&page, "Method");
    assert!(!method.contains("can be used") && !method.contains("a challenge"), "{page}");
}

/// Returns the note on a trial whose abstract has `labels`, and whose discussion tells its result again.
fn trial([aim, methods, results, conclusion]: [&str; 4]) -> String {
    note_of(&format!(
        "## Abstract\n\n{aim} Two ways of mooring the ferry overnight were put side by side. \
         {methods} The crews were asked to assess each mooring in the morning. \
         The trial involved 46 deckhands and other volunteers from the two quays. \
         {results} Most of the crews slept through the night at the floating mooring. \
         Deckhands at the floating mooring lost no ropes during the winter. \
         {conclusion} A floating mooring suits a ferry whose crew sleeps on board.\n\n\
         ## Methods\n\nRope wear was measured with a commercial kit from the chandler.\n\n\
         ## Discussion\n\nWe found that deckhands at the floating mooring clearly lost no ropes during the winter. \
         Tugs wear out their ropes significantly faster than ferries⁴. \
         The present trial has a number of potential limitations."
    ))
}

#[test]
fn the_labels_of_an_abstract_sort_its_sentences_however_they_are_set_off() {
    for mark in [":", ".", ""] {
        let labels = ["Objective", "Methods", "Results", "Conclusion"].map(|label| format!("{label}{mark}"));
        let page = trial([&labels[0], &labels[1], &labels[2], &labels[3]]);
        assert!(section(&page, "Method").contains("- The crews were asked"), "{page}");
        assert!(section(&page, "Data").contains("46 deckhands"), "{page}");
        assert!(section(&page, "Findings").contains("- Most of the crews slept"), "{page}");
    }
}

#[test]
fn the_abstracts_result_stands_and_bench_steps_and_the_results_of_others_do_not() {
    let page = trial(["Objective:", "Methods:", "Results:", "Conclusion:"]);
    assert!(section(&page, "Findings").contains("- Deckhands at the floating"), "{page}");
    for unwanted in ["We found that", "commercial kit", "Tugs", "potential limitations"] {
        assert!(!roles(&page).contains(unwanted), "{unwanted} in {page}");
    }
}

#[test]
fn a_result_of_the_abstract_comes_with_the_sentence_that_takes_it_back() {
    let taken_back = "Results: Old ropes broke more often than new ones in the first winter. \
        However, this difference disappeared once the crews had oiled them.";
    let page = trial(["Objective:", "Methods:", taken_back, "Conclusion:"]);
    assert!(section(&page, "Findings").contains("first winter. However, this difference disappeared"), "{page}");
}

#[test]
fn limitations_are_those_of_the_study() {
    let page = note_of(SURVEY);
    let limitations = section(&page, "Limitations");
    assert!(limitations.contains("one port") && limitations.contains("Only one winter"), "{page}");
    for unwanted in ["role limitations", "disadvantaged", "keep in mind", "strengths", "recall bias"] {
        assert!(!limitations.contains(unwanted), "{unwanted} in {page}");
    }
}

/// Returns the main table of the survey, with `rows` and many more before its own.
fn long_table(rows: &str) -> String {
    let more: String = (0..40).map(|row| format!("| Quay {row} | 9{row}.5 | 8{row}.5 | 7{row}.5 |\n")).collect();
    let page = note_of(&SURVEY.replace("| Whistling", &format!("{more}{rows}| Whistling")));
    section(&page, "Main table").to_owned()
}

#[test]
fn a_row_that_shares_one_number_by_chance_is_left_out() {
    let table = long_table("");
    assert!(table.contains("| Nights |") && table.contains("| Galley |") && !table.contains("Whistling"), "{table}");
}

#[test]
fn the_row_that_the_findings_name_most_is_shown_first() {
    let rivals = ["Anchor", "Bollard", "Capstan", "Davit", "Engine", "Fender", "Gunwale", "Hatch", "Jetty", "Keel"];
    let row = |name: &&str| format!("| {name} | 1 | 2 | 3 | 4 | 5 | 6 |\n");
    let rows: String = rivals.iter().chain(&["Reedmat"]).map(row).collect();
    let results = format!(
        "## Results\n\nTable 1: Results by method.\n\n| Method | A | B | C | D | E | F |\n{}|\n{rows}\n\
         We found that Reedmat was better than {} (Table 1). Reedmat was significantly faster to lay in the winter.",
        "| --- ".repeat(7),
        rivals.join(", "),
    );
    let page = note_of(&format!("{}{results}", SURVEY.split_once("## Results").unwrap().0));
    let table = section(&page, "Main table");
    assert!(table.contains("| Reedmat |") && !table.contains("| Keel |"), "{page}");
}

#[test]
fn a_row_of_p_values_comes_with_the_row_that_it_belongs_to() {
    let table = long_table("| Rum | 5.55 | 6.66 | 7.77 |\n| P | 0.028 | 0.028 | 0.028 |\n");
    assert!(table.contains("| Rum | 5.55 | 6.66 | 7.77 |\n| P |"), "{table}");
}

#[test]
fn a_row_of_marks_from_a_diagram_is_no_chapter() {
    let paragraphs: Vec<String> = book(30).text().split("\n\n").map(str::to_owned).collect();
    let chapter = |(title, run): (&&str, &[String])| format!("# {title}\n\n{}\n\n", run.join("\n\n"));
    let text: String = ["Ebb", "4 X X X X", "Flood"].iter().zip(paragraphs.chunks(10)).map(chapter).collect();
    let page = shown(&extract(&Document::new(Kind::Epub, text, [])));
    assert!(page.contains("### Flood\n") && !page.contains("### 4 X"), "{page}");
}
