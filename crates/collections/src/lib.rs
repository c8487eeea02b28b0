// The front page's example uses all three collections.
#![cfg_attr(all(feature = "bucket-queue", feature = "topq", feature = "inf-array"), doc = include_str!("../README.md"))]
#![cfg_attr(
    not(all(feature = "bucket-queue", feature = "topq", feature = "inf-array")),
    doc = "bucket-queue, topq and inf-array behind one dependency, each under the feature of its name."
)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "bucket-queue")]
#[doc(inline)]
pub use bucket_queue::{
    self, AddressableQueue, BucketHeap, BucketQueue, Handle, IndexedQueue, OrderHint, Priority, order_hint_of,
};
#[cfg(feature = "inf-array")]
#[doc(inline)]
pub use inf_array::{self, IdMap, IdSet, InfArray, map::Id};
#[cfg(all(feature = "topq", feature = "async"))]
#[doc(inline)]
pub use topq::mux::SharedMux;
#[cfg(feature = "topq")]
#[doc(inline)]
pub use topq::{self, Mux, Topq};
