//! A crate's figures in the README: its chart, and a sentence on where it loses, which comes from every row.

use anyhow::{Result, ensure};

use super::headlines::{FILE, Headlines};
use super::page::anchor;
use super::standing::{self, Lead, Standing, rounded};
use crate::bench::report::{Measure, Report};

/// `chart` and `page` are paths from the README.
pub(super) fn summary(report: &Report, headlines: &Headlines, chart: &str, page: &str) -> Result<String> {
    let rival = headlines.rival.as_deref();
    let losses =
        [(Measure::Time, "slower", "fast"), (Measure::Bytes, "larger", "compact")].map(|(measure, worse, good)| {
            let groups = report.groups.iter().filter(|group| headlines.shows(group, measure));
            let leads = standing::leads(groups, measure, rival);
            let Lead { group, ratio, .. } = leads.first()?;
            let lost = leads.iter().filter(|lead| Standing::of(lead.ratio) == Standing::Behind).count();
            let (all, worst) = (leads.len(), format!("[{}]({page}{})", group.title, anchor(group)));
            Some(match lost {
                0 => format!("{worse} in none of {all} cases"),
                _ => format!("{worse} in {lost} of {all} cases, at worst {} as {good} ({worst})", rounded(*ratio)),
            })
        });
    let losses = Vec::from_iter(losses.into_iter().flatten()).join(", and ");
    let rival = rival.map_or("its best peer".to_owned(), |rival| format!("`{rival}`"));
    ensure!(!losses.is_empty(), "{FILE}: no row of {} has figures for {rival}", report.krate);
    let image = format!("![A bar chart of {} beside its peers]({chart})", report.krate);
    Ok(format!("{image}\n\nBeside {rival} in [the benchmarks]({page}), it is {losses}.\n"))
}
