//! Constructs that Boa compiles wrongly, each edited into one that it gets right.

mod appending;
mod arithmetic;
mod captures;
mod dead_zone;
mod fields;
mod generator_loops;
mod hooked;
mod inline_caches;
mod jumps;
mod leading_commas;
mod logical_assignment;
mod loop_tests;
mod operands;
mod own_names;
mod patterns;
mod prototypes;
mod references;
mod renaming;
mod targets;
mod typed_stores;
mod unsupported;

use super::messages::Guards;
use super::rewrite::{Pass, Spans};

/// The costly ones apply only to the `guarded` parts of the code.
pub(super) fn passes(spelling: Spelling, guarded: &Spans) -> Vec<Box<dyn Pass + '_>> {
    let mut passes: Vec<Box<dyn Pass>> = vec![
        Box::new(unsupported::Unsupported),
        Box::new(renaming::Renaming::new(spelling)),
        Box::new(jumps::Jumps::default()),
        Box::new(references::References),
        Box::new(fields::Fields::default()),
        Box::new(patterns::Patterns),
        Box::new(leading_commas::LeadingCommas),
        Box::new(own_names::OwnNames::default()),
        Box::new(arithmetic::Arithmetic),
        Box::new(appending::Appending::default()),
        Box::new(loop_tests::LoopTests::default()),
        Box::new(hooked::Hooked),
        Box::new(prototypes::Prototypes(guarded)),
        Box::new(operands::Operands::default()),
        Box::new(logical_assignment::LogicalAssignment),
        Box::new(captures::Captures::default()),
        Box::new(inline_caches::InlineCaches::new(guarded)),
        Box::new(typed_stores::TypedStores::new(guarded)),
    ];
    if !matches!(guarded, Spans::None) {
        passes.push(Box::new(dead_zone::DeadZone::new(guarded)));
        passes.push(Box::new(Guards::new(guarded)));
    }
    passes
}

pub(super) use fields::define_field;
pub(super) use inline_caches::is_standard_global;
pub(super) use renaming::{Spelling, spelled};
