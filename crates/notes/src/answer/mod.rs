//! A checked answer, for a terminal and for a page.

mod exchange;
mod question;

use std::fmt;

use serde::Serialize;
use zk_vault::{Receipt, VaultPath, Word, Words};

pub use self::exchange::Exchange;
pub use self::question::{Excerpt, Question};
use crate::check::{Claim, Passage};
use crate::{Account, Warning, text};

/// What an [`Answer`] consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AnswerKind {
    /// A model's sentences, each with a receipt.
    Written,
    /// The sources' own sentences.
    Passages,
    /// Nothing: the sources do not answer the question.
    NoSource,
}

/// The source of one piece of the evidence.
#[derive(Clone, Debug)]
struct Origin {
    original: VaultPath,
    title: String,
}

/// One numbered receipt of an answer, as plain text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cited {
    /// Its number in the answer, from 1.
    pub number: usize,
    /// The source's words.
    pub quote: String,
    /// The source's title.
    pub title: String,
    /// The file in `raw/`.
    pub original: VaultPath,
    /// The PDF page on which the words start.
    pub page: Option<u32>,
    /// The printed page number, the time or the heading.
    pub label: String,
}

/// An answer whose every sentence has a receipt. Its `Display` is for a terminal: the text, then the citations.
#[derive(Clone, Debug)]
pub struct Answer {
    kind: AnswerKind,
    claims: Vec<Claim>,
    origins: Vec<Origin>,
    text: String,
    citations: Vec<Cited>,
    account: Account,
    warnings: Vec<Warning>,
}

impl Answer {
    fn new(kind: AnswerKind, claims: Vec<Claim>, origins: Vec<Origin>, words: &Words) -> Self {
        let kind = if claims.is_empty() { AnswerKind::NoSource } else { kind };
        let (mut sentences, mut citations): (Vec<String>, Vec<Cited>) = Default::default();
        for (claim, passage) in claims.iter().filter_map(|claim| Some((claim, claim.passage()?))) {
            let Origin { original, title } = &origins[passage.piece];
            let (receipt, quote) = (passage.receipt(original, words), text::shown(passage.words().as_str()));
            let known = citations.iter().find(|cited| cited.quote == quote && cited.original == *original);
            let number = known.map_or(citations.len() + 1, |cited| cited.number);
            if known.is_none() {
                let (title, label) = (text::shown(zk_scrub::disarm_inline(title).as_str()), receipt.label().to_owned());
                citations.push(Cited { number, quote, title, original: original.clone(), page: receipt.page(), label });
            }
            sentences.push(match kind {
                AnswerKind::Written => format!("{} [{number}]", claim.shown()),
                _ => format!("\"{}\" [{number}]", claim.shown()),
            });
        }
        let text = match kind {
            AnswerKind::Written => sentences.join(" "),
            AnswerKind::Passages => format!("{}\n\n{}", words.get(Word::BestPassages), sentences.join("\n\n")),
            AnswerKind::NoSource => words.get(Word::NoSource).to_owned(),
        };
        Self { kind, claims, origins, text, citations, account: Account::default(), warnings: Vec::new() }
    }

    /// Returns what it consists of.
    pub fn kind(&self) -> AnswerKind {
        self.kind
    }

    /// Returns it as plain text, with `[1]` after each sentence. With no source, it says so.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns what those numbers stand for.
    pub fn citations(&self) -> &[Cited] {
        &self.citations
    }

    /// Returns what was kept and dropped.
    pub fn account(&self) -> &Account {
        &self.account
    }

    /// Returns what went less well than it should.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn receipt(&self, passage: &Passage, words: &Words) -> Option<Receipt> {
        Some(passage.receipt(&self.origins.get(passage.piece)?.original, words))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        for Cited { number, quote, title, original, page, label } in &self.citations {
            write!(f, "{}\n[{number}] ", if *number == 1 { "\n" } else { "" })?;
            if self.kind == AnswerKind::Written {
                write!(f, "\"{quote}\"\n    ")?;
            }
            let fragment = page.map(|page| format!("#page={page}")).unwrap_or_default();
            write!(f, "{title}, {label} ({original}{fragment})")?;
        }
        Ok(())
    }
}
