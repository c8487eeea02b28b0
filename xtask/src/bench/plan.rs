//! The rows and targets that each suite declares in its `rows.toml`, known before anything is built.
//!
//! The exception is a sweep, which has too many rows to list. They are learnt from the binary or the saved figures.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::target::Target;

/// One suite, and which of its rows are wanted.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    #[serde(skip)]
    pub(super) krate: String,
    /// The paths of the rows that are not wanted.
    #[serde(skip)]
    left_out: BTreeSet<String>,
    /// The text that the ids of the wanted rows of sweeps contain. `None` if none is wanted.
    #[serde(skip)]
    sweep_filter: Option<String>,
    #[serde(rename = "group", default)]
    pub(super) groups: Vec<Group>,
}

/// Rows that share a table.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Group {
    pub(super) name: String,
    pub(super) title: String,
    #[serde(default)]
    pub(super) about: String,
    #[serde(default)]
    pub(super) rows: Vec<String>,
    /// Whether it has rows for every call, which are timed briefly and summarised by call.
    #[serde(default)]
    pub(super) sweep: bool,
    /// What the figures of `bench.sizes` count, if not bytes.
    pub(super) counts: Option<String>,
    /// Contenders that are shown, but never taken as the best peer.
    #[serde(default)]
    pub(super) reference: Vec<String>,
    /// Whether `--against` compares these rows.
    #[serde(default = "yes")]
    pub(super) gate: bool,
    #[serde(default)]
    pub(super) targets: Vec<Target>,
}

fn yes() -> bool {
    true
}

impl Group {
    /// The name by which the suite's binary knows a row.
    pub(super) fn path(&self, row: &str) -> String {
        format!("{}/{row}", self.name)
    }
}

impl Plan {
    pub(super) fn parse(krate: &str, text: &str) -> Result<Self> {
        let plan = Self { krate: krate.to_owned(), ..toml_edit::de::from_str(text)? };
        for group in &plan.groups {
            ensure!(group.rows.is_empty() == group.sweep, "group {} needs either `rows` or `sweep = true`", group.name);
            for target in &group.targets {
                target.validate(&group.rows).with_context(|| format!("a target of group {}", group.name))?;
            }
        }
        Ok(plan)
    }

    pub(super) fn package(&self) -> String {
        format!("bench-{}", self.krate)
    }

    /// The name that users see and filter by, for a row's path.
    pub(super) fn id(&self, path: &str) -> String {
        format!("{}/{path}", self.krate)
    }

    /// The path of every known row, chosen or not.
    pub(super) fn declared(&self) -> impl Iterator<Item = String> {
        self.groups.iter().flat_map(|group| group.rows.iter().map(|row| group.path(row)))
    }

    pub(super) fn chosen(&self) -> impl Iterator<Item = (&Group, &str)> {
        self.groups.iter().flat_map(|group| self.chosen_in(group).map(move |row| (group, row)))
    }

    pub(super) fn chosen_in<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a str> {
        group.rows.iter().map(String::as_str).filter(|row| !self.left_out.contains(&group.path(row)))
    }

    /// Whether a row is chosen, or may be once the rows of the sweeps are known.
    pub(super) fn has_work(&self) -> bool {
        self.chosen().next().is_some() || self.groups.iter().any(|group| self.reaches(group))
    }

    /// Whether `group` is a sweep, and the filter matches its name or goes on from it.
    fn reaches(&self, group: &Group) -> bool {
        let name = group.path("");
        let names_it = |filter: &String| self.id(&name).contains(filter) || filter.contains(&name);
        group.sweep && self.sweep_filter.as_ref().is_some_and(names_it)
    }

    pub(super) fn is_sweep(&self, path: &str) -> bool {
        self.groups.iter().any(|group| group.sweep && path.starts_with(&group.path("")))
    }

    /// Gives each sweep those of `paths` that are its own and are wanted.
    pub(super) fn learn_sweeps(&mut self, paths: &BTreeSet<String>) {
        let wanted = |path: &&String| self.sweep_filter.as_ref().is_some_and(|filter| self.id(path).contains(filter));
        let wanted = Vec::from_iter(paths.iter().filter(wanted));
        for index in 0..self.groups.len() {
            if self.reaches(&self.groups[index]) {
                let name = self.groups[index].path("");
                self.groups[index].rows =
                    wanted.iter().filter_map(|path| path.strip_prefix(&name)).map(String::from).collect();
            }
        }
    }

    pub(super) fn leave_out_sweeps(&mut self) {
        self.sweep_filter = None;
    }

    /// Leaves out each listed row whose path is not `wanted`.
    pub(super) fn narrow(&mut self, wanted: impl Fn(&str) -> bool) {
        let unwanted = Vec::from_iter(self.declared().filter(|path| !wanted(path)));
        self.left_out.extend(unwanted);
    }
}

/// The suites in `benches` that have a row to run. An error lists the choices.
pub(super) fn choose(benches: &Path, krate: Option<&str>, filter: Option<&str>) -> Result<Vec<Plan>> {
    let mut crates = Vec::new();
    for entry in fs::read_dir(benches).with_context(|| format!("cannot read {}", benches.display()))? {
        let entry = entry?;
        if entry.path().join("rows.toml").is_file() {
            crates.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    crates.sort();
    if let Some(name) = krate {
        ensure!(crates.iter().any(|known| known == name), "unknown crate {name:?}; choose from {}", crates.join(", "));
        crates = vec![name.to_owned()];
    }

    let filter = filter.unwrap_or_default();
    let mut plans = Vec::new();
    for krate in crates {
        let path = benches.join(&krate).join("rows.toml");
        let mut plan = Plan::parse(&krate, &fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
        plan.narrow(|path| format!("{krate}/{path}").contains(filter));
        plan.sweep_filter = Some(filter.to_owned());
        plans.push(plan);
    }
    let groups = Vec::from_iter(plans.iter().flat_map(|plan| plan.groups.iter().map(|group| plan.id(&group.name))));
    plans.retain(Plan::has_work);
    ensure!(
        !plans.is_empty(),
        "no row's name contains {filter:?}; choose from {}, or from their rows in benches/*/rows.toml",
        groups.join(", ")
    );
    Ok(plans)
}

/// How many rows are chosen, once those of the sweeps are known.
pub(super) fn count_chosen(plans: &[Plan]) -> Result<usize> {
    let count = plans.iter().flat_map(Plan::chosen).count();
    ensure!(count > 0, "no row of that sweep matches the filter; the suite's binary prints them all with --list");
    Ok(count)
}
