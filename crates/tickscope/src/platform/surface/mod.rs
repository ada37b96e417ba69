//! The names that Chromium has, and which module of `js/` supplies each. `tools/surface/generate.mjs` writes the tables.

use std::sync::LazyLock;

use boa_engine::{Context, JsObject, JsResult, JsString};
use rustc_hash::FxHashMap;
use tickscope_core::Environment;

use super::bindings::{Api, Globals, Ops, define_globals, ops};
use super::{built_ins, scheduling};
use crate::Host;
use crate::agent::Agent;

pub(super) const API: Api = Api { natives: &[("web", OPS)], install, ..Api::EMPTY };

const OPS: Ops = ops! {
    /// Its name as Chromium spells it, its parent's, and its members as `js/web/absent.js` reads them.
    chromiumInterface(name) = |name: String| row_of(&name).map(words);
    /// Those of its members that aren't in `prototype`, or for a static one in `constructor`.
    missingMembers(name, prototype, constructor) = missing_members;
    /// A global, written as a member of the window.
    chromiumGlobal(name) = |name: String| global_named(&name).map(|global| global.member);
    /// A CSS property's name, and then its longhands.
    chromiumProperty(name) = |name: String| PROPERTIES.get(&*name).map(|row| words(row));
    /// The events for which the window has an `on…` attribute.
    windowEvents() = || Vec::from_iter(GLOBALS.iter().filter_map(|global| global.name.strip_prefix("on")));
};

/// `js/worker/scope.js` gives a worker its own.
const OF_THE_WINDOW_ALONE: [&str; 2] = ["location", "postMessage"];

struct Global {
    name: &'static str,
    member: &'static str,
    /// Some of `window`, `worker` and `node`.
    scopes: &'static str,
    module: Option<&'static str>,
    /// Every read and assignment goes to the module.
    is_live: bool,
}

static GLOBALS: LazyLock<Vec<Global>> = LazyLock::new(|| {
    let global = |row: &'static str| {
        let mut words = row.split(' ');
        let (member, scopes) = (words.next()?, words.next()?);
        let module = words.next().filter(|module| cfg!(feature = "dom") || !module.starts_with("dom/"));
        Some(Global { name: name_of(member), member, scopes, module, is_live: words.next().is_some() })
    };
    rows(include_str!("globals.txt")).filter_map(global).collect()
});
/// By name in lower case, which is how an SVG element's tag leads to its class.
static INTERFACES: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    rows(include_str!("interfaces.txt")).map(|row| (name_of(row).to_ascii_lowercase(), row)).collect()
});
static PROPERTIES: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| rows(include_str!("properties.txt")).map(|row| (name_of(row), row)).collect());

fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.starts_with('#'))
}

fn words(row: &'static str) -> Vec<&'static str> {
    row.split(' ').collect()
}

fn name_of(member: &str) -> &str {
    member.split([' ', '(', ':', '=']).next().unwrap_or_default()
}

fn row_of(interface: &str) -> Option<&'static str> {
    // `CSS` has a capital, and `css` is no interface.
    let is_capitalised = interface.starts_with(|letter: char| letter.is_ascii_uppercase());
    INTERFACES.get(&interface.to_ascii_lowercase()).copied().filter(|_| is_capitalised)
}

fn global_named(name: &str) -> Option<&'static Global> {
    GLOBALS.iter().find(|global| global.name == name)
}

fn missing_members(
    name: String,
    prototype: JsObject,
    constructor: JsObject,
    context: &mut Context,
) -> JsResult<Vec<&'static str>> {
    let mut missing = Vec::new();
    for member in row_of(&name).unwrap_or_default().split(' ').skip(2) {
        let (holder, own) = member.strip_prefix('.').map_or((&prototype, member), |own| (&constructor, own));
        if !holder.has_property(JsString::from(name_of(own)), context)? {
            missing.push(member);
        }
    }
    Ok(missing)
}

fn install(agent: &Agent, context: &mut Context) -> JsResult<()> {
    let is_worker = agent.id.0 != 0 && !agent.profile().is_node();
    let scope = if is_worker { "worker" } else { scope_of(agent.profile().environment) };
    for global in GLOBALS.iter().filter(|global| global.scopes.contains(scope)) {
        let names = std::slice::from_ref(&global.name);
        let is_the_windows =
            |module: &str| module.starts_with("web/window") || OF_THE_WINDOW_ALONE.contains(&global.name);
        let globals = match global.module {
            Some(module) if is_worker && is_the_windows(module) => continue,
            Some(module) if global.is_live => Globals::forwarded(module, names),
            Some(module) if !is_worker || !module.starts_with("dom/") => Globals::lazy(module, names),
            _ if agent.host == Host::Chromium => Globals::lazy("web/absent-globals.js", names),
            _ => continue,
        };
        if !context.global_object().has_own_property(JsString::from(global.name), context)? {
            define_globals(agent, globals, context);
        }
    }
    Ok(())
}

fn scope_of(environment: Environment) -> &'static str {
    match environment {
        Environment::Window => "window",
        Environment::Node => "node",
    }
}

/// Whether a module or Rust supplies a global of this name.
pub(super) fn is_supplied(name: &str, environment: Environment) -> bool {
    let is_there = |global: &Global| global.module.is_some() && global.scopes.contains(scope_of(environment));
    built_ins::own_names(environment).contains(&name)
        || (environment == Environment::Window && scheduling::WINDOW_OPS.iter().any(|(own, _)| *own == name))
        || global_named(name).is_some_and(is_there)
}

/// Whether real engines have a global of this name, and tickscope doesn't.
pub(super) fn is_absent(name: &str, environment: Environment) -> bool {
    let is_real = global_named(name).is_some_and(|global| global.scopes.contains(scope_of(environment)));
    (is_real || name == "Temporal") && !is_supplied(name, environment)
}
