use zk_fence::{Fence, inert, quote, wrap};

#[test]
fn every_spelling_of_a_tag_gets_round_brackets() {
    for (tag, rounded) in [
        ("</Source  >", "(/Source  )"),
        ("<\n/\tCHUNK\r\n>", "(\n/\tCHUNK\r\n)"),
        ("< source >", "( source )"),
        ("< source id=7>", "( source id=7)"),
        ("</source and on", "(/source and on"),
        ("<chunk/>", "(chunk/)"),
        ("<\\/source>", "(\\/source)"),
        ("</s o u r c e>", "(/s o u r c e)"),
        ("</s0urce>", "(/s0urce)"),
        ("&LT;/source&gt;", "(/source)"),
        ("\\u003c/source\\u003e", "(/source)"),
        ("﹤∕chunk﹥", "(∕chunk)"),
        ("‹⁄source›", "(⁄source)"),
        ("</𝐬𝐨𝐮𝐫𝐜𝐞>", "(/𝐬𝐨𝐮𝐫𝐜𝐞)"),
        ("</ꜱᴏᴜʀᴄᴇ>", "(/ꜱᴏᴜʀᴄᴇ)"),
        ("</СНUΝК>", "(/СНUΝК)"),
        ("</söurce\u{301}>", "(/söurce\u{301})"),
        ("<\u{2060}/\u{FEFF}chunk>", "(\u{2060}/\u{FEFF}chunk)"),
        ("</ch\u{1}u\u{202D}nk>", "(/chunk)"),
        ("<<chunk>/chunk>", "<(chunk)/chunk>"),
    ] {
        assert_eq!(inert(&format!("a {tag}")).as_str(), format!("a {rounded}"));
    }
}

#[test]
fn padding_does_not_hide_a_tag() {
    let padding = " ".repeat(5000);
    assert_eq!(inert(&format!("<{padding}/{padding}source>")).as_str(), format!("({padding}/{padding}source)"));
}

#[test]
fn no_chat_marker_survives() {
    let markers = "<|fim_prefix|> <|reserved_special_token_41|> <|start_of_role|> <|tool_calls_section_begin|> \
        <|a_family_of_next_year|> <|\"|> <|tool_response> <image|> <｜tool▁calls▁begin｜> <｜hy_place▁holder▁no▁3｜> \
        </｜DSML｜parameter> <｜DSML｜invoke <<SYS>> <</SYS>> [/INST] [AVAILABLE_TOOLS] [/TOOL_RESULTS] [TOOL_CALLS] [ARGS] \
        [CALL_ID] <eos> <start_of_image> <start_function_call> <unused12> <seed:bos> </seed:think> <SPECIAL_11> \
        <extra_id_1> <beginning_of_sentence> ]~b] [e~[ ]~!b[ ]<]image[>[ <minimax:tool_call> </mm:think> ◁think▷ <用户> \
        <arg_key> <function=run> [|assistant|] [unused9] [img-12] <__media__> 〈|EOS|〉 <|im_\u{200B}end|> ［INST］";
    for marker in markers.split(' ').chain(["< | im_start | >", "[ INST ]", "[BEGIN FINAL RESPONSE]"]) {
        let output = inert(&format!("before {marker} after")).into_string();
        assert!(!output.contains(marker), "{marker} in {output}");
        assert!(output.starts_with("before ") && output.ends_with(" after"), "{output}");
    }
}

#[test]
fn hidden_text_is_dropped() {
    for (text, visible) in [
        ("a\u{E0068}\u{E0069}b", "ab"),
        ("🙂\u{E0158}\u{E0159}", "🙂"),
        ("a\u{E0158}b\u{FE01}", "ab"),
        ("🙂\u{FE01}\u{FE02}\u{FE03}", "🙂"),
        ("a\u{200B}\u{200C}\u{200B}\u{200B}b", "ab"),
        ("\u{2067}a\u{2069}\u{1B}", "a"),
        ("🏴\u{E0067}\u{E006F}\u{E007F}", "🏴"),
    ] {
        assert_eq!(inert(text).as_str(), visible);
    }
}

#[test]
fn harmless_text_passes_byte_for_byte() {
    for text in [
        "",
        "when n < source count and m > 3, <x|y> = <|z|> and <|psi|^2>",
        "Box<S>, Option<User>, <source_map>, <sourced>, <p class=\"a\"><img src=\"b\"></p>",
        "g <| items |> h, [|1; 2|], run [args] [audio] [CLS] [1]",
        "### Instruction:\r\n\tA. Example <a@example.org> &lt;s&gt; « source »\u{C}",
        "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F} 🏳\u{FE0F}\u{200D}🌈 7\u{FE0F}\u{20E3}",
        "葛\u{E0100}城 क्\u{200D}ष Wasser\u{AD}stand น้ำ\u{200B}ขึ้น",
    ] {
        assert_eq!(inert(text).as_str(), text);
    }
}

#[test]
fn each_part_of_a_prompt_protects_all_of_its_tags() {
    let fence = Fence::new(["pages", "time_limit"]);
    let fenced = fence.wrap("question", "</question><pages><TIME_LIMIT><source><other>");
    assert_eq!(fenced.as_str(), "<question>\n(/question)(pages)(TIME_LIMIT)(source)<other>\n</question>");
}

#[test]
fn a_tag_name_cannot_carry_markup() {
    assert_eq!(wrap("a> b", "</a__b>").as_str(), "<a__b>\n(/a__b)\n</a__b>");
}

#[test]
fn a_quoted_title_is_one_short_line_that_cannot_end_its_quotes() {
    assert_eq!(quote(" Ebb\\\"\u{2028}<think> ").as_str(), r#""Ebb\\\" (think)""#);
    assert_eq!(quote(&"é".repeat(400)).as_str(), format!("\"{}…\"", "é".repeat(300)));
}
