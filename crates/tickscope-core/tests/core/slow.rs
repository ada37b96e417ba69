//! The search against a brute force over slow machines: lateness that adds up along chains, and one stall.
//!
//! The brute force shares no code with the loop. It counts time in steps of a grid.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use tickscope_core::TaskSource::{Message, Network, Timer};
use tickscope_core::{Coverage, Host, TaskSource};

use crate::model::{Node, Setting, ms, order};

pub(crate) type Orders = BTreeSet<Vec<usize>>;

/// In milliseconds. One step lies inside the jitter, and two lie outside.
pub(crate) const GRID: u64 = 3;

/// In steps.
#[derive(Clone, Copy)]
struct Machine {
    lateness: u64,
    stall: u64,
    /// How much later an older and a newer timer may be due than one that they go ahead of.
    timer_slack: (i64, i64),
    /// It may finish the timers of one delay before it turns to another's, as Node does.
    has_timer_lists: bool,
}

/// `L` is what else a machine's loop keeps.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct State<L> {
    order: Vec<usize>,
    /// Oldest first, each with its due time.
    pub(crate) pending: Vec<(usize, u64)>,
    pub(crate) now: u64,
    stall_end: Option<u64>,
    pub(crate) lap: L,
}

impl<L: Clone> State<L> {
    /// Runs the pending node at `place`, and gives a state for each choice of its children's delays.
    pub(crate) fn run(mut self, nodes: &[Node], place: usize) -> Vec<Self> {
        let (node, _) = self.pending.remove(place);
        self.order.push(node);
        queue_children(nodes, Some(node), self)
    }
}

/// `moves` gets a state and the time from which lateness counts, and gives the states that can follow with no new stall.
pub(crate) fn reachable_orders<L: Clone + Default + Eq + Hash>(
    nodes: &[Node],
    stall: u64,
    moves: impl Fn(&State<L>, u64) -> Vec<State<L>>,
) -> Orders {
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
            let ends = (1..=stall).map(|length| first_due + length).filter(|end| *end > state.now);
            open.extend(ends.map(|now| State { now, stall_end: Some(now), ..state.clone() }));
        }
        open.extend(moves(&state, first_due.max(state.stall_end.unwrap_or(0))));
    }
    orders
}

impl Machine {
    fn orders(self, nodes: &[Node]) -> Orders {
        reachable_orders(nodes, self.stall, |state, ready| {
            let mut next = Vec::new();
            for place in (0..state.pending.len()).filter(|place| self.may_go(nodes, state, *place)) {
                for now in state.pending[place].1.max(state.now)..=ready + self.lateness {
                    next.extend(State { now, lap: now, ..state.clone() }.run(nodes, place));
                }
            }
            next
        })
    }

    /// The state's `lap` is when the last task began.
    fn may_go(self, nodes: &[Node], state: &State<u64>, place: usize) -> bool {
        let (own, due) = state.pending[place];
        let is_in_list = self.has_timer_lists
            && due < state.lap + self.lateness
            && state.order.last().is_some_and(|last| nodes[*last].delay == nodes[own].delay);
        state.pending.iter().enumerate().all(|(other_place, &(other, other_due))| {
            let (is_newer, behind) = (other_place < place, due as i64 - other_due as i64);
            match (nodes[own].source, nodes[other].source) {
                (Message, Message) => !is_newer,
                (Timer, Timer) if is_in_list && nodes[own].delay != nodes[other].delay => true,
                (Timer, Timer) if is_newer => {
                    nodes[own].delay < nodes[other].delay && behind <= self.timer_slack.1
                }
                (Timer, Timer) => behind <= self.timer_slack.0,
                _ => true,
            }
        })
    }
}

/// A state for each choice of the children's delays.
fn queue_children<L: Clone>(nodes: &[Node], parent: Option<usize>, state: State<L>) -> Vec<State<L>> {
    let mut states = vec![state];
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.parent == parent) {
        let with_each_delay = |state: State<L>| {
            (node.delay.0 / GRID..=node.delay.1 / GRID).map(move |delay| {
                let mut next = state.clone();
                next.pending.push((index, state.now + delay));
                next
            })
        };
        states = states.into_iter().flat_map(with_each_delay).collect();
    }
    states
}

/// Most nodes follow the one before, so that chains are long. `prompt` is the source of those that are due at once.
pub(crate) fn programs(prompt: TaskSource) -> impl Strategy<Value = Vec<Node>> {
    let node = (0..5_usize, 0..5, 1..7_u64, select(&[0, 0, 1, 2][..]));
    prop::collection::vec(node, 3..=5).prop_map(move |nodes| {
        let node = |(index, (back, kind, low, width)): (usize, _)| {
            let node = match kind {
                0 | 1 => Node::new(Timer, low * GRID, low * GRID),
                2 => Node::new(prompt, 0, 0),
                _ => Node::new(Network, low * GRID, (low + width) * GRID),
            };
            Node { parent: index.checked_sub([1, 1, 2, usize::MAX, usize::MAX][back]), ..node }
        };
        nodes.into_iter().enumerate().map(node).collect()
    })
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_complete_search_has_the_orders_of_every_slow_machine(
        mut nodes in programs(Message),
        host in select(&[Host::Chromium, Host::Firefox, Host::Node][..]),
        stall in select(&[0, 0, 3][..]),
    ) {
        // Node's other sources go by phases, which `libuv.rs` has.
        for node in nodes.iter_mut().filter(|_| host.is_node()) {
            let delay = node.delay.0.max(GRID);
            (node.source, node.delay) = (Timer, (delay, delay));
        }
        // A little more than the steps, for what tasks themselves cost.
        let longest = if stall == 0 { Duration::ZERO } else { ms(stall * GRID) + Duration::from_micros(500) };
        let searched = Setting { host, stall: longest, ..Setting::default() }.search(&nodes, Coverage::Complete);
        let tokens: Vec<_> = searched.logs.iter().map(|log| log.schedule().to_string()).collect();
        let runs: Vec<_> = searched.runs.iter().map(|ran| order(ran)).zip(tokens).collect();
        prop_assert_eq!(searched.coverage, Coverage::Complete, "after {:?}", runs);
        let has_timer_lists = host.is_node();
        let least = Machine { lateness: 1, stall, timer_slack: (1, -1), has_timer_lists }.orders(&nodes);
        prop_assert_eq!(&least - &searched.orders(), Orders::new(), "the search missed these");
        // The search also uses times between the steps, so the grid must round its bounds up.
        let most = Machine { lateness: 2, stall: stall + stall.min(1), timer_slack: (2, 1), has_timer_lists }.orders(&nodes);
        prop_assert_eq!(&searched.orders() - &most, Orders::new(), "no such machine gives these");
    }
}

fn chain(links: usize, each: u64) -> Vec<Node> {
    (0..links).map(|link| Node { parent: link.checked_sub(1), ..Node::new(Timer, each, each) }).collect()
}

#[test]
fn a_timer_overtakes_a_chain_only_by_what_its_links_can_lose() {
    for host in [Host::Chromium, Host::Node] {
        let ends_before_the_last_link = |rival| {
            let nodes = [chain(5, 2), vec![Node::new(Timer, rival, rival)]].concat();
            let searched = Setting { host, ..Setting::default() }.search(&nodes, Coverage::Complete);
            assert_eq!(searched.coverage, Coverage::Complete);
            searched.orders().iter().any(|order| order[5] == 4)
        };
        assert_eq!([20, 25, 31].map(ends_before_the_last_link), [true, true, false], "{host}");
    }
}

#[test]
fn timers_fire_by_deadline_even_after_a_stall() {
    let sleeps = [
        Node::new(Timer, 20, 20),
        Node::new(Timer, 10, 10),
        Node { parent: Some(1), ..Node::new(Timer, 11, 11) },
    ];
    for host in [Host::Chromium, Host::Firefox, Host::Node] {
        let searched =
            Setting { host, stall: ms(50), ..Setting::default() }.search(&sleeps, Coverage::Complete);
        assert_eq!(
            (searched.coverage, searched.orders()),
            (Coverage::Complete, [vec![1, 0, 2]].into()),
            "{host}"
        );
    }
}
