//! Splits CSS into rules and declarations. Values stay text, since nothing is laid out.

use cssparser::color::{OPAQUE, parse_hash_color, parse_named_color};
use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser, parse_important,
};

use crate::platform::bindings::{Ops, OrNull, ops, record};

pub(super) const OPS: Ops = ops! {
    parseDeclarations(css) = |css: String| declarations(&mut Parser::new(&css));
    /// An opaque colour, named or hexadecimal, as `rgb(…)`; null for anything else.
    toRgb(color) = to_rgb;
};

/// At-rules nest no deeper than this; what lies further in is dropped.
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
    Style { selector: String, declarations: Vec<Declaration> },
    At { name: String, prelude: String, rules: Vec<Rule> },
}

pub(super) fn rules_of(css: &str) -> Vec<Rule> {
    StyleSheetParser::new(&mut Parser::new(css), &mut Rules { depth: 0 }).flatten().collect()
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

fn declarations(input: &mut Parser) -> Vec<Declaration> {
    RuleBodyParser::new(input, &mut Declarations).flatten().collect()
}

fn rest_of(input: &mut Parser) -> String {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim().to_owned()
}

struct Declarations;

impl<'i> DeclarationParser<'i> for Declarations {
    type Declaration = Declaration;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _start: &ParserState,
    ) -> Result<Declaration, ParseError<()>> {
        let start = input.position();
        let (end, important) = loop {
            input.skip_whitespace();
            let end = input.position();
            let important = input.try_parse(parse_important).is_ok();
            if important || input.next().is_err() {
                break (end, important);
            }
        };
        let name = if name.starts_with("--") { name.to_string() } else { name.to_ascii_lowercase() };
        Ok(Declaration { name, value: input.slice(start..end).trim().to_owned(), important })
    }
}

// UNSUPPORTED: rules that are nested in a style rule.
impl QualifiedRuleParser<'_> for Declarations {
    type Prelude = ();
    type QualifiedRule = Declaration;
    type Error = ();
}

impl AtRuleParser<'_> for Declarations {
    type Prelude = ();
    type AtRule = Declaration;
    type Error = ();
}

impl RuleBodyItemParser<'_, Declaration, ()> for Declarations {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        false
    }
}

struct Rules {
    depth: usize,
}

impl<'i> QualifiedRuleParser<'i> for Rules {
    type Prelude = String;
    type QualifiedRule = Rule;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<String, ParseError<()>> {
        Ok(rest_of(input))
    }

    fn parse_block(
        &mut self,
        selector: String,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Rule, ParseError<()>> {
        Ok(Rule::Style { selector, declarations: declarations(input) })
    }
}

impl<'i> AtRuleParser<'i> for Rules {
    type Prelude = (String, String);
    type AtRule = Rule;
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<Self::Prelude, ParseError<()>> {
        Ok((name.to_ascii_lowercase(), rest_of(input)))
    }

    fn rule_without_block(&mut self, (name, prelude): Self::Prelude, _: &ParserState) -> Result<Rule, ()> {
        Ok(Rule::At { name, prelude, rules: Vec::new() })
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Rule, ParseError<()>> {
        let mut rules = Vec::new();
        if self.depth < DEEPEST {
            rules.extend(StyleSheetParser::new(input, &mut Self { depth: self.depth + 1 }).flatten());
        }
        rest_of(input);
        Ok(Rule::At { name, prelude, rules })
    }
}
