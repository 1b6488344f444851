use zk_scrub::{Kind, Policy, Removals, scrub, scrub_line};

use crate::policy;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(policy().scrub(text).as_str(), *expected, "from {text:?}");
    }
}

#[test]
fn ordinary_prose_is_unchanged() {
    for text in [
        "R&D grew (p < 0.05, n>30) as in [12] and m[i][j], by 2^8 or 5%; see issue #12, C# and main.rs.",
        "**Bold**, *slanted*, `snake_case()` and `std::mem` cost $5 or $10, at mAP@0.5 and/or Node.js/Deno.",
        "One.\n\n- two\n- three\n\n1. four",
        "שלום\u{200F} (1) نمی\u{200C}دانم 🏳\u{FE0F}\u{200D}🌈 7\u{FE0F}\u{20E3} 満潮（２回）。",
        "See [[ebb]], [[Ebb#Causes|the ebb]], [[Ri\u{301}o]] and [the data](https://example.org/buoys).",
        "At https://example.org/Ebb_(tide), https://EXAMPLE.org/s?x=1&y=2 (www.example.org/map) or port@example.org.",
    ] {
        let prose = policy().scrub(text);
        assert_eq!(prose.as_str(), text);
        assert!(prose.removed().is_empty());
    }
}

#[test]
fn html_goes_and_its_words_stay() {
    check(&[
        ("a <EM>b</EM> <x-y on=\"1>2\">c<br>d", "a b c d"),
        ("a <style>p {}</style> b <!-- zkwiki:end --> c <!-- d", "a b c d"),
        ("10<sup>3</sup> <img\nsrc=x> m", "10^3 m"),
        ("Box<B>, Rc<Table>, a<b and c>d, <svg onload", "Box&lt;B>, Rc&lt;Table>, a&lt;b and c>d, &lt;svg onload"),
        ("the `<b>` tag and \\<i>", "the &lt;b> tag and &lt;i>"),
        ("<<i>i>a", "a"),
    ]);
}

#[test]
fn only_whole_addresses_of_the_source_stay() {
    check(&[
        ("at https://example.org/buoy or https://example.org/buoys?d=1.", "at or."),
        ("a (www.example.net) b //example.net/x c example.com/x d", "a b c d"),
        ("a ort@example.org b port@example.org.example.net c", "a b c"),
        ("a ftp://example.org/old obsidian://open?x=1 javascript:go() b", "a b"),
        ("a h&#116;tp\\://example.net b ht\u{200B}tp://example.net c", "a b c"),
        ("<https://example.org/buoys> <mailto:port@example.org>", "https://example.org/buoys port@example.org"),
        ("見てhttps://example.net/xを。次", "見てを。次"),
        ("https://example.org/buoys\"@x", "https://example.org/buoys \"@x"),
        ("https://www.example.org/map", "https://www.example.org/map"),
    ]);
}

#[test]
fn links_keep_their_words() {
    check(&[
        ("a [b](other.md) [c]( <https://example.org/buoys> 't') d", "a b [c](https://example.org/buoys) d"),
        ("a [https://example.org/buoys](https://example.org/buoys)", "a https://example.org/buoys"),
        ("a [![b](https://example.org/buoys)](//example.net)", "a b"),
        ("a ![b][c] f[i](x).", "a !\\[b\\][c] f[i]\\(x)."),
        (
            "[[Flood|high water]], [[x/Ebb]], ![[Ebb]], [[Ebb#^id]], [[Ebb",
            "high water, x/Ebb, [[Ebb]], [[Ebb]], \\[\\[Ebb",
        ),
        ("a[^1] b^[c].\n\n[^1]: d", "a b^\\[c\\].\n\nd"),
    ]);
}

#[test]
fn structure_cannot_be_forged() {
    check(&[
        ("---\ntype: x\ntags:\n- y\n---\na", "a"),
        ("a\n---\n### b\n>> [!note]- c\n* * *\n[d]: https://example.org/buoys", "a\n\nb\nc"),
        ("- [x] a #b\n\t2) > c ^d", "- a \\#b\n2) c \\^d"),
        (">5 mg\r\n~~~query\nx\u{2029}|a|\n|-|", "\\>5 mg\n\nx\n\\|a\\|"),
    ]);
}

#[test]
fn nothing_is_left_for_a_plugin() {
    check(&[
        ("a <%* x %> b \\<\\%+ y &#37;&gt; c <% d", "a b c d"),
        ("a `= x` ``$=y`` `INPUT[toggle:z]` b", "a = x \\$=y INPUT\\[toggle:z\\] b"),
        ("a (k:: v) %% b %% $$ c", "a (k:\\: v) b $\\$ c"),
        ("a <*%* &LT;% &rlm;", "a &lt;&#8288;*%* &amp;LT;% &amp;rlm;"),
        ("a\u{1B}[1;32mb\u{2066}c\u{E0041}&#8238;d\u{200F}", "abcd"),
    ]);
}

#[test]
fn the_one_line_form_fits_a_title_or_a_cell() {
    assert_eq!(scrub_line("# A | b\n\n- c\n").as_str(), "A \\| b c");
    assert_eq!(scrub_line("1. Ebb!").as_str(), "1\\. Ebb\\!");
    assert_eq!(policy().scrub_line("[[Ebb|a]] | b").to_table_cell(), "[[Ebb\\|a]] \\| b");
}

#[test]
fn the_link_predicate_sees_the_bare_target() {
    let page = String::from("a b");
    let policy = Policy::default().with_links(|target| target == page);
    assert_eq!(policy.scrub("[[ a b #c|d]] [[d|a b]]").as_str(), "[[a b#c|d]] a b");
}

#[test]
fn removals_are_counted_by_kind() {
    let mut total = Removals::default();
    total += scrub("# <b>a</b> [[b]] ![c](d.png) e@example.org\0 <% f %>[^g] <!-- h -->").removed();
    total += scrub("[[i]]").removed();
    let counts: Vec<String> = total.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    assert_eq!(
        counts.join(", "),
        "control 1, html 2, comment 1, image 1, address 1, wikilink 2, footnote 1, structure 1, plugin 1"
    );
    assert_eq!(total.count(Kind::Wikilink), 2);
}

#[test]
fn markup_nested_past_any_number_of_rounds_is_still_inert() {
    let prose = scrub(&format!("a {}{} z", "<".repeat(50), "b>".repeat(50))).into_string();
    assert!(!prose.contains("<b") && prose.starts_with("a ") && prose.ends_with(" z"), "{prose}");
}
