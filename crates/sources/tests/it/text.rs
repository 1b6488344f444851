use zk_sources::{BlockKind, Error, Hints, Kind, Options, Warning};

use crate::{block_kind, document, label, read};

#[test]
fn wrapped_lines_become_paragraphs_and_short_ones_stay() {
    let text = "Harbour notes\n=============\n\n\
        The range at the harbour mouth was measured on every day of March and\n\
        April. It reached its height on the day after the full moon of April\n\
        14. Nobody was surprised.\n\n\
        Harbour Office\nQuay 4\n\n* a gauge that was checked\n  twice\n* a clock\n";
    let document = document("notes.txt", text);
    assert_eq!(
        document.text(),
        "# Harbour notes\n\nThe range at the harbour mouth was measured on every day of March and April. It reached \
         its height on the day after the full moon of April 14. Nobody was surprised.\n\nHarbour Office\nQuay 4\n\n\
         - a gauge that was checked twice\n- a clock"
    );
    assert_eq!(document.metadata.title.as_deref(), Some("Harbour notes"));
}

#[test]
fn chinese_lines_join_without_a_space() {
    let line = "潮汐是海水在月球和太阳引力作用下产生的周期性涨落现象";
    assert_eq!(document("潮汐", format!("{line}\n{line}。")).text(), format!("{line}{line}。"));
    assert_eq!(document("潮汐.md", format!("{line}\n{line}。")).text(), format!("{line}{line}。"));
}

#[test]
fn every_common_encoding_and_line_end_reads_alike() {
    let text = "Gezeiten\n\nDie Flut läuft über die Straße, früher als gewöhnlich.\n";
    let marked = format!("\u{feff}{text}");
    let forms: [Vec<u8>; 8] = [
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('ä', "a\u{308}").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        text.chars().map(|c| c as u8).collect(),
    ];
    for form in &forms {
        assert_eq!(document("NOTIZ.TXT", form).text(), text.trim_end());
    }
    assert_eq!(document("a", &forms[7]).warnings, [Warning::GuessedEncoding { encoding: "windows-1252".into() }]);
}

#[test]
fn a_stray_byte_costs_one_letter() {
    let document = document("a.txt", ["Größe über ".as_bytes(), b"\xff", " Maß".as_bytes()].concat());
    assert_eq!(document.text(), "Größe über \u{fffd} Maß");
    assert_eq!(document.warnings, [Warning::InvalidBytes { encoding: "UTF-8".into() }]);
}

#[test]
fn a_terminals_colours_are_not_text() {
    assert_eq!(document("run.log", "It \u{1b}[1;32mpassed\u{1b}[0m.").text(), "It passed.");
}

#[test]
fn markdown_keeps_its_structure_and_loses_its_inline_markup() {
    let document = document(
        "tides.md",
        "# Tides\n\nThe *range* at [the mouth](https://example.org) of [[harbour|the harbour]]\nreached **4.2 m**.[^a]\n\n\
         ## Sums\n\n2*3*4 is not 10<sup>3</sup>, nor a Vec<T>. <!-- unsaid --> ![A gauge](https://example.org/g.png)\n\n\
         3. three\n   - inner\n4. four\n\n> Said `so`.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nlet x;\n```\n\n[^a]: At noon.\n",
    );
    assert_eq!(
        document.text(),
        "# Tides\n\nThe range at the mouth of the harbour reached 4.2 m.[a]\n\n## Sums\n\n\
         2*3*4 is not 10³, nor a Vec<T>.\n\n3. three\n  - inner\n4. four\n\n> Said so.\n\n\
         | a | b |\n| --- | --- |\n| 1 | 2 |\n\n```\nlet x;\n```\n\n[a] At noon."
    );
    assert_eq!(label(&document, "four"), "Sums");
    assert_eq!(block_kind(&document, "At noon"), BlockKind::Footnote);
    assert_eq!(document.web_images[0].caption.as_deref(), Some("A gauge"));
}

#[test]
fn a_clippers_frontmatter_gives_the_metadata() {
    let clipping = "---\ntitle: \"Tides: a primer\"\nsource: https://doi.org/10.5555/tides\nauthor:\n  - \"[[A. Example]]\"\n  \
        - name: B. Example\npublished: 2024-03-14\ncreated: 2025-01-01\ndescription:\nrating: 4.5\n---\nTides rise.\n";
    for name in ["clip.md", "clip.md.txt", "clip"] {
        let document = document(name, clipping);
        assert_eq!((document.kind, document.text()), (Kind::Markdown, "Tides rise."));
        let metadata = document.metadata;
        assert_eq!(metadata.title.as_deref(), Some("Tides: a primer"));
        assert_eq!(metadata.authors, ["A. Example", "B. Example"]);
        assert_eq!(metadata.date.unwrap().to_string(), "2024-03-14");
        assert_eq!(metadata.doi.as_deref(), Some("10.5555/tides"));
    }
}

#[test]
fn broken_frontmatter_is_kept_as_text_with_a_warning() {
    let document = document("a.md", "---\ntitle: [open\n---\nTides rise.\n");
    assert!(document.text().contains("title: [open") && document.text().ends_with("Tides rise."));
    assert!(matches!(document.warnings[..], [Warning::PartNotRead { .. }]));
}

#[test]
fn content_decides_the_kind_before_the_name() {
    for (name, start, kind) in [
        ("paper.html", "%PDF-1.7\n", Kind::Pdf),
        ("paper.pdf", "<!-- saved -->\n<!DOCTYPE html><p>Log in", Kind::Html),
        ("readme.md", "<div align=center>Tides</div>", Kind::Markdown),
        ("talk.txt", "1\n00:00:01,000 --> 00:00:02,000\nHello", Kind::Srt),
        ("", "From a@example.org Mon Jun  1 10:00:00 2009\n\nHello", Kind::Mbox),
        ("", "From the harbour we saw it at 10:00.", Kind::Text),
        ("", "From: a@example.org\nSubject: Tides\n\nHello", Kind::Eml),
        ("memo.md", "From: a@example.org\nSubject: Tides\n\nHello", Kind::Markdown),
        ("", "% Encoding: UTF-8\n@Article{a, title={T}}", Kind::Bibtex),
        ("", "A PDF starts with %PDF-1.7.", Kind::Text),
        ("LIBRARY.BIB", "Made by hand.\n@misc{a,}", Kind::Bibtex),
    ] {
        assert_eq!(Kind::of(start.as_bytes(), &Hints::named(name)), Ok(kind), "{start}");
    }
}

#[test]
fn what_cannot_be_read_says_why() {
    assert_eq!(read("a.pdf", ""), Err(Error::Empty));
    assert_eq!(read("a.txt", "\u{feff} \r\n"), Err(Error::Empty));
    assert_eq!(read("a.txt", b"\x7fELF\x02\x01\x01\0\0\0\0"), Err(Error::Binary));
    assert_eq!(read("a.md", "<!-- -->"), Err(Error::NoText { kind: Kind::Markdown }));
    assert_eq!(read("a.pdf", "oops").unwrap_err().to_string(), "the PDF is damaged: it does not start as one does");
    assert_eq!(read("a", "{\\rtf1 Tides}").unwrap_err().remedy(), "export it as PDF or DOCX");
    assert!(matches!(read("a.json", "// exported\n[{}]"), Err(Error::Unsupported { .. })));
    let mut options = Options::default();
    options.max_bytes = 4;
    let error = zk_sources::read(b"Tides", &Hints::default(), &options).unwrap_err();
    assert_eq!(error.to_string(), "its size is over the limit of 4 bytes");
}
