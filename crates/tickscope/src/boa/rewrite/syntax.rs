//! Parsing with oxc, and telling a script from a module.

use std::sync::Arc;

use oxc::allocator::Allocator;
use oxc::ast::ast::{ArrowFunctionExpression, Function, IdentifierReference, Program};
use oxc::ast_visit::Visit;
use oxc::parser::{ParseOptions, Parser, ParserReturn};
use oxc::semantic::ScopeFlags;
use oxc::span::SourceType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Script,
    /// A script whose value is the function `(exports, require, module, __filename, __dirname)`.
    CommonJs,
    Module,
}

/// Boa's parser takes tens of kilobytes of stack for each level of nesting, and has no limit on depth.
pub(crate) fn with_room_to_parse<T>(parse: impl FnOnce() -> T) -> T {
    crate::boa::limits::with_room(64 << 20, parse)
}

pub(crate) struct Syntax<'a> {
    pub(crate) goal: Goal,
    pub(super) text: &'a Arc<str>,
    /// Absent if the text has a syntax error.
    pub(crate) program: Option<&'a Program<'a>>,
}

impl<'a> Syntax<'a> {
    pub(crate) fn parse(arena: &'a Allocator, text: &'a Arc<str>, goal: Goal) -> Self {
        let language = match goal {
            Goal::Script => SourceType::script(),
            Goal::CommonJs => SourceType::cjs(),
            Goal::Module => SourceType::mjs(),
        };
        Self::of(arena, text, goal, Parser::new(arena, text, language).parse())
    }

    /// A module if it has module syntax or awaits at its top level, and else `script`.
    pub(crate) fn detect(arena: &'a Allocator, text: &'a Arc<str>, script: Goal) -> Self {
        let options = ParseOptions {
            allow_return_outside_function: script == Goal::CommonJs,
            ..ParseOptions::default()
        };
        let either = Parser::new(arena, text, SourceType::unambiguous()).with_options(options).parse();
        if either.module_record.has_module_syntax && either.diagnostics.is_empty() {
            return Self::of(arena, text, Goal::Module, either);
        }
        if first_error(&either).is_some() || takes_await_for_a_name(&either.program) {
            let module = Parser::new(arena, text, SourceType::mjs()).parse();
            let gets_further = |at| first_error(&either).is_some_and(|other| at > other);
            if either.module_record.has_module_syntax || first_error(&module).is_none_or(gets_further) {
                return Self::of(arena, text, Goal::Module, module);
            }
        }
        Self::of(arena, text, script, either)
    }

    fn of(arena: &'a Allocator, text: &'a Arc<str>, goal: Goal, parsed: ParserReturn<'a>) -> Self {
        Self { goal, text, program: parsed.diagnostics.is_empty().then(|| &*arena.alloc(parsed.program)) }
    }
}

fn first_error(parsed: &ParserReturn<'_>) -> Option<usize> {
    let places =
        parsed.diagnostics.iter().map(|it| it.labels.first().map_or(0, |label| label.offset() as usize));
    places.min()
}

/// In a script, `await (x)` calls a function of that name.
fn takes_await_for_a_name(program: &Program<'_>) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
            self.0 |= it.name == "await";
        }
        fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
        fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
    }
    let mut finder = Finder(false);
    finder.visit_program(program);
    finder.0
}
