//! Parses the command line.

use std::env;

use anyhow::{Result, bail};
use clap::Parser;
use clap::error::{ContextKind, ErrorKind};

/// As [`Parser::parse`], but an unknown flag gets one line that lists the command's flags.
pub(crate) fn parse<C: Parser>() -> Result<C> {
    C::try_parse().or_else(|error| {
        let root = C::command();
        let command = env::args_os().nth(1).and_then(|name| root.find_subcommand(name));
        if let (ErrorKind::UnknownArgument, Some(command), Some(argument)) =
            (error.kind(), command, error.get(ContextKind::InvalidArg))
        {
            let flags: String =
                command.get_arguments().filter_map(|arg| arg.get_long()).map(|flag| format!("--{flag}, ")).collect();
            bail!("unexpected argument `{argument}`; the flags are {flags}--help");
        }
        error.exit()
    })
}
