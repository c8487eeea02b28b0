//! `cargo xtask release`: one commit and a tag per crate, made in a staging copy and taken over only when whole.

mod changelog;
mod plan;
mod version;

use std::time::SystemTime;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use self::plan::Release;
use self::version::Bump;
use crate::edit;
use crate::git::Git;
use crate::staging::Staging;
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The crate to release. Without it, show each crate's version, last tag and whether it changed since
    #[arg(value_name = "CRATE", requires = "bump")]
    name: Option<String>,
    /// major, minor, patch, or a version. A first release may name the current version
    bump: Option<Bump>,
    /// Carry out the plan instead of only printing it
    #[arg(long, requires = "name")]
    execute: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let workspace = Workspace::load()?;
    let git = Git::open(&workspace.root)?;
    git.ensure_whole_history()?;
    let Some((name, bump)) = args.name.zip(args.bump) else {
        return show_status(&workspace, &git);
    };

    let releases = plan::plan(&workspace, &git, &name, &bump)?;
    releases.iter().for_each(|release| println!("{release}"));
    let baselines = semver_baselines(&releases)?;
    println!("Plan: set versions and requirements, update the lock files, date the changelog, verify, commit and tag.");
    if !args.execute {
        println!("Nothing was changed. Add --execute to carry this out.");
        return Ok(());
    }

    execute(&workspace, &git, &releases, &baselines).context("nothing was released")?;
    let titles: Vec<_> = releases.iter().map(Release::title).collect();
    println!("Released {}. Nothing was pushed: `git push --follow-tags` does that.", titles.join(" and "));
    Ok(())
}

fn show_status(workspace: &Workspace, git: &Git) -> Result<()> {
    let row =
        |name: &str, version: &str, tag: &str, state: &str| println!("{name:<14} {version:<10} {tag:<24} {state}");
    row("crate", "version", "last tag", "since then");
    for krate in &workspace.crates {
        let tag = git.last_release(krate)?.map(|version| krate.tag(&version));
        let state = match &tag {
            None => "never released",
            Some(tag) if git.changed_since(tag, krate)? => "changed",
            Some(_) => "unchanged",
        };
        row(&krate.name, &krate.version.to_string(), tag.as_deref().unwrap_or("none"), state);
    }
    Ok(())
}

/// Says which bumps cargo-semver-checks will judge, and returns each such crate with its last tag.
fn semver_baselines<'a>(releases: &[Release<'a>]) -> Result<Vec<(&'a str, String)>> {
    let sh = Shell::new()?;
    let installed = cmd!(sh, "cargo semver-checks --version").output().is_ok();
    let mut baselines = Vec::new();
    for Release { krate, previous, .. } in releases {
        let name = krate.name.as_str();
        match previous.as_ref().map(|version| krate.tag(version)) {
            None => println!("The bump of {name} is not checked: it has no earlier tag."),
            Some(_) if !installed => {
                println!("The bump of {name} is not checked: cargo-semver-checks is not installed.")
            }
            Some(tag) => {
                println!("cargo-semver-checks will check the bump of {name} against {tag}.");
                baselines.push((name, tag));
            }
        }
    }
    Ok(baselines)
}

fn execute(workspace: &Workspace, git: &Git, releases: &[Release], baselines: &[(&str, String)]) -> Result<()> {
    let staging = Staging::new(workspace, git)?;
    for release in releases {
        write(&staging, release)?;
    }
    for lock in staging.git.files_named("Cargo.lock")? {
        staging.cargo_on(&lock.with_file_name("Cargo.toml"), "update").arg("--workspace").run()?;
    }
    let titles: Vec<_> = releases.iter().map(Release::title).collect();
    staging.git.run(&["commit", "--all", "--message", &format!("Release {}", titles.join(" and "))])?;

    for &(name, ref tag) in baselines {
        // Without a revision it would compare with a namesake in the public registry.
        let check = staging.cargo("semver-checks").args(["--package", name, "--baseline-rev", tag, "--all-features"]);
        check.run().with_context(|| format!("cargo-semver-checks does not accept this bump of {name}"))?;
    }
    staging.package(workspace)?;
    take_over(git, releases, &staging.git.head()?)
}

/// Writes one crate's new version, the requirements on it, and its changelog.
fn write(staging: &Staging, release: &Release) -> Result<()> {
    let (name, version) = (&release.krate.name, release.version.to_string());
    edit::manifest(&staging.root.join(&release.krate.dir).join("Cargo.toml"), |manifest| {
        edit::set(&mut manifest["package"]["version"], &version);
    })?;
    for path in staging.git.files_named("Cargo.toml")? {
        edit::manifest(&path, |manifest| {
            edit::path_dependencies(manifest, |package, dependency| {
                if let Some(requirement) = dependency.get_mut("version").filter(|_| package == name) {
                    edit::set(requirement, &version);
                }
            });
        })?;
    }

    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    let title = format!("{version} - {}", &now[.."YYYY-MM-DD".len()]);
    edit::text(&staging.root.join(changelog::FILE), |log| changelog::release(log, name, &title, &release.entries))
}

/// Tags the staged commit and moves the branch to it, or leaves both as they were.
fn take_over(git: &Git, releases: &[Release], commit: &str) -> Result<()> {
    let mut tags = Vec::new();
    let mut tag_and_merge = || -> Result<()> {
        for release in releases {
            let message = format!("{}\n\n{}\n", release.title(), release.entries);
            git.run(&["tag", "--annotate", "--cleanup=whitespace", "--message", &message, &release.tag(), commit])?;
            tags.push(release.tag());
        }
        git.run(&["merge", "--ff-only", commit]).map(drop)
    };
    tag_and_merge().or_else(|error| {
        tags.iter().try_for_each(|tag| git.run(&["tag", "--delete", tag]).map(drop))?;
        Err(error)
    })
}
