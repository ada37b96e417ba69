//! Runs that keep the default order's delays, and in which the thread stalls once or the clock ticks early.
//!
//! A stall between two readings of the clock changes what the program does, and not only its order, so only some of
//! them can be tried. The stalls between tasks that are tried here are those likeliest to matter; `late` has the rest.

use std::collections::VecDeque;
use std::time::Duration;

use super::network::Timeline;
use super::plan::{Plan, Purpose};
use crate::log::{RunLog, micros};
use crate::schedule::Stall;
use crate::{EventId, Schedule};

/// Of one task's readings, so many get a stall.
const READINGS_TRIED: usize = 8;
/// Of each kind of plan, so many count as the first few.
const FIRST_FEW: usize = 16;
const MOST_PLANS: usize = 1_000;

#[derive(Debug, Default)]
pub(super) struct Stalls {
    first: VecDeque<Plan>,
    later: VecDeque<Plan>,
}

impl Stalls {
    /// The plans that follow from the `usual` run, with a stall of `length`.
    pub(super) fn new(usual: &RunLog, length: Duration) -> Self {
        let plan = |wishes| Plan::from(wishes).with_purpose(Purpose::Stall);
        let stalled = |task, reading| {
            plan(Schedule { stall: Some(Stall { task, reading, length }), ..usual.schedule.clone() })
        };
        let ticked = |tick| plan(Schedule { tick: Some(tick), ..usual.schedule.clone() });
        let readings = readings(usual);
        let kinds: [Vec<Plan>; 3] = [
            tasks_to_stall_after(usual, micros(length)).into_iter().map(|task| stalled(task, None)).collect(),
            readings.iter().map(|(task, reading)| stalled(*task, Some(*reading))).collect(),
            readings.iter().take(FIRST_FEW / 4).copied().map(ticked).collect(),
        ];
        let mut stalls = Self::default();
        for place in 0..MOST_PLANS {
            let queue = if place < FIRST_FEW { &mut stalls.first } else { &mut stalls.later };
            queue.extend(kinds.iter().filter_map(|plans| plans.get(place).cloned()));
        }
        stalls
    }

    /// Keeps every `count`th plan from number `index` on.
    pub(super) fn take_share(&mut self, index: usize, count: usize) {
        let mut owners = (0..count).cycle();
        self.first.retain(|_| owners.next() == Some(index));
        self.later.retain(|_| owners.next() == Some(index));
    }

    pub(super) fn first_are_planned(&self) -> bool {
        self.first.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.first.len() + self.later.len()
    }

    pub(super) fn next_plan(&mut self) -> Option<Plan> {
        self.first.pop_front().or_else(|| self.later.pop_front())
    }
}

/// The tasks that queued an event which a stall could bring ahead of others. A stall just then holds up all the rest.
/// Those whose event would overtake the most come first.
fn tasks_to_stall_after(log: &RunLog, length: i64) -> Vec<EventId> {
    let timeline = Timeline::of(log);
    let mut causes: Vec<(usize, EventId)> = Vec::new();
    for (index, event) in log.events.iter().enumerate() {
        let ran =
            usize::from(log.times.get(timeline.gone_by(index).wrapping_sub(1)).is_some() && event.has_run());
        let (first, end) = (timeline.first_turn(index), timeline.gone_by(index).min(log.turns.len()) - ran);
        let Some(waited_through) = log.times.get(first..end) else { continue };
        let overtaken =
            waited_through.len() - waited_through.partition_point(|turn| turn.start + length < event.due_at);
        let cause = event.parent.map_or(EventId::default(), |parent| log.events[parent].name);
        match causes.last_mut() {
            Some((most, last)) if *last == cause => *most = overtaken.max(*most),
            _ => causes.push((overtaken, cause)),
        }
    }
    causes.retain(|(overtaken, _)| *overtaken > 0);
    causes.sort_by_key(|(overtaken, _)| std::cmp::Reverse(*overtaken));
    causes.into_iter().map(|(_, cause)| cause).collect()
}

/// Some readings of the clock, each by its task and its number there: one of each task, then a second of each, and so on.
fn readings(log: &RunLog) -> Vec<(EventId, u32)> {
    let later = log.order().zip(log.times.iter().map(|turn| turn.readings));
    let tasks = [(EventId::default(), log.first_readings)].into_iter().chain(later);
    let spreads: Vec<_> =
        tasks.filter(|(_, count)| *count > 0).map(|(task, count)| (task, spread(count))).collect();
    let nth_of_each =
        |nth: usize| spreads.iter().filter_map(move |(task, spread)| Some((*task, *spread.get(nth)?)));
    (0..READINGS_TRIED).flat_map(nth_of_each).take(MOST_PLANS).collect()
}

/// Numbers from 1 to `count`: the middle, then the middle of each half, and so on.
fn spread(count: u32) -> Vec<u32> {
    let (mut numbers, mut ranges) = (Vec::new(), VecDeque::from([(1, count)]));
    while let Some((low, high)) = ranges.pop_front() {
        if low <= high && numbers.len() < READINGS_TRIED {
            let middle = low + (high - low).div_ceil(2);
            numbers.push(middle);
            ranges.extend([(middle + 1, high), (low, middle - 1)]);
        }
    }
    numbers
}
