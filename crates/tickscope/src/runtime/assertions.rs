//! What the scenario says must hold at the end of a run.

use boa_engine::Context;
use oxc::allocator::Allocator;
use oxc::ast::ast::Expression;
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType};

use crate::agent::{Agent, exceptions};
use crate::platform::bindings;
use crate::trace::{Note, Opening, Role, StepKind};
use crate::{Error, ErrorKind, Label, Program};

const LONGEST_VALUE: usize = 200;

pub(super) fn check(agent: &Agent, context: &mut Context) {
    let scenario = &agent.run.settings.scenario;
    for (expression, span) in &scenario.world.assertions {
        let label = scenario.label(span.clone());
        agent.begin_turn(|| {
            agent.run.sources.add_file(&Program::new(&scenario.name, &scenario.text));
            let note = Note {
                origin: agent.run.stacks.origin_of_site(label.site.clone()),
                ..Role::FinalCheck.into()
            };
            Opening { kind: StepKind::Task, source: Some("scenario"), ..Opening::new(note) }
        });
        let (verdict, actual) = match tickscope_parse::evaluate(expression, context) {
            Ok(value) if value.to_boolean() => continue,
            Ok(_) => ("is false".to_owned(), actual_values(expression, context)),
            Err(exception) => (
                format!("threw: {}", exceptions::describe_exception(agent, exception, context).message),
                String::new(),
            ),
        };
        let error =
            Error::new(ErrorKind::Assertion, format!("at the end of the run, `{expression}` {verdict}"));
        agent.run.output.fail(error.with_label(Label { text: actual, ..label }));
    }
}

/// What the parts of a false `assertion` are, as in "`shown` is 'old'". They are evaluated once more.
fn actual_values(assertion: &str, context: &mut Context) -> String {
    let allocator = Allocator::default();
    let Ok(parsed) = Parser::new(&allocator, assertion, SourceType::cjs()).parse_expression() else {
        return String::new();
    };
    let describe = |part: &Expression| {
        let text = part.span().source_text(assertion);
        let value = tickscope_parse::evaluate(&format!("({text})"), context).ok()?;
        let shown = match value.as_string() {
            Some(text) => format!("{:?}", text.to_std_string_lossy()),
            None => bindings::call("console/inspect.js", "inspect", &[value], context)
                .ok()?
                .as_string()?
                .to_std_string_lossy(),
        };
        let shown = shown.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let cut = shown.char_indices().nth(LONGEST_VALUE).map(|(end, _)| format!("{}…", &shown[..end]));
        Some(format!("`{text}` is {}", cut.unwrap_or(shown)))
    };
    parts_of(&parsed)
        .into_iter()
        .filter(|part| !part.is_literal())
        .filter_map(describe)
        .collect::<Vec<_>>()
        .join(", and ")
}

/// The two sides of a comparison, or what a method such as `includes` is called on.
fn parts_of<'e, 'a>(expression: &'e Expression<'a>) -> Vec<&'e Expression<'a>> {
    match expression.without_parentheses() {
        Expression::BinaryExpression(comparison) => vec![&comparison.left, &comparison.right],
        Expression::LogicalExpression(both) => [parts_of(&both.left), parts_of(&both.right)].concat(),
        Expression::UnaryExpression(negation) => match parts_of(&negation.argument) {
            parts if parts.is_empty() => vec![&negation.argument],
            parts => parts,
        },
        Expression::CallExpression(call) => {
            call.callee.as_member_expression().map(|method| method.object()).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
