//! Objects of the language that browsers have and Boa lacks. Node 20 lacks them too.

use tickscope_core::Environment;

use super::bindings::{Api, Globals};

const DISPOSAL: Globals =
    Globals::lazy("language/disposal.js", &["AsyncDisposableStack", "DisposableStack", "SuppressedError"]);

pub(super) const API: Api = Api {
    globals: |environment| if environment == Environment::Window { vec![DISPOSAL] } else { Vec::new() },
    ..Api::EMPTY
};
