//! Writes `js/native/*.d.ts` from the ops' signatures. Only tests compile this.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{JsObject, JsResult, JsString, JsValue};
use tickscope_core::{AgentId, TaskId};

use super::compounds::camel_case;
use super::{Api, ArrayBuffer, Bytes, Export, Handle, OrNull};
use crate::TaskSource;
use crate::trace::Origin;

type Doc = &'static [&'static str];

/// What a table of ops says of one. An empty type is left to the signature.
pub(crate) struct Declaration {
    pub(crate) doc: Doc,
    pub(crate) generics: &'static str,
    pub(crate) parameters: &'static [(&'static str, &'static str)],
    pub(crate) result: &'static str,
    pub(crate) types: fn() -> (Vec<Type>, Type),
}

pub(crate) trait Declare {
    fn declare() -> Type;
}

/// The types of an op's parameters, and of its result.
pub(crate) trait Typed<Shape> {
    fn types(&self) -> (Vec<Type>, Type);
}

#[derive(Default)]
pub(crate) struct Type {
    text: String,
    is_optional: bool,
    /// The named types that it mentions.
    definitions: BTreeMap<&'static str, String>,
}

impl Type {
    fn plain(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn alias(name: &'static str, doc: Doc, meaning: &str) -> Self {
        let definition = format!("{}export type {name} = {meaning};\n", comment(doc));
        Self { definitions: [(name, definition)].into(), ..Self::plain(name) }
    }

    pub(crate) fn union(name: &'static str, doc: Doc, texts: &[&str]) -> Self {
        Self::alias(name, doc, &texts.iter().map(|text| format!("'{text}'")).collect::<Vec<_>>().join(" | "))
    }

    pub(crate) fn interface(name: &'static str, doc: Doc, members: Vec<(Doc, &str, Self)>) -> Self {
        let mut interface = Self::plain(name);
        let mut body = String::new();
        for (doc, member, own) in members {
            let mark = if own.is_optional { "?" } else { "" };
            _ = writeln!(
                body,
                "{}{}{mark}: {};",
                comment(doc),
                String::from_iter(camel_case(member)),
                own.text
            );
            interface.definitions.extend(own.definitions);
        }
        interface
            .definitions
            .insert(name, format!("{}export interface {name} {{\n{}}}\n", comment(doc), indent(&body)));
        interface
    }

    pub(crate) fn narrowed(self, text: &str) -> Self {
        if text.is_empty() { self } else { Self { text: text.into(), ..self } }
    }

    fn whole(&self) -> String {
        if self.is_optional { format!("{} | undefined", self.text) } else { self.text.clone() }
    }
}

macro_rules! declare {
    ($($($type:ty),* => $declared:expr;)*) => {$($(
        impl Declare for $type {
            fn declare() -> Type {
                $declared
            }
        }
    )*)*};
}

declare! {
    () => Type::plain("void");
    Infallible => Type::plain("never");
    bool => Type::plain("boolean");
    f64, i32, u16, u32, u64, usize, Duration, AgentId => Type::plain("number");
    &str, String, JsString, PathBuf => Type::plain("string");
    JsValue, serde_json::Value => Type::plain("unknown");
    JsObject => Type::plain("object");
    JsFunction => Type::plain("Function");
    Bytes => Type::plain("Uint8Array");
    ArrayBuffer => Type::plain("ArrayBuffer");
    TaskId => Type::alias("TaskId", &[], "number");
    TaskSource => Type::union("TaskSource", &[], &TaskSource::BUILT_IN.map(TaskSource::name));
    Origin => Type::alias(
        "Origin",
        &[" The program's call stack at some earlier moment. Mostly undefined, and free, unless the run is traced."],
        "bigint | undefined",
    );
}

impl<T> Declare for Handle<T> {
    fn declare() -> Type {
        Type::plain("object")
    }
}

impl<T: Declare> Declare for JsResult<T> {
    fn declare() -> Type {
        T::declare()
    }
}

impl<T: Declare> Declare for Option<T> {
    fn declare() -> Type {
        Type { is_optional: true, ..T::declare() }
    }
}

impl<T: Declare> Declare for OrNull<T> {
    fn declare() -> Type {
        let inner = T::declare();
        Type { text: format!("{} | null", inner.text), ..inner }
    }
}

impl<T: Declare> Declare for Vec<T> {
    fn declare() -> Type {
        let item = T::declare();
        Type { text: format!("Array<{}>", item.whole()), is_optional: false, ..item }
    }
}

impl<A: Declare, B: Declare> Declare for (A, B) {
    fn declare() -> Type {
        let (first, second) = (A::declare(), B::declare());
        let text = format!("[{}, {}]", first.whole(), second.whole());
        Type {
            definitions: first.definitions.into_iter().chain(second.definitions).collect(),
            ..Type::plain(&text)
        }
    }
}

fn indent(text: &str) -> String {
    text.lines().flat_map(|line| [if line.is_empty() { "" } else { "  " }, line, "\n"]).collect()
}

fn comment(doc: Doc) -> String {
    match doc {
        [] => String::new(),
        [line] => format!("/**{line} */\n"),
        lines => format!("/**\n *{}\n */\n", lines.join("\n *")),
    }
}

fn declare(export: &Export, definitions: &mut BTreeMap<&'static str, String>) -> String {
    let Export { name, declaration: Declaration { doc, generics, parameters, result, types }, .. } = export;
    let (types, returned) = types();
    assert_eq!(parameters.len(), types.len(), "`{name}` must name each of its parameters");
    let required = types.iter().rposition(|own| !own.is_optional).map_or(0, |last| last + 1);
    let mut list = Vec::new();
    for (index, ((name, narrowed), own)) in parameters.iter().zip(types).enumerate() {
        let own = own.narrowed(narrowed);
        list.push(if index < required {
            format!("{name}: {}", own.whole())
        } else {
            format!("{name}?: {}", own.text)
        });
        definitions.extend(own.definitions);
    }
    let returned = returned.narrowed(result);
    let (doc, result) = (comment(doc), returned.whole());
    definitions.extend(returned.definitions);
    if export.is_constant {
        format!("{doc}export const {name}: {result};\n")
    } else {
        format!("{doc}export function {name}{generics}({}): {result};\n", list.join(", "))
    }
}

/// Compares each native module with its file. `INSTA_UPDATE=always` writes the file instead.
pub(crate) fn check(apis: &[Api]) {
    let mut modules = BTreeMap::<_, Vec<_>>::new();
    for (module, ops) in apis.iter().flat_map(|api| api.natives) {
        modules.entry(module).or_default().extend(*ops);
    }
    for (module, exports) in modules {
        let mut definitions = BTreeMap::new();
        let functions: String = exports.into_iter().map(|export| declare(export, &mut definitions)).collect();
        let body = definitions.into_values().chain([functions]).collect::<Vec<_>>().join("\n");
        let head = "// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.";
        let text = format!("{head}\n\ndeclare module 'native:{module}' {{\n{}}}\n", indent(&body));
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("js/native/{module}.d.ts"));
        if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            std::fs::write(&path, &text).expect("a writable checkout");
        }
        let stored = std::fs::read_to_string(&path).unwrap_or_default();
        assert!(stored == text, "{} is out of date; run this test with INSTA_UPDATE=always", path.display());
    }
}
