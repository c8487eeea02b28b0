//! Fitting 128-bit numbers into 64 bits, in the same order.

/// Numbers below `exact` stay as they are. The others keep their length and their leading bits, as a float does.
pub(crate) struct Scale {
    exact: u64,
    kept_bits: u32,
}

impl Scale {
    /// Takes any number to one below 2^63.
    pub(crate) const INTEGERS: Self = Self { exact: 1 << 62, kept_bits: 55 };
    /// Takes the nanoseconds of any `Duration` to a `u64`. It is exact for 584 years, and keeps 12 digits beyond.
    pub(crate) const NANOSECONDS: Self = Self { exact: u64::MAX << 48, kept_bits: 43 };
    /// As `NANOSECONDS`, to a number below 2^63. It is exact for 292 years.
    #[cfg(feature = "std")]
    pub(crate) const SIGNED_NANOSECONDS: Self = Self { exact: (1 << 63) - (1 << 48), kept_bits: 43 };

    #[inline]
    pub(crate) const fn squeeze(&self, number: u128) -> u64 {
        if number < self.exact as u128 {
            return number as u64;
        }
        let leading = (number >> (number.ilog2() - self.kept_bits)) as u64 & ((1 << self.kept_bits) - 1);
        self.exact + (((number.ilog2() - self.exact.ilog2()) as u64) << self.kept_bits | leading)
    }

    /// The least number that [`squeeze`](Self::squeeze) takes to this one.
    #[inline]
    pub(crate) fn expand(&self, squeezed: u64) -> u128 {
        let Some(code) = squeezed.checked_sub(self.exact) else { return squeezed.into() };
        let leading = 1 << self.kept_bits | code & ((1 << self.kept_bits) - 1);
        u128::from(leading) << (self.exact.ilog2() + (code >> self.kept_bits) as u32 - self.kept_bits)
    }

    /// Places a number with a sign that far above or below the middle of `u64`. The scale must stay below 2^63.
    #[inline]
    pub(crate) fn squeeze_signed(&self, is_negative: bool, size: u128) -> u64 {
        if is_negative { (1 << 63) - self.squeeze(size) } else { (1 << 63) + self.squeeze(size) }
    }
}
