//! Walking the chunks of the flat table, then the far ones.

use core::marker::PhantomData;
use core::slice;

use super::{Entry, pages};
use crate::base_of;
use crate::flatten::Numbered;
use crate::store::{Mut, Ref, Store};

/// Chunks, spares included, each as an `S` with the index of its position 0.
#[derive(Clone)]
pub(crate) struct Walk<N, F, S> {
    flat: Numbered<N>,
    far: F,
    gives: PhantomData<S>,
}

pub(crate) type Entries<'a, T> = Walk<slice::Iter<'a, Entry<T>>, pages::Iter<'a, Store<T>>, Ref<'a, T>>;
pub(crate) type EntriesMut<'a, T> = Walk<slice::IterMut<'a, Entry<T>>, pages::IterMut<'a, Store<T>>, Mut<'a, T>>;

impl<N, F, S> Walk<N, F, S> {
    #[inline]
    pub(super) fn new(first: usize, flat: N, far: F) -> Self {
        Self { flat: Numbered { first, items: flat }, far, gives: PhantomData }
    }
}

impl<N, F, R: Into<S>, S> Iterator for Walk<N, F, S>
where
    N: Iterator<Item: Into<Option<S>>>,
    F: Iterator<Item = (u64, R)>,
{
    type Item = (u64, S);

    #[inline(always)]
    fn next(&mut self) -> Option<(u64, S)> {
        loop {
            let Some((number, entry)) = self.flat.next() else {
                let (number, store) = self.far.next()?;
                return Some((base_of(number), store.into()));
            };
            if let Some(chunk) = entry.into() {
                return Some((base_of(number as u64), chunk));
            }
        }
    }

    #[inline]
    fn fold<A, G: FnMut(A, (u64, S)) -> A>(self, init: A, mut f: G) -> A {
        let near = self.flat.filter_map(|(number, entry)| Some((base_of(number as u64), entry.into()?)));
        let acc = near.fold(init, &mut f);
        self.far.fold(acc, |acc, (number, store)| f(acc, (base_of(number), store.into())))
    }
}

impl<N, F, R: Into<S>, S> DoubleEndedIterator for Walk<N, F, S>
where
    N: DoubleEndedIterator<Item: Into<Option<S>>> + ExactSizeIterator,
    F: DoubleEndedIterator<Item = (u64, R)>,
{
    #[inline(always)]
    fn next_back(&mut self) -> Option<(u64, S)> {
        if let Some((number, store)) = self.far.next_back() {
            return Some((base_of(number), store.into()));
        }
        loop {
            let (number, entry) = self.flat.next_back()?;
            if let Some(chunk) = entry.into() {
                return Some((base_of(number as u64), chunk));
            }
        }
    }
}
