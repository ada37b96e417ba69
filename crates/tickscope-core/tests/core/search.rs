//! The search against a brute force that shares no code with the loop.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tickscope_core::{Coverage, TaskSource};

use crate::model::{self, Node, Setting};
use crate::timers::has_a_timing;

type Orders = BTreeSet<Vec<usize>>;

/// Every range ends on this grid, which is so coarse that the jitter can only break ties.
const GRID: u64 = 100;

fn programs() -> impl Strategy<Value = Vec<Node>> {
    let node = (any::<Option<usize>>(), prop::bool::weighted(0.3), 1..4_u64, 0..3_u64).prop_map(
        |(parent, is_timer, low, width)| {
            let (source, width) =
                if is_timer { (TaskSource::Timer, 0) } else { (TaskSource::Network, width) };
            Node { parent, ..Node::new(source, low * GRID, (low + width) * GRID) }
        },
    );
    prop::collection::vec(node, 1..6).prop_map(model::as_tree)
}

/// Tries every latency on the grid, and every way to break a tie. It shares no code with the loop.
fn brute_force(nodes: &[Node], delays: Vec<u64>, orders: &mut Orders) {
    let Some(node) = nodes.get(delays.len()) else {
        return break_ties(nodes, &delays, &children(nodes, &delays, None, 0), Vec::new(), orders);
    };
    for delay in (node.delay.0..=node.delay.1).step_by(GRID as usize) {
        brute_force(nodes, [&delays[..], &[delay]].concat(), orders);
    }
}

/// Each with its due time.
fn children(nodes: &[Node], delays: &[u64], parent: Option<usize>, now: u64) -> Vec<(usize, u64)> {
    (0..nodes.len())
        .filter(|index| nodes[*index].parent == parent)
        .map(|index| (index, now + delays[index]))
        .collect()
}

fn break_ties(
    nodes: &[Node],
    delays: &[u64],
    pending: &[(usize, u64)],
    order: Vec<usize>,
    orders: &mut Orders,
) {
    let Some(now) = pending.iter().map(|(_, due)| *due).min() else {
        orders.insert(order);
        return;
    };
    let is_timer = |index: usize| nodes[index].source == TaskSource::Timer;
    for (place, &(next, _)) in pending.iter().enumerate().filter(|(_, (_, due))| *due == now) {
        if is_timer(next)
            && pending[..place].iter().any(|(older, _)| is_timer(*older) && delays[*older] <= delays[next])
        {
            continue;
        }
        let rest =
            [&pending[..place], &pending[place + 1..], &children(nodes, delays, Some(next), now)].concat();
        break_ties(nodes, delays, &rest, [&order[..], &[next]].concat(), orders);
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_search_finds_what_brute_force_finds_and_no_more(nodes in programs()) {
        let mut expected = Orders::new();
        brute_force(&nodes, Vec::new(), &mut expected);
        expected.retain(|order| has_a_timing(&nodes, order));
        let searched = Setting::default().search(&nodes, Coverage::Complete);
        prop_assert_eq!(searched.coverage, Coverage::Complete);
        prop_assert_eq!(searched.orders(), expected);
    }
}
