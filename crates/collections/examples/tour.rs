//! A robot crosses a map, with one job for each collection.
//!
//! ```sh
//! cargo run --release --example tour
//! ```

use anstream::println;
use collections::{BucketQueue, InfArray, Topq, topq::timers::ManualTimer};

/// Column and row.
type Cell = (i32, i32);

const WIDTH: i32 = 72;
const HEIGHT: i32 = 14;
const START: Cell = (1, 1);
const GOAL: Cell = (WIDTH - 2, HEIGHT - 2);
const MUD: u32 = 5;
const SEED: u32 = 3403;

/// Who may drive. A later one overrides those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Driver {
    Planner,
    Joystick,
    Stop,
}

enum Command {
    FollowPlan,
    Steer(i32, i32),
    Halt,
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
    let mut commands: Topq<Command, Driver, ManualTimer<10>, 3> = Topq::default();
    commands.insert(Command::FollowPlan, Driver::Planner, 2); // what, who, for how many more ticks

    let (mut robot, mut log) = (START, Vec::new());
    while robot != GOAL && commands.now() < 1000 {
        // The planner keeps its command alive. The others speak once, and time out.
        commands.refresh(&Driver::Planner, 2);
        match commands.now() {
            36 => commands.insert(Command::Steer(1, 0), Driver::Joystick, 17),
            43 => commands.insert(Command::Halt, Driver::Stop, 4),
            _ => {}
        }

        let winner = commands.update().winner.expect("the planner is alive");
        let next = match winner.item {
            Command::FollowPlan => best_step(costs, robot).1,
            Command::Steer(dx, dy) => (robot.0 + dx, robot.1 + dy),
            Command::Halt => robot,
        };
        if terrain(next).is_some() {
            robot = next;
        }
        log.push((winner.prio, robot));
        commands.timer().advance(1);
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
    println!("Topq         chose who was in charge:\n");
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
