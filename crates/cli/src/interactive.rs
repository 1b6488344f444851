//! Everything that asks. Without a terminal, nothing here prompts.

use std::io;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use zk_wiki::vault::{Setup, Side};
use zk_wiki::{Filed, Filing, Placement, Waiting, Wiki};

use crate::print::{Printer, print_waiting};
use crate::terminal::{self, DIM};
use crate::{Failure, args};

struct Lines(DefaultEditor);

impl Lines {
    fn new() -> io::Result<Self> {
        DefaultEditor::new().map(Self).map_err(io::Error::other)
    }

    /// Returns nothing after Ctrl-C or Ctrl-D.
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        match self.0.readline(prompt) {
            Ok(line) => Ok(Some(line.trim().to_owned())),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// Asks until the answer starts one of `words`, or is empty, which gives `Some(None)`.
    fn choose(
        &mut self,
        question: &str,
        words: &[&'static str],
        default: &str,
    ) -> io::Result<Option<Option<&'static str>>> {
        while let Some(answer) = self.read(&format!("{question} ({}) [{default}]: ", words.join(", ")))? {
            let fitting: Vec<&str> =
                words.iter().copied().filter(|word| word.starts_with(&answer.to_lowercase())).collect();
            match fitting[..] {
                _ if answer.is_empty() || answer == default => return Ok(Some(None)),
                [word] => return Ok(Some(Some(word))),
                _ => {}
            }
        }
        Ok(None)
    }
}

pub(crate) fn setup(mut init: args::Init, may_prompt: bool) -> io::Result<Setup> {
    let mut setup = Setup::default();
    if may_prompt {
        let mut lines = Lines::new()?;
        let cancelled = || io::Error::new(io::ErrorKind::Interrupted, "cancelled, and nothing was written");
        for (value, prompt) in
            [(&mut init.domain, "What is this vault about? "), (&mut init.language, "Language of the notes [en]: ")]
        {
            if value.is_none() {
                *value = Some(lines.read(prompt)?.ok_or_else(cancelled)?).filter(|answer| !answer.is_empty());
            }
        }
        if init.posture.is_none() {
            let chosen = lines.choose(
                "Where may it be pushed?",
                zk_wiki::vault::settings::Posture::WORDS,
                setup.posture.as_str(),
            )?;
            init.posture = chosen.ok_or_else(cancelled)?.and_then(|word| word.parse().ok());
        }
    }
    setup.domain = init.domain.unwrap_or_default();
    setup.language = init.language.unwrap_or(setup.language);
    setup.posture = init.posture.unwrap_or(setup.posture);
    (setup.links, setup.git, setup.owner_kit) = (init.links, !init.no_git, init.owner);
    Ok(setup)
}

pub(crate) fn review(wiki: &Wiki, name: Option<&str>, side: Side, out: &Printer) -> Result<bool, Failure> {
    let reviews = wiki.reviews(side, name)?;
    if !out.may_prompt() || reviews.reviews.is_empty() {
        return Ok(out.show(&reviews)?);
    }
    for waiting in &reviews.reviews {
        print_waiting(waiting, true)?;
        if !decide(wiki, waiting, out)? {
            break;
        }
    }
    Ok(true)
}

/// Lets the user take at once a decision that has just been deferred.
pub(crate) fn offer_choice(wiki: &Wiki, filed: Option<&Filed>, out: &Printer) -> Result<bool, Failure> {
    if let Some(filed) = filed.filter(|filed| filed.action == Placement::Pending && out.may_prompt() && !out.dry_run) {
        for waiting in wiki.reviews(Side::Private, Some(filed.page.as_str()))?.reviews {
            decide(wiki, &waiting, out)?;
        }
    }
    Ok(true)
}

/// Returns whether the user wants to go on.
fn decide(wiki: &Wiki, waiting: &Waiting, out: &Printer) -> Result<bool, Failure> {
    let words: Vec<&str> = waiting.choices.iter().map(|choice| choice.as_str()).collect();
    let chosen = Lines::new()?.choose("Decide", &words, "later")?;
    if let Some(choice) = chosen.flatten().and_then(|word| word.parse().ok()) {
        out.show_or_complain(wiki.settle(waiting.path.as_str(), choice))?;
    }
    Ok(chosen.is_some())
}

pub(crate) async fn chat(wiki: &Wiki, filing: &Filing, save: bool, out: &Printer) -> Result<bool, Failure> {
    let (mut chat, mut lines) = (wiki.chat(filing, save), Lines::new()?);
    let prompt = if out.may_prompt() { "> " } else { "" };
    if out.may_prompt() {
        terminal::aside(&[(DIM, "Ask about your sources. Ctrl-C drops an answer; Ctrl-D ends the chat.")]);
    }
    let mut is_clean = true;
    while let Some(question) = lines.read(prompt)? {
        if question.is_empty() {
            continue;
        }
        let _ = lines.0.add_history_entry(&question);
        tokio::select! {
            answered = chat.ask(&question) => is_clean &= out.show_or_complain(answered)?,
            _ = tokio::signal::ctrl_c() => out.bar.clear(),
        }
    }
    Ok(is_clean)
}
