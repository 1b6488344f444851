use serde_json::{Value, json};
use zk_notes::{Account, Error, Reason};

use crate::support::*;

fn write_page(submitted: Value) -> Result<(String, Account), Error> {
    let home = Home::new();
    let source = |name: &str| (name == "tides").then(|| (record("tides"), zk_notes::source_text(&paper())));
    let find = |name: &str| (name == "Silt").then(|| page("harbour-silt", "Silt", "Fine grains."));
    let (draft, account) = home.pen().page(&serde_json::from_value(submitted).unwrap(), &source, &find, &[])?;
    Ok((home.grow("page", &draft), account))
}

#[test]
fn a_topic_page_keeps_what_its_sources_bear_out() {
    let claims = json!([
        {"text": "The tidal range reached 4.2 m.", "source": "tides", "quote": RANGE},
        {"text": "Neap tides moved almost no [[Silt|silt]].", "source": "tides"},
        {"text": "Harbours should plan ahead."},
        {"text": "The tidal range is large.", "source": "tides", "quote": "The range is huge."},
        {"text": "The tidal range reached 5 m.", "source": "tides", "quote": RANGE},
        {"text": "The tidal range is large.", "source": "waves"},
        {"text": "Dredging takes 12 days."},
        {"text": "It follows [[the moon]]."},
    ]);
    let submitted = json!({"title": "Tides", "sections": [{"heading": "What moves", "claims": claims}], "see_also": ["Silt", "Mud"]});
    let (page, account) = write_page(submitted).unwrap();
    insta::assert_snapshot!(page);
    let reasons: Vec<Reason> = account.rejected().iter().map(|it| it.reason).collect();
    assert_eq!(
        reasons,
        [Reason::Quotation, Reason::Number, Reason::UnknownSource, Reason::Number, Reason::Markup, Reason::UnknownPage]
    );
}

#[test]
fn a_decision_may_state_its_own_terms() {
    let (page, _) = write_page(
        json!({"title": "Dredge", "kind": "decision", "lead": [{"text": "We dredge in April. We hire 2 boats."}]}),
    )
    .unwrap();
    assert!(
        page.contains("\nWe dredge in April. We hire 2 boats. **VERIFY**") && page.contains("type: decision"),
        "{page}"
    );
    assert!(page.contains("confidence: partly-uncertain"));
}

#[test]
fn a_page_needs_a_title_and_a_claim() {
    assert_eq!(
        write_page(json!({"title": "<%+ x %>", "lead": [{"text": "We dredge."}]})).unwrap_err(),
        Error::BadTitle
    );
    assert!(matches!(
        write_page(json!({"title": "Tides", "lead": [{"text": "It took 12 days."}]})),
        Err(Error::NothingKept(_))
    ));
}
