use zk_sources::{BlockKind, Error, Kind, Message, Reading};

use crate::{block_kind, read, warnings};

const HEADERS: &str = "From: =?iso-8859-1?q?=C4._Example?= <a@example.org>\nTo: b@example.org\nSubject: Tides\n\
    Date: Thu, 14 Mar 2024 10:00:00 +0100\nMIME-Version: 1.0\n";

fn messages(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Message> {
    let Reading::Mail(mailbox) = read(name, bytes).unwrap() else { panic!("not mail") };
    mailbox.messages
}

/// The text below the headers.
fn body(rest: impl AsRef<[u8]>) -> String {
    let message = messages("a.eml", [HEADERS.as_bytes(), rest.as_ref()].concat()).remove(0);
    message.document.text().split_once("2024-03-14\n\n").unwrap().1.to_owned()
}

fn multipart(subtype: &str, parts: &[&str]) -> String {
    format!("Content-Type: multipart/{subtype}; boundary=b\n\n--b\n{}\n--b--\n", parts.join("\n--b\n"))
}

#[test]
fn a_message_has_its_sender_date_and_body() {
    let eml = format!("{HEADERS}\nIt peaked at noon.\n\n> When did\n> it peak?\n\n-- \nHarbour Office\n")
        .replace('\n', "\r\n");
    let [message] = &messages("", &eml)[..] else { panic!("not one message") };
    let document = &message.document;
    assert_eq!(
        document.text(),
        "# Tides\n\nFrom: Ä. Example <a@example.org>\nTo: b@example.org\nDate: 2024-03-14\n\nIt peaked at noon.\n\n\
         > When did it peak?\n\nHarbour Office"
    );
    assert_eq!(message.raw, eml.as_bytes());
    assert_eq!((document.metadata.authors[0].as_str(), document.metadata.year()), ("Ä. Example", Some(2024)));
    let kinds = ["From:", "peaked", "When", "Office"].map(|words| block_kind(document, words));
    assert_eq!(kinds, [BlockKind::Peripheral, BlockKind::Paragraph, BlockKind::Quote, BlockKind::Peripheral]);
}

#[test]
fn bodies_are_read_in_the_forms_that_mailers_send() {
    let printable =
        "Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nGr=F6=\n=DFe";
    assert_eq!(body(printable), "Größe");
    assert_eq!(body(b"\nDie Gr\xf6\xdfe der Fl\xe4che"), "Die Größe der Fläche");
    assert_eq!(body("Content-Type: text/plain; charset=iso-8859-1\n\nGröße"), "Größe");
    assert_eq!(body("Content-Type: text/plain; format=flowed; delsp=yes\n\nHar \nbour  \nOffice\n"), "Harbour Office");
    assert_eq!(
        body("Content-Type: text/html\n\n<table><tr><td><p>One.<p>Two &amp; three.</table>"),
        "One.\n\nTwo & three."
    );
    assert_eq!(body("The blank line is missing.\n"), "The blank line is missing.");
    assert_eq!(body("Content-Type: multipart/mixed; boundary=absent\n\nNo parts.\n"), "No parts.");

    let html = |text: &str| format!("Content-Type: text/html\n\n<p>{text}");
    assert_eq!(body(multipart("alternative", &["\nPlain.", &html("Rich.")])), "Plain.");
    assert!(
        body(multipart("alternative", &["\nView this in a browser.", &html(&"Tides rise. ".repeat(200))]))
            .starts_with("Tides")
    );
    let forward = "Content-Type: message/rfc822\n\nSubject: Earlier\n\nInner.";
    assert_eq!(body(multipart("mixed", &["\nSee below.", forward])), "See below.\n\n## Earlier\n\nInner.");
}

#[test]
fn pdfs_are_handed_on_and_other_attachments_are_disclosed() {
    let attached = |name| {
        format!("Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=\"{name}\"\n")
    };
    let pdf = attached("../../scan") + "Content-Transfer-Encoding: base64\n\nJVBERi0xLjc=";
    let eml = HEADERS.to_owned() + &multipart("mixed", &["\nAttached.", &pdf, &(attached("data.xlsx") + "\ncells")]);
    let attachments = messages("a.eml", &eml).remove(0).attachments;
    assert_eq!(
        attachments.iter().map(|pdf| (&*pdf.name, &*pdf.bytes)).collect::<Vec<_>>(),
        [("scan.pdf", &b"%PDF-1.7"[..])]
    );
    assert_eq!(
        warnings(&read("a.eml", eml).unwrap()),
        ["not read: the attachment data.xlsx (only PDFs are; save it and add it)"]
    );
}

#[test]
fn each_message_of_a_mailbox_reads_the_same_alone() {
    let separator = "From a@example.org Thu Mar 14 10:00:00 2024\n";
    let first = format!("{HEADERS}\n>From the quay.\n\nFrom the bar too.\n");
    let encrypted = HEADERS.to_owned() + &multipart("encrypted", &["\nVersion: 1"]);
    let mbox = [&first, "\n<html> is no page here.\n", &encrypted, &first]
        .map(|message| format!("{separator}{message}\n"))
        .concat();
    let all = messages("Inbox", &mbox);
    assert_eq!(all.len(), 3);
    assert!(all[0].document.text().ends_with("From the quay.\n\nFrom the bar too."));
    assert_eq!(all[0], all[2]);
    for message in all {
        assert_eq!(messages("one.eml", &message.raw), [message]);
    }
    assert_eq!(warnings(&read("Inbox", mbox).unwrap()), ["not read: message 3 (the mail message is encrypted)"]);
    assert_eq!(read("a.eml", encrypted), Err(Error::Encrypted { kind: Kind::Eml }));
}

#[test]
fn endless_forwards_are_refused() {
    let eml = HEADERS.to_owned() + &"Content-Type: message/rfc822\n\n".repeat(5000);
    assert_eq!(read("a.eml", eml).unwrap_err().to_string(), "it has more than 1000 enclosed messages");
}
