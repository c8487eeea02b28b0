//! Reports as Markdown, padded so that the same text reads well in a terminal.

use super::protocol::OURS;
use super::report::{Conditions, Contender, GroupReport, Report, Row};
use super::target::{Check, Verdict};

/// A suite's conditions, its count of verdicts, and a section for each group.
pub(super) fn report(report: &Report) -> String {
    let Conditions { command, processor, compiler } = &report.conditions;
    let count = |verdict| report.checks().filter(|check| check.verdict == verdict).count();
    let mut page = format!(
        "`{command}` on {processor}, {compiler}.\n\n\
         Targets: {} met, {} missed, {} inconclusive. Rows: {} run, {} skipped.\n\
         Times are nanoseconds an operation. Speed-up is the fastest peer's time over ours.\n",
        count(Verdict::Met),
        count(Verdict::Missed),
        count(Verdict::Inconclusive),
        report.rows().filter(|row| row.skipped.is_none()).count(),
        report.rows().filter(|row| row.skipped.is_some()).count(),
    );
    for group in &report.groups {
        page += &format!("\n### {} (`{}`)\n\n", group.title, group.name);
        if !group.about.is_empty() {
            page += &format!("{}\n\n", group.about.trim());
        }
        let timed = group.rows.iter().any(|row| row.rounds > 0);
        page += &if timed { results(group, "Row", nanoseconds) } else { results(group, "Bytes", bytes_held) }.render();
        if timed && group.weighed {
            page += &format!("\n{}", weights(group).render());
        }
    }
    page
}

fn nanoseconds(contender: &Contender) -> Option<String> {
    contender.ns.map(significant)
}

fn bytes_held(contender: &Contender) -> Option<String> {
    Some(grouped(contender.bytes.held))
}

/// The row's name, then a cell for each of `names`.
fn figures(row: &Row, names: &[&str], unit: fn(&Contender) -> Option<String>) -> Vec<String> {
    let cells = names.iter().map(|name| row.contender(name).and_then(unit).unwrap_or_default());
    [row.name.clone()].into_iter().chain(cells).collect()
}

fn results(group: &GroupReport, heading: &str, unit: fn(&Contender) -> Option<String>) -> Table {
    let names = group.contenders();
    let mut table =
        Table::new(&[heading], &[&names[..], &["Speed-up", "Noise", "Our bytes"]].concat(), &["Target", "Result"]);
    let blank = |first: &str| [vec![first.to_owned()], vec![String::new(); names.len() + 3]].concat();
    for row in &group.rows {
        let mut cells = figures(row, &names, unit);
        cells.extend([
            row.speedup.map_or(String::new(), |speedup| format!("{}x", significant(speedup))),
            row.control_spread.map_or(String::new(), |spread| format!("{:.0}%", (spread - 1.0) * 100.0)),
            row.contender(OURS).filter(|_| row.rounds > 0).and_then(bytes_held).unwrap_or_default(),
        ]);
        let mut checks = row.checks.iter().map(check);
        let unjudged = row.skipped.as_ref().map_or("reported".to_owned(), |reason| format!("skipped: {reason}"));
        table.push([cells, checks.next().unwrap_or_else(|| vec![String::new(), unjudged])].concat());
        checks.for_each(|check| table.push([blank(""), check].concat()));
    }
    group.means.iter().for_each(|mean| table.push([blank("geometric mean"), check(mean)].concat()));
    table
}

fn weights(group: &GroupReport) -> Table {
    let names = group.contenders();
    let mut table = Table::new(&["Bytes held"], &names, &[]);
    let run = group.rows.iter().filter(|row| row.skipped.is_none());
    run.for_each(|row| table.push(figures(row, &names, bytes_held)));
    table
}

fn check(check: &Check) -> Vec<String> {
    let verdict = match check.verdict {
        Verdict::Met => "met",
        Verdict::Missed => "MISSED",
        Verdict::Inconclusive => "inconclusive",
    };
    vec![check.target.clone(), format!("{verdict}: {}", check.measured)]
}

/// Columns of words, then of numbers, then of words again. A column without any entry is left out.
pub(super) struct Table {
    numbers: std::ops::Range<usize>,
    /// The heading first.
    lines: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new(before: &[&str], numbers: &[&str], after: &[&str]) -> Self {
        let mut table = Self { numbers: before.len()..before.len() + numbers.len(), lines: Vec::new() };
        table.push([before, numbers, after].concat().into_iter().map(str::to_owned).collect());
        table
    }

    pub(super) fn push(&mut self, cells: Vec<String>) {
        self.lines.push(cells.iter().map(|cell| escape(cell)).collect());
    }

    pub(super) fn render(&self) -> String {
        let mut text = vec![String::from("|"); self.lines.len() + 1];
        for column in 0..self.lines[0].len() {
            let mut cells = Vec::from_iter(self.lines.iter().map(|line| line[column].as_str()));
            if cells[1..].iter().all(|cell| cell.is_empty()) {
                continue;
            }
            let width = cells.iter().map(|cell| cell.chars().count()).fold(3, usize::max);
            let right = self.numbers.contains(&column);
            let rule = "-".repeat(width - 1) + if right { ":" } else { "-" };
            cells.insert(1, &rule);
            for (line, cell) in text.iter_mut().zip(cells) {
                *line += &if right { format!(" {cell:>width$} |") } else { format!(" {cell:<width$} |") };
            }
        }
        text.join("\n") + "\n"
    }
}

/// Keeps a name such as `Vec<Option<T>>` from being read as markup.
fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('|', r"\|").replace('<', r"\<").replace('*', r"\*").replace('\n', " ")
}

/// With three significant digits, or all those before the point.
pub(super) fn significant(value: f64) -> String {
    let decimals = (2.0 - (value * 1.0005).log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

/// With commas between the thousands.
pub(super) fn grouped(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_keep_their_size() {
        assert_eq!([0.01234, 0.99999, 12.34, 12345.6].map(significant), ["0.0123", "1.00", "12.3", "12346"]);
        assert_eq!([0, 999, 1000, 8_000_024].map(grouped), ["0", "999", "1,000", "8,000,024"]);
    }

    #[test]
    fn a_table_aligns_escapes_and_drops_empty_columns() {
        let mut table = Table::new(&["Row"], &["Vec<T>", "absent"], &["Result"]);
        table.push(["a|b", "1.5", "", "≥ 2"].map(str::to_owned).to_vec());
        let lines =
            [r"| Row  | Vec\<T> | Result |", r"| ---- | ------: | ------ |", r"| a\|b |     1.5 | ≥ 2    |", ""];
        assert_eq!(table.render(), lines.join("\n"));
    }
}
