//! `cargo xtask ci`: the list of checks, and what becomes of one that fails or cannot run.

mod consumers;
mod cross;
mod examples;
mod host;
mod soundness;

use std::path::Path;
use std::time::Instant;
use std::{env, fmt};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Cmd, Shell, cmd};

use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Run only these checks
    #[arg(value_name = "CHECK", ignore_case = true, conflicts_with = "full")]
    only: Vec<Check>,
    /// Add the slow checks, as before a release
    #[arg(long)]
    full: bool,
    /// Leave these checks out
    #[arg(long, value_name = "CHECK", value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    skip: Vec<Check>,
}

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, ValueEnum)]
enum Check {
    /// rustfmt, on all code
    Fmt,
    /// clippy with warnings denied, on all code that builds for this machine
    Clippy,
    /// rustdoc with warnings denied
    Doc,
    /// The README's test command
    Test,
    /// The integration tests of the crates with `unsafe`, under AddressSanitizer, without the long ones
    TestAsanQuick,
    /// Each crate with no features, and with each feature alone
    Features,
    /// The tour and the other examples that need no file
    Examples,
    /// pathfind and id_index on files from COLLECTIONS_DATA, against known results
    RealData,
    /// The crates, built for Cortex-M0
    CortexM,
    /// topq, built for a 16-bit chip
    Msp430,
    /// The two firmware programs, linted and run under QEMU
    Firmware,
    /// The tests of the benchmarks' workspace
    BenchTests,
    /// The checksums of every benchmark row
    BenchChecksums,
    /// (slow) The quick benchmark
    Bench,
    /// (slow) The GitHub workflow, under actionlint
    Workflow,
    /// (slow) With default features, the tests build and the documentation's examples pass
    DefaultFeatures,
    /// (slow) The tests in release mode
    TestRelease,
    /// (slow) The tests on a 32-bit target
    #[value(name = "test-32-bit")]
    Test32Bit,
    /// (slow) The tests on aarch64, under QEMU, without the long ones
    TestAarch64,
    /// (slow) All code, checked for Windows and macOS
    OtherSystems,
    /// (slow) All tests of the crates with `unsafe`, under AddressSanitizer
    TestAsan,
    /// (slow) The same tests, scaled down, under Miri with strict provenance: once with Stacked Borrows, once with Tree
    /// Borrows
    Miri,
    /// (slow) The tests on the stated rust-version
    RustVersion,
    /// (slow) The ignored tests
    TestIgnored,
    /// (slow) New projects that use the last commit, from .crate files and from a git URL
    Consumers,
}

impl Check {
    fn is_slow(self) -> bool {
        self >= Self::Bench
    }

    fn name(self) -> String {
        self.to_possible_value().expect("no check is hidden").get_name().to_owned()
    }

    /// Each check gets a shell of its own at the workspace root, to set variables in and move about.
    fn run(self, workspace: &Workspace) -> Result<()> {
        let sh = &Shell::new()?;
        sh.change_dir(&workspace.root);
        match self {
            Self::Fmt => host::fmt(sh),
            Self::Clippy => host::clippy(sh),
            Self::Doc => host::doc(sh),
            Self::Test => Ok(cmd!(sh, "cargo test --workspace --all-features").run()?),
            Self::TestAsanQuick => soundness::address_sanitizer_quick(sh, workspace),
            Self::Features => host::features(sh, workspace),
            Self::Examples => examples::without_files(sh),
            Self::RealData => examples::on_real_data(sh),
            Self::CortexM => cross::cortex_m(sh, workspace),
            Self::Msp430 => cross::msp430(sh),
            Self::Firmware => cross::firmware(sh),
            Self::BenchTests => host::bench_tests(sh),
            Self::BenchChecksums => Ok(sh.cmd(env::current_exe()?).args(["bench", "--check"]).run()?),
            Self::Bench => Ok(sh.cmd(env::current_exe()?).args(["bench", "--quick"]).run()?),
            Self::Workflow => host::workflow(sh),
            Self::DefaultFeatures => host::default_features(sh),
            Self::TestRelease => Ok(test_crates(sh, "cargo").args(["--tests", "--release"]).run()?),
            Self::Test32Bit => cross::test_32_bit(sh),
            Self::TestAarch64 => cross::test_aarch64(sh),
            Self::OtherSystems => cross::other_systems(sh),
            Self::TestAsan => soundness::address_sanitizer(sh, workspace),
            Self::Miri => soundness::miri(sh, workspace),
            Self::RustVersion => host::rust_version(sh, workspace),
            Self::TestIgnored => host::test_ignored(sh),
            Self::Consumers => consumers::run(sh, workspace),
        }
    }
}

/// Compiling the tests is most of a slow check, and these settings halve that.
const QUICK_BUILD: [(&str, &str); 3] =
    [("CARGO_INCREMENTAL", "0"), ("CARGO_PROFILE_TEST_DEBUG", "0"), ("CARGO_PROFILE_TEST_OPT_LEVEL", "1")];

/// Leaves out the tests that count steps or bytes over large inputs.
const LONG_TESTS: [&str; 2] = ["--skip=costs::", "--skip=memory::"];

/// The tests of the crates that users get.
fn test_crates(sh: &Shell, cargo: impl AsRef<Path>) -> Cmd<'_> {
    sh.cmd(cargo).args(["test", "--workspace", "--exclude", "xtask", "--all-features"]).envs(QUICK_BUILD)
}

/// The error of a check that cannot run here.
#[derive(Debug)]
enum Missing {
    /// Skipped on a desk, and a failure in CI.
    Tool(String),
    /// Skipped everywhere: the real data is other people's, and a runner need not have it.
    Data,
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tool(tool) => write!(f, "needs {tool}"),
            Self::Data => write!(f, "COLLECTIONS_DATA is not set"),
        }
    }
}

/// Stops a check unless `TOOL --version` works. A tool may be several words, as `cargo clippy` is.
fn require(sh: &Shell, tool: &str) -> Result<()> {
    let mut words = tool.split(' ');
    let probe = sh.cmd(words.next().unwrap_or(tool)).args(words).arg("--version");
    ensure!(probe.output().is_ok(), Missing::Tool(tool.to_owned()));
    Ok(())
}

pub(crate) fn run(args: Args) -> Result<()> {
    let workspace = Workspace::load()?;
    let in_ci = env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()));
    let checks = Check::value_variants().iter().filter(|check| {
        let asked = if args.only.is_empty() { args.full || !check.is_slow() } else { args.only.contains(check) };
        asked && !args.skip.contains(check)
    });

    let (mut summary, mut failed) = (Vec::new(), Vec::new());
    for check in checks {
        let (name, start) = (check.name(), Instant::now());
        eprintln!("\n== {name}");
        let outcome = match check.run(&workspace) {
            Ok(()) => "ok".to_owned(),
            Err(error) if is_skipped(&error, in_ci) => format!("skipped: {error}"),
            Err(error) => {
                failed.push(name.clone());
                format!("FAILED: {error:#}")
            }
        };
        summary.push(format!("{name:<16} {:>4} s  {outcome}", start.elapsed().as_secs()));
    }

    println!("\n{}", summary.join("\n"));
    ensure!(failed.is_empty(), "failed checks; run them alone with `cargo xtask ci {}`", failed.join(" "));
    Ok(())
}

fn is_skipped(error: &anyhow::Error, in_ci: bool) -> bool {
    match error.downcast_ref() {
        Some(Missing::Tool(_)) => !in_ci,
        Some(Missing::Data) => true,
        None => false,
    }
}
