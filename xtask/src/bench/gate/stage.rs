//! Builds today's workloads twice in a copy under `target/`: on today's crates, then on those of a commit.
//!
//! Both builds happen at the same path, so the same code gives the same binary, and the peers are compiled once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, value};
use xshell::{Shell, cmd};

use crate::bench::output::OUTPUT;
use crate::bench::plan::Plan;
use crate::bench::suite::Builder;
use crate::edit;
use crate::git::Git;

/// What the commit's code is given from today. Workloads may include the code of an example.
const WORKLOADS: [&str; 2] = ["benches", ":(glob)crates/*/examples/**"];

/// The two builds of one suite.
pub(super) struct Binaries {
    pub(super) after: PathBuf,
    pub(super) rows_after: BTreeSet<String>,
    before: PathBuf,
    rows_before: BTreeSet<String>,
}

impl Binaries {
    /// The commit's binary, if the commit could build this row.
    pub(super) fn before(&self, row: &str) -> Option<&Path> {
        self.rows_before.contains(row).then_some(&self.before)
    }
}

pub(super) struct Stage<'a> {
    root: &'a Path,
    git: &'a Git,
    folder: PathBuf,
    /// In the copy's root.
    sh: Shell,
    builder: Builder,
}

impl<'a> Stage<'a> {
    pub(super) fn new(root: &'a Path, git: &'a Git) -> Result<Self> {
        let folder = root.join(OUTPUT).join("against");
        let sh = Shell::new()?;
        sh.change_dir(folder.join("source"));
        let builder = Builder::for_counting(&folder.join("source/benches"), folder.join("target"))?;
        Ok(Self { root, git, folder, sh, builder })
    }

    /// The binaries of each plan, in order.
    pub(super) fn build(&self, commit: &str, plans: &[Plan]) -> Result<Vec<Binaries>> {
        eprintln!("building the working tree");
        self.clear()?;
        self.copy_from_today(&["."])?;
        // One at a time, as below: built together, the suites would share their dependencies' features.
        let after = plans.iter().map(|plan| {
            self.builder.build(slice::from_ref(plan))?;
            Ok((self.keep(plan, "new")?, self.builder.rows(plan)?))
        });
        let after = after.collect::<Result<Vec<_>>>()?;

        eprintln!("building {commit:.12}");
        self.clear()?;
        let archive = self.folder.join("commit.tar");
        self.git.run(&["archive", "--output", &archive.to_string_lossy(), commit])?;
        // With the commit's own dates on the files, Cargo would take the build above as fresh.
        cmd!(self.sh, "tar -xmf {archive}").quiet().run()?;
        self.sh.remove_path("benches")?;
        self.copy_from_today(&WORKLOADS)?;

        let binaries = plans.iter().zip(after).map(|(plan, (after, rows_after))| {
            let (before, rows_before) = match self.build_what_compiles(plan)? {
                true => (self.keep(plan, "old")?, self.builder.rows(plan)?),
                false => Default::default(),
            };
            Ok(Binaries { after, rows_after, before, rows_before })
        });
        binaries.collect()
    }

    fn clear(&self) -> Result<()> {
        self.sh.remove_path(self.sh.current_dir())?;
        self.sh.create_dir(self.sh.current_dir())?;
        Ok(())
    }

    /// Copies the files that git tracks or could track, with their uncommitted changes.
    fn copy_from_today(&self, paths: &[&str]) -> Result<()> {
        let list =
            self.git.run(&[&["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"], paths].concat())?;
        for file in list.split_terminator('\0').filter(|file| self.root.join(file).is_file()) {
            self.sh.write_file(file, self.sh.read_binary_file(self.root.join(file))?)?;
        }
        Ok(())
    }

    /// Moves the last build out of the way of the next. Both sides' names have one length, as their heaps then do.
    fn keep(&self, plan: &Plan, side: &str) -> Result<PathBuf> {
        let kept = self.folder.join(format!("{}-{side}", plan.package()));
        self.sh.copy_file(self.builder.binary(plan), &kept)?;
        Ok(kept)
    }

    /// Builds the suite with those of its default features that compile, and returns whether there is a binary.
    fn build_what_compiles(&self, plan: &Plan) -> Result<bool> {
        let manifest = format!("crates/{}/Cargo.toml", plan.krate);
        if !self.sh.path_exists(&manifest) {
            eprintln!("note: the commit has no {}, so its rows are new", plan.krate);
            return Ok(false);
        }
        // Cargo resolves the whole workspace first, so a crate or feature that the commit lacks would stop every row.
        edit::manifest(&self.sh.current_dir().join("benches/Cargo.toml"), |benches| {
            benches["workspace"]["members"] = value(Array::from_iter([&plan.krate]));
        })?;
        // The last suite's build has pruned the lock file to its own dependencies.
        self.copy_from_today(&["benches/Cargo.lock"])?;
        let today = self.read(self.root.join(&manifest))?;
        edit::manifest(&self.sh.current_dir().join(&manifest), |old| {
            // Today's examples lie among the commit's, and Cargo refuses a manifest that finds one name twice.
            old["package"]["autoexamples"] = value(false);
            old.remove("example");
            for (name, _) in today.get("features").and_then(Item::as_table).into_iter().flatten() {
                if ["features", "dependencies"].iter().all(|table| old.get(table).and_then(|t| t.get(name)).is_none()) {
                    old["features"][name] = value(Array::new());
                }
            }
        })?;

        let suite = self.read(format!("benches/{}/Cargo.toml", plan.krate))?;
        let defaults = suite.get("features").and_then(|features| features.get("default")?.as_array());
        let mut features = Vec::from_iter(defaults.into_iter().flatten().filter_map(|feature| feature.as_str()));
        if self.compiles(plan, "build", &features)? {
            return Ok(true);
        }
        for feature in std::mem::take(&mut features) {
            if self.compiles(plan, "check", &[feature])? {
                features.push(feature);
            }
        }
        self.compiles(plan, "build", &features)
    }

    fn compiles(&self, plan: &Plan, subcommand: &str, features: &[&str]) -> Result<bool> {
        let (package, features) = (plan.package(), features.join(","));
        let args = ["--package", &package, "--no-default-features", "--features", &features, "--message-format=short"];
        let output = self.builder.cargo(subcommand).args(args).ignore_status().output()?;
        if !output.status.success() {
            let messages = String::from_utf8_lossy(&output.stderr);
            let cause = messages.lines().find(|line| line.contains("error")).unwrap_or_default();
            eprintln!("note: the commit cannot build {package} with [{features}]: {cause}");
        }
        Ok(output.status.success())
    }

    fn read(&self, manifest: impl AsRef<Path>) -> Result<DocumentMut> {
        self.sh.read_file(&manifest)?.parse().with_context(|| manifest.as_ref().display().to_string())
    }
}
