//! Boa's API as the rest of the library needs it, and every workaround for the engine.

pub(crate) mod keywords;
pub(crate) mod limits;
pub(crate) mod markers;
mod natives;
pub(crate) mod regexp_source;
mod rewrite;
pub(crate) mod using;

pub(crate) use natives::{Op, define, define_ops, define_value, function, text_argument, wrap_constructor};
pub(crate) use rewrite::{Goal, Insertion, with_room_to_parse};
