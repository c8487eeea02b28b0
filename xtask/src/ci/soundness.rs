//! The tests of the crates that have `unsafe`, under tools that find undefined behaviour and leaks.

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::{LONG_TESTS, Missing, QUICK_BUILD};
use crate::workspace::{Workspace, selecting};

/// A test with this word in its name may leak.
const LEAKS_ON_PURPOSE: &str = "forget";

pub(super) fn address_sanitizer(sh: &Shell, workspace: &Workspace) -> Result<()> {
    use_address_sanitizer(sh)?;
    let tests = || cmd!(sh, "cargo test --tests --all-features").envs(QUICK_BUILD);
    run(sh, workspace, tests, &[], "ASAN_OPTIONS", ["detect_leaks=1", "detect_leaks=0"])
}

/// Optimising the instrumented tests takes minutes. This does without, and so without the model tests.
pub(super) fn address_sanitizer_quick(sh: &Shell, workspace: &Workspace) -> Result<()> {
    use_address_sanitizer(sh)?;
    let tests =
        || cmd!(sh, "cargo test --test * --all-features").envs(QUICK_BUILD).env("CARGO_PROFILE_TEST_OPT_LEVEL", "0");
    run(sh, workspace, tests, &LONG_TESTS, "ASAN_OPTIONS", ["detect_leaks=1", "detect_leaks=0"])
}

fn use_address_sanitizer(sh: &Shell) -> Result<()> {
    let libraries = sh.read_dir(cmd!(sh, "rustc --print target-libdir").read()?)?;
    let has_runtime = libraries.iter().any(|library| library.to_string_lossy().contains("_rt.asan."));
    ensure!(has_runtime, Missing::Tool("a Rust toolchain with the AddressSanitizer runtime".to_owned()));

    // Stable Rust ships the runtime too, and only the flag is unstable. So this needs no nightly toolchain.
    sh.set_var("RUSTC_BOOTSTRAP", "1");
    // Of all the places where cargo looks for flags, this one comes first. So no setting of the user's can replace it.
    sh.set_var("CARGO_ENCODED_RUSTFLAGS", "-Zsanitizer=address");
    // Naming the target keeps the flag away from build scripts and macros.
    sh.set_var("CARGO_BUILD_TARGET", cmd!(sh, "rustc --print host-tuple").read()?);
    sh.set_var("CARGO_TARGET_DIR", "target/asan");
    // Its frames are several times as large, and one that overflows the stack is reported as a fault in the heap.
    sh.set_var("RUST_MIN_STACK", "67108864");
    Ok(())
}

pub(super) fn miri(sh: &Shell, workspace: &Workspace) -> Result<()> {
    let has_miri = cmd!(sh, "rustup run nightly cargo miri --version").output().is_ok();
    ensure!(has_miri, Missing::Tool("`rustup toolchain install nightly --component miri,rust-src`".to_owned()));
    // Not the examples, which have no `unsafe`, and not rayon, whose threads outlive a test: to Miri that is a leak.
    let tests = || cmd!(sh, "rustup run nightly cargo miri test --lib --test * --features serde");
    // Without isolation, tests may use files and the system's randomness. Stacked Borrows is the default.
    for borrows in ["", " -Zmiri-tree-borrows"] {
        let strict = format!("-Zmiri-disable-isolation -Zmiri-strict-provenance{borrows}");
        run(sh, workspace, tests, &[], "MIRIFLAGS", [&strict, &format!("{strict} -Zmiri-ignore-leaks")])?;
    }
    Ok(())
}

/// Runs the tests in two parts, with `variable` set to `strict`, or to `lenient` for those that leak on purpose.
fn run<'a>(
    sh: &Shell,
    workspace: &Workspace,
    tests: impl Fn() -> Cmd<'a>,
    skips: &[&str],
    variable: &str,
    [strict, lenient]: [&str; 2],
) -> Result<()> {
    let mut crates = Vec::new();
    for krate in &workspace.crates {
        if !sh.read_file(krate.dir.join("src/lib.rs"))?.contains("#![forbid(unsafe_code)]") {
            crates.push(krate);
        }
    }
    let tests = || tests().args(selecting(crates.iter().copied())).arg("--").args(skips);
    tests().args(["--skip", LEAKS_ON_PURPOSE]).env(variable, strict).run()?;
    Ok(tests().arg(LEAKS_ON_PURPOSE).env(variable, lenient).run()?)
}
