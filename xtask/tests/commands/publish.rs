use std::path::Path;

use crate::fixture::{Repo, fixture, says};
use crate::registry::Registry;

/// Builds and runs a new project that takes the facade from the registry. Returns its output and its dependency tree.
fn consume(registry: &Registry, main: &str) -> String {
    let mut user = Repo::empty();
    registry.configure(&mut user);
    user.write_crate(".", "user", "0.0.0", "[workspace]\n", "");
    user.write("src/main.rs", main);
    user.run("cargo", &["add", "collections", "--registry", "loopback"]);
    user.run("cargo", &["run", "--quiet"]) + &user.run("cargo", &["tree"])
}

#[test]
fn a_dirty_tree_or_an_unknown_registry_is_refused() {
    let repo = fixture!();
    repo.refuses("publish", "--registry <NAME>");
    repo.refuses("publish --registry unconfigured", "cannot ask the registry `unconfigured`");
    repo.write("notes.txt", "untracked");
    repo.refuses("publish --registry unconfigured", "the working tree is dirty");
}

#[test]
#[ignore = "needs gitea"]
fn publishing_goes_on_after_a_failure_and_uploads_only_released_code() {
    let registry = Registry::start(10_000);
    let mut repo = fixture!();
    repo.xtask("release topq 0.3.0 --execute");
    repo.change("topq", "pub fn answer() -> u32 { 0 }");
    registry.configure(&mut repo);

    let before = repo.state();
    for _ in 0..2 {
        let dry_run = repo.xtask("publish --registry loopback");
        says(&dry_run, "bucket-queue 0.1.0: to publish, from HEAD");
        says(&dry_run, "topq 0.3.0: to publish, from topq-v0.3.0");
        says(&dry_run, "Nothing was uploaded.");
    }
    assert_eq!(repo.state(), before);

    repo.change("collections", "pub fn answer() -> u32 { topq::absent() }");
    repo.refuses("publish --registry loopback --execute", "cannot find function `absent`");
    says(&repo.xtask_fails("publish --registry loopback"), "topq 0.3.0: to publish");

    // The registry takes the members, and then refuses the facade for its size.
    let facade = "pub fn answer() -> u32 { bucket_queue::answer() + topq::answer() }";
    let noise: String = (1..4000_u64).map(|i| format!("{:x}", i.wrapping_pow(23))).collect();
    repo.change("collections", &format!("{facade} // {noise}"));
    repo.refuses("publish --registry loopback --execute", "publishing stopped");

    repo.change("collections", facade);
    let resumed = repo.xtask("publish --registry loopback --execute");
    says(&resumed, "bucket-queue 0.1.0: already in loopback topq 0.3.0: already in loopback collections 0.1.0: to");
    says(&repo.xtask("publish --registry loopback --execute"), "Nothing to publish.");
    says(&consume(&registry, r#"fn main() { println!("answer {}", collections::answer()) }"#), "answer 42");
}

#[test]
#[ignore = "needs gitea, and a git checkout"]
fn the_real_crates_are_released_published_and_used_from_a_clone() {
    let registry = Registry::start(10_000_000);
    let mut repo = Repo::empty();
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    repo.run("git", &["clone", "--no-tags", checkout.to_str().unwrap(), "."]);
    repo.change("topq", &repo.read("crates/topq/src/lib.rs"));
    repo.xtask("release topq minor --execute");
    for lock in repo.run("git", &["ls-files", "*Cargo.lock"]).lines() {
        let manifest = lock.replace("Cargo.lock", "Cargo.toml");
        repo.run("cargo", &["update", "--workspace", "--locked", "--manifest-path", &manifest]);
    }

    registry.configure(&mut repo);
    repo.xtask("publish --registry loopback --execute");
    let tree = consume(&registry, &repo.read("xtask/consumers/collections.rs"));
    for name in ["collections", "bucket-queue", "inf-array", "topq"] {
        let line = tree.lines().find(|line| line.contains(&format!(" {name} v"))).expect(name);
        says(line, "(registry `loopback`)");
    }
}
