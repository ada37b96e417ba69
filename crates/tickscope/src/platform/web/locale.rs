//! Without `Intl`, Boa's locale methods answer wrongly. Ours, in `js/web/locale-*.js`, are right or throw.

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::{Context, JsResult, JsString, JsValue, NativeFunction, js_error};

use crate::platform::bindings;

pub(crate) fn install_locale_methods(context: &mut Context) -> JsResult<()> {
    let types = context.intrinsics().constructors();
    let methods = [
        (types.number().prototype(), "toLocaleString", "web/locale-number.js", "formatNumber"),
        (types.bigint().prototype(), "toLocaleString", "web/locale-number.js", "formatNumber"),
        (types.date().prototype(), "toLocaleString", "web/locale-date.js", "formatDateAndTime"),
        (types.date().prototype(), "toLocaleDateString", "web/locale-date.js", "formatDate"),
        (types.date().prototype(), "toLocaleTimeString", "web/locale-date.js", "formatTime"),
        (types.array().prototype(), "toLocaleString", "web/locale-number.js", "formatList"),
        (types.string().prototype(), "localeCompare", "web/locale-compare.js", "compareText"),
    ];
    for (prototype, name, module, export) in methods {
        let steps = NativeFunction::from_copy_closure(move |this, args, context| {
            let exports: JsValue = bindings::require(module, context)?.into();
            let function = exports.to_object(context)?.get(JsString::from(export), context)?;
            let function = function.as_callable().ok_or_else(|| js_error!("{} has no {}", module, export))?;
            function.call(&JsValue::undefined(), &[std::slice::from_ref(this), args].concat(), context)
        });
        let method = FunctionObjectBuilder::new(context.realm(), steps).name(name).build();
        prototype.set(JsString::from(name), method, true, context)?;
    }
    Ok(())
}
