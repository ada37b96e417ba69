//! What explanations ask of the source.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;

use super::code::Code;
use super::node::Node;
use crate::boa::with_room_to_parse;
use crate::trace::{Site, Trace};

impl Trace {
    /// For each site of a call, what the source calls its result: the variable that gets it, or else the function
    /// that returns it, or else the call itself, as in `fetch(…)`.
    #[doc(hidden)]
    pub fn names_of_results(&self, calls: &[&Site]) -> Vec<Option<String>> {
        self.read_at(calls, |node| name_of_result(enclosing(node, is_call)?))
    }

    /// For each site of an `await`, or of a call that takes a callback: the place of a string with `text` in the
    /// code that would run next, or in a function that this code names.
    #[doc(hidden)]
    pub fn strings_behind(&self, waits: &[&Site], text: &str) -> Vec<Option<Site>> {
        self.read_at(waits, |node| {
            let wait = enclosing(node, |it| is_call(it) || is_await(it))?;
            let next: Vec<_> = match is_call(wait) {
                true => wait.arguments().collect(),
                false => {
                    let head = wait.awaited().unwrap_or(wait);
                    let resumes_at = if head == wait { wait.span().start } else { head.span().end };
                    let later = wait.owner().own_nodes().filter(|it| it.span().end > resumes_at);
                    later.filter(|it| is_call(*it)).collect()
                }
            };
            let mut nodes = next.into_iter().flat_map(Node::reach).flat_map(Node::descendants);
            nodes.find(|it| is_string_with(*it, text)).map(Node::site)
        })
    }

    fn read_at<T>(&self, sites: &[&Site], read: impl Fn(Node<'_>) -> Option<T>) -> Vec<Option<T>> {
        if sites.is_empty() {
            return Vec::new();
        }
        with_room_to_parse(|| {
            let arena = Allocator::default();
            let code = Code::parse(&self.files, crate::Language::default(), &arena);
            sites.iter().map(|site| read(code.node_at(site)?)).collect()
        })
    }
}

fn enclosing<'a>(node: Node<'a>, is_wanted: impl Fn(Node<'a>) -> bool) -> Option<Node<'a>> {
    std::iter::once(node).chain(node.ancestors()).find(|it| is_wanted(*it))
}

fn is_call(node: Node<'_>) -> bool {
    matches!(node.kind(), AstKind::CallExpression(_) | AstKind::NewExpression(_))
}

fn is_await(node: Node<'_>) -> bool {
    node.awaited().is_some() || node.kind().as_for_of_statement().is_some_and(|each| each.r#await)
}

/// Whether `node` may be what `text` was printed from, alone or with values beside it.
fn is_string_with(node: Node<'_>, text: &str) -> bool {
    let is_part = |part: &str| part.contains(text) || part.trim().len() > 2 && text.starts_with(part.trim());
    match node.kind() {
        AstKind::StringLiteral(string) => is_part(&string.value),
        AstKind::TemplateElement(element) => is_part(&element.value.raw),
        AstKind::NumericLiteral(_) => node.text() == text && node.parent().called_name() == Some("log"),
        _ => false,
    }
}

fn name_of_result(call: Node<'_>) -> Option<String> {
    // An async function has a promise of its own, which is not the one that it returns.
    let returner = Some(call.owner())
        .filter(|function| !function.is_async() && function.results().any(|result| result == call));
    let function = returner.and_then(|it| {
        it.kind().as_function().and_then(|it| it.name()).map(|it| it.as_str()).or(variable(it))
    });
    Some(match (variable(call), function, call.kind()) {
        (Some(variable), ..) => variable.to_owned(),
        (_, Some(function), _) => format!("{function}(…)"),
        (.., AstKind::NewExpression(new)) => format!("new {}(…)", call.child(&new.callee).name()?),
        _ => match call.receiver().map(Node::name) {
            Some(object) if !call.is_link() => {
                format!("{}.{}(…)", object.unwrap_or_default(), call.called_name()?)
            }
            Some(_) => format!(".{}(…)", call.called_name()?),
            None => format!("{}(…)", call.called_name()?),
        },
    })
}

/// The name that `value` is given.
fn variable(value: Node<'_>) -> Option<&str> {
    match value.parent().kind() {
        AstKind::VariableDeclarator(it) => Some(it.id.get_identifier_name()?.as_str()),
        AstKind::AssignmentExpression(it) => it.left.get_identifier_name(),
        _ => None,
    }
}
