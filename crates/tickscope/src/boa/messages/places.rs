//! What the code says at the place of a fault.

use std::sync::Arc;

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{BindingPattern, Expression};
use oxc::semantic::{AstNode, Semantic, SemanticBuilder};
use oxc::span::{GetSpan, Span};

use super::phrases::{Fault, not_iterable, uninitialized};
use super::printer::{UNNAMED, print};
use crate::boa::compile::Registry;
use crate::boa::{Goal, Rewritten, Syntax, with_room_to_parse};

const TAKE_ITERABLES: [&str; 5] =
    ["Promise.all", "Promise.allSettled", "Promise.any", "Promise.race", "Array.from"];

/// V8's message for a fault in `call`, which is a line of Boa's backtrace.
pub(super) fn describe(fault: &Fault<'_>, call: &str, registry: &Registry) -> Option<String> {
    /// Boa doesn't tell one `eval` from another, so the latest few are tried.
    const GUESSES: usize = 8;
    let mut parts = call.strip_suffix(')').unwrap_or_default().rsplitn(3, ':');
    let [column, line] = [(); 2].map(|()| parts.next().and_then(|number| number.parse().ok()).unwrap_or(1));
    let codes =
        registry.code_at(parts.next().and_then(|it| it.rsplit_once(" (")).map_or("", |(_, path)| path));
    let look = |read: &dyn Fn(&Semantic<'_>, &Rewritten, u32) -> Option<String>| {
        codes.iter().take(GUESSES).find_map(|code| {
            analyse(&code.original, code.goal, |semantic| {
                read(semantic, code, code.offset(line, column) as u32)
            })
        })
    };
    match fault {
        Fault::Worded(words) => Some(words.clone()),
        Fault::NotCallable => Some(format!("{} is not a function", look(&callee).unwrap_or(UNNAMED.into()))),
        Fault::NotConstructor => {
            let name = look(&|semantic, _, offset| constructor(semantic, offset)).unwrap_or(UNNAMED.into());
            // The program may have written those very words.
            (!name.ends_with("Error")).then(|| format!("{name} is not a constructor"))
        }
        Fault::ClassCalled => {
            let name = look(&callee)?;
            Some(format!("Class constructor {} cannot be invoked without 'new'", name.rsplit('.').next()?))
        }
        // DEVIATION: these can't tell `null`, the rarer mistake, from `undefined`.
        Fault::Nullish if look(&callee).is_some_and(|name| TAKE_ITERABLES.contains(&&*name)) => {
            Some(not_iterable("undefined"))
        }
        Fault::Nullish => Some("Cannot convert undefined or null to object".into()),
        Fault::Destructuring(value) => {
            let function = call.trim_start().strip_prefix("at ").and_then(|rest| rest.rsplit_once(" ("));
            // Only a function's parameters have no position.
            let function = function.filter(|_| call.ends_with("?)")).map(|(name, _)| name);
            let key = look(&|semantic, _, _| parameter_key(semantic, function?));
            let subject = if *value == "null" { "object null" } else { value };
            let what = key.map_or(String::new(), |key| format!("property '{key}' of "));
            Some(format!("Cannot destructure {what}'{subject}' as it is {value}."))
        }
        Fault::Unbound(name) => look(&|semantic, _, offset| {
            first_use(semantic, name, offset)
                .filter(|(_, is_declared)| *is_declared)
                .map(|_| uninitialized(name))
        }),
    }
}

/// Boa has no position for a name, and gives that of something around it. This is the use of `name` that it means.
pub(crate) fn place_of_name(code: &Rewritten, name: &str, offset: usize) -> Option<usize> {
    analyse(&code.original, code.goal, |semantic| Some(first_use(semantic, name, offset as u32)?.0 as usize))
}

fn analyse<T>(text: &Arc<str>, goal: Goal, read: impl FnOnce(&Semantic<'_>) -> Option<T>) -> Option<T> {
    with_room_to_parse(|| {
        let arena = Allocator::default();
        let program = Syntax::parse(&arena, text, goal).program?;
        read(&SemanticBuilder::new().with_build_nodes(true).build(program).semantic)
    })
}

/// Where `name` is first used in the part of a function that `offset` is the position of, and whether it is declared.
fn first_use(semantic: &Semantic<'_>, name: &str, offset: u32) -> Option<(u32, bool)> {
    let nodes = semantic.nodes();
    let is_function =
        |kind: &AstKind<'_>| matches!(kind, AstKind::Function(_) | AstKind::ArrowFunctionExpression(_));
    let uses = nodes.iter().filter_map(|node| {
        let name = node.kind().as_identifier_reference().filter(|it| it.name == name)?;
        let is_safe =
            matches!(nodes.parent_kind(node.id()), AstKind::UnaryExpression(it) if it.operator.is_typeof());
        let is_declared = semantic.scoping().get_reference(name.reference_id()).symbol_id().is_some();
        let function =
            nodes.ancestor_kinds(node.id()).find(is_function).map_or(Span::new(0, u32::MAX), |it| it.span());
        let statement =
            nodes.ancestor_kinds(node.id()).find(|it| it.is_statement()).map_or(function, |it| it.span());
        let is_elsewhere = !(function.start..function.end).contains(&offset);
        let unlikeliness = (is_elsewhere, is_safe && !is_declared, function.size(), statement.end <= offset);
        Some((unlikeliness, (name.span.start, is_declared)))
    });
    uses.min().map(|(_, found)| found)
}

/// The first key that a function of this name takes from a parameter, if all such functions agree on it.
fn parameter_key(semantic: &Semantic<'_>, function: &str) -> Option<String> {
    let nodes = semantic.nodes();
    let name_of = |kind: AstKind<'_>| match kind {
        AstKind::Function(it) => it.id.as_ref().map(|name| name.name.to_string()),
        AstKind::VariableDeclarator(it) => it.id.get_identifier_name().map(|name| name.to_string()),
        AstKind::ObjectProperty(it) => it.key.static_name().map(String::from),
        AstKind::MethodDefinition(it) => it.key.static_name().map(String::from),
        _ => None,
    };
    let mut keys = nodes.iter().filter_map(|node| {
        let BindingPattern::ObjectPattern(pattern) = &node.kind().as_formal_parameter()?.pattern else {
            return None;
        };
        // Above a parameter are its list, the function, and what may give that a name.
        let name = nodes.ancestor_kinds(node.id()).skip(1).take(2).find_map(name_of);
        (name.as_deref().unwrap_or("<main>") == function)
            .then(|| pattern.properties.first()?.key.static_name())?
    });
    let first = keys.next()?;
    keys.all(|key| key == first).then(|| first.into())
}

fn constructor(semantic: &Semantic<'_>, offset: u32) -> Option<String> {
    let mut news = semantic.nodes().iter().filter_map(|node| node.kind().as_new_expression());
    news.find(|it| it.span.start == offset).map(|it| print(&it.callee))
}

/// What is called at `offset`, if only one call can have that position.
fn callee(semantic: &Semantic<'_>, code: &Rewritten, offset: u32) -> Option<String> {
    let calls = || semantic.nodes().iter().filter_map(Call::of);
    let call = calls().find(|call| (call.callee.span().end..=call.opening).contains(&offset))?;
    // Calls with no position of their own take that of what is around them.
    let shared = if code.guarded.contains(offset) { call.callee.span() } else { call.span };
    let is_ambiguous = calls()
        .any(|other| other.is_unplaced && shared.contains_inclusive(other.span) && other.span != call.span);
    (!is_ambiguous).then(|| print(call.callee))
}

struct Call<'a> {
    span: Span,
    callee: &'a Expression<'a>,
    /// No later than its first argument.
    opening: u32,
    is_unplaced: bool,
}

impl<'a> Call<'a> {
    fn of(node: &AstNode<'a>) -> Option<Self> {
        Some(match node.kind() {
            AstKind::CallExpression(it) => Self {
                span: it.span,
                callee: &it.callee,
                opening: it.arguments.first().map_or(it.span.end, |first| first.span().start) - 1,
                is_unplaced: it.optional || super::guards::is_optional(&it.callee),
            },
            AstKind::TaggedTemplateExpression(it) => {
                Self { span: it.span, callee: &it.tag, opening: it.quasi.span.start, is_unplaced: true }
            }
            _ => return None,
        })
    }
}
