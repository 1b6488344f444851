//! A note as a model or an agent writes it, before any check.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The most bytes of a submitted note or page, as JSON. It keeps the checks quick.
const MAX_BYTES: usize = 256 << 10;

pub(crate) fn check_size(submitted: &impl Serialize) -> Result<(), Error> {
    match serde_json::to_vec(submitted) {
        Ok(json) if json.len() <= MAX_BYTES => Ok(()),
        _ => Err(Error::TooLarge { limit: MAX_BYTES }),
    }
}

/// A note on one source, in plain sentences. Every number, name and quotation in it must be the source's.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SubmittedNote {
    /// Two or three sentences: what the source is, and why it matters.
    pub summary: String,
    /// Three to five paragraphs: the argument in order, with its data.
    pub paragraphs: Vec<String>,
    /// Four to eight key ideas.
    pub ideas: Vec<SubmittedIdea>,
    /// Up to eight terms that the source defines. Each gets a concept page.
    pub terms: Vec<SubmittedName>,
    /// Up to five people, organisations, places or products that it is about. Each gets an entity page.
    pub entities: Vec<SubmittedName>,
    /// Up to six striking sentences, copied exactly.
    pub quotes: Vec<String>,
    /// Up to twelve arrows of a concept map.
    pub relations: Vec<SubmittedRelation>,
    /// Up to five existing pages that the source bears on.
    pub connections: Vec<SubmittedConnection>,
    /// Up to four questions that the source raises and does not settle.
    pub questions: Vec<String>,
    /// Up to six subjects, in words that the source uses.
    pub tags: Vec<String>,
}

/// A key idea.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SubmittedIdea {
    /// The idea, in one sentence.
    #[serde(alias = "point")]
    pub idea: String,
    /// What follows from it, in one sentence.
    #[serde(default)]
    pub consequence: String,
    /// The sentence of the source that it rests on, copied exactly. It helps to find the receipt.
    #[serde(default)]
    pub quote: Option<String>,
}

/// A term or an entity.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SubmittedName {
    /// Its name as the source spells it.
    #[serde(alias = "term")]
    pub name: String,
    /// What the source says that it is, in one or two sentences.
    #[serde(default, alias = "description")]
    pub definition: String,
    /// Other names that the source gives it, right beside this one.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// The sentence of the source that defines it, copied exactly. It helps to find the receipt.
    #[serde(default)]
    pub quote: Option<String>,
}

/// An arrow between two things that the source names.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SubmittedRelation {
    /// Where it starts.
    pub from: String,
    /// A verb of up to five words.
    pub relation: String,
    /// Where it ends.
    pub to: String,
}

/// A page that the source bears on.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SubmittedConnection {
    /// The page's name or title.
    pub page: String,
    /// How the source bears on it.
    #[serde(default)]
    pub relation: Bearing,
    /// Why, in one sentence.
    pub reason: String,
}

/// How a source bears on a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Bearing {
    /// It shares a subject with the page.
    #[default]
    SameSubject,
    /// It gives evidence for what the page says.
    Supports,
    /// It goes beyond the page.
    Extends,
    /// It uses what the page describes.
    Applies,
    /// It gives evidence against what the page says.
    Contradicts,
}
