//! The results of one suite, as the JSON has them. The tables and the chart are drawn from these alone.

use std::num::NonZero;
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::plan::{Group, Plan};
use super::protocol::{Bytes, Measured, OURS, Outcome};
use super::target::{Check, Reading};

#[derive(Debug, Serialize)]
pub(super) struct Report {
    #[serde(rename = "crate")]
    pub(super) krate: String,
    /// What repeats the run.
    pub(super) command: String,
    #[serde(flatten)]
    pub(super) conditions: Conditions,
    pub(super) groups: Vec<GroupReport>,
}

/// What the figures depend on, apart from the code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Conditions {
    pub(super) processor: String,
    pub(super) compiler: String,
}

#[derive(Debug, Serialize)]
pub(super) struct GroupReport {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) about: String,
    /// The contenders that are never taken as the best peer.
    pub(super) reference: Vec<String>,
    /// Whether bytes are the point: a target limits them, or nothing is timed.
    #[serde(skip)]
    pub(super) weighed: bool,
    pub(super) sweep: bool,
    /// What the figures under `bytes` count, if not bytes.
    pub(super) counts: Option<String>,
    pub(super) rows: Vec<Row>,
    /// The targets on geometric means.
    pub(super) means: Vec<Check>,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) skipped: Option<String>,
    pub(super) contenders: Vec<Contender>,
    pub(super) rounds: usize,
    pub(super) fastest_peer: Option<String>,
    /// The fastest peer's time over ours.
    pub(super) speedup: Option<f64>,
    pub(super) smallest_peer: Option<String>,
    pub(super) control_spread: Option<f64>,
    pub(super) checks: Vec<Check>,
}

#[derive(Debug, Serialize)]
pub(super) struct Contender {
    pub(super) name: String,
    pub(super) ns: Option<f64>,
    pub(super) time_over_ours: Option<f64>,
    pub(super) bytes: Bytes,
}

/// What a ratio compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Measure {
    #[default]
    Time,
    Bytes,
}

impl Conditions {
    pub(super) fn here(compiler: String) -> Self {
        let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand().trim());
        let cores = available_parallelism().map_or(1, NonZero::get);
        Self { processor: format!("{brand} ({}, {cores} cores)", std::env::consts::ARCH), compiler }
    }
}

impl Report {
    /// Has `measure` run each chosen row, by its path, and judges the figures.
    pub(super) fn new(
        plan: &Plan,
        command: String,
        conditions: Conditions,
        mut measure: impl FnMut(&str) -> Result<Outcome>,
    ) -> Result<Self> {
        let groups = plan.groups.iter().filter(|group| plan.chosen_in(group).next().is_some());
        let groups = groups.map(|group| GroupReport::new(plan, group, &mut measure)).collect::<Result<_>>()?;
        Ok(Self { krate: plan.krate.clone(), command, conditions, groups })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.groups.iter().flat_map(|group| &group.rows)
    }

    pub(super) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.rows().flat_map(|row| &row.checks).chain(self.groups.iter().flat_map(|group| &group.means))
    }
}

impl GroupReport {
    fn new(plan: &Plan, group: &Group, mut measure: impl FnMut(&str) -> Result<Outcome>) -> Result<Self> {
        let mut readings = vec![Vec::<Reading>::new(); group.targets.len()];
        let mut rows = Vec::new();
        for name in plan.chosen_in(group) {
            let path = group.path(name);
            let measured = match measure(&path)? {
                Outcome::Measured(measured) => measured,
                Outcome::Skipped(reason) => {
                    rows.push(Row { name: name.to_owned(), skipped: Some(reason), ..Row::default() });
                    continue;
                }
            };
            let mut row = Row::new(name, &measured, &group.reference);
            for (target, readings) in group.targets.iter().zip(&mut readings).filter(|(t, _)| t.covers(name)) {
                let reading = target.read(&measured, &group.reference);
                let reading = reading.with_context(|| format!("a target of {}", plan.id(&path)))?;
                match target.mean {
                    true => readings.push(reading),
                    false => row.checks.push(target.judge(reading)),
                }
            }
            rows.push(row);
        }
        let means = group.targets.iter().zip(&readings).filter_map(|(target, readings)| {
            target.judge_mean(readings, group.rows.iter().filter(|row| target.covers(row)).count())
        });
        let untimed = rows.iter().any(|row| row.skipped.is_none() && row.rounds == 0);
        Ok(Self {
            name: group.name.clone(),
            title: group.title.clone(),
            about: group.about.clone(),
            reference: group.reference.clone(),
            weighed: untimed || group.targets.iter().any(|target| !target.is_timed()),
            sweep: group.sweep,
            counts: group.counts.clone(),
            means: means.collect(),
            rows,
        })
    }

    pub(super) fn is_timed(&self) -> bool {
        self.rows.iter().any(|row| row.rounds > 0)
    }

    /// As [`Group::path`].
    pub(super) fn path(&self, row: &Row) -> String {
        format!("{}/{}", self.name, row.name)
    }

    /// The name of every contender of any row, in the order that they first appear.
    pub(super) fn contenders(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for contender in self.rows.iter().flat_map(|row| &row.contenders) {
            if !names.contains(&contender.name.as_str()) {
                names.push(&contender.name);
            }
        }
        names
    }
}

impl Row {
    fn new(name: &str, measured: &Measured, reference: &[String]) -> Self {
        let contenders = measured.contenders.iter().map(|figures| Contender {
            name: figures.name.clone(),
            ns: measured.ns(figures),
            time_over_ours: measured.time_over_ours(figures),
            bytes: figures.bytes,
        });
        let fastest = measured.fastest_peer(reference);
        Self {
            name: name.to_owned(),
            contenders: contenders.collect(),
            rounds: measured.control.len(),
            fastest_peer: fastest.map(|peer| peer.name.clone()),
            speedup: fastest.and_then(|peer| measured.time_over_ours(peer)),
            smallest_peer: measured.smallest_peer(reference).map(|peer| peer.name.clone()),
            control_spread: measured.control_spread(),
            ..Self::default()
        }
    }

    /// The peer that ours does worst against. Given a `library`, its best use, such as `BTreeMap, pop` for `BTreeMap`.
    pub(super) fn best_peer(&self, measure: Measure, library: Option<&str>) -> Option<&str> {
        let Some(library) = library else {
            return if measure == Measure::Time { &self.fastest_peer } else { &self.smallest_peer }.as_deref();
        };
        let words = |name: &str| format!(" {} ", name.replace(',', " "));
        let uses = self.contenders.iter().map(|peer| &*peer.name).filter(|name| words(name).contains(&words(library)));
        let leads = uses.filter_map(|name| Some((self.lead(measure, name)?, name)));
        leads.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
    }

    /// The peer's time or bytes over ours, so that above 1 ours is ahead. Every ratio that is shown runs this way.
    pub(super) fn lead(&self, measure: Measure, peer: &str) -> Option<f64> {
        self.lead_of(OURS, measure, peer)
    }

    /// The same for a variant of ours.
    pub(super) fn lead_of(&self, ours: &str, measure: Measure, peer: &str) -> Option<f64> {
        let figure = |name| match measure {
            Measure::Time => self.contender(name)?.ns,
            Measure::Bytes => Some(self.contender(name)?.bytes.held as f64),
        };
        Some(figure(peer)? / figure(ours)?).filter(|ratio| ratio.is_normal())
    }

    /// By how much a ratio may be off, as a factor. Bytes are exact.
    pub(super) fn noise(&self, measure: Measure) -> f64 {
        self.control_spread.filter(|_| measure == Measure::Time).unwrap_or(1.0)
    }

    pub(super) fn contender(&self, name: &str) -> Option<&Contender> {
        self.contenders.iter().find(|contender| contender.name == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_is_judged_by_its_best_use_and_by_no_namesake() {
        let times = [("ours", 4.0), ("Vec", 12.0), ("Vec, pop", 8.0), ("sorted Vec", 9.0), ("Vec<Option>", 2.0)];
        let contenders = times.map(|(name, ns)| Contender {
            name: name.to_owned(),
            ns: Some(ns),
            time_over_ours: None,
            bytes: Bytes::default(),
        });
        let row = Row { contenders: contenders.into(), ..Row::default() };
        assert_eq!(row.best_peer(Measure::Time, Some("Vec")), Some("Vec, pop"));
        assert_eq!(row.lead(Measure::Time, "Vec, pop"), Some(2.0));
        assert_eq!(row.best_peer(Measure::Time, Some("Ve")), None);
    }
}
