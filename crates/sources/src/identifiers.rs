//! DOIs, arXiv ids and web addresses, in the forms that people paste.

use percent_encoding::percent_decode_str;

/// Returns the bare DOI that `text` is: as it stands, after `doi:`, or as a `doi.org` address.
///
/// ```
/// assert_eq!(zk_sources::doi("https://doi.org/10.5555/a%2Fb").as_deref(), Some("10.5555/a/b"));
/// ```
pub fn doi(text: &str) -> Option<String> {
    let text = text.trim();
    let bare = match path_on(text, &["doi.org/", "dx.doi.org/", "www.doi.org/"]) {
        Some(path) => percent_decode_str(path).decode_utf8().ok()?,
        None => without(text, "doi:").or_else(|| without(text, "doi ")).unwrap_or(text).trim_start().into(),
    };
    let (registrant, suffix) = bare.strip_prefix("10.")?.split_once('/')?;
    let valid = registrant.len() >= 4
        && registrant.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && !suffix.is_empty()
        && !suffix.contains(|c: char| c.is_whitespace() || c.is_control());
    valid.then(|| bare.into_owned())
}

/// Returns the bare arXiv id that `text` is: as it stands, after `arXiv:`, as an `arxiv.org` address or as arXiv's DOI.
///
/// ```
/// assert_eq!(zk_sources::arxiv_id("https://arxiv.org/pdf/2401.00001v2.pdf").as_deref(), Some("2401.00001v2"));
/// assert_eq!(zk_sources::arxiv_id("2401.00001.pdf"), None);
/// ```
pub fn arxiv_id(text: &str) -> Option<String> {
    let text = text.trim();
    let doi = doi(text);
    let id = if let Some(path) = path_on(text, &["arxiv.org/", "www.arxiv.org/", "export.arxiv.org/"]) {
        let id = ["abs/", "pdf/", "html/"].iter().find_map(|route| without(path, route))?;
        id.trim_end_matches('/').trim_end_matches(".pdf")
    } else if let Some(doi) = &doi {
        without(doi, "10.48550/arxiv.")?
    } else {
        without(text, "arxiv:").unwrap_or(text).trim_start()
    };
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let dated = |text: &str| digits(text) && matches!(text[2..4].parse(), Ok(1..=12u8));
    let unversioned = id.rsplit_once('v').filter(|(_, version)| digits(version)).map_or(id, |(rest, _)| rest);
    let valid = match unversioned.split_once('/') {
        Some((archive, number)) => {
            let archive = archive.split_once('.').map_or(Some(archive), |(archive, class)| {
                (class.len() == 2 && class.bytes().all(|byte| byte.is_ascii_uppercase())).then_some(archive)
            });
            archive.is_some_and(|name| name.len() >= 2 && name.bytes().all(|b| b.is_ascii_lowercase() || b == b'-'))
                && number.len() == 7
                && dated(number)
        }
        None => unversioned
            .split_once('.')
            .is_some_and(|(month, n)| month.len() == 4 && dated(month) && matches!(n.len(), 4 | 5) && digits(n)),
    };
    valid.then(|| id.to_owned())
}

/// The text as an `http` or `https` address, if it is one.
pub(crate) fn web_url(text: &str) -> Option<String> {
    let text = text.trim();
    let rest = without(text, "https://").or_else(|| without(text, "http://"))?;
    (!rest.is_empty() && !rest.contains(char::is_control)).then(|| text.replace(' ', "%20"))
}

/// The path of an address on one of `hosts`, with or without a scheme.
fn path_on<'t>(text: &'t str, hosts: &[&str]) -> Option<&'t str> {
    let rest = without(text, "https://").or_else(|| without(text, "http://")).unwrap_or(text);
    hosts.iter().find_map(|host| without(rest, host))?.split(['?', '#']).next()
}

/// `strip_prefix`, in either case.
pub(crate) fn without<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}
