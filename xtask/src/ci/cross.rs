//! The checks that build for another target.
//!
//! A target comes from `rustup target add`. Where that cannot work, `CROSS_RUSTC` names a rustc that has the standard
//! library's source, and the library is built along with the crates. rustup has no MSP430 target, so for that one the
//! source may also come from `rustup component add rust-src`.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::{LONG_TESTS, Missing, require, test_crates};
use crate::workspace::{FACADE, Workspace};

/// The two workspaces that build only for Cortex-M.
pub(super) const FIRMWARE: &str = "firmware";
pub(super) const FOOTPRINT: &str = "benches/topq/footprint";

const CORTEX_M: &str = "thumbv6m-none-eabi";
const MSP430: &str = "msp430-none-elf";
const X86_32: &str = "i686-unknown-linux-gnu";
const AARCH64: &str = "aarch64-unknown-linux-gnu";
const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const NEED_STD: [&str; 2] = ["std", "rayon"];

/// Makes the shell's cargo commands build for `target`, with at least these parts of the standard library.
fn aim_at(sh: &Shell, target: &str, libraries: &str) -> Result<()> {
    sh.set_var("CARGO_BUILD_TARGET", target);
    if !Path::new(&cmd!(sh, "rustc --print target-libdir --target {target}").read()?).exists() {
        let rustc = sh.var_os("CROSS_RUSTC").context(Missing::Tool(format!("`rustup target add {target}`")))?;
        build_libraries(sh, &rustc, libraries)?;
    }
    Ok(())
}

/// Makes the shell's cargo commands build these parts of the standard library, from the source that `rustc` has.
fn build_libraries(sh: &Shell, rustc: &OsStr, libraries: &str) -> Result<()> {
    let sysroot = cmd!(sh, "{rustc} --print sysroot").read()?;
    let source = Path::new(&sysroot).join("lib/rustlib/src/rust/library");
    ensure!(source.exists(), Missing::Tool("`rustup component add rust-src`".to_owned()));
    // clippy does not run that compiler, so it is told where the source is.
    sh.set_var("SYSROOT", sysroot);
    sh.set_var("RUSTC", rustc);
    sh.set_var("RUSTC_BOOTSTRAP", "1");
    sh.set_var("CARGO_UNSTABLE_BUILD_STD", libraries);
    // With another compiler, the usual directory would be rebuilt on every change between the two.
    sh.set_var("CARGO_TARGET_DIR", sh.current_dir().join("target/cross"));
    Ok(())
}

pub(super) fn cortex_m(sh: &Shell, workspace: &Workspace) -> Result<()> {
    aim_at(sh, CORTEX_M, "core,alloc")?;
    for krate in &workspace.crates {
        let name = &krate.name;
        let portable = krate.features.iter().map(String::as_str).filter(|feature| !NEED_STD.contains(feature));
        for features in [String::new(), portable.collect::<Vec<_>>().join(",")] {
            cmd!(sh, "cargo build --package {name} --no-default-features --features={features}").run()?;
        }
    }
    aim_at(sh, CORTEX_M, "core")?;
    Ok(cmd!(sh, "cargo build --package {FACADE} --no-default-features --features=topq,async,serde,defmt").run()?)
}

/// A 16-bit chip has no 32-bit atomics. A library needs no linker, so neither does this.
pub(super) fn msp430(sh: &Shell) -> Result<()> {
    sh.set_var("CARGO_BUILD_TARGET", MSP430);
    build_libraries(sh, &sh.var_os("CROSS_RUSTC").unwrap_or_else(|| "rustc".into()), "core")?;
    for features in ["", "async"] {
        cmd!(sh, "cargo build --release --package topq --features={features}").run()?;
    }
    Ok(())
}

pub(super) fn firmware(sh: &Shell) -> Result<()> {
    require(sh, "cargo clippy")?;
    aim_at(sh, CORTEX_M, "core")?;
    // The flags that benches/ configures would cost a second build of the standard library.
    sh.set_var("CARGO_ENCODED_RUSTFLAGS", "");
    for dir in [FIRMWARE, FOOTPRINT] {
        let _inside = sh.push_dir(dir);
        cmd!(sh, "cargo clippy --release --locked -- -D warnings").run()?;
    }

    if sh.var_os("CARGO_TARGET_THUMBV6M_NONE_EABI_RUNNER").is_none() {
        require(sh, "qemu-system-arm")?;
    }
    sh.change_dir(FIRMWARE);
    for program in ["embassy", "plain"] {
        let output = cmd!(sh, "cargo run --release --locked --bin {program}").read()?;
        println!("{output}");
        let finished = output.lines().last().is_some_and(|line| line.starts_with("ok:"));
        ensure!(finished, "the firmware `{program}` did not reach its end");
    }
    Ok(())
}

pub(super) fn test_32_bit(sh: &Shell) -> Result<()> {
    aim_at(sh, X86_32, "std")?;
    Ok(test_crates(sh, "cargo").arg("--tests").run()?)
}

/// Under emulation, one long test takes minutes. The workflow runs them all on a real processor.
pub(super) fn test_aarch64(sh: &Shell) -> Result<()> {
    let (linker, emulator) = ("aarch64-linux-gnu-gcc", "qemu-aarch64");
    [linker, emulator].into_iter().try_for_each(|tool| require(sh, tool))?;
    aim_at(sh, AARCH64, "std")?;
    sh.set_var("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
    sh.set_var("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", format!("{emulator} -L /usr/aarch64-linux-gnu"));
    Ok(test_crates(sh, "cargo").args(["--tests", "--", "--skip=model_tests::"]).args(LONG_TESTS).run()?)
}

/// Nothing is linked, so this needs no tool of those systems.
pub(super) fn other_systems(sh: &Shell) -> Result<()> {
    for target in OTHER_SYSTEMS {
        aim_at(sh, target, "std")?;
        cmd!(sh, "cargo check --workspace --all-targets --all-features").run()?;
    }
    Ok(())
}
