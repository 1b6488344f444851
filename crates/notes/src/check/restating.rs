//! Checks a sentence that is to say what one known text says: in fewer words, or in another language.

use std::collections::BTreeSet;

use zk_scrub::Prose;

use super::{Backing, Checker, Claim, Passage, Support, names, split};
use crate::account::Refusal;
use crate::judge::{self, Verdict};
use crate::language::{self, Language};
use crate::text::{self, SeenSentences};
use crate::{Item, Reason, Warning};

/// A shorter sentence is a fragment, such as "The study found."
const FEWEST_WORDS: usize = 5;

/// The words that a rewritten sentence may have beyond its passage's, as when "we" becomes "the authors".
const SPARE_WORDS: usize = 1;

/// The share of its passage's telling words that a rewritten sentence must keep.
const KEPT: f32 = 0.5;

/// A translation that has this share of its words from its original is still in the original's language.
const UNTRANSLATED: f32 = 0.8;

impl Checker<'_> {
    /// Returns the claim that may stand for `passage`: the first sentence of `written`, if it says the same and no less.
    pub(crate) fn restatement(
        &mut self,
        item: Item,
        written: &str,
        passage: &Passage,
        seen: &mut SeenSentences,
    ) -> Option<Claim> {
        let outcome = self.restated(written, passage).and_then(|claim| match seen.is_new(claim.markdown()) {
            true => Ok(claim),
            false => Err(Reason::Duplicate.into()),
        });
        match outcome {
            Ok(claim) => {
                self.account.keep(item);
                Some(claim)
            }
            Err(refusal) => {
                self.account.refuse(item, refusal, written);
                None
            }
        }
    }

    fn restated(&mut self, written: &str, passage: &Passage) -> Result<Claim, Refusal> {
        let original = text::shown(passage.shown().as_str());
        if text::one_line(written) == original {
            return Ok(Claim::copied(passage.clone()));
        }
        let (_, prose) = split::scrubbed(written, &self.evidence.policy).into_iter().next().ok_or(Reason::Generic)?;
        let prose = prose?;
        let plain = text::shown(prose.as_str());
        if text::word_count(&plain) < FEWEST_WORDS {
            return Err(Reason::Generic.into());
        }
        let judgement = self.judge.restatement(&plain, &original, self.evidence);
        if let Some(cause) = judgement.model_failure.clone() {
            self.warn(Warning::SmallModelFailed { cause });
        }
        if judgement.verdict != Verdict::Supported {
            return Err(Refusal::from(&judgement));
        }
        let says_as_much = text::covered(&text::stems(&original), &text::stems(&plain)) >= KEPT
            && has_numbers_of(&plain, &original)
            && has_names_of(&plain, &original);
        if !says_as_much || text::word_count(&plain) > text::word_count(&original) + SPARE_WORDS {
            return Err(Reason::NoBetter.into());
        }
        let is_meaning_checked = judgement.is_meaning_checked;
        let support = Support { passage: passage.clone(), context: Vec::new(), is_meaning_checked };
        Ok(Claim::Written { prose, links: Vec::new(), backing: Backing::Supported(support) })
    }

    /// Returns `written` if it is in `language`, and has the numbers, names, denials, order and length of `original`.
    pub(crate) fn translation(&self, original: &str, written: &str, language: &Language) -> Result<Prose, Reason> {
        let sentences = split::scrubbed(written, &self.evidence.policy);
        if sentences.len() > zk_verify::sentences(original).len() {
            return Err(Reason::Unsupported);
        }
        let sentences: Vec<Prose> = sentences.into_iter().map(|(_, prose)| prose).collect::<Result<_, _>>()?;
        let prose = self.evidence.policy.scrub_line(&sentences.iter().map(Prose::as_str).collect::<Vec<_>>().join(" "));
        let plain = text::shown(prose.as_str());
        let [words, original_words] = [plain.as_str(), original].map(text::word_count);
        let is_alike_in_length = words * 2 >= original_words && words <= original_words * 2 + 2;
        let [source, target] = [(original, self.evidence.language), (plain.as_str(), language.known())];
        // Languages of other scripts, such as Japanese, often put the second thing of a comparison first.
        let is_swapped = || language::same_script(original, &plain) && judge::swaps_things(source, target);
        if !has_numbers_of(&plain, original) || !has_numbers_of(original, &plain) {
            Err(Reason::Number)
        } else if !has_names_of(&plain, original) || !has_names_of(original, &plain) {
            Err(Reason::Name)
        } else if zk_verify::quotations(&plain).len() > zk_verify::quotations(original).len() {
            Err(Reason::Quotation)
        } else if is_untranslated(&plain, original) && words >= FEWEST_WORDS {
            Err(Reason::WrongLanguage)
        } else if !is_alike_in_length {
            Err(Reason::Unsupported)
        } else if judge::differ_in_denial(source, target) || is_swapped() {
            Err(Reason::Contradicted)
        } else {
            Ok(prose)
        }
    }
}

/// Every word counts, as it is spelt, because technical terms have the same stems in many languages.
fn is_untranslated(written: &str, original: &str) -> bool {
    let spellings = |sentence: &str| -> BTreeSet<String> {
        let words = text::spaced_words(sentence).filter(|word| word.starts_with(char::is_alphabetic));
        words.map(str::to_lowercase).chain(text::telling_words(sentence)).collect()
    };
    text::covered(&spellings(written), &spellings(original)) >= UNTRANSLATED
}

/// Units are not compared, since a translation spells them its own way.
fn has_numbers_of(text: &str, other: &str) -> bool {
    let own = zk_verify::numbers(text);
    zk_verify::numbers(other).iter().all(|number| own.iter().any(|it| it.has_value_of(number)))
}

/// Only coined names, such as "BRCA1", count. Those of places, and abbreviations such as "DNA", change with the language.
fn has_names_of(text: &str, other: &str) -> bool {
    names::proper(other, false).into_iter().all(|name| text.contains(name))
}

#[cfg(test)]
mod tests {
    use super::is_untranslated;

    #[test]
    fn shared_technical_terms_do_not_make_a_translation_untranslated() {
        let original = "The components were methanol, ethanol, propanol, butanol, glycerol and sorbitol.";
        let spanish = "Los componentes fueron methanol, ethanol, propanol, butanol, glycerol y sorbitol.";
        assert!(!is_untranslated(spanish, original));
        assert!(is_untranslated(&original.replace("The", "Los"), original));
    }
}
