//! The benchmark rows of topq.

fn main() -> std::process::ExitCode {
    harness::main(|_suite| {})
}
