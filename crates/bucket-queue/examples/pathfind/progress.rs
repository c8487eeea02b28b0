//! Tells the user, on standard error, what a long run is doing.

use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Runs `work`, and shows `status` from time to time until it is done. Quick work shows nothing.
///
/// A terminal gets one line that is redrawn and then erased. A log gets a line every two seconds.
pub(crate) fn while_showing<T>(status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    let (every, end, erase) = match stderr().is_terminal() {
        true => (Duration::from_millis(250), "", "\r\x1b[K"),
        false => (Duration::from_secs(2), "\n", ""),
    };
    let started = Instant::now();
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            // Progress that cannot be shown is no reason to stop the work.
            while done.recv_timeout(every) == Err(RecvTimeoutError::Timeout) {
                let _ = write!(stderr(), "{erase}{} ({} s){end}", status(), started.elapsed().as_secs());
            }
            if started.elapsed() >= every {
                let _ = write!(stderr(), "{erase}");
            }
        });
        work()
    })
}
