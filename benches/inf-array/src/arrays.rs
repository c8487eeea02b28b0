//! One interface over the collections that are indexed from 0.

use inf_array::InfArray;
use segvec::SegVec;
use slab::Slab;
use stable_vec::StableVec;

pub type Ours = InfArray<u64>;
pub type Options = Vec<Option<u64>>;

/// A value that `value_at` never gives, so that a search for it reads everything.
pub const ABSENT: u64 = u64::MAX;

pub fn value_at(index: usize) -> u64 {
    3 * index as u64
}

pub fn random_indices(below: usize, count: usize) -> Vec<u32> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(|_| rng.u32(..below as u32)).collect()
}

pub fn sum_at<A: Array>(array: &A, indices: &[u32]) -> u64 {
    indices.iter().map(|&index| array.read(index as usize).unwrap_or(0)).sum()
}

pub trait Array: Default {
    const NAME: &str;

    fn add(&mut self, value: u64);
    fn read(&self, index: usize) -> Option<u64>;
    /// Overwrites a value that is there.
    fn write(&mut self, index: usize, value: u64);
    fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, &u64)>;
    fn append_slice(&mut self, values: &[u64]);
    fn repeated(len: usize, value: u64) -> Self;

    fn sum(&self) -> u64 {
        self.entries().map(|(_, value)| value).sum()
    }

    /// The loop of a peer's search. Inlining compiles it with the instructions that `search` enables.
    #[inline(always)]
    fn position(&self, needle: u64) -> Option<usize> {
        self.entries().find(|&(_, &value)| value == needle).map(|(index, _)| index)
    }

    /// Our `find` uses AVX2 where the processor has it, so the peers get it too.
    #[allow(unsafe_code)]
    fn search(&self, needle: u64) -> Option<usize> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn with_avx2(array: &impl Array, needle: u64) -> Option<usize> {
                array.position(needle)
            }
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(self, needle) };
        }
        self.position(needle)
    }

    fn pushed(len: usize) -> Self {
        let mut array = Self::default();
        for index in 0..len {
            array.add(value_at(index));
        }
        array
    }
}

impl Array for Ours {
    const NAME: &str = harness::OURS;

    fn add(&mut self, value: u64) {
        self.push(value);
    }
    fn read(&self, index: usize) -> Option<u64> {
        self.get(index as u64).copied()
    }
    fn write(&mut self, index: usize, value: u64) {
        self.insert(index as u64, value);
    }
    fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, &u64)> {
        self.iter().map(|(index, value)| (index as usize, value))
    }
    fn append_slice(&mut self, values: &[u64]) {
        self.extend_from_slice(values);
    }
    fn repeated(len: usize, value: u64) -> Self {
        Self::filled(len as u64, value)
    }
    fn sum(&self) -> u64 {
        self.values().sum()
    }
    fn search(&self, needle: u64) -> Option<usize> {
        self.find(&needle).map(|index| index as usize)
    }
}

impl Array for Vec<u64> {
    const NAME: &str = "Vec";

    fn add(&mut self, value: u64) {
        self.push(value);
    }
    fn read(&self, index: usize) -> Option<u64> {
        self.get(index).copied()
    }
    fn write(&mut self, index: usize, value: u64) {
        self[index] = value;
    }
    fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, &u64)> {
        self.iter().enumerate()
    }
    fn append_slice(&mut self, values: &[u64]) {
        self.extend_from_slice(values);
    }
    fn repeated(len: usize, value: u64) -> Self {
        vec![value; len]
    }
    /// `contains` is vectorized and `position` is not, so this is the fastest that a `Vec` can do.
    #[inline(always)]
    fn position(&self, needle: u64) -> Option<usize> {
        let start = 4096 * self.chunks(4096).position(|block| block.contains(&needle))?;
        Some(start + self[start..].iter().position(|&value| value == needle)?)
    }
}

impl Array for Options {
    const NAME: &str = "Vec<Option>";

    fn add(&mut self, value: u64) {
        self.push(Some(value));
    }
    fn read(&self, index: usize) -> Option<u64> {
        *self.get(index)?
    }
    fn write(&mut self, index: usize, value: u64) {
        self[index] = Some(value);
    }
    fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, &u64)> {
        self.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
    }
    fn append_slice(&mut self, values: &[u64]) {
        self.extend(values.iter().copied().map(Some));
    }
    fn repeated(len: usize, value: u64) -> Self {
        vec![Some(value); len]
    }
    fn sum(&self) -> u64 {
        self.iter().map(|slot| slot.unwrap_or(0)).sum()
    }
    #[inline(always)]
    fn position(&self, needle: u64) -> Option<usize> {
        self.iter().position(|&slot| slot == Some(needle))
    }
}

impl Array for StableVec<u64> {
    const NAME: &str = "stable-vec";

    fn add(&mut self, value: u64) {
        self.push(value);
    }
    fn read(&self, index: usize) -> Option<u64> {
        self.get(index).copied()
    }
    fn write(&mut self, index: usize, value: u64) {
        self[index] = value;
    }
    fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, &u64)> {
        self.iter()
    }
    fn append_slice(&mut self, values: &[u64]) {
        self.extend_from_slice(values);
    }
    fn repeated(len: usize, value: u64) -> Self {
        std::iter::repeat_n(value, len).collect()
    }
}

impl Array for Slab<u64> {
    const NAME: &str = "slab";

    fn add(&mut self, value: u64) {
        self.insert(value);
    }
    fn read(&self, index: usize) -> Option<u64> {
        self.get(index).copied()
    }
    fn write(&mut self, index: usize, value: u64) {
        self[index] = value;
    }
    fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, &u64)> {
        self.iter()
    }
    fn append_slice(&mut self, values: &[u64]) {
        self.reserve(values.len());
        values.iter().for_each(|&value| self.add(value));
    }
    fn repeated(len: usize, value: u64) -> Self {
        (0..len).map(|index| (index, value)).collect()
    }
}

impl Array for SegVec<u64> {
    const NAME: &str = "segvec";

    fn add(&mut self, value: u64) {
        self.push(value);
    }
    fn read(&self, index: usize) -> Option<u64> {
        self.get(index).copied()
    }
    fn write(&mut self, index: usize, value: u64) {
        self[index] = value;
    }
    fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, &u64)> {
        self.iter().enumerate()
    }
    fn append_slice(&mut self, values: &[u64]) {
        self.extend(values);
    }
    fn repeated(len: usize, value: u64) -> Self {
        let mut segvec = Self::new();
        segvec.resize(len, value);
        segvec
    }
}
