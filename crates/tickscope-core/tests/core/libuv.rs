//! The search against a brute force over libuv's phases on slow machines: timers, I/O and immediates.
//!
//! As in `slow.rs`, it shares no code with the loop, and counts time in steps of a grid.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use tickscope_core::TaskSource::{Immediate, Network, Timer};
use tickscope_core::{Coverage, Host, TaskSource};

use crate::model::{Node, Setting, ms};
use crate::slow::{GRID, Orders, Pending, choices_of_children};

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
struct State {
    order: Vec<usize>,
    pending: Pending,
    now: u64,
    stall_end: Option<u64>,
    next_phase: usize,
    /// What the present phase has yet to run.
    batch: Vec<usize>,
    /// What was queued before the present phase began.
    older: Vec<usize>,
}

impl Machine {
    fn orders(self, nodes: &[Node]) -> Orders {
        let mut open = queue_children(nodes, None, State::default());
        let (mut known, mut orders) = (HashSet::new(), Orders::new());
        while let Some(state) = open.pop() {
            if !known.insert(state.clone()) {
                continue;
            }
            let Some(first_due) = state.pending.iter().map(|(_, due)| *due).min() else {
                orders.insert(state.order);
                continue;
            };
            if state.stall_end.is_none() {
                let ends = (1..=self.stall).map(|length| first_due + length).filter(|end| *end > state.now);
                open.extend(ends.map(|now| State { now, stall_end: Some(now), ..state.clone() }));
            }
            if state.now < first_due.max(state.stall_end.unwrap_or(0)) + self.lateness {
                open.push(State { now: state.now + 1, ..state.clone() });
            }
            if state.batch.is_empty() {
                open.push(self.begin_phase(nodes, &state));
            }
            for place in (0..state.pending.len()).filter(|place| self.may_go(nodes, &state, *place)) {
                let mut next = state.clone();
                let (node, _) = next.pending.remove(place);
                next.batch.retain(|other| *other != node);
                next.order.push(node);
                open.extend(queue_children(nodes, Some(node), next));
            }
        }
        orders
    }

    fn may_go(self, nodes: &[Node], state: &State, place: usize) -> bool {
        let (own, due) = state.pending[place];
        let source = PHASES[(state.next_phase + PHASES.len() - 1) % PHASES.len()];
        let joins =
            self.is_lax && nodes[own].source == source && due <= state.now && state.older.contains(&own);
        let goes_first = |(other_place, &(other, other_due)): (usize, &(usize, u64))| match source {
            _ if nodes[other].source != source => false,
            Timer if nodes[other].delay != nodes[own].delay && self.is_lax => false,
            Timer => (other_due, other_place) < (due, place),
            Immediate => other_place < place,
            _ => false,
        };
        (state.batch.contains(&own) || joins) && !state.pending.iter().enumerate().any(goes_first)
    }

    fn begin_phase(self, nodes: &[Node], state: &State) -> State {
        let source = PHASES[state.next_phase];
        let wait = if self.is_lax && source != Immediate { self.lateness + 1 } else { 0 };
        let is_due = |(node, due): &&(usize, u64)| nodes[*node].source == source && due + wait <= state.now;
        State {
            next_phase: (state.next_phase + 1) % PHASES.len(),
            batch: state.pending.iter().filter(is_due).map(|(node, _)| *node).collect(),
            older: state.pending.iter().map(|(node, _)| *node).collect(),
            ..state.clone()
        }
    }
}

fn queue_children(nodes: &[Node], parent: Option<usize>, state: State) -> Vec<State> {
    let with =
        |children: Pending| State { pending: [state.pending.clone(), children].concat(), ..state.clone() };
    choices_of_children(nodes, parent, state.now).into_iter().map(with).collect()
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_complete_search_has_the_orders_of_every_slow_node(
        nodes in crate::slow::programs(Immediate),
        stall in select(&[0, 0, 3][..]),
    ) {
        let longest = if stall == 0 { Duration::ZERO } else { ms(stall * GRID) + Duration::from_micros(500) };
        let searched = Setting { host: Host::Node, stall: longest, ..Setting::default() }.search(&nodes, Coverage::Complete);
        // Where the phases defeat every stall that it planned, the search says that it is incomplete.
        if stall == 0 || searched.coverage == Coverage::Complete {
            prop_assert_eq!(searched.coverage, Coverage::Complete);
            let least = Machine { lateness: 1, stall, is_lax: false }.orders(&nodes);
            prop_assert_eq!(&least - &searched.orders(), Orders::new(), "the search missed these");
        }
        let most = Machine { lateness: 2, stall: stall + stall.min(1), is_lax: true }.orders(&nodes);
        prop_assert_eq!(&searched.orders() - &most, Orders::new(), "no such machine gives these");
    }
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
