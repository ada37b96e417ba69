//! Finds the `await`s of a block that could be started together.

use std::collections::{BTreeMap, BTreeSet};

use oxc::ast::AstKind;

use super::effects::{Effects, is_named_as_read};
use crate::findings::node::Node;

pub(super) struct Member<'a> {
    /// The `await`.
    pub(super) node: Node<'a>,
    /// The earlier members that it must follow, directly or not.
    pub(super) needs: BTreeSet<usize>,
    effects: Effects<'a>,
}

#[derive(Default)]
struct Sequence<'a> {
    members: Vec<Member<'a>>,
    /// The members that each variable's value comes from.
    sources: BTreeMap<&'a str, BTreeSet<usize>>,
    /// How many members there were at the last line of logging.
    logged_after: usize,
}

/// The runs of two or more `await`s in `block` with nothing between them that fixes their order.
pub(super) fn sequences(block: Node<'_>) -> Vec<Vec<Member<'_>>> {
    let statements = match block.concise_body() {
        Some(body) => vec![body],
        None if block.is_function() => Vec::new(),
        None => block.statements(),
    };
    let mut all = vec![Sequence::default()];
    for statement in statements.into_iter().filter(|it| !it.is_function()) {
        if !all.last_mut().is_some_and(|sequence| sequence.extend(statement)) {
            all.push(Sequence::default());
        }
    }
    all.into_iter().map(|sequence| sequence.members).filter(|members| members.len() > 1).collect()
}

impl<'a> Sequence<'a> {
    /// Takes in `statement`, and says whether the sequence can go on after it.
    fn extend(&mut self, statement: Node<'a>) -> bool {
        let expression = match statement.kind() {
            AstKind::ExpressionStatement(it) => statement.child(&it.expression),
            AstKind::VariableDeclaration(_) | AstKind::ReturnStatement(_) => statement,
            kind if kind.is_statement() && !kind.is_module_declaration() => return false,
            _ => statement,
        };
        let mut awaits: Vec<_> = statement.own_nodes().filter(|it| it.awaited().is_some()).collect();
        awaits.sort_by_key(|it| (it.span().end, std::cmp::Reverse(it.span().start)));
        let is_call = expression.callee().is_some();
        if awaits.is_empty() && is_call {
            self.logged_after = self.members.len();
            return expression.called_name() == Some("log") || expression.text().starts_with("console.");
        }
        // `show(await a()); show(await b())` shows each as it comes, and a clock between two waits times them.
        let is_timed = awaits.is_empty() && statement.descendants().any(Node::reads_clock);
        if is_timed || !awaits.iter().all(|it| self.add(*it, statement)) {
            return false;
        }
        for node in statement.own_nodes() {
            let target = match node.kind() {
                AstKind::VariableDeclarator(it) => node.at(it.id.node_id()),
                AstKind::AssignmentExpression(it) => node.at(it.left.node_id()),
                _ => continue,
            };
            let sources = self.sources_of(node);
            for name in target.descendants().filter_map(Node::name) {
                self.sources.entry(name).or_default().extend(&sources);
            }
        }
        !is_call
    }

    fn add(&mut self, node: Node<'a>, statement: Node<'a>) -> bool {
        let Some(operand) = node.awaited() else { return false };
        let start = operand.chain_start();
        let is_conditional =
            node.ancestors().take_while(|it| statement.contains(*it)).any(|it| match it.kind() {
                AstKind::LogicalExpression(either) => !it.child(&either.left).contains(node),
                AstKind::ConditionalExpression(choice) => !it.child(&choice.test).contains(node),
                _ => false,
            });
        // A wait whose result is dropped is there for its effect or its delay.
        let has_handlers = operand.descendants().any(Node::is_function);
        let is_for_effect = node.is_discarded() && (has_handlers || !is_named_as_read(start));
        // Whoever wrote a combinator has already chosen what runs together.
        if start.receiver().is_some_and(|it| it.text() == "Promise") && start.called_name() != Some("resolve")
        {
            return false;
        }
        let effects = Effects::of(operand);
        if start.callee().is_none() && start.executor().is_none()
            || is_conditional
            || is_for_effect
            || effects.changes_the_world
        {
            return false;
        }
        let mut needs = self.sources_of(operand);
        // The functions that it calls may read a variable that an earlier result went to.
        needs
            .extend(self.sources.iter().filter(|(name, _)| effects.reads_outer(name)).flat_map(|(_, it)| it));
        for (index, earlier) in self.members.iter().enumerate() {
            let is_separate_demo = index < self.logged_after
                && !earlier
                    .node
                    .awaited()
                    .is_some_and(|it| is_named_as_read(it.chain_start()) && is_named_as_read(start));
            if is_separate_demo || earlier.effects.conflicts_with(&effects) {
                needs.insert(index);
            }
        }
        needs.extend(needs.clone().into_iter().flat_map(|need| &self.members[need].needs));
        self.members.push(Member { node, needs, effects });
        true
    }

    /// The members whose results go into the value of `node`.
    fn sources_of(&self, node: Node<'a>) -> BTreeSet<usize> {
        let variables =
            node.descendants().filter(|it| it.object().is_none_or(|object| object.text() == "this"));
        let named = variables.filter_map(|it| self.sources.get(it.name()?)).flatten().copied();
        named
            .chain((0..self.members.len()).filter(|index| node.contains(self.members[*index].node)))
            .collect()
    }
}
