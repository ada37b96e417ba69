//! Two agents in one world.

use tickscope_core::TaskSource::{Message, Network, Timer};
use tickscope_core::{Coverage, Scheduler};

use crate::model::{Node, Setting};

fn on_worker(node: Node) -> Node {
    Node { is_on_worker: true, ..node }
}

/// Each node that ran, with its start in whole milliseconds.
fn starts(nodes: &[Node]) -> Vec<(usize, u128)> {
    let (ran, _) = Setting::default().run(nodes, Scheduler::default());
    ran.iter().map(|task| (task.node, task.started_at.as_millis())).collect()
}

#[test]
fn a_long_task_holds_up_only_its_own_agent() {
    let nodes = [
        on_worker(Node { cost: 500, ..Node::new(Message, 0, 0) }),
        on_worker(Node::new(Timer, 10, 10)),
        Node::new(Timer, 20, 20),
        Node::new(Timer, 700, 700),
    ];
    assert_eq!(starts(&nodes), [(0, 0), (2, 20), (1, 500), (3, 700)]);
}

#[test]
fn a_message_arrives_at_its_senders_time_or_when_its_receiver_is_free() {
    let nodes = [
        on_worker(Node { cost: 500, ..Node::new(Message, 0, 0) }),
        on_worker(Node::new(Message, 0, 0)),
        Node { parent: Some(1), ..Node::new(Message, 0, 0) },
        Node::new(Timer, 100, 100),
        on_worker(Node { parent: Some(3), ..Node::new(Message, 0, 0) }),
    ];
    assert_eq!(starts(&nodes), [(0, 0), (3, 100), (1, 500), (2, 500), (4, 500)]);
}

#[test]
fn the_search_races_a_response_against_a_busy_worker() {
    let nodes = [
        on_worker(Node { cost: 100, ..Node::new(Message, 0, 0) }),
        on_worker(Node::new(Message, 0, 0)),
        Node::new(Network, 50, 300),
        Node::new(Timer, 20, 20),
    ];
    let searched = Setting::default().search(&nodes, Coverage::Complete);
    assert_eq!(searched.coverage, Coverage::Complete);
    assert_eq!(searched.orders(), [vec![0, 3, 1, 2], vec![0, 3, 2, 1]].into());
}
