//! Examples in Markdown: a code fence, and the fences after it that state its output.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use tickscope::Host;

use super::comments;
use super::example::{Claim, Example, Layout, Row};
use super::label::{host_mentioned_in, host_named, is_about_output};

/// The most characters in a line that may stand between a program and its output.
const SHORT_LINE: usize = 80;

struct Fence<'a> {
    info: Info,
    opening: Row<'a>,
    body: Vec<Row<'a>>,
    /// The line of its closing marker.
    last_line: u32,
}

impl Fence<'_> {
    /// One that was left open holds the rest of the article, or the opening of the next fence.
    fn is_closed(&self) -> bool {
        let is_marker = |row: &Row| ["```", "~~~"].iter().any(|it| row.text.trim_start().starts_with(it));
        self.last_line > self.body.last().unwrap_or(&self.opening).line && !self.body.iter().any(is_marker)
    }
}

/// What follows a fence's opening marker, such as `js host=node`.
#[derive(Default)]
struct Info {
    language: String,
    host: Option<Host>,
    opted_out: bool,
    mistake: Option<String>,
}

impl Info {
    fn parse(text: &str) -> Self {
        let text = text.to_lowercase();
        let mut words = text.split([' ', '\t', ',', ':', '{', '}']).filter(|word| !word.is_empty());
        let language = words.next().unwrap_or_default().trim_start_matches('.').to_owned();
        let mut info = Self { language, ..Self::default() };
        for word in words {
            if let Some(name) = word.strip_prefix("host=") {
                info.host = host_named(name.trim_matches(['"', '\'']));
                let mistake = format!("`{word}` names no host: use chromium, firefox or node");
                info.mistake = info.host.is_none().then_some(mistake);
            }
            info.host = host_named(word).or(info.host);
            info.opted_out |= matches!(word, "no-check" | "nocheck" | "ignore" | "skip");
        }
        info
    }

    fn extension(&self) -> Option<&'static str> {
        match self.language.as_str() {
            "js" | "javascript" => Some("js"),
            "mjs" => Some("mjs"),
            "cjs" => Some("cjs"),
            "ts" | "typescript" => Some("ts"),
            "html" => Some("html"),
            _ => None,
        }
    }

    fn may_be_output(&self) -> bool {
        matches!(self.language.as_str(), "" | "text" | "txt" | "plain" | "plaintext" | "output")
    }
}

pub(super) fn examples(file: &str) -> Vec<Example<'_>> {
    let lines = Row::all_in(file);
    let mut fences = fences(file, &lines).into_iter().peekable();
    let mut examples = Vec::new();
    while let Some(Fence { info, body: code, mut last_line, .. }) = fences.next() {
        let Some(extension) = info.extension().filter(|_| !info.opted_out) else { continue };
        let mut example = Example { extension, claims: comments::claims(&code), code, mistake: info.mistake };

        let mut is_first = true;
        while let Some(fence) = fences.next_if(|next| next.info.may_be_output() && next.is_closed()) {
            let between = lines.get(last_line as usize..fence.opening.line as usize - 1);
            let Some(caption) = between.and_then(caption) else { break };
            let host = fence.info.host.or_else(|| host_mentioned_in(&caption));
            // A further fence is an output only if it is another host's.
            if fence.info.opted_out || !(is_first || host.is_some()) {
                break;
            }
            let Fence { opening, body: rows, .. } = fence;
            let is_marked = fence.info.language == "output" || host.is_some() || is_about_output(&caption);
            let layout = Layout::Fence { opening, is_marked };
            example.claims.push(Claim { line: opening.line, rows, layout, host, parts: Vec::new() });
            example.mistake = example.mistake.or(fence.info.mistake);
            (last_line, is_first) = (fence.last_line, false);
        }
        for claim in &mut example.claims {
            claim.host = claim.host.or(info.host);
        }
        examples.push(example);
    }
    examples
}

/// The text between two fences, unless there is too much of it for them to belong together.
fn caption(between: &[Row]) -> Option<String> {
    let mut texts = between.iter().map(|row| visible_text(row.text)).filter(|text| !text.is_empty());
    let caption = texts.next().unwrap_or_default();
    let starts_a_topic = caption.starts_with('#') && !is_about_output(&caption);
    (texts.next().is_none() && caption.chars().count() <= SHORT_LINE && !starts_a_topic).then_some(caption)
}

/// A line without its quotation marks and HTML tags, so that an answer may be folded into `<details>`.
fn visible_text(line: &str) -> String {
    let mut pieces = line.trim_start_matches(['>', ' ', '\t']).split('<');
    let first = pieces.next().unwrap_or_default();
    let after_tags = pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    [first].into_iter().chain(after_tags).collect::<String>().trim().to_owned()
}

fn fences<'a>(file: &'a str, lines: &[Row<'a>]) -> Vec<Fence<'a>> {
    let index_at = |offset: usize| lines.partition_point(|row| row.start <= offset) - 1;
    let mut fences = Vec::new();
    let mut open = None;
    for (event, range) in Parser::new(file).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let (opening, last_line) =
                    (lines[index_at(range.start)], lines[index_at(range.end - 1)].line);
                open = Some(Fence { info: Info::parse(&info), opening, body: Vec::new(), last_line });
            }
            // Inside a list or a quotation, or with CRLF, the text comes in pieces that leave the margins out.
            (Event::Text(_), Some(fence)) if !range.is_empty() => {
                for row in &lines[index_at(range.start)..=index_at(range.end - 1)] {
                    if fence.body.last().unwrap_or(&fence.opening).line < row.line {
                        fence.body.push(row.skip(range.start.clamp(row.start, row.end()) - row.start));
                    }
                }
            }
            (Event::End(TagEnd::CodeBlock), _) => fences.extend(open.take()),
            _ => {}
        }
    }
    fences
}
