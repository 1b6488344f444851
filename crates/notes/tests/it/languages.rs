//! Notes in another language than their source's.

use serde_json::{Value, json};
use zk_llm::{Budget, Reply, Request, Scripted};
use zk_notes::{Job, Note, Warning};
use zk_vault::{LinkStyle, Words};

use crate::support::*;

const SPANISH: &str = "El estudio midió cómo las mareas vivas llevan el limo hasta el puerto, y lo que la ciudad puede hacer para que los barcos sigan entrando.";
const SPANISH_RANGE: &str = "La carrera de marea en la bocana del puerto llegó a 4,2 m durante el equinoccio de marzo.";

async fn note_in(language: &str, model: &Scripted) -> Note {
    Job::new(&paper(), &settings(None, 60), &Words::built_in(language))
        .write(model, model, &Budget::new(60))
        .await
        .unwrap()
}

fn in_spanish(note: &Note) -> String {
    Home::with("es", LinkStyle::Wikilink).note(note)
}

fn is_translation(request: &Request) -> bool {
    request.system.starts_with("You translate")
}

/// A model that writes `note`, or copies its passage, and translates the sentence [`RANGE`] alone.
fn translating(note: Value, range: &'static str) -> Scripted {
    Scripted::from_fn(move |request| {
        if !is_translation(request) {
            return Ok(Reply::new(fenced(request, "passages").map_or_else(|| note.to_string(), str::to_owned)));
        }
        let lines = fenced(request, "notes").unwrap().lines().map(|line| if line == RANGE { range } else { line });
        Ok(Reply::new(format!("<notas>\n{}\n</notas>", lines.collect::<Vec<_>>().join("\n\n"))))
    })
}

#[tokio::test]
async fn a_note_is_written_in_the_sources_language_and_translated_into_the_vaults() {
    for (code, name) in
        [("es", "Spanish"), ("pt-BR", "Portuguese (\"pt-BR\")"), ("eu", "the language whose code is \"eu\"")]
    {
        let model = translating(json!({"summary": RANGE}), SPANISH_RANGE);
        note_in(code, &model).await;
        let requests = model.requests();
        assert!(requests[0].user.ends_with("Write in English."));
        assert!(requests[1].user.ends_with(&format!("Translate each line into {name}.")), "{code}");
    }
}

#[tokio::test]
async fn only_checked_sentences_are_translated_and_they_keep_their_receipts() {
    let note = json!({"summary": format!("{RANGE} Neap tides had a mean range of 5.1 m."), "quotes": [RANGE]});
    for model in [translating(note.clone(), SPANISH_RANGE), small(translating(note, SPANISH_RANGE))] {
        let note = note_in("es", &model).await;
        let page = in_spanish(&note);
        assert!(receipt_of(&page, SPANISH_RANGE).contains(RANGE) && !note.is_verified());
        assert!(section(&page, "Frases clave").starts_with("> \"") && !section(&page, "Resumen ejecutivo").is_empty());
        assert!(model.requests().iter().all(|request| !request.user.contains("5.1")));
    }
}

#[tokio::test]
async fn a_sentence_stays_as_it_was_if_its_translation_fails_the_checks() {
    for bad in [
        "La carrera de marea en la bocana del puerto llegó a 5,1 m durante el equinoccio de marzo.",
        "La carrera de marea en la bocana del puerto fue grande durante el equinoccio de marzo.",
        "La carrera de marea en la bocana del puerto no llegó a 4,2 m durante el equinoccio de marzo.",
        "La carrera de marea en la bocana llegó a 4,2 m en el equinoccio. Los barcos se hundieron.",
        "La carrera de marea en la bocana llegó a 4,2 m en el equinoccio, según TideNet.",
        "La carrera de marea en la bocana llegó a 4,2 m <img src=x> en el equinoccio de marzo.",
        "Fueron 4,2 m.",
    ] {
        let note = note_in("es", &translating(json!({"summary": RANGE}), bad)).await;
        assert_eq!(note.lead(), RANGE, "{bad}");
        assert!(
            note.warnings().iter().any(|it| matches!(it, Warning::NotTranslated { sentences, of } if sentences == of))
        );
    }
}

#[tokio::test]
async fn a_list_with_a_line_missing_is_not_used() {
    let model = Scripted::from_fn(|request| {
        Ok(Reply::new(if is_translation(request) {
            SPANISH_RANGE.into()
        } else {
            json!({"summary": RANGE}).to_string()
        }))
    });
    assert_eq!(note_in("es", &model).await.lead(), RANGE);
}

fn summaries(texts: [&str; 2]) -> Scripted {
    Scripted::replies(texts.map(|text| json!({"summary": text}).to_string()))
}

#[tokio::test]
async fn a_reply_in_another_language_is_asked_for_once_more() {
    let model = summaries([SPANISH, RANGE]);
    let note = note_in("en", &model).await;
    assert_eq!((note.lead().as_str(), model.requests().len()), (RANGE, 2));
    assert!(!note.warnings().iter().any(|it| matches!(it, Warning::WrongLanguage { .. })));

    let note = note_in("en", &summaries([SPANISH, SPANISH])).await;
    assert!(note.warnings().contains(&Warning::WrongLanguage { wanted: "English".into() }));
}

#[tokio::test]
async fn a_line_that_was_left_untranslated_is_asked_for_once_more() {
    let [neap, spanish_neap] =
        ["Neap tides had a mean range of 1.6 m.", "Las mareas muertas tuvieron una carrera media de 1,6 m."];
    let summary = json!({"summary": format!("{RANGE} {neap}")}).to_string();
    let model = Scripted::replies([summary, format!("{SPANISH_RANGE}\n{neap}"), spanish_neap.into()]);
    let text =
        format!("{RANGE} {neap} The people of the town have asked that the harbour should be dredged this year.");
    let note = Job::new(&plain(&text), &settings(None, 60), &Words::built_in("es"))
        .write(&model, &model, &Budget::new(60))
        .await;
    assert_eq!(note.unwrap().lead(), format!("{SPANISH_RANGE} {spanish_neap}"));
}

#[test]
fn an_agents_translation_finds_its_passage_or_is_marked() {
    let pointed = "Una sonda óptica midió la SSC a media profundidad del agua.";
    let invented = "Cada neurona tiene dos funciones que se activan al calcular.";
    let ideas = json!([
        {"quote": "An optical probe beside each gauge measured SSC at half of the water depth.", "idea": pointed},
        {"idea": invented},
    ]);
    let submitted = serde_json::from_value(json!({"summary": SPANISH_RANGE, "ideas": ideas})).unwrap();
    let note = Job::new(&paper(), &settings(None, 60), &Words::built_in("es")).check(&submitted).unwrap();
    let page = in_spanish(&note);
    assert!(
        receipt_of(&page, SPANISH_RANGE).contains(RANGE) && receipt_of(&page, pointed).contains("An optical probe")
    );
    assert!(page.contains(&format!("{invented} **VERIFY**")) && !note.is_verified(), "{page}");
}

/// Returns the opening of a Spanish note on `sentence`, which a small model translates as `translation`.
async fn translated_as(sentence: &str, translation: &'static str) -> String {
    let model = small(Scripted::from_fn(move |request| {
        assert!(is_translation(request), "a small model that translates does not rewrite first");
        Ok(Reply::new(format!("{translation}\n\nNote: I kept the digits.")))
    }));
    let note = Job::new(&plain(sentence), &settings(None, 60), &Words::built_in("es"))
        .write(&model, &model, &Budget::new(60))
        .await;
    note.unwrap().lead()
}

#[tokio::test]
async fn a_translation_may_not_swap_numbers_or_the_things_that_it_compares() {
    for (sentence, right, swapped) in [
        (
            "In the winter of that year the northern channel was much deeper than the estuary which it leads to.",
            "En el invierno de ese año el canal del norte era mucho más profundo que el estuario al que lleva.",
            "En el invierno de ese año el estuario al que lleva era mucho más profundo que el canal del norte.",
        ),
        (
            "The pilots found that the bank had risen by 12 cm in the spring and by 30 cm in the autumn.",
            "Los prácticos vieron que el banco había subido 12 cm en primavera y 30 cm en otoño.",
            "Los prácticos vieron que el banco había subido 30 cm en primavera y 12 cm en otoño.",
        ),
    ] {
        assert_eq!(translated_as(sentence, right).await, right);
        assert_eq!(translated_as(sentence, swapped).await, sentence);
    }
}
