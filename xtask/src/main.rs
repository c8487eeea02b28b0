//! The workspace's commands, run as `cargo xtask COMMAND`. Each has a module, and this file only dispatches.

mod bench;
mod ci;
mod edit;
mod git;
mod publish;
mod release;
mod staging;
mod usage;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// The workspace's commands.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Measure the crates beside their peers, or against a commit
    Bench(bench::Args),
    /// Run the checks that CI runs
    Ci(ci::Args),
    /// Upload the crates that a private registry lacks
    Publish(publish::Args),
    /// Bump, verify, commit and tag one crate
    Release(release::Args),
}

fn dispatch(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Bench(args) => bench::run(args),
        Command::Ci(args) => ci::run(args),
        Command::Publish(args) => publish::run(args),
        Command::Release(args) => release::run(args),
    }
}

fn main() -> ExitCode {
    match usage::parse().and_then(dispatch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
