//! The YAML at the top of a Markdown file, as web clippers and site generators write it.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::{Date, Metadata, identifiers, inline};

/// Splits a text into its frontmatter and the rest.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = text.trim_start().split_once('\n')?;
    let has_key = rest.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?.contains(':');
    if first.trim_end() != "---" || !has_key {
        return None;
    }
    let mut end = 0;
    for line in rest.split_inclusive('\n') {
        if matches!(line.trim_end(), "---" | "...") {
            return Some((&rest[..end], &rest[end + line.len()..]));
        }
        end += line.len();
    }
    None
}

/// Reads the metadata, or says why the YAML cannot be read.
pub(super) fn metadata(yaml: &str) -> Result<Metadata, String> {
    let keys: BTreeMap<String, Texts> = serde_saphyr::from_str(yaml)
        .map_err(|error| error.to_string().lines().next().unwrap_or_default().to_owned())?;
    let all = |names: &[&str]| -> Vec<String> {
        let named =
            |name: &&str| keys.iter().find(|(key, texts)| key.eq_ignore_ascii_case(name) && !texts.0.is_empty());
        names.iter().flat_map(named).flat_map(|(_, texts)| texts.0.clone()).collect()
    };
    let first = |names: &[&str]| all(names).into_iter().next();
    // Obsidian's clipper writes each author as a link.
    let unlinked = |name: &String| inline::filled(name.trim_matches(['[', ']']).rsplit('|').next()?);
    let mut metadata = Metadata {
        title: first(&["title"]),
        authors: all(&["author", "authors", "byline"]).iter().filter_map(unlinked).collect(),
        // A clipper's `created` is the day of the clipping.
        date: all(&["published", "date_published", "date", "year"]).iter().find_map(|date| Date::parse(date)),
        venue: first(&["journal", "publication", "site"]),
        doi: first(&["doi"]).and_then(|doi| identifiers::doi(&doi)),
        arxiv_id: first(&["arxiv"]).and_then(|id| identifiers::arxiv_id(&id)),
        citekey: first(&["citekey", "citation-key"]),
        ..Metadata::default()
    };
    if let Some(url) = all(&["source", "url", "source_url", "link"]).iter().find_map(|url| identifiers::web_url(url)) {
        metadata.set_url(&url);
    }
    Ok(metadata)
}

/// A value of any shape, as the texts in it. Of a map, only the `name` counts.
struct Texts(Vec<String>);

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Texts {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(inline::filled(text).into_iter().collect()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    // A float has lost its trailing zeros, and an arXiv id would lose its meaning with them.
    fn visit_f64<E>(self, _: f64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_none<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(texts)) = items.next_element()? {
            self.0.extend(texts);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Self(key)) = map.next_key()? {
            if key == ["name"] {
                self = map.next_value()?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(self)
    }
}
