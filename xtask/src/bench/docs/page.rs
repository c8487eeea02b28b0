//! A crate's page of figures in the manual. It has no targets and no verdicts.

use super::headlines::{Claim, Headlines};
use super::standing::{self, rounded};
use crate::bench::figures::{self, KEY};
use crate::bench::protocol::geometric_mean;
use crate::bench::report::{GroupReport, Measure, Report};
use crate::bench::sweep;
use crate::bench::table::{Table, escape};

const MEASURES: [Measure; 2] = [Measure::Time, Measure::Bytes];

/// The README's cases, a line for each group, and then every row, except that a sweep is summarised.
pub(super) fn whole(report: &Report, headlines: &Headlines, claims: &[Claim]) -> String {
    let mut page = format!("Measured by {}\n\n{KEY}\n", figures::origin(report));
    if !claims.is_empty() {
        page += &format!("\n## The README's cases\n\n{}", cases(claims));
    }
    page += &format!("\n## All groups\n\n{}", overview(report));
    if let Some(rows) = sweep::slow_rows(report) {
        page += &format!("\n## {}\n\n{rows}", sweep::SLOW_TITLE);
    }
    for group in &report.groups {
        let measures = Vec::from_iter(MEASURES.into_iter().filter(|&measure| headlines.shows(group, measure)));
        page += &format!("\n## {}\n\n{}", group.title, section(group, &measures));
    }
    page
}

/// The times alone, since bytes do not depend on the instruction set.
pub(super) fn native(report: &Report) -> String {
    let mut page = format!("Measured by {}\n", figures::origin(report));
    for group in &report.groups {
        page += &format!("\n### {}, native\n\n{}", group.title, section(group, &[Measure::Time]));
    }
    page
}

/// A link's target for a heading, by GitHub's rule.
pub(super) fn anchor(title: &str) -> String {
    let mut title = title.to_lowercase().replace(' ', "-");
    title.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    format!("#{title}")
}

fn cases(claims: &[Claim]) -> String {
    let mut table = Table::new(&["Case", "Ours is"], &["Lowest", "Highest"], &["Rows"]);
    for Claim { case, peer, mean, lowest, highest } in claims {
        let peer = peer.unwrap_or(standing::best_peer(case.measure));
        let result = format!("{} {} {peer}", rounded(*mean), standing::comparison(case.measure));
        let rows = case.rows.0.join(", ");
        table.push(vec![case.text.clone(), result, rounded(*lowest), rounded(*highest), rows]);
    }
    table.render()
}

fn overview(report: &Report) -> String {
    let mut table = Table::new(&["Group", "Name"], &["Mean speed-up", "Lowest", "Highest"], &["Lowest against"]);
    for group in &report.groups {
        let leads = standing::leads([group], Measure::Time, None);
        let mut cells = vec![format!("[{}]({})", group.title, anchor(&group.title)), group.name.clone()];
        if let (Some(lowest), Some(highest)) = (leads.first(), leads.last()) {
            let mean = geometric_mean(&Vec::from_iter(leads.iter().map(|lead| lead.ratio)));
            cells.extend([mean, lowest.ratio, highest.ratio].map(rounded));
            cells.push(lowest.peer.to_owned());
        }
        cells.resize(6, String::new());
        table.push(cells);
    }
    table.render()
}

fn section(group: &GroupReport, measures: &[Measure]) -> String {
    let mut parts = Vec::new();
    if group.sweep {
        parts.push(sweep::by_call(group));
    } else if group.rows.iter().any(|row| row.skipped.is_none()) {
        parts
            .extend(measures.iter().map(|&measure| figures::table(group, measure, measures.contains(&Measure::Bytes))));
    }
    for rows in group.rows.chunk_by(|a, b| a.skipped == b.skipped) {
        if let Some(reason) = &rows[0].skipped {
            let names = Vec::from_iter(rows.iter().map(|row| row.name.as_str())).join(", ");
            parts.push(escape(&format!("Skipped ({reason}): {names}.")) + "\n");
        }
    }
    figures::introduction(group) + &parts.join("\n")
}
