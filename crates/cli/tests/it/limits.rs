//! Input past a stated limit is refused, under a cap on memory and on CPU time.
#![cfg(target_os = "linux")]

use std::io::{Cursor, Write};

use crate::sandbox::*;

/// The kernel ends a process that passes either cap, which gives no exit code and fails the test.
fn refusal(sandbox: &Sandbox, arguments: &[&str], stdin: &[u8]) -> String {
    let script = "ulimit -d 700000; ulimit -t 30; exec \"$0\" \"$@\"";
    let run = Run::of(sandbox.program("sh").args(["-c", script, env!("CARGO_BIN_EXE_zkwiki")]).args(arguments), stdin);
    assert!(matches!(run.code, 1 | 2) && run.to_string().contains("hint: "), "{arguments:?}: {run}");
    run.to_string()
}

fn sparse(sandbox: &Sandbox, name: &str, start: &str, length: u64) {
    sandbox.write(name, start);
    std::fs::File::options().write(true).open(sandbox.path(name)).unwrap().set_len(length).unwrap();
}

fn pdf(pages: &str, objects: &str) -> String {
    format!(
        "%PDF-1.4\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj\n2 0 obj <</Type /Pages {pages}>> endobj\n{objects}trailer <</Root 1 0 R>>\n"
    )
}

fn stream(number: usize, keys: &str, content: &str) -> String {
    format!("{number} 0 obj <<{keys} /Length {}>> stream\n{content}\nendstream endobj\n", content.len())
}

#[test]
fn files_that_are_too_large_or_too_deep() {
    let sandbox = Sandbox::new();
    sparse(&sandbox, "huge.pdf", "%PDF-1.4\n", 2 << 30);
    sandbox.write("deep.html", format!("<!doctype html><body>{}text", "<div>".repeat(100_000)));
    sandbox.write("deep.json", format!("[{{\"chat_messages\": {}", "[".repeat(100_000)));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    (0..65).for_each(|_| archive.write_all(&vec![b' '; 1 << 20]).unwrap());
    sandbox.write("bomb.docx", archive.finish().unwrap().into_inner());
    let before = sandbox.files();
    for name in ["huge.pdf", "deep.html", "deep.json", "bomb.docx"] {
        refusal(&sandbox, &["add", name], b"");
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn pdfs_with_too_many_pages_forms_or_glyphs() {
    let sandbox = Sandbox::empty();
    let page = |number: usize, keys: &str| {
        format!("{number} 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 99 99] {keys}>> endobj\n")
    };
    let kids: String = (3..10_004).map(|number| format!("{number} 0 R ")).collect();
    sandbox.write(
        "pages.pdf",
        pdf(&format!("/Kids [{kids}] /Count 10001"), &(3..10_004).map(|number| page(number, "")).collect::<String>()),
    );

    let draws = |number: usize| format!("/Resources <</XObject <</X {number} 0 R>>>>");
    let forms: String = (5..60)
        .map(|number| stream(number, &format!("/Subtype /Form /BBox [0 0 9 9] {}", draws(number + 1)), "/X Do /X Do"))
        .collect();
    let one_page = |keys: &str, content: &str, more: &str| {
        pdf("/Kids [3 0 R] /Count 1", &(page(3, &format!("/Contents 4 0 R {keys}")) + &stream(4, "", content) + more))
    };
    sandbox.write("forms.pdf", one_page(&draws(5), "/X Do", &forms));

    let font = "/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>";
    sandbox.write(
        "glyphs.pdf",
        one_page(
            font,
            &format!("BT /F 1 Tf {} ET", format!("1 0 0 1 9 9 Tm ({}) Tj ", "a".repeat(100)).repeat(2600)),
            "",
        ),
    );
    for name in ["pages.pdf", "forms.pdf", "glyphs.pdf"] {
        assert!(!refusal(&sandbox, &["extract", name], b"").contains("did not survive"), "{name}");
    }
}

#[test]
fn text_that_is_too_long_for_its_command() {
    let sandbox = Sandbox::new();
    assert_has(&refusal(&sandbox, &["ask", &"why ".repeat(5000)], b""), &["longer than"]);
    assert_has(&refusal(&sandbox, &["capture", "--question", "Why?"], &b"so ".repeat(2 << 20)), &["longer than"]);
    assert_has(&refusal(&sandbox, &["guard", "fence"], &vec![b'a'; 65 << 20]), &["longer than"]);
    sandbox.write("draft.md", "word ".repeat(4 << 20));
    refusal(&sandbox, &["audit", "draft.md"], b"");
    sparse(&sandbox, "vault/wiki/concepts/huge.md", "# Huge", 1 << 30);
    assert_has(&refusal(&sandbox, &["lint"], b""), &["larger than 64 MB"]);
}
