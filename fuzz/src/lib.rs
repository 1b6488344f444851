//! What must hold for any input to each of our parsers. A target panics when it does not.
//!
//! Every input is text, so that a kept case can be read.

mod guards;
mod layout;
mod pages;

use zk_sources::{Hints, Options, Reading};

/// Checks one input.
pub type Target = fn(&str);

/// Each target, under the name of its folder in `cases/`.
pub const TARGETS: [(&str, Target); 7] = [
    ("fence", guards::fence),
    ("scrub", guards::scrub),
    ("verify", guards::verify),
    ("layout", layout::layout),
    ("regions", pages::regions),
    ("citations", pages::citations),
    ("subtitles", subtitles),
];

fn subtitles(text: &str) {
    for name in ["a.srt", "a.vtt"] {
        if let Ok(Reading::Document(document)) =
            zk_sources::read(text.as_bytes(), &Hints::named(name), &Options::default())
        {
            assert!(!document.text().contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
            assert!(document.anchors().is_sorted_by_key(|anchor| anchor.offset));
            assert!(document.anchors().iter().all(|anchor| document.text().is_char_boundary(anchor.offset)));
        }
    }
}
