//! The document's globals, and what `js/dom/` needs from Rust: HTML, selectors, CSS and the page's files.

mod changes;
mod css;
mod files;
mod parser;
mod query;
mod selector;

use tickscope_core::Environment;

use super::bindings::{Api, Globals, Ops};

pub(super) const API: Api = Api {
    natives: &[("dom", OPS), ("loop", &[("recordChange", changes::record_change)])],
    globals,
    ..Api::EMPTY
};

/// `require('native:dom')`, declared in `js/dom/native.d.ts`.
const OPS: Ops = &[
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

fn globals(environment: Environment) -> Vec<Globals> {
    let modules = if environment == Environment::Window { MODULES } else { &[] };
    modules.iter().map(|&(module, names)| Globals::lazy(module, names)).collect()
}
