//! An op's own types, after Web IDL's. A member `min_delay` is `minDelay` in JavaScript.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, js_error};

use super::FromJs;

/// A struct that an op takes as an object. An unknown member is a `TypeError`, as is a missing one that is no `Option`.
macro_rules! dictionary {
    (
        $(#[doc = $doc:literal])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $member_doc:literal])* $shown:vis $member:ident: $type:ty $(as $narrowed:literal)?,)*
        }
    ) => {
        $crate::platform::bindings::interface! {
            $(#[doc = $doc])*
            $visibility struct $name { $($(#[doc = $member_doc])* $shown $member: $type $(as $narrowed)?,)* }
        }

        impl $crate::platform::bindings::FromJs for $name {
            fn from_js(value: &boa_engine::JsValue, context: &mut boa_engine::Context) -> boa_engine::JsResult<Self> {
                use $crate::platform::bindings::compounds::{member, read_members};
                let [$($member),*] = read_members(stringify!($name), [$(stringify!($member)),*], value, context)?;
                Ok(Self { $($member: member(stringify!($member), &$member, context)?),* })
            }
        }
    };
}
pub(crate) use dictionary;

/// A struct that an op gives as an object.
macro_rules! record {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derived:ident),*)])?
        $visibility:vis struct $name:ident {
            $($(#[doc = $member_doc:literal])* $shown:vis $member:ident: $type:ty $(as $narrowed:literal)?,)*
        }
    ) => {
        $crate::platform::bindings::interface! {
            $(#[doc = $doc])*
            $(#[derive($($derived),*)])?
            $visibility struct $name { $($(#[doc = $member_doc])* $shown $member: $type $(as $narrowed)?,)* }
        }

        impl $crate::platform::bindings::IntoJs for $name {
            fn into_js(self, context: &mut boa_engine::Context) -> boa_engine::JsResult<boa_engine::JsValue> {
                use $crate::platform::bindings::{IntoJs, compounds::object_of};
                object_of(&[$((stringify!($member), IntoJs::into_js(self.$member, context)?)),*], context)
            }
        }
    };
}
pub(crate) use record;

/// The struct and its declaration.
macro_rules! interface {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derived:ident),*)])?
        $visibility:vis struct $name:ident {
            $($(#[doc = $member_doc:literal])* $shown:vis $member:ident: $type:ty $(as $narrowed:literal)?,)*
        }
    ) => {
        $(#[doc = $doc])*
        $(#[derive($($derived),*)])?
        $visibility struct $name {
            $($(#[doc = $member_doc])* $shown $member: $type,)*
        }

        #[cfg(test)]
        impl $crate::platform::bindings::declarations::Declare for $name {
            fn declare() -> $crate::platform::bindings::declarations::Type {
                use $crate::platform::bindings::declarations::{Declare, Type};
                Type::interface(stringify!($name), &[$($doc),*], vec![$((
                    &[$($member_doc),*],
                    stringify!($member),
                    <$type as Declare>::declare().narrowed(concat!($($narrowed)?)),
                )),*])
            }
        }
    };
}
pub(crate) use interface;

/// The strings that stand for an enum's variants. Any other is a `TypeError`.
macro_rules! enumeration {
    ($(#[doc = $doc:literal])* $name:ident { $($text:literal => $variant:ident,)* }) => {
        impl $crate::platform::bindings::FromJs for $name {
            fn from_js(value: &boa_engine::JsValue, context: &mut boa_engine::Context) -> boa_engine::JsResult<Self> {
                let text = value.to_string(context)?;
                $(if text == $text {
                    return Ok(Self::$variant);
                })*
                Err(boa_engine::js_error!(TypeError: "{:?} is no {}", text, stringify!($name)))
            }
        }

        #[cfg(test)]
        impl $crate::platform::bindings::declarations::Declare for $name {
            fn declare() -> $crate::platform::bindings::declarations::Type {
                $crate::platform::bindings::declarations::Type::union(stringify!($name), &[$($doc),*], &[$($text),*])
            }
        }
    };
}
pub(crate) use enumeration;

pub(super) fn camel_case(name: &str) -> impl Iterator<Item = char> {
    let capitals = [false].into_iter().chain(name.chars().map(|letter| letter == '_'));
    let letters = name.chars().zip(capitals).filter(|(letter, _)| *letter != '_');
    letters.map(|(letter, is_capital)| if is_capital { letter.to_ascii_uppercase() } else { letter })
}

/// Only own properties count, so that the program can add none through `Object.prototype`.
pub(crate) fn read_members<const N: usize>(
    dictionary: &str,
    names: [&str; N],
    value: &JsValue,
    context: &mut Context,
) -> JsResult<[JsValue; N]> {
    let object = value.to_object(context)?;
    let mut members = [const { JsValue::undefined() }; N];
    for key in object.own_property_keys(context)? {
        let is_key = |name: &&str| matches!(&key, PropertyKey::String(key) if camel_case(name).map(|letter| letter as u16).eq(key.iter()));
        let Some(index) = names.iter().position(is_key) else {
            return Err(js_error!(TypeError: "{} has no member `{}`", dictionary, key));
        };
        members[index] = object.get(key, context)?;
    }
    Ok(members)
}

pub(crate) fn member<T: FromJs>(name: &str, value: &JsValue, context: &mut Context) -> JsResult<T> {
    if value.is_undefined() && !T::IS_OPTIONAL {
        return Err(js_error!(TypeError: "the member `{}` is required", String::from_iter(camel_case(name))));
    }
    T::from_js(value, context)
}

pub(crate) fn object_of(members: &[(&str, JsValue)], context: &mut Context) -> JsResult<JsValue> {
    let object = JsObject::with_object_proto(context.intrinsics());
    for (name, value) in members {
        object.create_data_property(
            JsString::from(String::from_iter(camel_case(name))),
            value.clone(),
            context,
        )?;
    }
    Ok(object.into())
}

#[cfg(test)]
mod tests {
    use boa_engine::Source;

    use super::*;

    #[derive(Debug, PartialEq)]
    enum Speed {
        Slow,
    }

    enumeration! { Speed { "slow" => Slow, } }

    dictionary! {
        struct Trip {
            top_speed: Speed,
            stops: Option<u32>,
        }
    }

    fn read(code: &str) -> Result<(Speed, Option<u32>), String> {
        let context = &mut Context::default();
        let value = context.eval(Source::from_bytes(code)).expect("valid code");
        let trip = Trip::from_js(&value, context).map_err(|error| error.to_string())?;
        Ok((trip.top_speed, trip.stops))
    }

    #[test]
    fn a_dictionary_takes_only_what_it_declares() {
        assert_eq!(read("({ topSpeed: 'slow', stops: 2 })"), Ok((Speed::Slow, Some(2))));
        assert_eq!(read("Object.prototype.stops = 1; ({ topSpeed: 'slow' })"), Ok((Speed::Slow, None)));
        for (code, complaint) in [
            ("({ topSpeed: 'fast' })", "is no Speed"),
            ("({ topSpeed: 'slow', stop: 2 })", "Trip has no member `stop`"),
            ("({ stops: 2 })", "`topSpeed` is required"),
        ] {
            assert!(read(code).is_err_and(|error| error.contains(complaint)), "{code}");
        }
    }
}
