use zk_notes::{Exchange, Related};

use crate::answers::{ask, stating};
use crate::support::*;

#[tokio::test]
async fn a_merge_only_appends() {
    let home = Home::new();
    let typed = Exchange::typed(
        "Why does the harbour silt up?",
        "Great question! Spring tides bring **60%** of it.\n\n```sh\ntide --next\n```\n\n# Mine\n[[x]] <%+ y %>",
    );
    let related = [Related::new(&path("wiki/concepts/silt.md"), "Silt").because("Both are about silt.")];
    let before = home.grow("topic", &home.pen().exchange(&typed, "2027-01-15", &related));
    assert_eq!(home.grow("topic", &home.pen().exchange(&typed, "2027-01-16", &related)), before);

    let answer =
        ask("How large is the range?", Some(&stating(&["The range reached 4.2 m at the harbour mouth."]))).await;
    let after = home
        .grow("topic", &home.pen().exchange(&Exchange::checked("How large is the range?", &answer), "2027-02-01", &[]));
    let mut lines = after.lines();
    assert!(
        before.lines().filter(|line| *line != "sources: []").all(|line| lines.any(|later| later == line)),
        "{after}"
    );
    insta::assert_snapshot!(after);
}

#[test]
fn a_long_question_gives_a_short_title() {
    let question = "I run a small harbour and have been reading about silt for weeks.\n\n```\nlog?\n```\n\nWhen should I dredge the channel? Thanks!";
    assert_eq!(Exchange::typed(question, "").title(), "When should I dredge the channel?");
    assert!(Exchange::typed(&"silt ".repeat(100), "").title().chars().count() <= 101);
}

#[test]
fn an_answer_of_code_alone_still_has_a_lead() {
    let home = Home::new();
    let page = home.grow("topic", &home.pen().exchange(&Exchange::typed("How?", "```\nrun 5\n```"), "2027-01-15", &[]));
    assert!(page.contains("# How?\n\n([[#Source material|Source material]])\n"), "{page}");
}
