//! The checks that build for this machine.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::{Missing, consumers, cross, require, test_crates};
use crate::workspace::Workspace;

/// The program whose machine code a benchmark row measures. It is a workspace of its own.
const CODE_SIZE: &str = "benches/inf-array/footprint";

pub(super) fn fmt(sh: &Shell) -> Result<()> {
    require(sh, "cargo fmt")?;
    for dir in [".", "benches", cross::FIRMWARE, cross::FOOTPRINT, CODE_SIZE] {
        cmd!(sh, "cargo fmt --manifest-path {dir}/Cargo.toml --all --check").run()?;
    }
    let consumers = sh.read_dir(consumers::SOURCES)?;
    Ok(cmd!(sh, "rustfmt --edition 2024 --check {consumers...}").run()?)
}

pub(super) fn clippy(sh: &Shell) -> Result<()> {
    require(sh, "cargo clippy")?;
    cmd!(sh, "cargo clippy --workspace --all-targets --all-features --locked -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --manifest-path {CODE_SIZE}/Cargo.toml --target-dir target --locked -- -D warnings")
        .run()?;
    sh.change_dir("benches");
    // One of the peers, and our code around it, exists only with AVX2.
    let avx2 = r#"--config=target.'cfg(target_arch = "x86_64")'.rustflags = ["-Ctarget-feature=+avx2"]"#;
    Ok(cmd!(sh, "cargo clippy {avx2} --workspace --all-targets --all-features --locked -- -D warnings").run()?)
}

pub(super) fn bench_tests(sh: &Shell) -> Result<()> {
    // From there and in this profile, they share the build of `bench --check`.
    sh.change_dir("benches");
    Ok(cmd!(sh, "cargo test --profile checksums --workspace").run()?)
}

pub(super) fn doc(sh: &Shell) -> Result<()> {
    sh.set_var("RUSTDOCFLAGS", "-D warnings");
    // A link to an item behind a feature breaks only without that feature.
    cmd!(sh, "cargo doc --workspace --exclude xtask --no-deps").run()?;
    Ok(cmd!(sh, "cargo doc --workspace --no-deps --all-features").run()?)
}

pub(super) fn features(sh: &Shell, workspace: &Workspace) -> Result<()> {
    require(sh, "cargo clippy")?;
    for krate in &workspace.crates {
        let name = &krate.name;
        for feature in [""].into_iter().chain(krate.features.iter().map(String::as_str)) {
            cmd!(sh, "cargo clippy --package {name} --no-default-features --features={feature} -- -D warnings")
                .run()?;
        }
    }
    Ok(())
}

pub(super) fn default_features(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo check --workspace --all-targets").run()?;
    Ok(cmd!(sh, "cargo test --workspace --doc").run()?)
}

pub(super) fn workflow(sh: &Shell) -> Result<()> {
    require(sh, "actionlint")?;
    let workflows = sh.read_dir(".github/workflows")?;
    Ok(cmd!(sh, "actionlint {workflows...}").run()?)
}

pub(super) fn rust_version(sh: &Shell, workspace: &Workspace) -> Result<()> {
    let stated = workspace.crates.iter().filter_map(|krate| krate.rust_version.as_ref()).min();
    let stated = stated.map(|version| format!("{}.{}", version.major, version.minor)).context("no rust-version")?;
    let toolchain = match sh.var_os("OLDEST_RUST") {
        Some(dir) => PathBuf::from(dir),
        None => (cmd!(sh, "rustup run {stated} rustc --print sysroot").ignore_stderr().read().ok())
            .context(Missing::Tool(format!("`rustup toolchain install {stated}`, or its folder in OLDEST_RUST")))?
            .into(),
    };
    let [cargo, rustc, rustdoc] = ["cargo", "rustc", "rustdoc"].map(|tool| toolchain.join("bin").join(tool));
    let found = cmd!(sh, "{rustc} --version").read()?;
    ensure!(found.starts_with(&format!("rustc {stated}.")), "the rust-version is {stated}, but this is {found}");

    sh.set_var("RUSTC", rustc);
    sh.set_var("RUSTDOC", rustdoc);
    sh.set_var("CARGO_TARGET_DIR", "target/oldest-rust");
    cmd!(sh, "{cargo} check --package xtask --all-targets").run()?;
    Ok(test_crates(sh, cargo).run()?)
}

pub(super) fn test_ignored(sh: &Shell) -> Result<()> {
    ["git", "gitea", "valgrind"].into_iter().try_for_each(|tool| require(sh, tool))?;
    // `--tests`, because a doc example that is marked `ignore` is not meant to build.
    Ok(cmd!(sh, "cargo test --workspace --all-features --tests -- --ignored").run()?)
}
