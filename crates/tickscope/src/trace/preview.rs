//! A look at a value that runs none of the program's code: no getter, no trap, no `toString`.

use boa_engine::builtins::error::Error as ErrorData;
use boa_engine::{JsObject, JsString, JsValue, js_string};

const LONGEST: usize = 60;
const ITEMS_SHOWN: u32 = 5;

/// The data property `key` of `object` or of its prototypes.
fn peek(object: &JsObject, key: JsString) -> Option<JsValue> {
    let key = key.into();
    let mut chain = std::iter::successors(Some(object.clone()), JsObject::prototype);
    chain.find_map(|object| object.borrow().properties().get(&key))?.value().cloned()
}

fn peek_text(object: &JsObject, key: JsString) -> Option<String> {
    Some(peek(object, key)?.as_string()?.to_std_string_lossy())
}

pub(super) fn is_thenable(value: &JsValue) -> bool {
    value
        .as_object()
        .and_then(|object| peek(&object, js_string!("then")))
        .is_some_and(|then| then.is_callable())
}

/// `"tea"`, `[1, 2]`, `TypeError: no`, `Response {…}`.
pub(super) fn of(value: &JsValue) -> String {
    let text = match value.as_object() {
        Some(array) if array.is_array() => items(&array),
        _ => shallow(value),
    };
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn items(array: &JsObject) -> String {
    let length = peek(array, js_string!("length")).and_then(|it| it.as_number()).unwrap_or(0.0) as u32;
    let item = |index: u32| array.borrow().properties().get(&index.into())?.value().cloned();
    let items = (0..length.min(ITEMS_SHOWN)).map(|index| shallow(&item(index).unwrap_or_default()));
    let items: Vec<_> = items.chain((length > ITEMS_SHOWN).then(|| "…".to_owned())).collect();
    format!("[{}]", items.join(", "))
}

fn shallow(value: &JsValue) -> String {
    if let Some(text) = value.as_string() {
        let start: Vec<_> = text.iter().take(2 * LONGEST + 1).collect();
        return format!("\"{}\"", String::from_utf16_lossy(&start));
    }
    let Some(object) = value.as_object() else { return value.display().to_string() };
    if object.is::<ErrorData>() {
        let parts = [js_string!("name"), js_string!("message")].map(|key| peek_text(&object, key));
        return parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
    }
    let class = peek(&object, js_string!("constructor")).and_then(|it| it.as_object());
    match class.and_then(|class| peek_text(&class, js_string!("name"))).as_deref() {
        _ if object.is_array() => "[…]".to_owned(),
        None | Some("" | "Object") => "{…}".to_owned(),
        Some(class) => format!("{class} {{…}}"),
    }
}
