//! The indices of two sets, 64 at a time, and what the set operations make of them.
//!
//! A *word* has a bit for each of 64 indices, which start at 64 times its *number*.

use core::mem;

use super::SharedParts;
use super::items::as_usize;
use crate::index::{End, number_of};
use crate::raw::{Labels, Part};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Word {
    pub(crate) number: u64,
    pub(crate) bits: u64,
}

impl Word {
    /// Stands for a word that has yet to be read.
    const UNREAD: Self = Self { number: 0, bits: 0 };

    /// Follows the last word. Its number is above that of every real one.
    const END: Self = Self { number: u64::MAX, bits: 0 };

    #[inline]
    pub(crate) fn of(index: u64) -> Self {
        Self { number: index / 64, bits: 1 << (index % 64) }
    }

    #[inline]
    pub(crate) fn chunk_number(self) -> u64 {
        number_of(64 * self.number)
    }

    /// The index of the lowest bit, which must exist.
    #[inline]
    pub(crate) fn first(self) -> u64 {
        64 * self.number + u64::from(self.bits.trailing_zeros())
    }

    #[inline]
    pub(crate) fn last(self) -> u64 {
        64 * self.number + u64::from(self.bits.ilog2())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u64> {
        let first = (self.bits != 0).then(|| self.first())?;
        self.bits &= self.bits - 1;
        Some(first)
    }
}

/// Takes the slots of a part that share a word with its first, if it has any.
#[inline]
fn take_word(part: &mut Part<'_, &[()]>) -> Option<Word> {
    #[inline]
    fn gather<L: Copy + Into<u64>>(base: u64, labels: &[L]) -> Option<(Word, usize)> {
        let first = (*labels.first()?).into();
        let in_word = labels[1..].iter().map(|&label| label.into()).take_while(|label| label ^ first < 64);
        let (bits, count) =
            in_word.fold((1 << (first % 64), 1), |(bits, count), label| (bits | 1 << (label % 64), count + 1));
        Some((Word { number: (base + first) / 64, bits }, count))
    }
    let (word, slots) = match part.labels() {
        // The base of a narrow node is that of its chunk, and so of a word.
        Labels::Short(labels) => gather(part.base(), labels)?,
        Labels::Long(labels) => gather(0, labels)?,
        by_index => {
            let start = part.offsets().next()?;
            let first = part.index_at(start);
            let slots = part.width().min(64 - (first % 64) as usize);
            let bits = match by_index {
                Labels::Bits(bits) => bits.word_of(start..start + slots),
                _ => u64::MAX >> (64 - slots),
            };
            (Word { number: first / 64, bits: bits << (first % 64) }, slots)
        }
    };
    part.take_slots(slots);
    Some(word)
}

/// The words of one set that have any bits, ascending.
#[derive(Clone)]
struct Words<'a> {
    /// The first word, which has left `rest`, or else `Word::UNREAD` or `Word::END`.
    word: Word,
    rest: SharedParts<'a, ()>,
}

impl<'a> Words<'a> {
    /// The number of the first word that is left, or else that of `Word::END`.
    #[inline(always)]
    fn peek(&mut self) -> u64 {
        if self.word == Word::UNREAD {
            self.word = match take_word(&mut self.rest.front) {
                Some(word) if word.bits != 0 && self.rest.front.width() > 0 => word,
                taken => self.finish(taken.unwrap_or(Word::END)),
            };
        }
        self.word.number
    }

    /// Adds the bits that the next nodes have in a word, or finds the next word if it has none.
    #[cold]
    #[inline]
    fn finish(&mut self, mut word: Word) -> Word {
        loop {
            let part = self.rest.end(End::Front);
            let belongs = |(first, _)| word.bits == 0 || first / 64 == word.number;
            let Some(more) = part.bounds().is_some_and(belongs).then(|| take_word(part)).flatten() else {
                return if word.bits == 0 { Word::END } else { word };
            };
            word = Word { bits: word.bits | more.bits, ..more };
        }
    }

    /// Takes the bits of the word that `peek` found.
    #[inline]
    fn take(&mut self) -> u64 {
        mem::replace(&mut self.word, Word::UNREAD).bits
    }

    /// Passes the words below a number, starting with the one that `peek` found. Where two sets are alike, that one is
    /// mostly the only one. Otherwise it takes a search.
    #[inline]
    fn seek(&mut self, number: u64) {
        self.take();
        if self.rest.front.bounds().is_none_or(|(first, _)| first / 64 < number) {
            self.rest.seek(64 * number);
        }
    }

    /// Goes on to the next node, if the last is used up.
    #[inline]
    fn enter_node(&mut self) {
        if self.rest.front.width() == 0 && self.word == Word::UNREAD {
            self.rest.end(End::Front);
        }
    }

    /// The indices of a wide node, if those come next and no word has been taken from them.
    #[inline]
    fn lone_indices(&self) -> &'a [u64] {
        if let (0, Labels::Long(indices)) = (self.word.bits, self.rest.front.labels()) { indices } else { &[] }
    }
}

/// The indices that a set operation keeps, ascending. The flags tell whether it keeps those that only the `LEFT` set
/// has, those that `BOTH` have, and those that only the `RIGHT` one has.
#[derive(Clone)]
pub(crate) struct Combined<'a, const LEFT: bool, const BOTH: bool, const RIGHT: bool> {
    /// What is left of the word whose indices are being given.
    word: Word,
    left: Words<'a>,
    right: Words<'a>,
    /// Bounds on the number of indices that are left.
    least: u64,
    most: u64,
}

pub(crate) type Union<'a> = Combined<'a, true, true, true>;
pub(crate) type Intersection<'a> = Combined<'a, false, true, false>;
pub(crate) type Difference<'a> = Combined<'a, true, false, false>;
pub(crate) type SymmetricDifference<'a> = Combined<'a, true, false, true>;

impl<'a, const LEFT: bool, const BOTH: bool, const RIGHT: bool> Combined<'a, LEFT, BOTH, RIGHT> {
    /// Each set comes with its number of values.
    #[inline]
    pub(crate) fn new((left, ours): (SharedParts<'a, ()>, u64), (right, theirs): (SharedParts<'a, ()>, u64)) -> Self {
        // The count is linear in the number of shared indices, so it is extreme where that is.
        let count_if = |shared: u64| {
            u64::from(LEFT) * (ours - shared) + u64::from(BOTH) * shared + u64::from(RIGHT) * (theirs - shared)
        };
        let (apart, nested) = (count_if(0), count_if(ours.min(theirs)));
        let [left, right] = [left, right].map(|rest| Words { word: Word::UNREAD, rest });
        Self { word: Word::UNREAD, left, right, least: apart.min(nested), most: apart.max(nested) }
    }

    /// Passes the next indices to `give` while both sets are in a wide node, and tells whether that wants more. Such
    /// indices seldom share a word, so it is quicker to compare them one by one.
    #[inline(always)]
    fn give_lone(&mut self, mut give: impl FnMut(u64) -> bool) -> bool {
        let (ours, theirs) = (self.left.lone_indices(), self.right.lone_indices());
        if ours.is_empty() || theirs.is_empty() {
            return true;
        }
        let (mut i, mut j, mut wants_more) = (0, 0, true);
        while wants_more && let (Some(&a), Some(&b)) = (ours.get(i), theirs.get(j)) {
            if a == b {
                (i, j, wants_more) = (i + 1, j + 1, !BOTH || give(a));
            } else if a < b {
                (i, wants_more) = (i + 1, !LEFT || give(a));
            } else {
                (j, wants_more) = (j + 1, !RIGHT || give(b));
            }
        }
        self.left.rest.front.take_slots(i);
        self.right.rest.front.take_slots(j);
        wants_more
    }

    /// Passes the next words to `give`, for as long as that returns true. Each has some bits, and they ascend, but
    /// several may have the same number.
    #[inline(always)]
    fn give_words(&mut self, mut give: impl FnMut(Word) -> bool) {
        let kept = |is_kept: bool, bits: u64| if is_kept { bits } else { 0 };
        loop {
            self.left.enter_node();
            self.right.enter_node();
            if let (ours @ [_, ..], theirs @ [_, ..]) = (self.left.lone_indices(), self.right.lone_indices()) {
                if !LEFT && ours.last() < theirs.first() {
                    self.left.rest.seek(theirs[0]);
                } else if !RIGHT && theirs.last() < ours.first() {
                    self.right.rest.seek(ours[0]);
                } else if !self.give_lone(|index| give(Word::of(index))) {
                    return;
                }
                continue;
            }
            let Self { left, right, .. } = self;
            let (ours, theirs) = (left.peek(), right.peek());
            let may_keep_more =
                if left.word.bits == 0 { RIGHT && right.word.bits != 0 } else { LEFT || right.word.bits != 0 };
            if !may_keep_more {
                return;
            } else if !LEFT && ours < theirs {
                left.seek(theirs);
            } else if !RIGHT && theirs < ours {
                right.seek(ours);
            } else {
                let a = if ours <= theirs { left.take() } else { 0 };
                let b = if theirs <= ours { right.take() } else { 0 };
                let bits = kept(LEFT, a & !b) | kept(BOTH, a & b) | kept(RIGHT, !a & b);
                if bits != 0 && !give(Word { number: ours.min(theirs), bits }) {
                    return;
                }
            }
        }
    }

    fn next_word(&mut self) -> Option<Word> {
        let mut next = None;
        self.give_words(|word| next.replace(word).is_some());
        next
    }

    /// Passes all words that are left to `take`, as `give_words` does.
    #[inline]
    pub(crate) fn for_each_word(mut self, mut take: impl FnMut(Word)) {
        if self.word.bits != 0 {
            take(self.word);
        }
        self.give_words(|word| {
            take(word);
            true
        });
    }
}

impl<const LEFT: bool, const BOTH: bool, const RIGHT: bool> Iterator for Combined<'_, LEFT, BOTH, RIGHT> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let mut next = self.word.pop();
        if next.is_none() && self.give_lone(|index| next.replace(index).is_some()) {
            self.word = self.next_word()?;
            next = self.word.pop();
        }
        (self.least, self.most) = (self.least.saturating_sub(1), self.most - 1);
        next
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        ((0..self.least).size_hint().0, (0..self.most).size_hint().1)
    }

    fn count(self) -> usize {
        let mut count = 0;
        self.for_each_word(|word| count += u64::from(word.bits.count_ones()));
        as_usize(count)
    }

    fn last(self) -> Option<u64> {
        let mut last = None;
        self.for_each_word(|word| last = Some(word));
        last.map(Word::last)
    }
}
