//! Puts a run's figures between their markers in `docs/benchmarks.md`, and its charts in `docs/charts`.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::plan::Plan;
use super::report::Report;
use super::{chart, markdown};
use crate::edit;

const PAGE: &str = "docs/benchmarks.md";
const CHARTS: &str = "docs/charts";
const END: &str = "<!-- end of figures -->";

pub(super) struct Docs {
    root: PathBuf,
    native: bool,
}

impl Docs {
    /// Checks that the page has a place for each suite, so that no run is made in vain.
    pub(super) fn open(root: &Path, plans: &[Plan], native: bool) -> Result<Self> {
        let docs = Self { root: root.to_owned(), native };
        let page = fs::read_to_string(root.join(PAGE)).with_context(|| format!("cannot read {PAGE}"))?;
        plans.iter().try_for_each(|plan| docs.place(&page, &plan.krate).map(drop))?;
        Ok(docs)
    }

    pub(super) fn update(&self, report: &Report) -> Result<()> {
        edit::text(&self.root.join(PAGE), |page| {
            let Range { start, end } = self.place(page, &report.krate)?;
            Ok(format!("{}\n\n{}\n{}", &page[..start], markdown::report(report), &page[end..]))
        })?;
        eprintln!("wrote the figures of {} into {PAGE}", report.krate);
        if !self.native {
            let chart = format!("{CHARTS}/{}.svg", report.krate);
            fs::create_dir_all(self.root.join(CHARTS))?;
            fs::write(self.root.join(&chart), chart::draw(report)?)?;
            eprintln!("wrote {chart}");
        }
        if let Some(reason) = report.rows().find_map(|row| row.skipped.as_ref()) {
            eprintln!("warning: {PAGE} now lists rows of {} as skipped: {reason}", report.krate);
        }
        Ok(())
    }

    /// The part of the page that holds the crate's figures.
    fn place(&self, page: &str, krate: &str) -> Result<Range<usize>> {
        let marker = format!("<!-- figures: {krate}{} -->", if self.native { " --native" } else { "" });
        let place = page.find(&marker).and_then(|at| {
            let start = at + marker.len();
            // Up to the very next marker: if this end is lost, the next section must not be overwritten.
            let end = start + page[start..].find("<!--")?;
            page[end..].starts_with(END).then_some(start..end)
        });
        place.with_context(|| format!("{PAGE} needs the line {marker}, and {END} after it"))
    }
}
