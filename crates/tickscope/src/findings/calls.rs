//! Which function a call runs, as far as the source shows.

use oxc::ast::AstKind;

use super::node::Node;

/// How many names are followed to reach a value. It also ends cycles.
pub(super) const MAX_HOPS: usize = 8;

impl<'a> Node<'a> {
    /// What a name was given where it was defined. Any other expression is its own value.
    pub(super) fn value(self) -> Self {
        std::iter::successors(Some(self), |node| node.definition()).take(MAX_HOPS).last().unwrap_or(self)
    }

    fn definition(self) -> Option<Self> {
        if let Some(object) = self.object() {
            return self.member_definition(object);
        }
        if self.called_name() == Some("bind") {
            return self.receiver();
        }
        let declaration = self.declaration().filter(|_| !self.is_reassigned())?;
        match declaration.kind() {
            AstKind::Function(_) | AstKind::Class(_) => Some(declaration),
            AstKind::VariableDeclarator(it) if it.id.is_binding_identifier() => {
                Some(declaration.child(it.init.as_ref()?))
            }
            AstKind::ImportSpecifier(it) => only(self.code.nodes().filter_map(|node| {
                let is_exported = node.ancestors().take(2).any(|it| it.kind().is_module_declaration());
                node.defines(it.imported.name().as_str()).filter(|_| is_exported)
            })),
            _ => None,
        }
    }

    /// Looks for `object.name` in the class or literal that `object` comes from.
    fn member_definition(self, object: Self) -> Option<Self> {
        let is_holder = |node: &Self| matches!(node.kind(), AstKind::Class(_) | AstKind::ObjectExpression(_));
        let holder = match object.kind() {
            AstKind::ThisExpression(_) => object.ancestors().find(is_holder)?,
            AstKind::IdentifierReference(_) => {
                let init =
                    object.declaration()?.kind().as_variable_declarator().and_then(|it| it.init.as_ref());
                let made = init.map_or(object.declaration()?, |init| object.child(init));
                made.kind()
                    .as_new_expression()
                    .map_or(Some(made), |new| made.child(&new.callee).declaration())?
            }
            _ => return None,
        };
        let name = self.name().filter(|_| is_holder(&holder))?;
        only(holder.own_nodes().filter_map(|member| member.defines(name)))
    }

    /// The value, if this is a declaration or member of that name.
    fn defines(self, name: &str) -> Option<Self> {
        let (key, value) = match self.kind() {
            AstKind::Function(it) => (it.name()?.as_str().into(), self),
            AstKind::VariableDeclarator(it) => {
                (it.id.get_identifier_name()?.as_str().into(), self.child(it.init.as_ref()?))
            }
            AstKind::MethodDefinition(it) => (it.key.name()?, self.at(it.value.node_id())),
            AstKind::PropertyDefinition(it) => (it.key.name()?, self.child(it.value.as_ref()?)),
            AstKind::ObjectProperty(it) => (it.key.name()?, self.child(&it.value)),
            _ => return None,
        };
        (key == name && (value != self || self.kind().is_declaration())).then_some(value)
    }

    /// The function that this expression stands for.
    pub(super) fn function(self) -> Option<Self> {
        Some(self.value()).filter(|value| value.is_function())
    }

    /// This node, and the functions that it names, directly or through others.
    pub(super) fn reach(self) -> Vec<Self> {
        let mut reached = vec![self];
        let mut next = 0;
        while let Some(node) = reached.get(next).copied() {
            for function in node.descendants().filter(|it| it.name().is_some()).filter_map(Self::function) {
                if !reached.contains(&function) {
                    reached.push(function);
                }
            }
            next += 1;
        }
        reached
    }

    pub(super) fn reads_clock(self) -> bool {
        let makes_date = self.kind().as_new_expression().is_some_and(|new| new.callee.is_specific_id("Date"));
        makes_date || matches!(self.called_name(), Some("now" | "hrtime" | "timeRemaining"))
    }
}

pub(super) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
