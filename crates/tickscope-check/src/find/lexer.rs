//! Tells code from strings and comments, in JavaScript or HTML. A parser would refuse the fragments that articles hold.

use crate::row::Row;

/// Some sites put these around code to highlight it.
pub(super) const HIGHLIGHT_MARKS: [&str; 2] = ["*!*", "*/!*"];

#[derive(Debug)]
pub(super) struct Line<'a> {
    pub(super) row: Row<'a>,
    /// Without comments, and with every string emptied.
    pub(super) code: String,
    /// The text of its strings.
    pub(super) strings: String,
    pub(super) comments: Vec<Comment<'a>>,
    /// The line on which the statement that ends here began.
    pub(super) statement: u32,
    /// Whether it begins inside brackets or a template.
    pub(super) is_nested: bool,
}

/// One line's worth of a comment, without its markers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comment<'a> {
    pub(super) row: Row<'a>,
    /// Whether code stands before it on its line.
    pub(super) trails_code: bool,
    /// Whether the comment, or run of `//` comments, began on an earlier line.
    pub(super) continues: bool,
}

/// What a line leaves open for the next.
#[derive(Clone, Copy, Default, PartialEq)]
enum Open {
    #[default]
    Nothing,
    Template,
    Comment {
        closer: &'static str,
    },
}

#[derive(Default)]
pub(super) struct Lexer {
    open: Open,
    /// For each open bracket, the line on which its statement began.
    brackets: Vec<u32>,
    last_statement: Option<u32>,
    follows_line_comment: bool,
}

impl Lexer {
    /// Whether the lines so far leave a bracket, template or comment open.
    pub(super) fn is_inside(&self) -> bool {
        self.open != Open::Nothing || !self.brackets.is_empty()
    }

    pub(super) fn line<'a>(&mut self, row: Row<'a>) -> Line<'a> {
        let goes_on = row.text.trim_start().starts_with('.') && !row.text.trim_start().starts_with("...");
        let statement = self.last_statement.filter(|_| goes_on).unwrap_or(row.line);
        let is_nested = self.open == Open::Template || !self.brackets.is_empty();
        let mut line = Line {
            row,
            code: String::new(),
            strings: String::new(),
            comments: Vec::new(),
            statement,
            is_nested,
        };
        let follows_line_comment = std::mem::take(&mut self.follows_line_comment);
        let mut rest = row;
        loop {
            let trails_code = !line.code.is_empty();
            let length = match self.open {
                Open::Comment { closer } => {
                    let end = rest.text.find(closer);
                    let text = without_star(rest.slice(0..end.unwrap_or(rest.text.len())));
                    line.comments.push(Comment {
                        row: text,
                        trails_code,
                        continues: rest.start == row.start,
                    });
                    end.map(|end| end + closer.len()).inspect(|_| self.open = Open::Nothing)
                }
                Open::Template => {
                    let end = end_of_string(rest.text, '`');
                    line.strings.extend([&rest.text[..end.unwrap_or(rest.text.len())], " "]);
                    end.inspect(|_| self.open = Open::Nothing)
                }
                Open::Nothing if rest.text.starts_with("//") => {
                    let continues = follows_line_comment && !trails_code;
                    line.comments.push(Comment { row: rest.skip(2), trails_code, continues });
                    self.follows_line_comment = true;
                    None
                }
                Open::Nothing => self.piece_of_code(rest.text, &mut line),
            };
            let Some(length) = length else { break };
            rest = rest.skip(length);
        }
        line.code.truncate(line.code.trim_end().len());
        if !line.code.is_empty() {
            self.last_statement = Some(line.statement);
        }
        line
    }

    /// Takes the string, opening marker or character that `text` starts with, and gives its length.
    fn piece_of_code(&mut self, text: &str, line: &mut Line) -> Option<usize> {
        let first = text.chars().next()?;
        let after = &text[first.len_utf8()..];
        if let Some(mark) = HIGHLIGHT_MARKS.iter().find(|mark| text.starts_with(**mark)) {
            return Some(mark.len());
        }
        if let Some((opener, closer)) =
            [("/*", "*/"), ("<!--", "-->")].into_iter().find(|it| text.starts_with(it.0))
        {
            self.open = Open::Comment { closer };
            return Some(opener.len());
        }
        let expects_a_value =
            || line.code.trim_end().chars().next_back().is_none_or(|last| "(,=:[!&|?{;".contains(last));
        let opens_string = matches!(first, '\'' | '"') || (first == '/' && expects_a_value());
        // A quote that its line doesn't close is in a page's text.
        if let Some(end) = opens_string.then(|| end_of_string(after, first)).flatten() {
            line.strings.extend([&after[..end], " "]);
            line.code += "''";
            return Some(1 + end);
        }
        match first {
            '`' => self.open = Open::Template,
            '(' | '[' | '{' => self.brackets.push(line.statement),
            ')' | ']' | '}' => {
                line.statement = line.statement.min(self.brackets.pop().unwrap_or(line.statement))
            }
            _ => {}
        }
        if !(first.is_whitespace() && line.code.is_empty()) {
            line.code.push(first);
        }
        Some(first.len_utf8())
    }
}

/// The offset just past the first `quote` that isn't escaped.
fn end_of_string(text: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    let end = text.find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    end.map(|end| end + 1)
}

/// A block comment's line without the ` *` that often begins it.
fn without_star(row: Row) -> Row {
    match row.text.trim_start().strip_prefix('*') {
        Some(after) if after.is_empty() || after.starts_with(' ') => row.skip(row.text.len() - after.len()),
        _ => row,
    }
}
