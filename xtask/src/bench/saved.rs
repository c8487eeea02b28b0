//! The latest figures of each row, kept so that pages can be written again without timing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::output::OUTPUT;
use super::protocol::Outcome;
use super::report::Conditions;

/// The rows of one suite, timed with one set of flags under the same conditions.
#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    #[serde(skip)]
    file: PathBuf,
    conditions: Conditions,
    /// By the row's path.
    rows: BTreeMap<String, Outcome>,
}

impl Saved {
    pub(super) fn load(root: &Path, krate: &str, flags: &str) -> Result<Self> {
        let file = file(root, krate, flags);
        let read = || -> Result<Self> { Ok(serde_json::from_slice(&fs::read(&file)?)?) };
        let saved = read().with_context(|| format!("no figures are saved; run `cargo xtask bench {krate}{flags}`"))?;
        Ok(Self { file, ..saved })
    }

    /// What is saved, unless it was measured under other conditions.
    pub(super) fn resume(root: &Path, krate: &str, flags: &str, conditions: Conditions) -> Self {
        let earlier = Self::load(root, krate, flags).ok().filter(|earlier| earlier.conditions == conditions);
        earlier.unwrap_or_else(|| Self { file: file(root, krate, flags), conditions, rows: BTreeMap::new() })
    }

    pub(super) fn conditions(&self) -> Conditions {
        self.conditions.clone()
    }

    pub(super) fn outcome(&self, row: &str) -> Outcome {
        self.rows.get(row).cloned().unwrap_or_else(|| Outcome::Skipped("not timed yet".to_owned()))
    }

    /// Writes at once, so that an interrupted run keeps the rows that it finished.
    pub(super) fn record(&mut self, row: &str, outcome: &Outcome) -> Result<()> {
        self.rows.insert(row.to_owned(), outcome.clone());
        fs::create_dir_all(self.file.parent().expect("the file is in a folder"))?;
        let draft = self.file.with_extension("draft");
        fs::write(&draft, serde_json::to_vec(self)?)?;
        Ok(fs::rename(draft, &self.file)?)
    }
}

fn file(root: &Path, krate: &str, flags: &str) -> PathBuf {
    root.join(OUTPUT).join(format!("saved/{krate}{}.json", flags.replace(' ', "")))
}
