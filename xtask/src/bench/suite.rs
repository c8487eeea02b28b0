//! Builds the suites' binaries, and asks them for their rows.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, Shell, cmd};

use super::plan::Plan;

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

    pub(super) fn for_counting(benches: &Path, target_dir: PathBuf) -> Result<Self> {
        Self::new(benches, target_dir, Flags::Counting)
    }

    fn new(benches: &Path, target_dir: PathBuf, flags: Flags) -> Result<Self> {
        let sh = Shell::new()?;
        sh.change_dir(benches);
        Ok(Self { sh, target_dir, flags })
    }

    pub(super) fn cargo(&self, subcommand: &str) -> Cmd<'_> {
        let target_dir = &self.target_dir;
        // Either variable would replace the configured flags, and the report would no longer say what was measured.
        let cargo = cmd!(self.sh, "cargo {subcommand} --release --target-dir {target_dir}")
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .quiet();
        match self.flags {
            Flags::Default => cargo,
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
            if let Some(row) = built.symmetric_difference(&declared).next() {
                let (has, lacks) = if built.contains(row) { ("code", "rows.toml") } else { ("rows.toml", "code") };
                bail!("row {} is in the suite's {has}, but not in its {lacks}", plan.id(row));
            }
        }
        Ok(())
    }

    pub(super) fn binary(&self, plan: &Plan) -> PathBuf {
        self.target_dir.join("release").join(plan.package() + EXE_SUFFIX)
    }

    /// The paths of the rows in the binary that was built last.
    pub(super) fn rows(&self, plan: &Plan) -> Result<BTreeSet<String>> {
        Ok(self.sh.cmd(self.binary(plan)).arg("--list").read()?.lines().map(str::to_owned).collect())
    }

    pub(super) fn compiler(&self) -> Result<String> {
        Ok(cmd!(self.sh, "rustc --version").read()?)
    }
}
