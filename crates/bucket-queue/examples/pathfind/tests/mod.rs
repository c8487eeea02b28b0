//! Tests of the example, on small files written here.

mod command;
mod graphs;
mod maps;

use std::fmt::Debug;

use crate::input::Malformed;

/// A ring of ground around a wall, and a cell at the top right that is walled off.
const MAP: &str = "type octile\nheight 3\nwidth 6\nmap\n....@.\n.T..@@\n.....@\n";
const SCENARIO: &str = "version 1\n0\tring.map\t6\t3\t0\t0\t4\t2\t5.41421\n1\tring.map\t6\t3\t0\t1\t2\t1\t4\n";
const GRAPH: &str = "c a diamond\np sp 5 5\na 1 2 7\na 1 3 2\nc the short way\na 3 2 3\na 2 4 1\na 5 1 9\n";

/// `text` as editors and other programs save it.
fn saved_forms(text: &str) -> [String; 7] {
    [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.trim_end().to_owned(),
        format!("{text}\n \n\n"),
        text.replace('\n', " \t\n"),
        text.replace(['\t', ' '], "  "),
        text.to_uppercase(),
    ]
}

/// Each case replaces a part of `text`, and gives the line and some words of the error that must follow.
#[track_caller]
fn assert_refused<T: Debug>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, Malformed>,
    cases: &[(&str, &str, usize, &str)],
) {
    for &(part, replacement, line, cause) in cases {
        let error = parse(&text.replacen(part, replacement, 1)).expect_err(cause);
        assert!(error.line == line && error.cause.contains(cause), "expected line {line}, {cause:?}, got {error:?}");
    }
}

/// Every text that differs from `text` in one character, or stops short.
fn damaged(text: &str) -> impl Iterator<Item = String> {
    (0..text.len()).flat_map(move |at| {
        let replaced =
            ["", "0", "9", "-", " ", "\n", "é", "\0"].map(|new| [&text[..at], new, &text[at + 1..]].concat());
        replaced.into_iter().chain([text[..at].to_owned()])
    })
}
