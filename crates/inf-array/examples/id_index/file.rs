//! A file of ids: a column of a table, which the csv crate reads, or else a list.

use anyhow::{Context, Result, bail, ensure};

use crate::list::{self, Line};
use crate::number::{self, Thousands, shown};

/// What may separate the columns of a table.
const DELIMITERS: [u8; 4] = *b"\t;|,";

/// What a file may not be able to say for itself.
#[derive(Default, clap::Args)]
pub(crate) struct Format {
    /// The thousands separator, for a file in which `1,234` or `1 234` could be one id or two
    #[arg(long, value_name = "MARK", ignore_case = true)]
    pub(crate) thousands: Option<Thousands>,
    /// The name of the column that holds the ids, if the header has several [default: id]
    #[arg(long, value_name = "NAME")]
    pub(crate) column: Option<String>,
}

/// The ids, and the name above them.
pub(crate) fn read(bytes: &[u8], format: &Format) -> Result<(Vec<u64>, Option<String>)> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter((1..).zip(text.split('\n')).filter(|(_, line)| !line.trim().is_empty()));
    let wanted = format.column.as_deref().unwrap_or("id").trim();
    let start = lines.iter().take_while(|(_, line)| is_title(line)).count();

    // The first line with numbers can be the header too, as `id,2023,2024` is.
    for (at, delimiter) in (0..lines.len().min(start + 1)).flat_map(|at| DELIMITERS.map(|delimiter| (at, delimiter))) {
        let names = records(lines[at].1, delimiter).next().transpose()?.unwrap_or_default();
        let column = names.iter().position(|name| unquoted(name).to_lowercase() == wanted.to_lowercase());
        let Some(column) = column else { continue };
        let ids = match names.len() {
            1 => list::read(Some(wanted), &lines[at + 1..], format.thousands)?,
            width => table(&lines[at..], delimiter, column, width, format.thousands)?,
        };
        return Ok((ids, Some(unquoted(&names[column]).into())));
    }

    ensure!(format.column.is_none(), "no header row has the column `{wanted}` between commas, semicolons or tabs");
    let header = lines[..start].iter().rfind(|(_, line)| fields(line).any(|name| !name.is_empty()));
    if let Some((number, line)) = header.filter(|(_, line)| fields(line).skip(1).any(|name| !name.is_empty())) {
        bail!("line {number}: the header `{}` has no column `id`. Name one with --column", shown(line));
    }
    let header = header.and_then(|(_, line)| fields(line).next());
    Ok((list::read(header, &lines[start..], format.thousands)?, header.map(String::from)))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(DELIMITERS.map(char::from)).map(unquoted)
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c == '"' || c.is_whitespace())
}

/// Whether a line at the top holds no ids. A mistyped id is no title, and nor is `ids: 1 2 3`.
fn is_title(line: &str) -> bool {
    let is_numeric = |word: &str| word.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
    !fields(line).any(is_numeric) && line.split_whitespace().filter(|word| word.parse::<u64>().is_ok()).count() < 2
}

fn records(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes()).into_records()
}

/// `lines` starts with the header.
fn table(lines: &[Line], delimiter: u8, column: usize, width: usize, mark: Option<Thousands>) -> Result<Vec<u64>> {
    let text = Vec::from_iter(lines.iter().map(|&(_, line)| line)).join("\n");
    let mut ids = Vec::new();
    for record in records(&text, delimiter) {
        let record = record?;
        let start = record.position().context("a row has no position")?;
        let (number, _) = lines[start.line() as usize - 1];
        // csv takes whatever follows a stray quote as one field. A real one with a line break is quoted whole.
        let quoted = |field: &str| format!("\"{}\"", field.replace('"', "\"\""));
        let is_whole = |field: &str| !field.contains('\t') && text[start.byte() as usize..].contains(&quoted(field));
        let mut long = record.iter().filter(|field| field.contains('\n'));
        ensure!(long.all(is_whole), "line {number}: a quote runs on into the next rows. Close it or remove it");

        let is_empty_from = |first| record.iter().skip(first).all(|field| field.trim().is_empty());
        if start.record() == 0 || is_empty_from(0) {
            continue;
        }
        // A bare `1,234` between commas splits the id, or shifts another value into its column.
        ensure!(is_empty_from(width), "line {number} has more fields than the header. Quote such values as 1,234");
        let word = record.get(column).map(unquoted).filter(|word| !word.is_empty());
        let word = word.with_context(|| format!("line {number} has no id"))?;
        ids.push(number::parse(word, mark).with_context(|| format!("line {number}"))?);
    }
    Ok(ids)
}
