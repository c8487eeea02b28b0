//! What Windows needs of the repository, as far as any system can show it.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::fixture::{checkout, fixture};

/// Windows cannot replace the file of a running program.
#[test]
fn no_check_builds_over_the_running_xtask() {
    let mut repo = fixture!();
    repo.write(".cargo/config.toml", &fs::read_to_string(checkout().join(".cargo/config.toml")).unwrap());
    repo.write("xtask/src/lib.rs", "");
    repo.write("xtask/src/main.rs", r#"fn main() { print!("{}", std::env::current_exe().unwrap().display()) }"#);
    // An integration test is what makes `cargo test` build the binary.
    repo.write("xtask/tests/commands.rs", "");
    repo.commit();
    repo.move_to_clone(&[]);

    let running = Path::new(&repo.run("cargo", &["xtask"])).canonicalize().unwrap();
    let messages = repo.run("cargo", &["test", "--package=xtask", "--no-run", "--quiet", "--message-format=json"]);
    let built = messages.lines().filter_map(|line| {
        Path::new(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?).canonicalize().ok()
    });
    let rebuilt = Vec::from_iter(built.filter(|file| file.file_name() == running.file_name()));
    assert!(rebuilt.len() == 1 && rebuilt[0] != running, "{running:?} runs while cargo writes {rebuilt:?}");
}

/// Git for Windows checks a symbolic link out as a line of text, and that line would be packaged.
#[test]
fn each_crate_has_real_copies_of_the_licences() {
    for krate in fs::read_dir(checkout().join("crates")).unwrap().map(|entry| entry.unwrap().path()) {
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"].into_iter().filter(|_| krate.is_dir()) {
            let copy = krate.join(licence);
            let is_whole = fs::read(&copy).unwrap() == fs::read(checkout().join(licence)).unwrap();
            assert!(is_whole && !copy.is_symlink(), "{copy:?} must be a copy of the repository's {licence}");
        }
    }
}
