//! Changing the top item, in such a way that the heap stays usable if the change is never finished.

use super::{Order, QuickHeap};
use crate::OrderHint;
use crate::raw::sift::sift_down;
use core::mem;

/// A top item that is open to change.
pub(crate) enum OpenTop<T> {
    /// From a sorted front, where a pop and a push at the top cost next to nothing.
    Popped(T),
    /// Still first in a front that had this order. Meanwhile its order is unknown.
    InPlace(Order),
}

impl<T> OpenTop<T> {
    #[inline]
    pub(crate) fn get<'a>(&'a self, heap: &'a QuickHeap<T>) -> Option<&'a T> {
        match self {
            Self::Popped(item) => Some(item),
            Self::InPlace(_) => heap.front.first(),
        }
    }

    #[inline]
    pub(crate) fn get_mut<'a>(&'a mut self, heap: &'a mut QuickHeap<T>) -> Option<&'a mut T> {
        match self {
            Self::Popped(item) => Some(item),
            Self::InPlace(_) => heap.front.first_mut(),
        }
    }
}

impl<T: Ord + OrderHint> QuickHeap<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open_top(&mut self) -> Option<OpenTop<T>> {
        match self.order {
            Order::Sorted => self.pop().map(OpenTop::Popped),
            _ => Some(OpenTop::InPlace(mem::replace(&mut self.order, Order::Unknown))),
        }
    }

    /// Moves the item to its new place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close_top(&mut self, top: OpenTop<T>) {
        match top {
            OpenTop::Popped(item)
                if self.order == Order::Sorted
                    && self.front.len() < self.front.capacity()
                    && self.front.last().is_some_and(|next| !item.lt(next)) =>
            {
                self.front.push(item);
                self.len += 1;
            }
            top => self.move_top(top),
        }
    }

    #[inline(never)]
    fn move_top(&mut self, top: OpenTop<T>) {
        match top {
            OpenTop::Popped(item) => return self.push(item),
            OpenTop::InPlace(order) => self.order = order,
        }
        if self.front[0].order_hint() >= self.limit {
            sift_down(&mut self.front, 0);
            self.check_first();
        } else if let Some(top) = self.pop_from_binary_heap() {
            self.move_top(OpenTop::Popped(top));
        }
    }

    /// Takes the item out of the heap.
    #[inline]
    pub(crate) fn remove_top(&mut self, top: OpenTop<T>) -> Option<T> {
        match top {
            OpenTop::Popped(item) => Some(item),
            OpenTop::InPlace(order) => {
                self.order = order;
                self.pop_from_binary_heap()
            }
        }
    }
}
