//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error that shows only on a terminal and leaves nothing behind.
pub fn bar(activity: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30.cyan/blue} {pos}/{len}, {eta} left")
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(activity)
        .with_finish(ProgressFinish::AndClear)
}
