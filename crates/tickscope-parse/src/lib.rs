//! Boa's parser is generic, so it is compiled in the crate that calls it. A debug build optimises this crate, and so
//! parses about twice as fast as if the rest of tickscope called Boa itself.
//!
//! This crate is internal, and has no stable API.

use std::path::Path;

use boa_engine::{Context, JsResult, JsValue, Module, Script, Source};

/// Boa reads UTF-16 from a slice, and UTF-8 through `io::Read`, a byte at a time.
fn code_units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

pub fn script(text: &str, path: &Path, context: &mut Context) -> JsResult<Script> {
    Script::parse(Source::from_utf16(&code_units(text)).with_path(path), None, context)
}

pub fn module(text: &str, path: &Path, context: &mut Context) -> JsResult<Module> {
    Module::parse(Source::from_utf16(&code_units(text)).with_path(path), None, context)
}

/// Runs a script as it is, with none of tickscope's workarounds.
pub fn evaluate(text: &str, context: &mut Context) -> JsResult<JsValue> {
    context.eval(Source::from_utf16(&code_units(text)))
}
