//! The firmware, on our topq.
#![no_std]
#![no_main]

use topq as queue;

#[path = "../board.rs"]
mod board;
#[path = "../program.rs"]
mod program;
