//! embassy on its mock driver and tokio with its clock paused, behind one interface.

use std::{
    cell::Cell,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use embassy_futures::{select::select, yield_now};
use embedded_hal_async::delay::DelayNs;
use topq::timers::FnTimer;

pub(super) type Job = Pin<Box<dyn Future<Output = ()>>>;
pub(super) type Clock = FnTimer<u64, 1000>;

pub(super) trait Executor: 'static {
    fn delay() -> impl DelayNs;

    /// Milliseconds since `run` began.
    fn now() -> u64;

    /// Runs each job as a task of its own for `millis`. The first is polled first.
    fn run(millis: u64, jobs: Vec<Job>);

    async fn sleep(millis: u64) {
        Self::delay().delay_us(millis as u32 * 1000).await;
    }

    async fn sleep_until(time: u64) {
        Self::sleep(time.saturating_sub(Self::now())).await;
    }
}

pub(super) struct Embassy;

#[embassy_executor::task(pool_size = 8)]
async fn task(job: Job) {
    job.await;
}

impl Executor for Embassy {
    fn delay() -> impl DelayNs {
        embassy_time::Delay
    }

    fn now() -> u64 {
        embassy_time::Instant::now().as_millis()
    }

    fn run(millis: u64, jobs: Vec<Job>) {
        /// An executor must live for ever, so they are kept here. The lock also lets one test at a time use the driver.
        static EXECUTORS: Mutex<Vec<usize>> = Mutex::new(Vec::new());
        let mut executors = EXECUTORS.lock().unwrap_or_else(PoisonError::into_inner);
        let executor = Box::leak(Box::new(embassy_executor::Executor::new()));
        executors.push((&raw const *executor).expose_provenance());
        let driver = embassy_time::MockDriver::get();
        driver.reset();

        // The clock moves once a whole pass has polled no other task.
        let (busy, running) = (Rc::new(Cell::new(true)), Rc::new(Cell::new(jobs.len())));
        let tasks = jobs.into_iter().map(|mut job| -> Job {
            let (busy, running) = (busy.clone(), running.clone());
            Box::pin(async move {
                let job = poll_fn(|cx| {
                    busy.set(true);
                    job.as_mut().poll(cx)
                });
                select(job, embassy_time::Timer::at(embassy_time::Instant::from_millis(millis))).await;
                running.update(|running| running - 1);
            })
        });
        let (clock_busy, clock_running, finished) = (busy.clone(), running.clone(), Rc::new(Cell::new(false)));
        let clock_finished = finished.clone();
        let clock = Box::pin(async move {
            while clock_running.get() > 0 {
                yield_now().await;
                yield_now().await;
                if !clock_busy.replace(false) {
                    driver.advance(embassy_time::Duration::from_millis(1));
                }
            }
            clock_finished.set(true);
        });
        // embassy polls the last that was spawned first.
        let spawn_all = |spawner: embassy_executor::Spawner| {
            tasks.chain([clock as Job]).rev().for_each(|job| spawner.spawn(task(job).unwrap()));
        };
        executor.run_until(spawn_all, || finished.get());
    }
}

pub(super) struct Tokio;

thread_local! {
    static START: Cell<Option<tokio::time::Instant>> = const { Cell::new(None) };
}

impl DelayNs for Tokio {
    async fn delay_ns(&mut self, ns: u32) {
        tokio::time::sleep(Duration::from_nanos(ns.into())).await;
    }

    async fn delay_us(&mut self, us: u32) {
        tokio::time::sleep(Duration::from_micros(us.into())).await;
    }
}

impl Executor for Tokio {
    fn delay() -> impl DelayNs {
        Self
    }

    fn now() -> u64 {
        START.get().unwrap().elapsed().as_millis() as u64
    }

    fn run(millis: u64, jobs: Vec<Job>) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        tokio::task::LocalSet::new().block_on(&runtime, async {
            START.set(Some(tokio::time::Instant::now()));
            let tasks = Vec::from_iter(jobs.into_iter().map(tokio::task::spawn_local));
            Self::sleep(millis).await;
            // A task's panic becomes the test's.
            for task in tasks.into_iter().filter(|task| task.is_finished()) {
                task.await.unwrap();
            }
        });
    }
}
