//! The modules that have been loaded, by name.

use std::cell::RefCell;
use std::sync::Arc;

use boa_engine::{Context, Module};
use rustc_hash::FxHashMap;

use super::imports::{Arrival, Imports};
use crate::agent::Agent;
use crate::source::File;
use crate::{Error, ErrorKind, Program};

#[derive(Default)]
pub(crate) struct Registry(RefCell<FxHashMap<Arc<str>, (Module, Arrival)>>);

impl Registry {
    /// Makes an import of the file give this module, and not a second one.
    pub(crate) fn keep(&self, file: &File, module: &Module) {
        self.0.borrow_mut().insert(file.name.clone(), (module.clone(), Arrival::default()));
    }
}

pub(super) fn kept_module(agent: &Agent, name: &str) -> Option<Module> {
    let (module, arrival) = agent.unit::<Registry>().0.borrow().get(name)?.clone();
    agent.unit::<Imports>().wait_for(arrival);
    Some(module)
}

pub(super) fn module_of(agent: &Agent, program: &Program, context: &mut Context) -> Result<Module, Error> {
    if let Some(module) = kept_module(agent, &program.name) {
        return Ok(module);
    }
    let module = match program.name.ends_with(".json") {
        true => Module::parse_json(program.text().into(), context).map_err(|error| {
            let problem = error.as_native().map(|native| native.message()).unwrap_or_default();
            Error::new(ErrorKind::Syntax, format!("SyntaxError: {} is not JSON: {problem}", program.name))
        })?,
        false => agent.compiler.compile_module(agent.sources.add_file(program), context)?,
    };
    let imports = agent.unit::<Imports>();
    let arrival = imports.arrival_of_new_file(agent.clock.now());
    imports.wait_for(arrival);
    agent.unit::<Registry>().0.borrow_mut().insert(program.name().into(), (module.clone(), arrival));
    Ok(module)
}
