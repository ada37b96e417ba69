//! Splits CSS into rules and declarations. Values stay text, since nothing is laid out.

use std::cell::OnceCell;
use std::rc::Rc;

use cssparser::color::{OPAQUE, parse_hash_color, parse_named_color};
use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token, parse_important,
};
use selectors::SelectorList;

use super::selector::Dialect;
use crate::platform::bindings::{Ops, OrNull, ops, record};

pub(super) const OPS: Ops = ops! {
    parseDeclarations(css) = |css: String| block_of(&mut Parser::new(&css), DEEPEST).declarations.to_vec();
    /// An opaque colour, named or hexadecimal, as `rgb(…)`; null for anything else.
    toRgb(color) = to_rgb;
};

/// Rules nest no deeper than this; what lies further in is dropped.
const DEEPEST: usize = 32;

record! {
    #[derive(Clone)]
    pub(super) struct Declaration {
        pub(super) name: String,
        pub(super) value: String,
        pub(super) important: bool,
    }
}

pub(super) enum Rule {
    /// `parsed` is kept for the next index, and is None for a malformed selector.
    Style {
        selector: String,
        parsed: OnceCell<Option<SelectorList<Dialect>>>,
        block: Block,
    },
    At {
        name: String,
        prelude: String,
        block: Option<Block>,
    },
}

/// DEVIATION: a declaration that follows a nested rule counts as before it.
pub(super) struct Block {
    pub(super) declarations: Rc<[Declaration]>,
    pub(super) rules: Vec<Rule>,
}

pub(super) fn rules_of(css: &str) -> Vec<Rule> {
    let (mut input, mut items) = (Parser::new(css), Items { depth: 0 });
    let rule_of = |item| if let Item::Rule(rule) = item { Some(rule) } else { None };
    StyleSheetParser::new(&mut input, &mut items).flatten().filter_map(rule_of).collect()
}

fn to_rgb(color: String) -> OrNull<String> {
    let channels = match color.strip_prefix('#') {
        Some(digits) => parse_hash_color(digits.as_bytes()),
        None => parse_named_color(&color).map(|(red, green, blue)| (red, green, blue, OPAQUE)),
    };
    OrNull(match channels {
        Ok((red, green, blue, alpha)) if alpha >= OPAQUE => Some(format!("rgb({red}, {green}, {blue})")),
        _ => None,
    })
}

fn block_of(input: &mut Parser, depth: usize) -> Block {
    let (mut declarations, mut rules) = (Vec::new(), Vec::new());
    if depth <= DEEPEST {
        for item in RuleBodyParser::new(input, &mut Items { depth }).flatten() {
            match item {
                Item::Declaration(declaration) => declarations.push(declaration),
                Item::Rule(rule) => rules.push(rule),
            }
        }
    }
    rest_of(input);
    Block { declarations: declarations.into(), rules }
}

fn rest_of(input: &mut Parser) -> String {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim().to_owned()
}

enum Item {
    Declaration(Declaration),
    Rule(Rule),
}

struct Items {
    depth: usize,
}

impl<'i> DeclarationParser<'i> for Items {
    type Declaration = Item;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _start: &ParserState,
    ) -> Result<Item, ParseError<()>> {
        let (start, is_custom) = (input.position(), name.starts_with("--"));
        let (end, important) = loop {
            input.skip_whitespace();
            let end = input.position();
            if input.try_parse(parse_important).is_ok() {
                break (end, true);
            }
            match input.next() {
                // It is a nested rule, as in `a:hover {}`.
                Ok(Token::CurlyBracketBlock) if !is_custom => return Err(ParseError::custom(())),
                Ok(_) => {}
                Err(_) => break (end, false),
            }
        };
        let name = if is_custom { name.to_string() } else { name.to_ascii_lowercase() };
        Ok(Item::Declaration(Declaration {
            name,
            value: input.slice(start..end).trim().to_owned(),
            important,
        }))
    }
}

impl RuleBodyItemParser<'_, Item, ()> for Items {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}

impl<'i> QualifiedRuleParser<'i> for Items {
    type Prelude = String;
    type QualifiedRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<String, ParseError<()>> {
        Ok(rest_of(input))
    }

    fn parse_block(
        &mut self,
        selector: String,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Item, ParseError<()>> {
        Ok(Item::Rule(Rule::Style {
            selector,
            parsed: OnceCell::new(),
            block: block_of(input, self.depth + 1),
        }))
    }
}

impl<'i> AtRuleParser<'i> for Items {
    type Prelude = (String, String);
    type AtRule = Item;
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<Self::Prelude, ParseError<()>> {
        Ok((name.to_ascii_lowercase(), rest_of(input)))
    }

    fn rule_without_block(&mut self, (name, prelude): Self::Prelude, _: &ParserState) -> Result<Item, ()> {
        Ok(Item::Rule(Rule::At { name, prelude, block: None }))
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Item, ParseError<()>> {
        Ok(Item::Rule(Rule::At { name, prelude, block: Some(block_of(input, self.depth + 1)) }))
    }
}
