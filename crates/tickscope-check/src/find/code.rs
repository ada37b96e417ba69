//! An example's code: what it mentions, what it defines, and its source.

use std::collections::HashSet;

use super::lexer::{HIGHLIGHT_MARKS, Lexer, Line};
use crate::row::Row;
use crate::stated::words;

const PRINTERS: [&str; 4] = ["console", "alert", "stdout", "log"];
/// A comment that starts so stands for code.
const GAPS: [&str; 7] = ["...", "…", "todo", "code here", "代码", "省略", "此处"];

#[derive(Debug)]
pub(crate) struct Code<'a> {
    pub(super) lines: Vec<Line<'a>>,
    names: HashSet<String>,
    /// Whether it leaves a part out, or for the reader to write.
    pub(crate) is_unfinished: bool,
    /// Whether it declares one function twice, as two versions in one fence do.
    pub(crate) has_two_versions: bool,
    pub(crate) subtracts: bool,
}

/// The statements with which an example declares a name and fills it in.
#[derive(Clone, Debug)]
pub(crate) struct Definition<'a> {
    pub(crate) rows: Vec<Row<'a>>,
    /// A function or class is the same wherever it is used. A variable may have changed since.
    pub(crate) is_function: bool,
}

fn names_in(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').filter(|name| !name.is_empty())
}

fn declares_a_function_twice(lines: &[Line]) -> bool {
    let outermost = lines.iter().filter(|line| !line.is_nested);
    let names = outermost.filter_map(|line| line.code.split_once("function ")?.1.split('(').next());
    let mut seen = HashSet::new();
    names.map(str::trim).any(|name| !name.is_empty() && !seen.insert(name))
}

impl Line<'_> {
    pub(super) fn prints(&self) -> bool {
        names_in(&self.code).any(|name| PRINTERS.contains(&name))
    }

    /// Whether what it prints is written out in the call, so that a comment has no need to say it.
    pub(super) fn prints_a_constant(&self) -> bool {
        let arguments =
            ["log(", "alert("].iter().find_map(|call| self.code.split_once(call)?.1.split_once(')'));
        arguments
            .is_some_and(|(arguments, _)| arguments.chars().all(|c| c.is_ascii_digit() || "', ".contains(c)))
    }

    fn stands_for_code(&self) -> bool {
        let is_a_gap = |text: String| {
            GAPS.iter().any(|gap| text.starts_with(gap)) || text.contains("your ") || text.contains("你的")
        };
        self.strings.starts_with("your ")
            || self.comments.iter().any(|comment| is_a_gap(comment.row.text.trim().to_lowercase()))
    }

    fn subtracts(&self) -> bool {
        self.code.contains('-') || (self.strings.contains("${") && self.strings.contains('-'))
    }

    fn declares(&self, name: &str) -> bool {
        let mut names = names_in(&self.code).skip_while(|word| *word == "async");
        matches!(names.next(), Some("function" | "class" | "const" | "let" | "var"))
            && names.next() == Some(name)
    }

    /// As `Name.prototype.method = …` does.
    fn fills_in(&self, name: &str) -> bool {
        let Some((target, _)) = self.code.split_once(" = ").or(self.code.split_once('=')) else {
            return false;
        };
        target.strip_prefix(name).is_some_and(|path| path.starts_with(['.', '[']) && !path.contains('('))
    }
}

impl<'a> Code<'a> {
    pub(super) fn new(rows: &[Row<'a>]) -> Self {
        let mut lexer = Lexer::default();
        let lines: Vec<_> = rows.iter().map(|&row| lexer.line(row)).collect();
        let names = lines.iter().flat_map(|line| names_in(&line.code)).map(String::from).collect();
        Self {
            is_unfinished: lines.iter().any(Line::stands_for_code),
            has_two_versions: declares_a_function_twice(&lines),
            subtracts: lines.iter().any(Line::subtracts),
            lines,
            names,
        }
    }

    /// Whether one of these identifiers stands in it, outside strings and comments.
    pub(crate) fn mentions(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.names.contains(*name))
    }

    pub(crate) fn prints(&self) -> bool {
        self.mentions(&PRINTERS)
    }

    pub(super) fn calls_console(&self) -> bool {
        self.lines.iter().any(|line| line.code.contains("console.log("))
    }

    /// Whether it is more than values, as an output in a `js` fence would be.
    pub(super) fn has_statements(&self) -> bool {
        let is_statement = |line: &Line| {
            line.code.ends_with(';')
                || line.code.contains(" = ")
                || (line.code.ends_with(')') && !line.code.contains(" ("))
        };
        self.calls_console()
            || self.mentions(&["function", "const", "let", "var", "return"])
            || self.lines.iter().any(is_statement)
    }

    /// Whether only comments and blank lines differ.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let has_code = |line: &&Line| !line.code.is_empty();
        let [ours, theirs] =
            [self, other].map(|it| it.lines.iter().filter(has_code).map(|line| (&line.code, &line.strings)));
        ours.eq(theirs)
    }

    /// The words in its strings.
    pub(crate) fn vocabulary(&self) -> HashSet<String> {
        self.lines.iter().flat_map(|line| words(&line.strings)).map(String::from).collect()
    }

    pub(crate) fn definition_of(&self, name: &str) -> Option<Definition<'a>> {
        if !self.names.contains(name) {
            return None;
        }
        let statements = self.lines.chunk_by(|line, next| {
            next.is_nested || next.code.starts_with(['.', '{']) || line.code.ends_with(['>', '=', ','])
        });
        let mut statements = statements.skip_while(|statement| !statement[0].declares(name));
        let declaration = statements.next()?;
        let head = &declaration[0].code;
        let is_function =
            head.contains("=>") || names_in(head).any(|word| matches!(word, "function" | "class"));
        let parts = statements.filter(|statement| statement[0].fills_in(name));
        let rows = [declaration].into_iter().chain(parts).flatten().map(|line| line.row).collect();
        Some(Definition { rows, is_function })
    }

    /// The code after `borrowed`, each row on the line that it has in the file, so that every message points there.
    pub(crate) fn source(&self, borrowed: &[Definition<'a>]) -> String {
        let own = self.lines.iter().map(|line| &line.row);
        let mut rows: Vec<_> = borrowed.iter().flat_map(|it| &it.rows).chain(own).collect();
        rows.sort_by_key(|row| row.line);
        rows.dedup_by_key(|row| row.line);
        let (mut source, mut next_line) = (String::new(), 1);
        for row in rows.into_iter().filter(|row| !row.text.starts_with("#!")) {
            let gap = (row.line - next_line) as usize;
            // The semicolon keeps a borrowed statement from running on into the next.
            source += if gap > 0 && !source.is_empty() { ";" } else { "" };
            source += &"\n".repeat(gap);
            source += &HIGHLIGHT_MARKS.iter().fold(row.text.to_owned(), |text, mark| text.replace(mark, ""));
            source += "\n";
            next_line = row.line + 1;
        }
        source
    }
}
