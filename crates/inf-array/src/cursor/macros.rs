//! What makes a public iterator of a tuple struct whose first field is a cursor.

/// Implements `Iterator` by passing the cursor's items through `$map`, and more for each flag:
///
/// | Flag | Adds |
/// |---|---|
/// | `both_ends` | `DoubleEndedIterator` |
/// | `exact` | `ExactSizeIterator` |
/// | `ascending` | `min` and `max` that take an end |
macro_rules! iterator {
    (@inside ascending $map:expr) => {
        #[inline]
        fn min(self) -> Option<Self::Item> {
            $crate::cursor::into_item(self.0, Iterator::next).map($map)
        }

        #[inline]
        fn max(self) -> Option<Self::Item> {
            self.last()
        }
    };
    (@inside $($other:tt)*) => {};
    (@outside both_ends [$($generics:tt)*] $name:ty, $map:expr) => {
        impl<$($generics)*> DoubleEndedIterator for $name {
            #[inline(always)]
            fn next_back(&mut self) -> Option<Self::Item> {
                self.0.next_back().map($map)
            }

            #[inline]
            fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
                self.0.nth_back(n).map($map)
            }
        }
    };
    (@outside exact [$($generics:tt)*] $name:ty, $map:expr) => {
        impl<$($generics)*> ExactSizeIterator for $name {}
    };
    (@outside ascending $($other:tt)*) => {};
    (@all [$($generics:tt)*] $name:ty, $item:ty, $map:expr $(, $flag:ident)*) => {
        impl<$($generics)*> Iterator for $name {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                self.0.next().map($map)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }

            #[inline]
            fn fold<A, F: FnMut(A, $item) -> A>(self, init: A, f: F) -> A {
                self.0.map($map).fold(init, f)
            }

            #[inline]
            fn nth(&mut self, n: usize) -> Option<$item> {
                self.0.nth(n).map($map)
            }

            fn count(self) -> usize {
                self.0.count()
            }

            #[inline]
            fn last(self) -> Option<$item> {
                self.0.last().map($map)
            }

            $($crate::cursor::iterator!(@inside $flag $map);)*
        }

        impl<$($generics)*> core::iter::FusedIterator for $name {}
    };
    ($generics:tt $name:ty, $item:ty, $map:expr $(, $flag:ident)*) => {
        $crate::cursor::iterator!(@all $generics $name, $item, $map $(, $flag)*);
        $($crate::cursor::iterator!(@outside $flag $generics $name, $map);)*
    };
}

/// Implements `Debug` as a list of what `$list` gives, after the type's name if that is `named`.
macro_rules! debug_list {
    ([$($generics:tt)*] $name:ty, $(named $shown:ident,)? |$this:ident| $list:expr) => {
        impl<$($generics)*> core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let $this = self;
                $(f.write_str(concat!(stringify!($shown), " "))?;)?
                f.debug_list().entries($list).finish()
            }
        }
    };
}

/// Implements `Clone` for a cursor over shared references. Deriving it would ask it of the values.
macro_rules! shared_clone {
    (@one [$($generics:tt)*] $name:ty) => {
        impl<$($generics)*> Clone for $name {
            #[allow(clippy::needless_update, reason = "some of the types have a marker too")]
            fn clone(&self) -> Self {
                Self { 0: self.0.clone(), ..*self }
            }
        }
    };
    ($generics:tt $($name:ty),+) => {
        $($crate::cursor::shared_clone!(@one $generics $name);)+
    };
}

pub(crate) use {debug_list, iterator, shared_clone};
