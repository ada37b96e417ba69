//! `JSON.parse` fails in V8's words, which people know and search for.

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};

use super::patch_member;
use crate::boa::Workarounds;

/// How many characters are quoted on each side of the fault.
const CONTEXT: usize = 10;

pub(super) fn install(context: &Context) {
    patch_member(&context.intrinsics().objects().json(), "parse", parse, context);
}

fn parse(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let text = args.get_or_undefined(0).to_string(context)?;
    original.call(this, &[text.clone().into(), args.get_or_undefined(1).clone()], context).map_err(|error| {
        let has_lines = Workarounds::of(context).dialect.json_errors_have_lines;
        let mut scanner = Scanner { text: &text.to_vec(), at: 0, has_lines };
        scanner.check().err().map_or(error, |message| JsNativeError::syntax().with_message(message).into())
    })
}

struct Scanner<'t> {
    text: &'t [u16],
    at: usize,
    has_lines: bool,
}

impl Scanner<'_> {
    fn check(&mut self) -> Result<(), String> {
        let mut closers = Vec::new();
        loop {
            if let Some(closer) = self.value_or_opening()? {
                closers.push(closer);
                continue;
            }
            while closers.pop_if(|closer| self.token(*closer)).is_some() {}
            match closers.last() {
                None if self.next_token().is_none() => return Ok(()),
                None => return Err(self.placed("Unexpected non-whitespace character after JSON")),
                Some(']') => self.expect(',', "Expected ',' or ']' after array element")?,
                Some(_) => {
                    self.expect(',', "Expected ',' or '}' after property value")?;
                    self.key("Expected double-quoted property name")?;
                }
            }
        }
    }

    /// Gives the closing bracket, if a value inside it comes next.
    fn value_or_opening(&mut self) -> Result<Option<char>, String> {
        match self.next_token() {
            _ if self.token('[') => return Ok((!self.token(']')).then_some(']')),
            _ if self.token('{') => {
                let is_empty = self.token('}');
                return if is_empty {
                    Ok(None)
                } else {
                    self.key("Expected property name or '}'").map(|()| Some('}'))
                };
            }
            _ if self.token('"') => self.rest_of_string()?,
            Some('-' | '0'..='9') => self.number()?,
            first => {
                let word = ["true", "false", "null"].into_iter().find(|word| word.chars().next() == first);
                if !word.is_some_and(|word| word.chars().all(|letter| self.take(|next| next == letter))) {
                    return Err(self.unexpected());
                }
            }
        }
        Ok(None)
    }

    fn key(&mut self, if_absent: &str) -> Result<(), String> {
        self.expect('"', if_absent)?;
        self.rest_of_string()?;
        self.expect(':', "Expected ':' after property name")
    }

    fn rest_of_string(&mut self) -> Result<(), String> {
        while !self.take(|next| next == '"') {
            let fault = match self.peek() {
                None => Some("Unterminated string"),
                Some(..' ') => Some("Bad control character in string literal"),
                _ if self.take(|next| next != '\\') => None,
                _ if self.take(|_| true) && self.take(|next| "\"\\/bfnrt".contains(next)) => None,
                _ if !self.take(|next| next == 'u') => Some("Bad escaped character"),
                _ => (!(0..4).all(|_| self.take(|next| next.is_ascii_hexdigit())))
                    .then_some("Bad Unicode escape"),
            };
            fault.map_or(Ok(()), |fault| Err(self.fault(fault)))?;
        }
        Ok(())
    }

    fn number(&mut self) -> Result<(), String> {
        self.take(|next| next == '-');
        if !self.take(|next| next == '0') {
            self.digits("No number after minus sign")?;
        } else if matches!(self.peek(), Some('0'..='9')) {
            return Err(self.unexpected());
        }
        if self.take(|next| next == '.') {
            self.digits("Unterminated fractional number")?;
        }
        if self.take(|next| matches!(next, 'e' | 'E')) {
            self.take(|next| matches!(next, '+' | '-'));
            self.digits("Exponent part is missing a number")?;
        }
        Ok(())
    }

    fn digits(&mut self, if_none: &str) -> Result<(), String> {
        let start = self.at;
        while self.take(|next| next.is_ascii_digit()) {}
        if self.at > start { Ok(()) } else { Err(self.fault(if_none)) }
    }

    fn peek(&self) -> Option<char> {
        self.text
            .get(self.at)
            .map(|unit| char::from_u32((*unit).into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn take(&mut self, is_wanted: impl FnOnce(char) -> bool) -> bool {
        let taken = self.peek().is_some_and(is_wanted);
        self.at += usize::from(taken);
        taken
    }

    fn next_token(&mut self) -> Option<char> {
        while self.take(|next| matches!(next, ' ' | '\t' | '\n' | '\r')) {}
        self.peek()
    }

    fn token(&mut self, token: char) -> bool {
        self.next_token();
        self.take(|next| next == token)
    }

    fn expect(&mut self, token: char, if_absent: &str) -> Result<(), String> {
        if self.token(token) { Ok(()) } else { Err(self.fault(if_absent)) }
    }

    fn fault(&self, what: &str) -> String {
        self.placed(&format!("{what} in JSON"))
    }

    fn placed(&self, what: &str) -> String {
        let lines = Vec::from_iter(self.text[..self.at].split(|unit| *unit == u16::from(b'\n')));
        let column = lines.last().map_or(0, |line| line.len()) + 1;
        let line =
            if self.has_lines { format!(" (line {} column {column})", lines.len()) } else { String::new() };
        format!("{what} at position {}{line}", self.at)
    }

    fn unexpected(&self) -> String {
        let (whole, length) = (String::from_utf16_lossy(self.text), self.text.len());
        match self.peek() {
            None => "Unexpected end of JSON input".into(),
            Some('-' | '0'..='9') => self.fault("Unexpected number"),
            Some('"') => self.fault("Unexpected string"),
            _ if ["undefined", "NaN", "Infinity", "[object Object]"].contains(&&*whole) => {
                format!("\"{whole}\" is not valid JSON")
            }
            Some(token) if length <= 2 * CONTEXT => {
                format!("Unexpected token '{token}', \"{whole}\" is not valid JSON")
            }
            Some(token) => {
                let (start, end) = (self.at.saturating_sub(CONTEXT), length.min(self.at + CONTEXT));
                let [before, after] =
                    [self.at >= CONTEXT, end < length].map(|cut| if cut { "..." } else { "" });
                let quoted = String::from_utf16_lossy(&self.text[start..end]);
                format!("Unexpected token '{token}', {before}\"{quoted}\"{after} is not valid JSON")
            }
        }
    }
}
