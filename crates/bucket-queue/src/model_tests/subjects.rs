//! The queues behind one trait, so that one script plays on each.

use super::std::vec::Vec;
use super::{Pair, Parts};
use crate::{AddressableQueue, BucketQueue, Config, Handle, IndexedQueue};

/// Values are pushed in the order 0, 1, 2.
pub(super) trait Subject {
    const FINDS_ENTRIES: bool = true;

    fn with_config(config: Config) -> Self;
    fn config(&self) -> Config;
    fn len(&self) -> usize;
    fn clear(&mut self);
    fn shrink_to_fit(&mut self);
    fn parts(&self) -> Parts;

    fn push(&mut self, key: u64, value: usize);
    fn pop(&mut self) -> Option<Pair>;
    fn pop_if(&mut self, take: fn(usize) -> bool) -> Option<Pair>;
    fn peek(&self) -> Option<Pair>;
    fn retain(&mut self, keep: impl Fn(usize) -> bool);
    fn entries(&self) -> Vec<Pair>;
    /// A clone, or if `stored` a copy that was saved and loaded.
    fn replace_with_copy(&mut self, stored: bool);

    /// Gives the old key, or does nothing if the value has left.
    fn change(&mut self, _value: usize, _key: u64) -> Option<u64> {
        unreachable!("the queue finds no entries")
    }

    fn remove(&mut self, _value: usize) -> Option<u64> {
        unreachable!("the queue finds no entries")
    }
}

/// The calls that all queues spell alike.
macro_rules! forward_to_the_queue {
    () => {
        fn config(&self) -> Config {
            self.queue.config()
        }

        fn len(&self) -> usize {
            self.queue.len()
        }

        fn clear(&mut self) {
            self.queue.clear();
        }

        fn shrink_to_fit(&mut self) {
            self.queue.shrink_to_fit();
        }
    };
}

/// The calls that the queues with links spell alike.
macro_rules! forward_to_the_links {
    () => {
        forward_to_the_queue!();

        fn parts(&self) -> Parts {
            self.queue.engine.parts()
        }

        fn pop(&mut self) -> Option<Pair> {
            self.queue.pop()
        }
    };
}

#[cfg(feature = "serde")]
pub(super) trait Copyable: Clone + serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "serde")]
impl<T: Clone + serde::Serialize + serde::de::DeserializeOwned> Copyable for T {}
#[cfg(not(feature = "serde"))]
pub(super) use Clone as Copyable;

#[cfg(feature = "serde")]
pub(super) fn copy<T: Copyable>(original: &T, stored: bool) -> T {
    if stored { postcard::from_bytes(&postcard::to_allocvec(original).unwrap()).unwrap() } else { original.clone() }
}

#[cfg(not(feature = "serde"))]
pub(super) fn copy<T: Copyable>(original: &T, _stored: bool) -> T {
    original.clone()
}

/// Each value is held `N` times over.
pub(super) struct Plain<const N: usize> {
    queue: BucketQueue<u64, [usize; N]>,
}

impl<const N: usize> Subject for Plain<N>
where
    [usize; N]: Copyable,
{
    const FINDS_ENTRIES: bool = false;

    forward_to_the_queue!();

    fn with_config(config: Config) -> Self {
        Self { queue: BucketQueue::with_config(config) }
    }

    fn parts(&self) -> Parts {
        self.queue.tiers.parts()
    }

    fn push(&mut self, key: u64, value: usize) {
        self.queue.push(key, [value; N]);
    }

    fn pop(&mut self) -> Option<Pair> {
        self.queue.pop().map(|(key, value)| (key, value[N - 1]))
    }

    fn pop_if(&mut self, take: fn(usize) -> bool) -> Option<Pair> {
        self.queue.pop_if(|_, value| take(value[0])).map(|(key, value)| (key, value[0]))
    }

    fn peek(&self) -> Option<Pair> {
        self.queue.peek().map(|(key, value)| (key, value[0]))
    }

    fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.queue.retain(|_, value| keep(value[0]));
    }

    fn entries(&self) -> Vec<Pair> {
        self.queue.iter().map(|(key, value)| (key, value[0])).collect()
    }

    fn replace_with_copy(&mut self, stored: bool) {
        self.queue = copy(&self.queue, stored);
    }
}

pub(super) struct Addressable {
    queue: AddressableQueue<u64, usize>,
    /// Every handle ever given, so that dead ones are tried too.
    handles: Vec<Handle>,
}

impl Subject for Addressable {
    forward_to_the_links!();

    fn with_config(config: Config) -> Self {
        Self { queue: AddressableQueue::with_config(config), handles: Vec::new() }
    }

    fn push(&mut self, key: u64, value: usize) {
        self.handles.push(self.queue.push(key, value));
    }

    fn pop_if(&mut self, take: fn(usize) -> bool) -> Option<Pair> {
        self.queue.pop_if(|_, &value| take(value))
    }

    fn peek(&self) -> Option<Pair> {
        let first = self.queue.peek().map(|(key, &value)| (key, value));
        assert_eq!(self.queue.peek_handle(), first.map(|(_, value)| self.handles[value]));
        first
    }

    fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.queue.retain(|handle, _, value| handle == self.handles[*value] && keep(*value));
    }

    fn entries(&self) -> Vec<Pair> {
        assert!(self.queue.iter().all(|(handle, _, &value)| handle == self.handles[value]));
        self.queue.iter().map(|(_, key, &value)| (key, value)).collect()
    }

    fn replace_with_copy(&mut self, stored: bool) {
        (self.queue, self.handles) = (copy(&self.queue, stored), copy(&self.handles, stored));
    }

    fn change(&mut self, value: usize, key: u64) -> Option<u64> {
        let old = self.queue.change_priority(self.handles[value], key);
        assert_eq!(self.queue.get(self.handles[value]), old.map(|_| (key, &value)));
        old
    }

    fn remove(&mut self, value: usize) -> Option<u64> {
        let removed = self.queue.remove(self.handles[value]);
        assert!(removed.is_none_or(|(_, held)| held == value) && self.queue.get_mut(self.handles[value]).is_none());
        removed.map(|(key, _)| key)
    }
}

/// A value's id is the value itself.
pub(super) struct Indexed {
    queue: IndexedQueue<u64>,
}

impl Subject for Indexed {
    forward_to_the_links!();

    fn with_config(config: Config) -> Self {
        Self { queue: IndexedQueue::with_config(config) }
    }

    fn push(&mut self, key: u64, id: usize) {
        assert!(if id.is_multiple_of(2) {
            self.queue.push(key, id).is_none()
        } else {
            self.queue.push_if_smaller(key, id)
        });
    }

    fn pop_if(&mut self, take: fn(usize) -> bool) -> Option<Pair> {
        self.queue.pop_if(|_, id| take(id))
    }

    fn peek(&self) -> Option<Pair> {
        self.queue.peek()
    }

    fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.queue.retain(|_, id| keep(id));
    }

    fn entries(&self) -> Vec<Pair> {
        self.queue.iter().collect()
    }

    fn replace_with_copy(&mut self, _stored: bool) {
        self.queue = self.queue.clone();
    }

    fn change(&mut self, id: usize, key: u64) -> Option<u64> {
        let old = self.queue.priority(id)?;
        assert_eq!(self.queue.push_if_smaller(key, id), key < old);
        if key >= old {
            assert_eq!(self.queue.push(key, id), Some(old));
        }
        assert_eq!(self.queue.priority(id), Some(key));
        Some(old)
    }

    /// First tries a push that must change nothing, on the neighbour.
    fn remove(&mut self, id: usize) -> Option<u64> {
        assert!(self.queue.priority(id + 1).is_none_or(|key| !self.queue.push_if_smaller(key, id + 1)));
        self.queue.remove(id).inspect(|_| assert_eq!(self.queue.priority(id), None))
    }
}
