//! The latest figures of each row, kept so that pages can be written again without timing.
//!
//! The file has a line of JSON for the conditions, and then one for each row that was timed. A later line overrides an
//! earlier one, so a row is recorded by adding a line.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::output::OUTPUT;
use super::protocol::Outcome;
use super::report::Conditions;

/// The rows of one suite, timed with one set of flags under the same conditions.
pub(super) struct Saved {
    file: PathBuf,
    conditions: Conditions,
    /// By the row's path.
    rows: BTreeMap<String, Outcome>,
}

impl Saved {
    pub(super) fn load(root: &Path, krate: &str, flags: &str) -> Result<Self> {
        let file = file(root, krate, flags);
        let read = || -> Result<Self> {
            let text = fs::read_to_string(&file)?;
            let (conditions, rows) = text.split_once('\n').context("the file is empty")?;
            // An interrupted run may have left half a line.
            let rows = rows.lines().filter_map(|line| serde_json::from_str::<(String, Outcome)>(line).ok()).collect();
            Ok(Self { file, conditions: serde_json::from_str(conditions)?, rows })
        };
        read().with_context(|| format!("no figures are saved; run `cargo xtask bench {krate}{flags}`"))
    }

    /// Keeps what is saved, unless it was measured under other conditions.
    pub(super) fn resume(root: &Path, krate: &str, flags: &str, conditions: Conditions) -> Result<Self> {
        let earlier = Self::load(root, krate, flags).ok().filter(|earlier| earlier.conditions == conditions);
        let saved =
            earlier.unwrap_or_else(|| Self { file: file(root, krate, flags), conditions, rows: BTreeMap::new() });
        let mut text = serde_json::to_string(&saved.conditions)? + "\n";
        for row in &saved.rows {
            text += &(serde_json::to_string(&row)? + "\n");
        }
        fs::create_dir_all(saved.file.parent().expect("the file is in a folder"))?;
        let draft = saved.file.with_extension("draft");
        fs::write(&draft, text)?;
        fs::rename(draft, &saved.file)?;
        Ok(saved)
    }

    pub(super) fn conditions(&self) -> Conditions {
        self.conditions.clone()
    }

    pub(super) fn rows(&self) -> BTreeSet<String> {
        self.rows.keys().cloned().collect()
    }

    pub(super) fn outcome(&self, row: &str) -> Outcome {
        self.rows.get(row).cloned().unwrap_or_else(|| Outcome::Skipped("not timed yet".to_owned()))
    }

    /// Writes at once, so that an interrupted run keeps the rows that it finished.
    pub(super) fn record(&self, row: &str, outcome: &Outcome) -> Result<()> {
        let line = serde_json::to_string(&(row, outcome))? + "\n";
        Ok(File::options().append(true).open(&self.file)?.write_all(line.as_bytes())?)
    }
}

fn file(root: &Path, krate: &str, flags: &str) -> PathBuf {
    root.join(OUTPUT).join(format!("saved/{krate}{}.jsonl", flags.replace(' ', "")))
}
