//! The search against brute force over pinned latencies: on every host, with long tasks, jitter and clock readings.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use tickscope_core::TaskSource::{Immediate, Io, Message, Network, Timer};
use tickscope_core::{Coverage, EventId, Host, Scheduler, Swap};

use crate::model::{self, Node, Ran, Setting, order};

type Orders = BTreeSet<Vec<usize>>;

/// Every time is a multiple of this many milliseconds. One step lies inside the jitter, and two lie outside.
const GRID: u64 = 3;
/// A throttle's interval, between two steps of the grid.
const INTERVAL: Duration = Duration::from_micros(19_500);

fn programs(most: usize) -> impl Strategy<Value = (Setting<'static>, Vec<Node>)> {
    let hosts = select(&[Host::Chromium, Host::Firefox, Host::Node, Host::Node26][..]);
    let node = (any::<Option<usize>>(), 0..6, 1..7_u64, 1..7_u64, select(&[0, 0, 0, 0, 5][..]));
    (hosts, prop::collection::vec(node, 2..=most)).prop_map(|(host, nodes)| {
        let node = |(parent, kind, low, width, cost)| {
            let (low, high) = (low * GRID, (low + width) * GRID);
            let node = match (kind, host.is_node()) {
                (0 | 1, _) => Node::new(Timer, low, low),
                (2, true) => Node::new(Immediate, 0, 0),
                (2, false) => Node::new(Message, 0, 0),
                (_, true) => Node::new(Io, low, high),
                (_, false) => Node { is_relayed: kind == 3, ..Node::new(Network, low, high) },
            };
            Node { parent, cost: cost * GRID, ..node }
        };
        (
            Setting { host, adds_lateness: false, ..Setting::default() },
            model::as_tree(nodes.into_iter().map(node).collect()),
        )
    })
}

/// Every run with each latency on the grid, and each legal pick. Nothing of the search takes part.
fn brute_force(setting: Setting, nodes: &[Node]) -> Vec<Vec<Ran>> {
    let Some(free) = nodes.iter().position(|node| node.delay.0 < node.delay.1) else {
        let mut runs = every_pick(setting, nodes, "v2:000000", &[]);
        runs.retain(|ran| keeps_relays_on_time(setting, nodes, ran));
        return runs;
    };
    let pinned = |delay| {
        let mut nodes = nodes.to_vec();
        nodes[free].delay = (delay, delay);
        brute_force(setting, &nodes)
    };
    (nodes[free].delay.0..=nodes[free].delay.1).step_by(GRID as usize).flat_map(pinned).collect()
}

/// Lateness doesn't add up: a relay and its sequel are no later together than one task may be.
fn keeps_relays_on_time(setting: Setting, nodes: &[Node], ran: &[Ran]) -> bool {
    let is_on_time = |relay: &Ran| {
        let deadline = relay.queued_at + model::ms(nodes[relay.node].delay.0) + setting.jitter;
        let is_long = |task: &Ran| !task.is_relay && task.node != relay.node && nodes[task.node].cost > 0;
        let mut before_long_tasks = ran.iter().take_while(|task| !is_long(task));
        before_long_tasks.all(|task| task.node != relay.node || task.started_at < deadline)
    };
    ran.iter().filter(|task| task.is_relay).all(is_on_time)
}

/// Every run that begins with `prefix`, and has the delays of the token `pinned`.
fn every_pick(setting: Setting, nodes: &[Node], pinned: &str, prefix: &[EventId]) -> Vec<Vec<Ran>> {
    let ranking: Vec<_> = prefix.iter().map(EventId::to_string).collect();
    let token =
        if prefix.is_empty() { pinned.to_owned() } else { format!("{pinned}:o={}", ranking.join(".")) };
    let (ran, _) = setting.run(nodes, Scheduler::replay(token.parse().expect("a token")));
    let mut runs = Vec::new();
    for (turn, task) in ran.iter().enumerate().skip(prefix.len()) {
        for rival in &task.rivals {
            let longer: Vec<_> = ran[..turn].iter().map(|task| task.name).chain([*rival]).collect();
            runs.extend(every_pick(setting, nodes, pinned, &longer));
        }
    }
    runs.push(ran);
    runs
}

fn orders_of(runs: &[Vec<Ran>]) -> Orders {
    runs.iter().map(|ran| order(ran)).collect()
}

/// Each two or three nodes, in each order in which they stand in one of `orders`.
pub(crate) fn tuples(orders: &Orders, size: usize) -> Orders {
    fn of(order: &[usize], size: usize) -> Vec<Vec<usize>> {
        let Some(rest) = size.checked_sub(1) else { return vec![Vec::new()] };
        let starting_at = |place: usize| {
            of(&order[place + 1..], rest).into_iter().map(move |rest| [vec![order[place]], rest].concat())
        };
        (0..order.len()).flat_map(starting_at).collect()
    }
    orders.iter().flat_map(|order| of(order, size)).collect()
}

/// Whether the two readings of the clock lay further apart than the throttle's interval.
fn throttled(nodes: &[Node], ran: &[Ran]) -> bool {
    let readings: Vec<_> = ran.iter().filter(|task| !task.is_relay && nodes[task.node].reads_clock).collect();
    readings[1].started_at - readings[0].started_at < INTERVAL
}

/// Node's phases, or a long task, can make a run leave its plan. Only then may the search claim less than its goal.
fn keeps_to_plans(setting: Setting, nodes: &[Node]) -> bool {
    !setting.host.is_node() && nodes.iter().all(|node| node.cost == 0)
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_complete_search_has_every_order((setting, nodes) in programs(4), reduces: bool) {
        let setting = Setting { reduces, ..setting };
        let searched = setting.search(&nodes, Coverage::Complete);
        prop_assume!(searched.coverage == Coverage::Complete || keeps_to_plans(setting, &nodes));
        prop_assert_eq!(searched.coverage, Coverage::Complete);
        let mut expected = orders_of(&brute_force(setting, &nodes));
        // The search may also use latencies between the grid's steps.
        for (ran, log) in searched.runs.iter().zip(&searched.logs) {
            if !expected.contains(&order(ran)) {
                let token = log.schedule().to_string();
                let pinned = token.split(":t.").next().unwrap_or(&token);
                expected.extend(orders_of(&every_pick(setting, &nodes, pinned, &[])).take(&order(ran)));
            }
        }
        prop_assert_eq!(searched.orders(), expected);
    }

    #[test]
    #[ignore = "slow"]
    fn claimed_coverage_is_there_when_recounted((setting, nodes) in programs(5)) {
        let all = orders_of(&brute_force(setting, &nodes));
        for (goal, size) in [(Coverage::Pairs, 2), (Coverage::Triples, 3)] {
            let searched = setting.search(&nodes, goal);
            prop_assume!(searched.coverage >= goal || keeps_to_plans(setting, &nodes));
            prop_assert!(searched.coverage >= goal);
            let (expected, found) = (tuples(&all, size), tuples(&searched.orders(), size));
            prop_assert_eq!(&expected - &found, Orders::new(), "{} missed these", goal);
        }
    }

    #[test]
    fn a_throttle_is_tried_from_both_sides_and_never_called_complete((setting, mut nodes) in programs(3)) {
        nodes.iter_mut().rev().take(2).for_each(|node| node.reads_clock = true);
        let searched = setting.search(&nodes, Coverage::Complete);
        prop_assert_ne!(searched.coverage, Coverage::Complete);
        prop_assume!(searched.is_exhausted || keeps_to_plans(setting, &nodes));
        prop_assert_eq!((searched.coverage, searched.is_exhausted), (Coverage::Triples, true));
        let verdicts = |runs: &[Vec<Ran>]| runs.iter().map(|ran| throttled(&nodes, ran)).collect::<BTreeSet<_>>();
        prop_assert!(verdicts(&brute_force(setting, &nodes)).is_subset(&verdicts(&searched.runs)));
    }

    #[test]
    fn the_swap_that_mends_a_planted_race_names_its_two_events((setting, nodes) in programs(5), a in 0..5_usize, b in 0..5_usize) {
        let (a, b) = (a % nodes.len(), b % nodes.len());
        let fails = |ran: &[Ran]| order(ran).iter().find(|node| [a, b].contains(node)) == Some(&a);
        let searched = setting.search(&nodes, Coverage::Pairs);
        let (failing, passing): (Vec<_>, Vec<_>) = searched.runs.iter().zip(&searched.logs).partition(|(ran, _)| fails(ran));
        let others: Vec<Vec<_>> = passing.iter().map(|(_, log)| log.order().collect()).collect();
        let Some((_, log)) = failing.first().filter(|_| !others.is_empty()) else { return Ok(()) };
        for swap in Swap::explaining((*log).clone(), &others) {
            let [(control, control_log), (experiment, experiment_log)] =
                [&swap.control, &swap.experiment].map(|plan| setting.run(&nodes, Scheduler::probe(plan.clone())));
            if fails(&control) && !fails(&experiment) && swap.is_all_that_parts(&control_log.unwrap(), &experiment_log.unwrap()) {
                let leads_to = |name, node| {
                    let mut causes = std::iter::successors(Some(node), |node: &usize| nodes[*node].parent);
                    causes.any(|cause| control.iter().any(|task| task.name == name && task.node == cause))
                };
                let named = [swap.first, swap.second];
                prop_assert!(named.iter().any(|name| leads_to(*name, a) || leads_to(*name, b)));
            }
        }
    }
}
