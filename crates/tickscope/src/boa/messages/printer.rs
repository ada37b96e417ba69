//! An expression as V8 quotes it in a message.

use oxc::ast::ast::{ChainElement, Expression, MemberExpression};

pub(super) const UNNAMED: &str = "(intermediate value)";

pub(super) fn print(expression: &Expression<'_>) -> String {
    let operation = |left, operator, right| format!("({} {operator} {})", print(left), print(right));
    match expression.without_parentheses() {
        Expression::Identifier(it) => it.name.to_string(),
        Expression::ThisExpression(_) => "this".into(),
        Expression::NullLiteral(_) => "null".into(),
        Expression::BooleanLiteral(it) => it.value.to_string(),
        Expression::NumericLiteral(it) => it.value.to_string(),
        Expression::StringLiteral(it) => format!("\"{}\"", it.value),
        Expression::RegExpLiteral(it) => it.regex.to_string(),
        Expression::TemplateLiteral(it) => match it.single_quasi() {
            Some(text) => format!("\"{text}\""),
            None => it.expressions.iter().map(print).collect(),
        },
        Expression::ArrayExpression(it) => {
            let items = it.elements.iter().map(|item| item.as_expression().map_or(UNNAMED.into(), print));
            format!("[{}]", Vec::from_iter(items).join(","))
        }
        Expression::ObjectExpression(it) => format!("{{{}}}", UNNAMED.repeat(it.properties.len())),
        Expression::CallExpression(it) => format!("{}(...)", print(&it.callee)),
        Expression::ImportExpression(it) => format!("import({})", print(&it.source)),
        Expression::ChainExpression(it) => match &it.expression {
            ChainElement::CallExpression(it) => format!("{}(...)", print(&it.callee)),
            other => other.as_member_expression().map_or(UNNAMED.into(), print_member),
        },
        Expression::BinaryExpression(it) => operation(&it.left, it.operator.as_str(), &it.right),
        Expression::LogicalExpression(it) => operation(&it.left, it.operator.as_str(), &it.right),
        Expression::SequenceExpression(it) => {
            format!("({})", Vec::from_iter(it.expressions.iter().map(print)).join(" , "))
        }
        Expression::UnaryExpression(it) => {
            let space = if it.operator.is_keyword() { " " } else { "" };
            format!("({}{space}{})", it.operator.as_str(), print(&it.argument))
        }
        Expression::AssignmentExpression(it) => it.left.get_identifier_name().unwrap_or(UNNAMED).into(),
        Expression::ConditionalExpression(_) => UNNAMED.repeat(3),
        other => other.as_member_expression().map_or(UNNAMED.into(), print_member),
    }
}

fn print_member(member: &MemberExpression<'_>) -> String {
    let object = print(member.object());
    let (dot, bracket) = if member.optional() { ("?.", "?.[") } else { (".", "[") };
    match member {
        MemberExpression::StaticMemberExpression(it) => format!("{object}{dot}{}", it.property.name),
        MemberExpression::PrivateFieldExpression(it) => format!("{object}{bracket}#{}]", it.field.name),
        MemberExpression::ComputedMemberExpression(it) => match &it.expression {
            Expression::StringLiteral(key) => format!("{object}{dot}{}", key.value),
            key => format!("{object}{bracket}{}]", print(key)),
        },
    }
}
