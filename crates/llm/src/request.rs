//! What is sent to a model.

use std::fmt;
use std::sync::Arc;

use crate::{Schema, estimate_tokens};

const DEFAULT_OUTPUT_TOKENS: usize = 1024;
/// About what the hosted models charge for a page-sized picture.
const TOKENS_PER_IMAGE: usize = 1600;
/// The role markers that a chat template puts around the two messages.
const TEMPLATE_TOKENS: usize = 16;

/// One prompt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The instructions. May be empty.
    pub system: String,
    /// The user's message, sent as it is: fence any untrusted text first.
    pub user: String,
    /// Pictures that go with the user's message.
    pub images: Vec<Image>,
    /// The shape of the reply, for a client that can enforce it. `system` already describes it.
    pub schema: Option<Schema>,
    /// The most tokens that the answer may take.
    pub max_output_tokens: usize,
}

impl Request {
    /// Makes a request whose answer may take 1,024 tokens.
    pub fn new(system: impl Into<String>, user: impl Into<String>) -> Self {
        Self {
            system: system.into(),
            user: user.into(),
            images: Vec::new(),
            schema: None,
            max_output_tokens: DEFAULT_OUTPUT_TOKENS,
        }
    }

    /// Sets the most tokens that the answer may take.
    #[must_use]
    pub fn with_max_output_tokens(self, max_output_tokens: usize) -> Self {
        Self { max_output_tokens, ..self }
    }

    /// Adds a picture.
    #[must_use]
    pub fn with_image(mut self, image: Image) -> Self {
        self.images.push(image);
        self
    }

    /// Sets the reply's schema, and describes it at the end of the instructions, since many servers do not show it
    /// to the model. [`ask`](crate::ask) does this itself unless it has been done: call it to size a prompt first, or
    /// to use a schema made at run time.
    #[must_use]
    pub fn with_schema(mut self, schema: Schema) -> Self {
        let instructions = self.schema.as_ref().and_then(|old| self.system.strip_suffix(old.description()));
        self.system = match instructions.unwrap_or(&self.system).trim_end() {
            "" => schema.description().to_owned(),
            instructions => format!("{instructions}\n\n{}", schema.description()),
        };
        self.schema = Some(schema);
        self
    }

    /// Estimates the prompt's tokens as [`estimate_tokens`] does, images included and the answer left out.
    pub fn estimated_tokens(&self) -> usize {
        let text = estimate_tokens(&self.system) + estimate_tokens(&self.user);
        TEMPLATE_TOKENS + text + self.images.len() * TOKENS_PER_IMAGE
    }
}

/// An encoded picture. Every provider takes PNG and JPEG.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// Its format, such as `image/png`.
    pub media_type: String,
    /// The file's bytes.
    pub bytes: Arc<[u8]>,
}

impl Image {
    /// Wraps the bytes of a picture file.
    pub fn new(media_type: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { media_type: media_type.into(), bytes: bytes.into() }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}, {} bytes)", self.media_type, self.bytes.len())
    }
}
