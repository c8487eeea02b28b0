//! What the queue refuses, and why.

use core::{error::Error, fmt};

/// An insert was refused, because every slot holds a valid entry that it may not evict.
///
/// ```
/// use topq::{Topq, timers::ManualTimer};
///
/// let mut q: Topq<&str, u8, ManualTimer<1000>, 1> = Topq::default();
/// q.insert("joystick", 9, 100);
///
/// let full = q.try_insert("planner", 1, 100).unwrap_err();
/// assert_eq!(full.to_string(), "the queue is full (capacity 1) and holds nothing of a lower priority");
/// assert_eq!(full.into_inner(), "planner");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Full<D> {
    pub(crate) item: D,
    pub(crate) capacity: usize,
    pub(crate) may_evict: bool,
}

impl<D> Full<D> {
    /// The value that was refused. O(1).
    pub fn into_inner(self) -> D {
        self.item
    }
}

// Leaves the value out, so that this is an `Error` for every `D`.
impl<D> fmt::Debug for Full<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Full").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}

impl<D> fmt::Display for Full<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = if self.may_evict { "holds nothing of a lower priority" } else { "this insert does not evict" };
        write!(f, "the queue is full (capacity {}) and {cause}", self.capacity)
    }
}

impl<D> Error for Full<D> {}

/// A timeout needs more ticks than the clock's counter allows.
///
/// A [`Widened`](crate::timers::Widened) clock has room for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TooLong {
    pub(crate) needed: u128,
    pub(crate) limit: u64,
    pub(crate) ticks_per_second: u32,
}

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { needed, limit, ticks_per_second } = self;
        write!(f, "the timeout needs {needed} ticks at {ticks_per_second} Hz, but the counter allows at most {limit}")
    }
}

impl Error for TooLong {}
