//! Runs the examples as the manual tells a user to. Each exits non-zero on an answer that it can tell is wrong.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::Missing;

pub(super) fn without_files(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo run --release --example tour").run()?)
}

pub(super) fn on_real_data(sh: &Shell) -> Result<()> {
    sh.var_os("COLLECTIONS_DATA").context(Missing::Data)?;
    anyhow::bail!("the examples are not there yet")
}
