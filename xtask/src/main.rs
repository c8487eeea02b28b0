//! The workspace's commands, run as `cargo xtask COMMAND`. Each has a module, and this file only dispatches.

use std::process::ExitCode;

use clap::Parser;

/// The workspace's commands.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {}

fn dispatch(command: Command) -> anyhow::Result<()> {
    match command {}
}

fn main() -> ExitCode {
    match Command::try_parse().map_err(anyhow::Error::from).and_then(dispatch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
