//! Tells what a statement does in a paper, and how much a reader who skips the paper needs it.

use super::phrases::{MATERIAL, NUMBER_WORDS, WISHES};
use super::signals::Signal::{
    Admits, Aim, Compares, Concludes, Design, FallsShort, Gap, Gathered, Judges, LooksAhead, Material, Measures, Named,
    New, Offers, Others, Own, Recipe, Shows, Signposts, Stresses, Supposes,
};
use super::statement::{Footing, Statement};
use super::zone::Zone;
use crate::reading::sentence;
use crate::text::{self, Phrases};

/// The most words between a number and what it counts, as in "24 healthy young men".
const COUNTED_WITHIN: usize = 3;

/// The role of a statement in a paper. A note has a section for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Facet {
    Question,
    Method,
    Data,
    Finding,
    Limitation,
    OpenQuestion,
}

impl Facet {
    pub(crate) const ALL: [Self; 6] =
        [Self::Question, Self::Method, Self::Data, Self::Finding, Self::Limitation, Self::OpenQuestion];

    /// Returns the facet that a label of a structured abstract, such as "Results:", gives to its sentences.
    pub(super) fn of_label(lower: &str) -> Option<Self> {
        const LABELS: [(Facet, Phrases); 5] = [
            (
                Facet::Finding,
                Phrases("result*|finding*|conclu*|interpretation|discussion|résultat*|ergebnis*|结果|结论"),
            ),
            (Facet::Data, Phrases("participants|patients|subjects|setting*|data|sample")),
            (Facet::Method, Phrases("method*|design|intervention*|material*|método*|metodo*|méthod*|方法")),
            (Facet::Limitation, Phrases("limitation*")),
            (
                Facet::Question,
                Phrases("background|aim*|objecti*|objetiv*|purpose|introdu*|context|motivation|目的|背景"),
            ),
        ];
        LABELS.iter().find(|(_, labels)| labels.are_in(lower)).map(|(facet, _)| *facet)
    }
}

/// How strongly a statement's words and place speak for each facet, in the order of [`Facet::ALL`].
///
/// About 1 is a plain case, and less than a half is none.
pub(super) fn evidence(statement: &Statement, zone: Zone) -> [f32; 6] {
    [
        question(statement, zone),
        method(statement, zone),
        data(statement, zone),
        finding(statement, zone),
        limitation(statement, zone),
        open_question(statement, zone),
    ]
}

fn question(Statement { signals, .. }: &Statement, zone: Zone) -> f32 {
    let place = match zone {
        Zone::Abstract | Zone::Introduction => 1.0,
        _ => 0.0,
    };
    // An introduction tells the aims of others' work too.
    let is_own_aim = signals.has(Aim) && (signals.has(Own) || zone == Zone::Abstract);
    let own_aim = if is_own_aim { 1.0 } else { 0.0 };
    place * (own_aim + signals.weigh(&[(Aim, 0.4), (Gap, 0.9), (Offers, -0.8), (Shows, -0.5), (Signposts, -0.5)]))
}

fn method(Statement { signals, .. }: &Statement, zone: Zone) -> f32 {
    let presented = signals.weigh(&[(Offers, 1.0), (New, 0.45), (Own, 0.25), (Named, 0.1), (Design, 0.2)]);
    let carried_out = signals.weigh(&[(Design, 0.9), (Offers, 0.3)]) + 0.3;
    match zone {
        Zone::Abstract => presented.max(carried_out),
        _ if !signals.has(Own) && signals.has(Others) => 0.0,
        // Only someone who repeats the work needs its bench steps and settings.
        _ if signals.has(Recipe) || (signals.has(Signposts) && !signals.has(New)) => 0.0,
        Zone::Introduction if signals.has(Own) || signals.has(Named) && !signals.has(Others) => presented,
        Zone::Conclusion | Zone::Body if signals.has(Own) => 0.85 * presented,
        Zone::Methods | Zone::Data => carried_out.max(0.75 * presented),
        Zone::Results => 0.45 * carried_out,
        _ => 0.0,
    }
}

fn data(statement: &Statement, zone: Zone) -> f32 {
    let signals = statement.signals;
    let is_counted = counts_material(statement);
    let place = match zone {
        Zone::Data => 1.2,
        Zone::Abstract | Zone::Methods => 1.0,
        Zone::Results if signals.has(Own) || (is_counted && signals.has(Gathered)) => 0.85,
        Zone::Body if signals.has(Own) => 0.6,
        _ => 0.0,
    };
    let counted = match is_counted {
        true => 0.6,
        false if has_number(&statement.words) => 0.2,
        false => 0.0,
    };
    let named = signals.weigh(&[(Material, 0.5), (Gathered, 0.5), (Compares, -0.5), (Shows, -0.5), (Recipe, -0.5)]);
    let is_plain = (signals.has(Material) && signals.has(Gathered)) || (zone == Zone::Data && is_counted);
    place * (named + counted) * if is_plain { 1.0 } else { 0.6 }
}

/// Whether it says how many people or things were studied.
pub(super) fn counts_material(Statement { signals, words, .. }: &Statement) -> bool {
    if !signals.has(Material) {
        return false;
    }
    let lower = words.to_lowercase();
    let tokens: Vec<&str> = lower.split_whitespace().collect();
    let is_count = |token: &str| {
        token.chars().all(|c| c.is_ascii_digit() || c == ',')
            || (NUMBER_WORDS.open(token) && !token.ends_with("thirds"))
    };
    let is_counted = |at: usize| tokens[at.saturating_sub(COUNTED_WITHIN + 1)..at].iter().any(|token| is_count(token));
    lower.contains("n = ") || (0..tokens.len()).any(|at| MATERIAL.open(tokens[at]) && is_counted(at))
}

fn finding(statement: &Statement, zone: Zone) -> f32 {
    let signals = statement.signals;
    let is_own = signals.has(Own) || (signals.has(Named) && !signals.has(Others));
    let is_claimed = is_own && signals.weigh(&[(Shows, 1.0), (Compares, 1.0), (Judges, 1.0), (FallsShort, 1.0)]) > 0.0;
    let place = match zone {
        Zone::Abstract => 1.0,
        _ if signals.has(Signposts) && !signals.has(Measures) && !signals.has(Shows) && !signals.has(Compares) => 0.0,
        Zone::Results => 1.0,
        _ if signals.has(Supposes) && ![Shows, Concludes, Measures].iter().any(|it| signals.has(*it)) => 0.0,
        // A discussion cites what others have found.
        Zone::Discussion if statement.cites && !is_own => 0.0,
        Zone::Conclusion => 1.15,
        Zone::Discussion if is_claimed => 0.95,
        Zone::Discussion => 0.6,
        Zone::Introduction if is_claimed => 0.85,
        Zone::Body if is_claimed => 0.55,
        Zone::Body => 0.35,
        _ if is_claimed => 0.4,
        _ => 0.0,
    };
    let counted = match has_number(&statement.words) {
        true if signals.has(Measures) => 0.15,
        true if zone == Zone::Results && has_decimal(&statement.words) => 0.4,
        _ => 0.0,
    };
    let said = signals.weigh(&[
        (Shows, 0.45),
        (Concludes, 0.3),
        (Compares, 0.55),
        (Judges, 0.4),
        (Measures, 0.45),
        (Stresses, 0.25),
        (FallsShort, 0.35),
        (Aim, -0.6),
        (Offers, -0.3),
        (Design, -0.3),
        (LooksAhead, -0.8),
        (Supposes, -0.45),
    ]);
    let given = match zone {
        Zone::Conclusion => 0.4,
        Zone::Results => 0.16,
        _ => 0.0,
    };
    let whose = if tells_a_step(statement) {
        -0.4
    } else if is_own {
        0.25
    } else {
        0.0
    };
    place * (said + counted + given + whose)
}

/// Whether it tells what the authors did, as "we ran it five times" does, and not what came of that.
pub(super) fn tells_a_step(Statement { signals, words, .. }: &Statement) -> bool {
    const OUTCOMES: Phrases = Phrases("we achiev*|we obtain*|we get|we can|we note|we randomi*|we outperform*");
    let lower = words.to_lowercase();
    let is_result = signals.has(Compares) && signals.has(Measures);
    (lower.starts_with("we ") || lower.contains(", we ") || (text::find_phrase(&lower, "we").is_some() && !is_result))
        && !signals.has(Shows)
        && !signals.has(Concludes)
        && !OUTCOMES.are_in(&lower)
}

fn limitation(Statement { signals, .. }: &Statement, zone: Zone) -> f32 {
    let is_own = signals.has(Own);
    let admitted = signals.weigh(&[(Admits, 1.3), (FallsShort, 0.5), (Own, 0.3), (LooksAhead, -0.6), (Shows, -1.1)]);
    match zone {
        Zone::Limits => 0.6 + admitted,
        Zone::Discussion | Zone::Conclusion if signals.has(Admits) => admitted,
        Zone::Abstract if signals.has(Admits) && is_own => 0.5 * admitted,
        // Elsewhere, a limitation is mostly that of earlier work.
        Zone::Results | Zone::Body if signals.has(Admits) && is_own => 0.55 * admitted,
        _ => 0.0,
    }
}

fn open_question(Statement { signals, words, .. }: &Statement, zone: Zone) -> f32 {
    match zone {
        Zone::Conclusion | Zone::Discussion if WISHES.are_in(&words.to_lowercase()) => 1.7,
        _ if !signals.has(LooksAhead) || signals.has(Signposts) => 0.0,
        Zone::Conclusion | Zone::Discussion | Zone::Limits | Zone::Abstract => 1.7,
        Zone::Results => 1.1,
        _ if signals.has(Own) => 0.8,
        _ => 0.0,
    }
}

/// Returns what a statement's merit is multiplied by for all that makes it hard to read, or someone else's.
pub(super) fn clarity(statement: &Statement) -> f32 {
    let Statement { signals, words, .. } = statement;
    // A result's statistics stand in brackets, and do not make it hard to read.
    let words = &sentence::outside_brackets(words);
    let is_result = signals.has(Compares) && signals.has(Measures);
    let tokens = words.split_whitespace().count().max(1) as f32;
    let is_symbol = |token: &&str| {
        let core = token.trim_matches(|c: char| c.is_ascii_punctuation() && c != '=');
        let is_letter = core.chars().count() == 1 && !core.contains(char::is_numeric) && !"aAIeoyé–—".contains(core);
        is_letter || core.contains(['^', '_', '∑', '∈', '∥', '‖', '∇'])
    };
    let symbols = words.split_whitespace().filter(is_symbol).count() as f32 / tokens;
    let digits = words.chars().filter(char::is_ascii_digit).count();
    let factors = [
        (statement.footing == Footing::Loose, 0.75),
        (statement.sentences.len() > 1, 0.85),
        (signals.has(Recipe) && !is_result, 0.4),
        (signals.has(Signposts), 0.6),
        (signals.has(Others) && !signals.has(Own), 0.5),
        (statement.cites, if signals.has(Own) || signals.has(Admits) { 0.85 } else { 0.55 }),
        (digits * 5 > words.len(), 0.7),
    ];
    let factor: f32 = factors.into_iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
    factor * (1.0 - 2.0 * symbols).max(0.3)
}

fn has_number(words: &str) -> bool {
    words.split([' ', '(']).any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

fn has_decimal(words: &str) -> bool {
    words.as_bytes().windows(3).any(|it| it[0].is_ascii_digit() && b".,".contains(&it[1]) && it[2].is_ascii_digit())
}
