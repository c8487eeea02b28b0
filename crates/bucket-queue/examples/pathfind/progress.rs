//! Shows on standard error what a long run is doing, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Runs `work` beside a spinner with `message`.
pub(crate) fn spinning<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = styled(ProgressBar::new_spinner(), "{spinner} {msg} ({elapsed})").with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(100));
    work()
}

/// A bar that counts the problems that have been solved.
pub(crate) fn problems(count: usize) -> ProgressBar {
    styled(ProgressBar::new(count as u64), "solving {wide_bar} {pos}/{len} problems ({elapsed})")
}

/// The bar is erased when it is dropped.
fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
