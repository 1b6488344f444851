#![doc = include_str!("../README.md")]

mod ask;
mod budget;
mod cache;
mod client;
mod error;
#[cfg(feature = "http")]
mod http;
mod meter;
mod repair;
mod reply;
mod request;
mod schema;
mod scripted;
mod tokens;

/// The attribute that an implementation of [`Client`] needs.
pub use async_trait::async_trait;

pub use crate::ask::{ask, ask_text};
pub use crate::budget::Budget;
pub use crate::cache::{Cached, Store};
pub use crate::client::{Client, Facts};
pub use crate::error::{Error, Recovery};
#[cfg(feature = "http")]
pub use crate::http::{Config, HttpClient, Provider, Think};
pub use crate::meter::{Meter, Price, Totals};
pub use crate::reply::{Reply, Stop, Usage};
pub use crate::request::{Image, Request};
pub use crate::schema::Schema;
pub use crate::scripted::Scripted;
pub use crate::tokens::estimate_tokens;

/// Locks state that is whole after every statement, so that a panic elsewhere cannot have spoilt it.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
