//! The rules of the mux, stated plainly, one tick at a time, on a clock that never wraps.

use std::vec::Vec;

use crate::mux::Output;

#[derive(Clone, Copy, Debug)]
pub(super) struct SourceRule {
    pub(super) timeout: u64,
    pub(super) hold_off: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct InterlockRule {
    /// `None` for a button.
    pub(super) timeout: Option<u64>,
    pub(super) below: Option<usize>,
    pub(super) latched: bool,
}

#[derive(Clone)]
struct Sender {
    rule: SourceRule,
    /// When the first and the last command of its live stretch came.
    stretch: Option<(u64, u64)>,
}

#[derive(Clone)]
struct Stop {
    rule: InterlockRule,
    held: bool,
    fed_at: Option<u64>,
}

impl Sender {
    fn counts(&self) -> bool {
        self.stretch.is_some_and(|(first, last)| last - first >= self.rule.hold_off)
    }
}

impl Stop {
    fn is_engaged(&self) -> bool {
        self.held || self.rule.timeout.is_some() && self.fed_at.is_none()
    }
}

#[derive(Clone)]
pub(super) struct Model {
    now: u64,
    senders: Vec<Sender>,
    stops: Vec<Stop>,
    driving: Option<(usize, usize)>,
}

impl Model {
    pub(super) fn new(sources: &[SourceRule], interlocks: &[InterlockRule]) -> Self {
        let senders = sources.iter().map(|&rule| Sender { rule, stretch: None }).collect();
        let stops = interlocks.iter().map(|&rule| Stop { rule, held: false, fed_at: None }).collect();
        Self { now: 0, senders, stops, driving: None }
    }

    pub(super) fn tick(&mut self) {
        self.now += 1;
        for sender in &mut self.senders {
            sender.stretch.take_if(|(_, last)| self.now > *last + sender.rule.timeout);
        }
        for stop in &mut self.stops {
            let lapsed = stop.fed_at.take_if(|fed_at| stop.rule.timeout.is_some_and(|it| self.now > *fed_at + it));
            stop.held |= lapsed.is_some() && stop.rule.latched;
        }
        self.end_what_may_not_drive();
    }

    pub(super) fn command(&mut self, source: usize, value: usize) -> bool {
        let Some(sender) = self.senders.get_mut(source) else { return false };
        sender.stretch = Some((sender.stretch.map_or(self.now, |(first, _)| first), self.now));
        let drives = sender.counts() && !self.senders[source + 1..].iter().any(Sender::counts) && !self.blocks(source);
        if drives {
            self.driving = Some((source, value));
        }
        drives
    }

    pub(super) fn hold(&mut self, interlock: usize, held: bool) {
        self.stops[interlock].held = held;
        self.end_what_may_not_drive();
    }

    pub(super) fn feed(&mut self, interlock: usize) {
        self.stops[interlock].fed_at = Some(self.now);
    }

    pub(super) fn output(&self) -> Output<usize> {
        match (self.driving, self.stops.iter().position(Stop::is_engaged)) {
            (Some((source, value)), _) => Output::Drive { source, value },
            (None, Some(interlock)) => Output::Locked { interlock },
            (None, None) => Output::Idle,
        }
    }

    /// How many ticks pass before the output changes by itself. No timeout in a script is over 127.
    pub(super) fn ticks_to_change(&self) -> Option<u8> {
        let mut later = self.clone();
        (1..=128).find(|_| {
            later.tick();
            later.output() != self.output()
        })
    }

    fn blocks(&self, source: usize) -> bool {
        self.stops.iter().any(|stop| stop.is_engaged() && stop.rule.below.is_none_or(|below| source < below))
    }

    fn end_what_may_not_drive(&mut self) {
        if self.driving.is_some_and(|(source, _)| self.senders[source].stretch.is_none() || self.blocks(source)) {
            self.driving = None;
        }
    }
}
