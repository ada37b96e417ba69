//! Real engines for [tickscope](https://docs.rs/tickscope): the simulator finds, and these judge.
//!
//! A [`BrowserSession`] keeps one headless browser, and gives each run of an [`App`] a new context whose only network
//! is a proxy on loopback. It can [run](BrowserSession::run) a program, and [confirm](BrowserSession::confirm) an
//! order that the simulator found. A [`BrowserEngine`](search::BrowserEngine) searches the orders in the browser itself.

mod app;
mod browser;
pub mod confirm;
pub mod http;
mod input;
mod monitor;
pub mod node;
mod output;
mod page;
pub mod playwright;
mod print;
mod probe;
mod random;
mod replay;
pub mod search;
mod session;
mod site;
mod source_maps;

pub use app::App;
pub use browser::BrowserKind;
pub use output::Output;
pub use print::{Call, Print, Value};
pub use session::BrowserSession;
