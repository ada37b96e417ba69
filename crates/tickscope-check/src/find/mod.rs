//! Finding programs in a file, and the outputs that it states for them. Nothing here runs a program.

mod article;
mod block;
mod caption;
mod choices;
mod code;
mod comments;
mod example;
mod label;
mod lexer;
mod markdown;
#[cfg(test)]
mod tests;
mod unfenced;

pub(super) use code::{Code, Definition};
pub use example::{Claim, Example};
pub(super) use example::{Layout, Mark, Scope};

use super::row::Row;
use super::stated::{Context, Stated};

pub(super) const ARTICLE_EXTENSIONS: [&str; 4] = ["md", "markdown", "mdx", "txt"];
pub(super) const SCRIPT_EXTENSIONS: [&str; 5] = ["js", "mjs", "cjs", "ts", "html"];

/// The programs in a file, in order. Whatever isn't a script is read as an article.
pub fn examples<'a>(file: &'a str, extension: &'a str) -> Vec<Example<'a>> {
    let rows = Row::all_in(file);
    let mut examples = if SCRIPT_EXTENSIONS.contains(&extension) {
        vec![Example::new(extension, &rows)]
    } else {
        let fences = markdown::fences(file, &rows);
        article::examples(&rows, &if fences.is_empty() { unfenced::code_in(&rows) } else { fences })
    };
    let context = Context::default();
    for example in &mut examples {
        example.claims.retain(|claim| !Stated::new(&claim.rows, &context).is_placeholder());
    }
    examples
}
