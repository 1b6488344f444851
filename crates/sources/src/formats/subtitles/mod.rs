//! Subtitles as prose, with the time of every cue.

mod cues;

use self::cues::{Cue, Line};
use crate::writer::Writer;
use crate::{BlockKind, Document, Error, Hints, Kind, Place, decode, inline};

/// A pause of this many milliseconds ends a paragraph, where a sentence ends too.
const PAUSE: u64 = 2_000;
/// This one ends it in any case.
const LONG_PAUSE: u64 = 20_000;
/// A paragraph of this many bytes ends with its sentence; without punctuation, it ends at twice that.
const PARAGRAPH: usize = 700;
/// The most lines that rolling captions show again.
const MOST_ROLLED: usize = 4;

pub(crate) fn read(kind: Kind, bytes: &[u8], hints: &Hints) -> Result<Document, Error> {
    let mut warnings = Vec::new();
    let mut cues = cues::parse(&decode::served(bytes, hints, &mut warnings), kind == Kind::Vtt);
    if cues.is_empty() {
        return Err(Error::damaged(kind, "it has no line of times, such as 00:00:01,000 --> 00:00:04,000"));
    }
    cues.retain(|cue| !cue.lines.is_empty());
    // People do say "No. No.": repeats are removed only from a file that makes a habit of them.
    let repeats = cues.windows(2).filter(|pair| repeated(&pair[0], &pair[1]) != (0, 0)).count();
    let rolls = repeats * 4 >= cues.len() && repeats > 1;

    let mut prose = Prose::default();
    for (index, cue) in cues.iter().enumerate() {
        let last = index.checked_sub(1).map(|last| &cues[last]);
        let (lines, bytes) = last.filter(|_| rolls).map_or((0, 0), |last| repeated(last, cue));
        prose.start_cue(last.map_or(0, |last| cue.start.saturating_sub(last.end)));
        for (index, Line { speaker, words }) in cue.lines[lines..].iter().enumerate() {
            prose.say(cue.start, speaker.as_deref(), if index == 0 { words[bytes..].trim_start() } else { words });
        }
    }
    prose.end_paragraph();
    let mut document = prose.writer.finish(kind);
    document.warnings = warnings;
    Ok(document)
}

/// How much of `cue` the one before it already showed: whole lines, and bytes of the next line.
fn repeated(last: &Cue, cue: &Cue) -> (usize, usize) {
    if cue.start > last.end + PAUSE {
        return (0, 0);
    }
    let overlap = |count: usize| {
        let (shown, again) = (&last.lines[last.lines.len() - count..], &cue.lines[..count]);
        let same = shown.iter().zip(again).take_while(|(shown, again)| shown.words == again.words).count();
        let shown_last = &shown[count - 1].words;
        let rest = again[count - 1].words.strip_prefix(shown_last).filter(|_| same + 1 >= count)?;
        let grew = rest.starts_with(|c| c == ' ' || inline::is_unspaced(c));
        if rest.is_empty() { Some((count, 0)) } else { grew.then_some((count - 1, shown_last.len())) }
    };
    (1..=MOST_ROLLED.min(last.lines.len()).min(cue.lines.len())).rev().find_map(overlap).unwrap_or((0, 0))
}

#[derive(Default)]
struct Prose<'c> {
    writer: Writer,
    paragraph: String,
    /// Offsets into the paragraph, and their seconds.
    times: Vec<(usize, u32)>,
    speaker: Option<&'c str>,
}

impl<'c> Prose<'c> {
    fn start_cue(&mut self, pause: u64) {
        let length = self.paragraph.len();
        let may_end = inline::ends_sentence(&self.paragraph) && (pause >= PAUSE || length >= PARAGRAPH);
        if may_end || pause >= LONG_PAUSE || length >= 2 * PARAGRAPH {
            self.end_paragraph();
        }
    }

    fn say(&mut self, milliseconds: u64, speaker: Option<&'c str>, words: &str) {
        let mut words = words.to_owned();
        if let Some(name) = speaker.filter(|_| speaker != self.speaker) {
            self.end_paragraph();
            (self.speaker, words) = (speaker, format!("{name}: {words}"));
        } else if let Some(turn) = ["- ", "– ", ">> "].iter().find_map(|mark| words.strip_prefix(mark)) {
            self.end_paragraph();
            words = turn.to_owned();
        }
        inline::join(&mut self.paragraph, &words);
        let seconds = u32::try_from(milliseconds / 1000).unwrap_or(u32::MAX);
        if self.times.last().is_none_or(|last| last.1 != seconds) {
            self.times.push((self.paragraph.len() - words.len(), seconds));
        }
    }

    fn end_paragraph(&mut self) {
        if !self.paragraph.is_empty() {
            let start = self.writer.push(BlockKind::Paragraph, &std::mem::take(&mut self.paragraph));
            for (offset, seconds) in self.times.drain(..) {
                self.writer.anchor(start + offset, Place::Time { seconds });
            }
        }
    }
}
