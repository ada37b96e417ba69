//! What the page is given. `page/data.d.ts` describes the same shapes from the other side.

use std::collections::HashMap;

use serde::Serialize;
use tickscope::Host;
use tickscope::trace::{Frame, Site, SourceFile};

use crate::ledger::Ledger;
use crate::words::package_of;

/// An index into [`Tables::texts`].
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
    StepRow {
        first: At,
        lane: Text,
        kind: Text,
        label: Text,
        detail: Option<Text>,
        phase: Option<Text>,
        site: Option<usize>,
        cause: Option<usize>,
        entry: Option<usize>,
        end_ms: f64,
    }
}

row! {
    /// A position that the reader steps to: just before a step, or just after something that it did.
    Moment { time_ms: f64, sentence: Text, stack: Option<usize> }
}

row! {
    /// A callback on its way from a promise or the clock, through a queue, to the stack.
    Entry {
        lane: Text,
        label: Text,
        site: Option<usize>,
        subscribed: Option<At>,
        queued: Option<At>,
        left: Option<At>,
        due_ms: Option<f64>,
        step: Option<usize>,
    }
}

row! { Print { at: At, stderr: bool, text: Text } }
row! { SiteRow { file: Option<usize>, line: u32, column: u32, caption: Text } }
row! { Call { name: Text, site: Option<usize> } }

#[derive(Serialize)]
pub(super) struct FindingRow<'t> {
    pub(super) rule: String,
    pub(super) message: &'t str,
    pub(super) help: &'t str,
    pub(super) site: usize,
    pub(super) at: At,
}

#[derive(Serialize)]
pub(super) struct Data<'t> {
    pub(super) host: Host,
    pub(super) quiz: bool,
    pub(super) files: &'t [SourceFile],
    #[serde(flatten)]
    pub(super) tables: Tables<'t>,
    pub(super) stacks: Vec<Vec<Call>>,
    pub(super) steps: Vec<StepRow>,
    pub(super) moments: Vec<Moment>,
    pub(super) entries: Vec<Entry>,
    pub(super) prints: Vec<Print>,
    pub(super) findings: Vec<FindingRow<'t>>,
}

/// Each distinct string and site, once.
#[derive(Default, Serialize)]
pub(super) struct Tables<'t> {
    texts: Vec<String>,
    sites: Vec<SiteRow>,
    #[serde(skip)]
    text_indices: HashMap<String, Text>,
    #[serde(skip)]
    site_indices: HashMap<&'t Site, usize>,
}

impl<'t> Tables<'t> {
    pub(super) fn text(&mut self, text: &str) -> Text {
        if let Some(&index) = self.text_indices.get(text) {
            return index;
        }
        self.text_indices.insert(text.to_owned(), self.texts.len());
        self.texts.push(text.to_owned());
        self.texts.len() - 1
    }

    pub(super) fn site(&mut self, ledger: &Ledger, site: &'t Site) -> usize {
        if let Some(&index) = self.site_indices.get(site) {
            return index;
        }
        let file = ledger.trace.files.iter().position(|file| file.name == site.file && !site.in_package());
        let caption = self.text(&ledger.place(site));
        self.site_indices.insert(site, self.sites.len());
        self.sites.push(SiteRow { file, line: site.line, column: site.column, caption });
        self.sites.len() - 1
    }

    /// A stack, with each run of calls inside a package as one row.
    pub(super) fn calls(&mut self, ledger: &Ledger, stack: &'t [Frame]) -> Vec<Call> {
        let runs = stack.chunk_by(|a, b| a.site.in_package() && package_of(&a.site) == package_of(&b.site));
        runs.map(|frames| match (&frames[0], package_of(&frames[0].site)) {
            (_, Some(package)) => Call { name: self.text(&format!("inside {package}")), site: None },
            (Frame { function, site, .. }, None) => {
                Call { name: self.text(function), site: Some(self.site(ledger, site)) }
            }
        })
        .collect()
    }
}
