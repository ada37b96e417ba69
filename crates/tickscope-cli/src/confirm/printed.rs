//! A browser's console shows values in its own way, so its calls are formatted by tickscope's.

use anyhow::Result;
use tickscope::{Event, Program, Scenario, Stop, Stream};
use tickscope_process::{Job, Worker};
use tickscope_real::Call;

use super::comparison::Print;

/// Printed in place of a call that can't be made again.
const UNREPEATABLE: char = '\u{fdd0}';

pub(super) fn prints_of(calls: &[Call], job: &Job) -> Result<Vec<Print>> {
    let mut prints = Vec::new();
    if calls.is_empty() {
        return Ok(prints);
    }
    let mut job = job.clone();
    job.program = Program::new("console.js", calls.iter().map(statement).collect::<String>());
    job.scenario = Scenario::default();
    job.settings.schedule = None;
    let stop = Worker::start(&job)?.run(false, |event| {
        if let Event::Print(Stream::Stdout, text) = event {
            let described = text.split_once(UNREPEATABLE).map(|(_, described)| described.to_owned());
            prints.push(described.map_or(Print::Text(text), Print::Unrepeatable));
        }
        Ok(())
    })?;
    match stop {
        Stop::Halted(error) => Err(error.into()),
        _ => Ok(prints),
    }
}

fn statement(Call { method, values }: &Call) -> String {
    let sources: Option<Vec<_>> = values.iter().map(|value| value.source.as_deref()).collect();
    if let Some(sources) = sources.filter(|_| !method.starts_with("time")) {
        return format!("console.{method}({});\n", sources.join(", "));
    }
    let words: Vec<_> = values.iter().map(|value| value.source.as_deref().unwrap_or(&value.text)).collect();
    let described = serde_json::Value::from(format!("{UNREPEATABLE}{}", words.join(" ")));
    format!("console.{}({described});\n", if method.starts_with("group") { "group" } else { "log" })
}
