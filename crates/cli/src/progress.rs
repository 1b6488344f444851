//! The progress bar. It is drawn only on a terminal.

use std::sync::Arc;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use zk_wiki::{Config, Progress};

/// An input counts as this many steps, so that the bar moves within one.
const STEPS: f64 = 1000.0;
const MAX_NAME_CHARS: usize = 40;

#[derive(Clone)]
pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn attach(config: &mut Config) -> Self {
        let style = ProgressStyle::with_template("{spinner} {bar:20} {prefix}  {wide_msg}");
        let bar = Self(ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())));
        let shown = bar.clone();
        config.on_progress = Some(Arc::new(move |progress| shown.show(progress)));
        bar
    }

    fn show(&self, progress: &Progress<'_>) {
        if self.0.message().is_empty() {
            self.0.reset();
            self.0.set_draw_target(ProgressDrawTarget::stderr());
            self.0.enable_steady_tick(Duration::from_millis(150));
        }
        let name = progress.input.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or_default();
        let name: String = name.chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect();
        self.0.set_length((progress.total as f64 * STEPS) as u64);
        self.0.set_position((progress.done * STEPS) as u64);
        let left =
            if progress.done > 0.0 { format!(", {:#} left", HumanDuration(self.0.eta())) } else { String::new() };
        self.0.set_prefix(format!("{}/{}{left}", (progress.done as usize + 1).min(progress.total), progress.total));
        self.0.set_message(if name.is_empty() {
            progress.step.to_owned()
        } else {
            format!("{name}: {}", progress.step)
        });
    }

    /// Takes the bar off the screen until there is progress again.
    pub(crate) fn clear(&self) {
        self.0.set_message("");
        self.0.finish_and_clear();
    }
}
