//! The changes that passes ask for, and what they may know of the place that the walk has reached.

use std::cell::OnceCell;
use std::rc::Rc;

use oxc::ast::AstKind;
use oxc::ast::ast::{IdentifierReference, Program};
use oxc::semantic::{Scoping, SemanticBuilder, SymbolFlags};
use oxc::span::Span;

use super::Splicer;

/// Parts of a text.
#[derive(Clone, Default)]
pub(crate) enum Spans {
    #[default]
    None,
    All,
    /// Sorted offsets, at each of which a part begins or ends.
    Bounds(Rc<[u32]>),
}

impl Spans {
    pub(crate) fn contains(&self, offset: u32) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Bounds(bounds) => bounds.partition_point(|bound| *bound <= offset) % 2 == 1,
        }
    }
}

/// Syntax that Boa would run wrongly, or refuse with no help.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal {
    pub(crate) offset: u32,
    pub(crate) what: &'static str,
    pub(crate) help: &'static str,
}

pub(crate) struct Edits<'a> {
    program: &'a Program<'a>,
    /// The variables that have another name here: see `constructs/renaming.rs`.
    pub(in crate::boa) renamed: Vec<String>,
    splicer: Splicer,
    refusal: Option<Refusal>,
    /// The latest expression statement, until something is put at its start.
    statement: Option<Span>,
    /// Whether each function around the place is async.
    functions: Vec<bool>,
    /// The parameters of each arrow function around the place.
    arrows: Vec<Span>,
    withs: u32,
    scoping: OnceCell<Scoping>,
}

impl<'a> Edits<'a> {
    pub(super) fn new(program: &'a Program<'a>, splicer: Splicer) -> Self {
        let (renamed, functions, arrows, scoping) = Default::default();
        Self {
            program,
            renamed,
            splicer,
            refusal: None,
            statement: None,
            functions,
            arrows,
            withs: 0,
            scoping,
        }
    }

    pub(super) fn enter(&mut self, node: AstKind<'_>) {
        match node {
            AstKind::ExpressionStatement(it) => self.statement = Some(it.span),
            AstKind::Function(it) => self.functions.push(it.r#async),
            AstKind::ArrowFunctionExpression(it) => {
                self.functions.push(it.r#async);
                self.arrows.push(it.params.span);
            }
            AstKind::WithStatement(_) => self.withs += 1,
            _ => {}
        }
    }

    pub(super) fn leave(&mut self, node: AstKind<'_>) {
        match node {
            AstKind::Function(_) => _ = self.functions.pop(),
            AstKind::ArrowFunctionExpression(_) => _ = (self.functions.pop(), self.arrows.pop()),
            AstKind::WithStatement(_) => self.withs -= 1,
            _ => {}
        }
    }

    pub(super) fn finish(self) -> Result<Splicer, Refusal> {
        self.refusal.map_or(Ok(self.splicer), Err)
    }

    pub(crate) fn text(&self) -> &'a str {
        self.program.source_text
    }

    pub(crate) fn in_async_function(&self) -> bool {
        self.functions.last() == Some(&true)
    }

    pub(crate) fn in_arrow_parameters(&self, span: Span) -> bool {
        self.arrows.last().is_some_and(|parameters| parameters.contains_inclusive(span))
    }

    /// The object of a `with` statement would be asked for the hooks' names, and might claim them.
    pub(crate) fn can_use_hooks(&self) -> bool {
        self.withs == 0
    }

    /// Whether the code declares no variable that this name could mean.
    pub(crate) fn is_global(&self, name: &IdentifierReference<'_>) -> bool {
        self.scoping().get_reference(name.reference_id()).symbol_id().is_none()
    }

    /// Whether this name is in strict code, and is that of a function expression around it.
    pub(crate) fn is_own_name_in_strict_code(&self, name: &IdentifierReference<'_>) -> bool {
        let scoping = self.scoping();
        let reference = scoping.get_reference(name.reference_id());
        scoping.scope_flags(reference.scope_id()).is_strict_mode()
            && reference
                .symbol_id()
                .is_some_and(|it| scoping.symbol_flags(it).contains(SymbolFlags::FunctionExpression))
    }

    fn scoping(&self) -> &Scoping {
        self.scoping.get_or_init(|| SemanticBuilder::new().build(self.program).semantic.into_scoping())
    }

    pub(crate) fn refuse(&mut self, offset: u32, what: &'static str, help: &'static str) {
        self.refusal.get_or_insert(Refusal { offset, what, help });
    }

    /// Puts whole statements ahead of all else that begins at `offset`.
    pub(crate) fn insert(&mut self, offset: u32, text: &str) {
        self.splicer.insert(offset, text);
    }

    pub(crate) fn wrap(&mut self, span: Span, before: &str, after: &str, means: u32) {
        // After a line with no semicolon, a leading parenthesis would call that line.
        if let Some(statement) =
            self.statement.take_if(|it| it.start == span.start && before.starts_with('('))
        {
            self.wrap(statement, " 0,", "", span.start);
        }
        self.splicer.wrap(span, before, after, means);
    }

    pub(crate) fn replace(&mut self, span: Span, text: String, means: u32) {
        if !(span.is_empty() && text.is_empty()) {
            self.splicer.replace(span, text, means);
        }
    }
}
