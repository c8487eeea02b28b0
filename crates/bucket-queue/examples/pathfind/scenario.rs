//! Moving AI scenario files: routes to find on a map, each with its published length.

use super::grid::{Cell, Grid};
use super::input::{self, Line, Malformed, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Problem {
    /// Where it stands in the file.
    pub(crate) line: usize,
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
    /// The length of the shortest route, in straight steps.
    pub(crate) length: f64,
}

impl Problem {
    /// Whether it starts or ends on a wall, where no route can.
    pub(crate) fn touches_wall(&self, grid: &Grid) -> bool {
        grid.is_wall(self.start) || grid.is_wall(self.goal)
    }
}

/// Reads at least one problem, and checks that each lies on `grid`.
pub(crate) fn parse(text: &str, grid: &Grid) -> Result<Vec<Problem>, Malformed> {
    let mut problems = Vec::new();
    for line in input::lines(text) {
        let mut fields = line.fields();
        let first = fields.next().unwrap_or_default();
        if first.eq_ignore_ascii_case("version") {
            let [version] = line.exactly(fields, ["version number"])?;
            if version.parse() != Ok(1.0) {
                return Err(line.error(format!("the version must be 1, not {}", quoted(version))));
            }
        } else if is_whole(first) {
            problems.push(parse_row(line, grid)?);
        } else {
            let found = quoted(first);
            return Err(line.error(format!("expected \"version\" or a scenario row's bucket number, not {found}")));
        }
    }
    if problems.is_empty() { Err(input::ends_early(text, "before the first problem")) } else { Ok(problems) }
}

fn is_whole(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_row(line: Line<'_>, grid: &Grid) -> Result<Problem, Malformed> {
    // The map's name is not used, since it often names another folder. It may hold spaces, so the row is read from
    // the field with its extension, if there is one.
    let name_ends = line.fields().position(|field| field.to_ascii_lowercase().ends_with(".map")).unwrap_or(1);
    let names = ["map's name", "width", "height", "start x", "start y", "goal x", "goal y", "length"];
    let [_, width, height, start_x, start_y, goal_x, goal_y, length] =
        line.exactly(line.fields().skip(name_ends), names)?;

    let (width, height) = (line.whole(width, "width", 1..=u32::MAX)?, line.whole(height, "height", 1..=u32::MAX)?);
    if (width, height) != (grid.width(), grid.height()) {
        let actual = format!("{} by {}", grid.width(), grid.height());
        return Err(line.error(format!("the row is for a map of {width} by {height} cells, but this one is {actual}")));
    }
    let x = |field, name| line.whole(field, name, 0..=width - 1);
    let y = |field, name| line.whole(field, name, 0..=height - 1);
    let bad_length = || line.error(format!("the length must be a number such as 12.5, not {}", quoted(length)));
    Ok(Problem {
        line: line.number,
        start: Cell { x: x(start_x, "start x")?, y: y(start_y, "start y")? },
        goal: Cell { x: x(goal_x, "goal x")?, y: y(goal_y, "goal y")? },
        length: length.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length)).ok_or_else(bad_length)?,
    })
}
