use zk_pdftext::{DropReason, Engine, PageStatus, Warning};

use crate::fixture::*;

/// Prose with each letter 29 places back, as a font's glyph numbers often are.
fn scrambled_page() -> Fixture {
    let mut pdf = Fixture::new();
    let shift = |c: char| if c.is_ascii_lowercase() { char::from(c as u8 - 29) } else { c };
    pdf.paragraph(LEFT, 200.0, 0.0, &[FILLER; 2].join(" ").chars().map(shift).collect::<String>());
    pdf
}

/// A filled curve on a baseline at the left margin, as the outlines of a word are.
fn blot(baseline: f32, width: f32, height: f32) -> String {
    let (right, foot) = (LEFT + width, HEIGHT - baseline);
    let top = foot + height;
    format!("{LEFT} {foot} m {LEFT} {top} l {right} {top} {right} {top} {right} {foot} c f")
}

on_both_engines! {
    fn raised_and_lowered_digits_stay_so(engine) {
        let mut pdf = Fixture::new();
        let mark = BODY.sized(7.0);
        let runs = [(BODY, 0.0, "About 10"), (mark, 3.5, "-2"), (BODY, 0.0, " of the CO"), (mark, -2.0, "2"), (BODY, 0.0, " stays.")];
        assert_eq!(blocks(&pdf.runs(LEFT, 200.0, &runs).read(engine)), ["About 10⁻² of the CO₂ stays."]);
    }

    fn clipped_text_is_dropped_and_the_text_under_it_stays(engine) {
        let mut pdf = Fixture::new();
        pdf.text(BODY, LEFT, 300.0, "The tide is out.");
        pdf.raw("q 0 0 10 10 re W n").text(BODY, LEFT, 300.0, "cropped").raw("Q");
        let document = pdf.read(engine);
        assert_eq!(blocks(&document), ["The tide is out."]);
        assert_eq!(document.dropped_counts()[&DropReason::Hidden], 7);
    }

    fn a_space_follows_type_that_its_matrix_slants(engine) {
        let mut pdf = Fixture::new();
        // The shear turns about the foot of the page, so the upright word is moved along as far.
        let shift = 0.2 * (HEIGHT - 200.0);
        pdf.raw("q 1 0 0.2 1 0 0 cm").text(BODY, LEFT, 200.0, "Plate 1.").raw("Q");
        pdf.text(BODY, LEFT + shift + BODY.width("Plate 1. "), 200.0, "Spring tides");
        assert_eq!(blocks(&pdf.read(engine)), ["Plate 1. Spring tides"]);
    }

    fn the_signs_of_a_pi_font_change_no_number(engine) {
        let read = |parts: &[&str]| {
            let runs: Vec<_> = parts.iter().zip([BODY, PI].into_iter().cycle()).map(|(text, font)| (font, 0.0, *text)).collect();
            Fixture::new().runs(LEFT, 200.0, &runs).read(engine).markdown
        };
        assert_eq!(read(&["The boats (n", "5", "30) weigh 4", "6", "2 t, or ", ",", "7 t."]), "The boats (n=30) weigh 4±2 t, or <7 t.\n");
        assert_eq!(read(&["The gauges differ (P", ",", "0.05)."]), "The gauges differ (P<0.05).\n");
        assert_eq!(read(&["The buoys weigh ", ",", "2 kg each."]), "The buoys weigh \u{FFFD}2 kg each.\n");
        assert_eq!(read(&["In ", "2015", " there were ", "5", " boats."]), "In 2015 there were 5 boats.\n");
    }

    fn condensed_type_keeps_its_narrow_spaces(engine) {
        let mut pdf = Fixture::new();
        let mut x = LEFT;
        let caption = "The tides of this harbour are compared with those of others.";
        for word in caption.split(' ') {
            pdf.raw("75 Tz").text(BODY, x, 200.0, word);
            x += 0.75 * BODY.width(word) + 1.1;
        }
        assert_eq!(blocks(&pdf.read(engine)), [caption]);
    }

    fn ligatures_and_separate_accents_become_letters(engine) {
        let mut pdf = Fixture::new();
        let e = LEFT + BODY.width("The ﬁrst caf");
        pdf.text(BODY, LEFT, 200.0, "The ﬁrst caf").text(BODY, e, 200.0, "´").text(BODY, e, 200.0, "e is shut.");
        assert_eq!(blocks(&pdf.read(engine)), ["The first café is shut."]);
    }

    fn text_printed_twice_is_read_once(engine) {
        let mut pdf = Fixture::new();
        pdf.text(BODY, LEFT, 200.0, "All hills are small.").text(BODY, LEFT + 0.3, 200.2, "All hills are small.");
        assert_eq!(blocks(&pdf.read(engine)), ["All hills are small."]);
    }

    fn letter_spacing_makes_no_spaces(engine) {
        let mut pdf = Fixture::new();
        pdf.raw("2 Tc").text(BODY, LEFT, 200.0, "Spring tides return.");
        assert_eq!(blocks(&pdf.read(engine)), ["Spring tides return."]);
    }

    fn cjk_lines_join_without_spaces(engine) {
        let mut pdf = Fixture::new();
        pdf.raw("2 Tc").text(BODY, LEFT, 200.0, "潮水每天两次上涨又两次落下渔船").text(BODY, LEFT, 214.0, "随之进出港口。");
        assert_eq!(blocks(&pdf.read(engine)), ["潮水每天两次上涨又两次落下渔船随之进出港口。"]);
    }

    fn right_to_left_text_is_in_reading_order(engine) {
        let reversed = |word: &str| word.chars().rev().collect::<String>();
        let mut pdf = Fixture::new();
        pdf.text(BODY, LEFT, 200.0, &format!("{} 42 {} {}", reversed("מטר"), reversed("הים"), reversed("עומק")));
        assert_eq!(blocks(&pdf.read(engine)), ["עומק הים 42 מטר"]);
    }

    fn a_scan_needs_ocr_unless_it_has_a_text_layer(engine) {
        let mut pdf = Fixture::new();
        pdf.image([0.0, 0.0, WIDTH, HEIGHT]).page().image([0.0, 0.0, WIDTH, HEIGHT]).raw("3 Tr").filler(200.0).page();
        let document = pdf.read(engine);
        let statuses: Vec<_> = document.pages.iter().map(|page| page.status).collect();
        assert_eq!(statuses, [PageStatus::NoText, PageStatus::Read, PageStatus::Blank]);
        assert_eq!(document.markdown.trim_end(), FILLER);
        assert_eq!(document.warnings, [Warning::NoText { page: 1 }]);
        assert_eq!(document.figures, []);
    }

    fn unpainted_text_on_an_ordinary_page_is_dropped(engine) {
        for without_paint in ["3 Tr", "/Clear gs"] {
            let mut pdf = Fixture::new();
            pdf.filler(200.0).raw(without_paint).text(BODY, LEFT, 300.0, "Praise this paper.");
            let document = pdf.read(engine);
            assert_eq!(document.markdown.trim_end(), FILLER);
            assert_eq!(document.dropped_counts()[&DropReason::Hidden], 16);
        }
    }

    fn words_that_are_drawn_as_outlines_are_read_from_their_unpainted_copy(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(100.0).raw(&blot(200.0, BODY.width("Methods"), 8.0));
        pdf.raw("q /Clear gs").text(BODY, LEFT, 200.0, "Methods").raw("Q").filler(220.0);
        let document = pdf.read(engine);
        assert_eq!(headings(&document), ["## Methods"]);
        assert_eq!(document.dropped, []);
    }

    fn a_drawing_of_another_size_reveals_no_unpainted_text(engine) {
        let width = BODY.width("Praise this paper.");
        for (width, height) in [(width / 4.0, 8.0), (width * 2.0, 8.0), (width, 3.0), (width, 40.0)] {
            let mut pdf = Fixture::new();
            pdf.filler(100.0).raw(&blot(300.0, width, height)).raw("/Clear gs").text(BODY, LEFT, 300.0, "Praise this paper.");
            assert_eq!(pdf.read(engine).markdown.trim_end(), FILLER, "{width} by {height}");
        }
    }

    fn prose_that_maps_to_dingbats_is_reported(engine) {
        let ornament = |c: char| if c.is_ascii_lowercase() { char::from_u32(0x2700 + c as u32 - 0x60).unwrap() } else { c };
        let mut pdf = Fixture::new();
        pdf.paragraph(LEFT, 200.0, 0.0, &[FILLER; 2].join(" ").chars().map(ornament).collect::<String>());
        assert_eq!(pdf.read(engine).warnings, [Warning::Garbled { page: 1 }]);
    }

    fn scrambled_text_is_reported_and_not_written(engine) {
        let document = scrambled_page().read(engine);
        assert_eq!(document.markdown, "");
        assert!(document.pages[0].status.needs_ocr());
        assert_eq!(document.warnings, [Warning::Garbled { page: 1 }]);
    }
}

#[test]
fn a_font_without_a_map_garbles_its_page_or_leaves_a_mark() {
    let mut pdf = Fixture::new();
    pdf.text(UNMAPPED, LEFT, 200.0, "glyph numbers only");
    pdf.page().filler(200.0).runs(
        LEFT,
        300.0,
        &[(BODY, 0.0, "The sign "), (UNMAPPED, 0.0, "abcd"), (BODY, 0.0, " is rare.")],
    );
    let document = pdf.read(Engine::Builtin);
    assert_eq!(blocks(&document), ["The sign \u{FFFD} is rare."]);
    assert_eq!(document.warnings, [Warning::Garbled { page: 1 }, Warning::UnmappedGlyphs { page: 2, glyphs: 2 }]);
}

#[test]
#[cfg(feature = "pdfium")]
#[ignore = "needs PDFium"]
fn pdfium_gets_the_pages_that_the_builtin_engine_cannot_map() {
    // PDFium takes the number of an unmapped glyph for its character, which is right for this font.
    let text = "The numbers of these glyphs are their characters.";
    let mut pdf = Fixture::new();
    pdf.text(UNMAPPED, LEFT, 200.0, &text.chars().flat_map(|character| ['\0', character]).collect::<String>());
    assert_eq!(pdf.read(Engine::Builtin).pages[0].status, PageStatus::Garbled);
    assert_eq!(blocks(&pdf.read(Engine::Auto)), [text]);
    assert_eq!(scrambled_page().read(Engine::Auto).pages[0].status, PageStatus::Garbled);
}

#[test]
fn actual_text_replaces_the_glyphs_that_it_spells() {
    let mut pdf = Fixture::new();
    pdf.text(BODY, LEFT, 200.0, "The o").raw("/Span <</ActualText (ffi)>> BDC");
    pdf.text(BODY, LEFT + BODY.width("The o"), 200.0, "#").raw("EMC").text(
        BODY,
        LEFT + BODY.width("The o#"),
        200.0,
        "ce.",
    );
    assert_eq!(blocks(&pdf.read(Engine::Builtin)), ["The office."]);
}

#[test]
fn vertical_columns_are_read_from_the_right() {
    let mut pdf = Fixture::new();
    pdf.turned(BODY, 300.0, 200.0, -90.0, "潮水每天两次上涨又两次落下渔船").turned(
        BODY,
        286.0,
        200.0,
        -90.0,
        "随之进出港口。",
    );
    assert_eq!(blocks(&pdf.read(Engine::Builtin)), ["潮水每天两次上涨又两次落下渔船随之进出港口。"]);
}
