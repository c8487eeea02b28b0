//! A node holds the values of one chunk, or of several thin ones, in one of five layouts. The layout changes costs,
//! never results.
//!
//! A layout is a file that implements `Contents`, a name in the list below, and a rule in `policy`. It lends its values
//! as one or more `Part`s, over which all loops are written.
//!
//! An *offset* says where a value is in its node. Offsets ascend with the indices, and each layout has its own way to
//! number them. A node's key is the number of its chunk. A page's may be lower than its first chunk's.

/// Declares the layouts, and `each!`, which writes an expression once for all of them.
macro_rules! layouts {
    ($($name:ident),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Kind {
            $($name),+
        }

        #[derive(Clone)]
        #[repr(u8)] // A plain tag is quicker to test than one that hides in a field.
        pub(crate) enum Layout<T> {
            $($name($name<T>)),+
        }

        macro_rules! each {
            ($layout:expr, $contents:ident => $body:expr) => {
                match $layout {
                    $(Layout::$name($contents) => $body),+
                }
            };
        }

        impl<T> Layout<T> {
            #[inline]
            fn kind(&self) -> Kind {
                match self {
                    $(Self::$name(_) => Kind::$name),+
                }
            }

            fn collect(plan: Plan, entries: impl Iterator<Item = (u64, T)>) -> Self {
                match plan.kind {
                    $(Kind::$name => Self::$name(Contents::collect(plan, entries))),+
                }
            }

            fn from_buffer<K: Copy>(plan: Plan, buffer: &mut Buffer<K, T>, index_of: impl Fn(K) -> u64) -> Self {
                match plan.kind {
                    $(Kind::$name => Self::$name(Contents::from_buffer(plan, buffer, index_of))),+
                }
            }
        }
    };
}

layouts!(Dense, Spread, Packed, Book, Page);

mod book;
mod contents;
mod dense;
mod direct;
mod guide;
mod matcher;
mod node;
mod packed;
mod page;
mod part;
pub(crate) mod policy;
mod sheaf;
mod spread;
mod sweep;

use book::Book;
use contents::Contents;
use dense::Dense;
pub(crate) use matcher::Matcher;
pub(crate) use node::Node;
use packed::Packed;
pub(crate) use page::Page;
pub(crate) use part::Part;
use policy::Plan;
pub(crate) use sheaf::{ExclusiveSheaf, Layouts, Leaves, SharedSheaf, Sheaf};
pub(crate) use sweep::Stride;

use crate::raw::{Buffer, Spread};
