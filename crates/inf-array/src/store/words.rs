//! The set operations, on stores whose values are `()`.

use alloc::vec::Vec;
use core::iter;

use super::Store;
use super::load::Batch;
use crate::cursor::{Combined, Word};
use crate::index::{End, Shape, number_of};
use crate::node::Node;
use crate::policy::{self, Kind};
use crate::tuning::{BATCH, rarely};

impl Store<()> {
    #[inline]
    pub(crate) fn combine<'a, const LEFT: bool, const BOTH: bool, const RIGHT: bool>(
        &'a self,
        other: &'a Self,
    ) -> Combined<'a, LEFT, BOTH, RIGHT> {
        Combined::new((self.parts(), self.count), (other.parts(), other.count))
    }

    /// A store of the indices that a set operation keeps. It has no room to spare.
    pub(crate) fn from_combined<const LEFT: bool, const BOTH: bool, const RIGHT: bool>(
        indices: Combined<'_, LEFT, BOTH, RIGHT>,
    ) -> Self {
        let mut builder = Builder { store: Self::new(), batch: Batch::new(), chunk: Vec::new() };
        indices.for_each_word(|word| builder.add(word));
        builder.end_chunk();
        builder.store.link_all(&mut builder.batch);
        builder.store
    }
}

/// Ascending indices on their way to a store. The store's come first, then the `batch`'s, and then the `chunk`'s.
struct Builder {
    store: Store<()>,
    batch: Batch<()>,
    /// All words of the latest chunk, if any of them has several bits.
    chunk: Vec<Word>,
}

impl Builder {
    #[inline(always)]
    fn add(&mut self, word: Word) {
        if self.chunk.last().is_some_and(|last| last.chunk_number() < word.chunk_number()) {
            self.end_chunk();
        }
        if !self.chunk.is_empty() {
            self.chunk.push(word);
        } else if word.bits & (word.bits - 1) == 0 {
            self.make_room(1);
            self.batch.entries().push(word.first(), ());
        } else {
            self.start_chunk(word);
        }
    }

    /// Takes back what the batch has of a word's chunk, since that may now suit another layout.
    #[inline]
    fn start_chunk(&mut self, word: Word) {
        let entries = self.batch.entries();
        while let Some(&last) = entries.labels().last().filter(|&&last| number_of(last) == word.chunk_number()) {
            self.chunk.push(Word::of(last));
            entries.pop(End::Back);
        }
        self.chunk.reverse();
        self.chunk.push(word);
    }

    /// Makes a node of the chunk's words, unless their values will have labels. Those go by way of the batch.
    #[inline]
    fn end_chunk(&mut self) {
        let (Some(&first), Some(&last)) = (self.chunk.first(), self.chunk.last()) else { return };
        let count = self.chunk.iter().map(|word| word.bits.count_ones() as usize).sum();
        let shape = Shape { count, first: first.first(), last: last.last() };
        let node = match policy::kind_at_rest::<()>(shape) {
            Kind::Dense if !policy::is_few::<()>(count) => Node::from_vec(shape.first, alloc::vec![(); count]),
            Kind::Bitmap => {
                let mut bits = alloc::vec![0; (last.number - first.number) as usize + 1];
                self.chunk.drain(..).for_each(|word| bits[(word.number - first.number) as usize] |= word.bits);
                Node::from_bits(64 * first.number, bits.into())
            }
            _ => {
                self.make_room(count);
                for mut word in self.chunk.drain(..) {
                    self.batch.entries().fill(iter::from_fn(|| Some((word.pop()?, ()))));
                }
                return;
            }
        };
        self.chunk.clear();
        self.store.link_all(&mut self.batch);
        self.store.link(node);
    }

    #[inline]
    fn make_room(&mut self, count: usize) {
        if self.batch.entries().back_room() < count {
            rarely();
            if self.batch.len() >= BATCH {
                iter::from_fn(|| self.batch.take_whole_node()).for_each(|node| _ = self.store.link(node));
            }
            self.batch.reserve(count);
        }
    }
}
