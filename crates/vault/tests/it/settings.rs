use zk_vault::*;

use crate::support::*;

fn complaint(text: &str) -> String {
    Settings::parse(text).unwrap_err().to_string()
}

#[test]
fn a_mistyped_setting_names_its_line_and_the_nearest_key() {
    assert_eq!(
        complaint("[notes]\n\nmax_chunk = 3\n"),
        "zkwiki.toml:3: `max_chunk` is not known here; the nearest is `max_chunks`"
    );
    assert_eq!(complaint("[llm.juge]\n"), "zkwiki.toml:1: `juge` is not known here; the nearest is `judge`");
    assert_eq!(
        complaint("[duplicates]\nmode = \"marge\""),
        "zkwiki.toml:2: `marge` is not known here; the nearest is `merge`"
    );
    assert_eq!(complaint("[duplicates]\nthreshold = 80"), "zkwiki.toml:2: `threshold` goes from 0 to 1");
    assert_eq!(complaint("[notes]\nlanguage = \"es.\""), "zkwiki.toml:2: `language` takes a code, such as es or pt-BR");
    assert!(complaint("[paths]\nraw = \"../raw\"").contains("not a path inside the vault"));
}

#[test]
fn a_newer_format_is_refused_before_its_keys_are_judged() {
    assert_eq!(complaint("format = 2\nnew_key = 1"), "this vault has format 2, and this zkwiki reads formats up to 1");
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    assert_eq!(Settings::parse("\u{feff}[notes]\r\nlanguage = \"es\"\r\n").unwrap().notes.language, "es");
}

#[test]
fn a_user_can_add_a_language() {
    let mut setup = setup(false);
    setup.language = "fr".to_owned();
    let bench = Bench::with(&setup, &[("zkwiki.fr.toml", "[words]\nkey-ideas = \"Idées clés\"\n")]);
    let words = bench.vault.words();
    assert_eq!((words.get(Word::KeyIdeas), words.get(Word::Figures)), ("Idées clés", "Figures"));
    assert_eq!(Words::built_in("de-AT").get(Word::Figures), "Abbildungen");
}
