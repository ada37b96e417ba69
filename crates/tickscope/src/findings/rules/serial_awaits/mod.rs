//! Independent waits ran one after another.

mod effects;
mod sequence;

use self::sequence::{Member, sequences};
use crate::TaskSource;
use crate::findings::code::Code;
use crate::findings::words::ms;
use crate::trace::{Index, Queue, StepKind, Via, Wait};
use crate::{Finding, say};

/// More than a clamped 0 ms timer takes.
const WORTH_SAVING_MS: f64 = 5.0;

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let find = |members: Vec<Member<'a>>| {
        let mut starts = index.waits_under(&members[0].node.extent()).into_iter();
        starts.find_map(|start| measure(code, index, &members, start))
    };
    code.nodes().flat_map(sequences).filter_map(find).collect()
}

/// Follows one call through `members`, and works out when each would have ended had it started at once.
fn measure<'a>(code: &Code, index: &Index<'a>, members: &[Member<'a>], start: &Wait<'a>) -> Option<Finding> {
    let waits = index.waits_from(start);
    let (mut took, mut soonest_ends) = (Vec::new(), Vec::<f64>::new());
    for (member, wait) in members.iter().zip(waits) {
        let is_this_await = wait.via == Via::Await && wait.began.frames.first()?.site == member.node.site();
        let Some(time) = time_of_own_work(index, wait).filter(|_| is_this_await) else { break };
        soonest_ends.push(member.needs.iter().map(|need| soonest_ends[*need]).fold(0.0, f64::max) + time);
        took.push(time);
    }
    let (serial, together) =
        (took.iter().sum::<f64>().round(), soonest_ends.iter().copied().fold(0.0, f64::max).round());
    if serial - together < WORTH_SAVING_MS {
        return None;
    }
    let slow = || (0..took.len()).filter(|index| took[*index] >= 1.0);
    let is_apart = |a: usize, b: usize| a != b && !members[a.max(b)].needs.contains(&a.min(b));
    let involved: Vec<_> = slow().filter(|a| slow().any(|b| is_apart(*a, b))).collect();
    let [saved, together, serial] = [serial - together, together, serial].map(ms);
    let message = say!(code, "serial-awaits", count = involved.len(), saved, together, serial);
    let help = say!(code, "serial-awaits-help");
    let labels = involved
        .iter()
        .map(|at| members[*at].node.label(say!(code, "serial-awaits-label", time = ms(took[*at]))));
    let finding = Finding::new(members[*involved.first()?].node.site(), message, help);
    Some(finding.with_related(labels).in_step(Some(start.began.step)))
}

/// How long `wait` took, unless it was for input, a frame, or work that was already under way.
fn time_of_own_work<'a>(index: &Index<'a>, wait: &Wait<'a>) -> Option<f64> {
    let (began, resumed) = (wait.began.step, wait.resumed?);
    let time = resumed.time_ms - wait.began.action.time_ms;
    let mut causes = index.causes(resumed);
    let stop = causes.find(|step| {
        step.id <= began.id
            || step.kind == StepKind::Task
                && !matches!(
                    step.queue(),
                    Queue::Task(TaskSource::Timer | TaskSource::Network | TaskSource::Io)
                )
    });
    (time < 1.0 || stop?.id == began.id).then_some(time)
}
