//! An event scheduler with cancels and a checkpoint: requests that time out unless their reply comes first.
//!
//! It saves itself midway, and finishes twice: from memory, and from the saved copy.

use bucket_queue::{AddressableQueue, Handle};
use serde::{Deserialize, Serialize};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_millis(100);
const CHECKPOINT: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
enum Event {
    Send { request: char, latency: Duration },
    Reply { request: char, timeout: Handle },
    Timeout { request: char },
}

type Events = AddressableQueue<Duration, Event>;

/// Runs the events that are due by `end`, and gives a line for each.
fn run(events: &mut Events, end: Duration) -> Vec<String> {
    let mut log = Vec::new();
    while let Some((now, event)) = events.pop_if(|due, _| due <= end) {
        let news = match event {
            Event::Send { request, latency } => {
                let timeout = events.push(now + TIMEOUT, Event::Timeout { request });
                events.push(now + latency, Event::Reply { request, timeout });
                format!("{request} is sent")
            }
            // If the timeout has fired, its handle is dead, and there is nothing to cancel.
            Event::Reply { request, timeout } => match events.remove(timeout) {
                Some((due, _)) => format!("{request} is answered, and its timeout at {due:?} is cancelled"),
                None => format!("{request} is answered too late"),
            },
            Event::Timeout { request } => format!("{request} times out"),
        };
        log.push(format!("{now:>6?}  {news}"));
    }
    log
}

fn main() -> serde_json::Result<()> {
    let mut events = Events::new();
    // d's reply and its timeout are simultaneous. The timeout was scheduled first, so it runs first.
    for (at, request, latency) in [(1, 'a', 30), (10, 'b', 250), (20, 'c', 99), (40, 'd', 100)] {
        events.push(Duration::from_millis(at), Event::Send { request, latency: Duration::from_millis(latency) });
    }
    println!("{}", run(&mut events, CHECKPOINT).join("\n"));

    let saved = serde_json::to_string(&events)?;
    println!("{CHECKPOINT:>6?}  {} events are saved in {} bytes, and loaded", events.len(), saved.len());
    let rest = run(&mut serde_json::from_str(&saved)?, Duration::MAX);
    println!("{}", rest.join("\n"));

    assert_eq!(rest, run(&mut events, Duration::MAX), "the saved copy runs as the original does");
    println!("The original finishes with the same {} lines.", rest.len());
    Ok(())
}
