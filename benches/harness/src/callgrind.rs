//! Marks the work that `cargo xtask bench --against` has callgrind count.

use std::hint::black_box;

use crate::contender::Contender;

// From valgrind's callgrind.h.
const START_INSTRUMENTATION: u64 = 0x4354_0004;
const STOP_INSTRUMENTATION: u64 = 0x4354_0005;

/// Makes one pass, which callgrind counts and writes to a file of its own.
pub(crate) fn count(contender: &mut dyn Contender) {
    request(START_INSTRUMENTATION);
    counted_pass(contender);
    request(STOP_INSTRUMENTATION);
}

/// xtask names this function to callgrind.
#[inline(never)]
fn counted_pass(contender: &mut dyn Contender) {
    black_box(contender.pass());
}

/// Sends a client request to valgrind. Input and set-up run several times faster while nothing is instrumented.
/// The crates that wrap these requests need valgrind's headers to build, which a run without the gate must not.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn request(code: u64) {
    let arguments = [code, 0, 0, 0, 0, 0];
    // SAFETY: the rotations add up to two full turns and the exchange is of a register with itself, so a processor
    // changes only the flags. Valgrind knows the sequence, reads the six words at rax, and answers in rdx.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51; xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") 0u64 => _,
        );
    }
}

/// On other processors xtask has everything instrumented from the start.
#[cfg(not(target_arch = "x86_64"))]
fn request(_: u64) {}
