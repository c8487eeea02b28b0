//! The contenders of a row, and the ways to run them: timed, checked, counted, or one alone for a profiler.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use criterion::Criterion;

use crate::allocator::weigh;
use crate::callgrind;
use crate::contender::{Closures, Contender, Recipe, State};
use crate::protocol::{Effort, Figures, Measured, OURS, Outcome, Task, is_ours};

/// The contenders of a row. One must be named [`OURS`].
///
/// A contender is a `setup`, which is weighed but not timed, and a `pass`, which is timed and returns a checksum.
/// Every contender's first pass must return the same checksum, and so must their second, and so on.
#[must_use = "call `run`"]
pub struct Race<'a> {
    task: Task,
    ops: usize,
    recipes: Vec<(String, Box<dyn Recipe + 'a>)>,
}

impl<'a> Race<'a> {
    pub(crate) fn new(task: Task, ops: usize) -> Self {
        Self { task, ops, recipes: Vec::new() }
    }

    /// Adds a contender whose state is built once, and serves every pass.
    pub fn reused<S: 'a>(self, name: &str, setup: impl Fn() -> S + 'a, pass: impl Fn(&mut S) -> u64 + 'a) -> Self {
        self.with(name, Box::new(Closures::new(State::Reused, setup, pass)))
    }

    /// Adds a contender whose state is built before each pass, and dropped after it. Neither is timed.
    pub fn fresh<S: 'a>(self, name: &str, setup: impl Fn() -> S + 'a, pass: impl Fn(&mut S) -> u64 + 'a) -> Self {
        self.with(name, Box::new(Closures::new(State::Fresh, setup, pass)))
    }

    fn with(mut self, name: &str, recipe: Box<dyn Recipe + 'a>) -> Self {
        assert!(self.recipes.iter().all(|(taken, _)| taken != name), "two contenders are named {name}");
        self.recipes.push((name.to_owned(), recipe));
        self
    }

    /// Runs the race. It is an error if two checksums differ.
    pub fn run(self) -> Result<Outcome> {
        ensure!(self.ops > 0, "a pass must make at least one operation");
        let measured = match &self.task {
            Task::Time(effort) => self.time(*effort)?,
            Task::Check => self.check()?,
            Task::Count => self.count(),
            Task::Spin { contender, duration } => self.spin(contender, *duration)?,
        };
        Ok(Outcome::Measured(measured))
    }

    fn recipe(&self, name: &str) -> Result<&dyn Recipe> {
        let found = self.recipes.iter().find(|(other, _)| other == name).with_context(|| {
            let names = Vec::from_iter(self.recipes.iter().map(|(name, _)| name.as_str()));
            format!("no contender is named {name:?}; choose from {names:?}")
        })?;
        Ok(&*found.1)
    }

    fn start_all(&self) -> Vec<Runner<'_>> {
        self.recipes.iter().map(|(name, recipe)| Runner::start(name, &**recipe)).collect()
    }

    fn time(&self, effort: Effort) -> Result<Measured> {
        let control = Runner::start("the control", self.recipe(OURS)?);
        let mut runners = self.start_all();
        runners.push(control);

        let mut criterion = Criterion::default().configure_from_args().nresamples(1001).measurement_time(effort.turn());
        let start = Instant::now();
        let mut round = 0;
        while effort.goes_on(round, start.elapsed()) {
            for index in turns(runners.len(), round) {
                runners[index].take_turn(&mut criterion, self.ops);
            }
            round += 1;
        }
        compare_checksums(&runners)?;
        let control = runners.pop().expect("the control is last").figures.ns;
        Ok(Measured { contenders: runners.into_iter().map(|runner| runner.figures).collect(), control })
    }

    /// The second pass is timed, so that the row's targets can be read.
    fn check(&self) -> Result<Measured> {
        self.recipe(OURS)?;
        let mut runners = self.start_all();
        runners.iter_mut().for_each(|runner| runner.record_pass(self.ops));
        compare_checksums(&runners)?;
        Ok(Measured { contenders: runners.into_iter().map(|runner| runner.figures).collect(), control: Vec::new() })
    }

    fn count(&self) -> Measured {
        let contenders = self.recipes.iter().filter(|(name, _)| is_ours(name)).map(|(name, recipe)| {
            let mut runner = Runner::start(name, &**recipe);
            runner.contender.prepare();
            callgrind::count(&mut *runner.contender);
            runner.figures
        });
        Measured { contenders: contenders.collect(), control: Vec::new() }
    }

    fn spin(&self, name: &str, duration: Duration) -> Result<Measured> {
        let mut runner = Runner::start(name, self.recipe(name)?);
        let start = Instant::now();
        while start.elapsed() < duration {
            runner.record_pass(self.ops);
        }
        Ok(Measured { contenders: vec![runner.figures], control: Vec::new() })
    }
}

/// The order of a round. It rotates, and runs backwards every other time so that nobody always follows the same rival.
fn turns(contenders: usize, round: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..contenders);
    order.rotate_left(round / 2 % contenders);
    if round % 2 == 1 {
        order[1..].reverse();
    }
    order
}

/// A contender with what has been learnt about it.
struct Runner<'a> {
    contender: Box<dyn Contender + 'a>,
    figures: Figures,
    checksums: Vec<u64>,
}

impl<'a> Runner<'a> {
    /// Weighs the set-up and a first pass, which also warms the contender up.
    fn start(name: &str, recipe: &'a dyn Recipe) -> Self {
        let mut contender = recipe.start();
        let (checksum, bytes) = weigh(|| {
            contender.prepare();
            contender.pass()
        });
        contender.tidy();
        // Reserved, so that the list does not grow in the middle of the contenders' heap.
        let mut checksums = Vec::with_capacity(1 << 16);
        checksums.push(checksum);
        Self { contender, figures: Figures { name: name.to_owned(), ns: Vec::new(), bytes }, checksums }
    }

    /// Criterion doubles the passes in a sample until the turn is over. The last sample is the longest and warmest.
    fn take_turn(&mut self, criterion: &mut Criterion, ops: usize) {
        let mut ns = f64::NAN;
        criterion.bench_function(&format!("{} {}", self.figures.name, self.figures.ns.len()), |bencher| {
            bencher.iter_custom(|passes| {
                let total: Duration = (0..passes).map(|_| self.timed_pass()).sum();
                ns = total.as_nanos() as f64 / passes as f64 / ops as f64;
                total
            });
        });
        self.figures.ns.push(ns);
    }

    fn record_pass(&mut self, ops: usize) {
        let elapsed = self.timed_pass();
        self.figures.ns.push(elapsed.as_nanos() as f64 / ops as f64);
    }

    fn timed_pass(&mut self) -> Duration {
        let (elapsed, checksum) = self.contender.timed_pass();
        self.checksums.push(checksum);
        elapsed
    }
}

/// Compares each pass among the contenders that have come that far.
fn compare_checksums(runners: &[Runner]) -> Result<()> {
    let at = |pass: usize| runners.iter().filter_map(move |r| Some((&r.figures.name, *r.checksums.get(pass)?)));
    let differs = |&pass: &usize| at(pass).zip(at(pass).skip(1)).any(|(a, b)| a.1 != b.1);
    let most = runners.iter().map(|runner| runner.checksums.len()).max().unwrap_or(0);
    let Some(pass) = (0..most).find(differs) else { return Ok(()) };
    let checksums = Vec::from_iter(at(pass).map(|(name, checksum)| format!("{name} gave {checksum}")));
    bail!("wrong checksum in pass {}: {}", pass + 1, checksums.join("; "))
}

#[cfg(test)]
mod tests {
    use super::turns;

    #[test]
    fn every_round_has_everyone_and_the_order_changes() {
        let rounds = Vec::from_iter((0..6).map(|round| turns(3, round)));
        assert_eq!(rounds, [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]]);
    }
}
