//! Sizes.

use crate::support::Millis;

#[test]
fn the_flags_fit_in_one_byte_of_padding() {
    assert_eq!(size_of::<topq::TopqItem<u16, u8, Millis>>(), 12);
}
