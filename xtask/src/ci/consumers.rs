//! Builds and runs a new project for each crate, outside the checkout, in each way that a user gets the crate.
//!
//! The public registry has namesakes of our crates, so building is not proof enough: Cargo is also asked where each
//! one came from.

use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::{MetadataCommand, Package};
use xshell::{Shell, cmd};

use super::require;
use crate::edit;
use crate::git::Git;
use crate::staging::Staging;
use crate::workspace::{Crate, FACADE, Workspace};

/// Holds `CRATE.rs` for each crate: a program that fails unless that crate works.
pub(super) const SOURCES: &str = "xtask/consumers";

pub(super) fn run(sh: &Shell, workspace: &Workspace) -> Result<()> {
    ["git", "tar", "cargo clippy"].into_iter().try_for_each(|tool| require(sh, tool))?;
    let git = Git::open(&workspace.root)?;
    let temporary = tempfile::tempdir()?;
    let scratch = temporary.path().canonicalize()?;
    sh.set_var("CARGO_TARGET_DIR", scratch.join("target"));

    let unpacked = |krate: &Crate| scratch.join(format!("{}-{}", krate.name, krate.version));
    let staging = Staging::new(workspace, &git)?;
    let packages = staging.package(workspace)?;
    for krate in &workspace.crates {
        let file = packages.join(format!("{}-{}.crate", krate.name, krate.version));
        cmd!(sh, "tar -xzf {file} -C {scratch}").run()?;
        ensure!(unpacked(krate).join("README.md").is_file(), "the package of {} lacks README.md", krate.name);
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            let is_whole = sh.read_file(unpacked(krate).join(licence))? == sh.read_file(staging.root.join(licence))?;
            ensure!(is_whole, "{licence} in the package of {} differs from the repository's", krate.name);
        }
    }

    let (url, commit) = (format!("file://{}", workspace.root.display()), git.head()?);
    for krate in &workspace.crates {
        let (name, dir) = (&krate.name, unpacked(krate));

        new_project(sh, workspace, krate, &scratch.join(format!("packaged-{name}")))?;
        // A packaged facade asks a registry for its members. Here the other packages stand in for one.
        edit::manifest(&sh.current_dir().join("Cargo.toml"), |manifest| {
            for member in workspace.crates.iter().filter(|member| name == FACADE && member.name != FACADE) {
                manifest["patch"]["crates-io"][&member.name]["path"] =
                    toml_edit::value(unpacked(member).to_string_lossy().as_ref());
            }
        })?;
        cmd!(sh, "cargo add --path {dir}").run()?;
        prove(sh, workspace, krate, |package| package.source.is_none() && package.manifest_path.starts_with(&scratch))?;
        cmd!(sh, "cargo clippy -- -D warnings").run()?;

        new_project(sh, workspace, krate, &scratch.join(format!("git-{name}")))?;
        cmd!(sh, "cargo add {name} --git {url} --rev {commit}").run()?;
        prove(sh, workspace, krate, |package| {
            package.source.as_ref().is_some_and(|source| source.repr.ends_with(&format!("#{commit}")))
        })?;
    }
    Ok(())
}

/// Creates the project and moves the shell into it.
fn new_project(sh: &Shell, workspace: &Workspace, krate: &Crate, dir: &Path) -> Result<()> {
    cmd!(sh, "cargo new --quiet --vcs none {dir}").run()?;
    sh.change_dir(dir);
    Ok(sh.copy_file(workspace.root.join(SOURCES).join(format!("{}.rs", krate.name)), "src/main.rs")?)
}

/// Runs the project, and checks that it got one copy of each crate that it should have, and that each is ours.
fn prove(sh: &Shell, workspace: &Workspace, krate: &Crate, is_ours: impl Fn(&Package) -> bool) -> Result<()> {
    cmd!(sh, "cargo run").run()?;
    let metadata = MetadataCommand::new().current_dir(sh.current_dir()).exec()?;
    for member in &workspace.crates {
        let name = &member.name;
        let copies: Vec<_> = metadata.packages.iter().filter(|got| got.name.replace('_', "-") == *name).collect();
        let wanted = usize::from(krate.name == FACADE || krate.name == *name);
        ensure!(
            copies.len() == wanted && copies.iter().all(|copy| is_ours(copy)),
            "a user of {} should get {wanted} of our {name}, but got {:?}",
            krate.name,
            copies.iter().map(|copy| &copy.id.repr).collect::<Vec<_>>()
        );
    }
    Ok(())
}
