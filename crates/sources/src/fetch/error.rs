//! Why nothing was downloaded.

use serde::{Deserialize, Serialize};

use crate::error::size;
use crate::inline;

/// Why a download or a lookup failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FetchError {
    /// It is no `http` or `https` address, DOI or arXiv id.
    #[error("{address:?} is not a web address, DOI or arXiv id")]
    InvalidAddress {
        /// The text.
        address: String,
    },
    /// An address that the user did not type leads to this machine or its network.
    #[error("{host} is on this machine or a private network, and the address was not typed by you")]
    PrivateAddress {
        /// The host.
        host: String,
    },
    /// The name did not resolve, or the connection failed.
    #[error("cannot reach {host}: {cause}")]
    Unreachable {
        /// The host.
        host: String,
        /// What failed.
        cause: String,
    },
    /// The server answered with an error.
    #[error("{url} answered with HTTP status {status}")]
    Status {
        /// The address that answered.
        url: String,
        /// The status.
        status: u16,
    },
    /// The download is over the limit.
    #[error("the download is over the limit of {}", size(*limit))]
    TooLarge {
        /// The limit in bytes.
        limit: u64,
    },
    /// The time ran out.
    #[error("the download did not finish within {seconds} s")]
    TimedOut {
        /// The timeout.
        seconds: u64,
    },
    /// The redirects do not end.
    #[error("the address redirects more than {limit} times")]
    TooManyRedirects {
        /// The limit.
        limit: usize,
    },
    /// A service still says "too many requests" after we have waited.
    #[error("{service} asks for fewer requests")]
    RateLimited {
        /// Crossref or arXiv.
        service: String,
    },
    /// A service's reply is not what its API describes.
    #[error("the reply of {service} cannot be read: {cause}")]
    BadReply {
        /// Crossref or arXiv.
        service: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl FetchError {
    /// Returns what the user can do next.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::InvalidAddress { .. } => "give the whole address, starting with https://",
            Self::PrivateAddress { .. } => "if you mean to read it, type that address yourself",
            Self::Unreachable { .. } => "check the address and your connection",
            Self::Status { status: 404 | 410, .. } => "check the address",
            Self::Status { status: 429 | 500.., .. } | Self::RateLimited { .. } | Self::BadReply { .. } => {
                "try again later"
            }
            Self::Status { .. } | Self::TooManyRedirects { .. } => "open it in a browser, save it, and add that file",
            Self::TooLarge { .. } | Self::TimedOut { .. } => {
                "download it yourself and add the file, or raise the limit"
            }
        }
    }

    pub(super) fn invalid(address: &str) -> Self {
        Self::InvalidAddress { address: inline::excerpt(address, 200) }
    }

    /// Names the innermost cause: the outer ones only say that a request failed, and repeat its address.
    pub(super) fn unreachable(host: &str, error: &dyn std::error::Error) -> Self {
        let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self::Unreachable { host: host.to_owned(), cause: inline::excerpt(&cause.to_string(), 200) }
    }
}
