//! What the test runner in `js/test` needs from Rust: `native:test`.

mod hoisting;
mod resolve;
mod rewrite;
mod splice;
mod uses;

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsNativeError, JsResult, JsString, JsValue, js_object, js_string};
use oxc_resolver::Resolver;

use super::bindings::{Api, Ops, ops};
use crate::Error;
use crate::agent::Agent;
use crate::boa::with_room_to_parse;
use crate::source::Code;
use rewrite::{Rewritten, rewrite};

pub(super) const API: Api = Api { natives: &[("test", OPS)], ..Api::EMPTY };

const OPS: Ops = ops! {
    /// A real path under the root, or `node:name`. `conditions` choose among a package's `exports`.
    resolve(specifier, importer, conditions) = resolve;
    /// A file as a function of CommonJS's five variables. Unless it is `plain`, that returns a generator function,
    /// which takes a `Linker`, yields each specifier that it imports, and is sent that module's exports.
    compile(path) -> "{ body: Function; form: 'plain' | 'script' | 'module' }" = compile;
    /// Undefined if there is no such file under the root.
    readText(path) = |agent: &Agent, path: PathBuf| agent.run.sources.read(&path).ok().map(|file| file.text().to_owned());
    /// The file of the program's innermost call.
    caller() = caller;
    /// Whether real hosts have a global of this name that tickscope lacks.
    isLacking(name) = |name: String| super::web::is_well_known(&name);
};

/// Keeps what it has seen of the disk.
#[derive(Default)]
struct SharedResolver(Resolver);

fn resolve(
    specifier: String,
    importer: String,
    conditions: Vec<String>,
    context: &mut Context,
) -> JsResult<JsString> {
    let agent = Agent::of(context);
    let resolver = &agent.realm.unit::<SharedResolver>().0;
    match resolve::resolve(resolver, &agent.run.sources, &specifier, Path::new(&importer), conditions) {
        Ok(id) => Ok(JsString::from(id)),
        Err(message) => {
            let error = JsNativeError::error().with_message(message).into_opaque(context);
            error.create_data_property(js_string!("code"), js_string!("MODULE_NOT_FOUND"), context)?;
            Err(boa_engine::JsError::from_opaque(error.into()))
        }
    }
}

fn compile(path: PathBuf, context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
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

fn caller(context: &mut Context) -> Option<PathBuf> {
    let agent = Agent::of(context);
    let frames = agent.run.stacks.capture(context).stack.map(|stack| agent.run.stacks.frames(stack));
    agent.run.sources.file(&frames?.first()?.site.file)?.path.clone()
}
