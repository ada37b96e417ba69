//! What the page is given. `page/data.d.ts` describes the same shapes from the other side.

use serde::Serialize;
use tickscope::Host;
use tickscope::trace::Settlement;

/// An index into [`Data::texts`].
pub(super) type Text = usize;
/// An index into [`Data::moments`].
pub(super) type At = usize;

/// Declares a struct that is serialised as an array, since a long run has hundreds of thousands of each.
macro_rules! row {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Default)]
        pub(super) struct $name {
            $(pub(super) $field: $type),*
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                ($(&self.$field),*).serialize(serializer)
            }
        }
    };
}

row! {
    /// A step, or a slice of one that overlaps with another agent's.
    StepRow {
        number: usize,
        first: At,
        track: Text,
        kind: Text,
        label: Text,
        detail: Option<Text>,
        phase: Option<Text>,
        site: Option<usize>,
        cause: Option<usize>,
        card: Option<usize>,
        input: Option<usize>,
        end_ms: f64,
    }
}

row! {
    /// A position that the reader steps to: just before a step, or just after something that it did.
    Moment { time_ms: f64, sentence: Text, stack: Option<usize>, site: Option<usize> }
}

row! {
    /// A callback on its way from a promise or the clock, through a queue, to the stack.
    Card {
        track: Text,
        label: Text,
        waiting_label: Option<Text>,
        site: Option<usize>,
        is_callback: bool,
        promise: Option<usize>,
        subscribed: Option<At>,
        queued: Option<At>,
        left: Option<At>,
        due_ms: Option<f64>,
        step: Option<usize>,
    }
}

row! { PromiseRow { name: Text, site: Option<usize>, made: At, settled: Option<(At, Settlement, Text)> } }
row! { Print { at: At, stderr: bool, text: Text } }
row! { SiteRow { file: Option<usize>, line: u32, column: u32, caption: Text } }
row! { Call { name: Text, site: Option<usize> } }

#[derive(Serialize)]
pub(super) struct File<'t> {
    pub(super) name: &'t str,
    pub(super) text: &'t str,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Sort {
    Error,
    Stop,
    Notice,
    Finding,
    Race,
}

/// Something that the reader should not miss. It has a badge, a flag on the timeline and a note at its line.
#[derive(Serialize)]
pub(super) struct Flag {
    pub(super) sort: Sort,
    pub(super) at: At,
    pub(super) site: Option<usize>,
    /// A finding's rule, or the label of an event that raced.
    pub(super) title: String,
    pub(super) message: String,
    pub(super) help: String,
    pub(super) related: Vec<(usize, String)>,
    pub(super) stack: Vec<Call>,
    pub(super) card: Option<usize>,
    /// The method and the address of a request that has no route.
    pub(super) request: Option<(String, String)>,
}

/// What a guess at the order of the output is graded by.
#[derive(Serialize)]
pub(super) struct Answers {
    /// This run's lines: each with its moment, why it is next, and what to say when it is guessed too early.
    pub(super) lines: Vec<(Text, At, String, String)>,
    /// The same lines in the other legal orders.
    pub(super) others: Vec<Vec<Text>>,
    /// No further order is legal.
    pub(super) complete: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Data<'t> {
    pub(super) host: Host,
    pub(super) quiz: bool,
    /// The last step never finished, so the run's last moment is within it.
    pub(super) interrupted: bool,
    pub(super) files: Vec<File<'t>>,
    pub(super) texts: Vec<String>,
    pub(super) sites: Vec<SiteRow>,
    pub(super) stacks: Vec<Vec<Call>>,
    pub(super) steps: Vec<StepRow>,
    pub(super) moments: Vec<Moment>,
    pub(super) cards: Vec<Card>,
    pub(super) promises: Vec<PromiseRow>,
    pub(super) prints: Vec<Print>,
    pub(super) flags: Vec<Flag>,
    /// Repeats, and those past the first few of their sort. They are only counted.
    pub(super) unlisted: Vec<(Sort, At)>,
    pub(super) answers: Option<Answers>,
}
