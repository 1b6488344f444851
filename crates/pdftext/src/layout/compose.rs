//! Turns the lines of one page into pieces in reading order, and finds its figures.

use super::body::{Body, same_size};
use super::figures::{self, Found};
use super::line::Line;
use super::page::PageLines;
use super::piece::{Piece, Role};
use super::sheet::Sheet;
use super::{captions, chart_text, joining, order, paragraphs, tables};
use crate::geometry::Turn;
use crate::{DropReason, Thresholds};

/// Turned text with a caption, or with this many bytes in long lines, is laid out on its own. Less is labels.
const SHEET_BYTES: usize = 400;
const LONG_LINE_BYTES: usize = 40;

pub(super) fn page(
    mut page: PageLines,
    number: u32,
    body: &Body,
    thresholds: &Thresholds,
    pieces: &mut Vec<Piece>,
    figures: &mut Vec<Found>,
) {
    let crowded = page.drawings > thresholds.figure_operations;
    let middle = page.bounds.mid_y();
    let (head, foot): (Vec<_>, Vec<_>) = margin_pieces(page.margins, number).partition(|p| p.region().rect.y1 < middle);
    pieces.extend(head);

    let mut by_turn = Turn::ALL.map(|turn| page.lines.extract_if(.., |line| line.turn == turn).collect::<Vec<_>>());
    by_turn.sort_by_key(|lines| std::cmp::Reverse(lines.iter().map(|line| line.text.len()).sum::<usize>()));
    let [main, others @ ..] = by_turn;
    let (sheets, labels): (Vec<_>, Vec<_>) = others.into_iter().partition(|lines| is_sheet(lines));
    let mut labels: Vec<Line> = labels.into_iter().flatten().collect();
    for lines in [main].into_iter().chain(sheets) {
        let turn = lines.first().map_or(Turn::Upright, |line| line.turn);
        let mut sheet = Sheet::new(number, turn, page.bounds, lines, if crowded { &[] } else { &page.shapes });
        sheet.lines.extend(labels.drain(..).map(|label| label.seen_from(turn)));
        let mut found = sheet_pieces(&mut sheet, body);
        let on_sheet = figures::find(&sheet, &found, page.scanned, body, thresholds);
        chart_text::mark(&mut found, &on_sheet, &sheet, page.scanned, body, thresholds);
        pieces.extend(order::sort(found, body));
        // An image without a caption is found on every sheet of its page.
        let is_new = |new: &Found| {
            !figures.iter().rev().take_while(|old| old.page == number).any(|old| old.region.touches(new.region))
        };
        let on_sheet: Vec<Found> = on_sheet.into_iter().filter(is_new).collect();
        figures.extend(on_sheet);
    }
    pieces.extend(foot);
}

fn is_sheet(lines: &[Line]) -> bool {
    let long = lines.iter().map(|line| line.text.len()).filter(|&bytes| bytes >= LONG_LINE_BYTES);
    long.sum::<usize>() >= SHEET_BYTES || lines.iter().any(|line| captions::opened_by(line).is_some())
}

fn margin_pieces(mut margins: Vec<(Line, Option<DropReason>)>, page: u32) -> impl Iterator<Item = Piece> {
    let place = |line: &Line| ((line.on_page().y1 / 8.0) as i32, line.on_page().x0 as i32);
    margins.sort_by_key(|(line, _)| place(line));
    margins.into_iter().map(move |(line, reason)| Piece::new(Role::Aside(reason), page, vec![line]))
}

fn sheet_pieces(sheet: &mut Sheet, body: &Body) -> Vec<Piece> {
    let mut labels: Vec<Line> = sheet.lines.extract_if(.., |line| line.sideways).collect();
    joining::mend(&mut sheet.lines);
    let mut pieces = tables::take(sheet, &mut labels, body);
    joining::bridge(&mut sheet.lines);
    pieces.extend(complete_captions(paragraphs::build(std::mem::take(&mut sheet.lines), sheet.page, body), body));
    pieces.extend(labels.into_iter().map(|label| Piece::new(Role::Text, sheet.page, vec![label])));
    pieces
}

/// Gives a caption that is only its label the title that stands under or beside it.
fn complete_captions(pieces: Vec<Piece>, body: &Body) -> Vec<Piece> {
    /// A page has no more captions than this; the rest would only cost time.
    const MOST_CAPTIONS: usize = 40;
    let is_bare = |piece: &Piece| {
        matches!(piece.role, Role::Caption(_))
            && piece.lines.len() == 1
            && captions::label(&piece.first().text).is_some_and(|(_, rest)| !rest.contains(char::is_alphanumeric))
    };
    let bare: Vec<usize> = (0..pieces.len()).filter(|&at| is_bare(&pieces[at])).take(MOST_CAPTIONS).collect();
    let mut pieces: Vec<Option<Piece>> = pieces.into_iter().map(Some).collect();
    for at in bare {
        let Some(mut label) = pieces[at].take() else { continue };
        let is_title = |piece: &Piece| {
            let beside = (piece.first().baseline - label.first().baseline).abs() < 2.0 && piece.rect.x0 > label.rect.x0;
            let under = piece.rect.y0 > label.rect.y0 && piece.rect.x_overlap(label.rect) > 0.0;
            let reach = if beside {
                4.0
            } else if under {
                1.2
            } else {
                f32::MIN
            };
            let fits = same_size(piece.size(), label.size()) || body.outsizes(piece.size()) || piece.lines.len() <= 2;
            piece.role == Role::Text
                && fits
                && piece.rect.distance(label.rect) < reach * label.size()
                && piece.bytes() > 12
        };
        if let Some(title) = pieces.iter_mut().find(|piece| piece.as_ref().is_some_and(is_title)).and_then(Option::take)
        {
            label.absorb(title);
        }
        pieces[at] = Some(label);
    }
    pieces.into_iter().flatten().collect()
}
