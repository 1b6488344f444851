//! Pictures: one unread page, which OCR can fill in.

use crate::{Document, Image, Kind, Options, UnreadPage, UnreadReason};

pub(crate) fn read(kind: Kind, bytes: &[u8], options: &Options) -> Document {
    let image =
        (options.ocr_max_pages > 0).then(|| Image { media_type: kind.media_type().into(), bytes: bytes.into() });
    let mut document = Document::new(kind, "", []);
    document.unread.push(UnreadPage { page: 1, reason: UnreadReason::NoText, image });
    document
}
