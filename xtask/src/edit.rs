//! Edits to manifests and other text files that leave the rest of the file as it was written.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Item, KeyMut, TableLike, Value};

/// Rewrites a file through `change`, which sees `\n` line ends. The file keeps its own.
pub(crate) fn text(path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let edit = || -> Result<()> {
        let old = fs::read_to_string(path)?;
        let new = change(&old.replace("\r\n", "\n"))?;
        Ok(fs::write(path, if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new })?)
    };
    edit().with_context(|| format!("cannot edit {}", path.display()))
}

pub(crate) fn manifest(path: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    text(path, |old| {
        let mut document = old.parse()?;
        change(&mut document);
        Ok(document.to_string())
    })
}

/// Sets a key to a string, and keeps the spacing and comment around its old value.
pub(crate) fn set(item: &mut Item, text: &str) {
    let mut new = Value::from(text);
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = new.into();
}

/// Calls `change` with the package name and table of each dependency that has both a path and a version.
///
/// A dependency without a path is not ours, whatever its name: the benchmarks use another `topq`.
pub(crate) fn path_dependencies(document: &mut DocumentMut, change: impl FnMut(&str, &mut dyn TableLike)) {
    struct Visitor<F>(F);

    impl<F: FnMut(&str, &mut dyn TableLike)> VisitMut for Visitor<F> {
        fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
            match item.as_table_like_mut() {
                Some(table) if table.contains_key("path") && table.contains_key("version") => {
                    let name = table.get("package").and_then(Item::as_str).unwrap_or(key.get()).to_owned();
                    self.0(&name, table);
                }
                _ => visit_mut::visit_table_like_kv_mut(self, key, item),
            }
        }
    }

    Visitor(change).visit_document_mut(document);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_path_dependency_is_found_and_no_namesake() {
        let template = r#"
[dependencies]
topq = { version = "OURS", path = "../topq" } # inline
peer = { package = "topq", version = "=0.2.0" }
other = { version = "1", path = "../other" }

[dev-dependencies]
topq.path = "../topq"
topq.version = "OURS"

[target.'cfg(unix)'.build-dependencies.renamed]
package = "topq"
version   = "OURS" # a table
path = "../topq"
"#;
        let mut document = template.replace("OURS", "0.3.0").parse().unwrap();
        path_dependencies(&mut document, |package, dependency| {
            if package == "topq" {
                set(dependency.get_mut("version").unwrap(), "0.4.0");
            }
        });
        assert_eq!(document.to_string(), template.replace("OURS", "0.4.0"));
    }
}
