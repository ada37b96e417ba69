//! `Intl` and the locale methods. Boa's are used where they are right, and `js/intl` has the rest.
//!
//! Boa would take its default locale from the machine. Ours is always `en-US`.

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};

use super::bindings::{self, Api};
use crate::agent::Agent;
use crate::boa::{own_value, wrap_built_in};

#[cfg(feature = "intl")]
pub(super) const API: Api = Api {
    natives: &[("intl", OPS)],
    globals: |_| vec![bindings::Globals::lazy("intl/namespace.js", &["Intl"])],
    install,
};
#[cfg(not(feature = "intl"))]
pub(super) const API: Api = Api { install, ..Api::EMPTY };

#[cfg(feature = "intl")]
const OPS: bindings::Ops = bindings::ops! {
    /// Boa's own.
    intl() -> "typeof Intl" = |context: &mut Context| context.intrinsics().objects().intl().upcast();
    /// `Temporal.ZonedDateTime`, which has the rules of every time zone, also on a host that hides `Temporal`.
    zonedDateTime() -> "new (nanoseconds: bigint, zone: string) => { offsetNanoseconds: number; timeZoneId: string }"
        = |context: &mut Context| context.intrinsics().constructors().zoned_date_time().constructor();
};

fn install(_: &Agent, context: &mut Context) -> JsResult<()> {
    let types = context.intrinsics().constructors();
    let methods = [
        (types.number(), "toLocaleString", "formatNumber"),
        (types.bigint(), "toLocaleString", "formatNumber"),
        (types.date(), "toLocaleString", "formatDateAndTime"),
        (types.date(), "toLocaleDateString", "formatDate"),
        (types.date(), "toLocaleTimeString", "formatTime"),
        (types.array(), "toLocaleString", "formatList"),
        (types.typed_array(), "toLocaleString", "formatTypedArray"),
        (types.string(), "localeCompare", "compareText"),
        (types.string(), "toLocaleLowerCase", "changeCase"),
        (types.string(), "toLocaleUpperCase", "changeCase"),
    ];
    for (class, name, export) in methods {
        let method =
            own_value(&class.prototype(), JsString::from(name)).and_then(|method| method.as_object());
        let steps = move |this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context| {
            match export {
                _ if cfg!(feature = "intl") => {
                    let args = [&[this.clone(), original.clone().into()], args].concat();
                    bindings::call("intl/methods.js", export, &args, context)
                }
                "changeCase" => original.call(this, args, context),
                _ => {
                    Err(boa_engine::js_error!(RangeError: "{} needs tickscope's Cargo feature `intl`", name))
                }
            }
        };
        let wrapper = |original| NativeFunction::from_copy_closure_with_captures(steps, original);
        method.iter().for_each(|method| wrap_built_in(method, context, wrapper));
    }
    Ok(())
}
