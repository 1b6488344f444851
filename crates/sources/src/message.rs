//! What mail is read into.

use serde::{Deserialize, Serialize};

use crate::{Document, Warning};

/// The messages of an mbox, or the one message of an `.eml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mailbox {
    /// The messages, in the file's order.
    pub messages: Vec<Message>,
    /// Messages that were not read.
    pub warnings: Vec<Warning>,
}

/// One mail message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// The message as an `.eml` of its own. Read under such a name, it gives the same document again.
    #[serde(with = "crate::bytes")]
    pub raw: Vec<u8>,
    /// Its subject, sender, date and body. Attachments other than PDFs are named in the warnings.
    pub document: Document,
    /// Its PDF attachments, which are sources of their own.
    pub attachments: Vec<Attachment>,
}

/// A PDF that came with a message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attachment {
    /// A file name without folders, which ends in `.pdf`. Two attachments may share one.
    pub name: String,
    /// The file.
    #[serde(with = "crate::bytes")]
    pub bytes: Vec<u8>,
}
