//! Loads a list of ids, and shows what an `InfArray` of them costs beside a `BTreeMap`.
//!
//! ```text
//! cargo run --release --example id_index -- FILE
//! ```
//!
//! The file has decimal ids in any order, separated by commas, semicolons or white space.

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use inf_array::{InfArray, MAX_LEN};

const USAGE: &str = "usage: id_index FILE\n\nFILE has decimal ids, separated by commas, semicolons or white space.";

fn main() -> ExitCode {
    let args: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    match &args[..] {
        [flag] if flag == Path::new("--help") || flag == Path::new("-h") => println!("{USAGE}"),
        [file] => {
            if let Err(error) = report(file) {
                eprintln!("error: {}: {error:#}", file.display());
                return ExitCode::FAILURE;
            }
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn report(file: &Path) -> Result<()> {
    let ids = parse(&fs::read_to_string(file)?)?;

    // Each id maps to its place in the file.
    let (array, array_bytes) = weigh::<InfArray<u64>>(&ids);
    let (map, map_bytes) = weigh::<BTreeMap<u64, u64>>(&ids);
    ensure!(array.iter().eq(map.iter().map(|(&id, place)| (id, place))), "the array and the map differ");
    let first_gap = (0..).zip(map.keys()).find(|&(rank, &id)| rank != id).map(|(rank, _)| rank);
    ensure!(array.first_hole() == first_gap, "the array and the map disagree on the first hole");

    let (count, len) = (array.count(), array.len());
    let repeats = ids.len() - map.len();
    let repeats = if repeats > 0 { format!(" (and {repeats} repeats)") } else { String::new() };
    let hole = array.first_hole().map_or("none".into(), |hole| hole.to_string());
    let [ours, theirs] = [array_bytes, map_bytes].map(|bytes| bytes as f64 / count as f64);
    let summary = format!(
        "count       {count}{repeats}\n\
         length      {len}\n\
         first hole  {hole}\n\
         bytes per u64 value: InfArray {ours:.1}, BTreeMap {theirs:.1}\n"
    );
    stdout().write_all(summary.as_bytes())?;
    Ok(())
}

/// Builds a collection one insert at a time, and counts the bytes that it holds.
fn weigh<C: Default + Extend<(u64, u64)>>(ids: &[u64]) -> (C, i64) {
    let mut collection = C::default();
    let bytes = allocation_counter::measure(|| collection.extend(ids.iter().copied().zip(0..))).bytes_current;
    (collection, bytes)
}

fn parse(text: &str) -> Result<Vec<u64>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut ids = Vec::new();
    for (line, number) in text.split(['\n', '\r']).zip(1..) {
        for field in line.split([',', ';']) {
            ensure!(
                field.len() == line.len() || !looks_grouped(field),
                "line {number}: `{:.40}` could be one id or several: remove the spaces, or put commas there",
                field.trim()
            );
            for word in field.split_ascii_whitespace().filter(|word| !word.trim_matches('"').is_empty()) {
                ids.push(parse_id(word).with_context(|| format!("line {number}"))?);
            }
        }
    }
    ensure!(!ids.is_empty(), "there are no ids in it");
    Ok(ids)
}

/// Whether a field between commas reads like `1 234 567`.
fn looks_grouped(field: &str) -> bool {
    let Some((first, rest)) = field.trim().split_once(' ') else { return false };
    first.len() <= 3 && rest.split(' ').all(|group| group.len() == 3)
}

fn parse_id(word: &str) -> Result<u64> {
    // Quotes must close within the word, or "1,234" would pass for two ids.
    let digits = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(word);
    match digits.parse() {
        Ok(id) if id < MAX_LEN => Ok(id),
        _ => bail!(
            "`{:.40}` is not an id: expected a whole number from 0 to {}",
            word.escape_debug().to_string(),
            MAX_LEN - 1
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn separators_quotes_and_line_ends_make_no_difference() {
        for text in ["7,1,30", "7 1\t30\n", "\u{feff}7;1;30;\r\n\r\n", "7\r1\r30", "\"7\",\"\", \"1\"\n,,\n030"] {
            assert_eq!(parse(text).unwrap(), [7, 1, 30], "{text:?}");
        }
    }

    #[test]
    fn a_bad_id_is_named_with_its_line() {
        for word in ["id", "-1", "1.5", "1e3", "18446744073709551615", "18446744073709551616"] {
            let message = format!("{:#}", parse(&format!("1\r\n2,{word}\r\n")).unwrap_err());
            assert!(message.starts_with(&format!("line 2: `{word}` is not an id")), "{message}");
        }
        assert!(parse("\"1,234\"").is_err());
        assert!(parse("5;1 234").unwrap_err().to_string().contains("`1 234` could be one id or several"));
        assert_eq!(parse(" ,\n").unwrap_err().to_string(), "there are no ids in it");
    }
}
