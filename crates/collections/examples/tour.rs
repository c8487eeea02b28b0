//! A robot crosses a map, with one job for each collection.
//!
//! ```sh
//! cargo run --release --example tour
//! ```

use std::time::Duration;

use anstream::println;
use collections::topq::mux::{Interlock, Output, Source};
use collections::{BucketQueue, InfArray, Mux, topq::timers::ManualTimer};

/// Column and row.
type Cell = (i32, i32);

const WIDTH: i32 = 72;
const HEIGHT: i32 = 14;
const START: Cell = (1, 1);
const GOAL: Cell = (WIDTH - 2, HEIGHT - 2);
const MUD: u32 = 5;
const SEED: u32 = 3403;

/// The mux's sources, of which the higher wins, and its interlock.
const PLANNER: usize = 0;
const JOYSTICK: usize = 1;
const STOP_BUTTON: usize = 0;

/// Who was in charge, for the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Driver {
    Planner,
    Joystick,
    Stop,
}

/// What it costs to cross a cell, or `None` for a wall. A hash scatters blocks of wall and mud.
fn terrain((x, y): Cell) -> Option<u32> {
    let block = (x / 4 * HEIGHT + y / 2) as u32 + SEED;
    match block.wrapping_pow(3).wrapping_mul(0x9E37_79B9) >> 28 {
        _ if !(0..WIDTH).contains(&x) || !(0..HEIGHT).contains(&y) => None,
        0..4 => None,
        4..7 => Some(MUD),
        _ => Some(1),
    }
}

fn neighbours((x, y): Cell) -> [Cell; 4] {
    [(x + 1, y), (x, y + 1), (x, y - 1), (x - 1, y)]
}

/// Rows lie four billion ids apart, as on a map of the world. An `InfArray` pays only for the ids in use.
fn id((x, y): Cell) -> u64 {
    (y as u64) << 32 | x as u64
}

/// Dijkstra's search: the cost from every cell to the goal, so that the robot finds its way from anywhere.
fn plan() -> InfArray<u32> {
    let mut costs = InfArray::new();
    let mut open = BucketQueue::new();
    open.push(0, GOAL);
    while let Some((cost, cell)) = open.pop() {
        if !costs.contains_index(id(cell)) {
            costs.insert(id(cell), cost);
            open.extend(neighbours(cell).into_iter().filter_map(|next| Some((cost + terrain(next)?, next))));
        }
    }
    costs
}

/// The neighbour with the cheapest way to the goal, after the cost of that way.
fn best_step(costs: &InfArray<u32>, cell: Cell) -> (u32, Cell) {
    let open = neighbours(cell).into_iter().filter(|&next| terrain(next).is_some());
    open.map(|next| (costs[id(next)], next)).min().expect("the robot is walled in")
}

/// Drives to the goal. Returns who was in charge at each tick, and where that took the robot.
fn drive(costs: &InfArray<u32>) -> Vec<(Driver, Cell)> {
    // A command is the cell to move to, and lasts only for its own tick.
    let mut mux = Mux::new(ManualTimer::<10>::new(0), [Source::new(Duration::ZERO); 2], [Interlock::button()]);

    let (mut robot, mut log) = (START, Vec::new());
    while robot != GOAL && log.len() < 1000 {
        let tick = log.len();
        match tick {
            43 => mux.engage(STOP_BUTTON),
            48 => mux.release(STOP_BUTTON),
            _ => {}
        }
        if (36..54).contains(&tick) {
            mux.command(JOYSTICK, (robot.0 + 1, robot.1));
        }
        mux.command(PLANNER, best_step(costs, robot).1);

        let (driver, next) = match mux.output() {
            Output::Drive { source: JOYSTICK, value } => (Driver::Joystick, *value),
            Output::Drive { value, .. } => (Driver::Planner, *value),
            Output::Locked { .. } | Output::Idle => (Driver::Stop, robot),
        };
        if terrain(next).is_some() {
            robot = next;
        }
        log.push((driver, robot));
        mux.timer().advance(1);
    }
    log
}

// `anstream` leaves the colours out where the output is not a terminal.
const WALL_MARK: &str = "\x1b[90m█\x1b[0m";
const MUD_MARK: &str = "\x1b[90m░\x1b[0m";

fn mark(driver: Driver) -> &'static str {
    match driver {
        Driver::Planner => "\x1b[32m•\x1b[0m",
        Driver::Joystick => "\x1b[1;36m>\x1b[0m",
        Driver::Stop => "\x1b[1;31mX\x1b[0m",
    }
}

fn draw_map(log: &[(Driver, Cell)]) {
    let edge = "─".repeat(WIDTH as usize);
    println!("┌{edge}┐");
    for y in 0..HEIGHT {
        let row = (0..WIDTH).map(|x| match (log.iter().rfind(|step| step.1 == (x, y)), terrain((x, y))) {
            _ if (x, y) == START => "S",
            _ if (x, y) == GOAL => "G",
            (Some(&(driver, _)), _) => mark(driver),
            (None, None) => WALL_MARK,
            (None, Some(MUD)) => MUD_MARK,
            (None, Some(_)) => " ",
        });
        println!("│{}│", String::from_iter(row));
    }
    println!("└{edge}┘\n  S start   G goal   {WALL_MARK} wall   {MUD_MARK} mud\n");
}

fn main() {
    let costs = plan();
    let log = drive(&costs);
    let turns = Vec::from_iter(log.chunk_by(|a, b| a.0 == b.0).map(|turn| (turn[0].0, turn.len())));

    draw_map(&log);
    println!("BucketQueue  planned the cheapest way from S to G, at a cost of {}.", costs[id(START)]);
    println!("InfArray     keeps the costs of {} cells, under ids up to {}.", costs.count(), costs.len() - 1);
    println!("Mux          chose who was in charge:\n");
    let mut tick = 0;
    for &(driver, ticks) in &turns {
        println!("  tick {tick:3}  {:9} {}", format!("{driver:?}"), mark(driver).repeat(ticks));
        tick += ticks;
    }

    // A plan is the cheapest if each cell costs what its best neighbour does, plus its own crossing.
    for (id, &cost) in costs.iter().filter(|&(_, &cost)| cost > 0) {
        let cell = (id as i32, (id >> 32) as i32);
        assert_eq!(Some(cost - best_step(&costs, cell).0), terrain(cell), "the plan is wrong at {cell:?}");
    }
    let overrides = [(Driver::Planner, 36), (Driver::Joystick, 7), (Driver::Stop, 5), (Driver::Joystick, 6)];
    assert_eq!(turns[..turns.len() - 1], overrides, "the wrong driver was in charge");
    assert_eq!(log.last(), Some(&(Driver::Planner, GOAL)), "the robot did not arrive");
    println!("\nArrived after {tick} ticks.");
}
