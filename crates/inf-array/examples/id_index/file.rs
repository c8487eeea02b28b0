//! A file of ids: a list, or a column of a table.

use anyhow::{Context, Result, bail, ensure};

use crate::list::{self, Line};
use crate::number::{self, Thousands, shown};

/// What may separate the columns of a table. The comma is last, as it may stand in a name.
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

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

impl Format {
    fn column(&self) -> &str {
        self.column.as_deref().unwrap_or("id").trim()
    }

    fn wants(&self, name: &str) -> bool {
        name.trim_matches('"').to_lowercase() == self.column().to_lowercase()
    }
}

pub(crate) struct Contents {
    pub(crate) ids: Vec<u64>,
    /// The name above the ids.
    pub(crate) header: Option<String>,
}

pub(crate) fn read(bytes: &[u8], format: &Format) -> Result<Contents> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter((1..).zip(text.split('\n')).filter(|(_, line)| fields(line).next().is_some()));
    let start = lines.iter().position(|(_, line)| !is_heading(line)).context("there are no ids in it")?;
    // The header is the line that names the column, or else the last line above the numbers.
    let named = lines[..start].iter().position(|(_, line)| fields(line).any(|name| format.wants(name)));
    let (headings, rows) = lines.split_at(named.map_or(start, |header| header + 1));

    let contents = match headings.last() {
        Some(&header) if names_later_column(header.1) || format.column.is_some() => read_table(header, rows, format)?,
        None if format.column.is_some() => bail!("it has no header row in which to look for --column"),
        header => {
            let ids = list::read(rows, format.thousands)?;
            let header = header.and_then(|(_, line)| fields(line).next());
            // This is how a table looks whose columns are separated by spaces.
            let width = header.map_or(0, |name| name.split_whitespace().count());
            ensure!(
                width < 2 || ids.len() != width * rows.len() || rows.iter().any(|(_, row)| row.contains(DELIMITERS)),
                "it seems to have {width} columns: separate them by commas, semicolons or tabs, or remove the header"
            );
            Contents { ids, header: header.map(String::from) }
        }
    };
    ensure!(!contents.ids.is_empty(), "there are no ids in it");
    Ok(contents)
}

/// The fields of a line that are not empty.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.split(DELIMITERS).map(|field| field.trim_matches(|c: char| c == '"' || c.is_whitespace()));
    fields.filter(|field| !field.is_empty())
}

/// Whether a header has a name beyond its first column, which makes the file a table.
fn names_later_column(header: &str) -> bool {
    header.split_once(DELIMITERS).is_some_and(|(_, rest)| fields(rest).next().is_some())
}

/// Whether a line at the top is a title or a header. A mistyped id is neither, and nor is `ids: 1 2 3`.
fn is_heading(line: &str) -> bool {
    let is_numeric = |word: &str| word.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
    !fields(line).any(is_numeric) && line.split_whitespace().filter(|word| word.parse::<u64>().is_ok()).count() < 2
}

fn read_table(header: Line, rows: &[Line], format: &Format) -> Result<Contents> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| header.1.contains(delimiter)).unwrap_or('\t');
    let lines = Vec::from_iter([header].into_iter().chain(rows.iter().copied()));
    let text = Vec::from_iter(lines.iter().map(|&(_, line)| line)).join("\n");
    let mut table = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .trim(csv::Trim::All)
        .flexible(true)
        .from_reader(text.as_bytes());

    let names = table.headers()?.clone();
    let wanted = format.column();
    let column = names.iter().position(|name| format.wants(name)).with_context(|| {
        let (number, line) = header;
        format!("line {number}: the header `{}` has no column `{wanted}`. Name one with --column", shown(line))
    })?;

    let mut ids = Vec::new();
    for record in table.records() {
        let record = record?;
        let (number, _) = lines[record.position().context("a row has no position")?.line() as usize - 1];
        // A bare `1,234` between commas splits the id, or shifts another value into its column.
        ensure!(
            record.iter().skip(names.len()).all(str::is_empty),
            "line {number} has more fields than the header. Put quotes around any value that contains `{delimiter}`"
        );
        let word = record.get(column).filter(|word| !word.is_empty());
        let word = word.with_context(|| format!("line {number} has no id in the column `{wanted}`"))?;
        ids.push(number::parse(word.trim_matches('"'), format.thousands).with_context(|| format!("line {number}"))?);
    }
    Ok(Contents { ids, header: Some(names[column].to_owned()) })
}

#[cfg(test)]
mod tests {
    use super::{Format, Thousands, read};

    const THREE: [u64; 3] = [1_234, 12_345, 1_234_567];

    fn with(text: &str, format: &Format) -> Result<Vec<u64>, String> {
        read(text.as_bytes(), format).map(|contents| contents.ids).map_err(|error| format!("{error:#}"))
    }

    fn ids(text: &str) -> Vec<u64> {
        with(text, &Format::default()).unwrap()
    }

    fn told(text: &str, thousands: Thousands) -> Result<Vec<u64>, String> {
        with(text, &Format { thousands: Some(thousands), column: None })
    }

    #[track_caller]
    fn assert_refused(text: &str, start: &str) {
        let message = with(text, &Format::default()).unwrap_err();
        assert!(message.starts_with(start), "{text:?}: {message}");
    }

    #[test]
    fn separators_quotes_and_line_ends_make_no_difference() {
        for text in
            ["7,1,30", "7 1\t30\n", "\u{feff}7;1;30;\r\n\r\n", "7\r1\r30", "\"7\",\"\", \"1\"\n,,\n030", "7|1|30"]
        {
            assert_eq!(ids(text), [7, 1, 30], "{text:?}");
        }
    }

    #[test]
    fn a_bad_id_is_named_with_its_line() {
        for word in ["id", "-1", "1.5", "1e3", "18446744073709551615", "18446744073709551616"] {
            assert_refused(&format!("1\r\n\r\n2,{word}\r\n"), &format!("line 3: `{word}` is not an id"));
        }
        for text in ["", " ,\n", "id\n"] {
            assert_refused(text, "there are no ids in it");
        }
    }

    #[test]
    fn a_separator_that_could_be_for_thousands_is_named_and_the_option_settles_it() {
        for (mark, name, thousands) in [(" ", "space", Thousands::Space), (",", "comma", Thousands::Comma)] {
            for text in ["1_234\n12_345\n1_234_567\n", "1_234;12_345;1_234_567", "1_234, 12_345,  1_234_567"] {
                let text = &text.replace('_', mark);
                assert_refused(text, &format!("line 1: `1{mark}234` could be one id with a thousands separator"));
                assert!(with(text, &Format::default()).unwrap_err().contains(&format!("--thousands {name} ")));
                assert_eq!(told(text, thousands).unwrap(), THREE, "{text:?}");
                assert_eq!(told(text, Thousands::None).unwrap(), [1, 234, 12, 345, 1, 234, 567], "{text:?}");
            }
        }
        assert_refused("id\n5\n999\n1,000.00\n", "line 4: `1,000.00` could be one id");
        assert_refused("1,234\n3,45\n", "line 1: `1,234` could be one id");
        assert!(told("1,234\n3,45\n", Thousands::Comma).unwrap_err().starts_with("line 2: `3,45` is not an id"));
        assert_refused("5\n1234,00\n", "line 2: `1234,00` could end in decimals");
    }

    #[test]
    fn thousands_that_can_be_nothing_else_need_no_option() {
        for text in [
            "\"1,234\"\n\"12,345\",\"1,234,567\"",
            "1\u{a0}234\n12\u{a0}345\n1\u{a0}234\u{a0}567",
            "id;name\n1,234;a\n12 345;b\n1,234,567;c",
        ] {
            assert_eq!(ids(text), THREE, "{text:?}");
        }
    }

    #[test]
    fn a_list_is_not_mistaken_for_thousands() {
        assert_eq!(ids("96,97\n98,99\n100,101\n"), Vec::from_iter(96..102));
        assert_eq!(ids("100, 200, 300"), [100, 200, 300]);
        assert_eq!(ids("100 101 102 103 104 105 106 107"), Vec::from_iter(100..108));
    }

    #[test]
    fn ids_are_read_under_a_header() {
        for header in ["id", "\"User ID\"", "ids;;", "Export of 2026\n\nid", "# ids"] {
            assert_eq!(ids(&format!("{header}\r\n7\r\n1\r\n30\r\n")), [7, 1, 30], "{header:?}");
        }
        assert_eq!(read(b"User ID\n7,1,30", &Format::default()).unwrap().header.as_deref(), Some("User ID"));
    }

    #[test]
    fn a_first_line_with_numbers_is_not_dropped_as_a_header() {
        for (line, word) in [("-1", "-1"), ("1e3", "1e3"), ("x,5", "x"), ("ids: 1 2", "ids:")] {
            assert_refused(&format!("{line}\n7\n"), &format!("line 1: `{word}` is not an id"));
        }
        assert_refused("id\nn/a\n7\n", "line 2: `n/a` is not an id");
    }

    #[test]
    fn only_one_column_of_a_table_holds_ids() {
        let table = "name,age, ID \n\"Lee,\nAnn\",41,7\n\n,,\nBo,39,1,\n";
        assert_eq!(ids(table), [7, 1]);
        assert_eq!(ids(",id\n0,7\n1,30\n"), [7, 30]);
        assert_eq!(with(table, &Format { thousands: None, column: Some("Age".into()) }).unwrap(), [41, 39]);
        assert_refused(&format!("{table}Cy,5,x"), "line 7: `x` is not an id");
        assert_refused(&format!("{table}Cy,5,"), "line 7 has no id");
        assert_refused(&format!("{table}Cy,5,1,234"), "line 7 has more fields than the header");
        assert_refused("key\tage\n7\t41", "line 1: the header `key\\tage` has no column `id`");
        assert_refused("id age\n7 41\n1 39", "it seems to have 2 columns");
        assert!(with("7\n", &Format { thousands: None, column: Some("id".into()) }).unwrap_err().contains("no header"));
    }

    #[test]
    fn utf_16_is_read_in_either_byte_order() {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = Vec::from_iter("\u{feff}id\r\n7\r\n1\r\n30\r\n".encode_utf16().flat_map(bytes_of));
            assert_eq!(read(&bytes, &Format::default()).unwrap().ids, [7, 1, 30]);
        }
    }
}
