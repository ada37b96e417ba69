//! Independent waits ran one after another.

mod effects;
mod sequence;

use self::sequence::{Member, sequences};
use crate::Finding;
use crate::findings::code::Code;
use crate::findings::history::{History, Wait};
use crate::findings::words::ms;

/// More than a clamped 0 ms timer takes.
const WORTH_SAVING_MS: f64 = 5.0;

pub(super) fn check<'a>(code: &'a Code<'a>, history: &History<'a>) -> Vec<Finding> {
    let find = |members: Vec<Member<'a>>| {
        let mut starts = history.waits_under(&members[0].node.extent()).into_iter();
        starts.find_map(|start| measure(history, &members, start))
    };
    code.nodes().flat_map(sequences).filter_map(find).collect()
}

/// Follows one call through `members`, and works out when each would have ended had it started at once.
fn measure<'a>(history: &History<'a>, members: &[Member<'a>], start: &Wait<'a>) -> Option<Finding> {
    let waits = std::iter::successors(Some(start), |wait| history.waits.get(&wait.next?));
    let (mut took, mut soonest_ends) = (Vec::new(), Vec::<f64>::new());
    for (member, wait) in members.iter().zip(waits) {
        let is_this_await = wait.is_await() && wait.began.frames.first()?.site == member.node.site();
        let Some(time) = time_of_own_work(history, wait).filter(|_| is_this_await) else { break };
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
    let message = format!(
        "{} independent waits ran one after another: `Promise.all` would save {}, taking {} in place of {}",
        involved.len(),
        ms(serial - together),
        ms(together),
        ms(serial),
    );
    let help = "start them together: `const [a, b] = await Promise.all([first(), second()])`";
    let labels =
        involved.iter().map(|index| members[*index].node.label(format!("then {} here", ms(took[*index]))));
    let finding = Finding::new(members[*involved.first()?].node.site(), message, help);
    Some(finding.with_related(labels).in_step(Some(start.began.step)))
}

/// How long `wait` took, unless it was for input, a frame, or work that was already under way.
fn time_of_own_work<'a>(history: &History<'a>, wait: &Wait<'a>) -> Option<f64> {
    let (began, resumed) = (wait.began.step, wait.resumed?);
    let time = resumed.time_ms - wait.began.action.time_ms;
    let mut causes = history.causes(resumed);
    let stop = causes.find(|step| {
        step.id <= began.id
            || step.source.as_deref().is_some_and(|it| !matches!(it, "timer" | "network" | "io"))
    });
    (time < 1.0 || stop?.id == began.id).then_some(time)
}
