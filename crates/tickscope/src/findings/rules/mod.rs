//! One module for each rule. `docs/rules.md` describes them.

mod async_executor;
mod async_for_each;
mod forgotten_return;
mod long_task;
mod microtask_starvation;
mod nested_then;
mod never_painted;
mod never_settles;
mod promise_wrap;
mod serial_awaits;
mod transaction_closed;
mod unhandled_rejection;

use super::code::Code;
use super::{Finding, silence};
use crate::trace::{Index, Site, Step, Trace};
use crate::{Label, Language, say};

type Check = for<'a> fn(&'a Code<'a>, &Index<'a>) -> Vec<Finding>;

const RULES: [(&str, Check); 12] = [
    ("unhandled-rejection", unhandled_rejection::check),
    ("never-settles", never_settles::check),
    ("microtask-starvation", microtask_starvation::check),
    ("long-task", long_task::check),
    ("never-painted", never_painted::check),
    ("transaction-closed", transaction_closed::check),
    ("forgotten-return", forgotten_return::check),
    ("async-for-each", async_for_each::check),
    ("async-executor", async_executor::check),
    ("promise-wrap", promise_wrap::check),
    ("nested-then", nested_then::check),
    ("serial-awaits", serial_awaits::check),
];

/// What all the rules find, in source order. A rule reports a place once.
pub(super) fn check(trace: &Trace, language: Language) -> Vec<Finding> {
    let arena = oxc::allocator::Allocator::default();
    let code = Code::parse(&trace.files, language, &arena);
    let index = Index::new(trace);
    let mut findings = Vec::new();
    for (rule, check) in RULES {
        findings.extend(check(&code, &index).into_iter().map(|found| Finding { rule: rule.into(), ..found }));
    }
    findings.sort_by(|a, b| a.site.cmp(&b.site));
    findings.dedup_by(|a, b| a.site == b.site && a.rule == b.rule);
    findings.retain(|finding| code.file_of(&finding.site).is_some() && !silence::is_silenced(finding, &code));
    findings
}

impl Finding {
    /// A finding whose rule [`check`] fills in.
    fn new(site: Site, message: String, help: String) -> Self {
        Self { rule: String::new(), message, site, help, related: Vec::new(), step: None }
    }

    fn with_related(mut self, labels: impl IntoIterator<Item = Label>) -> Self {
        for label in labels {
            if label.site != self.site && !self.related.iter().any(|known| known.site == label.site) {
                self.related.push(label);
            }
        }
        self
    }

    fn in_step(self, step: Option<&Step>) -> Self {
        Self { step: step.map(|step| step.id), ..self }
    }

    /// Says how often the same thing happened, if more than once.
    fn times(mut self, code: &Code, times: usize) -> Self {
        if times > 1 {
            self.message = say!(code, "repeated", message = self.message, times);
        }
        self
    }
}
