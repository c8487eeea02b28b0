//! What several topics share.

use bucket_queue::{Config, PopOrder};

/// Both pop orders, each with no span, and spans from too small to too large.
pub(crate) fn configs() -> impl Iterator<Item = Config> {
    let spans = [1, 8, 64, 5000, u64::MAX].map(|span| Config::new().span(span));
    let configs = [Config::new()].into_iter().chain(spans);
    configs.flat_map(|config| [config, config.pop_order(PopOrder::Lifo)])
}

/// Numbers that look random and are the same in every run.
pub(crate) fn scrambled(index: u64) -> u64 {
    let mixed = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 16
}
