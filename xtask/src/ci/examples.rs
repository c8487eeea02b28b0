//! Runs the examples. Each exits non-zero on an answer that it can tell is wrong.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::Missing;

/// The quicker Moving AI maps, which cover its dialects, and the number of problems for each.
const MAPS: [(&str, u32); 5] =
    [("arena", 160), ("ht_chantry", 470), ("den520d", 888), ("Berlin_0_256", 930), ("AR0011SR", 1280)];

/// Nodes reached, the farthest distance and the sum of distances, from an independent Dijkstra on a binary heap.
const ROADS: [(&str, [u64; 3]); 3] = [
    ("rome99", [3_353, 69_102, 116_006_476]),
    ("bremen_time", [33_284, 18_320_908, 29_747_833_870]),
    ("USA-road-d.NY", [264_346, 1_440_081, 186_686_642_878]),
];

/// Count, length and first hole, from an independent script.
const IDS: [(&str, [u64; 3]); 5] = [
    ("census-income", [180_672, 199_523, 5]),
    ("wikileaks", [20_280, 1_349_829, 0]),
    ("uscensus2000", [2_755, 36_911_884, 0]),
    ("unicode", [34_924, 1_114_110, 888]),
    ("osm-monaco", [180_118, 4_035_273_180, 0]),
];

pub(super) fn without_files(sh: &Shell) -> Result<()> {
    // As the README has it.
    cmd!(sh, "cargo run --quiet --release --example tour").run()?;
    for name in ["reorder", "sieve", "scheduler", "velocity_mux", "tokio_mux"] {
        example(sh, name).run()?;
    }
    Ok(())
}

pub(super) fn on_real_data(sh: &Shell) -> Result<()> {
    let data = PathBuf::from(sh.var_os("COLLECTIONS_DATA").filter(|dir| !dir.is_empty()).context(Missing::Data)?);
    for (map, problems) in MAPS {
        let expected = format!("{problems} of {problems} lengths match");
        expect(example(sh, "pathfind"), &data.join(format!("grids/{map}.map")), &[expected])?;
    }
    for (graph, [nodes, farthest, sum]) in ROADS {
        let expected =
            [format!("nodes reached: {nodes}"), format!("farthest: {farthest}"), format!("sum of distances: {sum}")];
        expect(example(sh, "pathfind"), &data.join(format!("roads/{graph}.gr")), &expected)?;
    }
    for (set, [count, length, hole]) in IDS {
        let expected = [format!("count {count}"), format!("length {length}"), format!("first hole {hole}")];
        expect(example(sh, "id_index"), &data.join(format!("ids/{set}.txt")), &expected)?;
    }
    Ok(())
}

/// Built as the tests are, which saves a release build of every dev-dependency.
fn example<'a>(sh: &'a Shell, name: &str) -> Cmd<'a> {
    cmd!(sh, "cargo run --quiet --profile test --all-features --example {name} --")
}

fn expect(example: Cmd<'_>, file: &Path, phrases: &[String]) -> Result<()> {
    let output = example.arg(file).ignore_status().output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    print!("{}{text}", String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{}: the example ended with {}", file.display(), output.status);
    for phrase in phrases {
        ensure!(holds(&text, phrase), "{}: expected `{phrase}`", file.display());
    }
    Ok(())
}

/// Whether the phrase is there in whole words, whatever the spacing.
fn holds(text: &str, phrase: &str) -> bool {
    let [text, phrase] = [text, phrase].map(|words| Vec::from_iter(words.split_whitespace()));
    text.windows(phrase.len()).any(|window| window == phrase)
}

#[cfg(test)]
mod tests {
    use super::holds;

    #[test]
    fn a_number_must_match_whole() {
        assert!(holds("count:   335\nlength: 7", "count: 335"));
        assert!(!holds("count: 3353", "count: 335"));
        assert!(!holds("1160 of 160", "160 of 160"));
    }
}
