//! A crate's figures in the README: the chosen cases, then the worst losses of the whole suite, which nobody chooses.

use std::collections::BTreeSet;

use super::headlines::{Claim, Headlines};
use super::page::anchor;
use super::standing::{self, Lead, Standing, best_peer, comparison, rounded};
use crate::bench::report::{Measure, Report};
use crate::bench::table::escape;

/// How many losing rows are named for each kind of peer. Each is the worst of its group.
const NAMED_LOSSES: usize = 2;

/// `chart` and `page` are paths from the README.
pub(super) fn summary(report: &Report, headlines: &Headlines, claims: &[Claim], chart: &str, page: &str) -> String {
    let mut text = format!("![A bar chart of {}'s wins and losses, which are listed below]({chart})\n\n", report.krate);
    for (standing, heading) in Standing::ALL.into_iter().zip(["Wins", "Level", "Loses"]) {
        let cases = Vec::from_iter(claims.iter().filter(|claim| Standing::of(claim.mean) == standing).map(sentence));
        if !cases.is_empty() {
            text += &format!("- **{heading}.** {}\n", cases.join("\n  "));
        }
    }

    text + "\n" + &all_rows(report, headlines, page)
}

/// A line for each kind of peer, with the number of rows in each standing.
fn all_rows(report: &Report, headlines: &Headlines, page: &str) -> String {
    let mut table =
        format!("| [All rows]({page}) | Ahead | Level | Behind | Furthest behind |\n|---|--:|--:|--:|---|\n");
    let rival = headlines.rival.as_deref().map(|rival| (Measure::Time, Some(rival)));
    for (measure, peer) in rival.into_iter().chain([(Measure::Time, None), (Measure::Bytes, None)]) {
        let groups = report.groups.iter().filter(|group| headlines.shows(group, measure));
        let leads = standing::leads(groups, measure, peer);
        if leads.is_empty() {
            continue;
        }
        let what = if measure == Measure::Time { "Speed" } else { "Memory" };
        let [ahead, level, behind] =
            Standing::ALL.map(|standing| leads.iter().filter(|lead| Standing::of(lead.ratio) == standing).count());
        let (whom, worst) = (name(peer, measure), worst(&leads, page));
        table += &format!("| {what} against {whom} | {ahead} | {level} | {behind} | {worst} |\n");
    }
    table
}

fn sentence(Claim { case, peer, mean, .. }: &Claim) -> String {
    format!("{}: {} {} {}.", escape(&case.text), rounded(*mean), comparison(case.measure), name(*peer, case.measure))
}

fn name(peer: Option<&str>, measure: Measure) -> String {
    peer.map_or(best_peer(measure).to_owned(), |peer| format!("`{peer}`"))
}

fn worst(leads: &[Lead], page: &str) -> String {
    let mut groups = BTreeSet::new();
    let losses = leads.iter().filter(|lead| Standing::of(lead.ratio) == Standing::Behind);
    let named = losses.filter(|lead| groups.insert(&lead.group.name)).take(NAMED_LOSSES).map(|lead| {
        let Lead { group, row, peer, ratio } = lead;
        format!("[{}]({page}{}), {}: {} `{peer}`", group.title, anchor(group), escape(&row.name), rounded(*ratio))
    });
    Vec::from_iter(named).join("<br>")
}
