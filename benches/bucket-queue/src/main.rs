//! The benchmark rows of bucket-queue.

fn main() -> std::process::ExitCode {
    harness::main(|_suite| {})
}
