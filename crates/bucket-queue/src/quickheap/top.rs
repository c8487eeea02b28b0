//! Changing the top item, in such a way that the heap stays usable if the change is never finished.

use super::{Order, QuickHeap};
use crate::OrderHint;
use crate::raw::sift::sift_down;
use core::mem;

/// A top item that is open to change.
pub(crate) struct OpenTop<T> {
    /// The item, if the front was sorted, where a pop and a push at the top cost next to nothing. Otherwise the item
    /// stays first in the front, whose order counts as unknown meanwhile.
    popped: Option<T>,
    order: Order,
}

impl<T> OpenTop<T> {
    #[inline]
    pub(crate) fn get<'a>(&'a self, heap: &'a QuickHeap<T>) -> Option<&'a T> {
        self.popped.as_ref().or(heap.front.first())
    }

    #[inline]
    pub(crate) fn get_mut<'a>(&'a mut self, heap: &'a mut QuickHeap<T>) -> Option<&'a mut T> {
        self.popped.as_mut().or(heap.front.first_mut())
    }
}

impl<T: Ord + OrderHint> QuickHeap<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open_top(&mut self) -> OpenTop<T> {
        match self.order {
            Order::Sorted => OpenTop { popped: self.pop(), order: Order::Sorted },
            _ => OpenTop { popped: None, order: mem::replace(&mut self.order, Order::Unknown) },
        }
    }

    /// Moves the item to its new place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close_top(&mut self, top: OpenTop<T>) {
        let Some(item) = top.popped else { return self.sift_top(top.order) };
        if self.order == Order::Sorted
            && self.front.len() < self.front.capacity()
            && self.front.last().is_some_and(|next| !item.lt(next))
        {
            self.front.push(item);
            self.len += 1;
        } else {
            self.push_back(item);
        }
    }

    /// Inlined, it would keep the guard's `Drop` from being inlined.
    #[inline(never)]
    fn push_back(&mut self, item: T) {
        self.push(item);
    }

    #[inline(never)]
    fn sift_top(&mut self, order: Order) {
        self.order = order;
        if self.front[0].order_hint() >= self.limit {
            sift_down(&mut self.front, 0);
            self.check_first();
        } else if let Some(top) = self.pop_from_binary_heap() {
            self.push_back(top);
        }
    }

    /// Takes the item out of the heap.
    #[inline]
    pub(crate) fn remove_top(&mut self, top: OpenTop<T>) -> Option<T> {
        top.popped.or_else(|| {
            self.order = top.order;
            self.pop_from_binary_heap()
        })
    }
}
