//! Boa keeps a class locked while its fields are initialized, so that `id = Item.count++` panics. It also looks for a
//! field's `super.x` among the static members.
//!
//! Such a field, and each one after it, becomes a private method that the constructor calls before all else.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use oxc::ast::AstKind;
use oxc::ast::ast::{
    ArrowFunctionExpression, Class, ClassElement, Expression, Function, MethodDefinitionKind,
    PropertyDefinition, PropertyKey,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::targets::changed_object;
use crate::boa::hooks::{FIELD, HOOKS, SAME};
use crate::boa::{Edits, Pass};

/// Constructors that run none of the program's code, unless they are given some.
const INERT: [&str; 6] = ["Map", "Set", "WeakMap", "WeakSet", "Array", "Date"];

/// The hook `(instance, key, value)`. Unlike an assignment, it runs no setter.
pub(in crate::boa) fn define_field(
    _: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let instance = args.get_or_undefined(0).to_object(context)?;
    let key = args.get_or_undefined(1).to_property_key(context)?;
    instance.create_data_property_or_throw(key, args.get_or_undefined(2).clone(), context)?;
    Ok(instance.into())
}

#[derive(Default)]
pub(super) struct Fields {
    /// Those around the place, innermost last.
    open: Vec<Candidate>,
    closed: Vec<Candidate>,
    /// The variables whose objects the code changes anywhere. `a.constructor` counts as `constructor`.
    changed: FxHashSet<String>,
    /// The latest class that is given to a variable, and that variable.
    assigned: Option<(Span, String)>,
}

struct Candidate {
    names: Vec<String>,
    has_static_state: bool,
    static_methods: Vec<Span>,
    is_derived: bool,
    body: Span,
    constructor: Option<Constructor>,
    fields: Vec<Field>,
}

struct Constructor {
    body: Span,
    parameters_use_this: bool,
    super_calls: Vec<Span>,
}

struct Field {
    span: Span,
    name: String,
    is_private: bool,
    value: Option<Span>,
    is_anonymous_function: bool,
    traits: Traits,
}

/// What an initializer does.
#[derive(Default)]
struct Traits {
    runs_code: bool,
    /// It changes an object other than the instance, or uses `super`.
    must_move: bool,
    uses_this: bool,
    uses_super: bool,
    arrows: u32,
}

impl<'a> Visit<'a> for Traits {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Super(_) => (self.must_move, self.uses_super) = (true, true),
            AstKind::ThisExpression(_) => self.uses_this = true,
            _ if self.arrows > 0 => {}
            AstKind::NewExpression(it) => {
                let is_inert = INERT.iter().any(|name| it.callee.is_specific_id(name));
                self.runs_code |= !is_inert || !it.arguments.is_empty();
            }
            AstKind::CallExpression(_) | AstKind::TaggedTemplateExpression(_) => self.runs_code = true,
            _ => match changed_object(node) {
                Some(Expression::ThisExpression(_)) => self.runs_code = true,
                Some(_) => self.must_move = true,
                None => self.runs_code |= node.is_member_expression_kind(),
            },
        }
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        // One that is called on the spot changes things as a call does.
        self.arrows += 1;
        walk::walk_arrow_function_expression(self, it);
        self.arrows -= 1;
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
}

impl Pass for Fields {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::VariableDeclarator(it) => {
                if let (Some(name), Some(Expression::ClassExpression(class))) =
                    (it.id.get_identifier_name(), &it.init)
                {
                    self.assigned = Some((class.span, name.to_string()));
                }
            }
            AstKind::Class(it) => {
                let variable = self.assigned.take_if(|(class, _)| *class == it.span);
                self.open.push(Candidate::of(it, variable.map(|(_, name)| name)));
            }
            AstKind::PropertyDefinition(it)
                if !it.r#static && it.key.static_name().is_none() && it.computed =>
            {
                give_home(it, edits);
            }
            AstKind::CallExpression(it) if it.callee.is_super() => {
                let mut constructors = self.open.iter_mut().rev().filter_map(|it| it.constructor.as_mut());
                let own = constructors.find(|constructor| constructor.body.contains_inclusive(it.span));
                own.into_iter().for_each(|constructor| constructor.super_calls.push(it.span));
            }
            _ => changed_object(node).into_iter().for_each(|object| self.note_change(object)),
        }
    }

    fn leave(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::Class(_) => {
                self.closed
                    .extend(self.open.pop().filter(|it| !it.fields.is_empty() && edits.can_use_hooks()));
            }
            AstKind::Program(_) => self.closed.iter().for_each(|class| class.edit(&self.changed, edits)),
            _ => {}
        }
    }
}

/// A field with a computed name can't move, but its value can.
fn give_home(field: &PropertyDefinition<'_>, edits: &mut Edits<'_>) {
    let Some(value) = &field.value else { return };
    let mut traits = Traits::default();
    traits.visit_expression(value);
    if traits.uses_super {
        let (method, place) = (format!("#{HOOKS}{}", field.span.start), value.span().start);
        edits.wrap(value.span(), &format!(" this.{method}();{method}(){{return("), ")}", place);
    }
}

impl Fields {
    fn note_change(&mut self, object: &Expression<'_>) {
        let name = match object {
            Expression::Identifier(it) => it.name.as_str(),
            Expression::StaticMemberExpression(it) if it.property.name == "constructor" => "constructor",
            Expression::ThisExpression(this) => {
                if let Some(class) = self.open.last_mut() {
                    class.has_static_state |=
                        class.static_methods.iter().any(|it| it.contains_inclusive(this.span));
                }
                return;
            }
            _ => return,
        };
        if !self.changed.contains(name) {
            self.changed.insert(name.to_owned());
        }
    }
}

impl Candidate {
    fn of(class: &Class<'_>, variable: Option<String>) -> Self {
        let own_name = class.id.as_ref().map(|it| it.name.to_string());
        let mut candidate = Self {
            names: [own_name, variable, Some("constructor".into())].into_iter().flatten().collect(),
            has_static_state: false,
            static_methods: Vec::new(),
            is_derived: class.heritage.is_some(),
            body: class.body.span,
            constructor: None,
            fields: Vec::new(),
        };
        for element in &class.body.body {
            match element {
                ClassElement::PropertyDefinition(it) if !it.r#static => {
                    candidate.fields.extend(Field::of(it))
                }
                ClassElement::MethodDefinition(it) if it.kind == MethodDefinitionKind::Constructor => {
                    let mut parameters = Traits::default();
                    parameters.visit_formal_parameters(&it.value.params);
                    candidate.constructor = it.value.body.as_ref().map(|body| Constructor {
                        body: body.span,
                        parameters_use_this: parameters.uses_this || parameters.must_move,
                        super_calls: Vec::new(),
                    });
                }
                ClassElement::MethodDefinition(it) if it.r#static => candidate.static_methods.push(it.span),
                ClassElement::MethodDefinition(_) => {}
                _ => candidate.has_static_state = true,
            }
        }
        candidate
    }

    fn edit(&self, changed: &FxHashSet<String>, edits: &mut Edits<'_>) {
        let may_change = self.has_static_state || self.names.iter().any(|name| changed.contains(name));
        let stays = |field: &&Field| !(field.traits.must_move || (may_change && field.traits.runs_code));
        let moved = Vec::from_iter(self.fields.iter().skip_while(stays));
        if moved.is_empty() || self.constructor.as_ref().is_some_and(|it| it.parameters_use_this) {
            return;
        }
        let calls = String::from_iter(moved.iter().map(|field| format!(".{}()", field.make_method(edits))));
        match (&self.constructor, self.is_derived) {
            (Some(constructor), true) => {
                // Boa refuses a dot straight after `super()`.
                let before = format!(" {HOOKS}.{SAME}(");
                constructor
                    .super_calls
                    .iter()
                    .for_each(|call| edits.wrap(*call, &before, &format!("){calls}"), call.start));
            }
            (Some(constructor), false) => edits.insert(constructor.body.start + 1, &format!("this{calls};")),
            (None, true) => {
                edits.insert(self.body.start + 1, &format!("constructor(...a){{(super(...a)){calls}}}"))
            }
            (None, false) => edits.insert(self.body.start + 1, &format!("constructor(){{this{calls}}}")),
        }
    }
}

impl Field {
    /// A field with a computed name stays where it is, and so does a private one that has no value.
    fn of(it: &PropertyDefinition<'_>) -> Option<Self> {
        let (name, is_private) = match &it.key {
            PropertyKey::PrivateIdentifier(name) if it.value.is_some() => (format!("#{}", name.name), true),
            key => (key.static_name()?.into_owned(), false),
        };
        let mut traits = Traits::default();
        it.value.iter().for_each(|value| traits.visit_expression(value));
        let is_anonymous_function =
            it.value.as_ref().is_some_and(Expression::is_anonymous_function_definition);
        let value = it.value.as_ref().map(GetSpan::span);
        Some(Self { span: it.span, name, is_private, value, is_anonymous_function, traits })
    }

    /// Gives the name of the method, which returns `this`.
    fn make_method(&self, edits: &mut Edits<'_>) -> String {
        let (start, key) = (self.span.start, serde_json::Value::from(&*self.name));
        let method = format!("#{HOOKS}{start}");
        let (mut before, mut after) = if self.is_private {
            (format!(";{0};{method}(){{this.{0}=", self.name), ";return this}".to_owned())
        } else {
            (format!(";{method}(){{return {HOOKS}.{FIELD}(this,{key},"), ")}".to_owned())
        };
        if self.is_anonymous_function {
            before += &format!("{{[{key}]:");
            after.insert_str(0, &format!("}}[{key}]"));
        }
        match self.value {
            Some(value) => {
                edits.replace(Span::new(start, value.start), before, start);
                edits.wrap(Span::new(start, value.end), "", &after, start);
            }
            None => edits.replace(self.span, before + &after, start),
        }
        method
    }
}
