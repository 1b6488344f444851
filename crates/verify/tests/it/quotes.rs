use zk_verify::{Rejection, Source, find, quotations};

#[test]
fn typography_is_forgiven_and_the_sources_bytes_come_back() {
    for (passage, quote) in [
        ("the ‘slack’ isn’t “calm”", "the \"slack\" isn't 'calm'"),
        ("dit «\u{A0}non\u{A0}» ici\u{202F}!", "dit “non” ici!"),
        ("ebb—slow—and 3–4 at −2 °C", "ebb -- slow - and 3-4 at -2°C"),
        ("wait… a ﬂat 5\u{2009}µs", "wait . . . a flat 5μs"),
        ("es\u{AD}tu\u{200B}ary mud-\r\n  flat sand\u{AD}\nbar", "estuary mud-flat sandbar"),
        ("salt-\nmarsh", "saltmarsh"),
        ("saltmarsh", "salt-\nmarsh"),
        ("sen\u{303}al a\u{302}\u{323} 한", "señal ậ \u{1112}\u{1161}\u{11AB}"),
        ("満潮は，\n１２時（ｶﾞｽ）", "満潮は, 12時 (ガス)"),
        ("**very** low, _quite_ `dry`", "very low, quite dry"),
        ("x =\u{338} y", "x ≠ y"),
        ("a low tide", "a **low** tide"),
        ("élan of it", "Élan of it"),
        ("low water", "“low water”"),
        ("a\\_b \\[1\\] &amp; c", "a_b [1] & c"),
    ] {
        let source = format!("So: {passage} (end)");
        let found = find(&source, quote).unwrap_or_else(|rejection| unreachable!("{quote}: {rejection}"));
        assert_eq!((found.text(), found.span()), (passage, 4..4 + passage.len()));
    }
}

#[test]
fn disarmed_text_is_found() {
    for (source, disarmed) in [
        ("a <b> [[c]] #d | e!", r"a &lt;b> \[\[c\]\] \#d \| e\!"),
        ("<% a %%`= b` [1]", r"&lt;&#8288;% a %\%&#96;= b\` \[1&#93;"),
        ("1. a*b &copy; c\\", r"1\. a\*b &amp;copy; c\\"),
        ("- ebb-\ntide 2-\n3", r"\- ebb-tide 2- 3"),
    ] {
        assert_eq!(find(source, disarmed).map(|quote| quote.span()), Ok(0..source.len()), "{disarmed}");
    }
}

#[test]
fn a_change_of_meaning_is_refused() {
    for (source, quote) in [
        ("It can't rise.", "It can rise."),
        ("It rose in May only.", "It rose in May."),
        ("No, boats left.", "No boats left."),
        ("It rose?", "It rose."),
        ("we'll go", "well go"),
        ("a notable gap", "a not able gap"),
        ("to re-cover it", "to recover it"),
        ("to re-\ncover it", "to re cover it"),
        ("un año", "un ano"),
        ("told US so", "told us so"),
        ("mW at most", "MW at most"),
        ("by - 4 m", "by -4 m"),
        ("by 4 m", "-4 m"),
        ("y = -x", "y = x"),
        ("at 7-\n8 h", "at 78 h"),
        ("of 3, 500", "of 3,500"),
        ("of 1,5 m", "of 1.5 m"),
        ("is 5′ wide", "is 5″ wide"),
        ("is 4 m³", "is 4 m3"),
        ("is 2*3 or", "is 23 or"),
        ("is a * b", "is a b"),
        ("an A* search", "an A search"),
        ("call to_do", "call todo"),
        ("is ≤ 3", "is < 3"),
        ("is ~~not~~ so", "is so"),
        ("a cоast", "a coast"),
        ("ebb and flow", "ebb […] flow"),
    ] {
        assert_eq!(find(source, quote), Err(Rejection::NotInSource), "{quote}");
    }
}

#[test]
fn a_quote_cannot_start_or_end_inside_a_word_or_number() {
    for (source, quote) in [
        ("It can’t", "It can"),
        ("is ice-free", "is ice"),
        ("is im\u{200B}possible", "possible"),
        ("is **im**possible", "possible"),
        ("is harm-\nless", "is harm"),
        ("is im\u{AD}\n possible", "possible"),
        ("cost 7.25", "cost 7"),
        ("cost 7.25", "cost 7."),
        ("cost 7,000 each", "000 each"),
        ("cost 7\u{202F}250", "cost 7"),
        ("at .25 m", "25 m"),
        ("at 10–20 m", "20 m"),
        ("at -3 m", "3 m"),
        ("at <3 m", "3 m"),
        ("by 30%", "by 30"),
        ("by 10⁻³", "by 10"),
        ("of 3 m²", "of 3 m"),
        ("这不可能", "可能"),
        ("共二十人", "十人"),
        ("น้ำ", "น"),
    ] {
        assert_eq!(find(source, quote), Err(Rejection::SplitsWord), "{quote}");
    }
    assert!(find("the tides¹² rose—fast", "the tides").is_ok() && find("it rose—fast", "fast").is_ok());
}

#[test]
fn every_place_is_found_in_order_and_near_misses_are_passed_over() {
    let source = Source::new("Ebb tide, webb tide, ebb  tide.");
    let spans: Vec<_> = source.find_all("ebb tide").unwrap().iter().map(|quote| quote.span()).collect();
    assert_eq!(spans, [0..8, 21..30]);
    assert_eq!(source.find("ebb tide").unwrap().span(), 21..30);
    assert_eq!(source.find(" *…* "), Err(Rejection::Empty));
}

#[test]
fn endless_near_misses_end_the_search() {
    assert_eq!(find(&"a ".repeat(5000), &format!("{}aa", "a ".repeat(500))), Err(Rejection::TooRepetitive));
}

#[test]
fn a_range_is_widened_to_whole_words() {
    let source = Source::new("A non-tidal ría of −2.5 m");
    assert_eq!(source.passage(7..14).unwrap().text(), "non-tidal ría");
    assert_eq!(source.passage(24..26).unwrap().text(), "−2.5");
    assert_eq!(source.passage(1..2), Err(Rejection::Empty));
    assert_eq!(source.passage(0..99), Err(Rejection::OutOfRange));
}

#[test]
fn quotations_are_found_in_every_style() {
    let text = "\"a\" „b“ »c« ‘d isn’t’ 'e,' 说「f」 \\\"g\\\" ‚h‘ and “i j";
    assert_eq!(quotations(text), ["a", "b", "c", "d isn’t", "e", "f", "g", "h", "i j"]);
    assert!(quotations("The pilots' boat isn't 6\" long, as in the '90s, 'tis said.").is_empty());
}
