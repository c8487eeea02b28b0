use crate::fixture::{Repo, says};

/// A workspace whose one test passes or fails.
fn workspace(ci: &str, test_passes: bool) -> Repo {
    let mut repo = Repo::empty();
    let source = format!("#[test]\nfn it() {{ assert!({test_passes}) }}");
    repo.write_crate(".", "topq", "0.3.0", "[lib]\ndoctest = false\n[workspace]\n", &source);
    repo.env.push(("CI", ci.into()));
    repo
}

#[test]
fn a_missing_tool_is_skipped_on_a_desk_and_fails_in_ci() {
    let without_tools = |ci| {
        let mut repo = workspace(ci, true);
        // xtask finds cargo through this variable, and actionlint nowhere.
        repo.env.extend([("CARGO", env!("CARGO").into()), ("PATH", repo.root.display().to_string())]);
        repo
    };
    says(&without_tools("").xtask("ci workflow"), "skipped: needs actionlint");
    says(&without_tools("true").xtask_fails("ci workflow"), "FAILED: needs actionlint");
    says(&without_tools("").xtask("ci miri"), "skipped: needs `rustup toolchain install nightly --component miri");
    says(&without_tools("true").xtask_fails("ci test-aarch64"), "FAILED: needs aarch64-linux-gnu-gcc");
}

#[test]
fn a_failed_check_fails_the_run_and_the_next_one_still_runs() {
    let output = workspace("false", false).xtask_fails("ci test doc workflow --skip doc");
    says(&output, "FAILED: command exited with non-zero code `cargo test --workspace --all-features`");
    says(&output, "== workflow");
    assert!(!output.contains("== doc"), "{output}");
    says(&workspace("true", true).xtask("ci test"), "1 passed");
}

#[test]
fn an_unknown_check_is_refused_with_the_choices() {
    says(&Repo::empty().xtask_fails("ci lint"), "possible values: fmt, clippy, doc, test");
}

#[cfg(unix)]
#[test]
fn the_16_bit_check_asks_for_the_source_of_the_standard_library() {
    let without_source = |ci| {
        let mut repo = workspace(ci, true);
        // A stand-in for a compiler. What it prints as its sysroot is no folder.
        repo.env.push(("CROSS_RUSTC", "echo".into()));
        repo
    };
    says(&without_source("").xtask("ci msp430"), "skipped: needs `rustup component add rust-src`");
    says(&without_source("true").xtask_fails("ci msp430"), "FAILED: needs `rustup component add rust-src`");
}
