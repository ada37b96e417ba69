//! A program as a tree of tasks, each of which queues its children.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use tickscope_core::{
    AgentId, Clock, Coverage, DEFAULT_JITTER, DelayRange, EventId, Host, Next, RunLog, Scheduler, Search,
    SearchSettings, TaskSource, TaskSpec, Wait, World,
};

/// What a body takes to follow its headers.
const RELAY_LAG: Duration = Duration::from_micros(200);

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// An earlier node, or none if the script queues it.
    pub(crate) parent: Option<usize>,
    pub(crate) source: TaskSource,
    /// The least and the most milliseconds until it is due.
    pub(crate) delay: (u64, u64),
    pub(crate) cost: u64,
    /// It comes in two tasks, of which the first does nothing but queue the second.
    pub(crate) is_relayed: bool,
    pub(crate) reads_clock: bool,
    pub(crate) is_on_worker: bool,
}

impl Node {
    pub(crate) fn new(source: TaskSource, low: u64, high: u64) -> Self {
        let delay = (low, high);
        Self {
            parent: None,
            source,
            delay,
            cost: 0,
            is_relayed: false,
            reads_clock: false,
            is_on_worker: false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) node: usize,
    pub(crate) is_relay: bool,
    pub(crate) name: EventId,
    /// The tasks that could have run in its place.
    pub(crate) rivals: Vec<EventId>,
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

/// The nodes as they ran.
pub(crate) fn order(ran: &[Ran]) -> Vec<usize> {
    ran.iter().filter(|task| !task.is_relay).map(|task| task.node).collect()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting<'a> {
    pub(crate) host: Host,
    pub(crate) preferred: &'a [TaskSource],
    pub(crate) jitter: Duration,
    pub(crate) stall: Duration,
    pub(crate) adds_lateness: bool,
    /// Whether the search is told of relays.
    pub(crate) reduces: bool,
    pub(crate) shard: Option<(usize, usize)>,
}

impl Default for Setting<'_> {
    fn default() -> Self {
        Self {
            host: Host::Chromium,
            preferred: &[],
            jitter: DEFAULT_JITTER,
            stall: Duration::ZERO,
            adds_lateness: true,
            reduces: true,
            shard: None,
        }
    }
}

pub(crate) struct Searched {
    pub(crate) runs: Vec<Vec<Ran>>,
    pub(crate) logs: Vec<Rc<RunLog>>,
    pub(crate) coverage: Coverage,
    pub(crate) is_exhausted: bool,
}

impl Searched {
    pub(crate) fn orders(&self) -> BTreeSet<Vec<usize>> {
        self.runs.iter().map(|ran| order(ran)).collect()
    }
}

impl Setting<'_> {
    pub(crate) fn run(self, nodes: &[Node], scheduler: Scheduler) -> (Vec<Ran>, Option<Rc<RunLog>>) {
        let clock = Rc::new(Clock::default());
        let mut world = World::new(self.host, self.preferred.to_vec(), clock.clone(), scheduler);
        let agents = [AgentId::MAIN, world.add_agent(world.host())];
        let queue_children = |world: &mut World<(usize, bool)>, parent| {
            for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.parent == parent) {
                let due = world
                    .after(world.now(), Wait::stated(DelayRange::new(ms(node.delay.0), ms(node.delay.1))));
                let agent = agents[usize::from(node.is_on_worker)];
                world.queue_on(agent, TaskSpec::new(node.source), due, (index, node.is_relayed));
            }
        };
        queue_children(&mut world, None);
        let mut ran = Vec::new();
        while let Next::Run(turn) = world.next(Duration::MAX, true).expect("a schedule that fits") {
            let (task, (node, is_relay)) = (&turn.task, turn.task.work);
            let rivals = turn.rivals.iter().filter_map(|id| Some(world.task(*id)?.name)).collect();
            let (name, number, queued_at) = (task.name, task.id.0, task.queued_at);
            ran.push(Ran { node, is_relay, name, rivals, number, queued_at, started_at: clock.now() });
            if is_relay {
                world.queue(TaskSpec::new(TaskSource::Network), RELAY_LAG, (node, false));
                self.reduces.then(|| world.scheduler().note_relay());
                continue;
            }
            nodes[node].reads_clock.then(|| world.observe_clock());
            queue_children(&mut world, Some(node));
            clock.spend(ms(nodes[node].cost));
        }
        world.scheduler().finish().expect("a schedule that is used up");
        (ran, world.scheduler().take_log().map(Rc::new))
    }

    /// Searches until `goal` is claimed, or nothing is left. Each order's token must replay it.
    pub(crate) fn search(self, nodes: &[Node], goal: Coverage) -> Searched {
        let mut search = Search::new(SearchSettings {
            jitter: self.jitter,
            stall: Some(self.stall),
            adds_lateness: self.adds_lateness,
            systematic: 20,
            seed: 0,
            shard: self.shard,
        });
        let (mut runs, mut logs) = (Vec::new(), Vec::new());
        while search.coverage() < goal
            && let plans = search.next_batch(usize::MAX)
            && !plans.is_empty()
        {
            assert!(runs.len() < 2_000, "the search goes on and on");
            for plan in plans {
                let (ran, log) = self.run(nodes, Scheduler::probe(plan.clone()));
                let token = log.as_ref().expect("a probe's log").schedule().to_string();
                let (replayed, _) = self.run(nodes, Scheduler::replay(token.parse().expect("a token")));
                assert_eq!(order(&replayed), order(&ran), "{token}");
                search.record(&plan, log.clone());
                runs.push(ran);
                logs.extend(log);
            }
        }
        Searched { runs, logs, coverage: search.coverage(), is_exhausted: search.is_exhausted() }
    }
}
