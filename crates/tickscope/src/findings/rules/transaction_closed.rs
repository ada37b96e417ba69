//! An IndexedDB transaction committed by itself while the program waited for something else.

use crate::Finding;
use crate::findings::code::Code;
use crate::findings::words::ms;
use crate::trace::{Effect, Index};

const HELP: &str =
    "await only its own requests inside a transaction; fetch or wait first, or begin another afterwards";

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let findings = index.acts().filter_map(|act| {
        let Effect::LateUse { began_at } = &act.action.effect else { return None };
        let message = format!(
            "this uses a transaction at {}, when it is no longer active: one commits by itself once its requests are done",
            ms(act.action.time_ms)
        );
        let waited_at = act.step.user_site.as_ref().or(act.step.site.as_ref());
        let finding = Finding::new(act.site()?.clone(), message, HELP)
            .with_related(began_at.as_ref().and_then(|site| code.label(site, "the transaction began here")))
            .with_related(waited_at.and_then(|site| code.label(site, "the program waited here")));
        Some(finding.in_step(Some(act.step)))
    });
    findings.collect()
}
