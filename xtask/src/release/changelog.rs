//! The changelog has a `## CRATE` section for each crate, and a `### Unreleased` part in each.

use std::ops::Range;

use anyhow::{Context, Result};

pub(super) const FILE: &str = "CHANGELOG.md";

/// The crate's unreleased entries. Subheadings with nothing under them count as none.
pub(super) fn unreleased<'a>(changelog: &'a str, krate: &str) -> Result<&'a str> {
    let entries = changelog[find_unreleased(changelog, krate)?].trim();
    Ok(if entries.lines().all(|line| line.trim().is_empty() || heading(line).is_some()) { "" } else { entries })
}

/// Puts `entries` under a new heading, below an Unreleased part that is now empty.
pub(super) fn release(changelog: &str, krate: &str, title: &str, entries: &str) -> Result<String> {
    let part = find_unreleased(changelog, krate)?;
    let (before, after) = (changelog[..part.start].trim_end(), &changelog[part.end..]);
    let gap = if after.is_empty() { "" } else { "\n" };
    Ok(format!("{before}\n\n### {title}\n\n{entries}\n{gap}{after}"))
}

/// The bytes between the crate's Unreleased heading and the next heading of that level or above.
fn find_unreleased(changelog: &str, krate: &str) -> Result<Range<usize>> {
    let mut headings = headings(changelog);
    headings
        .find(|&(level, title, _)| level == 2 && title.eq_ignore_ascii_case(krate))
        .with_context(|| format!("{FILE} has no `## {krate}`"))?;
    let (.., line) = (headings.by_ref().take_while(|&(level, ..)| level > 2))
        .find(|&(level, title, _)| level == 3 && title.eq_ignore_ascii_case("Unreleased"))
        .with_context(|| format!("{FILE} has no `### Unreleased` under `## {krate}`"))?;
    let end = headings.find(|&(level, ..)| level <= 3).map_or(changelog.len(), |(.., next)| next.start);
    Ok(line.end..end)
}

/// The level, title and line of each heading outside code blocks.
fn headings(changelog: &str) -> impl Iterator<Item = (usize, &str, Range<usize>)> {
    let (mut end, mut in_code) = (0, false);
    changelog.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        in_code ^= line.trim_start().starts_with("```");
        let (level, title) = heading(line).filter(|_| !in_code)?;
        Some((level, title, end - line.len()..end))
    })
}

fn heading(line: &str) -> Option<(usize, &str)> {
    let (marks, title) = line.split_once([' ', '\t'])?;
    let is_heading = !marks.is_empty() && marks.bytes().all(|mark| mark == b'#');
    is_heading.then(|| (marks.len(), title.trim().trim_matches(['[', ']', '`'])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_found_however_they_were_typed() {
        for (changelog, expected) in [
            ("## a\n### Unreleased\n- one\n### 0.1.0\n- old\n", "- one"),
            ("## a\r\n\r\n### Unreleased \r\n\r\n- one\r\n\r\n## b\r\n", "- one"),
            ("## ab\n### Unreleased\n- other\n##  `A`\n### [unreleased]\n\n\n* one", "* one"),
            ("## a\n### Unreleased\n#### Added\n- one\n", "#### Added\n- one"),
            ("## a\n### Unreleased\n```sh\n# comment\n```\n## b\n", "```sh\n# comment\n```"),
            ("## a\n### Unreleased\n\n#### Added\n \n#### Fixed\n### 0.1.0\n- old\n", ""),
            ("## a\n### Unreleased", ""),
        ] {
            assert_eq!(unreleased(changelog, "a").unwrap(), expected, "{changelog:?}");
        }
    }

    #[test]
    fn a_missing_heading_is_named_and_no_other_crate_stands_in() {
        let changelog = "## a\n### 0.1.0\n- old\n## b\n### Unreleased\n- other\n";
        let error = |krate| unreleased(changelog, krate).unwrap_err().to_string();
        assert_eq!(error("a"), "CHANGELOG.md has no `### Unreleased` under `## a`");
        assert_eq!(error("c"), "CHANGELOG.md has no `## c`");
    }

    #[test]
    fn a_release_goes_between_unreleased_and_the_one_before() {
        let released = release("## a\n\n### Unreleased\n\n- new\n\n### 1\n\n- old\n", "a", "2", "- new").unwrap();
        assert_eq!(released, "## a\n\n### Unreleased\n\n### 2\n\n- new\n\n### 1\n\n- old\n");
        let last = release("## a\n\n### Unreleased", "a", "1", "- new").unwrap();
        assert_eq!(last, "## a\n\n### Unreleased\n\n### 1\n\n- new\n");
    }
}
