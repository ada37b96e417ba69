//! The search against a brute force over libuv's phases on slow machines: timers, I/O and immediates.
//!
//! As in `slow.rs`, it shares no code with the loop, and counts time in steps of a grid.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use tickscope_core::TaskSource::{Immediate, Network, Timer};
use tickscope_core::{Coverage, Host, TaskSource};

use crate::model::{Node, Setting, ms};
use crate::slow::{GRID, Orders, State, reachable_orders};

const PHASES: [TaskSource; 3] = [Timer, Network, Immediate];

/// In steps.
#[derive(Clone, Copy)]
struct Machine {
    lateness: u64,
    stall: u64,
    /// A phase may miss what is barely due, or take what falls due while it runs. Timers of two lengths go in either order.
    is_lax: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Lap {
    next_phase: usize,
    /// What the present phase has yet to run.
    batch: Vec<usize>,
    /// What was queued before the present phase began.
    older: Vec<usize>,
}

impl Machine {
    fn orders(self, nodes: &[Node]) -> Orders {
        reachable_orders(nodes, self.stall, |state: &State<Lap>, ready| {
            let mut next = Vec::new();
            if state.now < ready + self.lateness {
                let mut later = state.clone();
                later.now += 1;
                next.push(later);
            }
            if state.lap.batch.is_empty() {
                next.push(self.begin_phase(nodes, state));
            }
            for place in (0..state.pending.len()).filter(|place| self.may_go(nodes, state, *place)) {
                let mut taken = state.clone();
                taken.lap.batch.retain(|other| *other != state.pending[place].0);
                next.extend(taken.run(nodes, place));
            }
            next
        })
    }

    fn may_go(self, nodes: &[Node], state: &State<Lap>, place: usize) -> bool {
        let (own, due) = state.pending[place];
        let source = PHASES[(state.lap.next_phase + PHASES.len() - 1) % PHASES.len()];
        let joins =
            self.is_lax && nodes[own].source == source && due <= state.now && state.lap.older.contains(&own);
        let goes_first = |(other_place, &(other, other_due)): (usize, &(usize, u64))| match source {
            _ if nodes[other].source != source => false,
            Timer if nodes[other].delay != nodes[own].delay && self.is_lax => false,
            Timer => (other_due, other_place) < (due, place),
            Immediate => other_place < place,
            _ => false,
        };
        (state.lap.batch.contains(&own) || joins) && !state.pending.iter().enumerate().any(goes_first)
    }

    fn begin_phase(self, nodes: &[Node], state: &State<Lap>) -> State<Lap> {
        let source = PHASES[state.lap.next_phase];
        let wait = if self.is_lax && source != Immediate { self.lateness + 1 } else { 0 };
        let is_due = |(node, due): &&(usize, u64)| nodes[*node].source == source && due + wait <= state.now;
        let mut next = state.clone();
        next.lap = Lap {
            next_phase: (state.lap.next_phase + 1) % PHASES.len(),
            batch: state.pending.iter().filter(is_due).map(|(node, _)| *node).collect(),
            older: state.pending.iter().map(|(node, _)| *node).collect(),
        };
        next
    }
}

/// `stall` is in steps.
fn assert_has_the_orders_of_every_slow_node(nodes: &[Node], stall: u64) {
    let longest = if stall == 0 { Duration::ZERO } else { ms(stall * GRID) + Duration::from_micros(500) };
    let searched =
        Setting { host: Host::Node, stall: longest, ..Setting::default() }.search(nodes, Coverage::Complete);
    assert_eq!(searched.coverage, Coverage::Complete);
    let least = Machine { lateness: 1, stall, is_lax: false }.orders(nodes);
    assert_eq!(&least - &searched.orders(), Orders::new(), "the search missed these");
    let most = Machine { lateness: 2, stall: stall + stall.min(1), is_lax: true }.orders(nodes);
    assert_eq!(&searched.orders() - &most, Orders::new(), "no such machine gives these");
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    #[ignore = "slow"]
    fn a_search_has_the_orders_of_every_slow_node(
        nodes in crate::slow::programs(Immediate),
        stall in select(&[0, 0, 3][..]),
    ) {
        assert_has_the_orders_of_every_slow_node(&nodes, stall);
    }
}

fn timer(delay: u64) -> Node {
    Node::new(Timer, delay, delay)
}

fn after(parent: usize, node: Node) -> Node {
    Node { parent: Some(parent), ..node }
}

#[test]
fn a_phase_that_begins_late_takes_all_that_is_due_by_then() {
    let immediate = |parent| after(parent, Node::new(Immediate, 0, 0));
    assert_has_the_orders_of_every_slow_node(&[timer(6), timer(9), immediate(0), timer(18)], 3);
    assert_has_the_orders_of_every_slow_node(&[timer(6), timer(6), timer(12), immediate(1), timer(15)], 3);
    assert_has_the_orders_of_every_slow_node(&[timer(15), timer(3), after(1, timer(6)), immediate(2)], 0);
}

#[test]
fn a_new_lap_goes_past_no_overdue_io() {
    let [early, late] = [6, 12].map(|high| Node::new(Network, 6, high));
    let nodes = [timer(18), late, after(1, timer(9)), early, after(2, timer(3))];
    assert_has_the_orders_of_every_slow_node(&nodes, 3);
}

#[test]
fn a_timer_that_is_set_sooner_goes_ahead_of_a_later_deadline() {
    let [first, second] = [6, 12].map(|low| Node::new(Network, low, low + 6));
    assert_has_the_orders_of_every_slow_node(&[timer(12), first, second, timer(6), after(3, timer(3))], 0);
}

#[test]
fn a_branch_that_its_plans_miss_is_decided_for_all_timings() {
    let io = |low, high| Node::new(Network, low, high);
    assert_has_the_orders_of_every_slow_node(
        &[io(15, 21), timer(6), after(1, io(6, 9)), timer(12), io(9, 12)],
        0,
    );
}

#[test]
fn a_stall_while_the_loop_waits_lets_later_io_go_before_a_timer() {
    let nodes = [Node::new(Timer, 9, 9), Node::new(Network, 16, 16)];
    let orders = |stall| {
        Setting { host: Host::Node, stall: ms(stall), ..Setting::default() }
            .search(&nodes, Coverage::Complete)
            .orders()
    };
    assert_eq!([orders(0), orders(10)], [[vec![0, 1]].into(), [vec![0, 1], vec![1, 0]].into()]);
}
