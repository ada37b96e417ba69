//! What an awaited call reads and writes, judged by the names in the code that it can reach.

use std::collections::BTreeSet;

use oxc::ast::AstKind;

use crate::findings::node::Node;
use crate::findings::words::{mentions, verb};

const READING_VERBS: &[&str] =
    &["download", "fetch", "find", "get", "list", "load", "lookup", "query", "read", "search"];
#[rustfmt::skip]
const CHANGING_VERBS: &[&str] = &[
    "acquire", "add", "append", "apply", "ask", "begin", "book", "cancel", "charge", "clear", "close", "commit",
    "confirm", "connect", "create", "delete", "deposit", "enqueue", "ensure", "init", "initialize", "insert",
    "install", "lock", "migrate", "mkdir", "move", "next", "open", "patch", "pay", "post", "prompt", "publish",
    "push", "put", "refresh", "register", "remove", "rename", "reserve", "reset", "save", "send", "set", "setup",
    "start", "step", "stop", "store", "submit", "take", "transfer", "update", "upload", "withdraw", "write",
];
const CHANGING_REQUESTS: &[&str] = &["delete", "insert", "patch", "post", "put", "update"];
const SESSIONS: &[&str] = &["authenticate", "login", "logout", "signin"];
const MUTATORS: &[&str] =
    &["add", "clear", "delete", "pop", "push", "set", "setItem", "shift", "splice", "unshift"];

pub(super) struct Effects<'a> {
    /// It seems to change something outside the program, so later calls may rely on it.
    pub(super) changes_the_world: bool,
    call: Node<'a>,
    reach: Vec<Node<'a>>,
    reads: BTreeSet<&'a str>,
    writes: Vec<Write<'a>>,
}

struct Write<'a> {
    name: &'a str,
    function: Node<'a>,
    /// It counts or collects, as a log or a cache does.
    is_bookkeeping: bool,
}

pub(super) fn is_named_as_read(call: Node<'_>) -> bool {
    call.reads_body() || call.called_name().is_some_and(|name| READING_VERBS.contains(&verb(name)))
}

impl<'a> Effects<'a> {
    pub(super) fn of(call: Node<'a>) -> Self {
        let reach = call.reach();
        let (mut reads, mut writes) = (BTreeSet::new(), Vec::new());
        let mut changes_the_world = mentions(call.text(), SESSIONS)
            || call
                .own_nodes()
                .filter_map(Node::called_name)
                .any(|name| name != "setTimeout" && CHANGING_VERBS.contains(&verb(name)));
        for &function in &reach {
            let outer_name = |node: Node<'a>| {
                let is_local = node.declaration().is_some_and(|it| function.contains(it) && function != call);
                node.name().filter(|_| !is_local && !matches!(node.kind(), AstKind::BindingIdentifier(_)))
            };
            for node in function.descendants() {
                reads.extend(outer_name(node));
                changes_the_world |= is_changing_request(node);
                if let Some((target, is_bookkeeping)) = written_by(node) {
                    writes.extend(outer_name(target).map(|name| Write { name, function, is_bookkeeping }));
                }
            }
        }
        Self { changes_the_world, call, reach, reads, writes }
    }

    /// Whether a function behind the call mentions a variable of that name from outside itself.
    pub(super) fn reads_outer(&self, name: &str) -> bool {
        self.reach.iter().skip(1).any(|function| {
            let is_outer = |node: Node<'a>| match node.object() {
                Some(object) => object.text() == "this",
                None => node.declaration().is_some_and(|it| !function.contains(it)),
            };
            function.descendants().any(|node| node.name() == Some(name) && is_outer(node))
        })
    }

    /// The same call made twice is expected to give two answers, as `reader.read()` does.
    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        self.call.text() == other.call.text() || self.feeds(other) || other.feeds(self)
    }

    fn feeds(&self, other: &Self) -> bool {
        self.writes.iter().any(|write| {
            other.reads.contains(write.name)
                && !(write.is_bookkeeping && other.reach.contains(&write.function))
        })
    }
}

/// A string such as `'POST'` or `'INSERT INTO …'`.
fn is_changing_request(node: Node<'_>) -> bool {
    let is_text = matches!(node.kind(), AstKind::StringLiteral(_) | AstKind::TemplateLiteral(_));
    let word = node.text().get(1..).and_then(|text| text.split(|it: char| !it.is_ascii_alphabetic()).next());
    word.filter(|_| is_text).is_some_and(|word| {
        let is_method =
            node.parent().kind().as_object_property().is_some_and(|it| it.key.is_specific_id("method"));
        (is_method || word == word.to_uppercase()) && CHANGING_REQUESTS.contains(&&*word.to_lowercase())
    })
}

/// The variable or property that `node` writes to, and whether that is only bookkeeping.
fn written_by(node: Node<'_>) -> Option<(Node<'_>, bool)> {
    let (target, is_bookkeeping) = match node.kind() {
        AstKind::AssignmentExpression(it) => {
            let accumulates = !it.operator.is_assign() || node.child(&it.right).text().starts_with("Math.");
            (node.at(it.left.node_id()), accumulates)
        }
        AstKind::UpdateExpression(it) => (node.at(it.argument.node_id()), true),
        _ if MUTATORS.contains(&node.called_name()?) => (node.receiver()?, true),
        _ => return None,
    };
    Some(if target.name().is_some() { (target, is_bookkeeping) } else { (target.object()?, true) })
}
