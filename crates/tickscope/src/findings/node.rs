//! A node of the syntax tree that knows its surroundings.

use std::ops::Range;

use oxc::ast::AstKind;
use oxc::ast::ast::{Argument, BindingPattern, Expression};
use oxc::semantic::NodeId;
use oxc::span::{GetSpan, Span};

use super::code::{Code, File};
use crate::Label;
use crate::trace::Site;

/// Moving up or down skips what has no effect at run time, such as TypeScript's `as`.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) code: &'a Code<'a>,
    file: &'a File<'a>,
    id: NodeId,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.file, other.file) && self.id == other.id
    }
}

impl<'a> Node<'a> {
    pub(super) fn new(code: &'a Code<'a>, file: &'a File<'a>, id: NodeId) -> Self {
        Self { code, file, id }
    }

    /// Another node of the same file.
    pub(super) fn at(self, id: NodeId) -> Self {
        Self { id, ..self }
    }

    pub(super) fn child(self, expression: &Expression<'_>) -> Self {
        let node = self.at(expression.get_inner_expression().node_id());
        match node.kind() {
            AstKind::ChainExpression(_) => node.descendants().nth(1).unwrap_or(node),
            _ => node,
        }
    }

    pub(super) fn kind(self) -> AstKind<'a> {
        self.file.nodes.kind(self.id)
    }

    pub(super) fn span(self) -> Span {
        self.kind().span()
    }

    pub(super) fn text(self) -> &'a str {
        self.span().source_text(&self.file.source.text)
    }

    pub(super) fn site(self) -> Site {
        self.file.site_at(self.span().start)
    }

    pub(super) fn label(self, text: impl Into<String>) -> Label {
        Label::new(self.site(), text, &self.file.source.text)
    }

    pub(super) fn extent(self) -> Range<Site> {
        self.site()..self.file.site_at(self.span().end)
    }

    pub(super) fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.file, other.file) && self.span().contains_inclusive(other.span())
    }

    pub(super) fn ancestors(self) -> impl Iterator<Item = Self> {
        self.file.nodes.ancestor_ids(self.id).map(move |id| self.at(id)).filter(|node| {
            !matches!(
                node.kind(),
                AstKind::ChainExpression(_)
                    | AstKind::TSAsExpression(_)
                    | AstKind::TSNonNullExpression(_)
                    | AstKind::TSSatisfiesExpression(_)
                    | AstKind::TSTypeAssertion(_)
            )
        })
    }

    /// The program is its own parent.
    pub(super) fn parent(self) -> Self {
        self.ancestors().next().unwrap_or(self)
    }

    /// This node and all inside it, in source order.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        let later = (self.id.index() + 1..self.file.nodes.len()).map(NodeId::from_usize);
        let inside = later.take_while(move |id| self.file.nodes.parent_id(*id) >= self.id);
        std::iter::once(self).chain(inside.map(move |id| self.at(id)))
    }

    pub(super) fn is_function(self) -> bool {
        self.kind().is_function_like()
    }

    pub(super) fn is_async(self) -> bool {
        match self.kind() {
            AstKind::Function(function) => function.r#async && !function.generator,
            AstKind::ArrowFunctionExpression(arrow) => arrow.r#async,
            _ => false,
        }
    }

    /// The function or program whose code this is.
    pub(super) fn owner(self) -> Self {
        self.ancestors().find(|node| node.is_function()).unwrap_or(self.at(NodeId::ROOT))
    }

    /// The descendants that are outside nested functions.
    pub(super) fn own_nodes(self) -> impl Iterator<Item = Self> {
        let mut nested: Option<Self> = None;
        self.descendants().filter(move |node| {
            let is_own = !nested.is_some_and(|function| function.contains(*node));
            if is_own && node.is_function() && *node != self {
                nested = Some(*node);
            }
            is_own
        })
    }

    /// The statements of a block, program or function.
    pub(super) fn statements(self) -> Vec<Self> {
        let statements = match self.kind() {
            AstKind::Program(program) => Some(&program.body),
            AstKind::BlockStatement(block) => Some(&block.body),
            AstKind::FunctionBody(body) => Some(&body.statements),
            AstKind::Function(function) => function.body.as_ref().map(|body| &body.statements),
            AstKind::ArrowFunctionExpression(arrow) => arrow.get_function_body().map(|body| &body.statements),
            _ => None,
        };
        statements.into_iter().flatten().map(|statement| self.at(statement.node_id())).collect()
    }

    /// The expression that is an arrow function's whole body.
    pub(super) fn concise_body(self) -> Option<Self> {
        Some(self.child(self.kind().as_arrow_function_expression()?.get_expression()?))
    }

    /// What a function returns.
    pub(super) fn results(self) -> impl Iterator<Item = Self> {
        let returned =
            self.own_nodes().filter_map(|node| node.kind().as_return_statement()?.argument.as_ref());
        self.concise_body().into_iter().chain(returned.map(move |expression| self.child(expression)))
    }

    pub(super) fn parameter(self, index: usize) -> Option<&'a BindingPattern<'a>> {
        let parameters = match self.kind() {
            AstKind::Function(function) => &function.params,
            AstKind::ArrowFunctionExpression(arrow) => &arrow.params,
            _ => return None,
        };
        Some(&parameters.items.get(index)?.pattern)
    }

    /// The places that mention one of a function's parameters.
    pub(super) fn uses_of_parameter(self, index: usize) -> Vec<Self> {
        let symbols = self.parameter(index).map(BindingPattern::get_symbol_ids).unwrap_or_default();
        let references =
            symbols.into_iter().flat_map(|symbol| self.file.scoping.get_resolved_references(symbol));
        references.map(|reference| self.at(reference.node_id())).collect()
    }

    /// The declarator, parameter, function or import that an identifier stands for.
    pub(super) fn declaration(self) -> Option<Self> {
        let reference = self.kind().as_identifier_reference()?.reference_id.get()?;
        let symbol = self.file.scoping.get_reference(reference).symbol_id()?;
        Some(self.at(self.file.scoping.symbol_declaration(symbol)))
    }

    pub(super) fn is_reassigned(self) -> bool {
        let reference = self.kind().as_identifier_reference().and_then(|it| it.reference_id.get());
        let symbol = reference.and_then(|reference| self.file.scoping.get_reference(reference).symbol_id());
        symbol.is_some_and(|symbol| self.file.scoping.symbol_is_mutated(symbol))
    }

    /// Whether this mentions a variable that is declared in `scope`, and not in itself.
    pub(super) fn uses_variable_of(self, scope: Self) -> bool {
        self.descendants().filter_map(Self::declaration).any(|it| scope.contains(it) && !self.contains(it))
    }

    pub(super) fn is_global(self, name: &str) -> bool {
        let is_window = |object: Self| ["window", "globalThis", "self"].contains(&object.text());
        self.name() == Some(name) && self.object().map_or(self.declaration().is_none(), is_window)
    }

    /// An identifier's name, or the `b` of `a.b`.
    pub(super) fn name(self) -> Option<&'a str> {
        match self.kind() {
            AstKind::IdentifierReference(identifier) => Some(identifier.name.as_str()),
            AstKind::BindingIdentifier(identifier) => Some(identifier.name.as_str()),
            AstKind::StaticMemberExpression(member) => Some(member.property.name.as_str()),
            AstKind::PrivateFieldExpression(member) => Some(member.field.name.as_str()),
            _ => None,
        }
    }

    /// The `a` of `a.b` or `a[b]`.
    pub(super) fn object(self) -> Option<Self> {
        Some(self.child(self.kind().as_member_expression_kind()?.object()))
    }

    pub(super) fn callee(self) -> Option<Self> {
        Some(self.child(&self.kind().as_call_expression()?.callee))
    }

    /// The `b` of `a.b()` or `b()`.
    pub(super) fn called_name(self) -> Option<&'a str> {
        self.callee()?.name()
    }

    /// The `a` of `a.b()`.
    pub(super) fn receiver(self) -> Option<Self> {
        self.callee()?.object()
    }

    /// The `b` of `a.b()`, where a finding about the call points. Any other node stands for itself.
    pub(super) fn method(self) -> Self {
        let member = self.callee().and_then(|callee| callee.kind().as_static_member_expression());
        member.map_or(self, |member| self.at(member.property.node_id()))
    }

    /// The arguments of a call or a `new`.
    pub(super) fn arguments(self) -> impl Iterator<Item = Self> {
        let arguments: &[Argument<'_>] = match self.kind() {
            AstKind::CallExpression(call) => &call.arguments,
            AstKind::NewExpression(new) => &new.arguments,
            _ => &[],
        };
        arguments.iter().map(move |it| it.as_expression().map_or(self.at(it.node_id()), |it| self.child(it)))
    }

    /// What an `await` waits for.
    pub(super) fn awaited(self) -> Option<Self> {
        Some(self.child(&self.kind().as_await_expression()?.argument))
    }

    /// Whether this expression is a statement of its own, so that nothing gets its value.
    pub(super) fn is_discarded(self) -> bool {
        let parent = self.parent();
        match parent.kind() {
            AstKind::ExpressionStatement(_) => true,
            AstKind::LogicalExpression(it) => self.child(&it.right) == self && parent.is_discarded(),
            AstKind::ConditionalExpression(it) => self.child(&it.test) != self && parent.is_discarded(),
            _ => false,
        }
    }

    /// Whether no statement of its function comes after this.
    pub(super) fn is_last(self) -> bool {
        let is_code = |node: &Self| !node.is_function() && !matches!(node.kind(), AstKind::EmptyStatement(_));
        let blocks = self.ancestors().take_while(|node| !node.is_function());
        !blocks.flat_map(Self::statements).filter(is_code).any(|later| later.span().start >= self.span().end)
    }
}
