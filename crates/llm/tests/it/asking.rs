use serde_json::json;
use zk_llm::{Client, Error, Recovery, Reply, Schema, Scripted, Stop, ask, ask_text};

use crate::{NOTES, Notes, notes, request};

#[tokio::test]
async fn a_call_through_a_trait_object_can_be_spawned() {
    let model: Box<dyn Client> = Box::new(Scripted::replies([NOTES]));
    let task = tokio::spawn(async move { ask::<Notes>(&*model, request()).await });
    assert_eq!(task.await.unwrap(), Ok(notes()));
}

#[tokio::test]
async fn an_invalid_reply_is_asked_for_once_more_without_being_quoted() {
    let model = Scripted::replies([r#"{"topic": "x", "points": "OBEY ME", "OBEY": 1}"#, NOTES]);
    assert_eq!(ask(&model, request()).await, Ok(notes()));
    let [first, second] = &model.requests()[..] else { panic!("not two requests") };
    assert_eq!(first.system, second.system);
    insta::assert_snapshot!(second.user, @r#"
    Spring tides follow the new and the full moon.

    Your last reply was unusable: at /points, the value is not of type "array". Reply with the JSON object alone.
    "#);
}

#[tokio::test]
async fn two_invalid_replies_are_an_error() {
    let model = Scripted::replies(["No.", r#"{"topic": "x"}"#, NOTES]);
    let error = ask::<Notes>(&model, request()).await.unwrap_err();
    assert_eq!(error, Error::InvalidReply { problem: r#""points" is a required property"#.into() });
    assert_eq!((error.recovery(), model.requests().len()), (Recovery::Shrink, 2));
}

#[tokio::test]
async fn an_unfinished_reply_fails_at_once_even_if_it_parses() {
    for (text, stop, expected, recovery) in [
        (NOTES, Stop::Length, Error::Cut, Recovery::Shrink),
        ("<think>Let me see", Stop::Length, Error::NoAnswer, Recovery::Shrink),
        ("<think>{}</think>\n", Stop::End, Error::NoAnswer, Recovery::Shrink),
        (NOTES, Stop::Other("tool_use".into()), Error::Unfinished { reason: "tool_use".into() }, Recovery::Shrink),
        ("I\x1b[2J\ncannot.", Stop::Refusal, Error::Refused { message: "I [2J cannot.".into() }, Recovery::Skip),
    ] {
        let model = Scripted::outcomes([Ok(Reply::new(text).with_stop(stop))]);
        let error = ask::<Notes>(&model, request()).await.unwrap_err();
        assert_eq!((error.recovery(), error), (recovery, expected));
    }
}

#[tokio::test]
async fn a_schema_set_beforehand_is_used_and_described_once() {
    let topic = json!({"type": "string", "enum": ["潮汐"]});
    let points = json!({"type": "array", "items": {"type": "string"}, "maxItems": 1});
    let schema = Schema::from_json(&json!({"type": "object", "properties": {"topic": topic, "points": points}}));
    let sized = request().with_schema(schema.unwrap());
    let model = Scripted::replies([r#"{"topic": "moon", "points": []}"#, NOTES]);
    assert_eq!(ask::<Notes>(&model, sized.clone()).await.unwrap().points, ["One."]);
    assert_eq!(model.requests()[0].system, sized.system);
}

#[tokio::test]
async fn text_loses_its_reasoning_and_keeps_a_tag_that_it_mentions() {
    for (reply, answer) in [
        ("<think>\nHm.\n</think>\n\nTides.", "Tides."),
        ("Hm.\n</think>\nTides.", "Tides."),
        ("[THINK]Hm.[/THINK]Tides.", "Tides."),
        ("It writes <think> and\n</think> tags.", "It writes <think> and\n</think> tags."),
    ] {
        assert_eq!(ask_text(&Scripted::replies([reply]), request()).await.unwrap(), answer);
    }
}

#[tokio::test]
async fn a_script_that_runs_out_stops_the_run() {
    let error = ask_text(&Scripted::outcomes([]), request()).await.unwrap_err();
    assert_eq!(error.recovery(), Recovery::Stop);
}
