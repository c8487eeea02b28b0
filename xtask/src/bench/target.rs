//! The targets of `rows.toml`, and how figures are judged against them.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::number::{grouped, times};
use super::protocol::{Figures, Measured, OURS, geometric_mean, is_ours};

/// `benches/README.md` describes the fields.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Target {
    limit: Limit,
    of: Option<String>,
    against: Option<String>,
    rows: Option<Vec<String>>,
    #[serde(default)]
    pub(super) mean: bool,
    or_ns: Option<f64>,
    label: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Limit {
    Speedup(f64),
    Time(f64),
    Held(f64),
    HeldBytes(u64),
    PeakBytes(u64),
    ReallocBytes(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Met,
    Missed,
    Inconclusive,
}

/// A target with its result.
#[derive(Debug, Serialize)]
pub(super) struct Check {
    pub(super) target: String,
    /// Bytes, or the other's figure over ours.
    pub(super) measured: String,
    pub(super) verdict: Verdict,
}

/// What a target compares on one row. Less is better.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    value: f64,
    at_most: f64,
    /// The factor by which `value` may be off either way: 1 for bytes.
    noise: f64,
}

impl Target {
    pub(super) fn validate(&self, rows: &[String]) -> Result<()> {
        if let Some(stranger) = self.rows.iter().flatten().find(|row| !rows.contains(row)) {
            bail!("it names the row {stranger:?}, which the group does not have");
        }
        ensure!(self.or_ns.is_none() || (self.is_timed() && !self.mean), "`or_ns` is for the times of single rows");
        Ok(())
    }

    pub(super) fn is_timed(&self) -> bool {
        matches!(self.limit, Limit::Speedup(_) | Limit::Time(_))
    }

    pub(super) fn covers(&self, row: &str) -> bool {
        self.rows.as_ref().is_none_or(|rows| rows.iter().any(|covered| covered == row))
    }

    pub(super) fn read(&self, row: &Measured, reference: &[String]) -> Result<Reading> {
        let subject = row.contender(self.of.as_deref().unwrap_or(OURS))?;
        let other = |best: Option<_>| match &self.against {
            Some(name) => row.contender(name),
            None => best.context("there is no peer to compare with"),
        };
        let timed = |at_most: f64| {
            let other = other(row.fastest_peer(reference))?;
            let (ours, ns) = row.ns(subject).zip(row.ns(other)).context("it is not timed")?;
            let at_most = self.or_ns.map_or(at_most, |slack| at_most.max(1.0 + slack / ns));
            Ok(Reading { value: ours / ns, at_most, noise: row.control_spread().unwrap_or(1.0) })
        };
        let exact = |value: u64, at_most: u64| Ok(Reading { value: value as f64, at_most: at_most as f64, noise: 1.0 });
        match self.limit {
            Limit::Speedup(at_least) => timed(1.0 / at_least),
            Limit::Time(at_most) => timed(at_most),
            Limit::Held(at_most) => {
                let other = other(row.smallest_peer(reference))?;
                Ok(Reading { value: subject.bytes.held as f64 / other.bytes.held as f64, at_most, noise: 1.0 })
            }
            Limit::HeldBytes(at_most) => exact(subject.bytes.held, at_most),
            Limit::PeakBytes(at_most) => exact(subject.bytes.peak, at_most),
            Limit::ReallocBytes(at_most) => exact(subject.bytes.largest_realloc, at_most),
        }
    }

    pub(super) fn judge(&self, Reading { value, at_most, noise }: Reading) -> Check {
        let verdict = match (value * noise <= at_most, value / noise <= at_most) {
            (true, _) => Verdict::Met,
            (false, true) => Verdict::Inconclusive,
            (false, false) => Verdict::Missed,
        };
        let measured = match self.limit {
            Limit::Speedup(_) | Limit::Time(_) | Limit::Held(_) => times(1.0 / value),
            Limit::HeldBytes(_) | Limit::PeakBytes(_) | Limit::ReallocBytes(_) => grouped(value as u64),
        };
        Check { target: self.describe(), measured, verdict }
    }

    /// Judges the geometric mean of `readings`, if any. With fewer than `expected`, it proves nothing.
    pub(super) fn judge_mean(&self, readings: &[Reading], expected: usize) -> Option<Check> {
        let mean = |field: fn(&Reading) -> f64| geometric_mean(&Vec::from_iter(readings.iter().map(field)));
        let at_most = readings.first()?.at_most;
        let check = self.judge(Reading { value: mean(|r| r.value), at_most, noise: mean(|r| r.noise) });
        Some(match readings.len() {
            all if all == expected => Check { measured: format!("{} over {all} rows", check.measured), ..check },
            some => Check {
                measured: format!("{} over {some} of {expected} rows", check.measured),
                verdict: Verdict::Inconclusive,
                ..check
            },
        })
    }

    fn describe(&self) -> String {
        if let Some(label) = &self.label {
            return label.clone();
        }
        let other = |best| self.against.as_deref().unwrap_or(best);
        let limit = match self.limit {
            Limit::Speedup(factor) => format!("speed ≥ {} {}", times(factor), other("fastest")),
            Limit::Time(factor) => format!("speed ≥ {} {}", times(1.0 / factor), other("fastest")),
            Limit::Held(factor) => format!("compactness ≥ {} {}", times(1.0 / factor), other("smallest")),
            Limit::HeldBytes(bytes) => format!("bytes ≤ {}", grouped(bytes)),
            Limit::PeakBytes(bytes) => format!("peak bytes ≤ {}", grouped(bytes)),
            Limit::ReallocBytes(bytes) => format!("largest reallocation ≤ {}", grouped(bytes)),
        };
        let subject = self.of.as_ref().map_or(String::new(), |name| format!("{name}: "));
        let slack = self.or_ns.map_or(String::new(), |ns| format!(", or within {ns} ns"));
        format!("{subject}{limit}{slack}")
    }
}

impl Measured {
    pub(super) fn contender(&self, name: &str) -> Result<&Figures> {
        let found = self.contenders.iter().find(|figures| figures.name == name);
        found.with_context(|| format!("no contender is named {name:?}"))
    }

    fn peers(&self, reference: &[String]) -> impl Iterator<Item = &Figures> {
        self.contenders.iter().filter(|figures| !is_ours(&figures.name) && !reference.contains(&figures.name))
    }

    /// The peer that ours does worst against.
    pub(super) fn fastest_peer(&self, reference: &[String]) -> Option<&Figures> {
        let timed = self.peers(reference).filter_map(|peer| Some((self.time_over_ours(peer)?, peer)));
        timed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, peer)| peer)
    }

    pub(super) fn smallest_peer(&self, reference: &[String]) -> Option<&Figures> {
        self.peers(reference).min_by_key(|peer| peer.bytes.held)
    }

    /// The factor within which two copies of our contender agreed in three rounds of four.
    pub(super) fn control_spread(&self) -> Option<f64> {
        let rounds = self.our_rounds()?.iter().zip(&self.control);
        let mut factors = Vec::from_iter(rounds.map(|(a, b)| (a / b).max(b / a)));
        factors.sort_by(f64::total_cmp);
        factors.get((factors.len() * 3).div_ceil(4).checked_sub(1)?).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Inconclusive, Met, Missed};
    use super::*;
    use crate::bench::protocol::Bytes;

    /// Ours takes 10 ns and 600 bytes. Its control is 5% off.
    fn row() -> Measured {
        let figures = |name: &str, ns: f64, held: u64| Figures {
            name: name.to_owned(),
            ns: vec![ns; 3],
            bytes: Bytes { held, peak: 2 * held, allocated: 3 * held, largest_realloc: held / 2 },
        };
        let contenders = vec![
            figures("ours", 10.0, 600),
            figures("ours, new()", 12.0, 10),
            figures("slow", 40.0, 1000),
            figures("fast", 20.0, 2000),
            figures("limit", 5.0, 100),
        ];
        Measured { contenders, control: vec![10.5; 3] }
    }

    fn target(fields: &str) -> Target {
        toml_edit::de::from_str(&fields.replace("; ", "\n")).unwrap()
    }

    fn read(target: &Target, row: &Measured) -> Reading {
        target.read(row, &["limit".to_owned()]).unwrap()
    }

    #[test]
    fn each_kind_of_target_is_judged_on_both_sides_of_its_limit() {
        for (fields, measured, verdict) in [
            ("limit.speedup = 1.9", "2.00x", Met),
            ("limit.speedup = 1.95", "2.00x", Inconclusive),
            ("limit.speedup = 2.05", "2.00x", Inconclusive),
            ("limit.speedup = 2.2", "2.00x", Missed),
            ("limit.speedup = 3; against = 'slow'", "4.00x", Met),
            ("limit.time = 1.5; against = 'limit'", "0.500x", Missed),
            ("limit.time = 1.5; against = 'limit'; or_ns = 4", "0.500x", Missed),
            ("limit.time = 1.5; against = 'limit'; or_ns = 6", "0.500x", Met),
            ("limit.time = 1.3; of = 'ours, new()'; against = 'ours'", "0.833x", Met),
            ("limit.time = 1.1; of = 'ours, new()'; against = 'ours'", "0.833x", Missed),
            ("limit.held = 0.6", "1.67x", Met),
            ("limit.held = 0.29; against = 'fast'", "3.33x", Missed),
            ("limit.held_bytes = 600", "600", Met),
            ("limit.held_bytes = 599", "600", Missed),
            ("limit.peak_bytes = 1199", "1,200", Missed),
            ("limit.realloc_bytes = 300", "300", Met),
        ] {
            let target = target(fields);
            let check = target.judge(read(&target, &row()));
            assert_eq!((check.measured.as_str(), check.verdict), (measured, verdict), "{fields}");
        }
    }

    #[test]
    fn a_mean_is_geometric_and_needs_all_its_rows() {
        let target = target("limit.speedup = 3.5; mean = true");
        let mut faster = row();
        (faster.contenders[0].ns, faster.control) = (vec![2.5; 3], vec![2.5; 3]);
        let readings = [read(&target, &row()), read(&target, &faster)];
        let judge = |expected| target.judge_mean(&readings, expected).map(|check| (check.measured, check.verdict));
        assert_eq!(judge(2), Some(("4.00x over 2 rows".to_owned(), Met)));
        assert_eq!(judge(3), Some(("4.00x over 2 of 3 rows".to_owned(), Inconclusive)));
        assert!(target.judge_mean(&[], 3).is_none());
    }

    #[test]
    fn a_slow_spell_cancels_and_one_bad_round_is_outvoted() {
        let mut row = row();
        row.contenders.retain(|figures| ["ours", "fast"].contains(&figures.name.as_str()));
        row.contenders[0].ns = vec![10.0, 30.0, 50.0, 90.0];
        row.contenders[1].ns = vec![20.0, 60.0, 100.0, 20.0];
        row.control = vec![10.0, 30.0, 55.0, 10.0];
        assert_eq!(row.time_over_ours(&row.contenders[1]), Some(2.0));
        assert_eq!(row.control_spread(), Some(1.1));
    }

    #[test]
    fn times_agree_with_their_ratio_when_the_machine_changes_speed_within_a_round() {
        let mut row = row();
        row.contenders[0].ns = vec![10.0, 10.0, 20.0, 20.0, 20.0];
        row.contenders[1].ns = vec![11.0, 11.0, 11.0, 22.0, 22.0];
        let [ours, other] = [0, 1].map(|index| row.ns(&row.contenders[index]));
        assert_eq!((ours, other, row.time_over_ours(&row.contenders[1])), (Some(20.0), Some(22.0), Some(1.1)));
    }

    #[test]
    fn a_target_that_names_a_stranger_is_an_error() {
        let error = target("limit.time = 1; against = 'typo'").read(&row(), &[]).err().unwrap();
        assert_eq!(error.to_string(), r#"no contender is named "typo""#);
        assert!(target("limit.time = 1; rows = ['b']").validate(&["a".to_owned()]).is_err());
        assert!(target("limit.held = 1; or_ns = 1").validate(&[]).is_err());
    }
}
