//! What a run tells the user while it goes on, and the files that it leaves.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use serde::Serialize;

use super::plan::Plan;

/// Where the reports go, from the workspace root.
pub(super) const OUTPUT: &str = "target/bench";

/// Writes a run's results as JSON and Markdown, and adds them to the summary of a GitHub Actions step.
pub(super) fn save(root: &Path, name: &str, results: &impl Serialize, page: &str) -> Result<()> {
    let folder = root.join(OUTPUT);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(format!("{name}.json")), serde_json::to_string_pretty(results)?)?;
    fs::write(folder.join(format!("{name}.md")), page)?;
    eprintln!("wrote {OUTPUT}/{name}.json and {OUTPUT}/{name}.md");
    if let Some(summary) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        let append = || OpenOptions::new().create(true).append(true).open(&summary)?.write_all(page.as_bytes());
        append().with_context(|| format!("cannot add to GITHUB_STEP_SUMMARY, {summary:?}"))?;
    }
    Ok(())
}

/// A line on standard error for each row, as it starts.
pub(super) struct Progress {
    started: usize,
    total: usize,
    since: Instant,
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        Self { started: 0, total, since: Instant::now() }
    }

    pub(super) fn start(&mut self, plan: &Plan, row: &str) {
        self.started += 1;
        eprintln!("[{:>3}/{}, {:>3} s] {}", self.started, self.total, self.since.elapsed().as_secs(), plan.id(row));
    }
}
