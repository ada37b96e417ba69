//! What `js/dom/` needs from Rust: HTML, selectors, CSS and the page's files.

mod changes;
mod css;
mod files;
mod parser;
mod query;
mod rule_index;
mod selector;
mod sheet;
mod tree_node;
mod viewport;

use super::bindings::Api;

pub(super) const API: Api = Api {
    natives: &[
        ("dom", parser::OPS),
        ("dom", query::OPS),
        ("dom", css::OPS),
        ("dom", sheet::OPS),
        ("dom", viewport::OPS),
        ("dom", files::OPS),
        ("loop", changes::OPS),
    ],
    ..Api::EMPTY
};
