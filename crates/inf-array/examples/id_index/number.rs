//! One id, as people and spreadsheets write it.

use anyhow::{Result, bail};
use clap::ValueEnum;
use inf_array::MAX_LEN;

/// What may stand between groups of three digits. A dot may too, but only if the user says so.
const MARKS: [char; 8] = [',', ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’', '_'];

/// The thousands separator of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Thousands {
    /// `1,234` is one id
    Comma,
    /// `1 234` is one id
    Space,
    /// `1.234` is one id
    Dot,
    /// `1,234` and `1 234` are two ids each
    None,
}

/// Reads a word that is known to be a single id.
pub(crate) fn parse(word: &str, thousands: Option<Thousands>) -> Result<u64> {
    let whole = without_zero_decimals(word);
    let dot = (thousands == Some(Thousands::Dot)).then_some('.');
    let mark = MARKS.into_iter().chain(dot).find(|&mark| is_grouped(whole, mark));
    match mark.map_or_else(|| whole.parse(), |mark| whole.replace(mark, "").parse()) {
        Ok(id) if id < MAX_LEN => Ok(id),
        _ if dot.is_none() && is_grouped(whole, '.') => {
            bail!("`{word}` is not an id, unless the dot separates thousands: then pass --thousands dot")
        }
        _ if word.contains(['e', 'E']) && word.replace(',', ".").parse::<f64>().is_ok() => {
            bail!("`{}` is not an id: a number with an exponent may have lost digits. Save it in full", shown(word))
        }
        _ => bail!("`{}` is not an id: expected a whole number from 0 to {}", shown(word), MAX_LEN - 1),
    }
}

/// Drops an ending such as `.0` or `,00`. Three zeros could be thousands, so they stay.
pub(crate) fn without_zero_decimals(word: &str) -> &str {
    match word.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => word,
    }
}

/// Whether `word` reads like `1,234,567`, with `mark` for the comma. A `u64` has at most seven groups.
pub(crate) fn is_grouped(word: &str, mark: char) -> bool {
    let Some((first, rest)) = word.split_once(mark) else { return false };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3)
        && rest.split(mark).count() < 7
        && word.chars().all(|c| c == mark || c.is_ascii_digit())
}

/// The start of some text of the file, fit for a message.
pub(crate) fn shown(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().take(40).map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::{Thousands, parse};

    #[test]
    fn groups_and_zero_decimals_leave_the_id_alone() {
        for word in
            ["1234567", "01234567", "1,234,567", "1\u{202f}234\u{202f}567", "1'234'567", "1234567.0", "1 234 567,00"]
        {
            assert_eq!(parse(word, None).unwrap(), 1_234_567, "{word}");
        }
    }

    #[test]
    fn a_dot_separates_thousands_only_when_told() {
        assert!(parse("1.000", None).unwrap_err().to_string().ends_with("pass --thousands dot"));
        assert_eq!(parse("1.000", Some(Thousands::Dot)).unwrap(), 1000);
    }

    #[test]
    fn an_id_that_a_spreadsheet_has_rounded_is_refused() {
        for word in ["1.23457E+11", "1,23457E+11", "1e3"] {
            assert!(parse(word, None).unwrap_err().to_string().contains("may have lost digits"), "{word}");
        }
    }

    #[test]
    fn other_words_are_refused() {
        for word in ["x", "-1", "1.5", "1,23", "1234,567", "0,123", "1,234 567", "18446744073709551615"] {
            let message = parse(word, Some(Thousands::Dot)).unwrap_err().to_string();
            assert!(message.starts_with(&format!("`{word}` is not an id: expected")), "{message}");
        }
        assert_eq!(parse("18,446,744,073,709,551,614", None).unwrap(), u64::MAX - 1);
    }
}
