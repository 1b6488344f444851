//! What comes back from a model.

use serde::{Deserialize, Serialize};

use crate::{Error, repair};

/// One completion, unchecked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// What the model wrote, without any reasoning that the server sent apart.
    pub text: String,
    /// Why it stopped writing.
    pub stop: Stop,
    /// The tokens spent, if the server counted them.
    pub usage: Option<Usage>,
    /// Whether it came from a cache, and so cost nothing.
    pub cached: bool,
    /// How often the request was sent again, after a passing fault, before this reply came.
    pub retries: usize,
}

impl Reply {
    /// Makes a reply that ended normally.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), stop: Stop::End, usage: None, cached: false, retries: 0 }
    }

    /// Sets why the model stopped.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Sets the tokens that were read and written.
    #[must_use]
    pub fn with_usage(self, input_tokens: u64, output_tokens: u64) -> Self {
        Self { usage: Some(Usage { input_tokens, output_tokens }), ..self }
    }

    /// Returns the whole answer without its reasoning, or why there is none.
    pub(crate) fn answer(&self) -> Result<&str, Error> {
        let answer = repair::without_reasoning(&self.text);
        match &self.stop {
            Stop::Refusal => Err(Error::Refused { message: crate::error::one_line(answer) }),
            Stop::Other(reason) => Err(Error::Unfinished { reason: crate::error::one_line(reason) }),
            Stop::End | Stop::Length if answer.is_empty() => Err(Error::NoAnswer),
            Stop::Length => Err(Error::Cut),
            Stop::End => Ok(answer),
        }
    }
}

/// Why a model stopped writing. Anything but `End` makes the reply unusable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// It had finished.
    End,
    /// It reached the output cap or the end of the context.
    Length,
    /// It, or a content filter, declined.
    Refusal,
    /// Any other reason, in the server's words.
    Other(String),
}

/// The tokens of one call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The prompt's tokens, those that the provider had cached included.
    pub input_tokens: u64,
    /// The reply's tokens, reasoning included.
    pub output_tokens: u64,
}
