use crate::fixture::{Repo, checkout, fixture, says};
use crate::registry::Registry;

const PRINT_ANSWER: &str = r#"fn main() { println!("answer {}", collections::answer()) }"#;

/// Builds and runs a new project that takes these packages from the registry. Returns its output and its dependency tree.
fn consume(registry: &Registry, packages: &[&str], main: &str) -> String {
    let mut user = Repo::empty();
    registry.configure(&mut user);
    user.write_crate(".", "user", "0.0.0", "[workspace]\n", "");
    user.write("src/main.rs", main);
    user.run("cargo", &[&["add", "--registry", "loopback"], packages].concat());
    user.run("cargo", &["run", "--quiet"]) + &user.run("cargo", &["tree"])
}

#[test]
fn a_dirty_tree_a_bad_prefix_or_an_unknown_registry_is_refused() {
    let repo = fixture!();
    repo.refuses("publish", "--registry <NAME>");
    repo.refuses("publish --registry unconfigured", "cannot ask the registry `unconfigured`");
    repo.refuses("publish --registry unconfigured --prefix=acme/", "a prefix starts with a letter");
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
    says(&consume(&registry, &["collections"], PRINT_ANSWER), "answer 42");
}

#[test]
#[ignore = "needs gitea"]
fn neither_a_yanked_version_nor_offline_mode_passes_for_unpublished() {
    let registry = Registry::start(10_000);
    let mut repo = fixture!();
    repo.move_to_clone(&[]);
    registry.configure(&mut repo);
    repo.xtask("publish --registry loopback --execute");

    repo.run("cargo", &["yank", "topq@0.3.0", "--registry", "loopback"]);
    let output = repo.xtask("publish --registry loopback --execute");
    says(&output, "topq 0.3.0: already in loopback, but yanked");
    says(&output, "collections 0.1.0: already in loopback Nothing to publish.");

    repo.xtask("release bucket-queue patch --execute");
    repo.refuses("publish --registry loopback --execute", "collections requires topq 0.3.0, which is yanked");
    repo.xtask("release topq patch --execute");
    says(&repo.xtask("publish --registry loopback --execute"), "topq 0.3.1: to publish");
    says(&consume(&registry, &["collections"], PRINT_ANSWER), "answer 42");

    // With no cache, cargo in offline mode finds nothing in any registry.
    repo.env.push(("CARGO_HOME", repo.scratch.path().join("another cargo").display().to_string()));
    repo.env.push(("CARGO_NET_OFFLINE", "true".into()));
    repo.refuses("publish --registry loopback", "cargo is in offline mode");
    repo.env.retain(|(name, _)| *name != "CARGO_NET_OFFLINE");
    repo.write(".cargo/config.toml", "net.offline = true\n");
    repo.commit();
    repo.refuses("publish --registry loopback", "cargo is in offline mode");
}

#[test]
#[ignore = "needs gitea"]
fn a_prefix_renames_the_packages_and_neither_the_libraries_nor_the_checkout() {
    let registry = Registry::start(10_000);
    let mut repo = fixture!();
    repo.move_to_clone(&[]);
    repo.xtask("release topq 0.3.0 --execute");
    repo.change("topq", "pub fn answer() -> u32 { 0 }");
    registry.configure(&mut repo);

    let before = repo.state();
    let output = repo.xtask("publish --registry loopback --prefix acme- --execute");
    says(&output, "acme-topq 0.3.0: to publish, from topq-v0.3.0");
    assert_eq!(repo.state(), before);
    says(&repo.xtask("publish --registry loopback --prefix acme-"), "Nothing to publish.");
    says(&repo.xtask("publish --registry loopback"), "collections 0.1.0: to publish");

    // The new facade is built on one member from the registry and one that goes up with it.
    repo.xtask("release bucket-queue patch --execute");
    says(&repo.xtask("publish --registry loopback --prefix acme- --execute"), "acme-topq 0.3.0: already in");
    let main = r#"fn main() { println!("answers {} {}", collections::answer(), bucket_queue::answer()) }"#;
    let output = consume(&registry, &["acme-collections", "acme-bucket-queue"], main);
    says(&output, "answers 42 21");
    says(&output, "acme-collections v0.1.1");
}

#[test]
#[ignore = "needs gitea, and a git checkout with its history"]
fn the_real_crates_are_released_published_and_used_from_a_clone() {
    let registry = Registry::start(10_000_000);
    let mut repo = Repo::empty();
    // As on Windows, where git checks a symbolic link out as a line of text.
    repo.run("git", &["clone", "--no-tags", "--config=core.symlinks=false", checkout().to_str().unwrap(), "."]);
    repo.run("git", &["switch", "--force-create", "release"]);
    repo.write("CHANGELOG.md", "## topq\n\n### Unreleased\n\n- A change.\n\n## collections\n\n### Unreleased\n");
    repo.commit();
    repo.xtask("release topq minor --execute");
    for lock in repo.run("git", &["ls-files", "*Cargo.lock"]).lines() {
        let manifest = lock.replace("Cargo.lock", "Cargo.toml");
        repo.run("cargo", &["update", "--workspace", "--locked", "--manifest-path", &manifest]);
    }

    registry.configure(&mut repo);
    for (option, prefix) in [("", ""), (" --prefix acme-", "acme-")] {
        repo.xtask(&format!("publish --registry loopback --execute{option}"));
        let tree = consume(&registry, &[&format!("{prefix}collections")], &repo.read("xtask/consumers/collections.rs"));
        for name in ["collections", "bucket-queue", "inf-array", "topq"] {
            let line = tree.lines().find(|line| line.contains(&format!(" {prefix}{name} v"))).expect(name);
            says(line, "(registry `loopback`)");
            assert_eq!(repo.read(&format!("crates/{name}/LICENSE-MIT")), repo.read("LICENSE-MIT"));
        }
    }
}
