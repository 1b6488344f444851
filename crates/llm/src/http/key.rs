//! An API key, and keeping it out of everything that leaves the client.

use super::config::unusable;
use super::{Config, Provider};
use crate::Error;
use crate::error::one_line;

const HIDDEN: &str = "[key]";
/// Servers echo a key with its middle masked. A word that shares this many characters with it is taken for one.
const TELLING_CHARS: usize = 8;
/// Anything shorter is a stand-in, such as `ollama` or `not-needed`, and may well be a word of an answer.
const SECRET_CHARS: usize = 16;

/// Printable ASCII, or none. It has no `Debug`, on purpose.
pub(super) struct Key(Option<String>);

impl Key {
    pub(super) fn new(key: &str) -> Result<Self, Error> {
        // An environment file leaves its quotes and line ending on the value.
        let key = key.trim().trim_matches(['"', '\'']);
        if !key.chars().all(|c| c.is_ascii_graphic()) {
            return Err(unusable("the key holds a space or a character that is not ASCII; copy it again"));
        }
        Ok(Self((!key.is_empty()).then(|| key.to_owned())))
    }

    pub(super) fn from_environment(config: &Config, is_vendor: bool) -> Result<Self, Error> {
        let variable = match (&config.key_env, config.provider) {
            (Some(variable), _) => variable.trim().trim_start_matches('$'),
            (None, Provider::OpenAi) if is_vendor => "OPENAI_API_KEY",
            (None, Provider::Anthropic) if is_vendor => "ANTHROPIC_API_KEY",
            (None, _) => return Ok(Self(None)),
        };
        let key = Self::new(&std::env::var(variable).unwrap_or_default())?;
        match (&key.0, shown_variable(variable)) {
            (Some(_), _) => Ok(key),
            (None, Some(variable)) => Err(Error::KeyMissing { variable: variable.to_owned() }),
            (None, None) => {
                Err(unusable("`key_env` names no environment variable; it takes a name, not the key itself"))
            }
        }
    }

    pub(super) fn reveal(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// Makes a server's words fit for an error: one short line, with no word that holds the key or a part of it.
    pub(super) fn quote(&self, words: &str) -> String {
        let Some(key) = &self.0 else { return one_line(words) };
        let tells = |word: &str| match key.len().checked_sub(TELLING_CHARS) {
            Some(last) => (0..=last).any(|at| word.contains(&key[at..at + TELLING_CHARS])),
            // A stand-in such as `x` is part of many an innocent word.
            None => {
                word == key || word.split(|c: char| !c.is_alphanumeric() && !key.contains(c)).any(|part| part == key)
            }
        };
        let hidden: Vec<&str> = words.split_whitespace().map(|word| if tells(word) { HIDDEN } else { word }).collect();
        one_line(&hidden.join(" "))
    }

    /// Removes the key from an answer, which may go to a cache or a page.
    pub(super) fn hide_in(&self, answer: String) -> String {
        match &self.0 {
            Some(key) if key.len() >= SECRET_CHARS => answer.replace(key, HIDDEN),
            _ => answer,
        }
    }
}

/// Returns `name` if it looks like a variable's name, and so not like a key that was pasted in its place.
pub(super) fn shown_variable(name: &str) -> Option<&str> {
    let is_conventional = name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    (is_conventional && (name.contains('_') || (1..SECRET_CHARS).contains(&name.len()))).then_some(name)
}
