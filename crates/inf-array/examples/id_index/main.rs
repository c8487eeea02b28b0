//! Loads a list of ids, and shows what an `InfArray` of them costs beside a `BTreeMap`.
//!
//! ```text
//! cargo run --release --example id_index -- FILE
//! ```

mod file;
#[cfg(test)]
mod file_tests;
mod list;
mod memory;
mod number;

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs;
use std::io::{Write as _, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use inf_array::InfArray;

use crate::file::Format;

/// Loads a list of ids, and shows what an InfArray of them costs beside a BTreeMap.
#[derive(Parser)]
#[command(name = "id_index")]
struct Args {
    /// Decimal ids in any order, as UTF-8 or UTF-16 text. They are separated by commas, semicolons or white space, or
    /// are one column of a table with a header row
    file: PathBuf,
    #[command(flatten)]
    format: Format,
}

fn main() -> ExitCode {
    let args = Args::parse();
    if let Err(error) = run(&args) {
        eprintln!("error: {}: {error:#}", args.file.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(args: &Args) -> Result<()> {
    let (ids, header) = file::read(&fs::read(&args.file)?, &args.format)?;
    if let Some(header) = header {
        eprintln!("note: reading the ids under `{}`", number::shown(&header));
    }
    Ok(stdout().write_all(summary(&ids)?.as_bytes())?)
}

fn summary(ids: &[u64]) -> Result<String> {
    ensure!(!ids.is_empty(), "there are no ids in it");
    // Each id maps to its place in the file.
    let array = InfArray::from_iter(ids.iter().copied().zip(0u64..));
    let map = BTreeMap::from_iter(ids.iter().copied().zip(0u64..));
    ensure!(array.iter().eq(map.iter().map(|(&id, place)| (id, place))), "the array and the map differ");
    let first_gap = (0..).zip(map.keys()).find(|&(rank, &id)| rank != id).map(|(rank, _)| rank);
    ensure!(array.first_hole() == first_gap, "the array and the map disagree on the first hole");

    let repeats = match ids.len() - map.len() {
        0 => String::new(),
        1 => " (and 1 repeat)".into(),
        repeats => format!(" (and {repeats} repeats)"),
    };
    let (count, len) = (array.count(), array.len());
    let hole = array.first_hole().map_or("none".into(), |hole| hole.to_string());
    let mut text = format!("count       {count}{repeats}\nlength      {len}\nfirst hole  {hole}\n\n");
    writeln!(text, "bytes per u64 value  InfArray  BTreeMap")?;
    for cost in memory::compare(Vec::from_iter(map)) {
        writeln!(text, "{:<19}  {:>8.1}  {:>8.1}", cost.build, cost.array, cost.map)?;
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::{Args, summary};
    use crate::number::Thousands;

    #[test]
    fn the_summary_counts_each_id_once() {
        let text = summary(&[9, 0, 1, 9]).unwrap();
        assert!(text.starts_with("count       3 (and 1 repeat)\nlength      10\nfirst hole  2\n"), "{text}");
        assert_eq!(summary(&[]).unwrap_err().to_string(), "there are no ids in it");
        assert!(summary(&[1, 0]).unwrap().contains("first hole  none\n"));
    }

    #[test]
    fn the_options_are_those_that_the_messages_name() {
        let args = Args::try_parse_from(["id_index", "ids.csv", "--thousands", "Comma", "--column", "key"]).unwrap();
        assert_eq!((args.format.thousands, args.format.column.as_deref()), (Some(Thousands::Comma), Some("key")));
        assert!(Args::try_parse_from(["id_index"]).is_err());
    }
}
