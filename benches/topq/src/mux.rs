//! A turn of a robot's loop on a `Mux`.

use std::hint::black_box;
use std::time::Duration;

use bench_topq::{Clock, TIME};
use harness::{OURS, Suite, mix};
use topq::mux::{Interlock, Mux, Source};

const TURNS: usize = 1 << 16;

pub fn register(suite: &mut Suite) {
    register_sources::<3>(suite);
    register_sources::<16>(suite);
}

fn register_sources<const SOURCES: usize>(suite: &mut Suite) {
    suite.row(format!("mux/{SOURCES}"), |bench| {
        let mut rng = fastrand::Rng::with_seed(1);
        let senders = Vec::from_iter((0..TURNS).map(|_| rng.usize(..SOURCES)));
        let timeout = Duration::from_millis(SOURCES as u64);
        let interlocks = [Interlock::button(), Interlock::watchdog(timeout)];
        let new = || Box::new(Mux::new(Clock::<u32>::NEW, [Source::new(timeout); SOURCES], interlocks));
        let play = |mux: &mut Box<Mux<u32, Clock, SOURCES, 2>>| {
            senders.iter().zip(1..).fold(0, |checksum, (&source, time)| {
                TIME.set(time);
                let mux = black_box(&mut **mux);
                mux.feed(1);
                mux.command(source, time);
                mix(checksum, mux.output().value().copied().unwrap_or(0).into())
            })
        };
        bench.ops(TURNS).fresh(OURS, new, play).run()
    });
}
