//! Ranks the phrases of a text by how likely an author or a reader would choose them as keywords.

use foldhash::HashSet;

use super::key::Key;
use super::lexicon::Language;
use super::phrases::{Phrase, Phrases, key_of};
use super::text::Text;
use super::tokens::{Shape, Tokens, spans};

const MOST_KEYWORDS: usize = 10;

/// A text says what it is about within so many words.
const OPENING_WORDS: usize = 200;

/// A longer phrase is a term only if the text abbreviates it.
const MOST_WORDS: usize = 4;

/// A phrase is only a piece of a longer one that has this share of its uses.
const PIECE_SHARE: f32 = 0.8;

/// A phrase ends its run of words in at least this share of its uses. Else it describes what follows, as "lunar" does.
const LEAST_HEAD_SHARE: f32 = 0.2;

/// Returns the places of the phrases that could be keywords, best first.
pub(super) fn ranked(phrases: &Phrases, tokens: &Tokens<'_>) -> Vec<usize> {
    let candidates = phrases.all.iter().enumerate().filter(|(_, phrase)| is_candidate(phrase, tokens));
    let mut scored: Vec<(f32, usize)> = candidates.map(|(at, phrase)| (score(phrase, tokens), at)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    scored.into_iter().map(|(_, at)| at).collect()
}

/// Returns the keywords of the authors, and then the best of the `ranked` phrases that add something to them.
pub(super) fn best(text: &Text<'_>, ranked: &[usize], phrases: &Phrases, tokens: &Tokens<'_>) -> Vec<String> {
    let mut taken = HashSet::default();
    let chosen = text.keywords.iter().filter(|keyword| !keyword.is_empty() && taken.insert(tokens.key_of(keyword)));
    let mut best: Vec<String> = chosen.take(MOST_KEYWORDS).map(|keyword| (*keyword).to_owned()).collect();
    for phrase in ranked.iter().map(|at| &phrases.all[*at]) {
        if best.len() == MOST_KEYWORDS {
            break;
        }
        if taken.contains(&phrase.key) || is_passing_variant(phrase, tokens, &taken) {
            continue;
        }
        let spelt = phrase.spelling(tokens);
        let is_credit = !phrase.is_announced(tokens) && text.credits.iter().any(|credit| is_part_of(&spelt, credit));
        if !spelt.is_empty() && !is_credit {
            taken.insert(phrase.key);
            best.push(spelt);
        }
    }
    best
}

/// Whether it is a keyword with further words that stand there only once, as "finding mean sea level" is in a title.
fn is_passing_variant(phrase: &Phrase, tokens: &Tokens<'_>, keywords: &HashSet<Key>) -> bool {
    let words = phrase.words(tokens);
    phrase.uses.len() == 1
        && (1..words.len()).flat_map(|length| words.windows(length)).any(|part| keywords.contains(&key_of(part)))
}

/// Whether a capitalised phrase has only words of a name. Several words may be cut short, as in "Coast Surv Rev".
fn is_part_of(phrase: &str, name: &str) -> bool {
    let words_of = |text: &str| spans(text).map(|span| text[span].to_lowercase()).collect::<Vec<_>>();
    let (words, name) = (words_of(phrase), words_of(name));
    let is_in_name =
        |word: &String| name.iter().any(|full| full == word || (words.len() > 1 && full.starts_with(word)));
    phrase.starts_with(char::is_uppercase) && words.iter().all(is_in_name)
}

fn is_candidate(phrase: &Phrase, tokens: &Tokens<'_>) -> bool {
    let Some(first) = phrase.uses.first() else { return false };
    let count = phrase.uses.len();
    let is_piece = phrase.within_longer as f32 >= PIECE_SHARE * count as f32;
    // Without spaces, only repetition shows where a term starts and ends.
    let is_spaced = phrase.words(tokens).iter().all(|token| token.word.shape != Shape::Character);
    let is_early = is_spaced && first.is_whole() && tokens.sentences[first.sentence].tokens.start < OPENING_WORDS;
    (count > 1 || is_early)
        && !is_piece
        && phrase.uses.iter().filter(|used| used.ends_run).count() as f32 >= LEAST_HEAD_SHARE * count as f32
        && (phrase.length(tokens) <= MOST_WORDS || phrase.uses.iter().any(|used| used.is_other_name))
}

/// The weights are rounded from a logistic regression on papers with the keywords of their authors and readers.
fn score(phrase: &Phrase, tokens: &Tokens<'_>) -> f32 {
    let count = phrase.uses.len() as f32;
    let whole = phrase.uses.iter().filter(|used| used.is_whole()).count() as f32;
    let words_before = tokens.sentences[phrase.uses[0].sentence].tokens.start as f32;
    let is_single = phrase.length(tokens) == 1;
    let is_general = phrase.is_general(tokens);
    let signs = [
        (phrase.uses_in(tokens, None).next().is_some(), 0.5),
        (is_single, -1.2),
        (is_general, if is_single { -1.6 } else { -0.5 }),
        (phrase.has_connector(tokens) && tokens.language == Language::English, -0.8),
        (phrase.words(tokens).iter().any(|token| token.word.shape == Shape::Coined), -0.5),
    ];
    let by_signs: f32 = signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum();
    by_signs + 0.4 * count.ln() + 0.4 * whole.ln_1p()
        - 0.8 * (words_before / OPENING_WORDS as f32).ln_1p()
        - 0.6 * phrase.within_longer as f32 / count
}
