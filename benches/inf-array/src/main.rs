//! The benchmark rows of inf-array.

fn main() -> std::process::ExitCode {
    harness::main(|_suite| {})
}
