//! Logging through `defmt`, in the words of `Debug`.

use defmt::{Format, Formatter, write};

use crate::{Full, Mux, Snapshot, Status, Ticks, Timer, Topq, TopqItem};

impl<D: Format, P: Format, T: Timer<Time: Format>> Format for TopqItem<D, P, T> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "TopqItem {{ item: {}, prio: {}, start_time: {}, ", self.item, self.prio, self.start_time);
        if self.is_forever() {
            write!(f, "expiry_time: never }}");
        } else {
            write!(f, "expiry_time: {} }}", self.expiry_time);
        }
    }
}

impl<D: Format, P: Format, T: Timer<Time: Format>, const N: usize> Format for Topq<D, P, T, N> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=[?]}", self.into_iter().as_slice());
    }
}

impl<D: Format, P: Format, T: Timer<Time: Format>> Format for Status<'_, D, P, T> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Status {{ winner: {}, changed: {=bool}, .. }}", self.winner, self.changed);
    }
}

impl<D: Format, P: Format, const N: usize> Format for Snapshot<D, P, N> {
    fn format(&self, f: Formatter<'_>) {
        let rate = self.ticks_per_second.get();
        write!(f, "Snapshot {{ ticks_per_second: {=u32}, entries: {=[?]} }}", rate, self.entries[..]);
    }
}

impl<D> Format for Full<D> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Full {{ capacity: {=usize}, .. }}", self.capacity);
    }
}

impl<D: Format, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize> Format
    for Mux<D, T, SOURCES, INTERLOCKS>
{
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Mux {{ output: {}, .. }}", self.last_output());
    }
}
