//! The firmware, on our topq.
#![no_std]
#![no_main]

use topq as queue;

#[path = "../mux.rs"]
mod mux;
