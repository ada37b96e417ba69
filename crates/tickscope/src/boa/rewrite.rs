//! What the edits of a program's text have in common.

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::parser::Parser;
use oxc::span::SourceType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Script,
    CommonJs,
    Module,
}

/// Boa's parser takes tens of kilobytes of stack for each level of nesting, and has no limit on depth.
pub(crate) fn with_room_to_parse<T>(parse: impl FnOnce() -> T) -> T {
    const ENOUGH: usize = 64 << 20;
    stacker::maybe_grow(ENOUGH, 2 * ENOUGH, parse)
}

/// Text of ours that goes into the code at `at`. Any place inside it stands for `means`.
pub(crate) struct Insertion {
    pub(crate) at: usize,
    pub(crate) text: String,
    pub(crate) means: usize,
}

pub(super) fn parse<'a>(allocator: &'a Allocator, text: &'a str, goal: Goal) -> Option<Program<'a>> {
    let source_type = match goal {
        Goal::Script => SourceType::script(),
        Goal::CommonJs => SourceType::cjs(),
        Goal::Module => SourceType::mjs(),
    };
    let parsed = Parser::new(allocator, text, source_type).parse();
    parsed.diagnostics.is_empty().then_some(parsed.program)
}
