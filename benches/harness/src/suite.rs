//! The rows of one crate, and what a row's code is handed.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::protocol::{Bytes, Figures, Job, Measured, Outcome, Task, data_folder};
use crate::race::Race;

type Workload = Box<dyn FnOnce(Bench) -> Result<Outcome>>;

/// The rows of one crate.
#[derive(Default)]
pub struct Suite {
    rows: Vec<(String, Workload)>,
}

impl Suite {
    /// Adds the row `GROUP/ROW`, which `rows.toml` must list unless its group is a sweep. `workload` runs only if the row is chosen.
    pub fn row(&mut self, name: impl Into<String>, workload: impl FnOnce(Bench) -> Result<Outcome> + 'static) {
        self.rows.push((name.into(), Box::new(workload)));
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn run(self, Job { row, task }: Job) -> Result<Outcome> {
        let (_, workload) = self.rows.into_iter().find(|(name, _)| *name == row).context("no such row")?;
        workload(Bench { task }).or_else(|error| error.downcast().map(|Skip(reason)| Outcome::Skipped(reason)))
    }
}

/// Leaves a workload through `?`, without failing the run.
#[derive(Debug)]
struct Skip(String);

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The start of a row: find the input, then call [`ops`](Self::ops) and add the contenders.
pub struct Bench {
    task: Task,
}

impl Bench {
    /// The path of `file` under `COLLECTIONS_DATA`. Pass the error on with `?`, and the row is listed as skipped.
    pub fn data(&self, file: impl AsRef<Path>) -> Result<PathBuf> {
        let path = data_folder().ok_or_else(|| self.skip("COLLECTIONS_DATA is not set"))?.join(&file);
        if !path.try_exists()? {
            return Err(self.skip(format!("COLLECTIONS_DATA has no {}", file.as_ref().display())));
        }
        Ok(path)
    }

    /// An error that lists the row as skipped, and does not fail the run.
    pub fn skip(&self, reason: impl Into<String>) -> anyhow::Error {
        anyhow::Error::msg(Skip(reason.into()))
    }

    /// Starts a race in which each pass makes `ops` operations. Times are reported for one of them.
    pub fn ops<'a>(self, ops: usize) -> Race<'a> {
        Race::new(self.task, ops)
    }

    /// Reports each contender's bytes as measured elsewhere, such as the flash of a firmware image. Nothing is timed.
    pub fn sizes<'a>(self, sizes: impl IntoIterator<Item = (&'a str, u64)>) -> Result<Outcome> {
        let contenders = sizes.into_iter().map(|(name, size)| Figures {
            name: name.to_owned(),
            ns: Vec::new(),
            bytes: Bytes { held: size, peak: size, ..Bytes::default() },
        });
        Ok(Outcome::Measured(Measured { contenders: contenders.collect(), control: Vec::new() }))
    }
}
