//! Asks a registry whether it has a version. Cargo does the asking, as it knows the protocol and the credentials.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use semver::Version;
use xshell::{Cmd, Shell, cmd};

pub(super) enum Presence {
    Published,
    /// New users cannot get it, and yet its number is taken.
    Yanked,
    Absent,
}

/// Runs cargo in `root`, where the maintainer's registries are configured. An answer that is in doubt is an error.
pub(super) fn presence(root: &Path, registry: &str, name: &str, version: &Version) -> Result<Presence> {
    let sh = Shell::new()?;
    sh.change_dir(root);
    let spec = format!("{name}@{version}");
    let cannot_ask = format!("cannot ask the registry `{registry}` for {spec}");
    let Some(message) = complaint(cmd!(sh, "cargo info --registry={registry} {spec}"))? else {
        return Ok(Presence::Published);
    };
    ensure!(message.contains(&format!("could not find `{spec}`")), "{cannot_ask}:\n{message}");

    // `cargo info` says that of a yanked version too, and of anything when offline. The resolver gives its reasons.
    let probe = sh.create_temp_dir()?;
    let manifest = probe.path().join("Cargo.toml");
    let dependency = format!("{name} = {{ version = '={version}', registry = {} }}", toml_edit::value(registry));
    sh.write_file(&manifest, format!("package.name = 'probe'\n[workspace]\n[dependencies]\n{dependency}\n"))?;
    sh.write_file(probe.path().join("src/lib.rs"), "")?;
    match complaint(cmd!(sh, "cargo generate-lockfile --manifest-path {manifest}"))? {
        None => Ok(Presence::Published),
        Some(reason) if reason.contains("offline mode") => {
            bail!("{cannot_ask}: cargo is in offline mode; unset CARGO_NET_OFFLINE, or `net.offline` in its config")
        }
        Some(reason) if reason.contains(&format!("version {version} is yanked")) => Ok(Presence::Yanked),
        Some(reason) if reason.contains("no matching package") || reason.contains("failed to select a version") => {
            Ok(Presence::Absent)
        }
        Some(reason) => bail!("{cannot_ask}:\n{reason}"),
    }
}

/// What cargo said, if it failed.
fn complaint(cargo: Cmd<'_>) -> Result<Option<String>> {
    let output = cargo.arg("--color=never").ignore_status().output()?;
    Ok((!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).trim_end().to_owned()))
}
