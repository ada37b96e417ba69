//! How a run ended.

use tickscope::trace::{Effect, Trace};
use tickscope::{Error, ErrorKind, Limit, Stop};

#[derive(Clone, Copy)]
pub(crate) enum Ending<'t> {
    /// Nothing was left to run.
    Finished,
    /// A limit stopped the last step's own code.
    Interrupted(&'t Error),
    /// A limit or a mistake stopped the loop, or the process died with its last steps untold.
    Halted(&'t Error),
    /// By `process.exit`.
    Exited(i32),
    /// Node ends on an error that nothing handles.
    Crashed(i32),
    Other(Option<&'t Stop>),
}

impl<'t> Ending<'t> {
    pub(crate) fn of(trace: &'t Trace) -> Self {
        let exits = || {
            let mut actions = trace.steps.last().into_iter().flat_map(|step| &step.actions);
            actions.any(|action| matches!(action.effect, Effect::Exit { .. }))
        };
        match &trace.stop {
            Some(Stop::Finished) => Self::Finished,
            Some(Stop::Halted(error)) => match error.kind {
                ErrorKind::Limit(Limit::Timeout | Limit::CallDepth | Limit::LoopIterations)
                    if !trace.steps.is_empty() =>
                {
                    Self::Interrupted(error)
                }
                _ => Self::Halted(error),
            },
            Some(Stop::Exited(code)) if exits() => Self::Exited(*code),
            Some(Stop::Exited(code)) if !trace.ran_dry() => Self::Crashed(*code),
            stop => Self::Other(stop.as_ref()),
        }
    }

    pub(crate) fn error(self) -> Option<&'t Error> {
        match self {
            Self::Interrupted(error) | Self::Halted(error) => Some(error),
            _ => None,
        }
    }
}
