//! Loads the platform's own modules from `js/`, each the first time that something needs it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::path::Path;

use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction, Script, Source,
    js_string,
};
use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

use super::{Op, Platform, define_ops, function, ops, text_argument};
use crate::engine::State;
use crate::source::{PLATFORM_PATH, with_room_to_parse};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/js");

/// Each module's `module` object, by its path under `js/`.
#[derive(Default)]
pub(super) struct Modules(RefCell<FxHashMap<Box<str>, JsObject>>);

impl Platform {
    /// A module's exports.
    pub(crate) fn require(&self, path: &str, context: &mut Context) -> JsResult<JsObject> {
        let known = self.modules.0.borrow().get(path).cloned();
        let module = known.map_or_else(|| self.load(path, context), Ok)?;
        module.get(js_string!("exports"), context)?.to_object(context)
    }

    /// Calls a function that a module exports.
    pub(crate) fn call(
        &self,
        path: &str,
        name: &str,
        args: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        let export = self.require(path, context)?.get(JsString::from(name), context)?;
        export.to_object(context)?.call(&JsValue::undefined(), args, context)
    }

    fn load(&self, path: &str, context: &mut Context) -> JsResult<JsObject> {
        let (module, exports) =
            (JsObject::with_null_proto(), JsObject::with_object_proto(context.intrinsics()));
        module.create_data_property(js_string!("exports"), exports.clone(), context)?;
        self.modules.0.borrow_mut().insert(path.into(), module.clone());
        match path.strip_prefix("native:") {
            Some("loop") => ops::install(&exports, context)?,
            Some(name) => define_ops(&exports, native_ops(name), context),
            None => evaluate(path, &module, context)
                .inspect_err(|_| _ = self.modules.0.borrow_mut().remove(path))?,
        }
        Ok(module)
    }
}

fn native_ops(name: &str) -> &'static [(&'static str, Op)] {
    match name {
        "web" => crate::web::OPS,
        "inspect" => crate::inspect::OPS,
        #[cfg(feature = "dom")]
        "dom" => crate::dom::OPS,
        #[cfg(feature = "node")]
        "node" => crate::node::OPS,
        #[cfg(feature = "packages")]
        "packages" => crate::packages::OPS,
        _ => &[],
    }
}

/// A debug build reads `TICKSCOPE_PLATFORM_DIR` in place of its own copy, so that an edit needs no build.
fn text_of(path: &str) -> Option<Cow<'static, str>> {
    match std::env::var_os("TICKSCOPE_PLATFORM_DIR").filter(|_| cfg!(debug_assertions)) {
        Some(folder) => std::fs::read_to_string(Path::new(&folder).join(path)).ok().map(Cow::Owned),
        None => FILES.get_file(path)?.contents_utf8().map(Cow::Borrowed),
    }
}

fn evaluate(path: &str, module: &JsObject, context: &mut Context) -> JsResult<()> {
    let missing = || JsNativeError::error().with_message(format!("tickscope has no module {path}"));
    let body = text_of(path).ok_or_else(missing)?;
    let text = format!("(function (require, module) {{'use strict'; {body}\n}})");
    let name = format!("{PLATFORM_PATH}{path}");
    let script = with_room_to_parse(|| {
        Script::parse(Source::from_bytes(&text).with_path(Path::new(&name)), None, context)
    })?;
    let require = NativeFunction::from_copy_closure_with_captures(
        |_, args, importer: &String, context| {
            let path = resolve(importer, &text_argument(args, 0, context)?);
            Ok(State::of(context).platform.require(&path, context)?.into())
        },
        path.to_owned(),
    );
    let args = [function("require", require, context).into(), module.clone().into()];
    script.evaluate(context)?.to_object(context)?.call(args.get_or_undefined(2), &args, context).map(drop)
}

/// Modules lie one folder deep.
fn resolve(importer: &str, specifier: &str) -> String {
    match (specifier.strip_prefix("./"), importer.split_once('/')) {
        (Some(sibling), Some((folder, _))) => format!("{folder}/{sibling}"),
        _ => specifier.trim_start_matches("../").to_owned(),
    }
}
