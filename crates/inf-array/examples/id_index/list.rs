//! Text in which every word is an id. Commas and spaces may separate ids or thousands, and nothing is guessed.

use anyhow::{Context, Result, bail};

use crate::number::{self, Thousands, is_grouped, without_zero_decimals};

/// A line with its number in the file.
pub(crate) type Line<'a> = (usize, &'a str);

pub(crate) fn read(lines: &[Line], thousands: Option<Thousands>) -> Result<Vec<u64>> {
    let mark = match thousands {
        Some(Thousands::Comma) => Some(','),
        Some(Thousands::Space) => Some(' '),
        Some(Thousands::Dot | Thousands::None) => None,
        None => {
            refuse_ambiguity(lines, ',', "comma")?;
            refuse_ambiguity(lines, ' ', "space")?;
            None
        }
    };
    let mut ids = Vec::new();
    for &(number, line) in lines {
        let mut add = |word: &str| -> Result<()> {
            ids.push(number::parse(word, thousands).with_context(|| format!("line {number}"))?);
            Ok(())
        };
        if thousands != Some(Thousands::None) {
            refuse_decimal_commas(line).with_context(|| format!("line {number}"))?;
        }
        for (text, quoted) in stretches(line) {
            match quoted {
                true if text.trim().is_empty() => {}
                true => add(text.trim())?,
                false => words(text, mark).try_for_each(&mut add)?,
            }
        }
    }
    Ok(ids)
}

/// The parts of a line, each with whether it stands in quotes. What stands in quotes is one id.
fn stretches(line: &str) -> impl Iterator<Item = (&str, bool)> {
    line.split('"').zip([false, true].into_iter().cycle())
}

/// Splits at every separator, except at a single `mark` within a word.
fn words(text: &str, mark: Option<char>) -> impl Iterator<Item = &str> {
    let separates = |c: char| matches!(c, ',' | ';' | '|') || c.is_ascii_whitespace();
    let words = text.split("  ").flat_map(move |part| part.split(move |c| separates(c) && Some(c) != mark));
    words
        .map(move |word| word.trim_matches(|c: char| separates(c) || c.is_whitespace()))
        .filter(|word| !word.is_empty())
}

/// The words outside quotes that have `mark` within them.
fn words_around(line: &str, mark: char) -> impl Iterator<Item = &str> {
    let bare = stretches(line).filter(|&(_, quoted)| !quoted);
    bare.flat_map(move |(text, _)| words(text, Some(mark))).filter(move |word| word.contains(mark))
}

/// Fails if half or more of the words around `mark` read like grouped digits. In a plain list, few do so by chance.
fn refuse_ambiguity(lines: &[Line], mark: char, name: &str) -> Result<()> {
    let words = lines.iter().flat_map(|&(number, line)| words_around(line, mark).map(move |word| (number, word)));
    let (grouped, others): (Vec<_>, Vec<_>) =
        words.partition(|(_, word)| is_grouped(without_zero_decimals(word), mark));
    if let Some((number, word)) = grouped.first().filter(|_| grouped.len() >= others.len()) {
        bail!(
            "line {number}: `{word}` could be one id with a thousands separator, or several ids. \
             Pass --thousands {name} for one, or --thousands none for several"
        );
    }
    Ok(())
}

/// Fails on `1234,00`, which would otherwise add the id 0.
fn refuse_decimal_commas(line: &str) -> Result<()> {
    if let Some(word) = words_around(line, ',').find(|word| word.ends_with(",00")) {
        let word = number::shown(word);
        bail!("`{word}` could end in decimals, or in the id 0. Remove the decimals, or pass --thousands none");
    }
    Ok(())
}
