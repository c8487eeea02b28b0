//! Each re-export is the member crate's own item, and features reach the members.

#[cfg(feature = "bucket-queue")]
mod bucket_queue;
#[cfg(feature = "inf-array")]
mod inf_array;
#[cfg(feature = "topq")]
mod topq;
