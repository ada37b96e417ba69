//! Messages in each [`Language`], written in [Fluent](https://projectfluent.org). `tickscope-explain` uses it too.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::Language;

/// One crate's messages. A language's are parsed when the first is needed.
pub struct Catalogue {
    /// In the order of [`Language`].
    sources: [&'static str; 2],
    bundles: [OnceLock<FluentBundle<FluentResource>>; 2],
}

impl Catalogue {
    /// From the text of two Fluent files.
    pub const fn new(english: &'static str, chinese: &'static str) -> Self {
        Self { sources: [english, chinese], bundles: [OnceLock::new(), OnceLock::new()] }
    }

    /// The message `id`. An argument named `count` is a number, which chooses the plural.
    pub fn say(&self, language: Language, id: &str, arguments: &[(&str, String)]) -> String {
        let bundle = self.bundles[language as usize].get_or_init(|| self.parse(language));
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        let pattern = pattern.unwrap_or_else(|| panic!("`{language}` lacks the message `{id}`"));
        let arguments = arguments.iter().map(|(name, value)| match *name {
            "count" => (*name, FluentValue::try_number(value)),
            _ => (*name, value.as_str().into()),
        });
        let (arguments, mut errors) = (FluentArgs::from_iter(arguments), Vec::new());
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        text
    }

    fn parse(&self, language: Language) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(language.to_string().parse().into_iter().collect());
        // Terminals show the isolating marks.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(count) => Some(number(count.value as usize)),
            _ => None,
        }));
        let resource = FluentResource::try_new(self.sources[language as usize].to_owned());
        bundle.add_resource(resource.expect("valid Fluent")).expect("distinct ids");
        bundle
    }
}

/// `2,500`.
pub fn number(value: usize) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// `say!(speaker, "id", name, other = value)` words a message of the calling crate's `MESSAGES`, in `speaker.language`.
#[doc(hidden)]
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "each crate has its own messages")]
macro_rules! say {
    (@argument $name:ident) => { $name };
    (@argument $name:ident $value:expr) => { $value };
    ($speaker:expr, $id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        crate::MESSAGES.say(
            $speaker.language,
            $id,
            &[$((stringify!($name), $crate::say!(@argument $name $($value)?).to_string())),*],
        )
    };
}
