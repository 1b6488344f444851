use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zk_fence::{inert, quote, wrap};

const PIECES: &str = "<,>,/,</,[,],|,<|,|>,sou,rce,source,chunk,im_end,IN,ST,INST,think,s, ,\n,\0,\u{200B},\u{FE0F},\
    \u{E0041},\u{202E},＜,＞,&lt;,&gt;,%3c,\\,(,=\",~b,e~,[e~[,]~b],🏴,é";

fn hostile() -> impl Strategy<Value = String> {
    let pieces = prop::sample::select(PIECES.split(',').collect::<Vec<_>>());
    prop_oneof![4 => prop::collection::vec(pieces, 0..16).prop_map(|pieces| pieces.concat()), 1 => any::<String>()]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn a_second_pass_changes_nothing(text in hostile()) {
        let once = inert(&text);
        prop_assert_eq!(inert(once.as_str()), once);
    }

    #[test]
    fn nothing_banned_forms_even_if_invisible_characters_are_dropped_later(text in hostile()) {
        let fenced = wrap("source", &text).into_string().replace(['\u{200B}', '\u{FE0F}'], "");
        prop_assert_eq!(fenced.matches("<source>").count() + fenced.matches("</source>").count(), 2);
        for banned in ["<chunk>", "<|im_end|>", "[INST]", "<think>", "</s>", "\0", "\u{E0041}", "\u{202E}"] {
            prop_assert!(!fenced.contains(banned), "{:?}", fenced);
        }
    }

    #[test]
    fn a_quoted_title_ends_only_at_its_end(text in hostile()) {
        let inside = quote(&text).into_string().replace("\\\\", "").replace("\\\"", "");
        prop_assert!(inside.ends_with('"') && inside.matches('"').count() == 2 && !inside.contains('\n'));
    }
}
