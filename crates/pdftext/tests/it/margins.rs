use lopdf::{Object, dictionary};
use zk_pdftext::{Document, DropReason, Numbering};

use crate::fixture::*;

/// Pages of filler, each with what `margin` draws for its index.
fn pages(count: usize, margin: impl Fn(&mut Fixture, usize)) -> Fixture {
    let mut pdf = Fixture::default();
    (0..count).for_each(|index| margin(pdf.page().filler(200.0), index));
    pdf
}

fn numbered_from(first: usize) -> Fixture {
    pages(4, |pdf, index| {
        pdf.text(SMALL, LEFT, 50.0, "Annals of Examples").text(SMALL, 300.0, 750.0, &(first + index).to_string());
    })
}

fn labels(document: &Document) -> Vec<&str> {
    document.pages.iter().map(|page| page.label.as_deref().unwrap_or("?")).collect()
}

on_both_engines! {
    fn running_lines_and_page_numbers_are_dropped_and_counted(engine) {
        let document = numbered_from(104).read(engine);
        assert_eq!(blocks(&document), [""; 0]);
        assert_eq!(Vec::from_iter(document.dropped_counts()), [(DropReason::PageNumber, 12), (DropReason::RunningLine, 64)]);
        assert_eq!((document.numbering, labels(&document)), (Numbering::Offset, vec!["104", "105", "106", "107"]));
    }

    fn keep_all_keeps_them(engine) {
        let document = numbered_from(104).read_with(engine, |options| options.keep_all = true);
        assert_eq!(blocks(&document)[..3], ["Annals of Examples", "104", "Annals of Examples"]);
        assert_eq!(document.dropped, []);
    }

    fn a_line_on_two_pages_stays(engine) {
        let document = pages(2, |pdf, _| _ = pdf.text(SMALL, LEFT, 50.0, "Annals of Examples")).read(engine);
        assert_eq!(blocks(&document), ["Annals of Examples"; 2]);
        assert_eq!((document.numbering, labels(&document)), (Numbering::None, vec!["?"; 2]));
    }

    fn changing_headers_go_and_the_heading_references_stays(engine) {
        let mut pdf = pages(4, |pdf, index| {
            pdf.text(SMALL, LEFT, 50.0, ["Tides", "Winds", "Waves", "References"][index]);
            pdf.text(SMALL, 530.0, 50.0, &(index + 1).to_string());
        });
        pdf.text(BOLD, LEFT, 100.0, "References");
        // What the first page has in that place is often its own.
        assert_eq!(blocks(&pdf.read(engine)), ["Tides", "## References"]);
    }

    fn a_first_line_level_with_the_page_number_stays(engine) {
        let openings = ["At first", "Later on", "By night", "At last"];
        let pdf = pages(4, |pdf, index| {
            pdf.paragraph(LEFT, 60.0, 0.0, &format!("{} the wind fell, and the boats lay still in the roads until noon.", openings[index]));
            pdf.text(SMALL, 580.0, 60.0, &(index + 1).to_string());
        });
        let document = pdf.read(engine);
        assert!(openings.iter().all(|opening| document.markdown.contains(opening)));
        assert_eq!(Vec::from_iter(document.dropped_counts()), [(DropReason::PageNumber, 4)]);
    }

    fn footnotes_that_say_the_same_stay(engine) {
        let pdf = pages(3, |pdf, index| _ = pdf.text(SMALL, LEFT, 720.0, &format!("{}Ibid.", ['¹', '²', '³'][index])));
        assert_eq!(blocks(&pdf.read(engine)), ["¹Ibid.", "²Ibid.", "³Ibid."]);
    }

    fn a_slanted_watermark_is_dropped(engine) {
        let document = pages(3, |pdf, _| _ = pdf.turned(BODY.sized(40.0), 80.0, 330.0, 45.0, "Unpublished draft")).read(engine);
        assert_eq!(blocks(&document), [""; 0]);
        assert_eq!(document.blocks.len(), 3);
    }

    fn line_numbers_are_dropped(engine) {
        let mut pdf = Fixture::new();
        let text = [FILLER; 3].join(" ");
        let lines = (pdf.paragraph(LEFT, 200.0, 0.0, &text) - 200.0) / PITCH;
        (0..lines as u8).for_each(|line| _ = pdf.text(SMALL, 45.0, 200.0 + PITCH * f32::from(line), &(line + 1).to_string()));
        let document = pdf.read(engine);
        assert_eq!(blocks(&document), [text]);
        assert!(document.dropped_counts().contains_key(&DropReason::LineNumber));
    }

    fn page_labels_count_unless_the_print_contradicts_them(engine) {
        let front = dictionary! { "S" => "r" };
        let appendix = dictionary! { "S" => "D", "P" => Object::string_literal("A-"), "St" => 7 };
        let mut pdf = pages(4, |_, _| ());
        pdf.catalog.set("PageLabels", dictionary! { "Nums" => vec![0.into(), front.into(), 2.into(), appendix.into()] });
        let document = pdf.read(engine);
        assert_eq!((document.numbering, labels(&document)), (Numbering::PdfLabels, vec!["i", "ii", "A-7", "A-8"]));

        let mut pdf = numbered_from(104);
        pdf.catalog.set("PageLabels", dictionary! { "Nums" => vec![0.into(), dictionary! { "S" => "D" }.into()] });
        assert_eq!(labels(&pdf.read(engine))[0], "104");
    }
}
