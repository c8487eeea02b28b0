//! What several topics share.

use bucket_queue::{Config, PopOrder};

/// Both pop orders, each with no span, and spans from too small to too large.
pub(crate) fn configs() -> impl Iterator<Item = Config> {
    let spans = [1, 8, 64, 5000, u64::MAX].map(|span| Config::new().span(span));
    let configs = [Config::new()].into_iter().chain(spans);
    configs.flat_map(|config| [config, config.pop_order(PopOrder::Lifo)])
}
