//! Boa lacks `RegExp.$1` and its kin, and escapes a slash in `source` even when it is escaped already.

use std::cell::RefCell;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

use super::{own_value, patch_member};
use crate::boa::{PLATFORM_PATH, Workarounds};

/// <https://github.com/tc39/proposal-regexp-legacy-features>
#[derive(Default)]
pub(in crate::boa) struct LastMatch(RefCell<Match>);

#[derive(Default)]
struct Match {
    input: JsString,
    index: usize,
    /// The whole match, then each group.
    groups: Vec<JsString>,
}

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

impl Match {
    fn part(&self, part: Part) -> Option<JsString> {
        match part {
            Part::Input => Some(self.input.clone()),
            Part::Group(number) => self.groups.get(number).cloned(),
            Part::LastGroup => self.groups.get(1..)?.last().cloned(),
            Part::Before => self.input.get(..self.index),
            Part::After => self.input.get(self.index + self.groups.first()?.len()..),
        }
    }
}

pub(super) fn install(context: &Context) {
    let regexp = context.intrinsics().constructors().regexp();
    patch_member(&regexp.prototype(), "exec", exec, context);
    patch_member(&regexp.prototype(), "source", source, context);
    let named = NAMED_PARTS.iter().flat_map(|(names, part)| names.map(|name| (name.to_owned(), *part)));
    for (name, part) in named.chain((1..=9).map(|number| (format!("${number}"), Part::Group(number)))) {
        let get = NativeFunction::from_copy_closure(move |_, _, context| {
            Ok(Workarounds::of(context).last_match.0.borrow().part(part).unwrap_or_default().into())
        });
        let accessor =
            PropertyDescriptor::builder().get(FunctionObjectBuilder::new(context.realm(), get).build());
        regexp
            .constructor()
            .insert_property(JsString::from(name), accessor.configurable(true).enumerable(false));
    }
}

/// Every method that matches goes through this one.
fn exec(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let input = args.get_or_undefined(0).to_string(context)?;
    let result = original.call(this, &[input.clone().into()], context)?;
    if let Some(found) = result.as_object().filter(|_| !is_platform_running(context)) {
        let index =
            own_value(&found, js_string!("index")).and_then(|index| index.as_number()).unwrap_or_default();
        let groups = (0_u32..).map_while(|number| own_value(&found, number));
        let groups = groups.map(|group| group.as_string().unwrap_or_default()).collect();
        Workarounds::of(context).last_match.0.replace(Match { input, index: index as usize, groups });
    }
    Ok(result)
}

fn is_platform_running(context: &Context) -> bool {
    context.stack_trace().next().is_some_and(|frame| match frame.code_block().path() {
        SourcePath::Path(path) => path.as_os_str().as_encoded_bytes().starts_with(PLATFORM_PATH.as_bytes()),
        _ => false,
    })
}

fn source(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let source = original.call(this, args, context)?;
    let text =
        source.as_string().and_then(|text| text.to_std_string().ok()).filter(|text| text.contains('/'));
    Ok(text.map_or(source, |text| JsString::from(escape_regexp_pattern(&text.replace(r"\/", "/"))).into()))
}

/// <https://tc39.es/ecma262/#sec-escaperegexppattern>, for slashes.
fn escape_regexp_pattern(pattern: &str) -> String {
    let (mut escaped, mut follows_backslash, mut in_class) = (String::new(), false, false);
    for letter in pattern.chars() {
        match letter {
            _ if follows_backslash => {}
            '/' if !in_class => escaped.push('\\'),
            '[' | ']' => in_class = letter == '[',
            _ => {}
        }
        follows_backslash = letter == '\\' && !follows_backslash;
        escaped.push(letter);
    }
    escaped
}
