//! <https://html.spec.whatwg.org/#hostgetimportmetaproperties>, with what Node and Vite add.

use std::path::Path;

use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsString, JsValue, Module, NativeFunction};

use super::address::{Importer, resolve};
use crate::agent::Agent;
use crate::boa::{function, text_argument};
use crate::source::vite::Vite;

pub(super) fn fill(meta: &JsObject, module: &Module, context: &mut Context) -> JsResult<()> {
    let agent = Agent::of(context);
    let Importer { url, path, file } = Importer::of(&agent, module.path());
    let text = |text: &str| JsValue::from(JsString::from(text));
    let on_disk = path.as_deref().filter(|_| agent.compiler.loads_as_node());
    let paths = [("dirname", on_disk.and_then(Path::parent)), ("filename", on_disk)];
    let mut members = Vec::from_iter(
        paths.into_iter().filter_map(|(key, path)| Some((key, text(&path?.to_string_lossy())))),
    );
    let resolve = NativeFunction::from_copy_closure_with_captures(resolve_in, module.clone());
    members.extend([("resolve", function("resolve", resolve, context).into()), ("url", text(url.as_str()))]);

    // No browser runs TypeScript or JSX as it is, so some bundler is meant.
    let is_compiled = file.is_some_and(|file| matches!(&*file.extension(), "ts" | "mts" | "tsx" | "jsx"));
    let vite = agent.run.sources.vite();
    if !agent.compiler.loads_as_node() && (is_compiled || vite.is_some()) {
        let no_variables = Vite::default();
        let vite = vite.unwrap_or(&no_variables);
        vite.variables.values().for_each(|value| agent.run.output.reporter.mark_private(value.as_bytes()));
        let env = vite.env();
        let glob = function("glob", NativeFunction::from_fn_ptr(refuse_glob), context);
        members.extend([("env", JsValue::from_json(&env, context)?), ("glob", glob.into())]);
    }
    members
        .into_iter()
        .try_for_each(|(key, value)| meta.create_data_property(JsString::from(key), value, context).map(drop))
}

fn resolve_in(_: &JsValue, args: &[JsValue], module: &Module, context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let importer = Importer::of(&agent, module.path());
    match resolve(&agent, &text_argument(args, 0, context)?, &importer) {
        Ok(address) => Ok(JsString::from(address.url.as_str()).into()),
        Err(failure) => Err(failure.thrown(&agent, &importer.url, context)?),
    }
}

fn refuse_glob(_: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let message = "tickscope doesn't supply import.meta.glob; build first, and give it the folder dist/";
    Err(JsNativeError::typ().with_message(message).into())
}
