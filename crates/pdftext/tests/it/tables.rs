use zk_pdftext::{BlockKind, DropReason};

use crate::fixture::*;

const EDGES: [f32; 3] = [76.0, 170.0, 240.0];
const ROWS: [[&str; 3]; 4] = [
    ["Station", "Range (m)", "Days"],
    ["Mouth", "4.2", "1,204"],
    ["Inner basin", "3.9", "87"],
    ["Weir", "-0.5", "n|a"],
];
const TABLE: &str = "| Station | Range (m) | Days |\n| --- | --- | --- |\n| Mouth | 4.2 | 1,204 |\n\
    | Inner basin | 3.9 | 87 |\n| Weir | -0.5 | n\\|a |";

/// The rows, 14 points apart from the baseline 312 on, between two paragraphs.
fn unruled() -> Fixture {
    let mut pdf = Fixture::new();
    pdf.filler(200.0);
    ROWS.iter().zip(0_u8..).for_each(|(row, index)| _ = pdf.row(&EDGES, 312.0 + 14.0 * f32::from(index), row));
    pdf.filler(400.0);
    pdf
}

on_both_engines! {
    fn aligned_columns_make_a_table(engine) {
        assert_eq!(blocks(&unruled().read(engine)), [TABLE]);
    }

    fn three_rules_make_a_table(engine) {
        assert_eq!(blocks(&unruled().rules(LEFT, 292.0, &[302.0, 316.0, 358.0]).read(engine)), [TABLE]);
    }

    fn rows_of_dots_are_rules(engine) {
        let mut pdf = unruled();
        [302.0, 316.0, 358.0].iter().for_each(|&y| _ = pdf.text(BODY.sized(4.0), LEFT, y, &".".repeat(198)));
        let document = pdf.read(engine);
        assert_eq!(blocks(&document), [TABLE]);
        assert_eq!(document.dropped_counts()[&DropReason::DottedRule], 3 * 198);
    }

    fn rows_only_keeps_the_numbers_whole(engine) {
        let document = unruled().read_with(engine, |options| options.tables_as_rows = true);
        assert_eq!(blocks(&document), ["Station Range (m) Days\nMouth 4.2 1,204\nInner basin 3.9 87\nWeir -0.5 n|a"]);
    }

    fn a_grid_keeps_wrapped_and_empty_cells(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(200.0).rules(LEFT, 292.0, &[302.0, 316.0, 342.0, 356.0]);
        [LEFT, 166.0, 236.0, 292.0].iter().for_each(|&x| _ = pdf.line(x, 302.0, x, 356.0));
        pdf.row(&EDGES, 312.0, &["Station", "Bed", "Note"]).row(&EDGES, 326.0, &["Mouth of the", "Sand and", ""]);
        pdf.row(&EDGES, 336.0, &["River", "gravel", ""]).row(&EDGES, 352.0, &["Weir", "Rock", "Dry"]);
        let table = "| Station | Bed | Note |\n| --- | --- | --- |\n| Mouth of the River | Sand and gravel |  |\n| Weir | Rock | Dry |";
        assert_eq!(blocks(&pdf.read(engine)), [table]);
    }

    fn a_table_without_a_bottom_rule_is_read_to_its_end(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(200.0).text(SMALL, LEFT, 294.0, "Table 1. Remarks of the keepers.").rules(LEFT, 292.0, &[302.0, 316.0]);
        let edges = [76.0, 130.0];
        pdf.row(&edges, 312.0, &["Station", "Remark"]).row(&edges, 328.0, &["Mouth", "The gauge is hard to read when the"]);
        pdf.row(&edges, 337.0, &["", "sea runs high"]).row(&edges, 351.0, &["Weir", "Nothing to report"]);
        let table = "| Station | Remark |\n| --- | --- |\n| Mouth | The gauge is hard to read when the sea runs high |\n| Weir | Nothing to report |";
        assert_eq!(blocks(&pdf.read(engine)), ["Table 1. Remarks of the keepers.", table]);
    }

    fn values_that_fit_no_column_give_rows(engine) {
        let mut pdf = Fixture::new();
        pdf.filler(200.0).text(SMALL, LEFT, 294.0, "Table 1. Readings.").rules(LEFT, 292.0, &[302.0, 400.0]);
        for index in 0..6_u8 {
            let y = 312.0 + 14.0 * f32::from(index);
            let wide = index >= 4;
            let cells = if wide { ["Weir", "1.25000000000000000000000", ""] } else { ["Mouth", "4.2", "17"] };
            pdf.row(&EDGES, y, &cells);
        }
        let document = pdf.read(engine);
        assert_eq!(document.blocks[2].kind, BlockKind::Table);
        assert_eq!(blocks(&document)[1].lines().collect::<Vec<_>>()[3..5], ["Mouth 4.2 17", "Weir 1.25000000000000000000000"]);
    }

    fn a_page_between_two_bars_is_no_table_whatever_runs_down_its_margin(engine) {
        for has_margin_line in [true, false] {
            let mut pdf = Fixture::new();
            pdf.rules(1.0, 611.0, &[60.0, 720.0]);
            if has_margin_line {
                pdf.line(30.0, 60.0, 30.0, 740.0).rules(LEFT, 540.0, &[78.0]).rules(1.0, 611.0, &[740.0]);
            }
            for x in [LEFT, RIGHT_COLUMN] {
                pdf.paragraph(x, 90.0, 12.0, &[FILLER; 11].join(" "));
            }
            let document = pdf.read(engine);
            assert!(document.blocks.iter().all(|block| block.kind != BlockKind::Table), "{}", document.markdown);
        }
    }

    fn prose_and_contents_are_no_tables(engine) {
        let mut pdf = Fixture::new();
        pdf.rules(LEFT, 540.0, &[185.0, 265.0]).filler(200.0).paragraph(RIGHT_COLUMN, 200.0, 12.0, FILLER);
        let stretched = ["boats come home late", "when tides turn early", "while winds blow hard", "until night falls again", "over every roof there"];
        stretched.iter().zip(0_u8..).for_each(|(line, row)| _ = pdf.justified(BODY, LEFT, 300.0 + PITCH * f32::from(row), 130.0, line));
        for row in 1..=5_u8 {
            pdf.row(&[LEFT, 100.0, 280.0], 400.0 + 14.0 * f32::from(row), &[&row.to_string(), "Some chapter", &(row * 9).to_string()]);
        }
        let document = pdf.read(engine);
        assert!(document.blocks.iter().all(|block| block.kind != BlockKind::Table), "{}", document.markdown);
        assert_eq!(blocks(&document)[..2], [&stretched.join(" "), "1 Some chapter 9"]);
    }
}
