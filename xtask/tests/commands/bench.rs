//! `cargo xtask bench` on suites that answer with fixed figures, so that no clock decides anything.

mod docs;
mod gate;
mod sweep;

use serde_json::Value;

use crate::fixture::{Repo, fixture, says};

const ROWS: &str = r#"
[[group]]
name = "read"
title = "Reads"
rows = ["ahead", "behind", "noisy", "real"]
targets = [{ limit.speedup = 1.5 }, { limit.held = 0.5, rows = ["ahead"] }, { limit.speedup = 1, mean = true }]
"#;

const PROFILE: &str = "[profile.checksums]\ninherits = 'release'\n";

/// Ours always takes 10 ns.
const SUITE: &str = r##"
fn main() {
    let Ok(job) = std::env::var("COLLECTIONS_BENCH_JOB") else {
        return println!("read/ahead\nread/behind\nread/noisy\nread/real");
    };
    let (peer, control) = match job {
        _ if job.contains("ahead") => (40, 10),
        _ if job.contains("behind") => (std::env::var("BEHIND_NS").map_or(5, |ns| ns.parse().unwrap()), 10),
        _ if job.contains("noisy") => std::env::var("LOUD").map_or((16, 12), |ns| (ns.parse().unwrap(), 90)),
        _ if std::env::var_os("FAIL").is_some() => panic!("wrong checksum"),
        _ => return println!(r#"{{"skipped":"no data"}}"#),
    };
    let [ours, peer] = [("ours", 10, 1000), ("Vec<T>", peer, 4000)].map(|(name, ns, held)| {
        let bytes = format!(r#"{{"held":{held},"peak":0,"allocated":0,"largest_realloc":0}}"#);
        format!(r#"{{"name":"{name}","ns":[{ns}],"bytes":{bytes}}}"#)
    });
    println!(r#"{{"measured":{{"contenders":[{ours},{peer}],"control":[{control}]}}}}"#);
}
"##;

impl Repo {
    /// Cuts the run off from the data and the step summary of whoever runs the tests.
    fn isolate_benchmarks(&mut self) {
        self.env.extend([("COLLECTIONS_DATA", String::new()), ("GITHUB_STEP_SUMMARY", String::new())]);
    }

    fn write_suite(&self, krate: &str, manifest: &str, rows: &str, source: &str) {
        self.write_crate(&format!("benches/{krate}"), &format!("bench-{krate}"), "0.0.0", manifest, "");
        self.write(&format!("benches/{krate}/rows.toml"), rows);
        self.write(&format!("benches/{krate}/src/main.rs"), source);
    }

    fn with_fixed_suites(mut self) -> Self {
        self.isolate_benchmarks();
        self.write(
            "benches/Cargo.toml",
            &format!("[workspace]\nresolver = '3'\nmembers = ['bucket-queue', 'topq']\n{PROFILE}"),
        );
        self.write_suite("bucket-queue", "", ROWS, SUITE);
        self.write_suite("topq", "", ROWS, SUITE);
        self.commit();
        self
    }
}

#[test]
fn a_run_reports_every_verdict_everywhere_and_survives_a_missed_target() {
    let mut repo = fixture!().with_fixed_suites();
    repo.write("summary.md", "An earlier step.\n");
    repo.env.push(("GITHUB_STEP_SUMMARY", "summary.md".into()));
    let output = repo.xtask("bench topq --quick");
    let page = repo.read("target/bench/report.md");
    for expected in [
        "`cargo xtask bench topq --quick` on",
        "Targets: 2 met, 1 missed, 2 inconclusive. Rows: 3 run, 1 skipped.",
        r"| Row | ours | Vec\<T> | Speed-up | Noise | Target | Result |",
        "| ahead | 10.0 | 40.0 | 4.00x | 0% | speed ≥ 1.50x fastest | met: 4.00x |",
        "| compactness ≥ 2.00x smallest | met: 4.00x |",
        "| behind | 10.0 | 5.00 | 0.500x | 0% | speed ≥ 1.50x fastest | MISSED: 0.500x |",
        "| 20% | speed ≥ 1.50x fastest | inconclusive: 1.60x |",
        "| skipped: no data |",
        "| inconclusive: 1.47x over 3 of 4 rows |",
        "| ahead | 1,000 | 4,000 | 4.00x |",
    ] {
        says(&page, expected);
    }
    assert!(output.contains(&page) && output.contains("topq/read/noisy") && !output.contains("bucket-queue"));
    assert_eq!(repo.read("summary.md"), format!("An earlier step.\n{page}"));

    let json: Value = serde_json::from_str(&repo.read("target/bench/report.json")).unwrap();
    let behind = &json[0]["groups"][0]["rows"][1];
    assert_eq!((&behind["speedup"], &behind["checks"][0]["verdict"]), (&0.5.into(), &"missed".into()));

    repo.write("benches/topq/rows.toml", &format!("{ROWS}counts = 'Nodes'"));
    let output = repo.xtask("bench --filter topq/read/n");
    says(&output, "Rows: 1 run, 0 skipped.");
    says(&output, r"| Nodes | ours | Vec\<T> | Peer over ours |");
}

#[test]
fn a_failed_row_or_one_that_is_not_declared_fails_the_run() {
    let mut repo = fixture!().with_fixed_suites();
    repo.env.push(("FAIL", "1".into()));
    let output = repo.xtask_fails("bench topq");
    says(&output, "wrong checksum");
    says(&output, "error: row read/real failed");

    repo.write("benches/topq/rows.toml", &ROWS.replace(r#""noisy", "#, ""));
    says(&repo.xtask_fails("bench topq"), "row topq/read/noisy is in the suite's code, but not in its rows.toml");
}

#[test]
fn a_check_fails_as_a_run_does_and_keeps_no_figures() {
    let mut repo = fixture!().with_fixed_suites();
    says(&repo.xtask("ci bench-checksums"), "topq: 3 rows checked, 1 skipped");
    says(&repo.xtask_fails("bench topq --saved"), "no figures are saved");

    repo.env.push(("FAIL", "1".into()));
    says(&repo.xtask_fails("ci bench-checksums"), "error: row read/real failed");
    repo.write("benches/topq/rows.toml", &ROWS.replace("limit.held = 0.5", "limit.held = 0.5, against = 'typo'"));
    says(&repo.xtask_fails("bench topq --check"), r#"no contender is named "typo""#);
}

#[test]
fn bad_input_gets_one_line_with_the_choices_before_anything_is_built() {
    let mut repo = fixture!().with_fixed_suites();
    repo.run("git", &["tag", "topq-v0.3.0"]);
    let refused = |repo: &Repo, args, parts: [&str; 2]| {
        let output = repo.xtask_fails(args);
        assert!(output.lines().count() == 1 && parts.iter().all(|part| output.contains(part)), "{args}: {output}");
        assert_eq!(repo.run("git", &["status", "--porcelain", "--ignored"]), "");
    };
    refused(&repo, "bench heap", ["\"heap\"", "bucket-queue, topq"]);
    refused(&repo, "bench topq --filter write", ["\"write\"", "topq/read"]);
    refused(&repo, "bench --against yesterday", ["\"yesterday\"", "topq-v0.3.0"]);
    refused(&repo, "bench --against=--all", ["\"--all\"", "topq-v0.3.0"]);
    refused(&repo, "bench --fast", ["--fast", "--update-docs"]);
    repo.env.push(("COLLECTIONS_DATA", "nowhere".into()));
    refused(&repo, "bench", ["COLLECTIONS_DATA", "\"nowhere\""]);
}

#[cfg(unix)]
#[test]
fn without_valgrind_the_gate_says_how_to_get_it() {
    let mut repo = fixture!().with_fixed_suites();
    let only_git = repo.scratch.path().join("bin");
    std::fs::create_dir(&only_git).unwrap();
    std::os::unix::fs::symlink(repo.run("sh", &["-c", "command -v git"]).trim(), only_git.join("git")).unwrap();
    repo.env.push(("PATH", only_git.display().to_string()));
    repo.refuses("bench --against HEAD", "apt-get install valgrind");
}
