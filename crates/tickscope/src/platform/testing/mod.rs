//! What the test runner in `js/test` needs from Rust: `native:test`.

mod hoisting;
mod resolve;
mod rewrite;
mod splice;
mod uses;

use std::path::{Path, PathBuf};

use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsString, JsValue, js_object, js_string};
use oxc_resolver::Resolver;

use super::bindings::{Api, Ops};
use crate::Error;
use crate::agent::Agent;
use crate::boa::{text_argument, with_room_to_parse};
use crate::source::Code;
use rewrite::{Rewritten, rewrite};

pub(super) const API: Api = Api { natives: &[("test", OPS)], ..Api::EMPTY };

const OPS: Ops = &[
    ("resolve", resolve),
    ("compile", compile),
    ("readText", read_text),
    ("caller", caller),
    ("isLacking", |_, args, cx| Ok(super::web::is_well_known(&text_argument(args, 0, cx)?).into())),
];

/// Keeps what it has seen of the disk.
#[derive(Default)]
struct SharedResolver(Resolver);

fn resolve(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (specifier, importer) = (text_argument(args, 0, context)?, text_argument(args, 1, context)?);
    let (conditions, agent) = (Vec::try_from_js(args.get_or_undefined(2), context)?, Agent::of(context));
    let resolver = &agent.realm.unit::<SharedResolver>().0;
    match resolve::resolve(resolver, &agent.run.sources, &specifier, Path::new(&importer), conditions) {
        Ok(id) => Ok(JsString::from(id).into()),
        Err(message) => {
            let error = JsNativeError::error().with_message(message).into_opaque(context);
            error.create_data_property(js_string!("code"), js_string!("MODULE_NOT_FOUND"), context)?;
            Err(boa_engine::JsError::from_opaque(error.into()))
        }
    }
}

fn compile(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, path) = (Agent::of(context), PathBuf::from(text_argument(args, 0, context)?));
    let compiled = with_room_to_parse(|| runnable(&agent, &path))
        .and_then(|(code, form)| Ok((agent.compiler.compile_function(&code, context)?, form)));
    let (body, form) = compiled.map_err(|error| agent.compiler.throw(error))?;
    Ok(js_object!({ "body": body, "form": JsString::from(form) }, context).into())
}

/// A file's code as the body of a CommonJS function, and the name of its form.
fn runnable(agent: &Agent, path: &Path) -> Result<(Code, &'static str), Error> {
    let file = agent.run.sources.add_file(&agent.run.sources.read(path)?);
    let mut code = agent.compiler.code_of(file.clone())?;
    let fields = resolve::bare_fields(&agent.realm.unit::<SharedResolver>().0, path);
    let mut rewritten = rewrite(code.text(), fields);
    // Babel takes JSX in any file. Its parser also has the better message for a syntax error.
    if matches!(rewritten, Rewritten::Unparsed) {
        code = Code::of_jsx(file, &agent.run.sources)?;
        rewritten = rewrite(code.text(), fields);
    }
    Ok(match rewritten {
        Rewritten::Plain | Rewritten::Unparsed => (code, "plain"),
        Rewritten::Script(it) => (code.rearranged(it.text, &it.anchors), "script"),
        Rewritten::Module(it) => (code.rearranged(it.text, &it.anchors), "module"),
    })
}

fn read_text(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let path = PathBuf::from(text_argument(args, 0, context)?);
    Ok(Agent::of(context)
        .run
        .sources
        .read(&path)
        .map(|file| JsString::from(file.text()).into())
        .unwrap_or_default())
}

fn caller(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let frames = agent.run.stacks.capture(context).stack.map(|stack| agent.run.stacks.frames(stack));
    let path = frames.and_then(|frames| agent.run.sources.file(&frames.first()?.site.file)?.path.clone());
    Ok(path.map(|path| JsString::from(&*path.to_string_lossy()).into()).unwrap_or_default())
}
