//! Ties the outputs that an article states, in fences or in its prose, to the programs before them.

use tickscope::Host;

use super::block::{Block, Language};
use super::caption::{Caption, starts_a_topic};
use super::choices;
use super::code::Code;
use super::example::{Claim, Example, Layout, Mark};
use super::label::Label;
use crate::row::Row;

#[derive(Default)]
struct Article<'a> {
    examples: Vec<Example<'a>>,
    /// The host that each example's fence names.
    hosts: Vec<Option<Host>>,
    /// The example that the text is about, until the topic changes.
    current: Option<usize>,
    /// The examples since the last stated output that print something and don't say what.
    unanswered: Vec<usize>,
    /// How many of those belong to earlier topics.
    from_earlier_topics: usize,
}

pub(super) fn examples<'a>(rows: &[Row<'a>], blocks: &[Block<'a>]) -> Vec<Example<'a>> {
    let prose_before = |index: usize| {
        let start = index.checked_sub(1).map_or(0, |before| *blocks[before].lines.end() as usize);
        let end = blocks.get(index).map_or(rows.len(), |block| *block.lines.start() as usize - 1);
        rows.get(start..end).unwrap_or_default()
    };
    let mut article = Article::default();
    let mut index = 0;
    loop {
        article.read_prose(prose_before(index));
        let Some(block) = blocks.get(index) else { break };
        let captioned = (index..blocks.len()).map(|index| (&blocks[index], Caption::of(prose_before(index))));
        let outputs = captioned.enumerate().map_while(|(count, (block, caption))| {
            caption.claims(block).filter(|_| count == 0 || caption.is_brief)
        });
        let outputs: Vec<_> = outputs.collect();
        let read = &blocks[index..index + outputs.len().max(1)];
        if outputs.is_empty() {
            article.read_block(block);
        } else {
            article.read_outputs(outputs.into_iter().flatten().collect());
        }
        if let Some(example) = article.current.map(|current| &mut article.examples[current]) {
            example.mistake =
                example.mistake.take().or(read.iter().find_map(|block| block.info.mistake.clone()));
        }
        index += read.len();
    }
    for (example, host) in article.examples.iter_mut().zip(article.hosts) {
        example.claims.iter_mut().for_each(|claim| claim.host = claim.host.or(host));
    }
    article.examples
}

impl<'a> Article<'a> {
    fn read_prose(&mut self, prose: &[Row<'a>]) {
        for (index, &row) in prose.iter().enumerate() {
            let claim = self.current.and_then(|_| {
                choices::claim(&prose[..index], row).or_else(|| claim_in_prose(row, &prose[index + 1..]))
            });
            if let Some((claim, current)) = claim.zip(self.current) {
                if matches!(claim.layout, Layout::Answer { .. }) {
                    self.end_topic();
                }
                self.examples[current].claims.push(claim);
            } else if starts_a_topic(row) {
                self.end_topic();
            }
        }
    }

    fn end_topic(&mut self) {
        (self.current, self.from_earlier_topics) = (None, self.unanswered.len());
    }

    /// Reads a block that is no output.
    fn read_block(&mut self, block: &Block<'a>) {
        self.current = None;
        let extension = match block.info.language {
            _ if block.info.opted_out => return,
            Language::Program(extension) => extension,
            Language::Unnamed if Code::new(&block.body).calls_console() => "js",
            _ => return,
        };
        let is_guessed = block.opening.is_none() || block.info.language == Language::Unnamed;
        let mut example = Example { is_guessed, ..Example::new(extension, &block.body) };
        if block.opening.is_none() {
            // Where the code ends is a guess, so prose may have run into a comment.
            example.claims.iter_mut().for_each(|claim| claim.mark = claim.mark.min(Mark::Placed));
        }
        if example.code.prints() && example.claims.iter().all(|claim| claim.mark < Mark::Placed) {
            self.unanswered.push(self.examples.len());
        }
        self.current = Some(self.examples.len());
        self.examples.push(example);
        self.hosts.push(block.info.host);
    }

    /// Reads fences that follow each other.
    fn read_outputs(&mut self, mut outputs: Vec<Claim<'a>>) {
        let count = outputs.len();
        let unanswered = std::mem::take(&mut self.unanswered);
        let in_topic = &unanswered[std::mem::take(&mut self.from_earlier_topics)..];
        let are_for_hosts = outputs.iter().any(|output| output.host.is_some());
        let one_each = [in_topic, &unanswered].into_iter().find(|examples| examples.len() == count);
        if let Some(examples) = one_each.filter(|_| count > 1 && !are_for_hosts) {
            let first = outputs[0].mark;
            for (&example, mut output) in examples.iter().zip(outputs) {
                output.mark = output.mark.max(first).min(Mark::Placed);
                self.examples[example].claims.push(output);
            }
            self.current = None;
        } else if let Some(current) = self.current {
            let has_output = |claim: &Claim| matches!(claim.layout, Layout::Fence { .. });
            let is_answered = self.examples[current].claims.last().is_some_and(has_output);
            for (index, output) in outputs.iter_mut().enumerate() {
                if (index > 0 || is_answered) && output.host.is_none() {
                    output.mark = output.mark.min(Mark::Hinted);
                }
            }
            self.examples[current].claims.append(&mut outputs);
        }
    }
}

/// As in `Output: a b`, or `Output:` over a list.
fn claim_in_prose<'a>(row: Row<'a>, below: &[Row<'a>]) -> Option<Claim<'a>> {
    let label = Label::at_start_of(row.text)?;
    let has_colon = row.text[..label.length].ends_with([':', '：']);
    let inline = row.skip(label.length).trim_matches(|c| c.is_whitespace() || c == '*');
    let is_listed = |row: &&Row| {
        row.text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['-', '*', '.'])
            && row.text.contains(char::is_alphanumeric)
    };
    let (rows, layout): (Vec<_>, _) = if inline.is_blank() {
        (below.iter().skip_while(|row| row.is_blank()).take_while(is_listed).copied().collect(), Layout::List)
    } else {
        (vec![inline], Layout::Inline)
    };
    let mark = match label.mark {
        Mark::Labelled | Mark::Placed if has_colon || inline.is_blank() => Mark::Placed,
        _ => Mark::Stray,
    };
    (!rows.is_empty() && !inline.text.starts_with('<'))
        .then(|| Claim { host: label.host, ..Claim::new(row.line, rows, layout, mark) })
}
