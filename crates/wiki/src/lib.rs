#![doc = include_str!("../README.md")]

mod add;
mod agent;
mod ask;
mod audit;
mod capture;
mod check_push;
mod consolidate;
mod contradictions;
mod daily;
mod disclose;
mod doctor;
mod duplicates;
mod edit;
mod enrich;
mod error;
mod extract;
mod guard;
mod inbox;
mod index;
mod lint;
mod mentions;
mod models;
mod ocr;
mod reader;
mod run;
mod search;
mod wiki;

pub use add::Add;
pub use add::estimate::{Estimate, SourceEstimate};
pub use add::input::Input;
pub use add::report::{Added, SourceReport, SourceStatus};
pub use agent::{Agent, Checked, PagedFindings, Verification};
pub use ask::{Answered, Chat};
pub use audit::Audited;
pub use capture::{Filed, Filing};
pub use check_push::{InstalledHook, PushCheck};
pub use consolidate::Consolidated;
pub use contradictions::Doubt;
pub use disclose::{Disclosure, Task};
pub use doctor::{Check, Diagnosis, Health, doctor};
pub use duplicates::{Candidate, Placement};
pub use edit::{Edited, Reviews, Waiting};
pub use enrich::{Enriched, Enrichment};
pub use error::{Error, Problem, Result};
pub use extract::{Extract, Extracted, Extraction, Figure, extract};
pub use guard::Guard;
pub use lint::{Lint, Linted};
pub use reader::{Isolation, serve_isolated};
pub use run::Run;
pub use search::{Found, Hit, Search};
pub use wiki::{Config, Effects, OnProgress, Progress, Wiki};
pub use zk_notes::{Account, AnswerKind, Cited, SubmittedNote, SubmittedPage};
/// The crates whose types appear in this one's API.
pub use {zk_lint as rules, zk_llm as llm, zk_sources as sources, zk_vault as vault};

/// `1 page`, `2 pages`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
