//! From what a program throws to what its user reads.

use boa_engine::builtins::error::Error as ErrorData;
use boa_engine::error::{EngineError, RuntimeLimitError};
use boa_engine::{Context, JsError, JsString, JsValue};

use super::{Origin, State};
use crate::platform::{self, Hook};
use crate::trace::Frame;
use crate::{Error, ErrorKind, Host, Label, Limit, Stop, source};

impl State {
    /// <https://html.spec.whatwg.org/#report-an-exception>
    pub(crate) fn report_exception(&self, exception: JsError, context: &mut Context) {
        if self.is_halted() {
            return;
        }
        if exception.as_engine().is_some() {
            return self.halt(Stop::Halted(self.describe_exception(exception, context)));
        }
        let thrown_at = self.throw_site(&exception);
        let Ok(value) = exception.into_opaque(context) else { return };
        let error = self.uncaught(&value, thrown_at, context);
        self.report_error(error, value, context);
    }

    /// Offers an error to the program's listeners, and fails the run if none deals with it.
    pub(crate) fn report_error(&self, error: Error, value: JsValue, context: &mut Context) {
        let (file, line, column) =
            error.site().map_or(("", 0, 0), |site| (&*site.file, site.line, site.column));
        let summary = error.message.lines().next().unwrap_or_default();
        let args =
            [value, JsString::from(summary).into(), JsString::from(file).into(), line.into(), column.into()];
        // An error in an error listener is not offered again.
        let answer = match self.platform.reporting_error.replace(true) {
            true => Ok(None),
            false => {
                let answer = self.call_hook(Hook::Error, &args, context);
                self.platform.reporting_error.set(false);
                answer
            }
        };
        match answer {
            _ if self.is_halted() => {}
            Ok(Some(answer)) if answer.to_boolean() => {}
            Ok(_) => self.fail_uncaught(error, context),
            Err(second) => self.fail_uncaught(self.describe_exception(second, context), context),
        }
    }

    /// A browser goes on after an uncaught error, and Node ends.
    pub(super) fn fail_uncaught(&self, error: Error, context: &mut Context) {
        self.fail(error);
        if self.host() == Host::Node {
            self.halt(Stop::Exited(platform::exit(self, Some(1), context)));
        }
    }

    pub(crate) fn describe_exception(&self, exception: JsError, context: &mut Context) -> Error {
        let thrown_at = self.throw_site(&exception);
        let error = match exception.as_engine() {
            Some(EngineError::RuntimeLimit(RuntimeLimitError::LoopIteration)) => Error::new(
                ErrorKind::Limit(Limit::LoopIterations),
                format!("a loop went round more than {} times", self.settings.max_loop_iterations),
            ),
            Some(EngineError::RuntimeLimit(_)) => self.too_deep(),
            // An async function that can't make its promise fails this way.
            Some(EngineError::Panic(panic)) if panic.to_string().contains("cannot fail per spec") => {
                self.too_deep()
            }
            Some(other) => Error::new(ErrorKind::Engine, format!("the JavaScript engine failed: {other}")),
            None => {
                let value = exception.into_opaque(context).unwrap_or_default();
                return self.uncaught(&value, thrown_at, context);
            }
        };
        self.locate(error, thrown_at.unwrap_or_default())
    }

    pub(super) fn too_deep(&self) -> Error {
        let message =
            format!("calls nested more than {} deep, the limit on call depth", self.settings.max_call_depth);
        Error::new(ErrorKind::Limit(Limit::CallDepth), message)
            .with_help("a recursion probably lacks its base case; if not, raise --max-call-depth")
    }

    /// Only the text of a `JsError` tells where it was thrown. An `Error` object knows where it was made.
    fn throw_site(&self, exception: &JsError) -> Option<Vec<Frame>> {
        let knows_its_place =
            exception.as_opaque().and_then(JsValue::as_object).is_some_and(|it| it.is::<ErrorData>());
        (!knows_its_place).then(|| self.sources.parse_backtrace(&exception.to_string()).frames)
    }

    fn uncaught(&self, value: &JsValue, thrown_at: Option<Vec<Frame>>, context: &mut Context) -> Error {
        let mut error = self.describe_value(ErrorKind::Uncaught, value, thrown_at, context);
        error.message.insert_str(0, "Uncaught ");
        error
    }

    /// An error whose message is the thrown `value`.
    pub(super) fn describe_value(
        &self,
        kind: ErrorKind,
        value: &JsValue,
        thrown_at: Option<Vec<Frame>>,
        context: &mut Context,
    ) -> Error {
        let is_error = value.as_object().is_some_and(|object| {
            object.is::<ErrorData>()
                || value
                    .instance_of(&context.intrinsics().constructors().error().constructor().into(), context)
                    == Ok(true)
        });
        let message = match value.is_object() && !is_error {
            true => platform::console::inspect(value, context),
            false => value.to_string(context).map(|text| text.to_std_string_lossy()),
        };
        let message = message.unwrap_or_else(|_| value.display().to_string());
        let made_at = Some(self.stacks.frames_of_error(value, &self.sources, context))
            .filter(|stack| !stack.is_empty());
        let mut stack = made_at.or(thrown_at).unwrap_or_default();
        let undefined_name =
            message.strip_prefix("ReferenceError: ").and_then(|rest| rest.strip_suffix(" is not defined"));
        if let (Some(name), Some(top)) = (undefined_name, stack.first_mut()) {
            top.site = self.sources.find_word(&top.site, name).unwrap_or_else(|| top.site.clone());
        }
        let mut error = self.locate(Error::new(kind, &message), stack);
        error.help = source::pasted_help(&error)
            .or_else(|| platform::absent_global_help(undefined_name?, self.host()));
        error
    }

    /// Points `error` at the innermost frame that is the user's own.
    pub(crate) fn locate(&self, mut error: Error, stack: Vec<Frame>) -> Error {
        let own = stack.iter().find(|frame| !frame.site.in_package()).or(stack.first());
        error.labels.extend(own.map(|frame| self.sources.label(frame.site.clone(), "")));
        Error { stack, ..error }
    }

    pub(crate) fn label_at(&self, origin: Option<Origin>, text: impl Into<String>) -> Option<Label> {
        let origin = origin?;
        let site = self.stacks.user_site(origin).or_else(|| self.stacks.site(origin))?;
        Some(self.sources.label(site, text))
    }
}
