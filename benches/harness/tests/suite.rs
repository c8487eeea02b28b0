//! Runs a small suite through its command line. The binary is both that suite and its tests: the counting allocator
//! needs a process without other threads, and each row starts the binary again.

use std::cell::Cell;
use std::env;
use std::process::{Command, ExitCode};

use harness::{OURS, Suite};

const AS_SUITE: &str = "HARNESS_TEST_SUITE";

fn register(suite: &mut Suite) {
    suite.row("bytes", |bench| {
        let grow = |vec: &mut Vec<u8>| {
            let scratch = std::hint::black_box(vec![0u8; 500]);
            vec.reserve_exact(3000);
            scratch.len() as u64
        };
        bench.ops(1).fresh(OURS, || Vec::with_capacity(1000), grow).reused("none", || (), |()| 500).run()
    });
    suite.row("wrong/first", |bench| bench.ops(1).reused(OURS, || (), |()| 1).reused("peer", || (), |()| 2).run());
    suite.row("wrong/later", |bench| {
        let count = |passes: &mut u64| {
            *passes += 1;
            *passes
        };
        bench.ops(1).reused(OURS, || 0, count).reused("peer", || 0, move |passes| count(passes).min(2)).run()
    });
    suite.row("wrong/second", |bench| {
        bench.ops(1).reused(OURS, Cell::default, |used| used.replace(1)).reused("peer", || (), |()| 0).run()
    });
    suite.row("fresh", |bench| {
        let pass = |used: &mut Cell<u64>| used.replace(1);
        bench.ops(1).fresh(OURS, Cell::default, pass).reused("peer", || (), |()| 0).run()
    });
    suite.row("data", |bench| {
        let size = bench.data("Cargo.toml")?.metadata()?.len();
        bench.sizes([(OURS, size.min(7))])
    });
}

#[track_caller]
fn check(args: &[&str], data: &str, succeeds: bool, expected: &str) {
    expect(Command::new(env::current_exe().unwrap()).args(args).env("COLLECTIONS_DATA", data), succeeds, expected);
}

/// Asks for the row as `cargo xtask bench --check` does.
#[track_caller]
fn check_untimed(row: &str, succeeds: bool, expected: &str) {
    let job = format!(r#"{{"row":"{row}","task":"Check"}}"#);
    expect(Command::new(env::current_exe().unwrap()).env("COLLECTIONS_BENCH_JOB", job), succeeds, expected);
}

#[track_caller]
fn expect(suite: &mut Command, succeeds: bool, expected: &str) {
    let output = suite.env(AS_SUITE, "1").output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(output.status.success() == succeeds && words.contains(expected), "expected {expected:?} in:\n{text}");
}

fn main() -> ExitCode {
    if env::var_os(AS_SUITE).is_some() {
        return harness::main(register);
    }
    check(&["bytes"], "", true, "ns 3000 B held 3500 B peak none");
    check(&["wrong/first"], "", false, "wrong checksum in pass 1: ours gave 1; peer gave 2");
    check(&["wrong/later"], "", false, "wrong checksum in pass 3: ours gave 3; peer gave 2");
    check_untimed("bytes", true, r#""held":3000,"peak":3500"#);
    check_untimed("wrong/first", false, "wrong checksum in pass 1");
    check_untimed("wrong/second", false, "wrong checksum in pass 2: ours gave 1; peer gave 0");
    check(&["fresh"], "", true, "x ours");
    check(&["data"], "", true, "skipped, COLLECTIONS_DATA is not set");
    check(&["data"], "src", true, "skipped, COLLECTIONS_DATA has no Cargo.toml");
    check(&["data"], ".", true, "ours 7 B held");
    check(&["bytes", "--spin", "none", "--seconds", "0"], "", true, "bytes none 0 B held");
    check(&["bytes", "--spin", "typo"], "", false, r#"choose from ["ours", "none"]"#);
    check(&["typo"], "", false, "no row matches");
    ExitCode::SUCCESS
}
