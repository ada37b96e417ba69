//! What a page has printed, how it has failed, and how it stands.

use anyhow::Result;
use serde::Deserialize;
use tickscope::explore::Ending;
use tickscope::{Error, ErrorKind, Limit};

use crate::page::Page;
use crate::print::{Call, Console, Print, Value};
use crate::source_maps::SourceMaps;

/// What a run in a browser came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// One for each call of the console that wrote something.
    pub prints: Vec<Print>,
    /// Worded as the simulator words them.
    pub failures: Vec<Error>,
    /// How the page stands.
    pub ending: Ending,
    /// The body's own text.
    pub(crate) body: String,
    /// CSS changes the case of some of the text.
    pub(crate) is_recased: bool,
}

/// What the probe has reported so far.
#[derive(PartialEq)]
pub(crate) struct PageSnapshot {
    pub(crate) records: Vec<Record>,
    pub(crate) body: String,
    pub(crate) ending: Ending,
    pub(crate) is_recased: bool,
}

#[derive(PartialEq, Deserialize)]
pub(crate) struct Record {
    /// The real time, in milliseconds.
    pub(crate) at: f64,
    #[serde(flatten)]
    content: Content,
}

#[derive(PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Content {
    Call(Call),
    Assertion {
        values: Vec<Value>,
        stack: String,
    },
    Uncaught(Thrown),
    Rejection(Thrown),
    /// The page printed more than is kept.
    Overflow,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Thrown {
    value: Value,
    /// It is an object, and no error.
    is_inspected: bool,
    stack: String,
}

impl PageSnapshot {
    pub(crate) fn calls(&self) -> impl Iterator<Item = &Call> {
        self.records.iter().filter_map(|record| match &record.content {
            Content::Call(call) => Some(call),
            _ => None,
        })
    }
}

impl Page<'_> {
    /// `failed_step` comes after what was thrown, and before the scenario's assertions.
    pub(crate) fn output(&self, failed_step: Option<Error>, maps: &mut SourceMaps<'_>) -> Result<Output> {
        let PageSnapshot { records, body, ending, is_recased } = self.snapshot()?;
        let (mut prints, mut failures) = (Vec::new(), Vec::new());
        let mut console = Console::default();
        for record in records {
            let (kind, message, stack) = match record.content {
                Content::Call(call) => {
                    prints.extend(console.call(&call)?);
                    continue;
                }
                Content::Overflow => {
                    let message = "the page made over 100,000 calls of the console";
                    return Err(Error::new(ErrorKind::Limit(Limit::Memory), message).into());
                }
                Content::Assertion { values, stack } => {
                    (ErrorKind::Assertion, console.assertion(&values)?, stack)
                }
                Content::Uncaught(thrown) => (
                    ErrorKind::Uncaught,
                    format!("Uncaught {}", thrown.describe(&mut console)?),
                    thrown.stack,
                ),
                Content::Rejection(thrown) => {
                    let message = format!("Uncaught (in promise) {}", thrown.describe(&mut console)?);
                    (ErrorKind::UnhandledRejection, message, thrown.stack)
                }
            };
            failures.push(Error::new(kind, message).with_label(maps.label_of_stack(&stack)));
        }
        self.check_that_it_ran(&failures)?;
        failures.extend(self.site.back_end_failures()?);
        failures.extend(failed_step);
        failures.extend(self.false_assertions()?);
        Ok(Output { prints, failures, ending, body, is_recased })
    }

    /// The simulator runs source that a browser can't. That is no failure of the program's.
    fn check_that_it_ran(&self, failures: &[Error]) -> Result<(), Error> {
        let bare_import =
            failures.iter().find(|it| it.message.contains("Failed to resolve module specifier"));
        let message = match (self.site.findings().unbuilt, bare_import) {
            (Some(file), _) => format!("a browser can't run {file} as it is"),
            (_, Some(failure)) => format!("a browser can't import packages by name: {}", failure.message),
            _ => return Ok(()),
        };
        let help =
            "build the app and name the folder that the build writes, such as dist/, or name its dev server";
        Err(Error::new(ErrorKind::Load, message).with_help(help))
    }
}

impl Thrown {
    fn describe(&self, console: &mut Console) -> Result<String, Error> {
        if !self.is_inspected {
            return Ok(self.value.text.clone());
        }
        let prints = console.call(&Call { method: "log".to_owned(), values: vec![self.value.clone()] })?;
        Ok(prints.iter().map(|print| print.text.trim()).collect())
    }
}
