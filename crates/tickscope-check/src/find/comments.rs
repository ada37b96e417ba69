//! Outputs stated in a program's comments.

use std::collections::HashMap;

use super::code::Code;
use super::example::{Claim, Example, Layout, Mark, Scope};
use super::label::Label;
use super::lexer::{Comment, Line};
use crate::row::Row;

impl<'a> Example<'a> {
    /// A program with the claims that its own comments make.
    pub(super) fn new(extension: &'a str, rows: &[Row<'a>]) -> Self {
        let code = Code::new(rows);
        Self { extension, claims: claims(&code.lines), code, is_guessed: false, mistake: None }
    }
}

/// A comment, and where it stands among the code.
#[derive(Clone, Copy)]
struct Spot<'c, 'a> {
    comment: Comment<'a>,
    /// The last line of code up to it, and the first line of that one's statement.
    code: Option<(&'c Line<'a>, &'c Line<'a>)>,
    is_after_all_code: bool,
}

fn claims<'a>(lines: &[Line<'a>]) -> Vec<Claim<'a>> {
    let comments = spots(lines);
    let numbers_its_lines = comments.iter().any(Spot::is_an_ordinal);
    let mut claims = Vec::new();
    // For each host, the line of the last output that summed up the code before it.
    let mut sums = HashMap::new();
    let mut rest = &comments[..];
    while let Some((first, below)) = rest.split_first() {
        rest = below;
        let Some((mut claim, taken)) = claim_of(first, below) else { continue };
        rest = &below[taken..];
        if numbers_its_lines && claim.mark == Mark::Placed && first.comment.trails_code {
            claim.mark = Mark::Hinted;
        }
        let is_a_sum = claim.verbatim.is_some() || claim.mark == Mark::Labelled || !first.comment.trails_code;
        let since = sums.get(&claim.host).map_or(0, |line| line + 1);
        claim.scopes = first.scopes(is_a_sum.then_some(since));
        if is_a_sum && claim.mark > Mark::Stray {
            sums.insert(claim.host, claim.line);
        }
        claims.push(claim);
    }
    claims
}

fn spots<'c, 'a>(lines: &'c [Line<'a>]) -> Vec<Spot<'c, 'a>> {
    let last_code = lines.iter().rposition(|line| !line.code.is_empty());
    let mut code = None;
    let mut comments = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if !line.code.is_empty() {
            code = Some((line, &lines[lines.partition_point(|it| it.row.line < line.statement)]));
        }
        let is_after_all_code =
            |comment: Comment| Some(index) > last_code || (Some(index) == last_code && comment.trails_code);
        comments.extend(line.comments.iter().map(|&comment| Spot {
            comment,
            code,
            is_after_all_code: is_after_all_code(comment),
        }));
    }
    comments
}

/// The claim that starts with `first`, and how many of the comment lines `below` it takes.
fn claim_of<'a>(first: &Spot<'_, 'a>, below: &[Spot<'_, 'a>]) -> Option<(Claim<'a>, usize)> {
    let Comment { row, trails_code, continues } = first.comment;
    let is_announced =
        |row: &Row| Label::at_start_of(row.text).is_some_and(|label| label.mark == Mark::Labelled);
    let below = below.iter().take_while(|next| next.comment.continues).map(|next| next.comment.row);
    let below = below.take_while(|row| !is_announced(row));
    let is_arrow = |label: &Label| !row.text[..label.length].contains(char::is_alphabetic);
    // In a list after the code, `result: 5` is more likely a printed line than a label.
    let heads_a_list =
        !trails_code && !continues && first.is_after_all_code && below.clone().any(|row| !row.is_blank());
    let label = Label::at_start_of(row.text).filter(|label| {
        !heads_a_list || label.mark == Mark::Labelled || is_arrow(label) || row.skip(label.length).is_blank()
    });
    let inline = row.skip(label.as_ref().map_or(0, |label| label.length)).trim();
    let blanks = if inline.is_blank() { below.clone().take_while(Row::is_blank).count() } else { 0 };
    let paragraph = below.skip(blanks).take_while(|row| !row.is_blank());
    let more: Vec<_> = match &label {
        None if continues || first.code.is_none() => return None,
        _ if inline.is_blank() => paragraph.collect(),
        None if !trails_code => paragraph.collect(),
        Some(label) if is_arrow(label) && !trails_code => {
            let arrow = &row.text[..label.length];
            paragraph.take_while(|row| row.text.starts_with(arrow)).map(|row| row.skip(arrow.len())).collect()
        }
        // A line that is indented well past the label goes on with the output; any other is prose.
        _ => paragraph.take_while(|next| next.indent() >= row.indent() + 4).collect(),
    };
    let mark = first.mark(label.as_ref(), more.is_empty());
    let taken = if mark == Mark::Stray { 0 } else { blanks + more.len() };
    let is_inline = !inline.is_blank() && more.is_empty() && (trails_code || label.is_some());
    let rows: Vec<_> =
        [inline].into_iter().chain(more).filter(|row| !row.is_blank()).map(Row::trim).collect();
    rows.first()?;
    let claim = Claim {
        verbatim: (is_inline && label.is_some()).then(|| row.trim()),
        host: label.and_then(|label| label.host),
        statement: first.code.filter(|_| trails_code).map(|(line, start)| start.row.line..=line.row.line),
        ..Claim::new(row.line, rows, if is_inline { Layout::Inline } else { Layout::List }, mark)
    };
    Some((claim, taken))
}

impl Spot<'_, '_> {
    fn is_beside_a_print(&self) -> bool {
        let is_beside =
            |line: &Line| self.comment.row.line <= line.row.line + u32::from(!self.comment.continues);
        self.code.is_some_and(|(line, start)| is_beside(line) && (line.prints() || start.prints()))
    }

    /// As in `console.log('timer'); // 3`, where the number says when it prints, not what.
    fn is_an_ordinal(&self) -> bool {
        let number =
            self.comment.row.text.split_whitespace().next().filter(|word| word.parse::<u8>().is_ok());
        self.comment.trails_code
            && self.code.zip(number).is_some_and(|((line, _), number)| {
                line.prints_a_constant() && !line.code.contains(number) && !line.strings.contains(number)
            })
    }

    fn mark(&self, label: Option<&Label>, is_one_row: bool) -> Mark {
        let trails_code = self.comment.trails_code;
        let is_needless = trails_code && self.code.is_some_and(|(line, _)| line.prints_a_constant());
        // One row just under an expression is more likely its value.
        let is_under_code = self.code.is_some_and(|(line, _)| self.comment.row.line == line.row.line + 1);
        let may_be_a_value = is_one_row && is_under_code && !self.is_beside_a_print();
        let ends_the_code = !trails_code && self.is_after_all_code && !may_be_a_value;
        match label.map(|label| label.mark) {
            Some(Mark::Labelled) => Mark::Labelled,
            Some(Mark::Hinted) if !self.is_beside_a_print() => Mark::Stray,
            Some(mark) if self.is_beside_a_print() || ends_the_code => mark,
            Some(_) => Mark::Hinted,
            None if is_needless => Mark::Stray,
            None if ends_the_code || (trails_code && self.is_beside_a_print()) => Mark::Placed,
            None if !trails_code && self.is_after_all_code => Mark::Hinted,
            None => Mark::Stray,
        }
    }

    /// A comment that sums up may be about all the code from the line `since`.
    fn scopes(&self, since: Option<u32>) -> Vec<Scope> {
        let here = self.comment.row.line;
        let mut scopes = Vec::new();
        if let Some((line, start)) = self.code.filter(|(line, _)| here <= line.row.line + 1) {
            let (line, statement) = (line.row.line, start.row.line..=line.row.line);
            scopes.extend([
                Scope::Calls(line..=line),
                Scope::Lines(line..=line),
                Scope::Lines(statement.clone()),
                Scope::BegunBy(statement),
            ]);
        }
        if let Some(since) = since {
            scopes.extend([Scope::Lines(since..=here), Scope::BegunBy(since..=here)]);
        }
        if since.is_some() || self.is_after_all_code {
            scopes.push(Scope::Whole);
        }
        scopes.dedup();
        scopes
    }
}
