//! What `require` needs from Rust: `native:packages`.

use std::path::{Path, PathBuf};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::{Context, JsError, JsNativeError, JsResult, JsString, JsValue, js_string};

use super::resolve::{self, Verb};
use super::syntax;
use crate::Program;
use crate::agent::Agent;
use crate::platform::bindings::{self, Ops, ops};
use crate::platform::modules::imports::link;
use crate::platform::modules::registry::module_of_file;

pub(crate) const OPS: Ops = ops! {
    /// A real path under the root, or `node:name`, or '' for a module that a `browser` field leaves out.
    resolve(specifier, importer) -> "string" = resolve;
    /// The text of a JSON file, or a CommonJS file as a function of its five variables.
    load(path) -> "string | Function | Record<string, unknown>" = load;
    /// `node:module`, which is the loader's own class.
    moduleBuiltIn() -> "Function" = |context: &mut Context| bindings::call("packages/module.js", "builtIn", &[], context);
};

fn resolve(specifier: String, importer: PathBuf, context: &mut Context) -> JsResult<JsValue> {
    match resolve::resolve(&Agent::of(context), &specifier, &importer, Verb::Require) {
        Ok(target) => Ok(target.id()),
        Err(missing) => Err(coded_error(missing.code, missing.message, context)?),
    }
}

fn load(path: PathBuf, context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let program = agent.run.sources.read(&path).map_err(|error| agent.compiler.throw(error))?;
    if path.extension().is_some_and(|extension| extension == "json") {
        return Ok(JsString::from(program.text()).into());
    }
    if syntax::is_module(&path, program.text()) {
        return require_module(&agent, &path, &program, context);
    }
    Ok(agent
        .compiler
        .compile_commonjs(&program, context)
        .map_err(|error| agent.compiler.throw(error))?
        .into())
}

/// <https://nodejs.org/docs/latest-v20.x/api/modules.html#loading-ecmascript-modules-using-require>
fn require_module(agent: &Agent, path: &Path, program: &Program, context: &mut Context) -> JsResult<JsValue> {
    if !syntax::awaits_at_top_level(path, program.text()) {
        let module = module_of_file(agent, path, context)
            .and_then(|module| link(agent, &module, context).map(|()| module));
        let module = module.map_err(|failure| agent.compiler.throw(failure.into()))?;
        let promise = module.evaluate(context)?;
        match promise.state() {
            PromiseState::Fulfilled(_) => return Ok(module.namespace(context).into()),
            PromiseState::Rejected(reason) => {
                agent.realm.rejections.leave_to_host(&promise);
                return Err(JsError::from_opaque(reason));
            }
            PromiseState::Pending => {}
        }
    }
    let message =
        format!("require() cannot load {}, which has a top-level await; use import()", program.name());
    Err(coded_error("ERR_REQUIRE_ASYNC_MODULE", message, context)?)
}

fn coded_error(code: &str, message: String, context: &mut Context) -> JsResult<JsError> {
    let error = JsNativeError::error().with_message(message).into_opaque(context);
    error.create_data_property_or_throw(js_string!("code"), JsString::from(code), context)?;
    Ok(JsError::from_opaque(error.into()))
}
