#[path = "fixture.rs"]
mod fixture;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, thread};

pub(crate) use fixture::{mixed, mixed_indices};
use inf_array::{CHUNK_LEN, InfArray};

pub(crate) const C: u64 = CHUNK_LEN as u64;

/// Inserts the ids one by one, where `collect` would sort them first.
pub(crate) fn inserted<T>(ids: impl IntoIterator<Item = u64>, mut value: impl FnMut(u64) -> T) -> InfArray<T> {
    let mut array = InfArray::new();
    ids.into_iter().for_each(|id| drop(array.insert(id, value(id))));
    array
}

pub(crate) fn entries<T: Clone>(array: &InfArray<T>) -> Vec<(u64, T)> {
    array.iter().map(|(index, value)| (index, value.clone())).collect()
}

/// Builds a value, and gives it with the bytes that it holds.
pub(crate) fn weigh<T>(build: impl FnOnce() -> T) -> (T, u64) {
    let mut built = None;
    let bytes = allocation_counter::measure(|| built = Some(build())).bytes_current;
    (built.unwrap(), bytes.try_into().unwrap())
}

/// Runs code that must panic, and gives the message.
#[track_caller]
pub(crate) fn panic_message<R>(code: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(|| drop(code()))).expect_err("it should have panicked");
    payload.downcast_ref::<&str>().map(|&text| text.into()).or(payload.downcast_ref().cloned()).unwrap_or_default()
}

/// Seeded random numbers.
pub(crate) fn random() -> impl Iterator<Item = u64> {
    let mut rng = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(move || rng.u64(..u64::MAX))
}

/// Runs `test` on a stack of 2 MiB, or on that of `RUST_MIN_STACK`, which the sanitizer's larger frames need.
pub(crate) fn on_a_small_stack<R: Send + 'static>(test: fn() -> R) -> R {
    let thread = thread::Builder::new();
    let thread = if env::var_os("RUST_MIN_STACK").is_some() { thread } else { thread.stack_size(2 << 20) };
    thread.spawn(test).unwrap().join().unwrap()
}
