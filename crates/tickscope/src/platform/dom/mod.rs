//! The document's globals, and what `js/dom/` needs from Rust: HTML, selectors, CSS and the page's files.

mod changes;
mod css;
mod files;
mod parser;
mod query;
mod rule_index;
mod selector;
mod sheet;
mod tree_node;
mod viewport;

use tickscope_core::Environment;

use super::bindings::{Api, Globals};

pub(super) const API: Api = Api {
    natives: &[
        ("dom", parser::OPS),
        ("dom", query::OPS),
        ("dom", css::OPS),
        ("dom", sheet::OPS),
        ("dom", viewport::OPS),
        ("dom", files::OPS),
        ("loop", changes::OPS),
    ],
    globals,
    ..Api::EMPTY
};

/// Each module, and the globals that it exports.
#[rustfmt::skip]
const MODULES: &[(&str, &[&str])] = &[
    ("dom/attributes.js", &["Attr", "DOMStringMap", "NamedNodeMap"]),
    ("dom/collections.js", &["HTMLCollection", "NodeList"]),
    ("dom/computed-style.js", &["getComputedStyle"]),
    ("dom/custom-elements.js", &["CustomElementRegistry", "customElements"]),
    ("dom/document.js", &["document", "Document", "HTMLDocument"]),
    ("dom/element.js", &["Element", "HTMLElement"]),
    ("dom/element-internals.js", &["ElementInternals"]),
    ("dom/foreign-elements.js", &["MathMLElement", "SVGElement", "SVGSVGElement"]),
    ("dom/interfaces.js", &[
        "Image", "Option", "HTMLAnchorElement", "HTMLBodyElement", "HTMLButtonElement", "HTMLCanvasElement",
        "HTMLDetailsElement", "HTMLDialogElement", "HTMLDivElement", "HTMLFieldSetElement", "HTMLFormElement",
        "HTMLHeadingElement", "HTMLHtmlElement", "HTMLIFrameElement", "HTMLImageElement", "HTMLInputElement",
        "HTMLLIElement", "HTMLLabelElement", "HTMLLinkElement", "HTMLOptionElement", "HTMLParagraphElement",
        "HTMLScriptElement", "HTMLSelectElement", "HTMLSlotElement", "HTMLSpanElement", "HTMLStyleElement",
        "HTMLTableElement", "HTMLTemplateElement", "HTMLTextAreaElement", "HTMLUListElement", "HTMLVideoElement",
        "Audio", "HTMLAudioElement", "HTMLMediaElement", "HTMLOutputElement", "HTMLTableCellElement",
        "HTMLTableRowElement", "HTMLUnknownElement",
    ]),
    ("dom/intersection-observer.js", &["IntersectionObserver", "IntersectionObserverEntry"]),
    ("dom/markup.js", &["DOMParser"]),
    ("dom/match-media.js", &["MediaQueryList", "MediaQueryListEvent", "matchMedia"]),
    ("dom/mutation-observer.js", &["MutationObserver", "MutationRecord"]),
    ("dom/node.js", &["Node"]),
    ("dom/other-nodes.js", &["CharacterData", "Comment", "DocumentFragment", "DocumentType", "Text"]),
    ("dom/range.js", &["Range"]),
    ("dom/rect.js", &["DOMRect"]),
    ("dom/resize-observer.js", &["ResizeObserver", "ResizeObserverEntry"]),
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
    ("dom/window-view.js", &["devicePixelRatio", "screen", "scroll", "scrollBy", "scrollTo"]),
];

/// These change by themselves, or convert what is assigned.
#[rustfmt::skip]
const ACCESSORS: &[(&str, &[&str])] = &[
    ("dom/window-view.js", &[
        "innerHeight", "innerWidth", "outerHeight", "outerWidth", "pageXOffset", "pageYOffset", "scrollX", "scrollY",
    ]),
    ("web/window-names.js", &["closed", "frameElement", "length", "name", "opener", "status"]),
];

fn globals(environment: Environment) -> Vec<Globals> {
    if environment != Environment::Window {
        return Vec::new();
    }
    let lazy = MODULES.iter().map(|&(module, names)| Globals::lazy(module, names));
    lazy.chain(ACCESSORS.iter().map(|&(module, names)| Globals::forwarded(module, names))).collect()
}
