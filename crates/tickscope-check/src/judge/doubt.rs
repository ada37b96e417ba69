//! Reasons not to call an output wrong, though it isn't what was printed.

use std::fmt;

use tickscope::Error;

use crate::find::Code;

const NAMES_OF_CHANCE: [&str; 4] = ["random", "randomUUID", "getRandomValues", "randomBytes"];
const NAMES_OF_THE_CLOCK: [&str; 5] = ["Date", "performance", "timeEnd", "hrtime", "timeStamp"];
const NAMES_OF_THE_MACHINE: &str = "navigator location screen Intl toLocaleString toLocaleDateString \
    toLocaleTimeString localStorage sessionStorage indexedDB cookie getComputedStyle getBoundingClientRect argv env \
    cwd __dirname __filename";

#[derive(Clone, Debug)]
pub enum Doubt {
    CannotRun(Error),
    NothingPrinted,
    NotReached,
    Prose,
    NotPlainlyAnOutput,
    OnlyPart,
    Spelling,
    Chance,
    Clock,
    User,
    Surroundings,
    Borrowed,
    Unfinished,
    TrueOnly(&'static str),
    /// By this real engine.
    Contradicted(&'static str),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CannotRun(error) => {
                return write!(
                    f,
                    "the code doesn't run by itself: {}",
                    error.message.lines().next().unwrap_or_default()
                );
            }
            Self::TrueOnly(how) => return write!(f, "it is true only {how}"),
            Self::Contradicted(engine) => {
                return write!(f, "real {engine} prints something else than tickscope does");
            }
            Self::NothingPrinted => "the code that it speaks of prints nothing",
            Self::NotReached => "an error ends the script before this line",
            Self::Prose => "it reads as words, a diagram or a command",
            Self::NotPlainlyAnOutput => "it isn't what is printed, and nothing says that it should be",
            Self::OnlyPart => {
                "it has another number of items than its code prints, so it may speak of something else"
            }
            Self::Spelling => "it may be another spelling of what is printed",
            Self::Chance => "the output depends on random numbers",
            Self::Clock => "the output depends on the clock",
            Self::User => "the output depends on what the user answers",
            Self::Surroundings => "the output depends on a page, a user or a machine that isn't given",
            Self::Unfinished => "part of the code is left out, or it holds two versions",
            Self::Borrowed => "it uses an earlier example's definitions, which may have changed",
        })
    }
}

/// What `code` depends on that differs from one run, or one reader, to the next.
pub(super) fn of_code(code: &Code) -> Option<Doubt> {
    // Computing takes no virtual time.
    let times_a_loop = code.mentions(&["for", "while"]);
    let doubts = [
        (uses_chance(code), Doubt::Chance),
        (code.mentions(&NAMES_OF_THE_CLOCK) && (times_a_loop || !measures_time(code)), Doubt::Clock),
        (NAMES_OF_THE_MACHINE.split_whitespace().any(|name| code.mentions(&[name])), Doubt::Surroundings),
        (code.is_unfinished, Doubt::Unfinished),
    ];
    doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt))
}

pub(super) fn measures_time(code: &Code) -> bool {
    code.mentions(&["timeEnd"]) || (code.mentions(&NAMES_OF_THE_CLOCK) && code.subtracts)
}

pub(super) fn uses_chance(code: &Code) -> bool {
    code.mentions(&NAMES_OF_CHANCE)
}
