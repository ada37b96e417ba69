//! `RegExp.$1` and its kin: <https://github.com/tc39/proposal-regexp-legacy-features>

use std::cell::RefCell;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsString, NativeFunction};
use regress::Match;

use crate::boa::Workarounds;
use crate::boa::built_ins::is_platform_running;

#[derive(Default)]
pub(super) struct LastMatch(RefCell<Option<(JsString, Match)>>);

#[derive(Clone, Copy)]
enum Part {
    Input,
    Group(usize),
    LastGroup,
    Before,
    After,
}

const NAMED_PARTS: [([&str; 2], Part); 5] = [
    (["input", "$_"], Part::Input),
    (["lastMatch", "$&"], Part::Group(0)),
    (["lastParen", "$+"], Part::LastGroup),
    (["leftContext", "$`"], Part::Before),
    (["rightContext", "$'"], Part::After),
];

impl LastMatch {
    pub(super) fn note(&self, input: JsString, found: Match, context: &Context) {
        if !is_platform_running(context) {
            self.0.replace(Some((input, found)));
        }
    }

    fn part(&self, part: Part) -> Option<JsString> {
        let last = self.0.borrow();
        let (input, found) = last.as_ref()?;
        input.get(match part {
            Part::Input => 0..input.len(),
            Part::Group(number) => found.groups().nth(number)??,
            Part::LastGroup => found.captures.last()?.clone()?,
            Part::Before => 0..found.start(),
            Part::After => found.end()..input.len(),
        })
    }
}

pub(super) fn install(context: &Context) {
    let regexp = context.intrinsics().constructors().regexp();
    let named = NAMED_PARTS.iter().flat_map(|(names, part)| names.map(|name| (name.to_owned(), *part)));
    for (name, part) in named.chain((1..=9).map(|number| (format!("${number}"), Part::Group(number)))) {
        let get = NativeFunction::from_copy_closure(move |_, _, context| {
            Ok(Workarounds::of(context).regexps.last_match.part(part).unwrap_or_default().into())
        });
        let accessor =
            PropertyDescriptor::builder().get(FunctionObjectBuilder::new(context.realm(), get).build());
        regexp
            .constructor()
            .insert_property(JsString::from(name), accessor.configurable(true).enumerable(false));
    }
}
