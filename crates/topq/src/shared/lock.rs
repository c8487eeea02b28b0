//! The lock around shared state: one of its own where there is an operating system, else the critical section.
//!
//! Both kinds refuse a thread that already holds them, and stay usable after a panic.

pub(super) use self::chosen::Lock;

// ESP-IDF has a standard library, but an interrupt cannot take its mutex.
#[cfg(any(not(feature = "std"), target_os = "espidf"))]
mod chosen {
    use core::cell::RefCell;

    pub(crate) struct Lock<T>(critical_section::Mutex<RefCell<T>>);

    impl<T> Lock<T> {
        pub(crate) const fn new(value: T) -> Self {
            Self(critical_section::Mutex::new(RefCell::new(value)))
        }

        /// Runs `action` on the value. Returns `None` inside another `try_with` of the same lock.
        pub(crate) fn try_with<R>(&self, action: impl FnOnce(&mut T) -> R) -> Option<R> {
            critical_section::with(|cs| Some(action(&mut *self.0.borrow(cs).try_borrow_mut().ok()?)))
        }
    }
}

#[cfg(all(feature = "std", not(target_os = "espidf")))]
mod chosen {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::sync::{Mutex, PoisonError};

    pub(crate) struct Lock<T> {
        value: Mutex<T>,
        /// The thread that holds the mutex, or 0. A thread finds itself here only if it wrote that itself.
        holder: AtomicUsize,
    }

    struct Holding<'a>(&'a AtomicUsize);

    impl Drop for Holding<'_> {
        fn drop(&mut self) {
            self.0.store(0, Relaxed);
        }
    }

    impl<T> Lock<T> {
        pub(crate) const fn new(value: T) -> Self {
            Self { value: Mutex::new(value), holder: AtomicUsize::new(0) }
        }

        /// Runs `action` on the value. Returns `None` inside another `try_with` of the same lock.
        pub(crate) fn try_with<R>(&self, action: impl FnOnce(&mut T) -> R) -> Option<R> {
            std::thread_local!(static THREAD: u8 = const { 0 });
            let thread = THREAD.with(|local| (&raw const *local).addr());
            if self.holder.load(Relaxed) == thread {
                return None;
            }
            let mut value = self.value.lock().unwrap_or_else(PoisonError::into_inner);
            self.holder.store(thread, Relaxed);
            let _holding = Holding(&self.holder);
            Some(action(&mut value))
        }
    }
}
