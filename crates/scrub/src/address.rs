//! Finds web and mail addresses as a reader would see them, through any escapes.

use std::ops::Range;

use crate::atom::atoms;
use crate::policy::Policy;
use crate::removals::{Kind, Removals};
use crate::rewrite::{Edits, find_any, is_unspaced, leading, listed, starts_with_any_case};

/// Every address has one of these, spelt out or as a reference. The dot counts after a `w`.
const SIGNS: &[u8; 5] = b":@/&.";

/// Schemes that act without `//`.
const BARE_SCHEMES: &str = "http https ftp file mailto xmpp tel sms javascript vbscript obsidian magnet";

/// With a path, a host in one of these is an address. Other endings are too often file types.
const COMMON_DOMAINS: &str = "com org net edu gov int io ai co dev app info ly me eu uk de es fr cn ru xyz";

/// Punctuation that ends a sentence, not the address before it.
const TRAILING: [char; 10] = ['.', ',', ';', ':', '!', '?', '*', '_', '~', '\''];

pub(crate) struct Address {
    /// As it is rendered.
    pub(crate) text: String,
    pub(crate) range: Range<usize>,
    /// Whether a reader that ends links at white space would take in more than `text`.
    runs_on: bool,
}

/// Removes the addresses that the policy does not allow.
pub(crate) fn strip(text: &str, policy: &Policy<'_>, removed: &mut Removals) -> Option<String> {
    let mut edits = Edits::new(text);
    for Address { text: address, range, runs_on } in find_all(text) {
        if !policy.allows_address(&address) {
            removed.note(Kind::Address);
            edits.cut(range);
        } else if starts_with_any_case(&address, "mailto:") {
            edits.replace(range, address["mailto:".len()..].to_owned());
        } else if runs_on && !(text[..range.start].ends_with("](") && text[range.end..].starts_with(')')) {
            edits.replace(range.end..range.end, " ");
        }
    }
    edits.apply()
}

pub(crate) fn find_all(text: &str) -> Vec<Address> {
    let bytes = text.as_bytes();
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(sign) = find_any(text, at, SIGNS) {
        at = sign + 1;
        let ends_word = bytes.get(at).is_none_or(u8::is_ascii_whitespace);
        if ends_word || (bytes[sign] == b'.' && !text[..sign].ends_with(['w', 'W', '\\'])) {
            continue;
        }
        let start = bytes[..sign].iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
        at += leading(&text[at..], |c| !c.is_ascii_whitespace());
        find_in_word(&text[start..at], start, &mut found);
    }
    found
}

fn find_in_word(spelt: &str, offset: usize, found: &mut Vec<Address>) {
    let (mut word, mut positions) = (String::new(), Vec::new());
    for (at, atom) in atoms(spelt) {
        word.push(atom.char);
        positions.resize(word.len(), offset + at);
    }
    positions.push(offset + spelt.len());
    let words_end = word.trim_end_matches(|c: char| !c.is_alphanumeric()).len();
    let mut floor = 0;
    for (at, _) in word.match_indices([':', '@', '/', '.']) {
        let Some((back, ahead, is_mail)) = (at >= floor).then(|| extent(&word[floor..at], &word[at..])).flatten()
        else {
            continue;
        };
        floor = at + ahead;
        let runs_on = floor < words_end && !is_mail;
        found.push(Address {
            text: word[at - back..floor].to_owned(),
            range: positions[at - back]..positions[floor],
            runs_on,
        });
    }
}

/// If the sign that starts `rest` is part of an address, returns how far that reaches back and ahead, and if it is mail.
fn extent(before: &str, rest: &str) -> Option<(usize, usize, bool)> {
    let tail = |test: fn(char) -> bool| &before[before.trim_end_matches(test).len()..];
    let after = &rest[1..];
    let start = match rest.as_bytes()[0] {
        b'@' => {
            let local = tail(|c| is_host_char(c) || matches!(c, '%' | '+')).trim_start_matches(['_', '.']);
            let domain = host(after).filter(|_| !local.is_empty())?;
            return Some((local.len(), 1 + domain.len(), true));
        }
        b':' => {
            let word = tail(|c| c.is_ascii_alphanumeric() || c == '+' || c == '-');
            let web =
                |length: usize| word.get(word.len().checked_sub(length)?..).filter(|end| listed("http https", end));
            let scheme = web(5).or_else(|| web(4)).unwrap_or(word);
            let inline_data =
                scheme.eq_ignore_ascii_case("data") && after[leading(after, char::is_alphabetic)..].starts_with('/');
            let acts =
                after.starts_with("//") || inline_data || (listed(BARE_SCHEMES, scheme) && !after.starts_with(':'));
            (acts
                && after
                    .trim_start_matches(['/', '\\'])
                    .starts_with(|c: char| c.is_alphanumeric() || "[+%".contains(c)))
            .then_some(scheme)?
        }
        b'/' if after.starts_with('/') => host(&after[1..]).map(|_| "")?,
        b'/' => {
            let name = host(tail(|c| c.is_ascii() && is_host_char(c)).trim_start_matches(['_', '.', '-']))?;
            let common =
                name.rsplit('.').next().is_some_and(|end| COMMON_DOMAINS.split(' ').any(|domain| domain == end));
            (common && before.ends_with(name) && after.starts_with(char::is_alphanumeric)).then_some(name)?
        }
        _ => Some(tail(|c| c.is_ascii_alphanumeric()))
            .filter(|word| word.eq_ignore_ascii_case("www") && after.starts_with(char::is_alphanumeric))?,
    };
    Some((start.len(), url_end(rest).max(1), false))
}

fn is_host_char(c: char) -> bool {
    (c.is_alphanumeric() && !is_unspaced(c)) || matches!(c, '.' | '-' | '_')
}

/// Returns the dotted name that `text` starts with. "mAP@0.5" has none.
fn host(text: &str) -> Option<&str> {
    let name = text[..leading(text, is_host_char)].trim_end_matches(['.', '-', '_']);
    name.split_once('.')
        .is_some_and(|(first, last)| !first.is_empty() && last.contains(char::is_alphabetic))
        .then_some(name)
}

fn url_end(text: &str) -> usize {
    let (mut depth, mut previous) = (0_usize, ' ');
    let end = text.find(|c: char| {
        let stops = match c {
            '(' | '[' => {
                depth += 1;
                false
            }
            ')' | ']' => depth.checked_sub(1).map(|less| depth = less).is_none(),
            '<' | '>' | '"' | '`' | '|' => true,
            _ if c.is_ascii() => c.is_whitespace(),
            // Text without spaces goes on right after an address, but a path may be in its script too.
            _ => !c.is_alphanumeric() || (is_unspaced(c) && previous.is_ascii_alphanumeric()),
        };
        previous = c;
        stops
    });
    text[..end.unwrap_or(text.len())].trim_end_matches(TRAILING).len()
}
