//! Calls that return a checked answer.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::{Client, Error, Request, Schema};

/// Asks for a `T`. The reply is repaired and checked as by [`Schema::parse`], and asked for once more if invalid.
///
/// That makes one or two calls of [`Client::complete`]. The schema is the request's if it has one, else that of `T`.
pub async fn ask<T>(client: &(impl Client + ?Sized), request: Request) -> Result<T, Error>
where
    T: JsonSchema + DeserializeOwned,
{
    let schema = match &request.schema {
        Some(schema) => schema.clone().decoding::<T>(),
        None => Schema::of::<T>()?,
    };
    let mut request = request.with_schema(schema.clone());
    let first = client.complete(&request).await?;
    let problem = match schema.parse(first.answer()?) {
        Err(Error::InvalidReply { problem }) => problem,
        outcome => return outcome,
    };
    // The bad reply is not shown: it would cost context, and could carry a source's words out of their fence.
    request.user += &format!("\n\nYour last reply was unusable: {problem}. Reply with the JSON object alone.");
    schema.parse(client.complete(&request).await?.answer()?)
}

/// Asks for plain text, in one call, and returns it without any reasoning. A cut, refused or empty reply is an error.
pub async fn ask_text(client: &(impl Client + ?Sized), request: Request) -> Result<String, Error> {
    client.complete(&request).await?.answer().map(str::to_owned)
}
