//! The keywords and terms of one document. They depend on that document alone, so they can be kept.
//!
//! | Stage | Module |
//! |---|---|
//! | Cut the text into words, and tell their kinds | `tokens`, `lexicon` |
//! | Count the runs of words, whatever their spelling | `phrases`, `key` |
//! | Join abbreviations and other names to their terms | `synonyms` |
//! | Rank them, and choose the keywords | `keywords` |
//! | Choose the sentences on each, and weigh whether it is a name | `quotes`, `standing` |

mod key;
mod keywords;
mod lexicon;
mod phrases;
mod quotes;
mod standing;
mod synonyms;
mod text;
mod tokens;

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

pub(crate) use self::key::Key;
pub(crate) use self::lexicon::{Class, Language};
use self::phrases::{Phrase, Phrases};
use self::quotes::Quoter;
use self::standing::Signs;
pub use self::text::{Part, Text};
use self::tokens::{Sentence, Shape, Tokens};

/// A document deals with at most so many terms, which are among so many of its best phrases.
const MOST_TERMS: usize = 40;
const MOST_CANDIDATES: usize = 200;

/// A document deals with a term that so many of its sentences have. Its title or its abstract counts as one more.
const LEAST_SENTENCES: usize = 3;

/// So many of a document's commonest words tell its field.
const FIELD_WORDS: usize = 48;

/// What one document is about: its keywords, and the terms that it deals with. It takes about 2 kB.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    keywords: Vec<String>,
    /// Best first.
    pub(crate) terms: Vec<Term>,
    /// Short hashes of its commonest nouns.
    pub(crate) field: Vec<u16>,
    pub(crate) is_english: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Term {
    pub(crate) key: Key,
    /// Empty for a term that is only used, since a concept takes its name from elsewhere.
    pub(crate) spelt: String,
    pub(crate) other_names: Vec<OtherName>,
    pub(crate) standing: Standing,
    /// Whether it is one word, which another field may use for another thing.
    pub(crate) is_single: bool,
    /// Whether it is one word that nothing in its spelling marks as a name.
    pub(crate) is_plain_word: bool,
    pub(crate) is_lower_case: bool,
    /// Whether the title or the abstract has it.
    pub(crate) is_announced: bool,
    /// The sentence that comes nearest to defining it.
    pub(crate) definition: Quote,
    pub(crate) manner: Manner,
    pub(crate) statement: Option<Quote>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OtherName {
    pub(crate) key: Key,
    pub(crate) spelt: String,
    /// For an abbreviation, the key of the stems of its long form.
    pub(crate) abbreviates: Option<Key>,
}

/// How surely a document shows that a phrase is the name of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Standing {
    Used,
    /// It stands out in one way, as a heading or a keyword does.
    Prominent,
    /// It is abbreviated, is spelt like a name, or stands out in several ways.
    Named,
    /// It is a subject of the document, which defines it.
    Defined,
}

/// How near a sentence comes to defining a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Manner {
    /// The term is a piece of a longer one.
    Touches,
    Mentions,
    /// An abbreviation or a citation follows the term.
    Introduces,
    /// The term is the subject.
    Opens,
    /// Both of these hold, or the sentence gives the term as the name of what it describes.
    OpensAndIntroduces,
    /// "X is a popular method."
    Classifies,
    /// "X is a method that ..."
    Describes,
    /// "X is defined as ..."
    Defines,
}

impl Manner {
    /// Returns what it adds to a definition's merit, in which a flaw of wording costs one or two.
    fn merit(self) -> i32 {
        match self {
            Self::Touches => -6,
            Self::Mentions => 0,
            Self::Introduces | Self::Opens => 4,
            Self::OpensAndIntroduces => 8,
            Self::Classifies => 10,
            Self::Describes => 16,
            Self::Defines => 20,
        }
    }
}

/// A sentence of the document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Quote {
    start: u32,
    length: u32,
    /// How well it serves, beside others of its kind.
    pub(crate) merit: i8,
}

impl Quote {
    fn new(sentence: &Sentence<'_>, merit: i32) -> Self {
        Self { start: sentence.start as u32, length: sentence.words.len() as u32, merit: merit.clamp(-100, 100) as i8 }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

impl Terms {
    /// Reads a document, in time that grows with its length. Of a very long one it reads the first 4 MiB.
    pub fn of(text: &Text<'_>) -> Self {
        let tokens = Tokens::of(text);
        let mut phrases = Phrases::count(&tokens);
        let other_names = synonyms::join(&tokens, &mut phrases);
        let ranked = keywords::ranked(&phrases, &tokens);
        Self {
            keywords: keywords::best(text, &ranked, &phrases, &tokens),
            terms: dealt_with(text, &ranked, &phrases, other_names, &tokens),
            field: field(&phrases, &tokens),
            is_english: tokens.language == Language::English,
        }
    }

    /// Returns up to ten keywords, best first, as the document spells them. Those of its authors come first.
    pub fn keywords(&self) -> &[String] {
        &self.keywords
    }
}

fn dealt_with(
    text: &Text<'_>,
    ranked: &[usize],
    phrases: &Phrases,
    mut other_names: HashMap<usize, Vec<OtherName>>,
    tokens: &Tokens<'_>,
) -> Vec<Term> {
    let chosen: HashSet<Key> = text.keywords.iter().map(|keyword| tokens.key_of(keyword)).collect();
    let mut quoter = Quoter::new(tokens, text.stands_alone);
    let is_general_word = |phrase: &Phrase| phrase.length(tokens) == 1 && phrase.is_general(tokens);
    let candidates = ranked
        .iter()
        .enumerate()
        .filter(|(_, at)| !is_general_word(&phrases.all[**at]) && recurs(&phrases.all[**at], tokens));
    let mut terms = Vec::new();
    for (rank, at) in candidates.take(MOST_CANDIDATES) {
        let phrase = &phrases.all[*at];
        let other_names = other_names.remove(at).unwrap_or_default();
        let is_name =
            !other_names.is_empty() || phrase.words(tokens).iter().any(|token| token.word.shape == Shape::Coined);
        if terms.len() >= MOST_TERMS && !is_name {
            continue;
        }
        let quotes = quoter.quotes(phrase);
        let Some((definition, manner)) = quotes.definition else { continue };
        let spelt = phrase.spelling(tokens);
        let signs = Signs { rank, has_other_name: !other_names.is_empty(), manner, chosen: &chosen };
        let Some(standing) = standing::standing(phrase, &spelt, tokens, &signs) else { continue };
        let is_single = phrase.length(tokens) == 1;
        let is_lower_case = !spelt.contains(char::is_uppercase);
        terms.push(Term {
            key: phrase.key,
            is_lower_case,
            is_announced: phrase.is_announced(tokens),
            is_plain_word: is_single && is_lower_case && other_names.is_empty() && !standing::is_proper(phrase, tokens),
            spelt: if standing == Standing::Used { String::new() } else { spelt },
            other_names,
            standing,
            is_single,
            definition,
            manner,
            statement: quotes.statement,
        });
    }
    terms
}

fn recurs(phrase: &Phrase, tokens: &Tokens<'_>) -> bool {
    let in_prose = phrase
        .uses
        .chunk_by(|a, b| a.sentence == b.sentence)
        .filter(|uses| tokens.sentences[uses[0].sentence].is_prose());
    in_prose.count() + usize::from(phrase.is_announced(tokens)) >= LEAST_SENTENCES
}

fn field(phrases: &Phrases, tokens: &Tokens<'_>) -> Vec<u16> {
    let is_noun = |phrase: &&Phrase| phrase.length(tokens) == 1 && phrase.words(tokens)[0].word.class == Class::Noun;
    let mut words: Vec<&Phrase> = phrases.all.iter().filter(is_noun).filter(|phrase| !phrase.uses.is_empty()).collect();
    words.sort_by_key(|phrase| Reverse(phrase.uses.len()));
    words.iter().take(FIELD_WORDS).map(|phrase| phrase.key.short()).collect()
}
