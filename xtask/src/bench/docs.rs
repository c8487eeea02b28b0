//! `--update-docs`: puts a run's figures between their markers in the manual and the README, and draws the charts.

mod chart;
mod front;
mod headlines;
mod page;
mod standing;

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::headlines::Headlines;
use super::plan::Plan;
use super::report::Report;
use crate::edit;

const README: &str = "README.md";
const CHARTS: &str = "docs/charts";
const END: &str = "<!-- end of figures -->";

pub(super) struct Docs {
    root: PathBuf,
    native: bool,
    /// By crate.
    headlines: BTreeMap<String, Headlines>,
}

impl Docs {
    /// Checks that each suite has its headlines and its places, so that no run is made in vain.
    pub(super) fn open(root: &Path, plans: &[Plan], native: bool) -> Result<Self> {
        let docs = Self { root: root.to_owned(), native, headlines: headlines::load(root, plans)? };
        for krate in plans.iter().map(|plan| &plan.krate).filter(|krate| docs.publishes(krate)) {
            for file in [&*page_of(krate)].into_iter().chain((!native).then_some(README)) {
                let check = || docs.place(&fs::read_to_string(root.join(file))?, krate);
                check().with_context(|| format!("cannot put figures into {file}"))?;
            }
        }
        Ok(docs)
    }

    /// The manual has every row with the default flags, but only a few with `--native`. The others need not be timed.
    pub(super) fn keep_published_rows(&self, plans: &mut Vec<Plan>) {
        plans.retain_mut(|plan| {
            if self.native {
                let rows = &self.headlines[&plan.krate].native;
                plan.narrow(|path| rows.include(path));
                plan.leave_out_sweeps();
            }
            if !self.publishes(&plan.krate) {
                eprintln!("note: {} lists no native rows for {}, so none is timed", headlines::FILE, plan.krate);
            }
            self.publishes(&plan.krate)
        });
    }

    pub(super) fn update(&self, report: &Report) -> Result<()> {
        let (krate, page) = (&report.krate, page_of(&report.krate));
        if self.native {
            self.fill(&page, krate, &page::native(report))?;
        } else {
            let headlines = &self.headlines[krate];
            let claims = headlines.claims(report)?;
            let chart = format!("{CHARTS}/{krate}.svg");
            fs::create_dir_all(self.root.join(CHARTS))?;
            fs::write(self.root.join(&chart), chart::draw(report, &claims)?)?;
            eprintln!("wrote {chart}");
            self.fill(&page, krate, &page::whole(report, headlines, &claims))?;
            self.fill(README, krate, &front::summary(report, headlines, &chart, &page)?)?;
        }
        if let Some(reason) = report.rows().find_map(|row| row.skipped.as_ref()) {
            eprintln!("warning: {page} now lists rows as skipped: {reason}");
        }
        Ok(())
    }

    fn publishes(&self, krate: &str) -> bool {
        !self.native || !self.headlines[krate].native.is_empty()
    }

    fn fill(&self, file: &str, krate: &str, figures: &str) -> Result<()> {
        edit::text(&self.root.join(file), |text| {
            let Range { start, end } = self.place(text, krate)?;
            Ok(format!("{}\n\n{figures}\n{}", &text[..start], &text[end..]))
        })?;
        eprintln!("wrote the figures of {krate} into {file}");
        Ok(())
    }

    /// The part of a file's text that holds the crate's figures.
    fn place(&self, text: &str, krate: &str) -> Result<Range<usize>> {
        let marker = format!("<!-- figures: {krate}{} -->", if self.native { " --native" } else { "" });
        let place = text.find(&marker).and_then(|at| {
            let start = at + marker.len();
            // Up to the very next marker: if this end is lost, the next section must not be overwritten.
            let end = start + text[start..].find("<!--")?;
            text[end..].starts_with(END).then_some(start..end)
        });
        place.with_context(|| format!("it needs the line {marker}, and {END} after it"))
    }
}

fn page_of(krate: &str) -> String {
    format!("docs/benchmarks/{krate}.md")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::plan;

    #[test]
    fn the_repository_has_a_place_for_each_suite_and_rows_for_each_headline() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let plans = plan::choose(&root.join("benches"), None, None).unwrap();
        for native in [false, true] {
            assert_eq!(Docs::open(&root, &plans, native).unwrap().headlines.len(), plans.len());
        }
    }
}
