//! What a verdict takes for granted, in words.

use std::time::Duration;

use tickscope_core::{Assumptions, WaitKind};

use super::settle::{QUIET, QUIET_BUT_FOR_NUMBERS};

fn ms(time: Duration) -> String {
    format!("{} ms", (time.as_secs_f64() * 10_000.0).round() / 10.0)
}

pub(super) fn assumptions(assumed: &Assumptions, jitter: Duration) -> Vec<String> {
    let mut all = vec![
        format!("tasks are at most {} late (--jitter widens that)", ms(jitter)),
        match assumed.stall {
            Duration::ZERO => "the thread never stalls (--stall lets it)".to_owned(),
            stall => format!("the thread stalls at most once, for up to {} (--stall widens that)", ms(stall)),
        },
        "code takes no time unless it waits on the clock (the scenario's [cost] gives it some)".to_owned(),
    ];
    if assumed.fixed_requests > 0 {
        all.push("requests with no latency range take a fixed time, so they didn't race (--latency gives them one)".to_owned());
    }
    all.extend(assumed.longest.iter().filter_map(|(kind, longest)| bound(*kind, &ms(*longest))));
    if assumed.reads_clock {
        all.push("the program reads the clock, and only some readings were tried, such as the nearest and the farthest".to_owned());
    }
    if assumed.draws_random {
        all.push(
            "the program draws random numbers, and only some seeds were tried (--seed gives others)"
                .to_owned(),
        );
    }
    all
}

/// For a search in which a run was ended because its page had settled.
pub(super) fn settling() -> String {
    format!(
        "the page never stops working, so a run ends once the steps are done and nothing has changed for {} s, or only \
         numbers for {} s (--until sets another end)",
        QUIET.as_secs(),
        QUIET_BUT_FOR_NUMBERS.as_secs()
    )
}

fn bound(kind: WaitKind, longest: &str) -> Option<String> {
    let (what, widen) = match kind {
        WaitKind::Stated => {
            return Some("latencies and inputs stay in the ranges that were given".to_owned());
        }
        WaitKind::Frame => ("a frame comes", "--jitter adds to that"),
        // `Frame` has the same bound, and comes first.
        WaitKind::SecondFrame => return None,
        WaitKind::Idle => ("an idle period begins", "--jitter adds to that"),
        WaitKind::StartUp => ("Node's loop starts", "--jitter adds to that"),
        WaitKind::Load => ("a script or module loads", "--jitter adds to that"),
        WaitKind::Parser => ("the parser goes on", "--jitter adds to that"),
        WaitKind::Press => ("a press is released", "`hold` in the scenario widens that"),
        WaitKind::Worker => ("a worker starts", "--jitter adds to that"),
        WaitKind::Io => ("each job of the thread pool, such as a read, ends", "--jitter adds to that"),
        WaitKind::Blob => ("a blob is read", "--jitter adds to that"),
        WaitKind::Browser => {
            ("a lock, a broadcast or a step through the history comes", "--jitter adds to that")
        }
        WaitKind::Socket => ("a connection, or a write to a socket, arrives", "--jitter adds to that"),
        WaitKind::Platform => ("the host's other work ends", "--jitter adds to that"),
    };
    Some(format!("{what} within {longest} ({widen})"))
}
