//! Groups with `sweep = true`, whose rows are known only to the binary.

use crate::fixture::{Repo, fixture, says};

const ROWS: &str = r#"
group = [
    { name = "read", title = "Reads", rows = ["ahead", "noisy"] },
    { name = "sweep", title = "Every call", sweep = true },
    { name = "growth", title = "Calls with no twin", sweep = true },
]
"#;

/// Each row has our time, and then any peer's.
const SUITE: &str = r##"
const ROWS: [(&str, &[u32]); 8] = [
    ("read/ahead", &[10, 40]),
    ("read/noisy", &[10, 40]),
    ("sweep/push/dense/10", &[10, 40]),
    ("sweep/push/tied/10", &[40, 10]),
    ("sweep/pop/dense/10", &[20, 10]),
    ("sweep/clear/dense/1000", &[500, 100]),
    ("growth/Queue::rank/1000", &[10]),
    ("growth/Queue::rank/100000", &[30]),
];

fn main() {
    let Ok(job) = std::env::var("COLLECTIONS_BENCH_JOB") else {
        return ROWS.iter().for_each(|(name, _)| println!("{name}"));
    };
    let (name, times) = ROWS.iter().find(|(name, _)| job.contains(&format!("{name:?}"))).unwrap();
    assert!(job.contains("Check") || job.contains("Brief") != name.starts_with("read/"), "{job}");
    let bytes = r#"{"held":1,"peak":0,"allocated":0,"largest_realloc":0}"#;
    let figures = times.iter().zip(["ours", "Vec<T>"]);
    let figures = Vec::from_iter(figures.map(|(ns, name)| format!(r#"{{"name":"{name}","ns":[{ns}],"bytes":{bytes}}}"#)));
    println!(r#"{{"measured":{{"contenders":[{}],"control":[{}]}}}}"#, figures.join(","), times[0]);
}
"##;

fn with_sweeps(repo: Repo) -> Repo {
    let repo = repo.with_manual();
    repo.write_suite("topq", "", ROWS, SUITE);
    repo
}

#[test]
fn the_report_starts_with_the_slow_rows_and_the_manual_adds_only_a_line_for_each_call() {
    let repo = with_sweeps(fixture!());
    let report = repo.xtask("bench topq --update-docs");
    let page = repo.read("docs/benchmarks/topq.md");
    for text in [&report, &page] {
        says(text, "Of the 4 rows of the sweep that have a twin in std, 2 take over twice its time.");
        says(
            text,
            "| sweep/clear/dense/1000 | 500 | 100 | 0.200x | 0% | yes | | sweep/push/tied/10 | 40.0 | 10.0 | 0.250x | 0% | |",
        );
        says(text, "| push | 2 | 1.00x | 0.250x | 4.00x | tied/10 |");
        says(text, "| Queue::rank | 10.0 | 30.0 | 3.00x | 1000, 100000 |");
    }
    assert!(report.find("take over twice") < report.find("### Reads"));
    assert!(report.contains("| push/dense/10") && !page.contains("push/dense/10"));
    says(&repo.read("README.md"), "in none of 2 cases. In a sweep of every call, [2 of 4 cases]");

    repo.xtask("bench topq --saved --update-docs");
    assert_eq!(repo.read("docs/benchmarks/topq.md"), page);
}

#[test]
fn a_filter_reaches_a_sweep_by_its_name_and_a_check_covers_it() {
    let repo = with_sweeps(fixture!());
    says(&repo.xtask("bench topq --check"), "topq: 8 rows checked");
    says(&repo.xtask("bench --filter sweep/push"), "Rows: 2 run");
    says(&repo.xtask("bench --filter grow"), "Rows: 2 run");
    says(&repo.xtask_fails("bench --filter sweep/shove"), "no row of that sweep matches");
    says(&repo.xtask_fails("bench --filter push"), "topq/sweep");

    repo.write("benches/topq/rows.toml", &ROWS.replace("\n]", "\n{ name = 'lost', title = '', sweep = true }]"));
    says(&repo.xtask_fails("bench topq"), "the sweep topq/lost/ is in the suite's rows.toml, but not in its code");
}
