//! The program's own files, parsed.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::parser::{ParseOptions, Parser};
use oxc::semantic::{AstNodes, Scoping, SemanticBuilder};
use oxc::span::SourceType;

use super::node::Node;
use crate::trace::{Site, SourceFile};
use crate::{Label, Language};

pub(super) struct Code<'a> {
    pub(super) files: Vec<File<'a>>,
    /// That of the findings.
    pub(super) language: Language,
}

pub(super) struct File<'a> {
    pub(super) source: &'a SourceFile,
    pub(super) nodes: AstNodes<'a>,
    pub(super) scoping: Scoping,
    line_starts: Vec<usize>,
}

impl<'a> Code<'a> {
    pub(super) fn parse(sources: &'a [SourceFile], language: Language, arena: &'a Allocator) -> Self {
        let own = sources.iter().filter(|source| !Site::new(source.name.clone(), 1, 1).in_package());
        Self { files: own.map(|source| File::parse(source, arena)).collect(), language }
    }

    pub(super) fn nodes(&'a self) -> impl Iterator<Item = Node<'a>> {
        let nodes_of =
            move |file: &'a File<'a>| file.nodes.iter().map(move |it| Node::new(self, file, it.id()));
        self.files.iter().flat_map(nodes_of)
    }

    pub(super) fn file_of(&self, site: &Site) -> Option<&File<'a>> {
        self.files.iter().find(|file| file.source.name == site.file)
    }

    /// The innermost node around `site`.
    pub(super) fn node_at(&'a self, site: &Site) -> Option<Node<'a>> {
        let file = self.file_of(site)?;
        let offset = file.offset_of(site)?;
        let nodes = file.nodes.iter().map(|it| Node::new(self, file, it.id()));
        nodes.filter(|node| (node.span().start..node.span().end).contains(&offset)).last()
    }

    /// Nothing, if `site` is outside the program's own files.
    pub(super) fn label(&self, site: &Site, text: impl Into<String>) -> Option<Label> {
        Some(Label::new(site.clone(), text, &self.file_of(site)?.source.text))
    }
}

impl<'a> File<'a> {
    fn parse(source: &'a SourceFile, arena: &'a Allocator) -> Self {
        let parse = |text: &'a str, dialect: SourceType| {
            let options = ParseOptions {
                preserve_parens: false,
                allow_return_outside_function: true,
                ..ParseOptions::default()
            };
            Parser::new(arena, text, dialect).with_options(options).parse()
        };
        let path = Path::new(&*source.name);
        let named = SourceType::from_path(path).ok();
        let is_page = named.is_none() && source.text.trim_start().starts_with('<');
        let text = if is_page { arena.alloc_str(&scripts_of_page(&source.text)) } else { &*source.text };
        // Neither `-e` nor a page says which dialect it is in, and `.js` may be a script or a module.
        let dialects = named.into_iter().chain([SourceType::jsx(), SourceType::cjs(), SourceType::ts()]);
        let parsed =
            dialects.map(|dialect| parse(text, dialect)).find(|parsed| parsed.diagnostics.is_empty());
        let program = arena.alloc(parsed.unwrap_or_else(|| parse(text, SourceType::mjs())).program);
        let semantic = SemanticBuilder::new().with_build_nodes(true).build(program).semantic;
        let (scoping, nodes) = semantic.into_scoping_and_nodes();
        let line_ends = source.text.match_indices('\n').map(|(index, _)| index + 1);
        Self { source, nodes, scoping, line_starts: std::iter::once(0).chain(line_ends).collect() }
    }

    fn offset_of(&self, site: &Site) -> Option<u32> {
        let start = *self.line_starts.get(site.line.checked_sub(1)? as usize)?;
        let (index, _) = self.source.text[start..].char_indices().nth(site.column.checked_sub(1)? as usize)?;
        Some((start + index) as u32)
    }

    pub(super) fn site_at(&self, offset: u32) -> Site {
        let line = self.line_starts.partition_point(|start| *start <= offset as usize);
        let before = self.source.text.get(self.line_starts[line - 1]..offset as usize).unwrap_or_default();
        Site::new(self.source.name.clone(), line as u32, before.chars().count() as u32 + 1)
    }
}

/// The page with all but its scripts blanked, so that offsets stay as they are and the scripts share a scope.
fn scripts_of_page(page: &str) -> String {
    let lower = page.to_ascii_lowercase();
    let find = |from: usize, text: &str| lower[from..].find(text).map(|index| from + index);
    let mut scripts = String::with_capacity(page.len());
    let mut position = 0;
    while let Some(tag) = find(position, "<") {
        position = tag + 1;
        if lower[tag..].starts_with("<!--") {
            position = find(tag, "-->").unwrap_or(page.len());
        } else if lower[tag..].starts_with("<script")
            && let Some(start) = find(tag, ">").map(|end| end + 1)
        {
            position = find(start, "</script").unwrap_or(page.len());
            let attributes = &lower[tag..start];
            if !attributes.contains("type=")
                || ["module", "javascript"].iter().any(|it| attributes.contains(it))
            {
                // The line break ends a comment, and the semicolon a statement, of the script before.
                scripts += "\n;";
                scripts += &" ".repeat(start - scripts.len());
                scripts += &page[start..position];
            }
        }
    }
    scripts
}
