//! A browser's console shows values in its own way, so its calls are made again on the simulator's.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope::{Error, Event, Runtime, Stream};

/// Stands for text that a script can't read from a value, such as a promise's state.
const WILDCARD: char = '\u{fdd0}';
/// What the sources of `probe/source.js` may call.
const HELPERS: &str = "
    const shown = (text) => ({ [Symbol.for('nodejs.util.inspect.custom')]: () => text, toString: () => text });
    const list = (name, items) => Object.setPrototypeOf(items, ({ [name]: class extends Array {} })[name].prototype);
    const error = (Class, name, message, fields, hidden) => {
      const made = Object.assign(new (Object.assign(Class.prototype, { name }).constructor)(message), fields);
      for (const [key, value] of Object.entries(hidden)) Object.defineProperty(made, key, { value });
      return made;
    };";

/// A call of one of the console's methods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Such as `log`.
    pub method: String,
    /// Its arguments.
    pub values: Vec<Value>,
}

/// A value as it was when the page printed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Value {
    /// JavaScript that rebuilds it, or something that prints like it.
    pub source: String,
    /// The source rebuilds it, and needs no helper.
    pub is_exact: bool,
    /// As `String` gives it, unless it is an object that is rebuilt exactly.
    pub text: String,
}

/// What one call of the console wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Print {
    /// Where the simulator's console would write it.
    pub stream: Stream,
    /// It ends in a newline, and has no stack frames. `…` stands for what couldn't be read.
    pub text: String,
    /// For text that is only like the simulator's: its pieces between the wildcards, reduced to their [`essence`].
    pattern: Option<Vec<String>>,
}

impl Print {
    /// Whether `text` is just what the simulator prints for the same values.
    pub fn is_exact(&self) -> bool {
        self.pattern.is_none()
    }

    /// Whether it showed a value, or a time, of which part can't be compared.
    pub(crate) fn is_partial(&self) -> bool {
        self.pattern.as_ref().is_some_and(|pieces| pieces.len() > 1)
    }

    pub(crate) fn new(stream: Stream, text: &str, is_exact: bool) -> Self {
        let plain = without_frames(text);
        let is_exact = is_exact && plain == text;
        let pattern = (!is_exact).then(|| essence(&plain).split(WILDCARD).map(String::from).collect());
        Self { stream, text: plain.replace(WILDCARD, "…"), pattern }
    }

    /// Whether the simulator's `text` can be of the same values.
    pub(crate) fn matches(&self, stream: Stream, text: &str) -> bool {
        let Some(pieces) = &self.pattern else { return self.stream == stream && self.text == text };
        let text = essence(&without_frames(text));
        let is_match = match &pieces[..] {
            [first, middle @ .., last] => text
                .strip_prefix(first)
                .and_then(|rest| middle.iter().try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)))
                .is_some_and(|rest| rest.ends_with(last)),
            whole => whole.concat() == text,
        };
        self.stream == stream && is_match
    }
}

/// Stack frames name each engine's own files and built-ins.
pub(crate) fn without_frames(text: &str) -> String {
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        match line.strip_prefix("  ").and_then(|line| after_frame(line.trim_start().strip_prefix("at ")?)) {
            Some(rest) => kept = kept.trim_end_matches('\n').to_owned() + rest,
            None => kept += line,
        }
    }
    kept
}

/// What follows a frame such as `f (a.js:1:2)`, `a.js:1:2` or `Array.map (<anonymous>)` on its line.
fn after_frame(frame: &str) -> Option<&str> {
    fn after_number(text: &str) -> Option<&str> {
        let digits = text.strip_prefix(':')?;
        let rest = digits.trim_start_matches(|it: char| it.is_ascii_digit());
        (rest.len() < digits.len()).then_some(rest)
    }
    let placed = frame.match_indices(':').find_map(|(index, _)| after_number(after_number(&frame[index..])?));
    let unplaced = || Some(frame.split_once(" (")?.1.split_once(')')?.1);
    placed.map(|rest| rest.strip_prefix(')').unwrap_or(rest)).or_else(unplaced)
}

/// A value's length decides where lines break, an error with no frames is in brackets, and a cycle gets a mark.
fn essence(text: &str) -> String {
    text.replace("<ref *1>", "").replace(|it: char| it.is_whitespace() || it == '[' || it == ']', "")
}

/// The simulator's console, with its groups and counters. It starts when it is first needed.
#[derive(Default)]
pub(crate) struct Console {
    runtime: Option<Runtime>,
    events: Rc<RefCell<Vec<Event>>>,
}

impl Console {
    pub(crate) fn call(&mut self, Call { method, values }: &Call) -> Result<Vec<Print>, Error> {
        let is_timed = matches!(&**method, "timeLog" | "timeEnd");
        let is_exact = !is_timed && values.iter().all(|value| value.is_exact);
        let prints = self.run(method, "", values)?.into_iter().filter_map(|event| match event {
            Event::Print(Stream::Stdout, text) if is_timed => {
                Some(Print::new(Stream::Stdout, &text.replacen(": 0ms", &format!(": {WILDCARD}"), 1), false))
            }
            Event::Print(stream, text) => Some(Print::new(stream, &text, is_exact)),
            _ => None,
        });
        Ok(prints.collect())
    }

    /// The words of `console.assert(false, ...values)`.
    pub(crate) fn assertion(&mut self, values: &[Value]) -> Result<String, Error> {
        let message = self.run("assert", "false, ", values)?.into_iter().find_map(|event| match event {
            Event::Failure(error) => Some(without_frames(&error.message).replace(WILDCARD, "…")),
            _ => None,
        });
        Ok(message.unwrap_or_default())
    }

    fn run(&mut self, method: &str, first: &str, values: &[Value]) -> Result<Vec<Event>, Error> {
        let runtime = match &mut self.runtime {
            Some(runtime) => runtime,
            empty => {
                let events = self.events.clone();
                let builder = Runtime::builder().timeout(Duration::from_secs(60));
                let runtime =
                    empty.insert(builder.on_event(move |event| events.borrow_mut().push(event)).build()?);
                runtime.eval(HELPERS)?;
                runtime
            }
        };
        let sources: Vec<_> = values.iter().map(|value| &*value.source).collect();
        runtime.eval(&format!(
            "console[{}]({first}{})",
            serde_json::Value::from(method),
            sources.join(", ")
        ))?;
        Ok(self.events.take())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(browser: &str, simulator: &str) -> bool {
        Print::new(Stream::Stdout, browser, false).matches(Stream::Stdout, simulator)
    }

    #[test]
    fn only_the_frames_of_an_error_are_ignored() {
        let browser = "first Error: a\n    at Array.map (<anonymous>)\n    at http://localhost:80/:3:9 1\n";
        assert!(matches(browser, "first Error: a\n    at f (a.js:1:2) 1\n"));
        assert!(matches(browser, "first [Error: a] 1\n"));
        for other in
            ["second Error: a 1\n", "first Error: ab 1\n", "first TypeError: a 1\n", "first Error: a 2\n"]
        {
            assert!(!matches(browser, other), "{other}");
        }
    }

    #[test]
    fn the_text_around_a_wildcard_must_match() {
        let browser = format!("a {WILDCARD}Promise{WILDCARD} z\n");
        assert!(matches(&browser, "a Promise { 1 } z\n"));
        for other in ["b Promise { 1 } z\n", "a Map {} z\n", "a Promise { 1 } y\n"] {
            assert!(!matches(&browser, other), "{other}");
        }
    }
}
