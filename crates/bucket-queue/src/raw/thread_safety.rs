//! The `unsafe impl`s of `Send` and `Sync` let no value cross threads that a `Vec` would keep on one.

/// For a type that holds a `T`, one test that compiles with `$fit` as `T`, and one that does not with `$unfit`. The
/// first shows that the second fails for no other cause.
macro_rules! needs {
    ($name:ident: $type:literal is $trait:literal with $fit:literal, and not with $unfit:literal) => {
        #[doc = concat!("```\n", needs!(@program $type, $trait, $fit), "\n```")]
        #[doc = concat!("```compile_fail,E0277\n", needs!(@program $type, $trait, $unfit), "\n```")]
        mod $name {}
    };
    (@program $type:literal, $trait:literal, $value:literal) => {
        concat!("type T = ", $value, ";\nfn check<X: ", $trait, ">() {}\ncheck::<bucket_queue::", $type, ">();")
    };
}

// A `Cell` is only `Send`, and a `MutexGuard` only `Sync`.
needs!(pool_send: "BucketQueue<u8, T>" is "Send"
    with "std::cell::Cell<u8>", and not with "std::sync::MutexGuard<'static, u8>");
needs!(pool_sync: "BucketQueue<u8, T>" is "Sync"
    with "std::sync::MutexGuard<'static, u8>", and not with "std::cell::Cell<u8>");
needs!(iter_send: "Iter<'static, u8, T>" is "Send"
    with "std::sync::MutexGuard<'static, u8>", and not with "std::cell::Cell<u8>");
needs!(iter_sync: "Iter<'static, u8, T>" is "Sync"
    with "std::sync::MutexGuard<'static, u8>", and not with "std::cell::Cell<u8>");

/// The public types have other fields, which would hide a wrong bound here.
#[test]
fn the_lists_and_their_iterator_have_the_bounds_themselves() {
    extern crate std;
    use super::lists::{Iter, Lists};

    /// Its own constants exist only where the bound holds, and then hide the trait's.
    struct Is<T>(T);
    trait Not {
        const SEND: bool = false;
        const SYNC: bool = false;
    }
    impl<T> Not for Is<T> {}
    impl<T: Send> Is<T> {
        const SEND: bool = true;
    }
    impl<T: Sync> Is<T> {
        const SYNC: bool = true;
    }

    type OnlySend = core::cell::Cell<u8>;
    type OnlySync = std::sync::MutexGuard<'static, u8>;
    assert_eq!([Is::<Lists<OnlySend, 1>>::SEND, Is::<Lists<OnlySend, 1>>::SYNC], [true, false]);
    assert_eq!([Is::<Lists<OnlySync, 1>>::SEND, Is::<Lists<OnlySync, 1>>::SYNC], [false, true]);
    assert_eq!([Is::<Iter<OnlySend, 1>>::SEND, Is::<Iter<OnlySend, 1>>::SYNC], [false, false]);
    assert_eq!([Is::<Iter<OnlySync, 1>>::SEND, Is::<Iter<OnlySync, 1>>::SYNC], [true, true]);
}
