//! The firmware, on topq 0.2.0.
#![no_std]
#![no_main]

use topq_0_2 as queue;

#[path = "../board.rs"]
mod board;
#[path = "../program.rs"]
mod program;
