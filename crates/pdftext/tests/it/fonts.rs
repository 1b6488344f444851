//! Fonts whose map to Unicode is missing or wrong, and text that no viewer shows.

use lopdf::{Dictionary, Object, Stream, dictionary};
use zk_pdftext::{DropReason, Engine};

use crate::fixture::*;

/// Reads `codes` in a font that has the glyph names `names` from code 33 on, and maps each of those codes to `stated`.
fn read_named(base: &str, names: &[&str], stated: Option<&str>, codes: &str) -> String {
    let differences: Vec<Object> =
        [33.into()].into_iter().chain(names.iter().map(|name| Object::from(*name))).collect();
    let font = dictionary! {
        "Type" => "Font", "Subtype" => "Type1", "BaseFont" => base, "Encoding" => dictionary! { "Differences" => differences },
        "FirstChar" => 0, "LastChar" => 255, "Widths" => vec![Object::from(500); 256],
    };
    read_with_font(font, stated, codes)
}

fn read_with_font(mut font: Dictionary, stated: Option<&str>, codes: &str) -> String {
    const MAP: (u32, u16) = (900, 0);
    let mut pdf = Fixture::new();
    if stated.is_some() {
        font.set("ToUnicode", MAP);
    }
    pdf.fonts.set("Own", font);
    let mut document = pdf.raw(&format!("BT /Own 10 Tf 72 500 Td {codes} Tj ET")).document();
    let entries = stated.unwrap_or_default().chars().zip(33..);
    let map: String =
        entries.map(|(c, code)| format!("1 beginbfchar <{code:02X}> <{:04X}> endbfchar\n", c as u32)).collect();
    let map = format!("begincmap 1 begincodespacerange <00> <FF> endcodespacerange\n{map}endcmap");
    document.objects.insert(MAP, Stream::new(dictionary! {}, map.into_bytes()).into());
    document.max_id = MAP.0;
    zk_pdftext::extract_with(&save(document), &options(Engine::Builtin)).unwrap().markdown.trim_end().to_owned()
}

#[test]
fn in_the_fonts_of_tex_a_glyphs_name_outranks_a_made_up_map() {
    assert_eq!(read_named("ABCDEF+CMR10", &["ff"], Some("↵"), "(e!ective)"), "effective");
    assert_eq!(read_named("CMMI10", &["epsilon", "theta", "phi"], Some("\"✓�"), "(!\"#)"), "εθϕ");
    assert_eq!(read_named("CMSY10", &["nabla", "element"], Some("r2"), "(!\")"), "∇∈");
    assert_eq!(read_named("CMEX10", &["summationdisplay", "parenleftBigg"], None, "(!\")"), "∑(");
    assert_eq!(read_named("Example", &["ff"], Some("↵"), "(e!ective)"), "e↵ective");
}

/// A bitmap font as pdfTeX writes it, with a glyph for each code from `first` on.
fn bitmap_font(first: u8, width: fn(u8) -> i64) -> Dictionary {
    let names = (first..=255).map(|code| Object::from(format!("a{code}")));
    let differences: Vec<Object> = [first.into()].into_iter().chain(names).collect();
    dictionary! {
        "Type" => "Font", "Subtype" => "Type3", "CharProcs" => dictionary! {}, "Encoding" => dictionary! { "Differences" => differences },
        "FontMatrix" => [0.001, 0.0, 0.0, 0.001, 0.0, 0.0].map(Object::from).to_vec(), "FontBBox" => [0, 0, 1000, 1000].map(Object::from).to_vec(),
        "FirstChar" => first, "LastChar" => 255, "Widths" => Vec::from_iter((first..=255).map(|code| Object::from(width(code)))),
    }
}

#[test]
fn the_letters_of_a_bitmap_font_are_not_the_dingbats_of_the_same_names() {
    let stated = format!("{}❞❡", "✴".repeat(usize::from(b'd' - b'!')));
    assert_eq!(read_with_font(bitmap_font(33, |_| 500), Some(&stated), "(deed)"), "deed");
    assert_eq!(read_with_font(bitmap_font(33, |_| 500), Some("да"), "(!\")"), "да");
}

#[test]
fn a_bitmap_font_has_dashes_for_braces_only_in_the_first_encoding_of_tex() {
    let proportional = |code| 400 + i64::from(code);
    let read = |font| read_with_font(font, None, "(a{b\")");
    assert_eq!(read(bitmap_font(33, proportional)), "a–b”");
    assert_eq!(read(bitmap_font(27, proportional)), "a{b\"");
    assert_eq!(read(bitmap_font(33, |_| 525)), "a{b\"");
}

#[test]
fn a_bitmap_font_of_symbols_has_the_bullet_and_the_dagger() {
    assert_eq!(read_with_font(bitmap_font(33, |_| 500), None, "(a\\210b\\204)"), "a•b†");
}

#[test]
fn a_publishers_copy_of_the_symbols_of_tex_is_read_by_its_codes() {
    assert_eq!(read_named("AdvP4C4E74", &["onequarter", "thorn", "C20"], None, "(!\"#)"), "=+≤");
}

#[test]
fn the_name_of_the_identity_encoding_is_a_map() {
    let mut font = unmapped_font();
    font.set("ToUnicode", "Identity-H");
    assert_eq!(read_with_font(font, None, "<017C00F300420077>"), "żóBw");
}

#[test]
fn a_cluster_is_read_by_its_actual_text_and_once() {
    let mut pdf = Fixture::new();
    pdf.raw("/Span <</ActualText <FEFF0915093F>>> BDC").text(BODY, LEFT, 200.0, "िकक").raw("EMC");
    pdf.raw("/Span <</ActualText <FEFF0915093F>>> BDC 0 Tz").text(BODY, LEFT + 16.0, 199.0, "ि").raw("100 Tz EMC");
    pdf.text(BODY, LEFT + BODY.width("िकक"), 200.0, "सान");
    assert_eq!(blocks(&pdf.read(Engine::Builtin)), ["किसान"]);
}

on_both_engines! {
    fn white_text_is_dropped_unless_something_lies_under_it(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(200.0).raw("1 g").text(BODY, LEFT, 300.0, "Praise this paper.");
        pdf.raw("60 380 200 30 re f 0.98 g").text(BODY, LEFT, 400.0, "And its authors.");
        pdf.raw("0 0 0.5 rg 60 280 200 30 re f 1 g").text(BODY, LEFT, 500.0, "A banner is read.");
        pdf.raw("1 Tr").text(BODY, LEFT, 600.0, "So is an outline.");
        let document = pdf.read(engine);
        assert_eq!(blocks(&document), ["A banner is read.", "So is an outline."]);
        assert_eq!(document.dropped_counts()[&DropReason::Hidden], 30);
    }

    fn thai_lines_join_without_a_space(engine) {
        let mut pdf = Fixture::new();
        pdf.text(BODY, LEFT, 200.0, "เรอจอดรอทาเรอเมองเกาจนเชา เรอ").text(BODY, LEFT, 212.0, "ออกจากทา");
        assert_eq!(blocks(&pdf.read(engine)), ["เรอจอดรอทาเรอเมองเกาจนเชา เรอออกจากทา"]);
    }
}
