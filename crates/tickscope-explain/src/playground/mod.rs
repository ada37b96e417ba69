//! The playground's questions and answers, which `tickscope play` and the WebAssembly build share. The page is in the
//! crate's `playground/`, and `playground/protocol.d.ts` describes the JSON.

mod drawing;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Value, json};
use tickscope::explore::{Explorer, Outcome, Report};
use tickscope::trace::Effect;
use tickscope::{Error, Host, Language, Schedule, Stream, Trace};

use crate::ending::Ending;
use crate::page::{self, LegalOutputs, OtherOrder, Race};
use crate::printed;
use crate::race::Order;
use crate::run::{Run, Script};
use crate::sentences::phrases;

static PLAYGROUND: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/playground");
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");
static MESSAGE_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/messages");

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
    /// That of the findings and the sentences.
    pub language: Language,
    schedule: Option<Schedule>,
    /// The name and the tag's line of a script that the editor has put at the end of the page.
    script: Option<(String, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wants {
    Steps,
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
    let file = match path.split_once('/')? {
        ("playground", name) => PLAYGROUND.get_file(name),
        ("page", name) => PAGE.get_file(name),
        ("messages", name) => MESSAGE_FILES.get_file(name),
        _ => None,
    };
    file?.contents_utf8()
}

impl Question {
    /// The answer as JSON. `engine` is the error if the program or its scenario can't be read.
    pub fn answer(&self, engine: Result<impl Engine, Error>) -> String {
        let answer = engine.and_then(|engine| self.ask(&engine));
        answer.unwrap_or_else(|error| json!({ "refusal": self.problem(&error) }).to_string())
    }

    fn ask(&self, engine: &impl Engine) -> Result<String, Error> {
        let search = || engine.search(&Explorer::new().max_runs(SEARCH_RUNS).budget(SEARCH_TIME));
        if self.wants == Wants::Orders {
            return Ok(json!({ "orders": self.orders(&search()?) }).to_string());
        }
        let trace = engine.trace(self.schedule.as_ref())?;
        let mut run = Run::new(&trace).in_language(self.language);
        run.script = self.script.as_ref().map(|(name, tag_line)| Script { name, tag_line: *tag_line });
        let mut options = page::Options { for_students: true, ..page::Options::default() };
        match self.wants {
            Wants::Drawing => return Ok(json!({ "svg": run.with_redacted(drawing::svg) }).to_string()),
            Wants::Lines => return Ok(self.lines(&run).to_string()),
            Wants::Quiz => options.legal = search().map(LegalOutputs::of).unwrap_or_default(),
            _ => {}
        }
        if self.schedule.is_some() {
            let usual = engine.trace(None)?;
            let entries = Order::new(&trace).first_reversal(&Order::new(&usual));
            options.race = entries.map(|entries| Race { entries, other: OtherOrder::Usual });
        }
        Ok(format!(r#"{{"run":{}}}"#, run.with_redacted(|run| page::data_as_json(run, &options))))
    }

    fn lines(&self, run: &Run) -> Value {
        let lines = printed::lines(run).into_iter().filter(|line| line.stream == Stream::Stdout);
        let failure = run.interleaved_acts().find_map(|act| match &act.action.effect {
            Effect::Fail { error, .. } => Some(&**error),
            _ => None,
        });
        let failure = failure.or(Ending::of(run.trace).error()).map(|error| self.problem(error));
        json!({ "lines": Vec::from_iter(lines.map(|line| line.text)), "failure": failure })
    }

    fn orders(&self, report: &Report) -> Value {
        let outcome = |Outcome { lines, page, schedule, failure, .. }: &Outcome| {
            let failure = failure.as_ref().map(|error| self.problem(error));
            json!({ "lines": lines, "page": page, "schedule": schedule, "failure": failure })
        };
        let assumption = |text: &String| phrases::note(self.language, &phrases::without_options(text));
        json!({
            "runs": report.runs,
            "complete": report.is_complete(),
            "assumes": Vec::from_iter(report.assumes.iter().map(assumption)),
            "outcomes": Vec::from_iter(report.outcomes.iter().map(outcome)),
        })
    }

    fn problem(&self, error: &Error) -> Value {
        let mut error = error.clone();
        error.help = error.help.as_deref().map(phrases::without_options);
        let error = phrases::error(self.language, &error);
        json!({ "message": error.message, "help": error.help, "site": error.site() })
    }
}
