//! Moving AI maps: square cells with eight neighbours, where a diagonal step may not cut a corner.
//!
//! A route stays on ground or stays in water. To each of the two, the other is as a wall.

use super::input::{self, Line, Malformed, quoted};
use super::search::{MAX_NODES, Network, Node};

/// The cost of a straight step. `DIAGONAL / STRAIGHT` is the square root of 2 to seven digits.
pub(crate) const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

/// How many priorities A* can have in its queue at once: a step adds its cost, and at most as much to the estimate.
pub(crate) const A_STAR_SPAN: u64 = 2 * DIAGONAL as u64 + 1;

const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// A column and a row, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) x: u32,
    pub(crate) y: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Ground,
    Water,
    Wall,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    width: u32,
    cells: Vec<Terrain>,
    /// For each cell, a bit for each of `STEPS` that may be taken from it.
    exits: Vec<u8>,
    /// For each of `STEPS`, what it adds to a node's number, and its cost.
    steps: [(i32, u32); 8],
}

impl Grid {
    /// `cells` go row by row.
    pub(crate) fn new(width: u32, cells: Vec<Terrain>) -> Self {
        let steps = STEPS.map(|(dx, dy)| (dy * width as i32 + dx, if dx * dy == 0 { STRAIGHT } else { DIAGONAL }));
        let mut grid = Self { width, cells, exits: Vec::new(), steps };
        grid.exits = (0..grid.cells.len() as Node).map(|node| grid.exits_of(grid.cell(node))).collect();
        grid
    }

    fn exits_of(&self, cell @ Cell { x, y }: Cell) -> u8 {
        let here = self.terrain(cell);
        let free = |dx, dy| self.terrain(Cell { x: x.wrapping_add_signed(dx), y: y.wrapping_add_signed(dy) }) == here;
        let allowed = STEPS.map(|(dx, dy)| here != Terrain::Wall && free(dx, dy) && free(dx, 0) && free(0, dy));
        allowed.iter().rfold(0, |bits, &allowed| bits << 1 | u8::from(allowed))
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Malformed> {
        let mut lines = input::lines(text);
        let (width, height) = parse_header(text, &mut lines)?;
        // The header is not trusted with an allocation: this grows with the rows that are really there.
        let mut cells = Vec::new();
        for row in 0..height {
            let missing = || input::ends_early(text, format!("after {row} of the map's {height} rows"));
            parse_row(lines.next().ok_or_else(missing)?, width, &mut cells)?;
        }
        match lines.next() {
            Some(line) => Err(line.error(format!("there are more rows than the height, {height}"))),
            None => Ok(Self::new(width, cells)),
        }
    }

    pub(crate) fn width(&self) -> u32 {
        self.width
    }

    pub(crate) fn height(&self) -> u32 {
        self.cells.len() as u32 / self.width
    }

    /// Everything outside the map is wall.
    pub(crate) fn terrain(&self, cell: Cell) -> Terrain {
        if cell.x < self.width && cell.y < self.height() { self.cells[self.node(cell) as usize] } else { Terrain::Wall }
    }

    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.terrain(cell) == Terrain::Wall
    }

    pub(crate) fn node(&self, cell: Cell) -> Node {
        cell.y * self.width + cell.x
    }

    pub(crate) fn cell(&self, node: Node) -> Cell {
        Cell { x: node % self.width, y: node / self.width }
    }

    /// The estimate for A*: a node's distance to `goal` if there were no walls.
    pub(crate) fn estimate_to(&self, goal: Node) -> impl Fn(Node) -> u64 {
        let goal = self.cell(goal);
        move |node| {
            let Cell { x, y } = self.cell(node);
            let (across, down) = (u64::from(x.abs_diff(goal.x)), u64::from(y.abs_diff(goal.y)));
            across.max(down) * u64::from(STRAIGHT) + across.min(down) * u64::from(DIAGONAL - STRAIGHT)
        }
    }
}

impl Network for Grid {
    fn node_count(&self) -> usize {
        self.cells.len()
    }

    fn largest_weight(&self) -> u32 {
        DIAGONAL
    }

    fn arcs(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        let mut exits = self.exits[node as usize];
        std::iter::from_fn(move || {
            let &(offset, cost) = self.steps.get(exits.trailing_zeros() as usize)?;
            exits &= exits - 1;
            Some((node.wrapping_add_signed(offset), cost))
        })
    }
}

/// Reads up to and including the line `map`, and returns the width and height.
fn parse_header<'a>(text: &str, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(u32, u32), Malformed> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let mut fields = line.fields();
        let key = fields.next().unwrap_or_default().to_ascii_lowercase();
        match key.as_str() {
            "type" => {
                let [kind] = line.exactly(fields, ["map's type"])?;
                if !kind.eq_ignore_ascii_case("octile") {
                    return Err(line.error(format!("the map's type must be \"octile\", not {}", quoted(kind))));
                }
            }
            "width" | "height" => {
                let [size] = line.exactly(fields, [&key])?;
                let slot = if key == "width" { &mut width } else { &mut height };
                if slot.replace(line.whole(size, &key, 1..=MAX_NODES)?).is_some() {
                    return Err(line.error(format!("the {key} is given twice")));
                }
                if let Some((width, height)) = width.zip(height).filter(|&(w, h)| w > MAX_NODES / h) {
                    return Err(line.error(format!("{width} by {height} is over the limit of {MAX_NODES} cells")));
                }
            }
            "map" => {
                let [] = line.exactly(fields, [])?;
                let lacks = |what| line.error(format!("the header gives no {what}"));
                return Ok((width.ok_or_else(|| lacks("width"))?, height.ok_or_else(|| lacks("height"))?));
            }
            "c" | "p" | "a" => return Err(line.error("this looks like a graph, whose name must end in .gr or .gr.gz")),
            _ => {
                let found = quoted(line.text);
                return Err(line.error(format!("expected a map's header (type, height, width, map), not {found}")));
            }
        }
    }
    Err(input::ends_early(text, "before the line \"map\""))
}

fn parse_row(line: Line<'_>, width: u32, cells: &mut Vec<Terrain>) -> Result<(), Malformed> {
    for (terrain, column) in line.text.chars().zip(1_usize..) {
        cells.push(match terrain.to_ascii_uppercase() {
            '.' | 'G' | 'S' => Terrain::Ground,
            'W' => Terrain::Water,
            '@' | 'O' | 'T' => Terrain::Wall,
            _ => {
                let cause = format!("cell {column} is {terrain:?}, which is not ground (.GS), water (W) or wall (@OT)");
                return Err(line.error(cause));
            }
        });
    }
    match line.text.len() {
        cells if cells == width as usize => Ok(()),
        cells => Err(line.error(format!("the row has {cells} cells, but the width is {width}"))),
    }
}
