//! What the prose before a block says about it.

use super::block::{Block, Language};
use super::code::Code;
use super::example::{Claim, Layout, Mark};
use super::label::{Label, host_mentioned_in, is_about_output, is_supposed};
use crate::row::Row;

/// The most characters in a line that is only a caption.
const SHORT_LINE: usize = 80;
/// The most bytes in a sentence that introduces a block without a colon.
const LONGEST_LABEL: usize = 50;

pub(super) struct Caption {
    /// The last sentence before the block.
    sentence: String,
    /// Whether at most one short line stands between this block and the one before.
    pub(super) is_brief: bool,
}

impl Caption {
    pub(super) fn of(prose: &[Row]) -> Self {
        let mut lines = prose.iter().rev().map(|row| visible_text(row.text)).filter(|text| !text.is_empty());
        let last = lines.next().unwrap_or_default();
        let is_brief = lines.next().is_none() && last.chars().count() <= SHORT_LINE;
        let text = last.trim_end_matches(['.', '。']);
        let sentence = text.rsplit(['。', '！', '？']).next().and_then(|text| text.rsplit(". ").next());
        Self { sentence: sentence.unwrap_or_default().to_owned(), is_brief }
    }

    /// The claims that `block` makes, if it may be an output. A shell session makes one for each run.
    pub(super) fn claims<'a>(&self, block: &Block<'a>) -> Option<Vec<Claim<'a>>> {
        let opening = block.opening.filter(|_| !block.info.opted_out)?;
        let rows = &block.body[..];
        let is_a_session = rows.first().is_some_and(runs_node);
        let host =
            block.info.host.or_else(|| host_mentioned_in(if is_a_session { "node" } else { &self.sentence }));
        let introduces = self.sentence.len() <= LONGEST_LABEL
            || self.sentence.trim_end_matches('*').ends_with([':', '：']);
        let is_marked = block.info.language == Language::Output
            || is_a_session
            || (introduces && is_about_output(&self.sentence));
        let is_plain_label =
            Label::at_start_of(&self.sentence).is_some_and(|label| label.length >= self.sentence.len());

        let mark = match block.info.language {
            Language::Other | Language::Program("html") => return None,
            Language::Program(_) if !is_marked || Code::new(rows).has_statements() => return None,
            Language::Unnamed if Code::new(rows).calls_console() => return None,
            Language::Borrowed if !is_marked => return None,
            Language::Output => Mark::Labelled,
            _ if is_supposed(&self.sentence) => return None,
            Language::Program(_) | Language::Borrowed if !is_a_session => Mark::Placed,
            _ if is_plain_label || (self.is_brief && (is_marked || host.is_some())) => Mark::Labelled,
            _ if is_marked || self.is_brief => Mark::Placed,
            _ => Mark::Hinted,
        };
        let layout = Layout::Fence { opening, is_marked: is_marked || host.is_some() };
        let claim = |line, rows| Claim { host, ..Claim::new(line, rows, layout.clone(), mark) };
        if !is_a_session {
            return Some(vec![claim(opening.line, uncommented(rows))]);
        }
        let runs = rows.chunk_by(|_, next| !runs_node(next)).filter(|run| run.len() > 1);
        Some(runs.map(|run| claim(run[0].line, run[1..].to_vec())).collect())
    }
}

fn runs_node(row: &Row) -> bool {
    row.text.trim_start().starts_with("$ node ")
}

fn uncommented<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let is_commented = rows.iter().all(|row| row.is_blank() || row.text.trim_start().starts_with("//"));
    let text = |row: &Row<'a>| {
        if is_commented && !row.is_blank() { row.skip(row.indent() + 2).trim() } else { *row }
    };
    rows.iter().map(text).collect()
}

/// Whether a line is a heading over something else than an output.
pub(super) fn starts_a_topic(row: Row) -> bool {
    let text = visible_text(row.text);
    let title = text.trim_start_matches('#');
    let is_only_a_label = Label::at_start_of(title).is_some_and(|label| label.mark >= Mark::Placed);
    title.len() < text.len() && title.starts_with(' ') && !is_only_a_label
}

/// A line without its quotation marks and HTML tags, so that an answer may be folded into `<details>`.
fn visible_text(line: &str) -> String {
    let mut pieces = line.trim_start_matches(['>', ' ', '\t']).split('<');
    let first = pieces.next().unwrap_or_default();
    let after_tags = pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    [first].into_iter().chain(after_tags).collect::<String>().trim().to_owned()
}
