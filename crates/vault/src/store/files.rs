//! Reads that stay inside the vault.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::{Error, Fault, MAX_PAGE_BYTES, Result, VaultPath};

/// Where a path really leads, whether or not the file exists yet.
pub(crate) fn real(root: &Path, path: &VaultPath) -> Result<VaultPath, Fault> {
    let full = root.join(path.as_str());
    let inner = || full.ancestors().take_while(|ancestor| *ancestor != root);
    if !inner().any(Path::is_symlink) {
        return Ok(path.clone());
    }
    let existing = inner().find(|ancestor| ancestor.symlink_metadata().is_ok()).unwrap_or(root);
    let resolved = existing.canonicalize().map_err(unreadable)?;
    let inside = resolved.strip_prefix(root).map_err(|_| Fault::LinkedOutside)?;
    let parts: Vec<_> = inside
        .iter()
        .chain(full.strip_prefix(existing).into_iter().flatten())
        .map(|part| part.to_string_lossy())
        .collect();
    Ok(VaultPath::ours(parts.join("/")))
}

pub(crate) fn bytes(root: &Path, path: &VaultPath) -> Result<Option<Vec<u8>>, Fault> {
    missing_as_none(fs::read(root.join(real(root, path)?.as_str()))).map_err(unreadable)
}

/// Reads a file whose path [`real`] has checked.
pub(crate) fn text(root: &Path, real: &VaultPath) -> Result<Option<String>, Fault> {
    let full = root.join(real.as_str());
    match missing_as_none(fs::metadata(&full)).map_err(unreadable)? {
        None => Ok(None),
        Some(file) if file.len() > MAX_PAGE_BYTES => Err(Fault::TooLarge),
        Some(file) if !file.is_file() => Err(Fault::Unreadable { reason: "it is not a file".to_owned() }),
        Some(_) => fs::read_to_string(full).map(Some).map_err(unreadable),
    }
}

pub(crate) fn settings_text(root: &Path, name: &str) -> Result<Option<String>> {
    let path = root.join(name);
    missing_as_none(fs::read_to_string(&path)).map_err(|cause| match cause.kind() {
        ErrorKind::InvalidData => {
            Error::Settings { file: name.to_owned(), line: 1, message: "it is not UTF-8".to_owned() }
        }
        _ => Error::Read { path, cause },
    })
}

pub(crate) fn missing_as_none<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn unreadable(error: io::Error) -> Fault {
    Fault::Unreadable { reason: error.to_string() }
}
