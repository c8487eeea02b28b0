use crate::fixture::{Repo, fixture, says};

fn tags_at_head(repo: &Repo) -> String {
    repo.run("git", &["tag", "--points-at", "HEAD"])
}

#[test]
fn without_execute_it_prints_the_plan_and_changes_nothing() {
    let repo = fixture!();
    let before = repo.state();
    let plan = repo.xtask("release topq minor");
    says(&plan, "topq 0.3.0 -> 0.4.0 (first release), tag topq-v0.4.0 - News of topq.");
    says(&plan, "collections 0.1.0 -> 0.2.0");
    assert_eq!(repo.state(), before);
}

#[test]
fn a_release_moves_one_crate_and_the_facade_in_every_file() {
    let repo = fixture!();
    repo.xtask("release topq minor --execute");

    assert_eq!(repo.run("git", &["log", "--format=%s"]), "Release topq 0.4.0 and collections 0.2.0\nWork\n");
    assert_eq!(tags_at_head(&repo), "collections-v0.2.0\ntopq-v0.4.0\n");
    assert_eq!(repo.run("git", &["status", "--porcelain", "--ignored"]), "");
    says(&repo.read("Cargo.toml"), r#"topq = { version = "0.4.0", path = "crates/topq" } # ours"#);
    says(&repo.read("crates/bucket-queue/Cargo.toml"), r#"version = "0.1.0""#);
    for manifest in ["Cargo.toml", "benches/Cargo.toml"] {
        says(&repo.run("cargo", &["tree", "--locked", "--manifest-path", manifest]), "topq v0.4.0");
    }

    let changelog = repo.read("CHANGELOG.md");
    let date = &changelog.split_once("0.4.0 - ").unwrap().1[..10];
    humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).unwrap();
    let expected = format!(
        "# Changelog\n\n## bucket-queue\n\n### Unreleased\n\n- News of bucket-queue.\n\n\
         ## topq\n\n### Unreleased\n\n### 0.4.0 - {date}\n\n- News of topq.\n\n\
         ## collections\n\n### Unreleased\n\n### 0.2.0 - {date}\n\n- News of the facade.\n\
         - Requires topq 0.4.0, a breaking change.\n"
    );
    assert_eq!(changelog, expected);
}

#[test]
fn first_releases_keep_their_versions_and_later_ones_follow_them() {
    let repo = fixture!();
    repo.xtask("release topq 0.3.0 --execute");
    assert_eq!(tags_at_head(&repo), "topq-v0.3.0\n");
    repo.xtask("release collections 0.1.0 --execute");
    assert_eq!(tags_at_head(&repo), "collections-v0.1.0\n");

    repo.change("topq", "pub fn answer() -> u32 { 22 }");
    let status = repo.xtask("release");
    says(&status, "bucket-queue 0.1.0 none never released");
    says(&status, "topq 0.3.0 topq-v0.3.0 changed");
    says(&status, "collections 0.1.0 collections-v0.1.0 unchanged");

    let output = repo.xtask("release topq patch --execute");
    says(&output, "The bump of topq is not checked: cargo-semver-checks is not installed.");
    assert_eq!(tags_at_head(&repo), "collections-v0.1.1\ntopq-v0.3.1\n");
    says(&repo.xtask("release"), "topq 0.3.1 topq-v0.3.1 unchanged");
    repo.write("crates/topq/src/new.rs", "");
    says(&repo.xtask("release"), "topq 0.3.1 topq-v0.3.1 changed");
}

#[test]
fn the_facade_is_a_prerelease_until_the_last_member_is_finished() {
    let mut repo = fixture!();
    repo.move_to_clone(&[]);
    let release = |name: &str, bump: &str, tags: &str| {
        repo.change(name, &repo.read(&format!("crates/{name}/src/lib.rs")));
        repo.xtask(&format!("release {name} {bump} --execute"));
        says(&tags_at_head(&repo), tags);
    };
    release("topq", "0.4.0-rc.1", "collections-v0.2.0-rc.1 topq-v0.4.0-rc.1");
    release("bucket-queue", "patch", "bucket-queue-v0.1.1 collections-v0.2.0-rc.2");
    release("bucket-queue", "0.2.0-rc.1", "bucket-queue-v0.2.0-rc.1 collections-v0.2.0-rc.3");
    release("topq", "0.4.0", "collections-v0.2.0-rc.4 topq-v0.4.0");
    repo.refuses("release collections 0.2.0 --execute", "while it requires bucket-queue 0.2.0-rc.1");
    release("collections", "patch", "collections-v0.2.0-rc.5");
    release("bucket-queue", "minor", "bucket-queue-v0.2.0 collections-v0.2.0");
    assert_eq!(tags_at_head(&repo), "bucket-queue-v0.2.0\ncollections-v0.2.0\n");
}

#[test]
fn a_shallow_clone_is_refused_until_it_has_the_history() {
    let mut repo = fixture!();
    repo.run("git", &["tag", "topq-v0.3.0"]);
    repo.change("topq", "pub fn answer() -> u32 { 22 }");
    repo.move_to_clone(&["--depth=1"]);
    for command in ["release", "release topq 0.3.0 --execute", "publish --registry unconfigured"] {
        repo.refuses(command, "this is a shallow clone");
    }
    repo.run("git", &["fetch", "--unshallow", "--tags"]);
    says(&repo.xtask("release"), "topq 0.3.0 topq-v0.3.0 changed");
}

#[test]
fn a_detached_head_can_be_looked_at_but_not_released() {
    let mut repo = fixture!();
    repo.move_to_clone(&[]);
    repo.run("git", &["switch", "--detach"]);
    says(&repo.xtask("release"), "topq 0.3.0 none");
    repo.refuses("release topq patch", "HEAD is detached");
    repo.refuses("release topq patch --execute", "HEAD is detached");
}

#[test]
fn each_refusal_names_its_cause() {
    let repo = fixture!();
    repo.refuses(
        "release heap patch --execute",
        "unknown crate `heap`; the crates are bucket-queue, topq, collections",
    );
    repo.refuses("release xtask patch --execute", "unknown crate `xtask`");
    repo.refuses("release topq 0.2.9 --execute", "topq would go backwards, from 0.3.0 to 0.2.9");
    repo.refuses("release topq next --execute", "expected major, minor, patch or a version");
    repo.refuses("release topq --execute", "<BUMP>");

    repo.run("git", &["tag", "topq-v0.3.0"]);
    repo.refuses("release topq 0.3.0 --execute", "the tag topq-v0.3.0 already exists");
    repo.run("git", &["tag", "collections-v0.1.1"]);
    repo.refuses("release topq patch --execute", "the tag collections-v0.1.1 already exists");

    repo.write("CHANGELOG.md", &repo.read("CHANGELOG.md").replace("- News of topq.", ""));
    repo.refuses("release topq minor --execute", "the working tree is dirty; commit or stash these first: M CHANGELOG");
    repo.commit();
    repo.refuses("release topq minor --execute", "the Unreleased section of topq in CHANGELOG.md is empty");
    repo.write("notes.txt", "untracked");
    repo.refuses("release bucket-queue minor --execute", "?? notes.txt");
}

#[test]
fn a_file_missing_from_the_package_stops_the_release() {
    let repo = fixture!();
    repo.write("crates/topq/answer.txt", "21");
    let source = r#"pub fn answer() -> u32 { include!("../answer.txt") }"#;
    repo.write_crate("crates/topq", "topq", "0.3.0", "exclude = ['answer.txt']\n", source);
    repo.commit();
    repo.refuses("release topq patch --execute", "nothing was released: the packages do not build");
}

#[test]
fn the_facade_is_verified_against_the_member_as_it_is_now() {
    let repo = fixture!();
    repo.xtask("release bucket-queue 0.1.0 --execute");
    repo.change("topq", "pub fn renamed() {}");
    repo.refuses("release collections 0.1.0 --execute", "cannot find function `answer` in crate `topq`");
}

#[test]
fn a_failure_at_the_second_tag_takes_back_the_first() {
    let repo = fixture!();
    // Git keeps tags as files, so it cannot create one that is another's directory.
    repo.run("git", &["tag", "collections-v0.1.1/in-the-way"]);
    repo.refuses("release topq patch --execute", "nothing was released: git tag failed");
}

#[test]
fn a_failure_to_commit_leaves_all_as_it_was() {
    let repo = fixture!();
    repo.run("git", &["config", "user.name", ""]);
    repo.refuses("release topq patch --execute", "nothing was released: git commit failed");
}

#[test]
fn windows_line_ends_are_kept() {
    let repo = fixture!();
    let files = ["CHANGELOG.md", "Cargo.toml", "crates/topq/Cargo.toml"];
    files.iter().for_each(|file| repo.write(file, &repo.read(file).replace('\n', "\r\n")));
    repo.commit();
    repo.xtask("release topq patch --execute");
    for text in files.map(|file| repo.read(file)) {
        says(&text, "0.3.1");
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count(), "{text:?}");
    }
}

#[cfg(unix)]
#[test]
fn cargo_semver_checks_is_given_the_last_tag_and_its_verdict_counts() {
    use std::os::unix::fs::symlink;

    let mut repo = fixture!();
    repo.run("git", &["tag", "topq-v0.3.0"]);
    // A stand-in that prints its arguments and rejects every bump. Cargo runs `cargo-X X ARGS`, here `sh X ARGS`.
    repo.write("stand-in.sh", "echo \"$@\"; test \"$1\" = --version\n");
    repo.commit();
    let bin = repo.scratch.path().join("cargo/bin");
    std::fs::create_dir_all(&bin).unwrap();
    symlink("/bin/sh", bin.join("cargo-stand-in.sh")).unwrap();
    repo.env.push(("CARGO_ALIAS_SEMVER_CHECKS", "stand-in.sh".into()));

    repo.refuses("release topq patch --execute", "--package topq --baseline-rev topq-v0.3.0");
    repo.refuses("release topq patch --execute", "cargo-semver-checks does not accept this bump of topq");
}
