//! How an op's arguments and results cross between Rust and JavaScript.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::Duration;

use boa_engine::object::builtins::{AlignedVec, JsArray, JsArrayBuffer, JsFunction, JsUint8Array};
use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeObject, js_error};
use boa_gc::{GcRef, GcRefMut};
use tickscope_core::{AgentId, TaskId};

use super::{from_milliseconds, milliseconds};
use crate::TaskSource;
use crate::trace::Origin;

pub(crate) trait FromJs: Sized {
    /// Whether a dictionary may lack a member of this type.
    const IS_OPTIONAL: bool = false;

    fn from_js(value: &JsValue, context: &mut Context) -> JsResult<Self>;
}

pub(crate) trait IntoJs {
    fn into_js(self, context: &mut Context) -> JsResult<JsValue>;
}

/// `None` is `null` here, and `undefined` in a plain `Option`.
pub(crate) struct OrNull<T>(pub(crate) Option<T>);

/// A copy of a `Uint8Array`.
pub(crate) struct Bytes(pub(crate) Vec<u8>);

pub(crate) struct ArrayBuffer(pub(crate) Vec<u8>);

/// An object that holds a Rust value, which JavaScript can only hand back.
pub(crate) struct Handle<T>(JsObject, PhantomData<T>);

impl<T: NativeObject> Handle<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(JsObject::from_proto_and_data(None, value), PhantomData)
    }

    #[cfg_attr(not(feature = "dom"), expect(dead_code))]
    pub(crate) fn borrow(&self) -> GcRef<'_, T> {
        self.0.downcast_ref().expect("checked when the handle was made")
    }

    pub(crate) fn borrow_mut(&self) -> GcRefMut<'_, T> {
        self.0.downcast_mut().expect("checked when the handle was made")
    }
}

macro_rules! from_js {
    ($($type:ty = |$value:pat_param, $context:pat_param| $body:expr;)*) => {$(
        impl FromJs for $type {
            fn from_js($value: &JsValue, $context: &mut Context) -> JsResult<Self> {
                Ok($body)
            }
        }
    )*};
}

from_js! {
    JsValue = |value, _| value.clone();
    bool = |value, _| value.to_boolean();
    f64 = |value, context| value.to_number(context)?;
    i32 = |value, context| value.to_i32(context)?;
    u16 = |value, context| value.to_uint16(context)?;
    u32 = |value, context| value.to_u32(context)?;
    usize = |value, context| value.to_u32(context)? as usize;
    Duration = |value, context| from_milliseconds(value.to_number(context)?);
    JsString = |value, context| value.to_string(context)?;
    // Web IDL's `USVString`: a lone surrogate becomes U+FFFD.
    String = |value, context| value.to_string(context)?.to_std_string_lossy();
    PathBuf = |value, context| String::from_js(value, context)?.into();
    JsObject = |value, context| value.to_object(context)?;
    JsFunction = |value, _| value.as_function().ok_or_else(|| js_error!(TypeError: "not a function"))?;
    Bytes = |value, context| Self(JsUint8Array::from_object(value.to_object(context)?)?.to_vec(context)?);
    AgentId = |value, context| Self(value.to_u32(context)?);
    // What isn't a task's number names no task, and must not become task 0.
    TaskId = |value, _| Self(value.as_number().filter(|id| *id >= 0.0).map_or(u64::MAX, |id| id as u64));
    Origin = |value, _| Self::from_value(value).ok_or_else(|| js_error!(TypeError: "not an origin"))?;
    TaskSource = |value, context| {
        String::from_js(value, context)?.parse().map_err(|unknown| js_error!(TypeError: "{}", unknown))?
    };
}

macro_rules! into_js {
    ($($type:ty = |$value:pat_param, $context:pat_param| $body:expr;)*) => {$(
        impl IntoJs for $type {
            fn into_js(self, $context: &mut Context) -> JsResult<JsValue> {
                let $value = self;
                Ok(JsValue::from($body))
            }
        }
    )*};
    ($($type:ty),*) => { into_js! { $($type = |value, _| value;)* } };
}

into_js!(JsValue, JsObject, JsFunction, JsString, bool, f64, u16, u32, u64, usize);
into_js! {
    () = |(), _| JsValue::undefined();
    &str = |text, _| JsString::from(text);
    String = |text, _| JsString::from(text);
    PathBuf = |path, _| JsString::from(&*path.to_string_lossy());
    Duration = |time, _| milliseconds(time);
    ArrayBuffer = |bytes, context| JsArrayBuffer::from_byte_block(AlignedVec::from_slice(0, &bytes.0), context)?;
    serde_json::Value = |json, context| JsValue::from_json(&json, context)?;
    AgentId = |agent, _| agent.0;
    TaskId = |task, _| task.0;
    Origin = |origin, _| origin.to_value();
}

impl IntoJs for Infallible {
    fn into_js(self, _: &mut Context) -> JsResult<JsValue> {
        match self {}
    }
}

impl<T: IntoJs> IntoJs for JsResult<T> {
    fn into_js(self, context: &mut Context) -> JsResult<JsValue> {
        self?.into_js(context)
    }
}

impl<T: FromJs> FromJs for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn from_js(value: &JsValue, context: &mut Context) -> JsResult<Self> {
        if value.is_undefined() { Ok(None) } else { T::from_js(value, context).map(Some) }
    }
}

impl<T: IntoJs> IntoJs for Option<T> {
    fn into_js(self, context: &mut Context) -> JsResult<JsValue> {
        self.map_or(Ok(JsValue::undefined()), |value| value.into_js(context))
    }
}

impl<T: FromJs> FromJs for OrNull<T> {
    fn from_js(value: &JsValue, context: &mut Context) -> JsResult<Self> {
        Ok(Self(if value.is_null_or_undefined() { None } else { Some(T::from_js(value, context)?) }))
    }
}

impl<T: IntoJs> IntoJs for OrNull<T> {
    fn into_js(self, context: &mut Context) -> JsResult<JsValue> {
        self.0.map_or(Ok(JsValue::null()), |value| value.into_js(context))
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(value: &JsValue, context: &mut Context) -> JsResult<Self> {
        Vec::<JsValue>::try_from_js(value, context)?.iter().map(|item| T::from_js(item, context)).collect()
    }
}

impl<T: IntoJs> IntoJs for Vec<T> {
    fn into_js(self, context: &mut Context) -> JsResult<JsValue> {
        let items: JsResult<Vec<_>> = self.into_iter().map(|item| item.into_js(context)).collect();
        Ok(JsArray::from_iter(items?, context).into())
    }
}

impl<A: FromJs, B: FromJs> FromJs for (A, B) {
    fn from_js(value: &JsValue, context: &mut Context) -> JsResult<Self> {
        let (first, second) = <(JsValue, JsValue)>::try_from_js(value, context)?;
        Ok((A::from_js(&first, context)?, B::from_js(&second, context)?))
    }
}

impl<A: IntoJs, B: IntoJs> IntoJs for (A, B) {
    fn into_js(self, context: &mut Context) -> JsResult<JsValue> {
        vec![self.0.into_js(context)?, self.1.into_js(context)?].into_js(context)
    }
}

impl<T: NativeObject> FromJs for Handle<T> {
    fn from_js(value: &JsValue, _: &mut Context) -> JsResult<Self> {
        let object = value.as_object().filter(JsObject::is::<T>);
        let wrong = || js_error!(TypeError: "not a handle of {}", std::any::type_name::<T>());
        Ok(Self(object.ok_or_else(wrong)?, PhantomData))
    }
}

impl<T> IntoJs for Handle<T> {
    fn into_js(self, _: &mut Context) -> JsResult<JsValue> {
        Ok(self.0.into())
    }
}
