//! Counts of calls, tokens and cost.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{Client, Error, Facts, Reply, Request, Usage, estimate_tokens, lock};

/// Adds up the calls of any number of clients. Clones share the totals.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    totals: Arc<Mutex<Totals>>,
}

/// What a [`Meter`] has counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Calls that were not answered from a cache, failed ones included.
    pub calls: usize,
    /// Calls that were answered from a cache. They add no tokens and no cost.
    pub cached_calls: usize,
    /// Those of `calls` that brought no reply.
    pub failed_calls: usize,
    /// Resends after a passing fault, within the calls that brought a reply.
    pub retries: usize,
    /// Tokens read.
    pub input_tokens: u64,
    /// Tokens written.
    pub output_tokens: u64,
    /// Whether some tokens are estimated, because a server gave no count.
    pub estimated: bool,
    /// The cost of the calls that had a price, in its currency. `None` if none had.
    pub cost: Option<f64>,
}

/// What a million tokens cost, in any currency.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Price {
    /// The price of a million tokens read.
    pub input: f64,
    /// The price of a million tokens written.
    pub output: f64,
}

impl Price {
    /// Takes the prices of a million tokens read and written.
    pub fn per_million(input: f64, output: f64) -> Self {
        Self { input, output }
    }

    /// Returns the cost of these tokens.
    pub fn cost(&self, input_tokens: u64, output_tokens: u64) -> f64 {
        (input_tokens as f64 * self.input + output_tokens as f64 * self.output) / 1e6
    }
}

impl Meter {
    /// Starts from zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns `client` with its calls counted here. Put the meter outside a cache, so that it sees the hits.
    pub fn measure<C: Client>(&self, client: C, price: Option<Price>) -> impl Client + use<C> {
        Metered { client, price, meter: self.clone() }
    }

    /// Returns the counts so far.
    pub fn totals(&self) -> Totals {
        *lock(&self.totals)
    }
}

struct Metered<C> {
    client: C,
    price: Option<Price>,
    meter: Meter,
}

impl<C> Metered<C> {
    fn count(&self, request: &Request, outcome: &Result<Reply, Error>) {
        let mut totals = lock(&self.meter.totals);
        match outcome {
            Err(Error::BudgetSpent { .. }) => {}
            Err(_) => {
                totals.calls += 1;
                totals.failed_calls += 1;
            }
            Ok(reply) if reply.cached => totals.cached_calls += 1,
            Ok(reply) => {
                let Usage { input_tokens, output_tokens } = reply.usage.unwrap_or_else(|| Usage {
                    input_tokens: request.estimated_tokens() as u64,
                    output_tokens: estimate_tokens(&reply.text) as u64,
                });
                totals.calls += 1;
                totals.retries += reply.retries;
                totals.input_tokens = totals.input_tokens.saturating_add(input_tokens);
                totals.output_tokens = totals.output_tokens.saturating_add(output_tokens);
                totals.estimated |= reply.usage.is_none();
                if let Some(price) = self.price {
                    *totals.cost.get_or_insert(0.0) += price.cost(input_tokens, output_tokens);
                }
            }
        }
    }
}

#[async_trait]
impl<C: Client> Client for Metered<C> {
    fn name(&self) -> &str {
        self.client.name()
    }

    async fn facts(&self) -> Result<Facts, Error> {
        self.client.facts().await
    }

    async fn complete(&self, request: &Request) -> Result<Reply, Error> {
        let outcome = self.client.complete(request).await;
        self.count(request, &outcome);
        outcome
    }

    fn fingerprint(&self) -> String {
        self.client.fingerprint()
    }
}
