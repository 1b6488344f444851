use zk_pdftext::BlockKind;

use crate::fixture::*;

const TITLE: &str = "Spring tides and the working day";
const LARGE: Font = BOLD.sized(17.0);
const NAMES: Font = BODY.sized(11.0);

fn titled(pdf: &mut Fixture) -> &mut Fixture {
    pdf.text(LARGE, LEFT, 120.0, TITLE).text(NAMES, LEFT, 170.0, "Ada Example and Ben Example")
}

on_both_engines! {
    fn an_organisation_is_the_author_where_no_people_are_named(engine) {
        let authors = |byline: &str| {
            let mut pdf = Fixture::new();
            pdf.text(LARGE, LEFT, 120.0, TITLE).text(NAMES, LEFT, 170.0, byline).filler(300.0);
            pdf.read(engine).authors
        };
        assert_eq!(authors("Prepared by the Office for Harbour Research"), ["Office for Harbour Research"]);
        assert_eq!(authors("The Tide Gauge Group"), ["The Tide Gauge Group"]);
        assert_eq!(authors("ADA O'EXAMPLE AND J.-B. EXAMPLE"), ["Ada O'Example", "J.-B. Example"]);
        assert_eq!(authors("Ada Example ( ada@example.org )"), ["Ada Example"]);
        assert_eq!(authors("Ada Example, Ben Example, Tide Lab"), ["Ada Example", "Ben Example"]);
        assert!(authors("Department of Geography, Example University").is_empty());
        assert!(authors("A Report for the Harbour Board").is_empty());
    }

    fn names_over_a_date_are_neither_the_title_nor_a_heading(engine) {
        let mut pdf = Fixture::new();
        pdf.text(BODY.sized(17.0), LEFT, 120.0, "Tides").text(BODY.sized(12.0), LEFT, 155.0, "Ada Example, Ben Example");
        pdf.text(BODY.sized(12.0), LEFT, 180.0, "February 6, 2023").filler(220.0);
        let document = pdf.read(engine);
        assert_eq!(headings(&document), ["# Tides"]);
        assert_eq!(document.authors, ["Ada Example", "Ben Example"]);
    }

    fn a_page_number_in_bold_is_no_title(engine) {
        assert_eq!(Fixture::new().text(BOLD, LEFT, 150.0, "Page 1 of 2").filler(220.0).read(engine).title, None);
    }

    fn the_title_has_its_subtitle_and_no_masthead_or_mark(engine) {
        let mut pdf = Fixture::new();
        pdf.text(BODY.sized(40.0), LEFT, 100.0, "Acta Exemplorum");
        pdf.runs(LEFT, 200.0, &[(LARGE, 0.0, TITLE), (BODY, 6.0, "1")]).text(ITALIC.sized(13.0), LEFT, 224.0, "A year at the bar");
        pdf.text(NAMES, LEFT, 260.0, "Prof. Dr. Ada Example und Dr. E. Ben Example").text(BODY, LEFT, 290.0, "I. Introduction");
        pdf.filler(310.0).text(SMALL, LEFT, 760.0, "Acta Exemplorum 12 (2020), 101-104");
        let document = pdf.read(engine);
        assert_eq!(document.title.unwrap(), format!("{TITLE}: A year at the bar"));
        assert_eq!(document.authors, ["Ada Example", "E. Ben Example"]);
        assert_eq!((document.venue.as_deref(), document.year), (Some("Acta Exemplorum"), Some(2020)));
    }

    fn the_year_is_that_of_publication_or_none(engine) {
        let year = |notes: &[&str]| {
            let mut pdf = Fixture::new();
            titled(&mut pdf).filler(300.0);
            for (note, row) in notes.iter().zip(0_u8..) {
                pdf.text(SMALL, LEFT, 200.0 + 25.0 * f32::from(row), note);
            }
            pdf.read(engine).year
        };
        assert_eq!(year(&["Received 3 May 2018; Published 9 January 2019"]), Some(2019));
        assert_eq!(year(&["© 2017 The Example Society", "Annals of Examples 2018;12:101"]), Some(2018));
        assert_eq!(year(&["Downloaded from example.org on March 4, 2025", "ISSN 2049-3630"]), None);
    }

    fn a_venue_has_whole_ordinals_and_is_no_volume(engine) {
        let venue = |note: &str| {
            let mut pdf = Fixture::new();
            titled(&mut pdf).filler(300.0).text(SMALL, LEFT, 760.0, note);
            pdf.read(engine).venue
        };
        let printed = "Proceedings of the 30 th Harbour Conference, Quayside, 2013.";
        assert_eq!(venue(printed).as_deref(), Some("Proceedings of the 30th Harbour Conference"));
        assert_eq!(venue("[Vol. 12, 2013"), None);
    }

    fn a_cover_sheet_is_seen_through(engine) {
        let mut pdf = Fixture::new();
        pdf.text(BOLD.sized(24.0), LEFT, 120.0, "The Example Archive of Old Papers");
        let notices = ["Source: Annals of Examples, Vol. 12, No. 3 (Autumn, 1987)", "Stable URL: https://archive.example/1", "Accessed: 4 March 2025"];
        for (notice, y) in notices.iter().zip([200.0, 230.0, 260.0]) {
            pdf.text(BODY, LEFT, y, notice);
        }
        titled(pdf.page()).filler(300.0);
        let document = pdf.read(engine);
        assert_eq!((document.title.as_deref(), document.year), (Some(TITLE), Some(1987)));
        assert_eq!(document.venue.as_deref(), Some("Annals of Examples"));
        let mut cover = document.blocks.iter().filter(|block| block.regions[0].page == 1);
assert!(cover.all(|block| block.kind == BlockKind::Furniture));
    }

    fn the_abstract_comes_without_its_label_and_notices(engine) {
        let mut pdf = Fixture::new();
        titled(&mut pdf).text(BOLD, LEFT, 210.0, "Abstract");
        let after = pdf.paragraph(LEFT, 226.0, 0.0, &format!("{FILLER} © 2020 The Example Society."));
        pdf.text(BODY, LEFT, after + 12.0, "Keywords: tides; small harbours; gauges.").text(BOLD, LEFT, 360.0, "1 Introduction").filler(376.0);
        pdf.text(SMALL, LEFT, 500.0, "Supplementary data: https://doi.org/10.5555/data.1");
        let document = pdf.read(engine);
        assert_eq!(document.summary.as_deref(), Some(FILLER));
        assert_eq!(document.keywords, ["tides", "small harbours", "gauges"]);
        assert_eq!(document.doi, None);
    }

    fn a_structured_abstract_has_all_its_parts_and_plain_text_has_none(engine) {
        let mut pdf = Fixture::new();
        titled(&mut pdf).text(BOLD, LEFT, 210.0, "Abstract");
        pdf.paragraph(LEFT, 226.0, 0.0, &format!("Methods: {FILLER}"));
        pdf.text(BODY, LEFT, 310.0, "Results: The water rose.").text(BOLD, LEFT, 360.0, "Background").filler(376.0);
        assert_eq!(pdf.read(engine).summary.unwrap(), format!("Methods: {FILLER} Results: The water rose."));

        let mut essay = Fixture::new();
        titled(&mut essay).paragraph(LEFT, 210.0, 0.0, &[FILLER; 2].join(" "));
        assert_eq!(essay.filler(400.0).read(engine).summary, None);
    }
}
