//! The rules, and which of them run.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use zk_vault::settings::{Level, Lint};

use crate::Error;
use crate::text::shown;

macro_rules! rules {
    ($($variant:ident = $name:literal, $severity:ident, $about:literal;)*) => {
        /// Something that lint looks for. It is written, parsed and serialised by its kebab-case name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $about] #[serde(rename = $name)] $variant),*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Returns its name.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// Returns what it finds, in one sentence.
            pub fn about(self) -> &'static str {
                match self { $(Self::$variant => $about),* }
            }

            /// Returns its weight where the settings give it no other.
            pub fn default_severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),* }
            }
        }
    };
}

rules! {
    Unreadable = "unreadable", Error, "A page or record that cannot be read or parsed.";
    BrokenLink = "broken-link", Error, "A link, embed or footnote mark whose target, heading or block does not exist.";
    Frontmatter = "frontmatter", Error, "A missing key, or a value outside the vocabulary.";
    CitationGap = "citation-gap", Error, "A number or comparison with no citation, hedge or VERIFY mark.";
    QuoteNotInSource = "quote-not-in-source", Error, "A receipt whose words or page do not match its source.";
    RawChanged = "raw-changed", Error, "An original whose hash has changed.";
    PrivateLeak = "private-leak", Error, "A shared page that links to or quotes something private.";
    DuplicateName = "duplicate-name", Error, "A page whose name another page has too.";
    PageName = "page-name", Warning, "A name that is not kebab-case ASCII.";
    Anatomy = "anatomy", Warning, "A page without its H1, lead, \"See also\" or \"Sources\".";
    PageLength = "page-length", Warning, "A page of under 20 or over 150 lines.";
    Orphan = "orphan", Warning, "A page that nothing links to but the index.";
    NotIndexed = "not-indexed", Warning, "A page that the index lacks.";
    PendingLog = "pending-log", Warning, "A worker's log entry that is not yet consolidated.";
    MissingPage = "missing-page", Warning, "A term that several pages use, with no page of its own.";
    Stale = "stale", Warning, "A claim that rests on a superseded source.";
    Volatile = "volatile", Warning, "A price, fee, deadline, processing time or availability stated as fixed.";
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|rule| rule.as_str() == name).ok_or_else(|| {
            let name = shown(name);
            let closeness = |rule: &Self| strsim::jaro_winkler(&name.to_lowercase(), rule.as_str());
            let nearest = Self::ALL.iter().copied().max_by(|a, b| closeness(a).total_cmp(&closeness(b)));
            Error::UnknownRule { nearest: nearest.unwrap_or(Self::BrokenLink), name }
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// How much a finding weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It fails the check.
    Error,
    /// It is reported.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// What a run looks for. By default, every rule that the vault's settings leave on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The only rules to run, if there are any. One that is named here runs even if the settings turn it off.
    pub rules: Vec<Rule>,
}

impl Options {
    /// Selects rules by name. With no name, all run.
    pub fn only(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        Ok(Self { rules: names.into_iter().map(|name| name.as_ref().parse()).collect::<Result<_, _>>()? })
    }
}

/// The weight of each rule that runs.
#[derive(Clone, Copy)]
pub(crate) struct Levels([Option<Severity>; Rule::ALL.len()]);

impl Levels {
    pub(crate) fn new(settings: &Lint, options: &Options) -> Result<Self, Error> {
        let runs = |rule: Rule| options.rules.is_empty() || options.rules.contains(&rule);
        let mut levels = std::array::from_fn(|at| runs(Rule::ALL[at]).then(|| Rule::ALL[at].default_severity()));
        for (name, level) in &settings.rules {
            let rule: Rule = name.parse()?;
            match level {
                _ if !runs(rule) => {}
                Level::Error => levels[rule as usize] = Some(Severity::Error),
                Level::Warning => levels[rule as usize] = Some(Severity::Warning),
                _ if options.rules.is_empty() => levels[rule as usize] = None,
                _ => {}
            }
        }
        Ok(Self(levels))
    }

    pub(crate) fn of(&self, rule: Rule) -> Option<Severity> {
        self.0[rule as usize]
    }
}
