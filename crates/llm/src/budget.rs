//! A bound on calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;

use crate::{Client, Error, Facts, Reply, Request};

/// A number of calls that any number of clients draw on. Clones share the count.
///
/// Every [`Client::complete`] counts, whatever its outcome, and so does the second try of [`ask`](crate::ask).
/// A provider's resends after a passing fault are one call, so that a rate limit cannot use up a budget.
/// To keep calls back for a later step, limit an already limited client with a smaller budget.
#[derive(Clone, Debug)]
pub struct Budget {
    limit: usize,
    used: Arc<AtomicUsize>,
}

impl Budget {
    /// Allows `limit` calls.
    pub fn new(limit: usize) -> Self {
        Self { limit, used: Arc::default() }
    }

    /// Returns `client`, failing with [`Error::BudgetSpent`] once this budget is spent.
    pub fn limit<C: Client>(&self, client: C) -> impl Client + use<C> {
        Limited { client, budget: self.clone() }
    }

    /// Returns the calls made.
    pub fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }

    /// Returns the calls left.
    pub fn remaining(&self) -> usize {
        self.limit - self.used()
    }
}

struct Limited<C> {
    client: C,
    budget: Budget,
}

#[async_trait]
impl<C: Client> Client for Limited<C> {
    fn name(&self) -> &str {
        self.client.name()
    }

    async fn facts(&self) -> Result<Facts, Error> {
        self.client.facts().await
    }

    async fn complete(&self, request: &Request) -> Result<Reply, Error> {
        let Budget { limit, used } = &self.budget;
        used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |used| (used < *limit).then(|| used + 1))
            .map_err(|_| Error::BudgetSpent { limit: *limit })?;
        let outcome = self.client.complete(request).await;
        if matches!(outcome, Err(Error::BudgetSpent { .. })) {
            // An inner budget held the call back, so it was never made.
            used.fetch_sub(1, Ordering::Relaxed);
        }
        outcome
    }

    fn fingerprint(&self) -> String {
        self.client.fingerprint()
    }
}
