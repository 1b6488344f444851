//! Writes the blocks, and notes the page of every byte.

use super::hyphens::{Seam, Vocabulary};
use super::line::Line;
use super::piece::{Piece, Role};
use super::tables::Table;
use super::text::{self, Marker};
use crate::{Block, BlockKind, Document, Dropped, Options, Span};

/// The deepest indent of code that is kept, in characters.
const DEEPEST_INDENT: f32 = 40.0;

struct Writer<'d> {
    document: &'d mut Document,
    vocabulary: &'d Vocabulary,
    tables_as_rows: bool,
}

/// Writes each block, or counts it as dropped.
pub(super) fn write(document: &mut Document, blocks: &[Vec<Piece>], vocabulary: &Vocabulary, options: &Options) {
    let mut writer = Writer { document, vocabulary, tables_as_rows: options.tables_as_rows };
    for block in blocks {
        match &block[..] {
            [piece @ Piece { role: Role::Aside(Some(reason)), .. }] if !options.keep_all => {
                let characters = piece.lines.iter().map(Line::characters).sum();
                writer.document.dropped.push(Dropped { reason: *reason, region: piece.region(), characters });
            }
            _ => writer.block(block),
        }
    }
    document.dropped.sort_by_key(|dropped| dropped.region.page);
}

/// Lines as one text, by the same rules as in the Markdown.
pub(super) fn reflow<'l>(lines: impl IntoIterator<Item = &'l Line>, vocabulary: &Vocabulary) -> String {
    let (mut text, mut previous) = (String::new(), None);
    for line in lines {
        close_seam(&mut text, previous, &line.text, vocabulary);
        push_text(&mut text, &line.text);
        previous = Some(line.text.as_str());
    }
    text
}

fn close_seam(out: &mut String, before: Option<&str>, after: &str, vocabulary: &Vocabulary) {
    match before.map(|before| vocabulary.seam(before, after)) {
        Some(Seam::Space) => out.push(' '),
        Some(Seam::Mend) => drop(out.pop()),
        Some(Seam::Nothing) | None => {}
    }
}

/// A soft hyphen at the end of a line shows as a hyphen. The dots that lead to a page number are closed up.
fn push_text(out: &mut String, text: &str) {
    if let Some(rest) = text.strip_suffix('\u{AD}') {
        out.extend([rest, "-"]);
    } else if text::has_leader(text) {
        out.push_str(&text.replace(". .", "..").replace(". .", ".."));
    } else {
        out.push_str(text);
    }
}

/// Whether Markdown would take a line that starts so for something other than text.
fn needs_escape(line: &str) -> bool {
    let is_rule = line.len() >= 2 && line.chars().all(|c| "-=*_ |:".contains(c));
    line.starts_with(['#', '>']) || line.starts_with("```") || line.starts_with("~~~") || is_rule
}

impl Writer<'_> {
    /// `pieces` must not be empty.
    fn block(&mut self, pieces: &[Piece]) {
        let first = &pieces[0];
        if !self.document.markdown.is_empty() {
            self.document.markdown.push('\n');
        }
        self.turn_to(first.page);
        let start = self.document.markdown.len();
        let kind = match &first.role {
            Role::Table(table) => self.table(table),
            Role::Code => self.code(first),
            Role::Heading(level) => self.prose(pieces, BlockKind::Heading(*level)),
            Role::Text => self.prose(pieces, BlockKind::Paragraph),
            Role::Item => self.prose(pieces, BlockKind::ListItem),
            Role::Caption(_) => self.prose(pieces, BlockKind::Caption),
            Role::Footnote => self.prose(pieces, BlockKind::Footnote),
            Role::Aside(_) => self.prose(pieces, BlockKind::Furniture),
        };
        let range = start..self.document.markdown.len();
        self.document.blocks.push(Block { kind, range, regions: pieces.iter().map(Piece::region).collect() });
        self.document.markdown.push('\n');
        self.turn_to(pieces[pieces.len() - 1].page);
    }

    /// Ends the last span here, and starts one if the page is another.
    fn turn_to(&mut self, page: u32) {
        let (end, spans) = (self.document.markdown.len(), &mut self.document.spans);
        if let Some(last) = spans.last_mut() {
            last.range.end = end;
        }
        spans.pop_if(|last| last.range.is_empty());
        if spans.last().is_none_or(|last| last.page != page) {
            spans.push(Span { range: end..end, page });
        }
    }

    fn prose(&mut self, pieces: &[Piece], kind: BlockKind) -> BlockKind {
        let mut previous: Option<&str> = None;
        for piece in pieces {
            for (index, line) in piece.lines.iter().enumerate() {
                let text = if previous.is_none() { self.open(&line.text, kind) } else { &line.text };
                close_seam(&mut self.document.markdown, previous, text, self.vocabulary);
                if index == 0 {
                    self.turn_to(piece.page);
                }
                push_text(&mut self.document.markdown, text);
                previous = Some(text);
            }
        }
        kind
    }

    /// Writes the markup that opens a block, and returns what is left of its first line.
    fn open<'t>(&mut self, line: &'t str, kind: BlockKind) -> &'t str {
        let out = &mut self.document.markdown;
        let mut rest = line;
        match kind {
            BlockKind::Heading(level) => out.extend(std::iter::repeat_n('#', level.into()).chain([' '])),
            BlockKind::ListItem if text::marker(line) != Some(Marker::Ordinal) => {
                out.push_str("- ");
                // A box or a tick says more than that this is an item.
                rest = line.strip_prefix(|bullet| !"□☐✓✔".contains(bullet)).unwrap_or(line).trim_start();
            }
            _ => {}
        }
        if needs_escape(rest) && !matches!(kind, BlockKind::Heading(_)) {
            out.push('\\');
        }
        rest
    }

    fn code(&mut self, piece: &Piece) -> BlockKind {
        let ticks = |line: &Line| line.text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(piece.lines.iter().map(ticks).max().unwrap_or(0).max(2) + 1);
        let word = &piece.first().words[0];
        let advance = ((word.x1 - word.x0) / word.text.chars().count() as f32).max(1.0);
        let out = &mut self.document.markdown;
        out.push_str(&fence);
        for line in &piece.lines {
            out.push('\n');
            let indent = ((line.rect.x0 - piece.rect.x0) / advance).round().min(DEEPEST_INDENT);
            out.extend(std::iter::repeat_n(' ', indent as usize));
            push_text(out, &line.text);
        }
        out.push('\n');
        out.push_str(&fence);
        BlockKind::Code
    }

    fn table(&mut self, table: &Table) -> BlockKind {
        let mut lines = Vec::new();
        for row in &table.rows {
            let cells = row.iter().map(|cell| reflow(cell, self.vocabulary));
            if table.certain && !self.tables_as_rows {
                lines.push(cells.fold("|".to_owned(), |line, cell| format!("{line} {} |", cell.replace('|', "\\|"))));
                if lines.len() == 1 {
                    lines.push(format!("|{}", " --- |".repeat(row.len())));
                }
            } else {
                let line = cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ");
                lines.extend(
                    Some(if needs_escape(&line) { format!("\\{line}") } else { line }).filter(|l| !l.is_empty()),
                );
            }
        }
        self.document.markdown.push_str(&lines.join("\n"));
        BlockKind::Table
    }
}
