//! From a URL as a user types it to the server's endpoints, and how near that server is.

use url::{Host, Url};

use super::config::unusable;
use super::{Config, Provider};
use crate::Error;
use crate::error::one_line;

const OLLAMA_PORT: u16 = 11434;

#[derive(Debug)]
pub(super) struct Address {
    /// What an endpoint's path is appended to, without a last slash.
    pub(super) base: String,
    pub(super) reach: Reach,
    /// Whether it is the server of the company that the provider is named after.
    pub(super) is_vendor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// On the user's list of their own machines.
    Listed,
    Loopback,
    Remote,
}

impl Address {
    pub(super) fn of(config: &Config) -> Result<Self, Error> {
        let default = match config.provider {
            Provider::Ollama => "http://127.0.0.1:11434",
            Provider::OpenAi => "https://api.openai.com",
            Provider::Anthropic => "https://api.anthropic.com",
        };
        let url = parse(config.url.as_deref().unwrap_or(default).trim(), config.provider)?;
        let origin = url.origin().ascii_serialization();
        let reach = if is_listed(&url, &config.local_hosts)? {
            Reach::Listed
        } else if is_loopback(&url) {
            Reach::Loopback
        } else {
            Reach::Remote
        };
        let is_vendor = origin == default && config.provider != Provider::Ollama;
        Ok(Self { base: origin + &base_path(url.path(), config.provider), reach, is_vendor })
    }

    /// Returns where the server keeps its own routes, beside the compatible ones.
    pub(super) fn root(&self) -> &str {
        self.base.strip_suffix("/v1").unwrap_or(&self.base)
    }

    pub(super) fn is_near(&self) -> bool {
        self.reach != Reach::Remote
    }
}

fn parse(typed: &str, provider: Provider) -> Result<Url, Error> {
    if typed.contains(['@', '?']) {
        return Err(unusable("the URL may hold no user, password or query; a key goes in an environment variable"));
    }
    let invalid = || unusable(format!("`{}` is not an http or https URL", one_line(typed)));
    let mut url = if typed.contains("://") { Url::parse(typed).ok() } else { with_scheme(typed, provider) }
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(invalid)?;
    // Servers print the address that they listen on, and users paste it.
    let loopback = match url.host() {
        Some(Host::Ipv4(ip)) if ip.is_unspecified() => "127.0.0.1",
        Some(Host::Ipv6(ip)) if ip.is_unspecified() => "[::1]",
        _ => return Ok(url),
    };
    url.set_host(Some(loopback)).map_err(|_| invalid())?;
    Ok(url)
}

/// A public name gets HTTPS. A machine at hand gets HTTP and, for Ollama, its usual port.
fn with_scheme(typed: &str, provider: Provider) -> Option<Url> {
    let mut url = Url::parse(&format!("http://{typed}")).ok()?;
    let port = typed_port(typed);
    let is_public = url.domain().is_some_and(|name| name.contains('.') && !name.ends_with(".local"));
    if port == Some(443) || (is_public && port.is_none()) {
        return Url::parse(&format!("https://{typed}")).ok();
    }
    if port.is_none() && provider == Provider::Ollama {
        url.set_port(Some(OLLAMA_PORT)).ok()?;
    }
    Some(url)
}

/// Reads the port under a scheme that has no default one, which would be hidden.
fn typed_port(without_scheme: &str) -> Option<u16> {
    Url::parse(&format!("typed://{without_scheme}")).ok()?.port()
}

fn base_path(path: &str, provider: Provider) -> String {
    let path = path.trim_end_matches('/');
    let before = |endings: &[&str]| endings.iter().find_map(|ending| path.strip_suffix(ending));
    if provider == Provider::Ollama {
        return before(&["/api/chat", "/api/generate", "/api", "/v1/chat/completions", "/v1"]).unwrap_or(path).into();
    }
    let is_version =
        |part: &str| part.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    match before(&["/chat/completions", "/messages"]) {
        Some(base) => base.into(),
        None if provider == Provider::OpenAi && path.split('/').any(is_version) => path.into(),
        None => format!("{}/v1", before(&["/v1"]).unwrap_or(path)),
    }
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.to_canonical().is_loopback(),
        None => false,
    }
}

fn is_listed(url: &Url, local_hosts: &[String]) -> Result<bool, Error> {
    let mut listed = false;
    for entry in local_hosts {
        let entry = entry.trim();
        let entry = entry.split_once("://").map_or(entry, |(_, rest)| rest);
        let own = Url::parse(&format!("http://{entry}"))
            .map_err(|_| unusable(format!("`{}` in `local_hosts` is not a host", one_line(entry))))?;
        let same_host = own.host() == url.host() || (is_loopback(&own) && is_loopback(url));
        listed |= same_host && typed_port(entry).is_none_or(|port| Some(port) == url.port_or_known_default());
    }
    Ok(listed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(model: &str, url: &str, local_hosts: &[&str]) -> Address {
        let mut config = Config::new(model).unwrap();
        config.url = Some(url.into());
        config.local_hosts = local_hosts.iter().map(|&host| host.into()).collect();
        Address::of(&config).unwrap()
    }

    #[test]
    fn urls_as_users_type_them() {
        for (model, typed, base) in [
            ("ollama:m", "localhost", "http://localhost:11434"),
            ("ollama:m", " 0.0.0.0:9/ ", "http://127.0.0.1:9"),
            ("ollama:m", "gpu.local", "http://gpu.local:11434"),
            ("ollama:m", "gpu:80", "http://gpu"),
            ("ollama:m", "HTTP://Gpu:9/v1/", "http://gpu:9"),
            ("ollama:m", "https://example.org/ollama/api/chat", "https://example.org/ollama"),
            ("openai:m", "[::1]:9", "http://[::1]:9/v1"),
            ("openai:m", "example.org/api", "https://example.org/api/v1"),
            ("openai:m", "example.org:443/api/v1/", "https://example.org/api/v1"),
            ("openai:m", "https://example.org/v1beta/openai/", "https://example.org/v1beta/openai"),
            ("openai:m", "https://example.org/chat/completions", "https://example.org"),
            ("anthropic:m", "https://example.org/v1/messages", "https://example.org/v1"),
            ("anthropic:m", "https://example.org/v1/gateway/anthropic", "https://example.org/v1/gateway/anthropic/v1"),
        ] {
            assert_eq!(address(model, typed, &[]).base, base, "{typed}");
        }
    }

    #[test]
    fn only_loopback_and_listed_hosts_are_near() {
        let list = ["GPU.example.org", "http://192.0.2.7:8000/v1"];
        for (url, reach) in [
            ("localhost:9", Reach::Loopback),
            ("127.8.0.1:9", Reach::Loopback),
            ("[::ffff:127.0.0.1]:9", Reach::Loopback),
            ("https://gpu.example.org:9", Reach::Listed),
            ("192.0.2.7:8000", Reach::Listed),
            ("192.0.2.7:8001", Reach::Remote),
            ("localhost.example.org", Reach::Remote),
            ("127.0.0.1.example.org", Reach::Remote),
            ("other.gpu.example.org", Reach::Remote),
        ] {
            assert_eq!(address("openai:m", url, &list).reach, reach, "{url}");
        }
    }

    #[test]
    fn only_the_vendors_own_server_gets_its_key_by_default() {
        assert!(address("openai:m", "api.openai.com/v1", &[]).is_vendor);
        assert!(!address("openai:m", "http://api.openai.com/v1", &[]).is_vendor);
        assert!(!address("openai:m", "api.openai.com.example.org", &[]).is_vendor);
        assert!(!address("anthropic:m", "api.openai.com", &[]).is_vendor);
    }
}
