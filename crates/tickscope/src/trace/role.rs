//! What a step's label and detail mean, where tickscope and not the program chose them.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Declares an enum with the English for each variant, which is also the variant's documentation.
macro_rules! with_english {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $english:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $english] $variant,)*
        }

        impl $name {
            /// The words that a trace has for it.
            pub fn english(self) -> &'static str {
                match self {
                    $(Self::$variant => $english,)*
                }
            }

            pub(super) fn from_english(text: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|it| it.english() == text)
            }
        }
    };
}

with_english! {
    /// The meaning of a [`Step::label`](super::Step::label) that names no call of the program's.
    Role {
        ThenCallback = ".then callback",
        ThenRejectionCallback = ".then rejection callback",
        CatchCallback = ".catch callback",
        FinallyCallback = ".finally callback",
        FinallyLinks = ".finally links back to the chain",
        FinallyWaited = ".finally is done waiting for its callback",
        FinallyPassesOn = ".finally passes on the earlier result",
        PassValue = "pass the value through",
        PassRejection = "pass the rejection through",
        AllValue = "Promise.all collects a value",
        AllRejection = "Promise.all gets a rejection",
        AllSettledResult = "Promise.allSettled collects a result",
        AnyValue = "Promise.any gets a value",
        AnyRejection = "Promise.any collects a rejection",
        RaceValue = "Promise.race gets a value",
        RaceRejection = "Promise.race gets a rejection",
        AdoptThenable = "adopt the thenable",
        AdoptReturned = "adopt the returned promise",
        Adopt = "adopt the promise",
        PassAdopted = "pass on the adopted promise's result",
        Resume = "resume after await",
        ResumeForAwait = "resume for await",
        GeneratorYield = "async generator awaits at yield",
        GeneratorResult = "async generator awaits its return value",
        GeneratorReturn = "async generator awaits the value for return()",
        IteratorValue = "await the plain iterator's value",
        ModuleLoading = "module loading goes on",
        BuiltIn = "a built-in function's own promise step",
        Animations = "update animations and focus",
        Style = "style",
        Layout = "layout",
        Paint = "paint",
        RenderingHook = "the host's rendering hook",
        FinalCheck = "the scenario's assert",
    }
}

with_english! {
    /// What is easy to miss about a step. The JSON has its English as `detail`.
    Remark {
        AlreadyFulfilled = "promise already fulfilled",
        AlreadyRejected = "promise already rejected",
        WasRejected = "the promise was rejected",
        AwaitedReadyValue = "the value was ready, but await always takes a microtask",
        NoHandler = "no handler for it here, but the hop still takes a microtask",
        ThenableCost = "its then method is called in a microtask of its own",
        FinallyCost = ".finally costs 2 more microtasks than .then",
        ReturningCost = "returning a promise costs 2 more microtasks",
        ResolvingCost = "resolving with a promise costs 2 more microtasks",
    }
}

/// A step's short name. It derefs to its English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepLabel {
    /// One that tickscope chose.
    Role(Role),
    /// That of a call or an event, such as `setTimeout(…, 0)`.
    Text(Arc<str>),
}

impl Default for StepLabel {
    fn default() -> Self {
        Self::Text(Arc::default())
    }
}

impl Deref for StepLabel {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Role(role) => role.english(),
            Self::Text(text) => text,
        }
    }
}

impl fmt::Display for StepLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Role {
    /// Whether the step runs code of the program's, and not only the engine's or the browser's.
    pub fn runs_the_program(self) -> bool {
        use Role::{
            CatchCallback, FinallyCallback, Resume, ResumeForAwait, ThenCallback, ThenRejectionCallback,
        };
        matches!(
            self,
            ThenCallback | ThenRejectionCallback | CatchCallback | FinallyCallback | Resume | ResumeForAwait
        )
    }
}
