//! What holds on every host, under any priority, in every order that the search tries.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use tickscope_core::TaskSource::{DomManipulation, Idle, Message, Timer, UserInteraction};
use tickscope_core::{Host, Scheduler, Search, SearchSettings, TaskSource};

use crate::model::{self, Node, Ran, Setting, ms};

const SOURCES: [TaskSource; 5] = [UserInteraction, Message, Timer, DomManipulation, Idle];

fn programs(sources: &'static [TaskSource]) -> impl Strategy<Value = Vec<Node>> {
    let parts = (
        any::<Option<usize>>(),
        select(sources),
        select(&[0, 0, 1, 3, 10, 50][..]),
        select(&[0, 0, 0, 2, 30][..]),
    );
    let node = parts.prop_map(|(parent, source, delay, cost)| {
        let delay = if source == Timer { delay } else { 0 };
        Node { parent, cost, ..Node::new(source, delay, delay) }
    });
    prop::collection::vec(node, 1..14).prop_map(model::as_tree)
}

/// The default order, and the first few others.
fn runs(nodes: &[Node], host: Host, preferred: &[TaskSource]) -> Vec<Vec<Ran>> {
    let mut search = Search::new(SearchSettings::default());
    let mut runs = Vec::new();
    for _ in 0..3 {
        for plan in search.next_batch(6) {
            let (ran, log) =
                Setting { host, preferred, ..Setting::default() }.run(nodes, Scheduler::probe(plan.clone()));
            search.record(&plan, log);
            runs.push(ran);
        }
    }
    runs
}

fn check(nodes: &[Node], host: Host, ran: &[Ran]) -> Result<(), TestCaseError> {
    prop_assert_eq!(ran.len(), nodes.len(), "every task runs");
    prop_assert!(ran.is_sorted_by_key(|task| task.started_at), "time never goes back");
    for (index, task) in ran.iter().enumerate() {
        let node = &nodes[task.node];
        prop_assert!(task.started_at >= task.queued_at + ms(node.delay.0), "no timer is early");
        let is_passed_over = |later: &&Ran| {
            let other = &nodes[later.node];
            // Node keeps a list of timers for each delay, and orders only those within one.
            let is_ordered = other.delay == node.delay || other.delay < node.delay && host != Host::Node;
            other.source == node.source && later.number < task.number && is_ordered
        };
        prop_assert!(ran[index..].iter().find(is_passed_over).is_none(), "each source is FIFO: {ran:?}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn browsers_keep_the_standards_order(
        nodes in programs(&SOURCES),
        host in select(&[Host::Chromium, Host::Firefox][..]),
        preferred in subsequence(&SOURCES[..], 0..4).prop_shuffle(),
    ) {
        runs(&nodes, host, &preferred).iter().try_for_each(|ran| check(&nodes, host, ran))?;
    }

    #[test]
    fn node_keeps_each_phase_in_order(nodes in programs(&[Timer, TaskSource::Immediate, Message])) {
        runs(&nodes, Host::Node, &[]).iter().try_for_each(|ran| check(&nodes, Host::Node, ran))?;
    }
}

#[test]
fn a_preferred_source_starves_no_other() {
    let task = |parent, source| Node { parent, ..Node::new(source, 0, 0) };
    let messages = (0..300_usize).map(|index| task(index.checked_sub(1), Message));
    let nodes: Vec<_> = messages.chain([task(None, Timer)]).collect();
    let (ran, _) =
        Setting { preferred: &[Message, Timer], ..Setting::default() }.run(&nodes, Scheduler::default());
    assert_eq!(ran.iter().position(|task| task.node == 300), Some(100));
}

#[test]
fn a_posted_task_with_a_delay_cannot_overtake_one_without() {
    let nodes = [Node::new(TaskSource::Scheduler, 3, 3), Node::new(TaskSource::Scheduler, 0, 0)];
    let orders: Vec<_> = runs(&nodes, Host::Chromium, &[]).iter().map(|ran| model::order(ran)).collect();
    assert_eq!(orders, [[1, 0]]);
}
