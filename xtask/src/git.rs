//! The questions that releasing and publishing ask of git.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use semver::Version;
use xshell::{Shell, cmd};

use crate::workspace::Crate;

/// One working tree.
pub(crate) struct Git {
    sh: Shell,
}

impl Git {
    pub(crate) fn open(root: &Path) -> Result<Self> {
        let git = Self { sh: Shell::new()? };
        git.sh.change_dir(root);
        let needed = || format!("{} must be the top of a git checkout", root.display());
        ensure!(git.run(&["rev-parse", "--show-prefix"]).with_context(needed)?.is_empty(), needed());
        Ok(git)
    }

    /// Runs git quietly and returns what it printed. An error holds git's own message.
    pub(crate) fn run(&self, args: &[&str]) -> Result<String> {
        let output = cmd!(self.sh, "git {args...}").ignore_status().output()?;
        ensure!(output.status.success(), "git {} failed: {}", args[0], String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
    }

    pub(crate) fn head(&self) -> Result<String> {
        self.run(&["rev-parse", "HEAD"])
    }

    pub(crate) fn ensure_clean(&self) -> Result<()> {
        let changes = self.run(&["status", "--porcelain", "--untracked-files=normal"])?;
        ensure!(changes.is_empty(), "the working tree is dirty; commit or stash these first:\n{changes}");
        Ok(())
    }

    /// Without the whole history, a crate's tags may be missing, and it would pass for never released.
    pub(crate) fn ensure_whole_history(&self) -> Result<()> {
        ensure!(
            self.run(&["rev-parse", "--is-shallow-repository"])? == "false",
            "this is a shallow clone, which hides earlier releases; run `git fetch --unshallow --tags` first"
        );
        Ok(())
    }

    pub(crate) fn ensure_on_branch(&self) -> Result<()> {
        ensure!(
            !self.run(&["branch", "--show-current"])?.is_empty(),
            "HEAD is detached, so no branch would get the release; `git switch` to a branch first"
        );
        Ok(())
    }

    pub(crate) fn has_tag(&self, tag: &str) -> Result<bool> {
        Ok(!self.run(&["tag", "--list", tag])?.is_empty())
    }

    /// The highest version that is tagged in the history of `HEAD`, so a maintenance branch has its own.
    pub(crate) fn last_release(&self, krate: &Crate) -> Result<Option<Version>> {
        let prefix = krate.tag_prefix();
        let tags = self.run(&["tag", "--merged", "HEAD"])?;
        Ok(tags.lines().filter_map(|tag| tag.strip_prefix(&prefix)?.parse().ok()).max())
    }

    /// Whether the crate's files differ from those at `tag`, committed or not.
    pub(crate) fn changed_since(&self, tag: &str, krate: &Crate) -> Result<bool> {
        let dir = krate.dir.to_string_lossy();
        Ok(!self.run(&["diff", "--name-only", tag, "--", &dir])?.is_empty()
            || !self.run(&["ls-files", "--others", "--exclude-standard", "--", &dir])?.is_empty())
    }

    /// Every tracked file with this name, as an absolute path.
    pub(crate) fn files_named(&self, name: &str) -> Result<Vec<PathBuf>> {
        let files = self.run(&["ls-files", "-z", &format!(":(glob)**/{name}")])?;
        Ok(files.split_terminator('\0').map(|file| self.sh.current_dir().join(file)).collect())
    }
}
