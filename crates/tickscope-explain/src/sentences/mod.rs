//! Every sentence of an explanation, made from typed facts. Names in them are quoted with backticks.
//! The words are in the crate's `messages/`.

pub(crate) mod absence;
pub(crate) mod names;
pub(crate) mod narration;
pub(crate) mod order;
pub(crate) mod phrases;
pub(crate) mod promises;
pub(crate) mod reason;
pub(crate) mod words;
