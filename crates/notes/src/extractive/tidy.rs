//! Takes from a sentence what only makes sense in its place: "However,", "Table 2 shows that", "[4, 7]".
//!
//! Nothing is added or reordered, and no hedge or denial is among the words that can go.

use super::phrases::{CONNECTIVES, LEAD_IN_WORDS};
use crate::reading::outline;
use crate::text::{self, Phrases};

/// What a bracket that only points elsewhere starts with.
const POINTING: Phrases = Phrases(
    "fig|figs|figure|figures|table|tables|tab.|section|sec.|appendix|see|cf|c.f.|eq.|supplementary|additional file|\
     electronic supplementary|data not shown|figura|tabla|tabela|quadro|cuadro|tableau|abbildung|tabelle",
);

/// A word before a citation that makes it a part of the sentence: "as in [4]".
const GOVERNING: Phrases = Phrases("in|of|by|from|to|see|and|with|than|as|on|is|are|range|interval");

/// What a list of raised citation marks is made of.
pub(super) const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻,–";

/// Words that have a capital only where a sentence starts, and those that a heading leaves without one.
const OPENERS: [&str; 8] = ["We", "The", "Our", "In", "To", "This", "For", "Compared"];
const SMALL_WORDS: Phrases = Phrases("of|and|the|on|for|in|with|to");

const LONGEST_LEAD_IN_BYTES: usize = 80;
const LONGEST_HEADING_WORDS: usize = 5;

/// Returns a sentence without its opening connectives, and without an opening that points to a figure or a table.
pub(super) fn without_lead_in(sentence: &str) -> &str {
    let mut rest = sentence;
    while let Some(shorter) = after_heading(rest).or_else(|| after_connective(rest)).or_else(|| after_pointer(rest)) {
        rest = shorter;
    }
    rest
}

/// Some journals run a heading into its paragraph: "Silt.—We weighed", or "Silt Load We weighed".
fn after_heading(sentence: &str) -> Option<&str> {
    if let Some((heading, rest)) = sentence.split_once(".—") {
        return (text::word_count(heading) <= LONGEST_HEADING_WORDS).then_some(rest);
    }
    let words: Vec<&str> = sentence.splitn(LONGEST_HEADING_WORDS + 3, ' ').collect();
    let is_titled = |word: &&str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_alphabetic);
    let heading = words.iter().take_while(|word| is_titled(word) || SMALL_WORDS.has(word)).count();
    // The opener is the last word with a capital. Otherwise it may be part of a name, as in "The Hague".
    let opener = (1..heading.min(words.len() - 1)).rfind(|at| is_titled(&words[*at]))?;
    (OPENERS.contains(&words[opener]) && is_titled(&words[opener - 1]))
        .then(|| &sentence[text::offset_in(sentence, words[opener])..])
}

fn after_connective(sentence: &str) -> Option<&str> {
    let (opening, rest) = sentence.split_once(", ")?;
    (opening.len() < LONGEST_LEAD_IN_BYTES && CONNECTIVES.has(&opening.to_lowercase())).then_some(rest)
}

fn after_pointer(sentence: &str) -> Option<&str> {
    let only_points = |opening: &str| {
        let is_label = |word: &str| word.len() == 1 || word.contains(char::is_numeric);
        opening.len() < LONGEST_LEAD_IN_BYTES
            && text::spaced_words(&opening.to_lowercase()).all(|word| LEAD_IN_WORDS.has(word) || is_label(word))
    };
    let before_that =
        sentence.split_once(" that ").filter(|(opening, _)| opening.contains([' ', ',']) || *opening == "Note");
    let before_we = sentence.find(" we ").map(|at| (&sentence[..at], &sentence[at + 1..]));
    let before_clause = sentence.split_once(", ").into_iter().chain(before_we).filter(|(opening, _)| {
        Phrases("as|from|in").open(&opening.to_lowercase()) && POINTING.are_in(&opening.to_lowercase())
    });
    // "We show that" is how a paper states its own result, and reads well.
    let is_statement =
        |opening: &str| Phrases("we show*|we demonstrate*|our results|our experiments").open(&opening.to_lowercase());
    let mut splits = before_that.filter(|(opening, _)| !is_statement(opening)).into_iter().chain(before_clause);
    splits.find(|(opening, _)| only_points(opening)).map(|(_, rest)| rest)
}

/// Returns a sentence without its citations and its brackets that point to a figure, a table or a section.
pub(super) fn without_references(sentence: &str) -> String {
    let mut kept = String::with_capacity(sentence.len());
    let mut rest = sentence;
    while let Some(open) = rest.find(['(', '[']) {
        let Some(length) = bracket_length(&rest[open..]) else { break };
        let bracket = &rest[open..open + length];
        kept += &rest[..open];
        rest = &rest[open + length..];
        let is_governed =
            kept.split_whitespace().next_back().is_none_or(|word| GOVERNING.has(word) || word.ends_with(['=', '∈']));
        if kept.ends_with(' ') && !is_governed && is_reference(bracket) {
            kept.pop();
            // The commas of "[3], [5]" go with their citations.
            let next = rest.strip_prefix(", ").filter(|next| next.starts_with('['));
            if next.and_then(|next| next.get(..bracket_length(next)?)).is_some_and(is_reference) {
                rest = &rest[1..];
            }
        } else {
            kept += &without_pointers(bracket);
        }
    }
    kept += rest;
    let before_marks = kept.trim_end_matches(|c| RAISED.contains(c));
    text::one_line(if before_marks.ends_with('.') { before_marks } else { &kept })
}

/// Makes "(p = 0.02)" of "(p = 0.02; Table 1)".
fn without_pointers(bracket: &str) -> String {
    let Some(inside) = bracket.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else { return bracket.into() };
    let points =
        |item: &&str| POINTING.open(&item.to_lowercase()) && !item.contains(['=', '<', '>', '%', '±', '(', ')']);
    let kept: Vec<&str> = inside.split("; ").filter(|item| !points(item)).collect();
    if kept.is_empty() { bracket.into() } else { format!("({})", kept.join("; ")) }
}

/// Returns the bytes of the bracket that `text` starts with, if it is closed.
fn bracket_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, mark) in text.match_indices(['(', '[', ')', ']']) {
        depth += if matches!(mark, "(" | "[") { 1 } else { -1 };
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

fn is_reference(bracket: &str) -> bool {
    let inside = &bracket[1..bracket.len() - 1];
    if bracket.starts_with('[') {
        return inside.starts_with(|c| matches!(c, '1'..='9'))
            && inside.chars().all(|c| c.is_ascii_digit() || ",–- ".contains(c));
    }
    let has_result = inside.contains(['=', '<', '>', '%', '±']);
    !has_result && (POINTING.open(&inside.to_lowercase()) || is_author_and_year(inside))
}

/// Whether it is "Lee, 2019" or "Lee et al. 2019", as opposed to "July 2019".
fn is_author_and_year(inside: &str) -> bool {
    inside.starts_with(char::is_uppercase)
        && outline::has_year(inside)
        && [", 19", ", 20", "et al", " & "].iter().any(|mark| inside.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_points_elsewhere_goes() {
        for (sentence, expected) in [
            ("However, as shown in Fig. 2(b), silt settles [4, 7].", "silt settles."),
            ("From Table 1, we can also see that silt settles (Lee et al., 2019).", "silt settles."),
            ("Table 1 does not show that silt settles.", "Table 1 does not show that silt settles."),
            ("These results suggest that silt settles.", "These results suggest that silt settles."),
            ("We show that silt settles (Fig. 3, p < 0.01).", "We show that silt settles (Fig. 3, p < 0.01)."),
            ("Silt fell (p = 0.02; Table 1, Fig. 3B).", "Silt fell (p = 0.02)."),
            ("Silt load.—However, we weighed it.", "we weighed it."),
            ("Load of Silt We weighed the silt.", "We weighed the silt."),
            ("Outside The Hague silt settles.", "Outside The Hague silt settles."),
            ("Silt settles [3], [15], [28], and sand moves.", "Silt settles, and sand moves."),
            ("In March, silt fell (July 2012) as in [4].", "In March, silt fell (July 2012) as in [4]."),
            ("From Table 1 we found more silt.⁴,⁵", "we found more silt."),
            ("The share lies in [1, 2] (see Table 2).", "The share lies in [1, 2]."),
        ] {
            assert_eq!(without_references(without_lead_in(sentence)), expected);
        }
    }
}
