use std::fmt;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const PICTURES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "avif", "bmp"];

/// A path from the vault's root, with forward slashes. It cannot name anything above the root.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct VaultPath(String);

impl VaultPath {
    /// Checks a path that a user or a program gave.
    pub fn new(path: &str) -> Result<Self> {
        Self::try_from(path.strip_prefix("./").unwrap_or(path).to_owned())
    }

    /// Takes a path unchecked, for one that we compose from checked parts.
    pub(crate) fn ours(path: impl Into<String>) -> Self {
        Self(path.into())
    }

    /// Returns the path as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns the last component.
    pub fn file_name(&self) -> &str {
        self.0.rsplit_once('/').map_or(&self.0, |(_, name)| name)
    }

    /// Returns the last component without its extension, which is a page's name.
    pub fn stem(&self) -> &str {
        let name = self.file_name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// Returns the folder that holds the file, which is empty at the root.
    pub fn folder(&self) -> &str {
        self.0.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// Returns whether the file is Markdown.
    pub fn is_markdown(&self) -> bool {
        self.0.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
    }

    /// Returns whether the file's name is that of a picture which a page can embed.
    pub fn is_picture(&self) -> bool {
        self.0.rsplit_once('.').is_some_and(|(_, extension)| PICTURES.contains(&extension.to_lowercase().as_str()))
    }

    pub(crate) fn join(&self, name: &str) -> Self {
        Self([&self.0, "/", name].concat())
    }

    /// Returns the path of another file in the same folder.
    pub(crate) fn with_file_name(&self, name: &str) -> Self {
        let folder = &self.0[..self.0.len() - self.file_name().len()];
        Self(format!("{folder}{name}"))
    }

    pub(crate) fn is_under(&self, folder: &Self) -> bool {
        self.0.strip_prefix(&folder.0).is_some_and(|rest| rest.starts_with('/'))
    }
}

impl TryFrom<String> for VaultPath {
    type Error = Error;

    fn try_from(path: String) -> Result<Self> {
        // Each path of a large catalogue comes through here, and most are plain to see.
        let is_plain = |part: &[u8]| {
            part.first().is_some_and(u8::is_ascii_alphanumeric) && !part.iter().any(|it| matches!(it, b'\\' | b':' | 0))
        };
        if path.as_bytes().split(|byte| *byte == b'/').all(is_plain) {
            return Ok(Self(path));
        }
        let is_name = |part: &str| {
            let mut components = Path::new(part).components();
            matches!((components.next(), components.next()), (Some(Component::Normal(_)), None))
        };
        if path.split('/').all(is_name) && !path.contains('\0') { Ok(Self(path)) } else { Err(Error::BadPath { path }) }
    }
}

impl fmt::Display for VaultPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
