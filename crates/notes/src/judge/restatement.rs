//! The stricter judgement of a sentence that was written from one known passage, for which nothing need be searched.

use whatlang::Lang;
use zk_meaning::{Embedder, Model, Pair};

use super::lexicon::{self, Class, Lexicon};
use super::tokens::{Capitals, Token, tokens};
use super::{Claim, Evidence, Judge, Judgement, Reason, Verdict};
use crate::text::{self, Phrases};

/// The probability from which the entailment model's reading bears a restatement out.
const ENTAILED: f32 = 0.9;

/// The share of its telling words that a restatement must take from its passage, with that reading and without.
const BORROWED_WITH_READER: f32 = 0.65;
const BORROWED: f32 = 0.85;

/// Words by which a model makes several things of one, a rule of a case, or a new relation. The entailment model lets
/// them pass.
const SWEEPING: Phrases =
    Phrases("various|several|multiple|many|numerous|all|every|always|most|significantly|between|because|despite");

/// What a note says for "we" and "our", which its passage need not have.
const OF_THE_WORK: &str = "authors study paper researchers proposed";

impl<'a> Judge<'a> {
    pub(crate) fn embedder(&self) -> Option<&'a dyn Embedder> {
        self.embedder
    }

    /// Judges whether `sentence` says no more than `passage`, which is from `source`.
    ///
    /// A wrong "unsure" costs little here, since the passage itself then stands. So any doubt of a rule is enough for one.
    pub(crate) fn restatement(&self, sentence: &str, passage: &str, source: &Evidence) -> Judgement {
        let by_rules = Self::default().judge(&[Claim::new(sentence)], &[&Evidence::new(passage)]).pop();
        let Some(by_rules) = by_rules else { return unsure(Reason::NoPassage) };
        if !matches!(by_rules.reason, None | Some(Reason::NotStated)) {
            return by_rules;
        }
        let [own, original] = [sentence, passage].map(|text| words(text, source.language));
        if denials(&own) != denials(&original) {
            return unsure(Reason::Negation);
        }
        let is_qualified = |words: &[Token], class: Class| words.iter().any(|word| word.is(class));
        let is_dropped = |class: Class| is_qualified(&original, class) && !is_qualified(&own, class);
        let hedges = |words: &[Token]| words.iter().filter(|word| word.is(Class::Hedge)).count();
        if hedges(&own) < hedges(&original) || [Class::Limiter, Class::Bound].into_iter().any(is_dropped) {
            return unsure(Reason::Overstated);
        }

        let is_added =
            |word: &Token| SWEEPING.has(&word.lower) && original.iter().all(|other| other.lower != word.lower);
        if own.iter().any(is_added) {
            return unsure(Reason::Overstated);
        }

        let borrowed = text::covered(&text::stems(sentence), &text::stems(&format!("{passage} {OF_THE_WORK}")));
        let entailer = self.entailer.filter(|model| source.is_known_to(*model as &dyn Model));
        let (reading, model_failure) = match entailer.map(|model| model.entail(&[Pair::new(passage, sentence)])) {
            Some(Ok(mut readings)) => (readings.pop(), None),
            Some(Err(error)) => (None, Some(error.to_string())),
            None => (None, None),
        };
        // The model is poor at seeing that two things or two numbers have changed places.
        if (reading.is_none() || relates_things(&original)) && !keeps_order(&own, &original) {
            return Judgement { model_failure, ..unsure(Reason::Roles) };
        }
        let is_borne_out = match reading {
            Some(reading) => reading.entailed >= ENTAILED && borrowed >= BORROWED_WITH_READER,
            None => by_rules.verdict == Verdict::Supported && borrowed >= BORROWED,
        };
        let judgement = if is_borne_out { Judgement::new(Verdict::Supported, None) } else { unsure(Reason::NotStated) };
        Judgement { is_meaning_checked: reading.is_some(), model_failure, ..judgement }
    }
}

fn unsure(reason: Reason) -> Judgement {
    Judgement::new(Verdict::Unsure, Some(reason))
}

fn words(text: &str, language: Option<Lang>) -> Vec<Token> {
    tokens(text, Lexicon::of(language), Capitals::AreCommon)
}

/// Whether a passage compares things, has one act on another, or has several numbers.
fn relates_things(words: &[Token]) -> bool {
    let relates = |word: &Token| [Class::Pivot, Class::Contrast, Class::Acts].into_iter().any(|class| word.is(class));
    words.iter().any(|word| relates(word) || !word.poles().is_empty())
        || words.iter().filter_map(Token::number).count() > 1
}

/// Whether the words and numbers that a sentence takes from its passage stand in the passage's order.
fn keeps_order(own: &[Token], original: &[Token]) -> bool {
    let tells = |word: &&Token| word.is_telling() || word.number().is_some();
    let mut borrowed = own.iter().filter(tells).filter(|word| word.is_among(original));
    let mut rest = original.iter();
    borrowed.all(|word| rest.any(|other| word.means(other)))
}

fn denials(words: &[Token]) -> usize {
    words.iter().filter(|word| word.is(Class::Negator) || word.is(Class::Excluder)).count()
}

/// Whether one of two texts, each with its language, plainly denies something and the other denies nothing.
///
/// It is false for a language whose words of denial are not known.
pub(crate) fn differ_in_denial(one: (&str, Option<Lang>), other: (&str, Option<Lang>)) -> bool {
    if [one, other].iter().any(|(_, language)| language.is_none() || Lexicon::of(*language).is_empty()) {
        return false;
    }
    let [one, other] = [one, other].map(|(text, language)| words(text, language));
    let denies = |words: &[Token]| words.iter().any(|word| word.is(Class::Negator));
    let may_deny = |words: &[Token]| {
        denials(words) > 0 || words.iter().any(|word| word.is(Class::Denial) || lexicon::looks_denied(&word.lower))
    };
    (denies(&one) && !may_deny(&other)) || (denies(&other) && !may_deny(&one))
}

#[cfg(test)]
mod tests {
    use super::{Evidence, Judge, Reason};

    #[test]
    fn every_hedge_must_stay_and_no_relation_may_be_added() {
        let passage = "The pilots seemed to prefer talks with the masters, possibly for want of the new charts.";
        let reason = |sentence| Judge::default().restatement(sentence, passage, &Evidence::new(passage)).reason;
        assert_eq!(reason("The pilots seemed to prefer talks with the masters, possibly for want of charts."), None);
        for changed in [
            "The pilots preferred talks with the masters, possibly for want of the new charts.",
            "The pilots seemed to prefer talks between the masters, possibly for want of the new charts.",
        ] {
            assert_eq!(reason(changed), Some(Reason::Overstated), "{changed}");
        }
    }
}
