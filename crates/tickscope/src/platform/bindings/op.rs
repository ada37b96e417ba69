//! Ops: the Rust functions that the platform's JavaScript gets from `require('native:NAME')`.
//!
//! An op takes [`FromJs`] values and gives an [`IntoJs`] one. It may also take `&Agent` first, or `&mut Context` last.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::{FromJs, IntoJs};
use crate::agent::Agent;

pub(crate) type Ops = &'static [Export];

/// One export of a native module.
pub(crate) struct Export {
    pub(crate) name: &'static str,
    pub(crate) call: crate::boa::Op,
    /// It is called once, as the module loads, and the result is exported.
    pub(crate) is_constant: bool,
    #[cfg(test)]
    pub(crate) declaration: super::declarations::Declaration,
}

/// A table of ops. `js/native/` is generated from these, with the comments.
///
/// A TypeScript type in quotes says more than the Rust one can, as for a callback's parameters.
macro_rules! ops {
    ($(
        $(#[doc = $doc:literal])*
        $name:ident $(<$generic:ident>)? $(($($parameter:ident $(: $narrowed:literal)?),*))? $(-> $result:literal)?
            = $function:expr;
    )*) => {
        &[$($crate::platform::bindings::Export {
            name: stringify!($name),
            call: |_, args, context| $crate::platform::bindings::Signature::apply(&$function, args, context),
            is_constant: stringify!($(($($parameter)*))?).is_empty(),
            #[cfg(test)]
            declaration: $crate::platform::bindings::declarations::Declaration {
                doc: &[$($doc),*],
                generics: concat!($("<", stringify!($generic), ">")?),
                parameters: &[$($((stringify!($parameter), concat!($($narrowed)?))),*)?],
                result: concat!($($result)?),
                types: || $crate::platform::bindings::declarations::Typed::types(&$function),
            },
        }),*]
    };
}
pub(crate) use ops;

/// A function that can be an op. `Shape` only keeps the implementations apart.
pub(crate) trait Signature<Shape> {
    fn apply(&self, args: &[JsValue], context: &mut Context) -> JsResult<JsValue>;
}

macro_rules! signature {
    ($($index:literal $type:ident),*) => {
        impl<Op: Fn($($type),*) -> R, $($type: FromJs,)* R: IntoJs> Signature<($($type,)*)> for Op {
            fn apply(&self, _args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
                self($($type::from_js(_args.get_or_undefined($index), context)?),*).into_js(context)
            }
        }

        impl<Op: Fn(&Agent, $($type),*) -> R, $($type: FromJs,)* R: IntoJs> Signature<fn(Agent, $($type),*)> for Op {
            fn apply(&self, _args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
                let agent = Agent::of(context);
                self(&agent, $($type::from_js(_args.get_or_undefined($index), context)?),*).into_js(context)
            }
        }

        impl<Op: Fn($($type,)* &mut Context) -> R, $($type: FromJs,)* R: IntoJs> Signature<[($($type,)*); 0]> for Op {
            fn apply(&self, _args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
                self($($type::from_js(_args.get_or_undefined($index), context)?,)* context).into_js(context)
            }
        }

        #[cfg(test)]
        const _: () = {
            use super::declarations::{Declare, Type, Typed};

            impl<Op: Fn($($type),*) -> R, $($type: Declare,)* R: Declare> Typed<($($type,)*)> for Op {
                fn types(&self) -> (Vec<Type>, Type) {
                    (vec![$($type::declare()),*], R::declare())
                }
            }

            impl<Op: Fn(&Agent, $($type),*) -> R, $($type: Declare,)* R: Declare> Typed<fn(Agent, $($type),*)> for Op {
                fn types(&self) -> (Vec<Type>, Type) {
                    (vec![$($type::declare()),*], R::declare())
                }
            }

            impl<Op: Fn($($type,)* &mut Context) -> R, $($type: Declare,)* R: Declare> Typed<[($($type,)*); 0]> for Op {
                fn types(&self) -> (Vec<Type>, Type) {
                    (vec![$($type::declare()),*], R::declare())
                }
            }
        };
    };
}

signature!();
signature!(0 A);
signature!(0 A, 1 B);
signature!(0 A, 1 B, 2 C);
signature!(0 A, 1 B, 2 C, 3 D);
signature!(0 A, 1 B, 2 C, 3 D, 4 E);
signature!(0 A, 1 B, 2 C, 3 D, 4 E, 5 F);
