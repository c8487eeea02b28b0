//! What is asked of a suite's process, and what it answers. xtask includes this file too.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// The name of our contender. Its variants start with the same word, as in `ours, new()`.
pub const OURS: &str = "ours";

/// The environment variable that holds a [`Job`]. The command line is criterion's.
const JOB_VARIABLE: &str = "COLLECTIONS_BENCH_JOB";

/// Whether `contender` is ours or a variant of it.
pub(crate) fn is_ours(contender: &str) -> bool {
    contender.starts_with(OURS)
}

/// The folder of real data, if the user has named one.
pub(crate) fn data_folder() -> Option<PathBuf> {
    std::env::var_os("COLLECTIONS_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// The work of one process.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) row: String,
    pub(crate) task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    /// Check, weigh and time every contender.
    Time(Effort),
    /// Check and weigh every contender, in as few passes as can show a state that does not carry on rightly.
    Check,
    /// Weigh our contenders, then make one pass of each where callgrind counts it.
    Count,
    /// Repeat one contender's pass, for a profiler.
    Spin { contender: String, duration: Duration },
}

/// How long a row is timed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Effort {
    /// For the rows of a sweep, of which there are thousands.
    Brief,
    Quick,
    Full,
}

impl Effort {
    /// The least time that a contender runs in a round. Its rivals have emptied the caches, and a state of some
    /// megabytes needs several passes to fill them again.
    pub(crate) fn turn(self) -> Duration {
        Duration::from_millis(match self {
            Self::Brief => 2,
            Self::Quick => 10,
            Self::Full => 20,
        })
    }

    /// Whether another round starts. Slow rows get fewer, so that a few of them do not take most of the run.
    pub(crate) fn goes_on(self, rounds: usize, spent: Duration) -> bool {
        let budget_ms = match (self, rounds) {
            (Self::Quick, ..2) | (Self::Brief | Self::Full, ..3) => return true,
            (Self::Brief, _) => 60,
            (Self::Quick, 2) => 1500,
            (Self::Quick, _) => 250,
            (Self::Full, 3..5) => 2800,
            (Self::Full, 5..7) => 1600,
            (Self::Full, _) => 1000,
        };
        spent < Duration::from_millis(budget_ms)
    }
}

/// What became of a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It could not run here, for this reason.
    Skipped(String),
    /// It ran.
    Measured(Measured),
}

/// The figures of a row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measured {
    pub(crate) contenders: Vec<Figures>,
    /// Nanoseconds an operation in each round, for a second copy of our contender.
    pub(crate) control: Vec<f64>,
}

/// The figures of one contender.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Figures {
    pub(crate) name: String,
    /// Nanoseconds an operation in each round. Empty if the row is not timed.
    pub(crate) ns: Vec<f64>,
    pub(crate) bytes: Bytes,
}

/// The heap use of a contender's set-up and first pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bytes {
    /// In use at the end.
    pub(crate) held: u64,
    /// The most in use at once.
    pub(crate) peak: u64,
    /// The sum of all allocations, and of the growth of all reallocations.
    pub(crate) allocated: u64,
    /// The largest block that a reallocation may have copied.
    pub(crate) largest_realloc: u64,
}

impl Measured {
    /// The contender's time over ours: the median of that ratio, round by round.
    pub(crate) fn time_over_ours(&self, other: &Figures) -> Option<f64> {
        median_ratio(&other.ns, self.our_rounds()?)
    }

    /// Nanoseconds an operation: our median, times the contender's ratio to us.
    ///
    /// Its own median would not do. If the machine is slow in half of the rounds, one contender's median can be a slow
    /// round and another's a fast one, and the times would contradict the ratio.
    pub(crate) fn ns(&self, figures: &Figures) -> Option<f64> {
        match self.our_rounds() {
            Some(ours) => Some(median(ours.iter().copied())? * self.time_over_ours(figures)?),
            None => median(figures.ns.iter().copied()),
        }
    }

    pub(crate) fn our_rounds(&self) -> Option<&[f64]> {
        self.contenders.iter().find(|figures| figures.name == OURS).map(|ours| &ours.ns[..])
    }
}

impl Job {
    /// Runs the job in `command`, which names a suite's binary last.
    pub(crate) fn run_in(&self, mut command: Command) -> Result<Outcome> {
        let output = command
            // In quick mode criterion takes a single sample of a slow pass, where it would insist on ten.
            .args(["--bench", "--quick", "--noplot", "--discard-baseline", "--output-format=bencher"])
            .env(JOB_VARIABLE, serde_json::to_string(self)?)
            .stderr(Stdio::inherit())
            .output()
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        ensure!(output.status.success(), "row {} failed ({})", self.row, output.status);
        // Criterion's own report comes first.
        let stdout = String::from_utf8(output.stdout)?;
        serde_json::from_str(stdout.lines().last().unwrap_or_default())
            .with_context(|| format!("row {} gave no figures", self.row))
    }

    /// The job that this process was started for, if any.
    pub(crate) fn assigned() -> Result<Option<Self>> {
        Ok(std::env::var(JOB_VARIABLE).ok().map(|job| serde_json::from_str(&job)).transpose()?)
    }
}

/// The middle value, or `None` of no values.
fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some((upper + values[(values.len() - 1) / 2]) / 2.0)
}

/// The median of `a / b`, round by round. A slow spell of the machine hits both sides of a round, and cancels.
pub(crate) fn median_ratio(a: &[f64], b: &[f64]) -> Option<f64> {
    median(a.iter().zip(b).map(|(a, b)| a / b))
}

pub(crate) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
