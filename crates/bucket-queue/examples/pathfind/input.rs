//! What the three readers share: numbered lines, their fields, and errors that name the file, line and cause.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, anyhow};
use flate2::read::MultiGzDecoder;

/// What is wrong with a text, and where.
#[derive(Debug)]
pub(crate) struct Malformed {
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// Reads a file and hands its text to `parse`. A file whose name ends in .gz is unpacked.
pub(crate) fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Malformed>) -> anyhow::Result<T> {
    let bytes = read_bytes(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let path = path.display();
    parse(&text).map_err(|Malformed { line, cause }| match text.contains('\0') {
        true => anyhow!("{path} is not plain text: it may be compressed, damaged, or UTF-16 without a byte-order mark"),
        false => anyhow!("{path}:{line}: {cause}"),
    })
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    if !has_extension(path, "gz") {
        return fs::read(path);
    }
    let mut bytes = Vec::new();
    MultiGzDecoder::new(File::open(path)?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Letter case does not matter.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// A line that is not blank, without the white space around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

/// The lines that hold something, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    all.map(|(text, number)| Line { number, text: text.trim() }).filter(|line| line.fields().next().is_some())
}

/// An error for something that `text` lacks, placed at its last line.
pub(crate) fn ends_early(text: &str, missing: impl Display) -> Malformed {
    match lines(text).last() {
        Some(line) => line.error(format!("the file ends {missing}")),
        None => Malformed { line: 1, cause: "the file is empty".to_owned() },
    }
}

/// Quotes the start of a field for a message, with control characters escaped.
pub(crate) fn quoted(field: &str) -> String {
    match field.char_indices().nth(32) {
        Some((end, _)) => format!("{:?}...", &field[..end]),
        None => format!("{field:?}"),
    }
}

impl<'a> Line<'a> {
    /// The fields, between white space, commas or semicolons.
    pub(crate) fn fields(self) -> impl Iterator<Item = &'a str> {
        // Beside other separators a comma is part of a number. It stays there, so that the message shows it.
        let commas_separate = !self.text.contains(['\t', ';']) && self.text.matches(',').count() >= 3;
        self.text
            .split(move |c: char| c.is_whitespace() || c == ';' || (c == ',' && commas_separate))
            .map(|field| field.trim_matches(['"', ',']))
            .filter(|field| !field.is_empty())
    }

    pub(crate) fn error(self, cause: impl Into<String>) -> Malformed {
        Malformed { line: self.number, cause: cause.into() }
    }

    /// The rest of the line's fields, which must be one for each of `names`.
    pub(crate) fn exactly<const N: usize>(
        self,
        mut fields: impl Iterator<Item = &'a str>,
        names: [&str; N],
    ) -> Result<[&'a str; N], Malformed> {
        let mut found = [""; N];
        for (slot, name) in found.iter_mut().zip(names) {
            *slot = fields.next().ok_or_else(|| self.error(format!("the line ends before the {name}")))?;
        }
        match fields.next() {
            Some(extra) => Err(self.error(format!("unexpected {} at the end of the line", quoted(extra)))),
            None => Ok(found),
        }
    }

    /// Parses `field` as a whole number in `range`.
    pub(crate) fn whole<T>(self, field: &str, name: &str, range: RangeInclusive<T>) -> Result<T, Malformed>
    where
        T: FromStr + PartialOrd + Display,
    {
        field.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.error(format!("the {name} must be a whole number from {least} to {most}, not {}", quoted(field)))
        })
    }
}
