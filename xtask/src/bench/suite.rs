//! Builds the suites' binaries, and asks them for their rows.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

use super::plan::Plan;
use super::protocol::{Job, Outcome, Task};

/// Cargo on a `benches` workspace, with one set of compiler flags.
pub(super) struct Builder {
    sh: Shell,
    target_dir: PathBuf,
    flags: Flags,
}

enum Flags {
    /// Those of `benches/.cargo/config.toml`.
    Default,
    /// The same, for this processor.
    Native,
    /// The default ones, in a profile that is quicker to build.
    Checking,
    /// None. The padding that aligns loops would count as instructions.
    Counting,
}

impl Builder {
    pub(super) fn for_timing(benches: &Path, native: bool) -> Result<Self> {
        match native {
            true => Self::new(benches, benches.join("target/native"), Flags::Native),
            false => Self::new(benches, benches.join("target"), Flags::Default),
        }
    }

    pub(super) fn for_checking(benches: &Path) -> Result<Self> {
        Self::new(benches, benches.join("target"), Flags::Checking)
    }

    pub(super) fn for_counting(benches: &Path, target_dir: PathBuf) -> Result<Self> {
        Self::new(benches, target_dir, Flags::Counting)
    }

    fn new(benches: &Path, target_dir: PathBuf, flags: Flags) -> Result<Self> {
        let sh = Shell::new()?;
        sh.change_dir(benches);
        Ok(Self { sh, target_dir, flags })
    }

    fn profile(&self) -> &str {
        if matches!(self.flags, Flags::Checking) { "checksums" } else { "release" }
    }

    pub(super) fn cargo(&self, subcommand: &str) -> Cmd<'_> {
        let (profile, target_dir) = (self.profile(), &self.target_dir);
        // Either variable would replace the configured flags, and the report would no longer say what was measured.
        let cargo = cmd!(self.sh, "cargo {subcommand} --profile {profile} --target-dir {target_dir}")
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .quiet();
        match self.flags {
            Flags::Default | Flags::Checking => cargo,
            Flags::Native => cargo.args(["--config", "target.'cfg(all())'.rustflags = ['-Ctarget-cpu=native']"]),
            Flags::Counting => cargo.env("CARGO_ENCODED_RUSTFLAGS", ""),
        }
    }

    /// Builds the suites, and checks that each has the rows that it declares.
    pub(super) fn build(&self, plans: &[Plan]) -> Result<()> {
        let packages = plans.iter().map(|plan| format!("--package={}", plan.package()));
        self.cargo("build").args(packages).run().context("the suites do not build")?;
        for plan in plans {
            let (built, declared) = (self.rows(plan)?, BTreeSet::from_iter(plan.declared()));
            for sweep in plan.groups.iter().filter(|group| group.sweep).map(|group| group.path("")) {
                let has_rows = built.iter().any(|row| row.starts_with(&sweep));
                ensure!(has_rows, "the sweep {} is in the suite's rows.toml, but not in its code", plan.id(&sweep));
            }
            if let Some(row) = built.symmetric_difference(&declared).find(|row| !plan.is_sweep(row)) {
                let (has, lacks) = if built.contains(row) { ("code", "rows.toml") } else { ("rows.toml", "code") };
                bail!("row {} is in the suite's {has}, but not in its {lacks}", plan.id(row));
            }
        }
        Ok(())
    }

    pub(super) fn binary(&self, plan: &Plan) -> PathBuf {
        self.target_dir.join(self.profile()).join(plan.package() + EXE_SUFFIX)
    }

    pub(super) fn run(&self, plan: &Plan, row: &str, task: Task) -> Result<Outcome> {
        Job { row: row.to_owned(), task }.run_in(Command::new(self.binary(plan)))
    }

    /// The paths of the rows in the binary that was built last.
    pub(super) fn rows(&self, plan: &Plan) -> Result<BTreeSet<String>> {
        Ok(self.sh.cmd(self.binary(plan)).arg("--list").read()?.lines().map(str::to_owned).collect())
    }

    pub(super) fn compiler(&self) -> Result<String> {
        Ok(cmd!(self.sh, "rustc --version").read()?)
    }
}
