//! Numbers as readers see them.

/// With three significant digits, or all those before the point.
pub(super) fn significant(value: f64) -> String {
    let decimals = (2.0 - (value * 1.0005).log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

/// A ratio, as in `1.25x`.
pub(super) fn times(ratio: f64) -> String {
    significant(ratio) + "x"
}

/// With commas between the thousands.
pub(super) fn grouped(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_keep_their_size() {
        assert_eq!([0.01234, 0.99999, 12.34, 12345.6].map(significant), ["0.0123", "1.00", "12.3", "12346"]);
        assert_eq!([0, 999, 1000, 8_000_024].map(grouped), ["0", "999", "1,000", "8,000,024"]);
    }
}
