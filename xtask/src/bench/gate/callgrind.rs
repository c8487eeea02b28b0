//! Counts the instructions of our contenders' passes.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Serialize;
use tempfile::TempDir;

use crate::bench::protocol::{Job, Outcome, Task};

/// The harness makes each counted pass inside this function.
const COUNTED: &str = "harness::callgrind::counted_pass";

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Cost {
    pub(super) instructions: u64,
    pub(super) allocated: u64,
    pub(super) peak: u64,
}

impl Cost {
    pub(super) fn figures(self) -> [u64; 3] {
        [self.instructions, self.allocated, self.peak]
    }
}

pub(super) enum Counted {
    Skipped(String),
    /// By the name of the contender.
    Costs(Vec<(String, Cost)>),
}

pub(super) fn ensure_installed() -> Result<()> {
    Command::new("valgrind").arg("--version").output().map(drop).context(
        "--against needs valgrind, which runs on Linux: `sudo apt-get install valgrind` or `sudo dnf install valgrind`",
    )
}

pub(super) fn count(binary: &Path, row: &str) -> Result<Counted> {
    let folder = TempDir::new()?;
    let mut valgrind = Command::new("valgrind");
    valgrind
        .args(["--quiet", "--tool=callgrind"])
        // There the harness turns the instrumentation on and off itself.
        .args(cfg!(target_arch = "x86_64").then_some("--instr-atstart=no"))
        .args([format!("--toggle-collect={COUNTED}"), format!("--dump-after={COUNTED}")])
        .arg(format!("--callgrind-out-file={}", folder.path().join("pass").display()))
        .arg(binary);
    let measured = match (Job { row: row.to_owned(), task: Task::Count }).run_in(valgrind)? {
        Outcome::Measured(measured) => measured,
        Outcome::Skipped(reason) => return Ok(Counted::Skipped(reason)),
    };
    let costs = measured.contenders.into_iter().zip(1..).map(|(figures, dump)| {
        let instructions = total(&folder.path().join(format!("pass.{dump}")))
            .with_context(|| format!("callgrind counted nothing in {COUNTED} for row {row}"))?;
        Ok((figures.name, Cost { instructions, allocated: figures.bytes.allocated, peak: figures.bytes.peak }))
    });
    costs.collect::<Result<_>>().map(Counted::Costs)
}

fn total(dump: &Path) -> Option<u64> {
    let text = fs::read_to_string(dump).ok()?;
    text.lines().find_map(|line| line.strip_prefix("totals:")?.trim().parse().ok()).filter(|&total| total > 0)
}
