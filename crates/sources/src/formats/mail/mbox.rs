//! Cuts a mailbox into its messages.

use crate::detect::is_mbox_separator;

/// Returns each message without its `From ` line, and with the mailbox's `>From ` quoting undone.
pub(super) fn messages(bytes: &[u8]) -> Vec<Vec<u8>> {
    let is_dated = |line: &[u8]| line.starts_with(b"From ") && is_mbox_separator(&String::from_utf8_lossy(line));
    let mut lines = bytes.trim_ascii_start().split_inclusive(|&byte| byte == b'\n').peekable();
    // Where separators carry dates, a sentence that starts with "From" need not have been quoted.
    let dated = lines.peek().is_some_and(|first| is_dated(first));
    let (mut messages, mut message) = (Vec::new(), Vec::new());
    let mut after_blank = true;
    for line in lines {
        if is_dated(line) || (!dated && after_blank && line.starts_with(b"From ")) {
            messages.push(std::mem::take(&mut message));
        } else {
            let quotes = line.iter().take_while(|&&byte| byte == b'>').count();
            message.extend_from_slice(&line[usize::from(quotes > 0 && line[quotes..].starts_with(b"From "))..]);
        }
        after_blank = line.trim_ascii().is_empty();
    }
    messages.push(message);
    messages.retain(|message| !message.trim_ascii().is_empty());
    // The blank line before a separator is the mailbox's. Without it, a message is the same wherever it stands.
    for message in &mut messages {
        let blank = [&b"\r\n\r\n"[..], b"\n\n"].into_iter().find(|end| message.ends_with(end));
        message.truncate(message.len() - blank.map_or(0, |end| end.len() / 2));
    }
    messages
}
