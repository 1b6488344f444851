//! Tests of the verifier through its public API.

mod numbers;
mod properties;
mod quotes;
mod sentences;
mod support;
mod terms;
