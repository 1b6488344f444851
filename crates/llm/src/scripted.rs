//! A model for tests.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Mutex;

use async_trait::async_trait;

use crate::{Client, Error, Facts, Reply, Request, lock};

type Script = Box<dyn FnMut(&Request) -> Result<Reply, Error> + Send>;

/// A client that answers from a script and records what it was asked.
///
/// Unless told otherwise it is named `scripted`, holds 8,192 tokens, reads only text and is local.
pub struct Scripted {
    name: String,
    facts: Facts,
    script: Mutex<Script>,
    requests: Mutex<Vec<Request>>,
}

impl Scripted {
    /// Gives these texts in turn, each as a finished reply.
    pub fn replies(texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::outcomes(texts.into_iter().map(|text| Ok(Reply::new(text))))
    }

    /// Gives these replies and errors in turn. A call past the last fails with [`Error::Protocol`].
    pub fn outcomes(outcomes: impl IntoIterator<Item = Result<Reply, Error>>) -> Self {
        let mut queue: VecDeque<_> = outcomes.into_iter().collect();
        let run_out = || Err(Error::Protocol { message: "the script has no reply left".into() });
        Self::from_fn(move |_| queue.pop_front().unwrap_or_else(run_out))
    }

    /// Answers each request with `script`.
    pub fn from_fn(script: impl FnMut(&Request) -> Result<Reply, Error> + Send + 'static) -> Self {
        Self {
            name: "scripted".into(),
            facts: Facts::new(8192).with_local(true),
            script: Mutex::new(Box::new(script)),
            requests: Mutex::default(),
        }
    }

    /// Sets the model's name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the facts that it reports. It does not enforce them.
    #[must_use]
    pub fn with_facts(self, facts: Facts) -> Self {
        Self { facts, ..self }
    }

    /// Returns the requests so far, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        lock(&self.requests).clone()
    }
}

#[async_trait]
impl Client for Scripted {
    fn name(&self) -> &str {
        &self.name
    }

    async fn facts(&self) -> Result<Facts, Error> {
        Ok(self.facts)
    }

    async fn complete(&self, request: &Request) -> Result<Reply, Error> {
        lock(&self.requests).push(request.clone());
        lock(&self.script)(request)
    }
}

impl fmt::Debug for Scripted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scripted").field("name", &self.name).field("facts", &self.facts).finish_non_exhaustive()
    }
}
