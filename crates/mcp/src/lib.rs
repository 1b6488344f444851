#![doc = include_str!("../README.md")]

mod requests;
mod server;
mod tools;

use rmcp::ServiceExt;
use rmcp::transport::async_rw::AsyncRwTransport;
use tokio::io::{AsyncRead, AsyncWrite};
use zk_wiki::Agent;

const MAX_REQUEST_BYTES: usize = 8 << 20;

/// Why the server stopped before its client did.
#[derive(Debug, thiserror::Error)]
#[error("the MCP session failed: {cause}")]
pub struct Error {
    cause: String,
}

impl Error {
    /// Returns what the user can do next.
    pub fn remedy(&self) -> &'static str {
        "let an MCP client start this command; it speaks JSON-RPC, and is not meant for a terminal"
    }
}

/// Serves one client on standard input and output, until it disconnects.
pub async fn serve_stdio(agent: Agent) -> Result<(), Error> {
    let (input, output) = rmcp::transport::stdio();
    serve(agent, input, output).await
}

/// Serves one client on any pair of streams, until it disconnects.
pub async fn serve(
    agent: Agent,
    input: impl AsyncRead + Send + Unpin + 'static,
    output: impl AsyncWrite + Send + Unpin + 'static,
) -> Result<(), Error> {
    let transport = AsyncRwTransport::new_server(input, output).with_max_line_length(MAX_REQUEST_BYTES);
    let session =
        server::Server::new(agent).serve(transport).await.map_err(|error| Error { cause: error.to_string() })?;
    session.waiting().await.map(drop).map_err(|error| Error { cause: error.to_string() })
}
