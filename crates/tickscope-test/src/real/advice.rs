//! One sentence on what to do about a flaky test, for the usual shapes.

use tickscope_real::node::Kind;

use crate::results::{Cause, TestResult};

/// How many lines before the failing one may hold the wait that ended too soon.
const LINES_BACK: usize = 6;

/// Adds it to the first error, which is at the user's line.
pub(crate) fn advise(test: &mut TestResult) {
    let (Some(flake), Some(error)) = (&test.flake, test.errors.first_mut()) else { return };
    let Some(cause) = flake.cause else { return };
    let source =
        error.site().and_then(|site| Some((std::fs::read_to_string(&*site.file).ok()?, site.line as usize)));
    let lines: Vec<_> = source
        .iter()
        .flat_map(|(text, line)| text.lines().take(*line).skip(line.saturating_sub(LINES_BACK + 1)))
        .collect();
    let advice = match (cause, &flake.leak) {
        (Cause::Leak, Some(site)) => {
            format!(
                "the work begun at {}:{} outlives its test; clear it or await it there",
                site.file, site.line
            )
        }
        (Cause::Stall, _) if flake.fails_if_quick => {
            "this counts on the machine being slow; use fake timers, or wait for the result itself".to_owned()
        }
        (Cause::Stall, _) if flake.delayed == Some(Kind::Slice) => early_wait(&lines),
        (Cause::Clock, _) if flake.delayed == Some(Kind::Second) => {
            "two readings of the clock can be in different seconds; read it once, or fake it".to_owned()
        }
        (Cause::Clock, _) if flake.delayed == Some(Kind::Minute) => {
            "two readings of the clock can be in different minutes; read it once, or fake it".to_owned()
        }
        _ => general(cause).to_owned(),
    };
    error.help.get_or_insert(advice);
}

fn general(cause: Cause) -> &'static str {
    match cause {
        Cause::Stall => {
            "this counts on the machine being quick; use fake timers, or wait for the result itself"
        }
        Cause::Answers => {
            "an earlier call's answer can come last; ignore or cancel stale ones, or await each in turn"
        }
        Cause::Leak => {
            "another test's work or state reaches this one; make each test finish and reset its own"
        }
        Cause::Clock => {
            "the clock can be 1 ms off between two readings; read it once, fake it, or allow for that"
        }
        Cause::Chance => {
            "some random numbers fail this; mock or seed them, or assert what holds for all of them"
        }
        Cause::Io => {
            "nothing waits for that I/O; await it before the test asserts, moves a fake clock or cleans up"
        }
    }
}

/// Names the last wait in `lines`.
fn early_wait(lines: &[&str]) -> String {
    const REMEDY: &str = "put the assertion inside `waitFor`";
    for line in lines.iter().rev() {
        let mut words = line.split(|letter: char| !letter.is_ascii_alphanumeric());
        match words
            .find(|word| *word == "waitFor" || word.starts_with("findBy") || word.starts_with("findAllBy"))
        {
            Some("waitFor")
                if line.trim_end().ends_with(");") && !line.contains("expect") && !line.contains("By") =>
            {
                return format!(
                    "`waitFor` ends once its callback doesn't throw, even if it returns false; {REMEDY}"
                );
            }
            Some(wait) => {
                return format!(
                    "`{wait}` returned before React had committed the update or run its effects; wait for that with `waitFor`"
                );
            }
            None => {}
        }
    }
    format!("React may not have committed the update or run its effects by then; {REMEDY}")
}
