#![doc = include_str!("../README.md")]
// The formats share their helpers, so a build with few formats leaves some unused.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports, unused_variables))]

mod body;
mod bytes;
mod conversation;
mod date;
mod decode;
mod detect;
mod document;
mod error;
mod formats;
mod identifiers;
mod inline;
mod kind;
mod library;
mod message;
mod metadata;
mod options;
mod reading;
mod warning;
mod writer;

pub use body::{Anchor, Block, BlockKind, Place};
pub use conversation::{ChatExport, ChatService, Conversation, Exchange};
pub use date::Date;
pub use document::{Document, Figure, Image, PageStrategy, RecognisedPage, UnreadPage, UnreadReason, WebImage};
pub use error::{Error, Refusal};
pub use identifiers::{arxiv_id, doi};
pub use kind::Kind;
pub use library::{AttachedFile, Entry, Library};
pub use message::{Attachment, Mailbox, Message};
pub use metadata::{Metadata, MetadataOrigin};
pub use options::{Hints, Options, PdfEngine};
pub use reading::{Reading, read};
pub use warning::Warning;
