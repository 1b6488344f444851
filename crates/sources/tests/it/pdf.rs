use std::time::Duration;

use lopdf::{Object, Stream, dictionary};
use zk_sources::tesseract::{Tesseract, TesseractError};
use zk_sources::{Document, Error, Hints, Image, Kind, Options, PageStrategy, Reading, UnreadReason};

use crate::{document, label, read};

/// A page that shows a picture and no text.
const SCAN: &str = "q 612 0 0 792 0 0 cm /Scan Do Q";

fn text(words: &str) -> String {
    format!("BT /F 18 Tf 72 500 Td ({words}) Tj ET")
}

/// A PDF whose pages are labelled from 101.
fn pdf(contents: &[&str]) -> Vec<u8> {
    let mut pdf = lopdf::Document::with_version("1.7");
    let pages = pdf.new_object_id();
    let font = pdf.add_object(dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" });
    let picture = dictionary! {
        "Subtype" => "Image", "Width" => 200, "Height" => 200, "ColorSpace" => "DeviceGray", "BitsPerComponent" => 8,
    };
    let picture = pdf.add_object(Stream::new(picture, vec![200; 200 * 200]));
    let resources =
        dictionary! { "Font" => dictionary! { "F" => font }, "XObject" => dictionary! { "Scan" => picture } };
    let mut kids: Vec<Object> = Vec::new();
    for content in contents {
        let content = pdf.add_object(Stream::new(dictionary! {}, content.as_bytes().to_vec()));
        let page = dictionary! {
            "Type" => "Page", "Parent" => pages, "Contents" => content, "Resources" => resources.clone(),
            "MediaBox" => [0, 0, 612, 792].map(Object::from).to_vec(),
        };
        kids.push(pdf.add_object(page).into());
    }
    pdf.objects.insert(pages, dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids }.into());
    let labels = dictionary! { "Nums" => vec![0.into(), dictionary! { "S" => "D", "St" => 101 }.into()] };
    let catalog = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => pages, "PageLabels" => labels });
    pdf.trailer.set("Root", catalog);
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    bytes
}

fn with_page_images(bytes: &[u8], pages: usize) -> Document {
    let mut options = Options::default();
    options.ocr_max_pages = pages;
    zk_sources::read(bytes, &Hints::default(), &options).unwrap().into_document().unwrap()
}

#[test]
fn quotes_find_their_printed_page() {
    let bytes = pdf(&[&text("The tide rose in the morning."), "", &text("It fell again at night.")]);
    let document = document("papers/2401.00001v2.pdf", &bytes);
    assert_eq!(document.metadata.arxiv_id.as_deref(), Some("2401.00001v2"));
    assert_eq!((document.kind, document.page_strategy), (Kind::Pdf, PageStrategy::PdfLabels));
    assert_eq!([label(&document, "rose"), label(&document, "fell")], ["101", "103"]);
    assert!(document.unread.is_empty());
    assert!(matches!(read("paper.pdf", &bytes[..40]), Err(Error::Damaged { kind: Kind::Pdf, .. })));
    assert_eq!(read("blank.pdf", pdf(&[""])), Err(Error::NoText { kind: Kind::Pdf }));
}

#[test]
fn scanned_pages_are_unread_until_their_text_is_put_in() {
    let mut document = with_page_images(&pdf(&[&text("The tide rose."), SCAN, SCAN, &text("It fell again.")]), 1);
    let unread: Vec<_> = document.unread.iter().map(|page| (page.page, page.reason, page.image.is_some())).collect();
    assert_eq!(unread, [(2, UnreadReason::NoText, true), (3, UnreadReason::NoText, false)]);
    let reading = Reading::Document(Box::new(document.clone()));
    assert_eq!(serde_json::from_str::<Reading>(&serde_json::to_string(&reading).unwrap()).unwrap(), reading);

    assert!(document.insert_recognised(2, "It stood\nstill.", "a model"));
    assert_eq!(["rose", "stood still", "fell"].map(|words| label(&document, words)), ["101", "102", "104"]);
    assert_eq!(document.unread.len(), 1);
    assert!(document.warnings.is_empty());
}

fn png() -> Image {
    Image { media_type: "image/png".into(), bytes: b"\x89PNG\r\n\x1a\n".into() }
}

#[test]
#[ignore = "needs Tesseract"]
fn tesseract_reads_a_picture() {
    let printed = zk_pdftext::Pdf::open(pdf(&[&text("Spring tides follow the full moon.")]), &Default::default());
    let mut document = with_page_images(&printed.unwrap().render_page(1).unwrap(), 10);
    let image = document.unread[0].image.clone().unwrap();
    let mut tesseract = Tesseract::default();
    assert!(tesseract.probe().unwrap().version.contains('.'));
    tesseract.read_pages(&mut document).unwrap();
    assert_eq!((document.text(), &*document.recognised[0].reader), ("Spring tides follow the full moon.", "tesseract"));
    assert!(matches!(tesseract.recognise(&png()), Err(TesseractError::Failed { .. })));

    tesseract.languages = vec!["eng".into(), "nosuch".into()];
    let missing = TesseractError::MissingLanguage { language: "nosuch".into() };
    assert_eq!((tesseract.probe().unwrap_err(), tesseract.recognise(&image).unwrap_err()), (missing.clone(), missing));
    tesseract.timeout = Duration::ZERO;
    assert_eq!(tesseract.recognise(&image), Err(TesseractError::TimedOut { seconds: 0 }));
}

#[test]
fn a_missing_tesseract_says_how_to_get_it_and_text_is_never_sent_to_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut tesseract = Tesseract::default();
    tesseract.program = folder.path().join("tesseract");
    assert!(tesseract.recognise(&png()).unwrap_err().remedy().starts_with("install it"));
    let list = Image { bytes: b"other.png".into(), ..png() };
    assert_eq!(tesseract.recognise(&list).unwrap_err().to_string(), "Tesseract failed: the bytes are not a picture");
}

#[test]
fn unnamed_signs_on_many_pages_get_one_warning() {
    let page = text("The sign \\001 stands for the tide.");
    let warnings = document("a.pdf", pdf(&[page.as_str(); 12])).warnings;
    assert!(
        warnings.len() == 1 && warnings[0].to_string().ends_with("pages 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 2 more"),
        "{warnings:?}"
    );
}
