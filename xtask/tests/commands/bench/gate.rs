//! `--against`, with the real harness under the real callgrind.

use std::fs;

use serde_json::Value;

use crate::fixture::{Repo, checkout, says};

const ROWS: &str = "[[group]]\nname = 'g'\ntitle = 'G'\nrows = ['sum', 'build', 'later']\n";

const MANIFEST: &str = "
[features]
default = ['old', 'later']
old = []
later = ['topq/later']

[dependencies]
harness.workspace = true
topq.path = '../../crates/topq'
";

const SUITE: &str = r#"
fn main() -> std::process::ExitCode {
    harness::main(|suite| {
        let mut row = |name, work: fn() -> u64| suite.row(name, move |b| b.ops(1).fresh("ours", || (), |_| work()).run());
        #[cfg(feature = "old")]
        row("g/sum", topq::sum);
        #[cfg(feature = "old")]
        row("g/build", topq::build);
        #[cfg(feature = "later")]
        row("g/later", topq::later);
    })
}
"#;

const LATER: &str = "pub fn later() -> u64 { 7 }";

/// A suite whose crate the first commit lacks.
const OTHER_ROWS: &str = "[[group]]\nname = 'g'\ntitle = 'G'\nrows = ['size']\n";
const OTHER_MANIFEST: &str = "[dependencies]\nharness.workspace = true\ninf-array.path = '../../crates/inf-array'\n";
const OTHER_SUITE: &str = r#"
fn main() -> std::process::ExitCode {
    harness::main(|suite| suite.row("g/size", |b| b.ops(1).reused("ours", || (), |_| inf_array::later()).run()))
}
"#;

fn topq(steps: u32, bytes: u32) -> String {
    format!(
        "use std::hint::black_box;
        pub fn sum() -> u64 {{ (0..{steps}).map(black_box).sum() }}
        pub fn build() -> u64 {{ black_box(Vec::<u8>::with_capacity({bytes})).len() as u64 }}"
    )
}

fn write_benches(repo: &Repo) {
    let real = checkout().join("benches");
    let read = |file: &str| fs::read_to_string(real.join(file)).unwrap();
    let sources = fs::read_dir(real.join("harness/src")).unwrap();
    let sources = sources.map(|entry| format!("harness/src/{}", entry.unwrap().file_name().display()));
    for file in sources.chain(["harness/Cargo.toml", "harness/tests/suite.rs", "Cargo.lock"].map(str::to_owned)) {
        repo.write(&format!("benches/{file}"), &read(&file));
    }
    let mut workspace: toml_edit::DocumentMut = read("Cargo.toml").parse().unwrap();
    workspace["workspace"]["members"] = toml_edit::value(toml_edit::Array::from_iter(["inf-array", "topq"]));
    // Optimising criterion would triple the time of this test.
    workspace["profile"]["release"]["opt-level"] = toml_edit::value(0);
    repo.write("benches/Cargo.toml", &workspace.to_string());
    repo.write_suite("topq", MANIFEST, ROWS, SUITE);
    repo.write_suite("inf-array", OTHER_MANIFEST, OTHER_ROWS, OTHER_SUITE);
}

/// Of the rows size, sum, build and later.
fn statuses(repo: &Repo) -> String {
    let rows: Vec<Value> = serde_json::from_str(&repo.read("target/bench/against.json")).unwrap();
    Vec::from_iter(rows.iter().map(|row| row["status"].as_str().unwrap())).join(" ")
}

/// One test, so that the harness is compiled once.
#[test]
#[ignore = "needs valgrind"]
fn the_gate_passes_the_same_code_and_fails_a_planted_regression() {
    let mut repo = Repo::empty();
    repo.isolate_benchmarks();
    repo.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*']\nexclude = ['benches']\n");
    repo.write(".gitignore", "target/\n");
    repo.write_crate("crates/topq", "topq", "0.3.0", "", &topq(10_000, 10_000));
    repo.write("crates/topq/examples/grown.rs", "fn main() {}");
    repo.run("git", &["init"]);
    repo.commit();

    // An example that has since become a folder must not keep the commit from building.
    repo.run("git", &["rm", "crates/topq/examples/grown.rs"]);
    repo.write("crates/topq/examples/grown/main.rs", "fn main() {}");

    let change = |steps, bytes| {
        repo.write_crate("crates/topq", "topq", "0.3.0", "[features]\nlater = []\n", &(topq(steps, bytes) + LATER));
    };
    change(10_000, 10_000);
    repo.write_crate("crates/inf-array", "inf-array", "0.1.0", "", LATER);
    write_benches(&repo);
    repo.xtask("bench --against HEAD");
    assert_eq!(statuses(&repo), "new passed passed new", "the commit has neither the workloads nor all of their code");

    repo.commit();
    repo.xtask("bench --against HEAD");
    let rows: Vec<Value> = serde_json::from_str(&repo.read("target/bench/against.json")).unwrap();
    assert!(rows.len() == 4 && rows.iter().all(|row| row["before"] == row["after"] && row["status"] == "passed"));

    change(10_500, 10_500);
    repo.refuses("bench --against HEAD", "`Bench-Accept: topq/g/sum`");
    assert_eq!(statuses(&repo), "passed regressed regressed passed");

    repo.run("git", &["commit", "--all", "--message", "Sum more", "--message", "Bench-Accept: topq/g/sum"]);
    repo.xtask_fails("bench topq --against HEAD~1");
    assert_eq!(statuses(&repo), "accepted regressed passed");
    says(&repo.xtask("bench --filter sum --against HEAD~1"), "0 regressed, 1 accepted");

    change(11_000, 10_500);
    says(&repo.xtask_fails("bench --filter sum --against HEAD"), "1 regressed, 0 accepted");

    // GitHub tests a pull request merged into today's main. What main has lost since the fork is not the request's doing.
    repo.run("git", &["branch", "request"]);
    repo.commit();
    repo.run("git", &["switch", "request"]);
    repo.write("notes.txt", "No code.");
    repo.commit();
    repo.run("git", &["switch", "--detach", "@{-1}"]);
    repo.run("git", &["merge", "--no-edit", "request"]);
    let workflow = fs::read_to_string(checkout().join(".github/workflows/ci.yml")).unwrap();
    let against = workflow.lines().find_map(|line| line.split_once("cargo xtask bench ")).unwrap().1;
    says(&repo.xtask(&format!("bench --filter sum {against}")), "1 passed, 0 regressed");
}
