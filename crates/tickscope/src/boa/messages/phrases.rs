//! Boa's messages, which are all that it tells of a fault.

/// Whole messages that need nothing but other words.
const PHRASES: &[(&str, &str)] = &[
    ("SameValue(resolution, promise) is true", "Chaining cycle detected for promise #<Promise>"),
    ("no promise in Promise.any was fulfilled.", "All promises were rejected"),
    ("Promise NewTarget cannot be undefined", "Promise constructor cannot be invoked without 'new'"),
    (
        "Array.prototype.reduce: called on an empty array and with no initial value",
        "Reduce of empty array with no initial value",
    ),
    ("invalid array length", "Invalid array length"),
    ("cannot reinitialize `this` binding", "Super constructor may only be called once"),
    ("cyclic object value", "Converting circular structure to JSON"),
    ("cannot serialize bigint to JSON", "Do not know how to serialize a BigInt"),
    (
        "cannot mix BigInt and other types, use explicit conversions",
        "Cannot mix BigInt and other types, use explicit conversions",
    ),
    ("BigInt division by zero", "Division by zero"),
    ("can't convert symbol to string", "Cannot convert a Symbol value to a string"),
    ("argument must not be a symbol", "Cannot convert a Symbol value to a number"),
    ("cannot convert object to primitive value", "Cannot convert object to primitive value"),
    ("right-hand side of 'instanceof' is not callable", "Right-hand side of 'instanceof' is not callable"),
    ("invalid escape character found", "URI malformed"),
    ("trying to encode an invalid string", "URI malformed"),
    (
        "radix must be an integer at least 2 and no greater than 36",
        "toString() radix argument must be between 2 and 36",
    ),
    ("Proxy object has empty handler and target", "Cannot perform that on a proxy that has been revoked"),
    ("Generator should not be executing", "Generator is already running"),
    ("access of uninitialized binding", "Cannot access a variable before initialization"),
];

pub(super) enum Fault<'m> {
    NotCallable,
    NotConstructor,
    ClassCalled,
    Nullish,
    /// Of `null` or `undefined`.
    Destructuring(&'m str),
    /// Boa says the same of a variable that isn't declared and of one that isn't initialized.
    Unbound(&'m str),
    Worded(String),
}

impl<'m> Fault<'m> {
    pub(super) fn of(message: &'m str) -> Option<Self> {
        let between = |before: &str, after: &str| message.strip_prefix(before)?.strip_suffix(after);
        let worded = |text: &str| Some(Self::Worded(text.to_owned()));
        if let Some((_, words)) = PHRASES.iter().find(|(boa, _)| *boa == message) {
            worded(words)
        } else if message == "not a callable function" {
            Some(Self::NotCallable)
        } else if message == "not a constructor" {
            Some(Self::NotConstructor)
        } else if message == "class constructor cannot be invoked without 'new'" {
            Some(Self::ClassCalled)
        } else if message == "cannot convert 'null' or 'undefined' to object" {
            Some(Self::Nullish)
        } else if let Some(value) = between("Cannot destructure '", "' value") {
            Some(Self::Destructuring(value))
        } else if let Some(name) = message.strip_prefix("cannot redefine property: ") {
            worded(&format!("Cannot redefine property: {name}"))
        } else if let Some(name) = message.strip_prefix("cannot set non-writable property: ") {
            worded(&format!("Cannot assign to read only property '{name}' of object"))
        } else if let Some(name) = between("cannot call `", "` constructor without new") {
            worded(&format!("Constructor {name} requires 'new'"))
        } else if between("right-hand side of 'instanceof' should be an object, got `", "`").is_some() {
            worded("Right-hand side of 'instanceof' is not an object")
        } else if let Some(text) = between("cannot convert string '", "' to bigint primitive") {
            worded(&format!("Cannot convert {text} to a BigInt"))
        } else if let Some(name) = between("", " is not defined") {
            Some(Self::Unbound(name))
        } else if between("cannot mutate an immutable binding '", "'").is_some() {
            worded("Assignment to constant variable.")
        } else if let Some(name) = between("cannot assign to uninitialized binding `", "`") {
            worded(&uninitialized(name))
        } else if let Some(name) = between("cannot assign to uninitialized global property `", "`") {
            worded(&format!("{name} is not defined"))
        } else {
            between("value with type `", "` is not iterable").and_then(|kind| worded(&not_iterable(kind)))
        }
    }
}

pub(super) fn uninitialized(name: &str) -> String {
    format!("Cannot access '{name}' before initialization")
}

pub(super) fn name_in(message: &str) -> Option<&str> {
    let uninitialized = || message.strip_prefix("Cannot access '")?.strip_suffix("' before initialization");
    message.strip_suffix(" is not defined").or_else(uninitialized)
}

/// For a value that V8 has no source text for.
pub(super) fn not_iterable(value: &str) -> String {
    format!("{value} is not iterable (cannot read property Symbol(Symbol.iterator))")
}
