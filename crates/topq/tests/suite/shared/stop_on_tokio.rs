//! How many blocking writes a motor with steady commands makes after a stop is due, on a runtime with tokio's defaults.
//!
//! A slow machine can only make the stop due sooner, so the counts hold on any.

use std::{sync::Arc, thread, time::Duration};

use tokio::{
    runtime::Builder,
    sync::{mpsc, oneshot},
    task::LocalSet,
};
use topq::{
    Mux,
    mux::{Interlock, Output, SharedMux, Source},
};

use super::executors::Tokio;
use crate::support::Millis;

#[derive(Clone, Copy, Debug)]
enum Stop {
    FromTimer,
    FromThread,
}

#[derive(Clone, Copy, Debug)]
enum Commands {
    /// The next one is there when a write ends.
    DuringWrite,
    /// Another task answers each write with the next one, so the watcher starts to sleep each time.
    ThroughChannel,
}

/// The stop is due by the end of the first write.
async fn count_writes(stop: Stop, commands: Commands) -> u32 {
    let mux = Mux::new(Millis::new(0), [Source::new(Duration::from_secs(1))], [Interlock::button()]);
    let mux: Arc<SharedMux<(), _, 1, 1>> = Arc::new(SharedMux::new(mux));
    let (button, planner) = (mux.clone(), mux.clone());
    let ((press, pressed), (report, mut reports)) = (oneshot::channel(), mpsc::unbounded_channel());
    let timer = tokio::time::sleep(Duration::from_millis(1));
    tokio::spawn(async move {
        match stop {
            Stop::FromTimer => timer.await,
            Stop::FromThread => pressed.await.unwrap(),
        }
        button.lock(|mux| mux.engage(0));
    });
    tokio::spawn(async move {
        while reports.recv().await.is_some() {
            planner.lock(|mux| mux.command(0, ()));
        }
    });
    tokio::task::yield_now().await;

    let (mut watcher, mut press, mut writes) = (mux.watcher().unwrap(), Some(press), 0);
    while writes < 100 && !matches!(watcher.changed(&mut Tokio).await, Output::Locked { .. }) {
        if let Some(press) = press.take() {
            _ = thread::spawn(|| press.send(())).join().unwrap();
        }
        thread::sleep(Duration::from_millis(3));
        writes += 1;
        match commands {
            Commands::DuringWrite => _ = mux.lock(|mux| mux.command(0, ())),
            Commands::ThroughChannel => report.send(()).unwrap(),
        }
    }
    writes
}

#[test]
fn a_stop_gets_through_within_two_more_writes() {
    for stop in [Stop::FromTimer, Stop::FromThread] {
        for commands in [Commands::DuringWrite, Commands::ThroughChannel] {
            let runtime = || Builder::new_current_thread().enable_time().build().unwrap();
            let motor = || count_writes(stop, commands);
            let writes = [
                runtime().block_on(motor()),
                runtime().block_on(async { tokio::spawn(motor()).await.unwrap() }),
                LocalSet::new().block_on(&runtime(), async { tokio::task::spawn_local(motor()).await.unwrap() }),
            ];
            assert!(writes.iter().all(|&writes| writes <= 1 + 2), "{stop:?}, {commands:?}: {writes:?}");
        }
    }
}
