//! What makes a public iterator of a cursor.

/// Implements `Debug` as a list of what `$list` gives, which is by default the indices that are left.
///
/// These types are `Debug` whatever `T` is, and programs may rely on that, so they cannot show the values.
macro_rules! debug_indices {
    ($name:ident<$($lt:lifetime,)? T>) => {
        $crate::cursor::debug_indices!($name<$($lt,)? T>, |this| $crate::cursor::Source::indices(&this.0));
    };
    ($name:ident<$($lt:lifetime,)? T>, |$this:ident| $list:expr) => {
        impl<$($lt,)? T> core::fmt::Debug for $name<$($lt,)? T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let $this = self;
                f.write_str(concat!(stringify!($name), " "))?;
                f.debug_list().entries($list).finish()
            }
        }
    };
}

/// Implements `Clone` for a wrapper of shared references. Deriving it would ask for `T: Clone`.
macro_rules! shared_clone {
    ($($name:ident),*) => {$(
        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    )*};
}

/// Makes a wrapper a double-ended iterator over the items of its field, a `Source`, passed through `$map`.
///
/// The flag `exact` adds `ExactSizeIterator`, and `ascending` lets `min` and `max` take an end.
macro_rules! delegate {
    (@exact outside [$($generics:tt)*] $name:ty) => {
        impl<$($generics)*> ExactSizeIterator for $name {}
    };
    (@ascending inside $map:expr) => {
        fn min(self) -> Option<Self::Item> {
            $crate::cursor::Source::into_end(self.0, $crate::index::End::Front).map($map)
        }

        fn max(self) -> Option<Self::Item> {
            self.last()
        }
    };
    (@exact inside $($rest:tt)*) => {};
    (@ascending outside $($rest:tt)*) => {};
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
                if n > 0 {
                    $crate::cursor::Source::skip_items(&mut self.0, n, $crate::index::End::Front);
                }
                self.next()
            }

            fn count(self) -> usize {
                let count = $crate::cursor::Source::count_items(&self.0);
                usize::try_from(count).expect("there are more values than a usize can count")
            }

            fn last(self) -> Option<$item> {
                $crate::cursor::Source::into_end(self.0, $crate::index::End::Back).map($map)
            }

            $($crate::cursor::delegate!(@$flag inside $map);)*
        }

        impl<$($generics)*> DoubleEndedIterator for $name {
            #[inline(always)]
            fn next_back(&mut self) -> Option<$item> {
                self.0.next_back().map($map)
            }

            #[inline]
            fn nth_back(&mut self, n: usize) -> Option<$item> {
                if n > 0 {
                    $crate::cursor::Source::skip_items(&mut self.0, n, $crate::index::End::Back);
                }
                self.next_back()
            }
        }

        impl<$($generics)*> core::iter::FusedIterator for $name {}
    };
    ($generics:tt $name:ty, $item:ty, $map:expr $(, $flag:ident)*) => {
        $crate::cursor::delegate!(@all $generics $name, $item, $map $(, $flag)*);
        $($crate::cursor::delegate!(@$flag outside $generics $name);)*
    };
}

pub(crate) use {debug_indices, delegate, shared_clone};

/// Makes a wrapper an iterator over the items of its field, some `Pairs`, passed through `$map`.
macro_rules! delegate_pairs {
    ([$($generics:tt)*] $name:ty, $item:ty, $map:expr) => {
        impl<$($generics)*> Iterator for $name {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                self.0.next().map($map)
            }

            #[inline]
            fn fold<A, F: FnMut(A, $item) -> A>(self, init: A, f: F) -> A {
                self.0.map($map).fold(init, f)
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                self.0.nth(n).map($map)
            }

            fn count(self) -> usize {
                self.0.count()
            }

            fn last(self) -> Option<$item> {
                self.0.last().map($map)
            }
        }

        impl<$($generics)*> core::iter::FusedIterator for $name {}
    };
}
pub(crate) use delegate_pairs;
