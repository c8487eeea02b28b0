//! embassy's clock, on SysTick. On a real board the HAL provides this.

use core::{
    cell::{Cell, RefCell},
    task::Waker,
};

use critical_section::Mutex;
use embassy_time_driver::{Driver, time_driver_impl};
use embassy_time_queue_utils::Queue;

struct SysTickDriver {
    ticks: Mutex<Cell<u64>>,
    sleepers: Mutex<RefCell<Queue>>,
}

time_driver_impl!(static DRIVER: SysTickDriver = SysTickDriver {
    ticks: Mutex::new(Cell::new(0)),
    sleepers: Mutex::new(RefCell::new(Queue::new())),
});

impl Driver for SysTickDriver {
    fn now(&self) -> u64 {
        critical_section::with(|cs| self.ticks.borrow(cs).get())
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        critical_section::with(|cs| {
            let mut sleepers = self.sleepers.borrow_ref_mut(cs);
            sleepers.schedule_wake(at, waker);
            sleepers.next_expiration(self.now());
        });
    }
}

/// Counts a tick, and wakes the tasks that are due.
pub fn tick() {
    critical_section::with(|cs| {
        DRIVER.ticks.borrow(cs).update(|ticks| ticks + 1);
        DRIVER.sleepers.borrow_ref_mut(cs).next_expiration(DRIVER.now());
    });
}
