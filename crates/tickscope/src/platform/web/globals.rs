//! The web's globals, by the module that exports them.

use tickscope_core::Environment;

use crate::platform::bindings::Globals;

type Table = &'static [(&'static str, &'static [&'static str])];

const EVERYWHERE: Table = &[
    ("web/abort.js", &["AbortController", "AbortSignal"]),
    ("web/base64.js", &["atob", "btoa"]),
    ("web/blob.js", &["Blob", "File"]),
    ("web/broadcast-channel.js", &["BroadcastChannel"]),
    ("web/crypto.js", &["Crypto", "crypto"]),
    ("web/dom-exception.js", &["DOMException"]),
    ("web/encoding.js", &["TextDecoder", "TextEncoder"]),
    ("web/event-target.js", &["EventTarget"]),
    ("web/event.js", &["CustomEvent", "Event"]),
    ("web/fetch.js", &["fetch"]),
    ("web/form-data.js", &["FormData"]),
    ("web/headers.js", &["Headers"]),
    ("web/message-channel.js", &["MessageChannel", "MessagePort"]),
    ("web/message-event.js", &["MessageEvent"]),
    ("web/performance-observer.js", &["PerformanceObserver"]),
    ("web/performance.js", &["performance"]),
    (
        "web/readable-stream.js",
        &["ReadableStream", "ReadableStreamDefaultController", "ReadableStreamDefaultReader"],
    ),
    ("web/queuing-strategies.js", &["ByteLengthQueuingStrategy", "CountQueuingStrategy"]),
    ("web/request.js", &["Request"]),
    ("web/response.js", &["Response"]),
    ("web/structured-clone.js", &["structuredClone"]),
    ("web/text-streams.js", &["TextDecoderStream", "TextEncoderStream"]),
    ("web/transform-stream.js", &["TransformStream", "TransformStreamDefaultController"]),
    ("web/url-search-params.js", &["URLSearchParams"]),
    ("web/url.js", &["URL"]),
    ("web/user-timing.js", &["PerformanceEntry", "PerformanceMark", "PerformanceMeasure"]),
    (
        "web/writable-stream.js",
        &["WritableStream", "WritableStreamDefaultController", "WritableStreamDefaultWriter"],
    ),
];

const IN_BROWSERS: Table = &[
    ("web/dialogs.js", &["alert", "confirm", "prompt"]),
    ("web/error-events.js", &["ErrorEvent", "PromiseRejectionEvent"]),
    ("web/event-source.js", &["EventSource"]),
    ("web/file-reader.js", &["FileReader"]),
    ("web/history.js", &["History", "history"]),
    ("web/idle.js", &["IdleDeadline", "cancelIdleCallback", "requestIdleCallback"]),
    ("web/location.js", &["Location", "crossOriginIsolated", "isSecureContext", "origin"]),
    ("web/navigator.js", &["Navigator", "navigator"]),
    ("web/post-message.js", &["postMessage"]),
    ("web/report-error.js", &["reportError"]),
    ("web/scheduler.js", &["Scheduler", "scheduler"]),
    ("web/session-history.js", &["HashChangeEvent", "PopStateEvent"]),
    ("web/storage.js", &["Storage", "localStorage", "sessionStorage"]),
    ("web/task-signal.js", &["TaskController", "TaskPriorityChangeEvent", "TaskSignal"]),
    ("web/web-socket.js", &["CloseEvent", "WebSocket"]),
    ("web/window.js", &["Window", "addEventListener", "dispatchEvent", "removeEventListener"]),
    ("web/xhr-events.js", &["ProgressEvent", "XMLHttpRequestEventTarget", "XMLHttpRequestUpload"]),
    ("xhr/xhr.js", &["XMLHttpRequest"]),
];

/// Assigning to one of these does something.
const BROWSER_ACCESSORS: Table =
    &[("web/location.js", &["location"]), ("web/window-attributes.js", WINDOW_ATTRIBUTES)];

/// `event`, and a handler for each event that can reach the window here.
pub(super) const WINDOW_ATTRIBUTES: &[&str] = &[
    "event",
    "onblur",
    "onchange",
    "onclick",
    "onerror",
    "onfocus",
    "onhashchange",
    "oninput",
    "onkeydown",
    "onkeypress",
    "onkeyup",
    "onload",
    "onmessage",
    "onmousedown",
    "onmouseup",
    "onpageshow",
    "onpopstate",
    "onrejectionhandled",
    "onresize",
    "onscroll",
    "onsubmit",
    "onunhandledrejection",
];

pub(super) fn globals(environment: Environment) -> Vec<Globals> {
    let in_browser = |table: Table| if environment == Environment::Node { &[][..] } else { table };
    let lazy = EVERYWHERE.iter().chain(in_browser(IN_BROWSERS));
    let forwarded = in_browser(BROWSER_ACCESSORS).iter();
    lazy.map(|&(module, names)| Globals::lazy(module, names))
        .chain(forwarded.map(|&(module, names)| Globals::forwarded(module, names)))
        .collect()
}
