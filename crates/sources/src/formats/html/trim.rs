//! Removes from an article's blocks what only their words give away: datelines, teasers and appeals.

use std::collections::HashSet;

use super::flow::{Piece, Shape};
use crate::{BlockKind, inline};

/// A line that is one of these and nothing else.
const LABELS: &[&str] = &[
    "ad",
    "advert",
    "advertisement",
    "advertisements",
    "sponsored",
    "anzeige",
    "werbung",
    "publicité",
    "publicidad",
    "publicidade",
    "pubblicità",
    "reklama",
    "реклама",
    "iklan",
    "广告",
    "広告",
    "continue reading below",
    "story continues below",
    "article continues below",
    "story continues below advertisement",
    "continue reading",
    "read more",
    "enlarge image",
    "share",
    "share this",
    "share this article",
    "tweet",
    "loading",
];
/// The start of a line that points to other pages.
const TEASERS: &[&str] = &[
    "related",
    "read more",
    "read also",
    "read next",
    "also read",
    "see more",
    "more from",
    "more on",
    "more stories",
    "you may also",
    "you might also",
    "you may like",
    "recommended",
    "trending",
    "most read",
    "most popular",
    "top stories",
    "don t miss",
    "lesen sie auch",
    "mehr zum thema",
    "weitere artikel",
    "das könnte sie",
    "auch interessant",
    "lire aussi",
    "à lire aussi",
    "lee también",
    "leia também",
    "leggi anche",
    "czytaj także",
    "czytaj też",
    "читайте также",
    "baca juga",
    "相关新闻",
    "相关阅读",
    "関連記事",
];
/// The start of a heading after which the article is over.
const ENDINGS: &[&str] = &[
    "about the author",
    "subscribe",
    "sign up for",
    "newsletter",
    "leave a comment",
    "leave a reply",
    "share this",
    "like this",
    "join the conversation",
];
/// Words of the notices that follow an article.
const APPEALS: &[&str] = &[
    "©",
    "all rights reserved",
    "subject to copyright",
    "our newsletter",
    "subscribe to our",
    "subscribe to the",
    "sign up for our",
    "click here",
    "affiliate link",
    "filed under",
    "tagged with",
    "alle rechte vorbehalten",
];
/// A block with this many letters outside links is prose, whatever else it shows.
const PROSE: usize = 120;

pub(super) fn is_prose(piece: &Piece) -> bool {
    matches!(piece.shape, Shape::Prose(BlockKind::Paragraph | BlockKind::Quote) | Shape::Item { .. })
        && piece.letters().saturating_sub(piece.linked) >= PROSE
}

pub(super) fn trim(pieces: &mut Vec<Piece>) {
    pieces.retain(|piece| !matches!(piece.shape, Shape::Id(_)));
    // Without prose there is no telling the article from its fringe.
    let Some(first_prose) = pieces.iter().position(is_prose) else { return };
    let last_prose = pieces.iter().rposition(is_prose).unwrap_or(first_prose);
    let total = super::letters(pieces);
    let linked: usize = pieces.iter().filter(|piece| is_link(piece)).map(Piece::letters).sum();
    let links_are_content = 3 * linked > total;

    let is_linked_heading =
        |index: &usize| matches!(pieces[*index].shape, Shape::Heading(_)) && is_link(&pieces[*index]);
    let linked_headings: HashSet<usize> = (0..pieces.len()).filter(is_linked_heading).collect();

    let mut kept: Vec<Piece> = Vec::new();
    let (mut before, mut after_teaser) = (0, false);
    for (index, piece) in std::mem::take(pieces).into_iter().enumerate() {
        let words = words(&piece);
        let is_title = is_title(&piece);
        let is_teaser = starts_with_any(&words, TEASERS) && !words.starts_with("related work ");
        if is_title
            && ((is_teaser && index > last_prose) || starts_with_any(&words, ENDINGS))
            && total - before <= (total / 3).min(1200)
            && is_furniture(&words)
        {
            break;
        }
        before += piece.letters();
        let is_item = matches!(piece.shape, Shape::Item { .. });
        let is_heading = matches!(piece.shape, Shape::Heading(_));
        // Linked headings with nothing under them are other articles' headlines.
        let is_in_run =
            is_heading && (linked_headings.contains(&(index + 1)) || linked_headings.contains(&index.wrapping_sub(1)));
        let drop = piece.is_text()
            && (LABELS.contains(&words.trim_end()) && !is_item && !is_heading
                || (index < first_prose && is_dateline(&piece, &words))
                || (is_teaser && (2 * piece.linked > piece.letters() || (is_title && is_furniture(&words))))
                || (is_link(&piece) && !links_are_content && (after_teaser || is_in_run || !(is_item || is_heading))));
        if piece.is_text() {
            after_teaser = drop && (is_teaser || after_teaser);
        }
        if !drop {
            kept.push(piece);
        }
    }
    while let Some(last) =
        kept.iter().rposition(|piece| piece.is_text() && !matches!(piece.shape, Shape::Prose(BlockKind::Caption)))
    {
        let piece = &kept[last];
        let is_fringe =
            matches!(piece.shape, Shape::Heading(_)) || is_appeal(piece) || (is_link(piece) && !links_are_content);
        if !is_fringe || last <= first_prose {
            break;
        }
        kept.truncate(last);
    }
    *pieces = kept;
}

/// A short block's words in lower case, each followed by a space.
fn words(piece: &Piece) -> String {
    let start = piece.text.trim_start();
    let start = start[..start.floor_char_boundary(200)].to_lowercase();
    start.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).flat_map(|word| [word, " "]).collect()
}

fn starts_with_any(words: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| words.strip_prefix(phrase).is_some_and(|rest| rest.starts_with(' ')))
}

/// Whether a title that starts like a site's own is one: "Related articles" is, and "Recommended dose" is not.
fn is_furniture(words: &str) -> bool {
    let ordinary_words = ["related", "recommended", "trending", "more on", "like this"];
    let about_pages =
        ["", "articles", "stories", "posts", "news", "coverage", "content", "videos", "for", "now", "this"];
    let next = ordinary_words.iter().find_map(|start| words.strip_prefix(start)?.strip_prefix(' ')?.split(' ').next());
    next.is_none_or(|next| about_pages.contains(&next) || next.starts_with(char::is_numeric))
}

fn is_title(piece: &Piece) -> bool {
    match piece.shape {
        Shape::Heading(_) => true,
        Shape::Prose(BlockKind::Paragraph) => {
            piece.letters() < 30 && (!inline::ends_sentence(&piece.text) || piece.text.contains("..."))
        }
        _ => false,
    }
}

/// Whether a block is a link, perhaps after a label, and not an address that the author spelled out.
fn is_link(piece: &Piece) -> bool {
    let label =
        piece.text.split_once(':').map(|(label, _)| super::flow::letters(label)).filter(|&letters| letters <= 20);
    matches!(piece.shape, Shape::Prose(BlockKind::Paragraph) | Shape::Item { .. } | Shape::Heading(_))
        && piece.linked > 0
        && 10 * (piece.linked + label.unwrap_or(0)) >= 9 * piece.letters()
        && !["://", "www.", "doi"].iter().any(|address| piece.text.contains(address))
}

/// Whether a line before the first paragraph says who wrote it or when, which the metadata holds.
fn is_dateline(piece: &Piece, words: &str) -> bool {
    let has_year =
        words.split(' ').any(|word| word.len() == 4 && word.starts_with("20") && word.parse::<u16>().is_ok());
    let has_time =
        piece.text.as_bytes().windows(4).any(|w| w[1] == b':' && [w[0], w[2], w[3]].iter().all(u8::is_ascii_digit));
    let is_byline = starts_with_any(words, &["by", "written by", "posted", "published", "updated", "last updated"]);
    matches!(piece.shape, Shape::Prose(BlockKind::Paragraph) | Shape::Item { .. })
        && piece.letters() < 70
        && ((has_year && has_time)
            || is_link(piece)
            || (!inline::ends_sentence(&piece.text) && (is_byline || (has_year && piece.letters() < 35))))
}

fn is_appeal(piece: &Piece) -> bool {
    let text = piece.text.to_lowercase();
    let is_follow_me =
        text.contains("follow ") && ["twitter", "facebook", "instagram", "@"].iter().any(|site| text.contains(site));
    let is_notice = text
        .trim_start()
        .strip_prefix("copyright")
        .is_some_and(|rest| rest.contains(char::is_numeric) && !is_prose(piece));
    matches!(piece.shape, Shape::Prose(BlockKind::Paragraph) | Shape::Item { .. })
        && piece.letters() < 250
        && (is_follow_me || is_notice || APPEALS.iter().any(|words| text.contains(words)))
}
