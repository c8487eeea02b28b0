//! An integer priority queue for path-finding and simulation that is never out of order.
#![no_std]
