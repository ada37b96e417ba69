//! A program as a tree of tasks, each of which queues its children.

use std::rc::Rc;
use std::time::Duration;

use tickscope_core::{Clock, DelayRange, EventLoop, Host, Next, RunLog, Scheduler, TaskSource, TaskSpec};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// An earlier node, or none if the script queues it.
    pub(crate) parent: Option<usize>,
    pub(crate) source: TaskSource,
    /// The least and the most milliseconds until it is due.
    pub(crate) delay: (u64, u64),
    pub(crate) cost: u64,
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) node: usize,
    /// How many tasks were queued before it.
    pub(crate) number: u64,
    pub(crate) queued_at: Duration,
    pub(crate) started_at: Duration,
}

pub(crate) fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Makes each node's `parent`, which may be any number, point at an earlier node or at none.
pub(crate) fn as_tree(mut nodes: Vec<Node>) -> Vec<Node> {
    for (index, node) in nodes.iter_mut().enumerate() {
        node.parent = node.parent.and_then(|parent| parent.checked_rem(index));
    }
    nodes
}

pub(crate) fn run(
    nodes: &[Node],
    host: Host,
    preferred: &[TaskSource],
    scheduler: Scheduler,
) -> (Vec<Ran>, Option<RunLog>) {
    let clock = Rc::new(Clock::default());
    let mut tasks = EventLoop::new(host, preferred.to_vec(), clock.clone(), scheduler);
    let queue_children = |tasks: &mut EventLoop<usize>, parent| {
        for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.parent == parent) {
            let range = DelayRange::new(ms(node.delay.0), ms(node.delay.1));
            let due = tasks.free_moment(tasks.now(), range, range.middle());
            tasks.queue_at(TaskSpec::new(node.source), due, index);
        }
    };
    queue_children(&mut tasks, None);
    let mut ran = Vec::new();
    while let Next::Run(turn) = tasks.next(Duration::MAX, false).expect("a schedule that fits") {
        let node = turn.task.work;
        ran.push(Ran {
            node,
            number: turn.task.id.0,
            queued_at: turn.task.queued_at,
            started_at: clock.now(),
        });
        queue_children(&mut tasks, Some(node));
        clock.spend(ms(nodes[node].cost));
    }
    tasks.scheduler().finish().expect("a schedule that is used up");
    (ran, tasks.scheduler().take_log())
}
