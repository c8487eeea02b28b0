//! A robot's tasks, played out on embassy and on tokio.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    rc::Rc,
};

use embassy_futures::{
    select::{Either, select},
    yield_now,
};
use topq::{Shared, Topq};

use super::executors::{Clock, Embassy, Executor, Job, Tokio};

type Mux = Rc<Shared<i16, u8, Clock, 8, 2>>;
/// When a motor was told what. `None` is a stop.
type Log = Rc<RefCell<Vec<(u64, Option<i16>)>>>;

fn rig<E: Executor>() -> (Mux, Log) {
    (Rc::new(Shared::new(Topq::new(Clock::new(E::now)))), Log::default())
}

/// The loop that the docs promise, with a motor that takes `write_ms` to take a value.
fn motor<E: Executor>(mux: &Mux, log: &Log, write_ms: u64) -> Job {
    let (mux, log) = (mux.clone(), log.clone());
    Box::pin(async move {
        let mut watcher = mux.watcher().unwrap();
        loop {
            let winner = watcher.changed(&mut E::delay()).await;
            log.borrow_mut().push((E::now(), winner.map(|(_, speed)| speed)));
            if write_ms > 0 {
                E::sleep(write_ms).await;
            }
        }
    })
}

/// Makes `calls` on the queue, each at its time.
fn producer<E: Executor, Call: FnOnce(&mut Topq<i16, u8, Clock, 8>)>(
    mux: &Mux,
    calls: impl IntoIterator<Item = (u64, Call)> + 'static,
) -> Job {
    let mux = mux.clone();
    Box::pin(async move {
        for (time, call) in calls {
            if time > E::now() {
                E::sleep_until(time).await;
            }
            mux.lock(call);
        }
    })
}

/// Inserts each speed at its time, with its priority and timeout.
fn sender<E: Executor>(mux: &Mux, commands: impl IntoIterator<Item = (u64, i16, u8, u64)> + 'static) -> Job {
    let insert = |(time, speed, prio, timeout)| (time, move |q: &mut Topq<_, _, _, 8>| q.insert(speed, prio, timeout));
    producer::<E, _>(mux, commands.into_iter().map(insert))
}

fn a_slow_motor_write_does_not_delay_the_stop<E: Executor>() {
    let (mux, log) = rig::<E>();
    E::run(600, vec![sender::<E>(&mux, [(0, 300, 5, 250)]), motor::<E>(&mux, &log, 100)]);
    assert_eq!(log.take(), [(0, Some(300)), (251, None)]);
}

fn a_slow_motor_write_does_not_move_the_deadline_of_a_plain_queue<E: Executor>() {
    let log = Log::default();
    let motor = log.clone();
    let job = async move {
        let mut q: Topq<i16, u8, Clock, 4> = Topq::new(Clock::new(E::now));
        q.insert(300, 5, 250);
        loop {
            let status = q.update();
            motor.borrow_mut().push((E::now(), status.winner.map(|winner| winner.item)));
            E::sleep(100).await;
            let Some(deadline) = status.deadline() else { return };
            E::sleep_until(deadline).await;
        }
    };
    E::run(600, vec![Box::pin(job)]);
    assert_eq!(log.take(), [(0, Some(300)), (251, None)]);
}

fn the_timeouts_of_a_burst_begin_when_it_is_sent<E: Executor>() {
    let (mux, log) = rig::<E>();
    let burst = (1..=8).map(|prio| (0, 100 * i16::from(prio), prio, 250));
    E::run(1200, vec![sender::<E>(&mux, burst), motor::<E>(&mux, &log, 100)]);
    assert_eq!(log.take(), [(0, Some(800)), (251, None)]);
}

fn each_reader_sees_an_emergency_stop_after_telemetry_has_called_update<E: Executor>() {
    let ((mux, log), brake) = (rig::<E>(), Log::default());
    type Call = fn(&mut Topq<i16, u8, Clock, 8>);
    let calls: [(u64, Call); 3] = [
        (10, |q| q.insert(300, 5, 1000)),
        (50, |q| assert!(q.try_insert_forever(0, 255).is_ok())),
        (50, |q| assert!(q.update().changed)),
    ];
    E::run(100, vec![producer::<E, _>(&mux, calls), motor::<E>(&mux, &log, 0), motor::<E>(&mux, &brake, 0)]);
    let expected = [(0, None), (10, Some(300)), (50, Some(0))];
    assert_eq!([log.take(), brake.take()], [expected; 2]);
}

fn at_power_on_the_motor_is_told_to_stand_still<E: Executor>() {
    let (mux, log) = rig::<E>();
    E::run(100, vec![motor::<E>(&mux, &log, 0)]);
    assert_eq!(log.take(), [(0, None)]);
}

fn a_hundred_and_one_messages_wake_the_motor_only_for_handovers_and_timeouts<E: Executor>() {
    let ((mux, log), polls) = (rig::<E>(), Rc::new(Cell::new(0)));
    // A planner sends every 10 ms. A joystick takes over three times, and each time lapses.
    let planner = (1..=98).map(|message| {
        (10 * message, |q: &mut Topq<_, _, _, 8>| {
            if !q.refresh(&1, 250) {
                q.insert(100, 1, 250);
            }
        })
    });
    let joystick = [105, 405, 705].map(|time| (time, 900, 9, 100));
    let (mut motor, count) = (motor::<E>(&mux, &log, 0), polls.clone());
    let counted = poll_fn(move |cx| {
        count.update(|count| count + 1);
        motor.as_mut().poll(cx)
    });
    E::run(1500, vec![producer::<E, _>(&mux, planner), sender::<E>(&mux, joystick), Box::pin(counted)]);

    let (planner, joystick) = (Some(100), Some(900));
    let handovers = [
        (10, planner),
        (105, joystick),
        (206, planner),
        (405, joystick),
        (506, planner),
        (705, joystick),
        (806, planner),
    ];
    assert_eq!(log.take(), [&[(0, None)], &handovers[..], &[(1231, None)]].concat());
    // Power on and 8 handovers, then the timeouts that a refresh put off, and the end of the run.
    // On embassy, the pause after each of the 9 answers takes a poll too.
    assert!((9..=13 + 9).contains(&polls.get()), "{} polls", polls.get());
}

fn a_refresh_moves_the_stop_both_ways<E: Executor>() {
    let (mux, log) = rig::<E>();
    let refreshes = [(200, 500), (400, 30)]
        .map(|(time, timeout)| (time, move |q: &mut Topq<_, _, _, 8>| assert!(q.refresh(&5, timeout))));
    let command = sender::<E>(&mux, [(0, 300, 5, 250)]);
    E::run(800, vec![command, producer::<E, _>(&mux, refreshes), motor::<E>(&mux, &log, 0)]);
    assert_eq!(log.take(), [(0, Some(300)), (431, None)]);
}

fn a_select_that_keeps_dropping_the_future_loses_no_change<E: Executor>() {
    let (mux, log) = rig::<E>();
    let commands = sender::<E>(&mux, [(14, 300, 5, 250), (30, 900, 9, 39)]);
    let motor = log.clone();
    let job = async move {
        let mut watcher = mux.watcher().unwrap();
        loop {
            if let Either::Second(winner) = select(E::sleep(7), watcher.changed(&mut E::delay())).await {
                motor.borrow_mut().push((E::now(), winner.map(|(_, speed)| speed)));
            }
        }
    };
    E::run(300, vec![commands, Box::pin(job)]);
    assert_eq!(log.take(), [(0, None), (14, Some(300)), (30, Some(900)), (70, Some(300)), (265, None)]);
}

fn a_loop_that_waits_on_both_queues_wakes_when_the_heartbeat_lapses<E: Executor>() {
    let ((commands, log), (heartbeat, _)) = (rig::<E>(), rig::<E>());
    let mut jobs = vec![sender::<E>(&commands, [(0, 300, 10, 1000)]), sender::<E>(&heartbeat, [(20, 0, 0, 200)])];
    let motor = log.clone();
    let job = async move {
        let (mut command, mut beat) = (commands.watcher().unwrap(), heartbeat.watcher().unwrap());
        loop {
            select(command.changed(&mut E::delay()), beat.changed(&mut E::delay())).await;
            let alive = heartbeat.lock(|q| q.get_item().is_some());
            motor.borrow_mut().push((E::now(), commands.lock(|q| q.get_data().copied()).filter(|_| alive)));
        }
    };
    jobs.push(Box::pin(job));
    E::run(300, jobs);
    assert_eq!(log.take(), [(0, None), (0, None), (20, Some(300)), (221, None)]);
}

/// A command arrives during each write to the motor, which blocks. Another task presses the stop on its tenth turn.
fn steady_commands_do_not_hold_up_the_task_that_presses_the_stop<E: Executor>() {
    for waits_for_any_change in [false, true] {
        let ((mux, _), turns) = (rig::<E>(), Rc::new(RefCell::new(String::new())));
        let (motor_mux, motor_turns, button_turns) = (mux.clone(), turns.clone(), turns.clone());
        let motor = async move {
            let mut watcher = motor_mux.watcher().unwrap();
            for _ in 0..100 {
                if waits_for_any_change {
                    watcher.any_changed(&mut E::delay()).await;
                } else {
                    watcher.changed(&mut E::delay()).await;
                }
                if motor_mux.lock(|q| q.get_data() == Some(&0)) {
                    return motor_turns.borrow_mut().push('!');
                }
                motor_turns.borrow_mut().push('m');
                motor_mux.lock(|q| q.insert(300, 5, 250));
            }
        };
        let button = async move {
            for _ in 1..10 {
                button_turns.borrow_mut().push('b');
                yield_now().await;
            }
            mux.lock(|q| q.try_insert_forever(0, 255)).unwrap();
        };
        E::run(10, vec![Box::pin(motor), Box::pin(button)]);

        // One answer in each round of the executor. embassy takes every other round in reverse, which makes pairs.
        let turns = turns.take();
        assert!(turns.ends_with('!') && turns.matches('m').count() <= 10 && !turns.contains("mmm"), "{turns}");
    }
}

fn a_merge_wakes_for_a_source_below_the_winner<E: Executor>() {
    let (mux, log) = rig::<E>();
    let (sources, shown) = (sender::<E>(&mux, [(5, 10, 9, 500), (20, 255, 1, 100)]), log.clone());
    let merge = async move {
        let mut watcher = mux.watcher().unwrap();
        loop {
            watcher.any_changed(&mut E::delay()).await;
            shown.borrow_mut().push((E::now(), mux.lock(|q| q.iter_valid().map(|entry| entry.item).max())));
        }
    };
    E::run(600, vec![sources, Box::pin(merge)]);
    assert_eq!(log.take(), [(0, None), (5, Some(10)), (20, Some(255)), (121, Some(10)), (506, None)]);
}

macro_rules! on_both_executors {
    ($($timeline:ident,)*) => {$(
        mod $timeline {
            #[test]
            fn on_embassy() {
                super::$timeline::<super::Embassy>();
            }

            #[test]
            fn on_tokio() {
                super::$timeline::<super::Tokio>();
            }
        }
    )*};
}

on_both_executors! {
    a_slow_motor_write_does_not_delay_the_stop,
    a_slow_motor_write_does_not_move_the_deadline_of_a_plain_queue,
    the_timeouts_of_a_burst_begin_when_it_is_sent,
    each_reader_sees_an_emergency_stop_after_telemetry_has_called_update,
    at_power_on_the_motor_is_told_to_stand_still,
    a_hundred_and_one_messages_wake_the_motor_only_for_handovers_and_timeouts,
    a_refresh_moves_the_stop_both_ways,
    a_select_that_keeps_dropping_the_future_loses_no_change,
    a_loop_that_waits_on_both_queues_wakes_when_the_heartbeat_lapses,
    steady_commands_do_not_hold_up_the_task_that_presses_the_stop,
    a_merge_wakes_for_a_source_below_the_winner,
}
