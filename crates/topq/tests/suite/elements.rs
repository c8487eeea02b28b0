//! Any type of value, and the traits and variance that follow from it.

use std::{cell::Cell, convert::Infallible, error::Error};

use topq::{Full, IterValid, Mux, Snapshot, Status, TooLong};

use crate::support::{Millis, Queue, turn};

// What the compiler has to accept.
const _: () = {
    const fn send_and_sync<T: Send + Sync>() {}
    const fn send<T: Send>() {}
    const fn error<T: Error>() {}
    struct NotDebug;

    send_and_sync::<(Queue<String>, Snapshot<String, u8, 4>)>();
    send_and_sync::<(IterValid<String, u8, Millis>, Status<String, u8, Millis>)>();
    send_and_sync::<Mux<String, Millis, 3, 2>>();
    send::<Queue<Cell<u8>>>();
    error::<Full<NotDebug>>();
    error::<TooLong>();

    fn _covariant<'a>(q: Queue<&'static str, &'static str>) -> Queue<&'a str, &'a str> {
        q
    }

    fn _covariant_mux<'a>(mux: Mux<&'static str, Millis, 3, 2>) -> Mux<&'a str, Millis, 3, 2> {
        mux
    }

    #[cfg(feature = "defmt")]
    {
        const fn format<T: defmt::Format>() {}
        format::<(Queue<u8>, Status<u8, u8, Millis>, Snapshot<u8, u8, 4>, Full<NotDebug>, TooLong)>();
        format::<(Mux<u8, Millis, 3, 2>, topq::mux::Source, topq::mux::Interlock, topq::mux::Output<u8>)>();
    }
};

#[test]
fn values_may_be_empty_uninhabited_aligned_or_large() {
    #[repr(align(4096))]
    struct Aligned(u8);

    let mut empty: Queue<(), ()> = Queue::default();
    empty.insert((), (), 1);
    assert_eq!(turn(&mut empty), (Some(()), true));

    assert_eq!(turn(&mut Queue::<Infallible>::default()), (None, false));

    let mut aligned: Queue<Aligned, u8, 2> = Queue::default();
    (1..=3).for_each(|n| aligned.insert(Aligned(n), n, 1));
    assert!(aligned.iter().map(|entry| (entry.item.0, (&raw const entry.item).addr() % 4096)).eq([(3, 0), (2, 0)]));

    let mut large: Queue<[u8; 65_536], u8, 2> = Queue::default();
    (1..=3).for_each(|n| large.insert([n; 65_536], n, 1));
    assert_eq!(large.remove(&2), Some([2; 65_536]));
}
