//! Every sentence of an explanation, made from typed facts. Names in them are quoted with backticks.

pub(crate) mod absence;
pub(crate) mod names;
pub(crate) mod narration;
pub(crate) mod order;
pub(crate) mod promises;
pub(crate) mod reason;
pub(crate) mod words;
