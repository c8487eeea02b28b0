//! Whether ours is ahead, level or behind, and the words for that.

use crate::bench::number::times;
use crate::bench::report::{GroupReport, Measure};

/// A ratio within this factor of 1 is neither a win nor a loss.
const LEVEL: f64 = 1.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Ahead,
    Level,
    Behind,
}

impl Standing {
    pub(super) fn of(lead: f64) -> Self {
        match (lead > LEVEL, lead < 1.0 / LEVEL) {
            (true, _) => Self::Ahead,
            (_, true) => Self::Behind,
            _ => Self::Level,
        }
    }
}

/// Whether a lead claims more than its noise, which is a factor. A draw claims nothing, so any noise will do.
pub(super) fn outweighs_noise(lead: f64, noise: f64) -> bool {
    Standing::of(lead) == Standing::Level || (lead - 1.0).abs() >= noise - 1.0
}

/// One row's ratio to one peer.
pub(super) struct Lead<'a> {
    pub(super) group: &'a GroupReport,
    pub(super) peer: &'a str,
    pub(super) ratio: f64,
    pub(super) noise: f64,
}

/// The leads over `peer`, or else over each row's best peer, with the worst first.
pub(super) fn leads<'a>(
    groups: impl IntoIterator<Item = &'a GroupReport>,
    measure: Measure,
    peer: Option<&str>,
) -> Vec<Lead<'a>> {
    let rows = groups.into_iter().flat_map(|group| group.rows.iter().map(move |row| (group, row)));
    let mut leads = Vec::from_iter(rows.filter_map(|(group, row)| {
        let peer = row.best_peer(measure, peer)?;
        Some(Lead { group, peer, ratio: row.lead(measure, peer)?, noise: row.noise(measure) })
    }));
    leads.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    leads
}

/// A ratio for a summary, where a third digit would be noise.
pub(super) fn rounded(ratio: f64) -> String {
    let decimals = match ratio {
        ..0.0095 => return times(ratio),
        ..0.095 => 3,
        ..1.095 => 2,
        ..9.95 => 1,
        _ => 0,
    };
    format!("{ratio:.decimals$}x")
}

/// Follows a ratio, as in "2x as fast as".
pub(super) fn comparison(measure: Measure) -> &'static str {
    match measure {
        Measure::Time => "as fast as",
        Measure::Bytes => "as compact as",
    }
}

pub(super) fn best_peer(measure: Measure) -> &'static str {
    match measure {
        Measure::Time => "the fastest peer",
        Measure::Bytes => "the smallest peer",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_band_is_as_wide_for_a_peer_as_for_us() {
        use Standing::{Ahead, Behind, Level};
        assert_eq!([1.06, 1.04, 1.0 / 1.04, 1.0 / 1.06].map(Standing::of), [Ahead, Level, Level, Behind]);
    }

    #[test]
    fn rounding_never_turns_a_loss_into_a_draw() {
        assert_eq!([0.0192, 0.95, 1.06, 2.74, 39.6].map(rounded), ["0.019x", "0.95x", "1.06x", "2.7x", "40x"]);
        assert_eq!(rounded(0.000234), "0.000234x");
    }
}
