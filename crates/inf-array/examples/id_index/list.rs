//! Text in which every word is an id. Where it could be read in another way, it is refused.

use anyhow::{Context, Result, bail, ensure};

use crate::number::{self, Thousands, is_grouped, without_zero_decimals};

/// A line with its number in the file.
pub(crate) type Line<'a> = (usize, &'a str);

pub(crate) fn read(header: Option<&str>, lines: &[Line], thousands: Option<Thousands>) -> Result<Vec<u64>> {
    let mark = match thousands {
        Some(Thousands::Comma) => Some(','),
        Some(Thousands::Space) => Some(' '),
        Some(Thousands::Dot | Thousands::None) => None,
        None => refuse_thousands(lines, ',', "comma").and(refuse_thousands(lines, ' ', "space")).map(|()| None)?,
    };
    let parse = |&(number, line): &Line| {
        let ids = words(line, mark).map(|word| number::parse(word, thousands));
        ids.collect::<Result<Vec<_>>>().with_context(|| format!("line {number}"))
    };
    let mut rows = lines.iter().map(parse).collect::<Result<Vec<_>>>()?;
    rows.retain(|row| !row.is_empty());

    if thousands != Some(Thousands::None) {
        let has_decimals = |word: &str| word.ends_with(",00") || word.split_once(',').is_some_and(|(_, n)| n == "0");
        if let Some((number, word)) = words_around(lines, ',').find(|(_, word)| mark != Some(',') && has_decimals(word))
        {
            bail!("line {number}: `{}` could end in decimals, or in the id 0. {WAYS_OUT}", number::shown(word));
        }
        let names = header.map(|header| header.split_whitespace().count());
        let is_spaced = lines.iter().all(|(_, line)| !line.contains([',', ';', '|']));
        ensure!(!is_table(&rows, names, is_spaced), "from line {} it looks like a table. {WAYS_OUT}", lines[0].0);
    }
    Ok(rows.concat())
}

const WAYS_OUT: &str = "Name the column of ids with --column, in a table with a header and with commas, semicolons or \
                        tabs between its columns. If every number is an id, pass --thousands none";

/// Whether the rows read as columns, under a header of so many `names`. A list that is wrapped either ascends or has a
/// ragged end. A table may have one column more than names, for row numbers.
fn is_table(rows: &[Vec<u64>], names: Option<usize>, is_spaced: bool) -> bool {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let fits = |names: usize| names == width || names + 1 == width;
    let is_even = || fits(rows[0].len()) && rows[1..].iter().all(|row| row.len() == width);
    let is_unordered = rows.len() > 1 && !rows.iter().flatten().is_sorted_by(|a, b| a < b);
    width > 1 && (is_spaced && names.is_some_and(fits) || is_unordered && (names.is_some() || is_even()))
}

/// Splits at every separator outside quotes, except at a single `mark` within a word.
fn words(line: &str, mark: Option<char>) -> impl Iterator<Item = &str> {
    let separates = |c: char| matches!(c, ',' | ';' | '|') || c.is_ascii_whitespace();
    let words = line.split('"').zip([false, true].into_iter().cycle()).flat_map(move |(text, quoted)| {
        let splits = move |c| !quoted && separates(c) && Some(c) != mark;
        text.split(if quoted { "\n" } else { "  " }).flat_map(move |part| part.split(splits))
    });
    words.map(move |word| word.trim().trim_matches(separates)).filter(|word| !word.is_empty())
}

/// The words outside quotes that have `mark` within them.
fn words_around<'a>(lines: &[Line<'a>], mark: char) -> impl Iterator<Item = Line<'a>> {
    lines.iter().flat_map(move |&(number, line)| {
        let words = line.split('"').step_by(2).flat_map(move |bare| words(bare, Some(mark)));
        words.filter(move |word| word.contains(mark)).map(move |word| (number, word))
    })
}

/// Fails if half or more of the words around `mark` read like grouped digits. In a plain list, few do so by chance.
fn refuse_thousands(lines: &[Line], mark: char, name: &str) -> Result<()> {
    let (grouped, others): (Vec<_>, Vec<_>) =
        words_around(lines, mark).partition(|(_, word)| is_grouped(without_zero_decimals(word), mark));
    if let Some((number, word)) = grouped.first().filter(|_| grouped.len() >= others.len()) {
        bail!(
            "line {number}: `{word}` could be one id with a thousands separator, or several ids. \
             Pass --thousands {name} for one, or --thousands none for several"
        );
    }
    Ok(())
}
