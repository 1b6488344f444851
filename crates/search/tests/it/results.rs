use super::*;

fn library() -> Vec<Document> {
    vec![
        Document::new("Tides", "concept").tags(["Sea", "moon"]).passage("", "A tide is a long wave."),
        Document::new("Diary", "daily").tags(["sea"]).passage("", "Missed the tide again, and the ferry with it."),
        Document::new("Harbour survey", "source-text")
            .passage("p. 1", "We sounded the channel.")
            .passage("p. 2", "The tide rose, and the gauge by the old customs house showed it.")
            .passage("p. 3", "Tide after tide moved the bar.")
            .passage("p. 4", "No tide reached the upper quay during the whole of that long and dry summer."),
    ]
}

fn filtered(query: Query) -> Vec<usize> {
    let mut places = places(&search("en", &library(), &query));
    places.sort_unstable();
    places
}

#[test]
fn kinds_and_tags_filter() {
    let tide = || Query::new("tide");
    assert_eq!(filtered(tide()), [0, 1, 2]);
    assert_eq!(filtered(tide().kinds(["daily", "source-text"])), [1, 2]);
    assert_eq!(filtered(tide().exclude_kinds(["source-text"])), [0, 1]);
    assert_eq!(filtered(tide().tag("SEA")), [0, 1]);
    assert_eq!(filtered(tide().tag("sea").tag("moon")), [0]);
    assert_eq!(filtered(tide().tag("sea").exclude_kinds(["concept"])), [1]);
    assert!(filtered(tide().kinds(["other"])).is_empty());
    assert!(filtered(tide().tag("other")).is_empty());
}

#[test]
fn limits_hold_at_their_extremes() {
    assert!(filtered(Query::new("tide").limit(0)).is_empty());
    assert!(filtered(Query::new("tide").passages_per_document(0)).is_empty());
    assert_eq!(filtered(Query::new("tide").limit(usize::MAX).passages_per_document(usize::MAX)), [0, 1, 2, 2, 2]);
}

#[test]
fn a_hit_names_its_passage() {
    let locators = |passages| {
        let query = Query::new("tide").kinds(["source-text"]).passages_per_document(passages);
        search("en", &library(), &query).hits.into_iter().map(|hit| hit.locator).collect::<Vec<_>>()
    };
    assert_eq!(locators(1), ["p. 3"]);
    assert_eq!(locators(2), ["p. 3", "p. 2"]);
}

#[test]
fn a_title_is_context_for_every_passage_but_makes_only_one_hit() {
    let query = |text| Query::new(text).passages_per_document(9);
    assert_eq!(search("en", &library(), &query("survey")).hits.len(), 1);
    let best = search("en", &library(), &query("gauge survey")).hits.remove(0);
    assert_eq!(
        (&*best.title, &*best.kind, &*best.locator, best.coverage),
        ("Harbour survey", "source-text", "p. 2", 1.0)
    );
}

#[test]
fn a_long_passage_gives_one_hit_with_its_best_lines() {
    let filler = "The wind kept on and the boats stayed in.\n".repeat(1_000);
    let text = format!("A whale.\n{filler}At dawn a grey Whale passed the Pier. Nobody saw it.\n{filler}");
    let results = search("en", &[note(&text)], &Query::new("whales by the pier").passages_per_document(5));
    let [hit] = &results.hits[..] else { panic!("{results:?}") };
    assert_eq!(highlighted(&results), ["Whale", "Pier"]);
    assert!(hit.snippet.text.starts_with("At dawn") && hit.snippet.text.len() <= 200, "{:?}", hit.snippet);
    assert!(text[hit.snippet.start..].starts_with(&hit.snippet.text));
}

#[test]
fn a_snippet_keeps_the_original_spelling() {
    let results = search("pl", &notes(["  Nad ŁODZIĄ: z\u{307}ółw i ﬁlm.\n"]), &Query::new("lodzia zolw film"));
    assert_eq!(results.hits[0].snippet.text, "Nad ŁODZIĄ: z\u{307}ółw i ﬁlm.");
    assert_eq!(highlighted(&results), ["ŁODZIĄ", "z\u{307}ółw", "ﬁlm"]);
}

#[test]
fn a_hit_on_the_title_alone_shows_the_start_of_the_text() {
    let results = search("en", &library(), &Query::new("diary"));
    assert_eq!(results.hits[0].snippet.text, "Missed the tide again, and the ferry with it.");
    assert!(highlighted(&results).is_empty());
}
