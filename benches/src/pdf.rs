//! Generated two-column papers.

use std::fmt::Write;

use lopdf::{Object, Stream, dictionary};

use crate::prose::seeded_paragraphs;

const LINES_IN_COLUMN: usize = 44;
const LINE_BYTES: usize = 46;

fn show(content: &mut String, font: &str, x: usize, y: usize, text: &str) {
    let text = text.replace(['(', ')'], "");
    let _ = writeln!(content, "BT /{font} Tf {x} {y} Td ({text}) Tj ET");
}

/// A header, a chart, a table, a heading and two columns of prose.
fn page<'w>(number: usize, words: &mut impl Iterator<Item = &'w str>) -> String {
    let mut content = String::from("72 620 m 72 720 l S 72 620 m 290 620 l S 72 620 m 150 700 220 640 290 710 c S\n");
    show(&mut content, "Plain 8", 72, 750, "Annals of Examples");
    show(&mut content, "Plain 8", 300, 30, &number.to_string());
    show(&mut content, "Plain 8", 72, 604, &format!("Figure {number}: Range by day."));
    show(&mut content, "Plain 8", 320, 724, &format!("Table {number}: Stations."));
    content += "320 718 m 540 718 l S 320 704 m 540 704 l S 320 614 m 540 614 l S\n";
    for (row, column) in (0..8).flat_map(|row| (0..4).map(move |column| (row, column))) {
        show(&mut content, "Plain 8", 324 + 55 * column, 708 - 13 * row, &format!("{}.{column}", number + row));
    }
    show(&mut content, "Bold 10", 72, 582, &format!("{number} Readings of the day"));
    for (x, row) in [72, 320].into_iter().flat_map(|x| (0..LINES_IN_COLUMN).map(move |row| (x, row))) {
        let mut line = String::new();
        while line.len() < LINE_BYTES {
            line.extend([words.next().unwrap_or("tide"), " "]);
        }
        line.truncate(LINE_BYTES);
        let hyphen = if line.ends_with(|c: char| c.is_ascii_lowercase()) && row % 4 == 0 { "-" } else { "" };
        show(&mut content, "Plain 10", x, 566 - 11 * row, &(line + hyphen));
    }
    content
}

/// Returns a paper with a figure and a table on every page. Each `issue` has other words.
pub fn paper(pages: usize, issue: usize) -> Vec<u8> {
    let text = seeded_paragraphs(pages * 3 * LINES_IN_COLUMN * LINE_BYTES, issue as u64 + 1);
    let mut words = text.split_whitespace().filter(|word| word.is_ascii());
    let mut pdf = lopdf::Document::with_version("1.7");
    let mut font =
        |name: &str| pdf.add_object(dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => name });
    let fonts = dictionary! { "Plain" => font("Times-Roman"), "Bold" => font("Times-Bold") };
    let tree = pdf.new_object_id();
    let mut add_page = |number| {
        let contents = pdf.add_object(Stream::new(dictionary! {}, page(number, &mut words).into_bytes()));
        Object::from(pdf.add_object(dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => contents }))
    };
    let kids: Vec<Object> = (1..=pages).map(&mut add_page).collect();
    let root = dictionary! {
        "Type" => "Pages", "Count" => pages as i64, "Kids" => kids, "Resources" => dictionary! { "Font" => fonts },
        "MediaBox" => vec![0.into(), 0.into(), 612.into(), 792.into()],
    };
    pdf.objects.insert(tree, root.into());
    let catalog = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    pdf.trailer.set("Root", catalog);
    pdf.compress();
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).expect("a Vec takes any bytes");
    bytes
}
