//! The search against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tickscope_core::{DEFAULT_JITTER, Host, Scheduler, Search, TaskSource};

use crate::model::{self, Node};

type Orders = BTreeSet<Vec<usize>>;

/// Every range ends on this grid, which is so coarse that the jitter can only break ties.
const GRID: u64 = 100;

fn programs() -> impl Strategy<Value = Vec<Node>> {
    let node = (any::<Option<usize>>(), prop::bool::weighted(0.3), 1..4_u64, 0..3_u64).prop_map(
        |(parent, is_timer, low, width)| {
            let (source, width) =
                if is_timer { (TaskSource::Timer, 0) } else { (TaskSource::Network, width) };
            Node { parent, source, delay: (low * GRID, (low + width) * GRID), cost: 0 }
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

/// Also checks that the search is complete, and that each order's token replays it.
fn search(nodes: &[Node], shard: Option<(usize, usize)>) -> Orders {
    let order_of = |scheduler| {
        let (ran, log) = model::run(nodes, Host::Chromium, &[], scheduler);
        (ran.iter().map(|task| task.node).collect::<Vec<_>>(), log)
    };
    let mut search = Search::new(DEFAULT_JITTER, 20, 0, shard);
    let mut orders = Orders::new();
    while let plans = search.next_batch(usize::MAX)
        && !plans.is_empty()
    {
        for plan in plans {
            let (order, log) = order_of(Scheduler::probe(plan.clone()));
            let token = log.as_ref().expect("a probe's log").schedule().to_string();
            assert_eq!(order_of(Scheduler::replay(token.parse().expect("a token"))).0, order, "{token}");
            search.record(&plan, log);
            orders.insert(order);
        }
    }
    assert!(search.is_complete());
    orders
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_search_finds_what_brute_force_finds_and_no_more(nodes in programs()) {
        let mut expected = Orders::new();
        brute_force(&nodes, Vec::new(), &mut expected);
        prop_assert_eq!(search(&nodes, None), expected);
    }
}

#[test]
fn shards_split_the_search_and_together_cover_it() {
    let nodes = vec![Node { parent: None, source: TaskSource::Network, delay: (10, 200), cost: 0 }; 6];
    let shares = [0, 1, 2].map(|index| search(&nodes, Some((index, 3))));
    assert!(shares.iter().all(|share| share.len() < 500), "{:?}", shares.each_ref().map(Orders::len));
    assert_eq!(shares.into_iter().flatten().collect::<Orders>().len(), 720);
}
