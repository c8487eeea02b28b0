//! Sizes.

use crate::support::{Millis, Queue};

#[test]
fn the_flags_fit_in_one_byte_of_padding() {
    assert_eq!(size_of::<topq::TopqItem<u16, u8, Millis>>(), 12);
}

#[test]
fn a_queue_is_its_entries_and_four_words_of_32_bits_with_any_features() {
    assert_eq!(size_of::<Queue<u16>>(), 4 * 12 + 16);
}

#[test]
fn a_mux_of_three_sources_and_two_interlocks_takes_84_bytes() {
    assert_eq!(size_of::<topq::Mux<u32, Millis, 3, 2>>() - size_of::<Millis>(), 84);
}
