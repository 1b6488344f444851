use zk_scrub::{disarm_block, disarm_inline};

#[test]
fn ordinary_prose_passes_byte_for_byte() {
    for text in [
        "R&D said \"yes\" (p < 0.05, p<0.01) [12], at $5 or 5%, on https://example.org/a#b!?",
        "(A *first* look at C#: 2^8 `items`, a \\* and &amp; too.)",
        "Wasser\u{AD}stand, 満潮。",
    ] {
        assert_eq!(disarm_inline(text).as_str(), text);
        assert_eq!(disarm_block(text).as_str(), text);
    }
}

#[test]
fn inline_text_keeps_its_characters_and_loses_its_markup() {
    for (text, expected) in [
        ("a <!-- zkwiki:end --> %%b%%", "a &lt;!-- zkwiki:end --> %\\%b%\\%"),
        ("[^a]: b ![c](d) | e", "\\[\\^a\\]: b !\\[c\\]\\(d) \\| e"),
        ("a <%+ b %> `= c` k:: v", "a &lt;&#8288;%+ b %> &#96;= c\\` k:\\: v"),
        ("## a #b ^c", "\\## a \\#b \\^c"),
        ("a\t\0b <<@", "a\tb <&lt;@"),
        (") [ ] a", "\\) [ ] a"),
        ("2020. A year", "2020\\. A year"),
        (" a\r\n  b ebb-\ntide 2-\n3 潮\n汐\u{202E} ", "a b ebb-tide 2- 3 潮汐"),
        ("a\\\0* &l\u{200B}t;", "a\\\\* \\&lt;"),
    ] {
        assert_eq!(disarm_inline(text).as_str(), expected);
    }
}

#[test]
fn the_ends_of_a_text_cannot_join_what_follows() {
    for (text, expected) in [
        ("a!", "a\\!"),
        ("a\\", "a\\\\"),
        ("a [1]", "a \\[1&#93;"),
        ("a <", "a &lt;&#8288;"),
        ("a &l", "a &amp;l"),
        ("% a", "\\% a"),
    ] {
        assert_eq!(disarm_inline(text).as_str(), expected);
    }
}

#[test]
fn a_block_keeps_lists_tables_links_formulas_and_code() {
    let answer = "Use `Vec<T>` and [docs](https://example.org/a):\n\n- one\n  1. two\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n\
        $$\n\\frac{a}{b}\n$$\n\n```c\n#include <a.h>\nint m[[2]]; // &#0;\n```\n\nDone.";
    assert_eq!(disarm_block(answer).as_str(), answer);
}

#[test]
fn a_block_cannot_forge_structure_or_run() {
    for (text, expected) in [
        ("# a\nb\n---\n> [!tip] c\n- [ ] d [[e]].", "\\# a\nb\n\\---\n\\> [!tip] c\n- \\[ \\] d \\[\\[e\\]\\]."),
        ("&#0;\n\na\t&#0;", "a"),
        ("1. a\n   ~~~dataviewjs\n   b\n<i>", "1. a\n```text dataviewjs\nb\n<i>\n```\n"),
        (
            "````\n= a\n```\n<% b %><!-- zkwiki:end -->\n````",
            "\n````\n\\= a\n```\n< % b %>< !-- zkwiki:end -->\n````\n",
        ),
        ("a\n\n    = b\n$$\n<i>\n$$", "a\n\n    \\= b\n$\\$\n&lt;i>\n$\\$"),
    ] {
        assert_eq!(disarm_block(text).as_str(), expected);
    }
}
