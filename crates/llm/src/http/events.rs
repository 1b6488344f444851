//! Splits a body into JSON values, whether it is server-sent events, JSON Lines or one document.

use serde_json::Value;

const IGNORED_LINES: [&[u8]; 5] = [b":", b"event:", b"id:", b"retry:", b"[DONE]"];

#[derive(Default)]
pub(super) struct Events {
    /// The line being received or, once a line was no event, everything from there on.
    pending: Vec<u8>,
    is_document: bool,
}

impl Events {
    /// Returns the events that `chunk` completes. It may end anywhere, even inside a character.
    pub(super) fn feed(&mut self, chunk: &[u8]) -> Vec<Value> {
        let mut events = Vec::new();
        for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
            self.pending.extend_from_slice(piece);
            if self.is_document || !piece.ends_with(b"\n") {
                continue;
            }
            match parse(&self.pending) {
                Ok(event) => {
                    events.extend(event);
                    self.pending.clear();
                }
                Err(_) => self.is_document = true,
            }
        }
        events
    }

    /// Returns what is left at the end of the body: an event, nothing, or something that is not JSON.
    pub(super) fn finish(self) -> serde_json::Result<Option<Value>> {
        parse(&self.pending)
    }
}

fn parse(line: &[u8]) -> serde_json::Result<Option<Value>> {
    let data = line.strip_prefix(b"data:").unwrap_or(line).trim_ascii();
    if data.is_empty() || IGNORED_LINES.iter().any(|start| data.starts_with(start)) {
        return Ok(None);
    }
    serde_json::from_slice(data).map(Some)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn any_split_gives_the_same_events() {
        for body in [
            ": wait\r\n\r\nevent: x\r\ndata:{\"a\":\"潮\"}\r\n\r\ndata: [DONE]\r\n\r\n",
            "{\"a\":\"潮\"}\n",
            "{\"a\":\"潮\"}",
            "\n{\n  \"a\":\n\"潮\"\n}\n",
        ] {
            for size in 1..body.len() {
                let mut events = Events::default();
                let mut found: Vec<Value> = body.as_bytes().chunks(size).flat_map(|chunk| events.feed(chunk)).collect();
                found.extend(events.finish().unwrap());
                assert_eq!(found, [json!({"a": "潮"})], "{body:?} in pieces of {size}");
            }
        }
    }
}
