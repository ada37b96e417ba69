//! JSON's tokens. A fault is told in V8's words, which people know and search for.

use boa_engine::{JsString, JsValue};

use crate::boa::built_ins::numbers::number_value;

/// How many characters are quoted on each side of the fault.
const CONTEXT: usize = 10;
const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

pub(super) struct Scanner<'t> {
    pub(super) text: &'t [u16],
    pub(super) at: usize,
    pub(super) has_lines: bool,
}

impl Scanner<'_> {
    pub(super) fn primitive(&mut self) -> Result<JsValue, String> {
        let (word, value) = match self.next_token() {
            _ if self.token('"') => return self.rest_of_string().map(JsValue::from),
            Some('-' | '0'..='9') => return self.number(),
            Some('t') => ("true", true.into()),
            Some('f') => ("false", false.into()),
            _ => ("null", JsValue::null()),
        };
        if word.chars().all(|letter| self.take(|next| next == letter)) {
            Ok(value)
        } else {
            Err(self.unexpected())
        }
    }

    pub(super) fn key(&mut self, if_absent: &str) -> Result<JsString, String> {
        self.expect('"', if_absent)?;
        let key = self.rest_of_string()?;
        self.expect(':', "Expected ':' after property name")?;
        Ok(key)
    }

    fn rest_of_string(&mut self) -> Result<JsString, String> {
        let mut units = Vec::new();
        loop {
            let start = self.at;
            while self.at < self.text.len() && !matches!(self.text[self.at], QUOTE | BACKSLASH | ..0x20) {
                self.at += 1;
            }
            units.extend_from_slice(&self.text[start..self.at]);
            match self.peek() {
                None => return Err(self.fault("Unterminated string")),
                _ if self.take(|next| next == '"') => return Ok(JsString::from(&units[..])),
                _ if self.take(|next| next == '\\') => units.push(self.rest_of_escape()?),
                _ => return Err(self.fault("Bad control character in string literal")),
            }
        }
    }

    fn rest_of_escape(&mut self) -> Result<u16, String> {
        if self.take(|next| next == 'u') {
            return (0..4).try_fold(0, |unit, _| {
                let digit = self
                    .peek()
                    .and_then(|it| it.to_digit(16))
                    .ok_or_else(|| self.fault("Bad Unicode escape"))?;
                self.at += 1;
                Ok(unit << 4 | digit as u16)
            });
        }
        let index = self.peek().and_then(|letter| r#""\/bfnrt"#.find(letter));
        let index = index.ok_or_else(|| self.fault("Bad escaped character"))?;
        self.at += 1;
        Ok(b"\"\\/\x08\x0c\n\r\t"[index].into())
    }

    fn number(&mut self) -> Result<JsValue, String> {
        let start = self.at;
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
        Ok(number_value(String::from_utf16_lossy(&self.text[start..self.at]).parse().unwrap_or(f64::NAN)))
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

    pub(super) fn next_token(&mut self) -> Option<char> {
        while self.take(|next| matches!(next, ' ' | '\t' | '\n' | '\r')) {}
        self.peek()
    }

    pub(super) fn token(&mut self, token: char) -> bool {
        self.next_token();
        self.take(|next| next == token)
    }

    pub(super) fn expect(&mut self, token: char, if_absent: &str) -> Result<(), String> {
        if self.token(token) { Ok(()) } else { Err(self.fault(if_absent)) }
    }

    fn fault(&self, what: &str) -> String {
        self.placed(&format!("{what} in JSON"))
    }

    pub(super) fn placed(&self, what: &str) -> String {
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
