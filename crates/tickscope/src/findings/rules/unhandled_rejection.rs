//! A rejection had no handler in time.

use std::collections::BTreeMap;

use crate::Finding;
use crate::findings::code::Code;
use crate::findings::history::{Deed, History};
use crate::findings::words::{clip, ms};
use crate::trace::{Effect, Site};

pub(super) fn check<'a>(code: &'a Code<'a>, history: &History<'a>) -> Vec<Finding> {
    let (mut rejected, mut handled) = (BTreeMap::new(), BTreeMap::new());
    for deed in history.deeds() {
        match deed.action.effect {
            Effect::Reject { rejection } => rejected.insert(rejection, deed),
            Effect::Handle { rejection } => handled.insert(rejection, deed),
            _ => None,
        };
    }
    let mut by_site = BTreeMap::<&Site, (Finding, usize)>::new();
    for deed in history.deeds() {
        let Effect::Unhandled { rejection, reason, thrown_at } = &deed.action.effect else { continue };
        let Some(&rejected) = rejected.get(rejection) else { continue };
        let thrown_at = thrown_at.as_ref().filter(|site| code.file_of(site).is_some());
        let Some(site) = thrown_at.or(rejected.site()) else { continue };
        let first = || (describe(code, site, reason, rejected, handled.get(rejection).copied()), 0);
        by_site.entry(site).or_insert_with(first).1 += 1;
    }
    by_site.into_values().map(|(finding, times)| finding.times(times)).collect()
}

fn describe(
    code: &Code<'_>,
    site: &Site,
    reason: &str,
    rejected: Deed<'_>,
    late: Option<Deed<'_>>,
) -> Finding {
    let what = format!("a promise was rejected at {} with `{}`", ms(rejected.action.time_ms), clip(reason));
    let (message, help) = match late {
        Some(late) => (
            format!("{what}, and its handler came too late, at {}", ms(late.action.time_ms)),
            "add the handler as soon as the promise exists; wait for several at once with `Promise.all` or `allSettled`",
        ),
        None => (
            format!("{what}, and nothing handled it"),
            "end the chain with `.catch(…)`, or `await` the promise inside `try`",
        ),
    };
    let lost_at = rejected
        .site()
        .filter(|it| (&it.file, it.line) != (&site.file, site.line) && (it.line, it.column) != (1, 1));
    let caller = rejected.frames.get(1..).and_then(<[_]>::last);
    Finding::new(site.clone(), message, help)
        .with_related(lost_at.and_then(|it| code.label(it, "the rejection got as far as here")))
        .with_related(caller.and_then(|it| code.label(&it.site, "during this call")))
        .with_related(late.and_then(|late| code.label(late.site()?, "the late handler")))
        .in_step(Some(rejected.step))
}
