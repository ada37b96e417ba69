//! Promises and their chains, as the source spells them.

use oxc::ast::AstKind;

use super::calls::MAX_HOPS;
use super::node::Node;

impl<'a> Node<'a> {
    /// Whether this is a call of `.then`, `.catch` or `.finally`.
    pub(super) fn is_link(self) -> bool {
        matches!(self.called_name(), Some("then" | "catch" | "finally")) && self.receiver().is_some()
    }

    /// The links of the chain that ends here, last first.
    pub(super) fn links(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |link| link.receiver()).take_while(|node| node.is_link())
    }

    /// The promise that the chain which ends here starts from.
    pub(super) fn chain_start(self) -> Self {
        self.links().last().and_then(Self::receiver).unwrap_or(self)
    }

    /// The links that are chained on to this expression, in order.
    pub(super) fn later_links(self) -> impl Iterator<Item = Self> {
        let next = |node: &Self| {
            Some(node.parent().parent()).filter(|it| it.is_link() && it.receiver() == Some(*node))
        };
        std::iter::successors(next(&self), next)
    }

    /// Whether this link deals with a rejection.
    pub(super) fn catches(self) -> bool {
        self.is_link() && (self.called_name() == Some("catch") || self.arguments().count() > 1)
    }

    /// The first argument of `new Promise(…)`.
    pub(super) fn executor(self) -> Option<Self> {
        let constructor = self.child(&self.kind().as_new_expression()?.callee);
        self.arguments().next().filter(|_| constructor.is_global("Promise"))?.function()
    }

    /// The `all` of `Promise.all(…)`.
    fn static_promise_method(self) -> Option<&'a str> {
        self.called_name().filter(|_| self.receiver().is_some_and(|it| it.is_global("Promise")))
    }

    /// Whether this is like `response.json()`.
    pub(super) fn reads_body(self) -> bool {
        let is_reader =
            matches!(self.called_name(), Some("json" | "text" | "blob" | "arrayBuffer" | "formData"));
        is_reader && self.receiver().is_some() && self.arguments().next().is_none()
    }

    /// Whether this chain starts from `Promise.resolve()`, which is a way to say "in a microtask".
    pub(super) fn only_defers(self) -> bool {
        let start = self.chain_start();
        let resolves_with_nothing = |executor: Self| {
            executor.uses_of_parameter(0).iter().any(|resolve| {
                let call = resolve.parent();
                call.callee() == Some(*resolve)
                    && call.owner() == executor
                    && call.arguments().next().is_none()
            })
        };
        let is_resolved =
            start.static_promise_method() == Some("resolve") && start.arguments().next().is_none();
        let mut handlers = self.links().flat_map(Self::arguments).filter_map(Self::function);
        (is_resolved || start.executor().is_some_and(resolves_with_nothing))
            && !handlers.any(Self::returns_promise)
    }

    /// Whether this expression is sure to give a promise.
    pub(super) fn is_promise(self) -> bool {
        self.is_promise_within(MAX_HOPS)
    }

    pub(super) fn returns_promise(self) -> bool {
        self.returns_promise_within(MAX_HOPS)
    }

    fn returns_promise_within(self, hops: usize) -> bool {
        self.is_async()
            || (hops > 0 && self.results().take(3).any(|it| it.value().is_promise_within(hops - 1)))
    }

    fn is_promise_within(self, hops: usize) -> bool {
        let Some(callee) = self.callee() else {
            return self.executor().is_some() || matches!(self.kind(), AstKind::ImportExpression(_));
        };
        if let Some(function) = callee.function() {
            return function.returns_promise_within(hops);
        }
        self.is_link()
            || self.static_promise_method().is_some_and(|method| method != "withResolvers")
            || callee.is_global("fetch")
            || callee.is_from_promise_module()
    }

    /// Whether this name comes from one of Node's modules such as `fs/promises`, or from `promisify`.
    fn is_from_promise_module(self) -> bool {
        let root = std::iter::successors(Some(self), |node| node.object()).last().unwrap_or(self);
        let origin = root
            .declaration()
            .map(|it| if it.parent().kind().is_module_declaration() { it.parent() } else { it });
        let is_marked =
            |text: &str| ["/promises'", "/promises\"", ").promises"].iter().any(|it| text.contains(it));
        origin.is_some_and(|origin| !origin.is_function() && is_marked(origin.text()))
            || self.object().is_some_and(|object| object.name() == Some("promises") && object != root)
            || self.value().called_name() == Some("promisify")
    }

    /// Whether this function deals with the failures of all that it waits for.
    pub(super) fn catches_own_errors(self) -> bool {
        let is_guarded = |node: Self| {
            let mut attempts =
                node.ancestors().take_while(|it| *it != self).filter_map(|it| it.kind().as_try_statement());
            node.awaited().unwrap_or(node).links().any(Self::catches)
                || attempts.any(|it| it.handler.is_some() && it.block.span.contains_inclusive(node.span()))
        };
        let awaits = self.own_nodes().filter(|node| node.awaited().is_some());
        let mut waits = awaits.chain(self.results().filter(|result| result.is_promise())).peekable();
        waits.peek().is_some() && waits.all(is_guarded)
    }
}
