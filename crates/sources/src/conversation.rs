//! What chat exports are read into.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Date, Warning};

/// The conversations of a ChatGPT or Claude export.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatExport {
    /// The conversations in which a question was answered, in the export's order.
    pub conversations: Vec<Conversation>,
    /// Conversations, uploads and questions that were left out.
    pub warnings: Vec<Warning>,
}

/// The visible thread of one conversation: no edited-away branches, tool calls or reasoning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conversation {
    /// Whom it was held with.
    pub service: ChatService,
    /// The service's id for it, which is the same in every export.
    pub id: Option<String>,
    /// Its title.
    pub title: Option<String>,
    /// The day that it began, in UTC.
    pub date: Option<Date>,
    /// Its questions and answers, in order.
    pub exchanges: Vec<Exchange>,
}

/// A question and its answer, in the Markdown that they were written in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exchange {
    /// What the user wrote.
    pub question: String,
    /// What the model answered.
    pub answer: String,
}

/// A chat service.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChatService {
    /// ChatGPT.
    ChatGpt,
    /// Claude.
    Claude,
}

impl fmt::Display for ChatService {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ChatGpt => "ChatGPT",
            Self::Claude => "Claude",
        })
    }
}

impl Conversation {
    /// Returns the title, questions and answers as Markdown.
    pub fn to_markdown(&self) -> String {
        let mut text = format!("# {}", self.title.as_deref().unwrap_or("Conversation"));
        for Exchange { question, answer } in &self.exchanges {
            text.push_str(&format!("\n\n## Question\n\n{question}\n\n## Answer\n\n{answer}"));
        }
        text
    }
}
