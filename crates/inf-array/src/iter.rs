//! The iterators over a whole array.

use alloc::vec::{self, Vec};
use core::iter::FusedIterator;
use core::ops::{self, Bound, RangeBounds, RangeInclusive};

use crate::directory::{ALL, Entries, EntriesMut};
use crate::flatten::Flatten;
use crate::store::{IntoItems, Items, ItemsMut, Mut, Ref, Store};
use crate::{CHUNK_LEN, InfArray, base_of, locate};

/// Implements `Debug`, which shows the name alone, and so asks nothing of `T`.
macro_rules! opaque_debug {
    ($name:ident<$($lt:lifetime,)? T>) => {
        impl<$($lt,)? T> core::fmt::Debug for $name<$($lt,)? T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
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

/// Makes a wrapper a double-ended iterator over its field's items, passed through `$map`.
macro_rules! delegate {
    ($name:ident<$($lt:lifetime,)? T>, $item:ty, $map:expr $(, $exact:ident)?) => {
        $crate::iter::opaque_debug!($name<$($lt,)? T>);

        impl<$($lt,)? T> Iterator for $name<$($lt,)? T> {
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

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }
        }

        impl<$($lt,)? T> DoubleEndedIterator for $name<$($lt,)? T> {
            #[inline(always)]
            fn next_back(&mut self) -> Option<$item> {
                self.0.next_back().map($map)
            }
        }

        impl<$($lt,)? T> core::iter::FusedIterator for $name<$($lt,)? T> {}

        $crate::iter::delegate!(@exact [$($exact)?] $name [$($lt)?]);
    };
    (@exact [] $($rest:tt)*) => {};
    (@exact [$exact:ident] $name:ident [$($lt:lifetime)?]) => {
        impl<$($lt,)? T> $exact for $name<$($lt,)? T> {}
    };
}

pub(crate) use {delegate, opaque_debug, shared_clone};

/// An iterator that knows how many items it has left.
#[derive(Clone)]
pub(crate) struct Counted<I> {
    pub(crate) items: I,
    pub(crate) left: u64,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        let item = self.items.next()?;
        self.left -= 1;
        Some(item)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0..self.left).size_hint()
    }

    #[inline]
    fn fold<A, F: FnMut(A, I::Item) -> A>(self, init: A, f: F) -> A {
        self.items.fold(init, f)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Counted<I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<I::Item> {
        let item = self.items.next_back()?;
        self.left -= 1;
        Some(item)
    }
}

type Shared<'a, T> = Flatten<Entries<'a, T>, Items<'a, T>>;
type Exclusive<'a, T> = Flatten<EntriesMut<'a, T>, ItemsMut<'a, T>>;
type Owned<T> = Flatten<vec::IntoIter<(u64, Store<T>)>, IntoItems<T>>;

/// The iterator of [`InfArray::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T>(Counted<Shared<'a, T>>);
delegate!(Iter<'a, T>, (u64, &'a T), |item| item, ExactSizeIterator);

/// The iterator of [`InfArray::iter_mut`].
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(Counted<Exclusive<'a, T>>);
delegate!(IterMut<'a, T>, (u64, &'a mut T), |item| item, ExactSizeIterator);

/// The indices and values of an array that was consumed.
#[must_use = "iterators are lazy"]
pub struct IntoIter<T>(Counted<Owned<T>>);
delegate!(IntoIter<T>, (u64, T), |item| item, ExactSizeIterator);

/// The iterator of [`InfArray::range`].
#[must_use = "iterators are lazy"]
pub struct Range<'a, T>(Shared<'a, T>);
delegate!(Range<'a, T>, (u64, &'a T), |item| item);

/// The iterator of [`InfArray::range_mut`].
#[must_use = "iterators are lazy"]
pub struct RangeMut<'a, T>(Exclusive<'a, T>);
delegate!(RangeMut<'a, T>, (u64, &'a mut T), |item| item);

/// The iterator of [`InfArray::values`].
#[must_use = "iterators are lazy"]
pub struct Values<'a, T>(Iter<'a, T>);
delegate!(Values<'a, T>, &'a T, |(_, value)| value, ExactSizeIterator);

/// The iterator of [`InfArray::values_mut`].
#[must_use = "iterators are lazy"]
pub struct ValuesMut<'a, T>(IterMut<'a, T>);
delegate!(ValuesMut<'a, T>, &'a mut T, |(_, value)| value, ExactSizeIterator);

/// The iterator of [`InfArray::indices`].
#[must_use = "iterators are lazy"]
pub struct Indices<'a, T>(Iter<'a, T>);
delegate!(Indices<'a, T>, u64, |(index, _)| index, ExactSizeIterator);

shared_clone!(Iter, Range, Values, Indices);

/// The iterator of [`InfArray::slots`].
#[must_use = "iterators are lazy"]
pub struct Slots<'a, T> {
    array: &'a InfArray<T>,
    indices: ops::Range<u64>,
}
opaque_debug!(Slots<'a, T>);

impl<T> Clone for Slots<'_, T> {
    fn clone(&self) -> Self {
        Self { array: self.array, indices: self.indices.clone() }
    }
}

impl<'a, T> Iterator for Slots<'a, T> {
    type Item = Option<&'a T>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.indices.next().map(|index| self.array.get(index))
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.indices.nth(n).map(|index| self.array.get(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T> DoubleEndedIterator for Slots<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indices.next_back().map(|index| self.array.get(index))
    }
}

impl<T> FusedIterator for Slots<'_, T> {}

/// A range of indices, half-open and never backward. No value lies at `u64::MAX`, so saturating loses none.
struct Span {
    start: u64,
    end: u64,
}

impl Span {
    fn new(range: impl RangeBounds<u64>) -> Self {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => u64::MAX,
        };
        Self { start, end: end.max(start) }
    }

    fn numbers(&self) -> RangeInclusive<u64> {
        locate(self.start).0..=locate(self.end).0
    }

    /// The values of `chunks` that lie in the span. Only the first and the last chunk can reach outside it.
    fn clip<S, C, I>(&self, mut chunks: C, items: impl Fn(S, u64, ops::Range<usize>) -> I) -> Flatten<C, I>
    where
        C: DoubleEndedIterator<Item = (u64, S)>,
        I: Default,
    {
        let position = |index: u64, base| index.saturating_sub(base).min(CHUNK_LEN as u64) as usize;
        let clipped = |(base, store)| items(store, base, position(self.start, base)..position(self.end, base));
        let front = chunks.next().map(clipped).unwrap_or_default();
        let back = chunks.next_back().map(clipped).unwrap_or_default();
        Flatten { front, middle: chunks, back }
    }
}

/// # Iterating
///
/// All of these but [`slots`](Self::slots) skip holes, and cost by the values that they pass. `fold`, and with it
/// `sum` and `for_each`, runs over whole slices where it can, and is faster than a `for` loop.
impl<T> InfArray<T> {
    /// Iterates over the indices and values, ascending.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([Some('a'), None, Some('c')]);
    /// assert!(array.iter().eq([(0, &'a'), (2, &'c')]));
    /// ```
    #[doc(alias = "Iterate")]
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        let items = Flatten { front: Items::default(), middle: self.directory.range(ALL), back: Items::default() };
        Iter(Counted { items, left: self.count() })
    }

    /// As [`iter`](Self::iter), with mutable values.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let left = self.count();
        let middle = self.directory.range_mut(ALL);
        IterMut(Counted { items: Flatten { front: ItemsMut::default(), middle, back: ItemsMut::default() }, left })
    }

    /// Iterates over the indices and values in a range, ascending. An empty or backward range gives nothing.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(10, 'a'), (20, 'b'), (1 << 40, 'c')]);
    /// assert_eq!(array.range(11..).next(), Some((20, &'b')));
    /// assert_eq!(array.range(..20).next_back(), Some((10, &'a')));
    /// ```
    #[inline]
    pub fn range(&self, range: impl RangeBounds<u64>) -> Range<'_, T> {
        let span = Span::new(range);
        Range(span.clip(self.directory.range(span.numbers()), Ref::items))
    }

    /// As [`range`](Self::range), with mutable values.
    #[inline]
    pub fn range_mut(&mut self, range: impl RangeBounds<u64>) -> RangeMut<'_, T> {
        let span = Span::new(range);
        RangeMut(span.clip(self.directory.range_mut(span.numbers()), Mut::items))
    }

    /// Iterates over the values, by ascending index.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(7, 1), (1 << 60, 2)]);
    /// assert_eq!(array.values().sum::<i32>(), 3);
    /// ```
    #[inline]
    pub fn values(&self) -> Values<'_, T> {
        Values(self.iter())
    }

    /// As [`values`](Self::values), with mutable values.
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, T> {
        ValuesMut(self.iter_mut())
    }

    /// Iterates over the indices that hold a value, ascending.
    #[inline]
    pub fn indices(&self) -> Indices<'_, T> {
        Indices(self.iter())
    }

    /// Gives one `Option` for each index that is in `range` and below [`len`](Self::len), holes too.
    ///
    /// Each is one [`get`](Self::get), so this costs by the range, however few values it holds. For the values alone,
    /// use [`range`](Self::range) or [`range_mut`](Self::range_mut).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([Some('a'), None, Some('c')]);
    /// assert!(array.slots(1..100).eq([None, Some(&'c')]));
    /// ```
    pub fn slots(&self, range: ops::Range<u64>) -> Slots<'_, T> {
        Slots { array: self, indices: range.start..range.end.min(self.len()) }
    }
}

impl<'a, T> IntoIterator for &'a InfArray<T> {
    type Item = (u64, &'a T);
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut InfArray<T> {
    type Item = (u64, &'a mut T);
    type IntoIter = IterMut<'a, T>;

    #[inline]
    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}

impl<T> IntoIterator for InfArray<T> {
    type Item = (u64, T);
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        let left = self.count();
        let chunks: Vec<_> = self.directory.into_entries().map(|(number, store)| (base_of(number), store)).collect();
        let none = || Store::new().into_items(0);
        IntoIter(Counted { items: Flatten { front: none(), middle: chunks.into_iter(), back: none() }, left })
    }
}
