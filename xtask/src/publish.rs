//! `cargo xtask publish`: uploads to a registry the crates that it lacks.

mod destination;
mod lookup;

use anyhow::{Context, Result, bail};

use self::destination::{Destination, Prefix};
use self::lookup::Presence;
use crate::git::Git;
use crate::staging::Staging;
use crate::workspace::{FACADE, Workspace};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A registry from your Cargo configuration. With --prefix, also crates-io
    #[arg(long, value_name = "NAME")]
    registry: String,
    /// Put this before each package's name, as `acme-` gives acme-topq. The libraries keep their names
    #[arg(long, value_name = "TEXT")]
    prefix: Option<Prefix>,
    /// Upload, instead of stopping once the packages are verified
    #[arg(long)]
    execute: bool,
}

pub(crate) fn run(Args { registry, prefix, execute }: Args) -> Result<()> {
    let destination = Destination::new(&registry, prefix)?;
    let workspace = Workspace::load()?;
    let git = Git::open(&workspace.root)?;
    git.ensure_whole_history()?;
    git.ensure_clean()?;

    let (mut missing, mut yanked) = (Vec::new(), None);
    for krate in &workspace.crates {
        let (name, version) = (destination.package(&krate.name), &krate.version);
        match lookup::presence(&workspace.root, &registry, &name, version)? {
            Presence::Published => println!("{name} {version}: already in {registry}"),
            Presence::Yanked => {
                println!("{name} {version}: already in {registry}, but yanked; only a new version can replace it");
                yanked = Some(format!("{name} {version}"));
            }
            Presence::Absent => {
                if let Some(member) = yanked.as_ref().filter(|_| krate.name == FACADE) {
                    bail!("{name} requires {member}, which is yanked; release a new version of that, or undo the yank");
                }
                let tag = krate.tag(version);
                let tag = git.has_tag(&tag)?.then_some(tag);
                println!("{name} {version}: to publish, from {}", tag.as_deref().unwrap_or("HEAD, as it has no tag"));
                missing.push((krate, tag));
            }
        }
    }
    if missing.is_empty() {
        println!("Nothing to publish.");
        return Ok(());
    }

    let staging = Staging::new(&workspace, &git)?;
    for (krate, tag) in &missing {
        // Work done since a release must not go out under that release's number.
        if let Some(tag) = tag {
            staging.git.run(&["restore", "--source", tag, "--staged", "--worktree", &krate.dir.to_string_lossy()])?;
        }
    }
    destination.rewrite_manifests(&staging.root, &workspace.crates)?;

    // Given several packages, cargo verifies them all and then uploads them in dependency order.
    (staging.cargo("publish").args(["--registry", &registry, "--all-features", "--allow-dirty"]))
        .args(missing.iter().map(|(krate, _)| format!("--package={}", destination.package(&krate.name))))
        .args((!execute).then_some("--dry-run"))
        .run()
        .context("publishing stopped; once the cause is mended, the same command goes on with what is missing")?;
    if execute {
        println!("{registry} now has every crate.");
    } else {
        println!("Nothing was uploaded. Add --execute to publish.");
    }
    Ok(())
}
