//! A question and its answer as a topic page, or as what a merge appends to one.

use zk_scrub::{disarm_block, disarm_inline};
use zk_sources::{BlockKind, Document, Kind};
use zk_vault::{Confidence, Draft, PageType, Region, Word};

use super::{Answer, AnswerKind};
use crate::check::{Claim, Passage};
use crate::render::named_by_text;
use crate::{Pen, Related, text};

const TITLE_CHARS: usize = 100;
const LEAD_SENTENCES: usize = 3;
const LEAD_CHARS: usize = 500;

/// A question and its answer.
#[derive(Clone, Copy, Debug)]
pub struct Exchange<'a> {
    question: &'a str,
    answer: Reply<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Reply<'a> {
    Typed(&'a str),
    Checked(&'a Answer),
}

impl<'a> Exchange<'a> {
    /// Takes words that a person typed or a chat held, in Markdown. They are disarmed, and never reworded or checked.
    pub fn typed(question: &'a str, answer: &'a str) -> Self {
        Self { question, answer: Reply::Typed(answer) }
    }

    /// Takes an answer from the vault, with its receipts.
    pub fn checked(question: &'a str, answer: &'a Answer) -> Self {
        Self { question, answer: Reply::Checked(answer) }
    }

    /// Returns the title of its page: the question or, of a long one, the sentence that asks.
    pub fn title(&self) -> String {
        let sentences = running_sentences(self.question, 20);
        let asking =
            sentences.iter().find(|sentence| sentence.ends_with(['?', '？']) && text::word_count(sentence) > 3);
        let is_short = self.question.trim().chars().count() <= TITLE_CHARS && !self.question.trim().contains('\n');
        let title = asking.or(sentences.first()).filter(|_| !is_short).map_or(self.question, String::as_str);
        text::excerpt(title, TITLE_CHARS)
    }
}

/// Returns the first sentences that are not in code, a table or a heading.
fn running_sentences(markdown: &str, most: usize) -> Vec<String> {
    let document = Document::new(Kind::Markdown, markdown.replace("\r\n", "\n"), []);
    let blocks =
        document.blocks().iter().filter(|block| matches!(block.kind, BlockKind::Paragraph | BlockKind::ListItem));
    let unstressed = blocks.map(|block| document.text()[block.range.clone()].replace("**", ""));
    let sentences = unstressed.flat_map(|block| {
        let starts: Vec<usize> = zk_verify::sentences(&block).iter().map(|it| text::offset_in(&block, it)).collect();
        let starts: Vec<usize> = starts.iter().map(|at| block[..*at].trim_end_matches(['`', '*', '_']).len()).collect();
        let ends = starts.iter().skip(1).copied().chain([block.len()]);
        starts.iter().zip(ends).map(|(start, end)| text::one_line(&block[*start..end])).collect::<Vec<_>>()
    });
    sentences.take(most).collect()
}

fn opening(answer: &str) -> String {
    let mut sentences = running_sentences(answer, LEAD_SENTENCES + 2);
    // A chat's answer often opens with "Sure!" or "Great question."
    let is_filler = |sentence: &String| text::word_count(sentence) <= 3 && sentence.ends_with('!');
    let filler = sentences.iter().take(sentences.len().saturating_sub(1)).take_while(|it| is_filler(it)).count();
    sentences.drain(..filler);
    let mut lead = String::new();
    for sentence in sentences.iter().take(LEAD_SENTENCES) {
        if !lead.is_empty() && lead.chars().count() + sentence.chars().count() > LEAD_CHARS {
            break;
        }
        lead.extend([sentence, " "]);
    }
    disarm_inline(&text::excerpt(&lead, LEAD_CHARS)).into_string()
}

impl Pen<'_> {
    /// Returns a topic page, to `grow` a new page or an existing one with. It only ever adds to what is there.
    ///
    /// `date` heads the source material.
    pub fn exchange(&self, exchange: &Exchange<'_>, date: &str, see_also: &[Related]) -> Draft {
        let mut draft = Draft::new(PageType::Topic, &exchange.title());
        let (lead, answer) = match exchange.answer {
            Reply::Typed(answer) => {
                draft.confidence = Confidence::PartlyUncertain;
                (opening(answer), disarm_block(answer).into_string())
            }
            Reply::Checked(answer) => self.answer(&mut draft, answer),
        };
        let [material, question_word, answer_word] =
            [Word::SourceMaterial, Word::Question, Word::Answer].map(|it| self.words.get(it));
        let lead = format!("{lead} ({})", self.linker.heading(material, material));
        let question = disarm_block(exchange.question);
        let words = format!("**{question_word}**\n\n{question}\n\n**{answer_word}**\n\n{answer}");
        draft.section_once(&named_by_text(Region::LEAD, &lead), lead.trim_start()).material(self.words, date, &words);
        self.see_also(&mut draft, Word::SeeAlso, see_also);
        match exchange.answer {
            Reply::Checked(answer) if !draft.sources.is_empty() => self.list_sources(&mut draft, |original| {
                answer.origins.iter().find(|origin| origin.original == *original).map(|origin| origin.title.clone())
            }),
            _ => {
                _ = draft.list(
                    Region::SOURCES,
                    self.words.get(Word::Sources),
                    [self.linker.heading(material, material)],
                )
            }
        }
        draft
    }

    /// Returns an answer's opening and all of it.
    fn answer(&self, draft: &mut Draft, answer: &Answer) -> (String, String) {
        let receipts = |passage: &Passage| answer.receipt(passage, self.words);
        let all = self.claims(draft, &answer.claims, &receipts);
        match answer.kind {
            AnswerKind::Written => (self.claims(draft, answer.claims.iter().take(LEAD_SENTENCES), &receipts), all),
            AnswerKind::Passages => {
                let quoted = answer.claims.iter().filter_map(Claim::passage).filter_map(receipts);
                let quotations: Vec<String> = quoted.map(|receipt| receipt.quotation(self.linker)).collect();
                (self.claims(draft, answer.claims.first(), &receipts), quotations.join("\n\n"))
            }
            AnswerKind::NoSource => (answer.text.clone(), answer.text.clone()),
        }
    }
}
