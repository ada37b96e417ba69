//! The playground's questions and answers, which `tickscope play` and the WebAssembly build share. The page is in the
//! crate's `playground/`, and `playground/protocol.d.ts` describes the JSON.

mod drawing;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Value, json};
use tickscope::explore::{Explorer, Report};
use tickscope::trace::{Effect, Site};
use tickscope::{Error, Host, Language, Schedule, Stop, Stream, Trace};

use crate::Explanation;
use crate::run::Run;

static PLAYGROUND: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/playground");
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

/// Short enough to wait for.
const SEARCH_RUNS: usize = 300;
const SEARCH_TIME: std::time::Duration = std::time::Duration::from_secs(4);

/// The name that places in the scenario have.
pub const SCENARIO_NAME: &str = "scenario.toml";

/// A program, and what the reader wants to know of it.
#[derive(Debug, Deserialize)]
pub struct Question {
    wants: Wants,
    /// The program's name, whose extension gives its language.
    pub name: String,
    /// Its source.
    pub text: String,
    /// TOML.
    pub scenario: String,
    /// Whose scheduling.
    pub host: Host,
    /// That of the findings and the page.
    pub language: Language,
    schedule: Option<Schedule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wants {
    Page,
    Quiz,
    Lines,
    Orders,
    Drawing,
}

/// What runs a question's program.
pub trait Engine {
    /// One order, with its findings.
    fn trace(&self, schedule: Option<&Schedule>) -> Result<Trace, Error>;
    /// The other orders.
    fn search(&self, explorer: &Explorer) -> Result<Report, Error>;
}

/// A file of the site, by its path there.
pub fn file(path: &str) -> Option<&'static str> {
    let file = match path.split_once('/') {
        Some(("playground", name)) => PLAYGROUND.get_file(name),
        Some(("page", name)) => PAGE.get_file(name),
        _ => None,
    };
    file?.contents_utf8()
}

impl Question {
    /// The answer as JSON. `engine` is the error if the program or its scenario can't be read.
    pub fn answer(&self, engine: Result<impl Engine, Error>) -> String {
        let answer = engine.and_then(|engine| self.ask(&engine));
        let refusal = |error: Error| json!({ "refusal": crate::error_text(&error, false), "marks": Vec::from_iter(error_mark(&error)) });
        answer.unwrap_or_else(refusal).to_string()
    }

    fn ask(&self, engine: &impl Engine) -> Result<Value, Error> {
        let search = || engine.search(&Explorer::new().max_runs(SEARCH_RUNS).budget(SEARCH_TIME));
        if self.wants == Wants::Orders {
            return Ok(json!({ "report": search()? }));
        }
        let trace = engine.trace(self.schedule.as_ref())?;
        let explanation = match self.wants {
            Wants::Drawing => {
                return Ok(
                    json!({ "svg": Run::new(&trace).in_language(self.language).with_redacted(drawing::svg) }),
                );
            }
            Wants::Lines => return Ok(json!({ "lines": lines(&trace), "marks": marks(&trace) })),
            Wants::Quiz => {
                let report = search()?;
                let complete = report.is_complete();
                let outputs = report.outcomes.into_iter().map(|outcome| outcome.lines).collect();
                Explanation::new(&trace).quiz(true).legal_outputs(outputs, complete)
            }
            _ => Explanation::new(&trace),
        };
        Ok(json!({ "page": explanation.language(self.language).page(), "marks": marks(&trace) }))
    }
}

fn lines(trace: &Trace) -> Vec<&str> {
    let lines = Explanation::new(trace).printed_lines().into_iter();
    lines.filter(|line| line.stream == Stream::Stdout).map(|line| line.text).collect()
}

fn mark(kind: &str, site: &Site, message: &str) -> Value {
    json!({ "kind": kind, "file": site.file, "line": site.line, "message": message })
}

fn error_mark(error: &Error) -> Option<Value> {
    Some(mark("error", error.site()?, &error.message))
}

fn marks(trace: &Trace) -> Vec<Value> {
    let failures =
        trace.steps.iter().flat_map(|step| &step.actions).filter_map(|action| match &action.effect {
            Effect::Fail { error, .. } => Some(&**error),
            _ => None,
        });
    let halt = if let Some(Stop::Halted(error)) = &trace.stop { Some(error) } else { None };
    let findings = trace.findings.iter().map(|finding| mark("finding", &finding.site, &finding.message));
    failures.chain(halt).filter_map(error_mark).chain(findings).collect()
}
