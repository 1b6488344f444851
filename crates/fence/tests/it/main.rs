//! Tests of the fence through its public API.

mod cases;
mod properties;
