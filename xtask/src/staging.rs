//! A throwaway copy of `HEAD` in which releases are made and packages are built.
//!
//! The maintainer's own tree is never edited, so a failure or an interruption has nothing to undo there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use semver::Version;
use tempfile::TempDir;
use xshell::{Cmd, Shell, cmd};

use crate::git::Git;
use crate::workspace::{Workspace, selecting};

/// The first Cargo that packages a crate together with dependencies that are in no registry yet.
const OLDEST_CARGO: Version = Version::new(1, 90, 0);

/// A git worktree, so it shares the repository's commits, identity, hooks and signing.
pub(crate) struct Staging<'a> {
    pub(crate) root: PathBuf,
    pub(crate) git: Git,
    origin: &'a Git,
    sh: Shell,
    scratch: TempDir,
}

impl<'a> Staging<'a> {
    pub(crate) fn new(workspace: &Workspace, origin: &'a Git) -> Result<Self> {
        // Cargo runs from the real root, where the maintainer's toolchain and registries are configured.
        let sh = Shell::new()?;
        sh.change_dir(&workspace.root);
        let banner = cmd!(sh, "cargo --version").read()?;
        let cargo: Version = banner.split([' ', '-']).nth(1).context("cargo gave no version")?.parse()?;
        ensure!(cargo >= OLDEST_CARGO, "packaging these crates needs cargo {OLDEST_CARGO} or later, not {cargo}");

        // Cargo caches a packaged member by its version and the target directory. With a directory that was used
        // before, it would verify the facade against an older copy.
        let scratch = TempDir::new()?;
        sh.set_var("CARGO_TARGET_DIR", scratch.path().join("target"));
        sh.set_var("CARGO_BUILD_BUILD_DIR", scratch.path().join("target"));

        let root = scratch.path().join("source");
        origin.run(&["worktree", "add", "--detach", &root.to_string_lossy(), "HEAD"])?;
        Ok(Self { git: Git::open(&root)?, root, origin, sh, scratch })
    }

    /// A cargo command on the copy's root workspace.
    pub(crate) fn cargo(&self, subcommand: &str) -> Cmd<'_> {
        self.cargo_on(&self.root.join("Cargo.toml"), subcommand)
    }

    pub(crate) fn cargo_on(&self, manifest: &Path, subcommand: &str) -> Cmd<'_> {
        cmd!(self.sh, "cargo {subcommand} --manifest-path {manifest}")
    }

    /// Packages every crate and builds it from its package. Returns the directory of the `.crate` files.
    pub(crate) fn package(&self, workspace: &Workspace) -> Result<PathBuf> {
        // `--workspace` would package xtask too.
        let package = self.cargo("package").args(selecting(&workspace.crates)).args(["--all-features", "--locked"]);
        package.run().context("the packages do not build")?;
        Ok(self.scratch.path().join("target/package"))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        if let Err(error) = self.origin.run(&["worktree", "remove", "--force", &self.root.to_string_lossy()]) {
            eprintln!("warning: {error:#}; `git worktree prune` forgets the staging copy");
        }
    }
}
