//! A rejection had no handler in time.

use std::collections::BTreeMap;

use crate::findings::code::Code;
use crate::findings::words::{clip, ms};
use crate::trace::{Act, Effect, Index, Site};
use crate::{Finding, say};

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let (mut rejected, mut handled) = (BTreeMap::new(), BTreeMap::new());
    for act in index.acts() {
        match act.action.effect {
            Effect::Reject { rejection } => rejected.insert(rejection, act),
            Effect::Handle { rejection } => handled.insert(rejection, act),
            _ => None,
        };
    }
    let mut by_site = BTreeMap::<&Site, (Finding, usize)>::new();
    for act in index.acts() {
        let Effect::Unhandled { rejection, reason, thrown_at } = &act.action.effect else { continue };
        let Some(&rejected) = rejected.get(rejection) else { continue };
        let thrown_at = thrown_at.as_ref().filter(|site| code.file_of(site).is_some());
        let Some(site) = thrown_at.or(rejected.site()) else { continue };
        let first = || (describe(code, site, reason, rejected, handled.get(rejection).copied()), 0);
        by_site.entry(site).or_insert_with(first).1 += 1;
    }
    by_site.into_values().map(|(finding, times)| finding.times(code, times)).collect()
}

fn describe(code: &Code<'_>, site: &Site, reason: &str, rejected: Act<'_>, late: Option<Act<'_>>) -> Finding {
    let (time, reason) = (ms(rejected.action.time_ms), clip(reason));
    let (message, help) = match late {
        Some(late) => (
            say!(code, "unhandled-rejection-late", time, reason, handled = ms(late.action.time_ms)),
            say!(code, "unhandled-rejection-late-help"),
        ),
        None => (say!(code, "unhandled-rejection", time, reason), say!(code, "unhandled-rejection-help")),
    };
    let lost_at = rejected.site().filter(|it| (&it.file, it.line) != (&site.file, site.line));
    let caller = rejected.frames.get(1..).and_then(<[_]>::last);
    Finding::new(site.clone(), message, help)
        .with_related(lost_at.and_then(|it| code.label(it, say!(code, "unhandled-rejection-lost"))))
        .with_related(caller.and_then(|it| code.label(&it.site, say!(code, "unhandled-rejection-caller"))))
        .with_related(
            late.and_then(|late| code.label(late.site()?, say!(code, "unhandled-rejection-handler"))),
        )
        .in_step(Some(rejected.step))
}
