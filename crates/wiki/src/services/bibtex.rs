//! Writes a source as an entry of BibTeX, in UTF-8. Its text stays text: TeX reads no command in it but ours.

use zk_vault::Citation;

const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋";
const PLAIN: &str = "0123456789+-";

/// Returns the entry, with a line end.
pub(crate) fn entry(key: &str, citation: &Citation) -> String {
    let guessed = match citation.venue.as_deref() {
        // The journals that are called so belong to academies and societies, and their names count no meetings.
        Some(venue) if venue.starts_with("Proceedings of") && venue.contains(|c: char| c.is_ascii_digit()) => {
            "inproceedings"
        }
        Some(_) if citation.doi.is_some() => "article",
        _ => "misc",
    };
    let kind = citation.entry_type.as_deref().filter(|kind| kind.bytes().all(|byte| byte.is_ascii_lowercase()));
    let kind = kind.unwrap_or(guessed);
    let venue_field = match kind {
        "article" => "journal",
        "inproceedings" | "incollection" => "booktitle",
        "book" => "series",
        _ => "howpublished",
    };
    let publisher_field = match kind {
        "phdthesis" | "mastersthesis" => "school",
        "techreport" => "institution",
        _ => "publisher",
    };
    let text = |value: &Option<String>| value.as_deref().map(escaped);
    let authors: Vec<String> = citation.authors.iter().map(|author| name(author)).collect();
    let fields = [
        ("author", Some(authors.join(" and "))),
        ("title", Some(title(&citation.title))),
        (venue_field, text(&citation.venue)),
        ("year", citation.year.map(|year| year.to_string())),
        ("volume", text(&citation.volume)),
        ("number", text(&citation.issue)),
        ("pages", text(&citation.pages).map(|pages| pages.replace('–', "--"))),
        (publisher_field, text(&citation.publisher)),
        ("doi", citation.doi.as_deref().map(verbatim)),
        ("eprint", citation.arxiv.as_deref().map(verbatim)),
        ("archiveprefix", citation.arxiv.as_ref().map(|_| "arXiv".to_owned())),
        ("url", citation.url.as_deref().map(verbatim)),
        (
            "keywords",
            Some(escaped(&citation.keywords.join(if citation.keywords.concat().contains(',') { "; " } else { ", " }))),
        ),
    ];
    let line = |(field, value): (&str, Option<String>)| {
        Some(format!("  {field} = {{{}}},\n", value.filter(|value| !value.is_empty())?))
    };
    format!("@{kind}{{{key},\n{}}}\n", fields.into_iter().filter_map(line).collect::<String>())
}

/// Returns a citekey without what would end it.
pub(crate) fn key(wanted: &str) -> String {
    wanted.chars().filter(|c| !c.is_whitespace() && !",{}()%#\\\"=~".contains(*c)).collect()
}

/// BibTeX would take the last word of an organisation for a surname, and an `and` for the start of another name.
fn name(author: &str) -> String {
    // The sender of a mail has an address after their name.
    let author = author.split(" <").next().unwrap_or(author);
    let has_and = author.split_whitespace().any(|word| word.eq_ignore_ascii_case("and"));
    let family = zk_cite::cited_name(author);
    if has_and || zk_cite::is_organisation(author) || author.matches(',').count() > 2 {
        return format!("{{{}}}", escaped(author));
    }
    // BibTeX knows a particle only in lower case, and a suffix only between commas.
    let has_capitalised_particle = family.contains(' ') && family.starts_with(char::is_uppercase);
    let parts = author.rsplit_once(family).filter(|_| !author.contains(','));
    match parts.map(|(given, suffix)| (given.trim(), suffix.trim())) {
        Some((given, suffix @ ("Jr" | "Jr." | "Sr" | "Sr." | "II" | "III"))) => {
            escaped(&format!("{family}, {suffix}, {given}"))
        }
        Some(("", "")) if has_capitalised_particle => format!("{{{}}}", escaped(author)),
        Some((given, "")) if has_capitalised_particle => escaped(&format!("{family}, {given}")),
        _ => escaped(author),
    }
}

/// Braces keep the capitals that a style would lower: those within a word, and those of names in a sentence.
fn title(title: &str) -> String {
    let is_sentence = title.split(' ').any(|word| word.len() > 5 && word.starts_with(char::is_lowercase));
    let word = |(position, word): (usize, &str)| {
        let skipped = usize::from(position == 0 || !is_sentence);
        let is_kept = word.split('-').any(|part| part.chars().skip(skipped).any(char::is_uppercase));
        if is_kept { format!("{{{}}}", escaped(word)) } else { escaped(word) }
    };
    title.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// pdfLaTeX has no Greek letters and few raised digits in text, so they become commands, unless the text is Greek.
fn escaped(text: &str) -> String {
    let greek_letters = text.chars().filter(|c| ('\u{370}'..='\u{3FF}').contains(c)).count();
    let is_greek = greek_letters > 1 && !text.contains(|c: char| c.is_ascii_alphabetic()) || greek_letters > 8;
    let among = |script: &str, c: char| PLAIN.chars().nth(script.chars().position(|own| own == c)?);
    let mut written = String::new();
    for c in text.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' => written.extend(['\\', c]),
            // BibTeX counts even an escaped brace.
            '{' => written.push_str("\\textbraceleft{}"),
            '}' => written.push_str("\\textbraceright{}"),
            '\\' => written.push_str("\\textbackslash{}"),
            '~' => written.push_str("\\textasciitilde{}"),
            '^' => written.push_str("\\textasciicircum{}"),
            _ if c.is_control() => written.push(' '),
            _ => match (among(RAISED, c), among(LOWERED, c), zk_cite::tex::greek_command(c).filter(|_| !is_greek)) {
                (Some(sign), ..) => written.push_str(&format!("\\textsuperscript{{{sign}}}")),
                (_, Some(sign), _) => written.push_str(&format!("\\textsubscript{{{sign}}}")),
                (.., Some(command)) => written.push_str(&format!("{{$\\{command}$}}")),
                _ => written.push(c),
            },
        }
    }
    written
}

/// An address is printed as it stands, so what TeX would act on is percent-encoded.
fn verbatim(address: &str) -> String {
    let encoded = |c: char| match c {
        '{' | '}' | '\\' | '^' | ' ' => format!("%{:02X}", u32::from(c)),
        _ => c.to_string(),
    };
    address.chars().filter(|c| !c.is_control()).map(encoded).collect()
}

#[cfg(test)]
mod tests {
    use zk_vault::{Citation, Provenance};

    #[test]
    fn a_paper_of_a_meeting_is_told_from_one_in_a_journal() {
        let entry = |venue: &str| {
            let mut citation = Citation::new("Tides", Provenance::Bibtex);
            citation.venue = Some(venue.to_owned());
            citation.doi = Some("10.5555/1".to_owned());
            super::entry("k", &citation)
        };
        let meeting = entry("Proceedings of the 3rd Harbour Conference");
        assert!(meeting.starts_with("@inproceedings{") && meeting.contains("booktitle = "), "{meeting}");
        assert!(entry("Proceedings of the Harbour Society").starts_with("@article{"));
    }
}
