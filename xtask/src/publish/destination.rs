//! Where the packages go and under which names, and the manifests that say so.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use toml_edit::{DocumentMut, value};

use crate::edit;
use crate::workspace::Crate;

/// Cargo's name for its public registry.
const PUBLIC: &str = "crates-io";

/// Text that makes a valid package name of any other.
#[derive(Clone, Debug)]
pub(super) struct Prefix(String);

impl FromStr for Prefix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ensure!(
            text.starts_with(|first: char| first.is_ascii_alphabetic())
                && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_'),
            "a prefix starts with a letter, and has only ASCII letters, digits, `-` and `_`, as in `acme-`"
        );
        Ok(Self(text.to_owned()))
    }
}

#[derive(Debug)]
pub(super) struct Destination<'a> {
    registry: &'a str,
    prefix: Option<Prefix>,
}

impl<'a> Destination<'a> {
    pub(super) fn new(registry: &'a str, prefix: Option<Prefix>) -> Result<Self> {
        ensure!(
            registry != PUBLIC || prefix.is_some(),
            "our crates' names are taken or reserved in {PUBLIC}; add --prefix, or name a registry of your own"
        );
        Ok(Self { registry, prefix })
    }

    /// The name under which a crate is published.
    pub(super) fn package(&self, name: &str) -> String {
        format!("{}{name}", self.prefix.as_ref().map_or("", |prefix| &prefix.0))
    }

    /// Edits the workspace at `root`, which must be a staging copy. Committed, these edits would break those who
    /// depend on us by git.
    pub(super) fn rewrite_manifests(&self, root: &Path, crates: &[Crate]) -> Result<()> {
        edit::manifest(&root.join("Cargo.toml"), |manifest| self.redirect_dependencies(manifest))?;
        crates.iter().try_for_each(|krate| {
            edit::manifest(&root.join(&krate.dir).join("Cargo.toml"), |manifest| {
                self.redirect_dependencies(manifest);
                if self.prefix.is_some() {
                    edit::set(&mut manifest["package"]["name"], &self.package(&krate.name));
                    manifest["lib"]["name"].or_insert(value(krate.name.replace('-', "_")));
                }
            })
        })
    }

    /// Each dependency keeps its key, by which the facade's code and features name it.
    fn redirect_dependencies(&self, manifest: &mut DocumentMut) {
        edit::path_dependencies(manifest, |name, dependency| {
            if self.prefix.is_some() {
                dependency.insert("package", value(self.package(name)));
            }
            // Without this key, the facade would depend on namesakes in the public registry.
            if self.registry != PUBLIC {
                dependency.insert("registry", value(self.registry));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_registry_needs_a_prefix_and_no_registry_key() {
        assert!(Destination::new(PUBLIC, None).unwrap_err().to_string().contains("taken or reserved"));

        let mut manifest = "[dependencies.topq]\nversion = '1'\npath = 'topq'\n".parse().unwrap();
        Destination::new(PUBLIC, "acme-".parse().ok()).unwrap().redirect_dependencies(&mut manifest);
        assert_eq!(
            manifest.to_string(),
            "[dependencies.topq]\nversion = '1'\npath = 'topq'\npackage = \"acme-topq\"\n"
        );
    }

    #[test]
    fn a_prefix_must_give_a_package_name() {
        for text in ["", " ", "-acme", "1-", "acme ", "acme.", "acme\"", "äcme-"] {
            assert!(text.parse::<Prefix>().is_err(), "{text:?}");
        }
        assert!("Acme_2-".parse::<Prefix>().is_ok());
    }
}
