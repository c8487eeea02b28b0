//! A crate's figures in the README: its chart, and a sentence on where it loses, which comes from every row.

use anyhow::{Result, ensure};

use super::headlines::{FILE, Headlines};
use super::page::anchor;
use super::standing::{self, Standing, outweighs_noise, rounded};
use crate::bench::report::{Measure, Report};
use crate::bench::sweep;

/// `chart` and `page` are paths from the README.
pub(super) fn summary(report: &Report, headlines: &Headlines, chart: &str, page: &str) -> Result<String> {
    let rival = headlines.rival.as_deref();
    let name = rival.map_or("its best peer".to_owned(), |rival| format!("`{rival}`"));
    let losses = [(Measure::Time, "is slower", "time"), (Measure::Bytes, "is larger", "memory")];
    let sentences = losses.into_iter().filter_map(|(measure, is_worse, cost)| {
        let groups = report.groups.iter().filter(|group| !group.sweep && group.counts.is_none());
        let groups = groups.filter(|group| headlines.shows(group, measure));
        let leads = standing::leads(groups, measure, rival);
        let lost = Vec::from_iter(leads.iter().filter(|lead| Standing::of(lead.ratio) == Standing::Behind));
        let count = if lost.is_empty() { "none".to_owned() } else { lost.len().to_string() };
        let worst = lost.iter().find(|lead| outweighs_noise(lead.ratio, lead.noise)).map_or(String::new(), |lead| {
            let title = &lead.group.title;
            format!(
                ", and at worst takes {} the {cost} ([{title}]({page}{}))",
                rounded(1.0 / lead.ratio),
                anchor(title)
            )
        });
        (!leads.is_empty()).then(|| format!("It {is_worse} than {name} in {count} of {} cases{worst}.", leads.len()))
    });
    let mut sentences = Vec::from_iter(sentences);
    ensure!(!sentences.is_empty(), "{FILE}: no row of {} has figures for {name}", report.krate);
    if let (all @ 1.., slow) = sweep::counts(report) {
        let link = format!("{page}{}", anchor(sweep::SLOW_TITLE));
        sentences
            .push(format!("In a sweep of every call, [{slow} of {all} cases]({link}) take over twice std's time."));
    }
    let image = format!("![A bar chart of {} beside its peers]({chart})", report.krate);
    Ok(format!("{image}\n\n[The benchmarks]({page}) show every loss. {}\n", sentences.join(" ")))
}
