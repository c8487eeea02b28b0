//! `cargo xtask publish`: uploads to a private registry the crates that it lacks.

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::edit;
use crate::git::Git;
use crate::staging::Staging;
use crate::workspace::{Crate, Workspace, selecting};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A registry from your Cargo configuration
    #[arg(long, value_name = "NAME", value_parser = private_registry)]
    registry: String,
    /// Upload, instead of stopping once the packages are verified
    #[arg(long)]
    execute: bool,
}

fn private_registry(name: &str) -> Result<String> {
    ensure!(name != "crates-io", "our crates' names are taken or reserved there; name a registry of your own");
    Ok(name.to_owned())
}

pub(crate) fn run(Args { registry, execute }: Args) -> Result<()> {
    let workspace = Workspace::load()?;
    let git = Git::open(&workspace.root)?;
    git.ensure_clean()?;

    let mut missing = Vec::new();
    for krate in &workspace.crates {
        let (name, version) = (&krate.name, &krate.version);
        if registry_has(&registry, krate)? {
            println!("{name} {version}: already in {registry}");
        } else {
            let tag = krate.tag(version);
            let tag = git.has_tag(&tag)?.then_some(tag);
            println!("{name} {version}: to publish, from {}", tag.as_deref().unwrap_or("HEAD, as it has no tag"));
            missing.push((krate, tag));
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
    point_members_at(&registry, &staging)?;

    // Given several packages, cargo verifies them all and then uploads them in dependency order.
    (staging.cargo("publish").args(["--registry", &registry, "--all-features", "--allow-dirty"]))
        .args(selecting(missing.iter().map(|&(krate, _)| krate)))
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

/// Asks through cargo, which knows the registry's protocol and the maintainer's credentials.
fn registry_has(registry: &str, krate: &Crate) -> Result<bool> {
    let sh = Shell::new()?;
    let spec = format!("{}@{}", krate.name, krate.version);
    let output = cmd!(sh, "cargo info --color=never --registry={registry} {spec}").ignore_status().output()?;
    let message = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() && !message.contains(&format!("could not find `{spec}`")) {
        bail!("cannot ask the registry `{registry}` for {spec}:\n{}", message.trim_end());
    }
    Ok(output.status.success())
}

/// Without a `registry` key, the published facade would depend on namesakes in the public registry. With the key
/// committed, those who depend on us by git would have to configure that registry.
fn point_members_at(registry: &str, staging: &Staging) -> Result<()> {
    staging.git.files_named("Cargo.toml")?.iter().try_for_each(|path| {
        edit::manifest(path, |manifest| {
            edit::path_dependencies(manifest, |_, dependency| {
                dependency.insert("registry", toml_edit::value(registry));
            });
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_registry_is_refused() {
        assert!(private_registry("crates-io").unwrap_err().to_string().contains("taken or reserved"));
        assert_eq!(private_registry("ours").unwrap(), "ours");
    }
}
