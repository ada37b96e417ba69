//! The document's globals, and what `js/dom/` needs from Rust: HTML, selectors, CSS and the page's files.

mod css;
mod files;
mod parser;
mod query;
mod selector;

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use crate::Host;
use crate::platform::{Globals, Op};

/// `require('native:dom')`, declared in `js/dom/native.d.ts`.
pub(crate) const OPS: &[(&str, Op)] = &[
    ("createParser", parser::create),
    ("parse", parser::parse),
    ("select", query::select),
    ("specificity", query::specificity),
    ("parseDeclarations", css::parse_declarations),
    ("parseStyleSheet", css::parse_style_sheet),
    ("toRgb", css::to_rgb),
    ("resolveUrl", files::resolve_url),
    ("hasFile", files::has_file),
    ("readFile", files::read_file),
];

/// Each module, and the globals that it exports.
#[rustfmt::skip]
const MODULES: &[(&str, &[&str])] = &[
    ("dom/attributes.js", &["Attr", "DOMStringMap", "NamedNodeMap"]),
    ("dom/collections.js", &["HTMLCollection", "NodeList"]),
    ("dom/computed-style.js", &["getComputedStyle"]),
    ("dom/custom-elements.js", &["customElements"]),
    ("dom/document.js", &["document", "Document", "HTMLDocument"]),
    ("dom/element.js", &["Element", "HTMLElement"]),
    ("dom/foreign-elements.js", &["MathMLElement", "SVGElement", "SVGSVGElement"]),
    ("dom/geometry.js", &["DOMRect"]),
    ("dom/interfaces.js", &[
        "Image", "Option", "HTMLAnchorElement", "HTMLBodyElement", "HTMLButtonElement", "HTMLCanvasElement",
        "HTMLDetailsElement", "HTMLDialogElement", "HTMLDivElement", "HTMLFieldSetElement", "HTMLFormElement",
        "HTMLHeadingElement", "HTMLHtmlElement", "HTMLIFrameElement", "HTMLImageElement", "HTMLInputElement",
        "HTMLLIElement", "HTMLLabelElement", "HTMLLinkElement", "HTMLOptionElement", "HTMLParagraphElement",
        "HTMLScriptElement", "HTMLSelectElement", "HTMLSlotElement", "HTMLSpanElement", "HTMLStyleElement",
        "HTMLTableElement", "HTMLTemplateElement", "HTMLTextAreaElement", "HTMLUListElement", "HTMLVideoElement",
    ]),
    ("dom/markup.js", &["DOMParser"]),
    ("dom/mutation-observer.js", &["MutationObserver", "MutationRecord"]),
    ("dom/node.js", &["Node"]),
    ("dom/other-nodes.js", &["CharacterData", "Comment", "DocumentFragment", "DocumentType", "Text"]),
    ("dom/range.js", &["Range"]),
    ("dom/selection.js", &["Selection", "getSelection"]),
    ("dom/shadow.js", &["ShadowRoot"]),
    ("dom/style.js", &["CSSStyleDeclaration"]),
    ("dom/style-sheet.js", &["CSSStyleSheet"]),
    ("dom/token-list.js", &["DOMTokenList"]),
    ("dom/tree-walker.js", &["NodeFilter", "TreeWalker"]),
    ("dom/ui-events.js", &[
        "AnimationEvent", "CompositionEvent", "FocusEvent", "FormDataEvent", "InputEvent", "KeyboardEvent",
        "MouseEvent", "PointerEvent", "SubmitEvent", "ToggleEvent", "TransitionEvent", "UIEvent", "WheelEvent",
    ]),
];

pub(crate) fn globals(host: Host) -> impl Iterator<Item = Globals> {
    let modules = if host == Host::Node { &[] } else { MODULES };
    modules.iter().map(|&(module, names)| Globals::lazy(module, names))
}

fn text_argument(args: &[JsValue], index: usize, context: &mut Context) -> JsResult<String> {
    Ok(args.get_or_undefined(index).to_string(context)?.to_std_string_lossy())
}
