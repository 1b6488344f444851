use zk_pdftext::BlockKind;

use crate::fixture::*;

const OPENING: [&str; 3] = [
    "The gauge at the harbour mouth was read",
    "twice a day through the whole of the winter,",
    "and on most of those days the water stood",
];
const SENTENCE: &str = "The gauge at the harbour mouth was read twice a day through the whole of the winter, and on \
    most of those days the water stood higher than the tables had foretold.";
const CLOSE: &str = "higher than the tables had foretold.";

on_both_engines! {
    fn indents_and_gaps_part_paragraphs(engine) {
        let mut pdf = Fixture::new();
        let y = pdf.paragraph(LEFT, 200.0, 0.0, FILLER);
        let y = pdf.paragraph(LEFT, y, 12.0, SENTENCE);
        pdf.paragraph(LEFT, y + 8.0, 0.0, FILLER);
        assert_eq!(pdf.read(engine).markdown, format!("{FILLER}\n\n{SENTENCE}\n\n{FILLER}\n"));
    }

    fn a_sentence_goes_on_in_the_next_column(engine) {
        let mut pdf = Fixture::new();
        pdf.full_lines(LEFT, 600.0, &OPENING).text(BODY, RIGHT_COLUMN, 200.0, CLOSE);
        let document = pdf.read(engine);
        assert_eq!(blocks(&document), [SENTENCE]);
        assert_eq!(document.blocks[0].regions.len(), 2);
    }

    fn floats_move_behind_the_sentence_and_keep_their_pages(engine) {
        let mut pdf = Fixture::new();
        pdf.full_lines(LEFT, 560.0, &OPENING).text(SMALL, LEFT, 620.0, "1 The gauge was painted in May.");
        pdf.page().chart([LEFT, 150.0, 290.0, 250.0]).text(SMALL, LEFT, 270.0, "Figure 1. Readings by month.");
        pdf.text(BODY, LEFT, 310.0, CLOSE).filler(340.0);
        let document = pdf.read(engine);
        assert_eq!(blocks(&document), [SENTENCE, "1 The gauge was painted in May.", "Figure 1. Readings by month."]);
        let kinds: Vec<_> = document.blocks.iter().map(|block| block.kind).collect();
        assert_eq!(kinds[1..3], [BlockKind::Footnote, BlockKind::Caption]);
        let pages = ["stood", "higher", "painted", "Figure 1"].map(|words| page_of(&document, words));
        assert_eq!(pages, [1, 2, 1, 2]);
    }

    fn a_word_broken_across_pages_changes_page_at_the_break(engine) {
        let mut pdf = Fixture::new();
        pdf.full_lines(LEFT, 600.0, &[OPENING[0], OPENING[1], "and the water often stood above the har-"]);
        pdf.page().text(BODY, LEFT, 200.0, "bour wall at noon.");
        let document = pdf.read(engine);
        assert!(document.markdown.ends_with("above the harbour wall at noon.\n"));
        assert_eq!(&document.markdown[document.spans[1].range.clone()], "bour wall at noon.\n");
    }

    fn columns_that_are_drawn_right_first_are_read_left_first(engine) {
        let mut pdf = Fixture::new();
        pdf.paragraph(RIGHT_COLUMN, 200.0, 12.0, SENTENCE);
        pdf.filler(200.0);
        assert_eq!(pdf.read(engine).markdown, format!("{FILLER}\n\n{SENTENCE}\n"));
    }

    fn columns_that_are_drawn_row_by_row_stay_apart(engine) {
        let mut pdf = Fixture::new();
        let right = ["higher than the tables had foretold for", "that coast, which the pilots put down to", "a long run of gales from the far west."];
        for (row, (left, right)) in OPENING.iter().zip(right).enumerate() {
            let y = 200.0 + PITCH * row as f32;
            pdf.full_lines(LEFT, y, &[left]).full_lines(RIGHT_COLUMN, y, &[right]);
        }
        assert_eq!(blocks(&pdf.read(engine)), [[OPENING, right].concat().join(" ")]);
    }

    fn a_quotation_after_a_colon_is_not_jumped_over(engine) {
        let mut pdf = Fixture::new();
        pdf.full_lines(LEFT, 200.0, &[OPENING[0], OPENING[1], "and the keeper wrote this in his own log:"]);
        pdf.text(SMALL, 90.0, 245.0, "The water has never been so high.").filler(270.0);
        assert_eq!(blocks(&pdf.read(engine))[1], "The water has never been so high.");
    }

    fn lists_keep_their_items(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(200.0).text(BODY, LEFT, 270.0, "•").text(BODY, 90.0, 270.0, "Read the gauge at the mouth of the");
        pdf.text(BODY, 90.0, 282.0, "harbour").text(BODY, LEFT, 294.0, "•").text(BODY, 90.0, 294.0, "Note the wind");
        pdf.text(BODY, LEFT, 320.0, "1. Cast off.").text(BODY, LEFT, 332.0, "2. Come back.");
        let expected = ["- Read the gauge at the mouth of the harbour", "- Note the wind", "1. Cast off.", "2. Come back."];
        assert_eq!(blocks(&pdf.read(engine)), expected);
    }

    fn code_keeps_its_lines_and_indents(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(200.0).text(MONO, LEFT, 270.0, "for tide in tides:").text(MONO, LEFT + 24.0, 282.0, "print(tide)");
        assert_eq!(blocks(&pdf.read(engine)), ["```\nfor tide in tides:\n    print(tide)\n```"]);
    }

    fn text_that_looks_like_markup_stays_text(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(200.0).text(BODY, LEFT, 280.0, "# of trips made a_b * 2.").text(BODY, LEFT, 310.0, "> 40 in all.");
        assert_eq!(blocks(&pdf.read(engine)), ["\\# of trips made a_b * 2.", "\\> 40 in all."]);
    }

    fn a_drop_capital_joins_its_word(engine) {
        let mut pdf = Fixture::new();
        pdf.text(BODY.sized(32.0), LEFT, 212.0, "T");
        pdf.justified(BODY, 96.0, 200.0, 196.0, &OPENING[0][1..]).justified(BODY, 96.0, 212.0, 196.0, OPENING[1]);
        pdf.full_lines(LEFT, 224.0, &OPENING[2..]).text(BODY, LEFT, 236.0, CLOSE);
        assert_eq!(blocks(&pdf.read(engine)), [SENTENCE]);
    }

    fn a_page_set_sideways_is_read(engine) {
        let mut pdf = Fixture::new();
        pdf.raw("q 0 1 -1 0 700 100 cm").paragraph(LEFT, 200.0, 0.0, SENTENCE);
        assert_eq!(blocks(&pdf.raw("Q").read(engine)), [SENTENCE]);
        let turned_for_the_viewer = pdf.set_on_page("Rotate", 90).read(engine);
        assert_eq!(blocks(&turned_for_the_viewer), [SENTENCE]);
        assert_eq!(turned_for_the_viewer.pages[0].width, HEIGHT);
    }
}
