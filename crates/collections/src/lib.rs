//! bucket-queue, topq and inf-array behind one dependency.
#![no_std]
