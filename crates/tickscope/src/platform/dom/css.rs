//! Splits CSS into rules and declarations. Values stay text, since nothing is laid out.

use boa_engine::{Context, JsResult, JsString, JsValue};
use cssparser::color::{OPAQUE, parse_hash_color, parse_named_color};
use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser, parse_important,
};
use serde_json::{Value, json};

use crate::boa::text_argument;

/// `parseDeclarations(css)`
pub(super) fn parse_declarations(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let css = text_argument(args, 0, context)?;
    JsValue::from_json(&declarations(&mut Parser::new(&css)), context)
}

/// `parseStyleSheet(css)`
pub(super) fn parse_style_sheet(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let css = text_argument(args, 0, context)?;
    let rules = StyleSheetParser::new(&mut Parser::new(&css), &mut Splitter).flatten().collect();
    JsValue::from_json(&rules, context)
}

/// `toRgb(color)`
pub(super) fn to_rgb(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let color = text_argument(args, 0, context)?;
    let channels = match color.strip_prefix('#') {
        Some(digits) => parse_hash_color(digits.as_bytes()),
        None => parse_named_color(&color).map(|(red, green, blue)| (red, green, blue, OPAQUE)),
    };
    Ok(match channels {
        Ok((red, green, blue, alpha)) if alpha >= OPAQUE => {
            JsString::from(format!("rgb({red}, {green}, {blue})")).into()
        }
        _ => JsValue::null(),
    })
}

fn declarations(input: &mut Parser) -> Value {
    RuleBodyParser::new(input, &mut Splitter).flatten().filter(|item| item.get("name").is_some()).collect()
}

struct Splitter;

impl<'i> DeclarationParser<'i> for Splitter {
    type Declaration = Value;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _start: &ParserState,
    ) -> Result<Value, ParseError<()>> {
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
        Ok(json!({ "name": name, "value": input.slice(start..end).trim(), "important": important }))
    }
}

impl<'i> QualifiedRuleParser<'i> for Splitter {
    type Prelude = String;
    type QualifiedRule = Value;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<String, ParseError<()>> {
        let start = input.position();
        while input.next().is_ok() {}
        Ok(input.slice_from(start).trim().to_owned())
    }

    fn parse_block(
        &mut self,
        selector: String,
        _start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Value, ParseError<()>> {
        Ok(json!({ "selector": selector, "declarations": declarations(input) }))
    }
}

// UNSUPPORTED: what at-rules such as `@media` hold, and nested rules.
impl<'i> AtRuleParser<'i> for Splitter {
    type Prelude = String;
    type AtRule = Value;
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<String, ParseError<()>> {
        Ok(format!("@{name} {}", QualifiedRuleParser::parse_prelude(self, input)?))
    }

    fn parse_block(
        &mut self,
        prelude: String,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Value, ParseError<()>> {
        while input.next().is_ok() {}
        Ok(json!({ "selector": prelude, "declarations": [] }))
    }
}

impl RuleBodyItemParser<'_, Value, ()> for Splitter {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        false
    }
}
