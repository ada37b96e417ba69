//! Imports of what isn't JavaScript: JSON everywhere, and in a browser what a bundler makes of styles and other files.
//!
//! <https://vite.dev/guide/features>

use std::collections::BTreeSet;
use std::path::Path;

use boa_engine::module::SyntheticModuleInitializer;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, Module, js_string};
use mime_guess::mime;
use url::Url;

use super::failure::Failure;
use crate::agent::{Agent, exceptions};
use crate::platform::bindings;
use crate::{Error, ErrorKind, Program};

const STYLE_LANGUAGES: [&str; 6] = ["scss", "sass", "less", "styl", "stylus", "pcss"];
const OTHER_ASSETS: [&str; 8] = ["woff", "woff2", "eot", "ttf", "otf", "pdf", "txt", "webmanifest"];

fn has_flag(url: &Url, flag: &str) -> bool {
    url.query_pairs().any(|(name, _)| name == flag)
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// <https://html.spec.whatwg.org/#module-type-allowed>
pub(super) fn check_kind(agent: &Agent, kind: Option<&str>) -> Result<(), Failure> {
    match kind {
        None | Some("json") => Ok(()),
        Some("css") if !agent.compiler.loads_as_node() => Ok(()),
        Some(other) => {
            let message = format!("\"{other}\" is not a valid module type");
            Err(Failure::new(
                message,
                "the types are json and, in a browser, css",
                "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
            ))
        }
    }
}

/// The module for a file whose text is not compiled, if it is one.
pub(super) fn by_address(
    agent: &Agent,
    path: &Path,
    url: &Url,
    context: &mut Context,
) -> Result<Option<Module>, Failure> {
    let extension = extension_of(path);
    let is_media = |it: mime::Mime| [mime::IMAGE, mime::AUDIO, mime::VIDEO].contains(&it.type_());
    // `.ts` and `.mts` are also kinds of video.
    let is_asset = OTHER_ASSETS.contains(&&*extension)
        || (!extension.ends_with("ts") && mime_guess::from_ext(&extension).first().is_some_and(is_media));
    let is_style = extension == "css" || STYLE_LANGUAGES.contains(&&*extension);
    let name = agent.run.sources.name_of(path);
    let text = match () {
        () if agent.compiler.loads_as_node() && (is_asset || is_style) => {
            let (message, help) =
                (format!("Unknown file extension \".{extension}\" for {name}"), "try --host chromium");
            return Err(Failure::new(message, help, "ERR_UNKNOWN_FILE_EXTENSION"));
        }
        () if agent.compiler.loads_as_node() => return Ok(None),
        () if has_flag(url, "worker") || has_flag(url, "sharedworker") || extension == "wasm" => {
            let error = Error::new(
                ErrorKind::Load,
                format!("tickscope doesn't supply this kind of import of {name}"),
            );
            return Err(error.with_help("build first, and give tickscope the folder `dist/`").into());
        }
        () if has_flag(url, "raw") || (is_style && has_flag(url, "inline")) => {
            agent.run.sources.read(path)?.text
        }
        () if is_asset || has_flag(url, "url") => {
            let in_public = url
                .path()
                .strip_prefix("/public")
                .filter(|rest| agent.run.sources.file_at_url(rest).is_some());
            in_public.unwrap_or(url.path()).to_owned()
        }
        () if is_style => return styles(agent, &agent.run.sources.read(path)?, context).map(Some),
        () => return Ok(None),
    };
    Ok(Some(Module::from_value_as_default(JsString::from(text).into(), context)))
}

/// The module for JSON, or for an import with a `type`.
pub(super) fn by_text(
    agent: &Agent,
    program: &Program,
    kind: Option<&str>,
    context: &mut Context,
) -> Result<Option<Module>, Failure> {
    if kind == Some("css") && cfg!(feature = "dom") && !agent.compiler.loads_as_node() {
        let sheet = bindings::call(
            "dom/imported-styles.js",
            "makeSheet",
            &[JsString::from(program.text()).into()],
            context,
        );
        let sheet = sheet.map_err(|error| exceptions::describe_exception(agent, error, context))?;
        return Ok(Some(Module::from_value_as_default(sheet, context)));
    }
    if kind != Some("json") && !program.name().ends_with(".json") {
        return Ok(None);
    }
    let not_json = |error| {
        Error::new(ErrorKind::Syntax, format!("SyntaxError: {} is not JSON: {error}", program.name()))
    };
    let json: serde_json::Value = serde_json::from_str(program.text()).map_err(not_json)?;
    // A bundler also exports each key.
    let keys = json
        .as_object()
        .filter(|_| kind.is_none() && !agent.compiler.loads_as_node())
        .into_iter()
        .flat_map(|it| it.keys());
    let value = JsValue::from_json(&json, context)
        .map_err(|error| exceptions::describe_exception(agent, error, context))?;
    Ok(Some(exporting(value, keys.map(String::as_str), None, context)))
}

/// Adds its rules to the page when its turn comes. DEVIATION: a CSS module's classes keep their names.
fn styles(agent: &Agent, sheet: &Program, context: &mut Context) -> Result<Module, Failure> {
    let is_css = extension_of(Path::new(sheet.name())) == "css";
    if !is_css {
        agent.run.output.notice(format!(
            "{} needs a preprocessor, so its rules don't apply; a build has them",
            sheet.name()
        ));
    }
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let after_dots = sheet.text().split('.').skip(1).filter(|_| sheet.name().contains(".module."));
    let classes = after_dots.filter_map(|rest| rest.split(|c| !is_in_name(c)).next());
    let classes = BTreeSet::from_iter(classes.filter(|name| name.starts_with(|c: char| !c.is_ascii_digit())));
    let exports = JsObject::with_object_proto(context.intrinsics());
    for class in &classes {
        let _a_fresh_object_accepts_it =
            exports.create_data_property(JsString::from(*class), JsString::from(*class), context);
    }
    let css = (is_css && cfg!(feature = "dom")).then(|| sheet.text().into());
    Ok(exporting(exports.into(), classes.into_iter(), css, context))
}

/// `value` is the default export, and `keys` of it are exported too.
fn exporting<'k>(
    value: JsValue,
    keys: impl Iterator<Item = &'k str>,
    css: Option<JsString>,
    context: &mut Context,
) -> Module {
    let keys = Vec::from_iter(keys.filter(|key| *key != "default").map(JsString::from));
    let names = [&keys[..], &[js_string!("default")]].concat();
    let initializer = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, (value, keys, css): &(JsValue, Vec<JsString>, Option<JsString>), context| -> JsResult<()> {
            if let Some(css) = css {
                bindings::call("dom/imported-styles.js", "addStyles", &[css.clone().into()], context)?;
            }
            for key in keys {
                module.set_export(key, value.to_object(context)?.get(key.clone(), context)?)?;
            }
            module.set_export(&js_string!("default"), value.clone())
        },
        (value, keys, css),
    );
    Module::synthetic(&names, initializer, None, None, context)
}
