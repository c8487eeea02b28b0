//! An event scheduler with cancels: requests that time out unless their reply comes first.

use bucket_queue::{AddressableQueue, Handle};

const TIMEOUT: u32 = 100;

enum Event {
    Send { request: char, latency: u32 },
    Reply { request: char, timeout: Handle },
    Timeout { request: char },
}

fn main() {
    let mut events = AddressableQueue::new();
    for (at, request, latency) in [(0, 'a', 30), (10, 'b', 250), (20, 'c', 99)] {
        events.push(at, Event::Send { request, latency });
    }

    let mut timed_out = Vec::new();
    while let Some((now, event)) = events.pop() {
        match event {
            Event::Send { request, latency } => {
                println!("{now:>3} ms  {request} is sent");
                let timeout = events.push(now + TIMEOUT, Event::Timeout { request });
                events.push(now + latency, Event::Reply { request, timeout });
            }
            // If the timeout has fired, its handle is dead, and there is nothing to cancel.
            Event::Reply { request, timeout } => match events.remove(timeout) {
                Some((due, _)) => println!("{now:>3} ms  {request} is answered, and its timeout at {due} is cancelled"),
                None => println!("{now:>3} ms  {request} is answered too late"),
            },
            Event::Timeout { request } => {
                println!("{now:>3} ms  {request} times out");
                timed_out.push(request);
            }
        }
    }
    assert_eq!(timed_out, ['b'], "only b's reply takes longer than the timeout");
}
