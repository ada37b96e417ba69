//! What the run is, how it tells `js/` of errors, and how it ends, in `native:loop`.

use std::convert::Infallible;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsResult};

use crate::agent::{Agent, Hook};
use crate::boa::limits::unwind;
use crate::platform::bindings::{Ops, dictionary, ops, page_url};
use crate::trace::Effect;
use crate::{Error, ErrorKind, Stop};

pub(super) const OPS: Ops = ops! {
    /// Only `hosts/profile.js` reads this.
    host -> "'chromium' | 'firefox' | 'node' | 'node26'" = |agent: &Agent| agent.profile().name;
    /// 0 for the page or the main thread, and a number of its own for each worker.
    agent = |agent: &Agent| agent.id;
    /// Whether the run is traced. Work done only for the trace hides behind this.
    tracing = |agent: &Agent| agent.run.tracer.is_some();
    /// The page's address, such as `http://localhost/index.html`. Its origin maps to the root.
    pageUrl = |agent: &Agent| String::from(page_url(agent));
    /// Replaces the hooks given. Until a module sets one, the program can't be listening.
    setHooks(hooks) = set_hooks;
    /// Ends the run at once, as `process.exit` does.
    exit(code) = exit;
    /// Marks the run as failed, as a false `console.assert` does.
    fail(message) = fail;
};

dictionary! {
    struct Hooks {
        /// Returns whether the program dealt with the error. Otherwise it is printed, and on Node the run ends.
        error: Option<JsFunction> as "(error: unknown, message: string, file: string, line: number, column: number) => boolean",
        /// Returns whether the program dealt with it. Otherwise as for `error`.
        unhandled_rejection: Option<JsFunction> as "(promise: Promise<unknown>, reason: unknown) => boolean",
        rejection_handled: Option<JsFunction> as "(promise: Promise<unknown>, reason: unknown) => void",
        /// The page reached the next stage. Called from a task, with an empty stack.
        loading: Option<JsFunction> as "(stage: 'interactive' | 'DOMContentLoaded' | 'complete' | 'load') => void",
        /// Node: nothing keeps the loop alive. Work queued here revives it.
        before_exit: Option<JsFunction> as "() => void",
        /// Node: the run ends, with code 1 after an uncaught error. Returns the final exit code.
        exit: Option<JsFunction> as "(code: number | undefined) => number",
        /// A worker has not dealt with an error. Returns whether its parent is told, who may call `report`.
        uncaught: Option<JsFunction>
            as "(isRejection: boolean, report: () => void, ...error: Parameters<Required<Hooks>['error']>) => boolean",
        /// A Node worker has no tasks left. Returns whether it listens for more; otherwise it exits.
        is_waiting: Option<JsFunction> as "() => boolean",
        /// A Node worker has exited.
        ended: Option<JsFunction> as "(code: number) => void",
    }
}

fn set_hooks(agent: &Agent, given: Hooks) {
    for (hook, function) in [
        (Hook::Error, given.error),
        (Hook::UnhandledRejection, given.unhandled_rejection),
        (Hook::RejectionHandled, given.rejection_handled),
        (Hook::Loading, given.loading),
        (Hook::BeforeExit, given.before_exit),
        (Hook::Exit, given.exit),
        (Hook::Uncaught, given.uncaught),
        (Hook::IsWaiting, given.is_waiting),
        (Hook::Ended, given.ended),
    ] {
        if let Some(function) = function {
            agent.realm.hooks.set(hook, function.into());
        }
    }
}

fn exit(code: i32, context: &mut Context) -> JsResult<Infallible> {
    let agent = Agent::of(context);
    if let Some(tracer) = &agent.run.tracer {
        tracer.act(Effect::Exit { code }, agent.run.stacks.capture(context).stack);
    }
    agent.halt(Stop::Exited(code));
    Err(unwind())
}

fn fail(message: String, context: &mut Context) {
    let agent = Agent::of(context);
    let error = Error::new(ErrorKind::Assertion, message);
    let frames = agent.run.stacks.capture(context).stack.map(|stack| agent.run.stacks.frames(stack).to_vec());
    agent.run.output.fail(agent.run.sources.locate(error, frames.unwrap_or_default()));
}
