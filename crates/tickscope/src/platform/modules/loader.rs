//! What Boa asks of the host about modules.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer, SyntheticModuleInitializer};
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, Module};

use super::address::{Importer, Place, resolve};
use super::failure::Failure;
use super::graph::{Delay, Graphs};
use super::{assets, import_meta, registry};
use crate::agent::Agent;
use crate::source::File;

pub(crate) struct Loader;

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let context = &mut **context.borrow_mut();
        let agent = Agent::of(context);
        let (importer, graphs) = (Importer::of(&agent, referrer.path()), agent.realm.unit::<Graphs>());
        let is_dynamic_root = graphs.is_at_dynamic_root();
        let specifier = request.specifier().to_std_string_lossy();
        let kind = request.get_attribute("type").map(|kind| kind.to_std_string_lossy());
        let mut url = importer.url.clone();
        let address =
            assets::check_kind(&agent, kind.as_deref()).and_then(|()| resolve(&agent, &specifier, &importer));
        let module = address.and_then(|address| {
            url = address.url.clone();
            let is_bundled =
                !is_dynamic_root && is_in_package(&importer) && matches!(address.place, Place::File(_));
            let (module, trip) = registry::fetch(&agent, address, kind.as_deref(), context);
            let trip = trip.map(|trip| if is_bundled { Delay::NONE } else { trip });
            graphs.reach(Some(&importer.url), &url, trip, agent.run.clock.now());
            module
        });
        module.or_else(|failure| {
            let failure = place(&agent, failure, &specifier, importer.file.as_deref());
            graphs.fail(&failure);
            let error = failure.thrown(&agent, &url, context)?;
            if is_dynamic_root { Ok(failing_later(error.into_opaque(context)?, context)) } else { Err(error) }
        })
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, context: &mut Context) {
        let _a_fresh_object_accepts_it = import_meta::fill(meta, module, context);
    }
}

/// A bundler makes one file of a package and all that it imports.
fn is_in_package(importer: &Importer) -> bool {
    importer.file.as_ref().is_some_and(|file| file.is_package())
}

fn place(agent: &Agent, mut failure: Failure, specifier: &str, importer: Option<&File>) -> Failure {
    let quoted =
        |file: &File| ['\'', '"', '`'].iter().find_map(|q| file.text.find(&format!("{q}{specifier}{q}")));
    let site = importer.and_then(|file| Some(file.site(quoted(file)?)));
    failure.error.labels.extend(site.map(|site| agent.run.sources.label(site, "imported here")));
    failure
}

/// Boa would reject the promise of `import()` at once, before the fetch has had time to fail.
fn failing_later(error: JsValue, context: &mut Context) -> Module {
    let fail = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |_, error: &JsValue, _| Err(JsError::from_opaque(error.clone())),
        error,
    );
    Module::synthetic(&[], fail, None, None, context)
}
