//! The run as one HTML page. Its scripts and styles are in the crate's `page/`.

mod data;
mod html;
mod narration;
mod replay;

use crate::ledger::Ledger;

pub(crate) fn render(ledger: &Ledger, quiz: bool) -> String {
    html::render(&replay::replay(ledger, quiz))
}
