//! BibTeX and BibLaTeX. Entries are parsed one by one, so that a broken one does not cost the library.

use std::collections::HashMap;

use biblatex::{Pair, RawBibliography, RawChunk};

use super::tex;
use crate::{Date, Entry, Error, Hints, Kind, Library, Metadata, MetadataOrigin, Warning};
use crate::{date, decode, error, identifiers, inline};

/// Abbreviations can be made of abbreviations, which would let a small file stand for a vast one.
const LONGEST_ABBREVIATION: usize = 1000;
const MOST_PIECES: usize = 1000;

/// An entry's fields as they are written, in order, with names in lower case. A name can repeat.
struct Record {
    key: String,
    fields: Vec<(String, String)>,
}

impl Record {
    fn all<'r>(&'r self, name: &'r str) -> impl Iterator<Item = &'r str> {
        self.fields.iter().filter(move |(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    fn first<'r>(&'r self, names: &[&'r str]) -> Option<&'r str> {
        names.iter().find_map(|name| self.all(name).next())
    }
}

pub(crate) fn read(bytes: &[u8], hints: &Hints) -> Result<Library, Error> {
    let mut library = Library::default();
    let text = decode::served(bytes, hints, &mut library.warnings);
    let (mut records, mut abbreviations, mut first_fault) = (Vec::new(), HashMap::new(), None);
    for (line, command, body) in commands(&text) {
        match command.to_ascii_lowercase().as_str() {
            "preamble" => {}
            "comment" => library.file_folders.extend(file_folder(body)),
            _ => match parse(command, body, &mut abbreviations) {
                Ok(record) => records.extend(record),
                Err(fault) => {
                    library.warnings.push(Warning::not_read(format!("the entry on line {line}"), &fault));
                    first_fault.get_or_insert(format!("the entry on line {line}: {fault}"));
                }
            },
        }
    }
    let by_key: HashMap<String, &Record> = records.iter().map(|record| (record.key.to_lowercase(), record)).collect();
    let parent = |record: &Record| by_key.get(&record.first(&["crossref"])?.to_lowercase()).copied();
    library.entries = records.iter().map(|record| entry(record, parent(record))).collect();
    match first_fault {
        _ if !library.entries.is_empty() => Ok(library),
        Some(fault) => Err(Error::damaged(Kind::Bibtex, fault)),
        None => Err(Error::NoText { kind: Kind::Bibtex }),
    }
}

/// Each `@command{body}` with its line. A body that is never closed ends where a line starts the next command.
fn commands(text: &str) -> Vec<(usize, &str, &str)> {
    let mut commands = Vec::new();
    let mut open: Option<(usize, &str, usize, u8)> = None;
    let (mut line, mut depth, mut line_is_blank, mut in_comment, mut escaped) = (1, 0usize, true, false, false);
    for (at, byte) in text.bytes().enumerate() {
        let starts = byte == b'@' && if open.is_some() { line_is_blank } else { !in_comment };
        if let Some((command, body_at)) = starts.then(|| command_at(text, at)).flatten() {
            commands.extend(open.map(|(line, command, start, _)| (line, command, &text[start.min(at)..at])));
            let closer = if text.as_bytes()[body_at - 1] == b'(' { b')' } else { b'}' };
            (open, depth) = (Some((line, command, body_at, closer)), 0);
        } else if let Some((line, command, start, closer)) = open.filter(|open| at >= open.2 && !escaped) {
            let ends_line = || text[at + 1..].trim_start_matches([' ', '\t']).starts_with('\n') || at + 1 == text.len();
            if byte == closer && depth == 0 && (closer == b'}' || ends_line()) {
                commands.push((line, command, &text[start..at]));
                open = None;
            }
            depth = (depth + usize::from(byte == b'{')).saturating_sub((byte == b'}').into());
        }
        escaped = byte == b'\\' && !escaped;
        in_comment = byte != b'\n' && (in_comment || (byte == b'%' && open.is_none()));
        line_is_blank = byte == b'\n' || (line_is_blank && byte.is_ascii_whitespace());
        line += usize::from(byte == b'\n');
    }
    commands.extend(open.map(|(line, command, start, _)| (line, command, &text[start..])));
    commands
}

/// The command whose `@` is at `at`, and where its body starts.
fn command_at(text: &str, at: usize) -> Option<(&str, usize)> {
    let rest = text[at + 1..].trim_start_matches(' ');
    let (command, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let body = rest.trim_start().strip_prefix(['{', '(']).filter(|_| !command.is_empty())?;
    Some((command, text.len() - body.len()))
}

/// Parses an entry, or takes in the abbreviations of a `@string`.
fn parse(command: &str, body: &str, abbreviations: &mut HashMap<String, String>) -> Result<Option<Record>, String> {
    // The crate refuses keys that BibTeX takes, so it gets a plain one.
    let (key, fields) = body.split_once(',').filter(|(key, _)| !key.contains('=')).unwrap_or(("", body));
    let source = format!(
        "@entry{{key,\n{}\n}}",
        fields.lines().filter(|line| !line.trim_start().starts_with('%')).collect::<Vec<_>>().join("\n")
    );
    let parsed = error::contained(|| RawBibliography::parse(&source)).ok_or("it cannot be parsed")?;
    let is_open = || fields.matches('{').count() > fields.matches('}').count();
    let parsed = parsed
        .map_err(|error| if is_open() { "a brace in it is never closed".to_owned() } else { error.kind.to_string() })?;
    let pairs = || parsed.entries.iter().flat_map(|entry| &entry.v.fields);
    if pairs().map(|pair| pair.value.v.len()).sum::<usize>() > MOST_PIECES {
        return Err(format!("it has more than {MOST_PIECES} values"));
    }
    let expanded = |pair: &Pair<'_>| {
        let chunks = pair.value.v.iter().map(|chunk| match chunk.v {
            RawChunk::Normal(text) => text,
            RawChunk::Abbreviation(name) => abbreviations.get(&name.to_lowercase()).map_or(name, String::as_str),
        });
        (pair.key.v.to_lowercase(), chunks.collect::<String>())
    };
    let fields: Vec<(String, String)> = pairs().map(expanded).collect();
    if command.eq_ignore_ascii_case("string") {
        abbreviations.extend(fields.into_iter().filter(|(_, value)| value.len() <= LONGEST_ABBREVIATION));
        return Ok(None);
    }
    Ok(Some(Record { key: inline::line(key), fields }))
}

fn entry(record: &Record, parent: Option<&Record>) -> Entry {
    let inherited = |names: &[&'static str]| record.first(names).or_else(|| parent?.first(names));
    // Identifiers and addresses are meant to be verbatim, but many tools escape them.
    let verbatim = |names: &[&'static str]| {
        record.first(names).map(|text| text.trim_start_matches("\\url").replace(['\\', '{', '}'], ""))
    };
    let title = record.first(&["title", "booktitle"]).and_then(tex::text);
    let subtitle = record.first(&["subtitle"]).and_then(tex::text);
    let month = inherited(&["month"])
        .and_then(|month| month.parse().ok().or_else(|| date::month_number(month.trim_end_matches('.'))));
    let by_year = || Some(Date::new(Date::parse(inherited(&["year"])?)?.year(), month, None));
    let preprint = record
        .first(&["journal", "journaltitle"])
        .and_then(|journal| journal.split_whitespace().last())
        .map(str::to_owned);
    let mut metadata = Metadata {
        title: title.map(|title| subtitle.map_or_else(|| title.clone(), |subtitle| format!("{title}: {subtitle}"))),
        authors: inherited(&["author", "editor"]).map(tex::names).unwrap_or_default(),
        date: inherited(&["date"])
            .and_then(|range| Date::parse(range.split('/').find(|end| end.len() >= 4)?))
            .or_else(by_year),
        venue: inherited(&["journaltitle", "journal", "booktitle"])
            .or_else(|| parent?.first(&["title"]))
            .and_then(tex::text),
        summary: record.first(&["abstract"]).and_then(tex::text),
        doi: verbatim(&["doi"]).and_then(|doi| identifiers::doi(&doi)),
        arxiv_id: [verbatim(&["eprint", "arxivid"]), verbatim(&["doi"]), preprint]
            .iter()
            .flatten()
            .find_map(|id| identifiers::arxiv_id(id)),
        citekey: inline::filled(&record.key),
        origin: MetadataOrigin::Bibtex,
        ..Metadata::default()
    };
    metadata.venue.take_if(|venue| Some(&*venue) == metadata.title.as_ref());
    metadata.set_url(&verbatim(&["url", "howpublished"]).unwrap_or_default());
    let files = ["file", "pdf", "local-url"].into_iter().flat_map(|name| record.all(name));
    // A long field is wrapped like any other; spaces within a line are the file name's own.
    let file_fields = files.map(|field| field.lines().map(str::trim).collect::<Vec<_>>().join(" ")).collect();
    Entry { metadata, file_fields }
}

/// The folder of `jabref-meta: fileDirectory:PATH;`, or of the same with `-USER` after the key.
fn file_folder(comment: &str) -> Option<String> {
    let (_, folder) =
        comment.trim().strip_prefix("jabref-meta:")?.trim_start().strip_prefix("fileDirectory")?.split_once(':')?;
    Some(folder.trim_end_matches(';').replace('\n', ""))
}
