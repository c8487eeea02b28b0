//! One interface over the maps from `u64` ids. Each value is made from its id, and read back as a digest.

use std::collections::BTreeMap;

use brie_tree::nonmax::NonMaxU64;
use expanse_trie::map::ExpanseMap;
use hashbrown::HashMap;
use inf_array::InfArray;

pub type Brie<V> = brie_tree::BTree<NonMaxU64, V>;

/// A value of 256 bytes.
pub type Wide = [u64; 32];

pub trait Value: 'static {
    fn of(id: u64) -> Self;
    fn digest(&self) -> u64;
}

impl Value for u64 {
    fn of(id: u64) -> Self {
        id.wrapping_mul(3)
    }
    fn digest(&self) -> u64 {
        *self
    }
}

impl<const N: usize> Value for [u64; N] {
    fn of(id: u64) -> Self {
        [id; N]
    }
    /// The caller gets the whole value, so no map can leave out the move.
    fn digest(&self) -> u64 {
        std::hint::black_box(self)[N - 1]
    }
}

pub trait Map: Default {
    const NAME: &str;

    fn put(&mut self, id: u64);
    fn read(&self, id: u64) -> Option<u64>;
    fn take(&mut self, id: u64) -> Option<u64>;
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)>;
    fn collected(ids: &[u64]) -> Self;

    fn put_all(&mut self, ids: &[u64]) {
        for &id in ids {
            self.put(id);
        }
    }

    fn inserted(ids: &[u64]) -> Self {
        let mut map = Self::default();
        map.put_all(ids);
        map
    }

    fn sum_at(&self, ids: &[u64]) -> u64 {
        ids.iter().fold(0, |sum, &id| sum.wrapping_add(self.read(id).unwrap_or(0)))
    }
}

impl<V: Value> Map for InfArray<V> {
    const NAME: &str = harness::OURS;

    fn put(&mut self, id: u64) {
        self.insert(id, V::of(id));
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(id).map(V::digest)
    }
    fn take(&mut self, id: u64) -> Option<u64> {
        self.remove(id).as_ref().map(V::digest)
    }
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter().map(|(id, value)| (id, value.digest()))
    }
    fn collected(ids: &[u64]) -> Self {
        ids.iter().map(|&id| (id, V::of(id))).collect()
    }
}

impl<V: Value> Map for BTreeMap<u64, V> {
    const NAME: &str = "BTreeMap";

    fn put(&mut self, id: u64) {
        self.insert(id, V::of(id));
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(&id).map(V::digest)
    }
    fn take(&mut self, id: u64) -> Option<u64> {
        self.remove(&id).as_ref().map(V::digest)
    }
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter().map(|(&id, value)| (id, value.digest()))
    }
    fn collected(ids: &[u64]) -> Self {
        ids.iter().map(|&id| (id, V::of(id))).collect()
    }
}

impl<V: Value> Map for HashMap<u64, V> {
    const NAME: &str = "hashbrown";

    fn put(&mut self, id: u64) {
        self.insert(id, V::of(id));
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(&id).map(V::digest)
    }
    fn take(&mut self, id: u64) -> Option<u64> {
        self.remove(&id).as_ref().map(V::digest)
    }
    /// A hash map has to sort.
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        let mut entries = Vec::from_iter(self.iter().map(|(&id, value)| (id, value.digest())));
        entries.sort_unstable_by_key(|&(id, _)| id);
        entries.into_iter()
    }
    fn collected(ids: &[u64]) -> Self {
        ids.iter().map(|&id| (id, V::of(id))).collect()
    }
}

fn brie_key(id: u64) -> NonMaxU64 {
    NonMaxU64::new(id).expect("u64::MAX is no id")
}

impl<V: Value> Map for Brie<V> {
    const NAME: &str = "brie-tree";

    fn put(&mut self, id: u64) {
        self.insert(brie_key(id), V::of(id));
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(brie_key(id)).map(V::digest)
    }
    fn take(&mut self, id: u64) -> Option<u64> {
        self.remove(brie_key(id)).as_ref().map(V::digest)
    }
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter().map(|(id, value)| (id.get(), value.digest()))
    }
    /// Its `collect` searches for each id. A cursor at the end does not have to.
    fn collected(ids: &[u64]) -> Self {
        let mut tree = Self::new();
        let mut end = tree.cursor_mut();
        for &id in ids {
            end.insert_before(brie_key(id), V::of(id));
            end.next();
        }
        tree
    }
}

impl Map for ExpanseMap {
    const NAME: &str = "expanse-trie";

    fn put(&mut self, id: u64) {
        self.insert(id, u64::of(id));
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(id)
    }
    fn take(&mut self, id: u64) -> Option<u64> {
        self.remove(id)
    }
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter()
    }
    fn collected(ids: &[u64]) -> Self {
        ids.iter().map(|&id| (id, u64::of(id))).collect()
    }
}
