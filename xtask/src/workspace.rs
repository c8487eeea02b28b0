//! What Cargo says about the workspace that the command was started in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{MetadataCommand, Package};
use semver::Version;

/// The crate that re-exports the others.
pub(crate) const FACADE: &str = "collections";

/// The root of the workspace around the current directory.
pub(crate) fn root() -> Result<PathBuf> {
    Ok(Workspace::load()?.root)
}

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    /// The crates that are released. The facade comes last, which is dependency order: no other depends on a member.
    pub(crate) crates: Vec<Crate>,
}

pub(crate) struct Crate {
    pub(crate) name: String,
    pub(crate) version: Version,
    pub(crate) rust_version: Option<Version>,
    /// Relative to the workspace root.
    pub(crate) dir: PathBuf,
    /// Without `default`.
    pub(crate) features: Vec<String>,
}

impl Workspace {
    pub(crate) fn load() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let root = metadata.workspace_root.into_std_path_buf();
        let mut crates = (metadata.packages.into_iter())
            .filter(|package| package.publish.as_ref().is_none_or(|registries| !registries.is_empty()))
            .map(|package| Crate::new(package, &root))
            .collect::<Result<Vec<_>>>()?;
        crates.sort_by_key(|krate| (krate.name == FACADE, krate.name.clone()));
        Ok(Self { root, crates })
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Crate> {
        match self.crates.iter().find(|krate| krate.name == name) {
            Some(krate) => Ok(krate),
            None => {
                let names: Vec<_> = self.crates.iter().map(|krate| krate.name.as_str()).collect();
                bail!("unknown crate `{name}`; the crates are {}", names.join(", "))
            }
        }
    }
}

impl Crate {
    fn new(package: Package, root: &Path) -> Result<Self> {
        let dir = package.manifest_path.parent().context("a manifest has no directory")?;
        Ok(Self {
            name: package.name.to_string(),
            version: package.version,
            rust_version: package.rust_version,
            dir: dir.as_std_path().strip_prefix(root)?.to_owned(),
            features: package.features.into_keys().filter(|feature| feature != "default").collect(),
        })
    }

    pub(crate) fn tag_prefix(&self) -> String {
        format!("{}-v", self.name)
    }

    pub(crate) fn tag(&self, version: &Version) -> String {
        format!("{}{version}", self.tag_prefix())
    }
}

/// Cargo's arguments for selecting these crates.
pub(crate) fn selecting<'a>(crates: impl IntoIterator<Item = &'a Crate>) -> Vec<String> {
    crates.into_iter().map(|krate| format!("--package={}", krate.name)).collect()
}
