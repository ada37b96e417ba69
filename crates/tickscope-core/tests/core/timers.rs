//! Which timer may go ahead of one that was set before it.

use proptest::prelude::*;
use proptest::sample::select;
use tickscope_core::TaskSource::Timer;
use tickscope_core::{Coverage, Host};

use crate::model::{Node, Setting, ms};
use crate::slow::Orders;

/// Whether each timer that overtakes an older one can have the earlier deadline, given what ran between their settings.
pub(crate) fn has_a_timing(nodes: &[Node], order: &[usize]) -> bool {
    let turn = |node| order.iter().position(|it| *it == node);
    let queued = |node: usize| (nodes[node].parent.and_then(turn), node);
    let is_timer = |node: usize| nodes[node].source == Timer;
    order.iter().enumerate().filter(|(_, older)| is_timer(**older)).all(|(fires, &older)| {
        // The least time from the setting of `older` to the start of each node.
        let (mut starts, mut now) = (vec![0; nodes.len()], 0);
        for &node in &order[..fires] {
            if queued(node) > queued(older) {
                let due = nodes[node].parent.map_or(0, |parent| starts[parent]) + nodes[node].delay.0;
                if is_timer(node) && due >= nodes[older].delay.0 {
                    return false;
                }
                now = due.max(now);
            }
            starts[node] = now;
        }
        true
    })
}

/// Each is given as its parent and its delay.
fn timers(timers: &[(Option<usize>, u64)]) -> Vec<Node> {
    timers.iter().map(|&(parent, delay)| Node { parent, ..Node::new(Timer, delay, delay) }).collect()
}

fn orders(host: Host, stall: u64, nodes: &[Node]) -> Orders {
    let searched = Setting { host, stall: ms(stall), ..Setting::default() }.search(nodes, Coverage::Complete);
    assert_eq!(searched.coverage, Coverage::Complete);
    searched.orders()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_newer_timer_goes_first_only_where_its_deadline_can_be_earlier(
        links in prop::collection::vec((1..5_usize, select(&[3, 6, 9][..])), 4..=6),
        host in select(&[Host::Chromium, Host::Firefox][..]),
    ) {
        let links: Vec<_> = links.iter().enumerate().map(|(index, it)| (index.checked_sub(it.0), it.1)).collect();
        let nodes = timers(&links);
        for order in orders(host, 0, &nodes) {
            prop_assert!(has_a_timing(&nodes, &order), "no machine gives {:?}", order);
        }
    }
}

#[test]
fn a_chain_that_begins_after_a_timer_is_set_overtakes_it_only_if_it_is_shorter() {
    for host in [Host::Chromium, Host::Firefox, Host::Node] {
        let overtakes = |(begins, last)| {
            let nodes = timers(&[(None, 5), (None, begins), (Some(0), 20), (Some(1), 12), (Some(3), last)]);
            orders(host, 0, &nodes).iter().any(|order| order[4] == 2)
        };
        assert_eq!([(5, 8), (7, 8), (7, 6)].map(overtakes), [false, false, true], "{host}");
    }
}

#[test]
fn a_long_chain_stays_behind_a_timer_that_was_set_before_it_began() {
    let chain = (0..40).map(|link| (Some(link + 2), 10));
    let links: Vec<_> = [(None, 5), (Some(0), 400), (None, 5)].into_iter().chain(chain).collect();
    let found = orders(Host::Firefox, 0, &timers(&links));
    assert!(found.iter().all(|order| order.last() == Some(&42)), "{found:?}");
}

/// Node 20 gave the second order in 10 of 200 runs on a busy machine.
#[test]
fn a_late_node_finishes_one_delays_timers_ahead_of_an_earlier_deadline() {
    let nodes = timers(&[(None, 28), (None, 30), (None, 2), (Some(2), 28)]);
    let by_last_two = |host| orders(host, 0, &nodes).into_iter().filter(|it| it[1] == 0).collect::<Vec<_>>();
    assert_eq!(by_last_two(Host::Node), [[2, 0, 1, 3], [2, 0, 3, 1]]);
    assert_eq!(by_last_two(Host::Firefox), [[2, 0, 1, 3]]);
}

#[test]
fn after_a_stall_node_may_fire_a_timer_ahead_of_one_that_is_older_and_shorter() {
    let nodes = timers(&[(None, 40), (None, 10), (Some(1), 35), (Some(1), 40)]);
    let has_it = |host, stall| orders(host, stall, &nodes).contains(&vec![1, 0, 3, 2]);
    assert_eq!(
        [has_it(Host::Node, 20), has_it(Host::Node, 0), has_it(Host::Firefox, 20)],
        [true, false, false]
    );
}

#[test]
fn a_timer_that_misses_its_lap_takes_a_newer_one_of_its_delay_along() {
    let nodes = timers(&[(None, 12), (Some(0), 12), (None, 12), (None, 15)]);
    assert!(orders(Host::Node, 10, &nodes).contains(&vec![0, 2, 1, 3]));
}
