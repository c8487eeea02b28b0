//! Puts packets back in order. They arrive a little shuffled, and a few never do.
//!
//! ```text
//! cargo run --release --example reorder
//! ```

use inf_array::InfArray;

/// How far past a missing packet others may arrive before it counts as lost.
const PATIENCE: u64 = 200;

struct ReorderBuffer<P> {
    /// The packets that came early, by sequence number.
    waiting: InfArray<P>,
    /// The sequence number that is due.
    next: u64,
}

impl<P> ReorderBuffer<P> {
    /// Takes a packet, and delivers those that are now due. A repeated or overdue packet is dropped.
    fn receive(&mut self, number: u64, packet: P, mut deliver: impl FnMut(P)) {
        if number >= self.next {
            self.waiting.entry(number).or_insert(packet);
        }
        // Give up on the gaps that are too old.
        self.next = self.next.max(number.saturating_sub(PATIENCE));
        self.waiting.drain(..self.next).for_each(|(_, packet)| deliver(packet));

        while let Some(packet) = self.waiting.remove(self.next) {
            deliver(packet);
            self.next += 1;
        }
    }
}

fn main() {
    // Sequence numbers can start anywhere. Memory follows the packets that wait.
    let numbers = 1 << 50..(1 << 50) + 1_000_000;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut arrivals = Vec::from_iter(numbers.clone().filter(|_| rng.u32(..1000) > 0));
    arrivals.chunks_mut(50).for_each(|burst| rng.shuffle(burst));

    let mut buffer = ReorderBuffer { waiting: InfArray::new(), next: numbers.start };
    let (mut delivered, mut most_waiting) = (Vec::new(), 0);
    for &number in &arrivals {
        buffer.receive(number, number, |packet| delivered.push(packet));
        most_waiting = most_waiting.max(buffer.waiting.count());
    }
    delivered.extend(buffer.waiting.into_iter().map(|(_, packet)| packet));

    assert!(delivered.is_sorted() && delivered.len() == arrivals.len());
    println!("{} of {} packets arrived, and all were delivered in order", delivered.len(), numbers.count());
    println!("at most {most_waiting} waited at once");
}
