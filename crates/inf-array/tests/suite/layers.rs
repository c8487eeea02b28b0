//! Calls run one way, from the public collections down to `raw`.

use std::fs;
use std::path::Path;

/// What lies under the public collections. Each module may name only those after it.
const LAYERS: [&str; 10] =
    ["store", "cursor", "directory", "node", "policy", "raw", "search", "tuning", "index", "unwind"];

fn check(path: &Path, allowed: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path(), allowed));
    }
    for line in fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")) {
        for named in line.split("crate::").skip(1) {
            assert!(allowed.iter().any(|layer| named.starts_with(layer)), "{} calls upward: {line}", path.display());
        }
    }
}

#[test]
fn no_module_calls_one_above_it() {
    for (at, layer) in LAYERS.iter().enumerate() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
        check(&if path.is_dir() { path } else { path.with_extension("rs") }, &LAYERS[at..]);
    }
}
