//! An IndexedDB transaction committed by itself while the program waited for something else.

use crate::findings::code::Code;
use crate::findings::words::ms;
use crate::trace::{Effect, Index};
use crate::{Finding, say};

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let findings = index.acts().filter_map(|act| {
        let Effect::LateUse { began_at } = &act.action.effect else { return None };
        let message = say!(code, "transaction-closed", time = ms(act.action.time_ms));
        let waited_at = act.step.user_site.as_ref().or(act.step.site.as_ref());
        let finding = Finding::new(act.site()?.clone(), message, say!(code, "transaction-closed-help"))
            .with_related(
                began_at.as_ref().and_then(|site| code.label(site, say!(code, "transaction-closed-began"))),
            )
            .with_related(
                waited_at.and_then(|site| code.label(site, say!(code, "transaction-closed-waited"))),
            );
        Some(finding.in_step(Some(act.step)))
    });
    findings.collect()
}
