//! The cases that `benches/headlines.toml` chooses for the README, and what the figures say of each.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use wildmatch::WildMatch;

use super::standing::outweighs_noise;
use crate::bench::plan::Plan;
use crate::bench::protocol::{OURS, geometric_mean};
use crate::bench::report::{GroupReport, Measure, Report};

/// Its opening comment describes the fields.
pub(super) const FILE: &str = "benches/headlines.toml";

/// The choices for one crate.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Headlines {
    pub(super) rival: Option<String>,
    #[serde(default)]
    pub(super) native: Rows,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Case {
    pub(super) text: String,
    pub(super) rows: Rows,
    against: Option<String>,
    of: Option<String>,
    #[serde(default)]
    pub(super) measure: Measure,
}

/// Patterns for the paths of rows, where `*` stands for any text.
#[derive(Default, Deserialize)]
pub(super) struct Rows(pub(super) Vec<String>);

/// A case with its figures.
pub(super) struct Claim<'a> {
    pub(super) case: &'a Case,
    /// The peer, or `None` if the best one differs from row to row.
    pub(super) peer: Option<&'a str>,
    /// The geometric mean of the rows' leads.
    pub(super) mean: f64,
    pub(super) lowest: f64,
    pub(super) highest: f64,
}

/// The headlines of each crate. Those of `plans` are checked against their rows.
pub(super) fn load(root: &Path, plans: &[Plan]) -> Result<BTreeMap<String, Headlines>> {
    let read = || -> Result<BTreeMap<String, Headlines>> {
        Ok(toml_edit::de::from_str(&fs::read_to_string(root.join(FILE))?)?)
    };
    let all = read().with_context(|| format!("cannot read {FILE}"))?;
    for plan in plans {
        let headlines = all.get(&plan.krate).with_context(|| format!("{FILE} has no [{}]", plan.krate))?;
        for case in &headlines.cases {
            ensure!(!case.rows.is_empty(), "{FILE}: the case {:?} has no rows", case.text);
        }
        for pattern in headlines.cases.iter().flat_map(|case| &case.rows.0).chain(&headlines.native.0) {
            let found = plan.declared().any(|path| WildMatch::new(pattern).matches(&path));
            ensure!(found, "{FILE}: no row of {} matches \"{pattern}\"", plan.krate);
        }
    }
    Ok(all)
}

impl Headlines {
    /// The cases that outweigh their noise, and whose rows all ran. With some missing, a mean would not be what its
    /// text says.
    pub(super) fn claims<'a>(&'a self, report: &'a Report) -> Result<Vec<Claim<'a>>> {
        let claims = self.cases.iter().map(|case| case.claim(report).with_context(|| format!("{FILE}: {}", case.text)));
        claims.filter_map(Result::transpose).collect()
    }

    /// Whether the manual shows this measure of the group. It shows the bytes behind every claim about them.
    pub(super) fn shows(&self, group: &GroupReport, measure: Measure) -> bool {
        let claims_bytes = |case: &Case| {
            case.measure == Measure::Bytes && group.rows.iter().any(|row| case.rows.include(&group.path(row)))
        };
        match measure {
            Measure::Time => group.is_timed(),
            Measure::Bytes => group.weighed || self.cases.iter().any(claims_bytes),
        }
    }
}

impl Case {
    fn claim<'a>(&'a self, report: &'a Report) -> Result<Option<Claim<'a>>> {
        let ours = self.of.as_deref().unwrap_or(OURS);
        let (mut peers, mut leads, mut noises) = (Vec::new(), Vec::new(), Vec::new());
        let rows = report.groups.iter().flat_map(|group| group.rows.iter().map(|row| (group.path(row), row)));
        for (path, row) in rows.filter(|(path, _)| self.rows.include(path)) {
            if row.skipped.is_some() {
                eprintln!("warning: the README leaves out {:?}, since {path} was skipped", self.text);
                return Ok(None);
            }
            let against = self.against.as_deref();
            let lacking = || format!("{path} has no figures to compare {ours} with {}", against.unwrap_or("a peer"));
            let peer = row.best_peer(self.measure, against).with_context(lacking)?;
            leads.push(row.lead_of(ours, self.measure, peer).with_context(lacking)?);
            peers.push(against.unwrap_or(peer));
            noises.push(row.noise(self.measure));
        }
        let mean = geometric_mean(&leads);
        if !outweighs_noise(mean, geometric_mean(&noises)) {
            eprintln!("warning: the README leaves out {:?}, since its noise is larger than its claim", self.text);
            return Ok(None);
        }
        leads.sort_by(f64::total_cmp);
        Ok(Some(Claim {
            case: self,
            peer: Some(peers[0]).filter(|first| peers.iter().all(|peer| peer == first)),
            mean,
            lowest: leads[0],
            highest: leads[leads.len() - 1],
        }))
    }
}

impl Rows {
    pub(super) fn include(&self, path: &str) -> bool {
        self.0.iter().any(|pattern| WildMatch::new(pattern).matches(path))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
