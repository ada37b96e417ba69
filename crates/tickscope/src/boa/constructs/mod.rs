//! Constructs that Boa compiles wrongly, each edited into one that it gets right.

mod captures;
mod dead_zone;
mod hooked;
mod inline_caches;
mod logical_assignment;
mod operands;
mod renaming;
mod unsupported;

use super::messages::Guards;
use super::rewrite::{Pass, Spans};

/// The costly ones apply only to the `guarded` parts of the code.
pub(super) fn passes(spelling: Spelling, guarded: &Spans) -> Vec<Box<dyn Pass + '_>> {
    let mut passes: Vec<Box<dyn Pass>> = vec![
        Box::new(unsupported::Unsupported),
        Box::new(renaming::Renaming::new(spelling)),
        Box::new(hooked::Hooked),
        Box::new(operands::Operands::default()),
        Box::new(logical_assignment::LogicalAssignment),
        Box::new(captures::Captures::default()),
        Box::new(inline_caches::InlineCaches::new(guarded)),
    ];
    if !matches!(guarded, Spans::None) {
        passes.push(Box::new(dead_zone::DeadZone::new(guarded)));
        passes.push(Box::new(Guards::new(guarded)));
    }
    passes
}

pub(super) use inline_caches::is_standard_global;
pub(super) use renaming::{Spelling, spelled};
