//! A Markdown table, padded so that the same text reads well in a terminal.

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
pub(super) fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('|', r"\|").replace('<', r"\<").replace('*', r"\*").replace('\n', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_aligns_escapes_and_drops_empty_columns() {
        let mut table = Table::new(&["Row"], &["Vec<T>", "absent"], &["Result"]);
        table.push(["a|b", "1.5", "", "≥ 2"].map(str::to_owned).to_vec());
        let lines =
            [r"| Row  | Vec\<T> | Result |", r"| ---- | ------: | ------ |", r"| a\|b |     1.5 | ≥ 2    |", ""];
        assert_eq!(table.render(), lines.join("\n"));
    }
}
