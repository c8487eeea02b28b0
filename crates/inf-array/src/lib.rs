//! A chunked array with holes and u64 indices.
#![no_std]
