//! Reads a date as V8 does: the standard's format for as long as the text follows it, then by the rules that browsers
//! have kept from Netscape. Local time is UTC.

use super::fields::Fields;
use super::tokens::{Token, tokens};

const LATEST: i64 = 8_640_000_000_000_000;

/// Milliseconds since 1970.
pub(super) fn parse(text: &str) -> Option<i64> {
    let mut parser = Parser { tokens: tokens(text), ..Parser::default() };
    parser.tokens.reverse();
    parser.standard_date();
    match parser.day.is_empty() || !parser.skip(Token::TimeSeparator) {
        true => parser.legacy()?,
        false => parser.standard_time()?,
    }
    let time = parser.fields.days(&parser.day)? * 86_400_000 + parser.fields.time_of_day()?;
    Some(time - parser.fields.zone_minutes() * 60_000).filter(|time| time.abs() <= LATEST)
}

#[derive(Default)]
struct Parser {
    /// The last comes first.
    tokens: Vec<Token>,
    day: Vec<i64>,
    fields: Fields,
}

impl Parser {
    fn peek(&self) -> Token {
        self.tokens.last().copied().unwrap_or(Token::End)
    }

    fn next(&mut self) -> Token {
        self.tokens.pop().unwrap_or(Token::End)
    }

    fn skip(&mut self, token: Token) -> bool {
        self.tokens.pop_if(|next| *next == token).is_some()
    }

    fn number(&mut self, digits: usize, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
        let Token::Number(number, length) = self.peek() else { return None };
        (length == digits && range.contains(&number)).then(|| self.next()).map(|_| number)
    }

    fn milliseconds(&mut self) -> Option<i64> {
        let Token::Number(number, length) = self.next() else { return None };
        Some(number * 1000 / 10_i64.pow(length.min(9) as u32))
    }

    fn standard_date(&mut self) {
        let year = match self.tokens[..] {
            [.., Token::Number(year, 6), Token::Symbol(sign @ ('+' | '-'))] if (sign, year) != ('-', 0) => {
                self.tokens.truncate(self.tokens.len() - 2);
                Some(sign_of(sign) * year)
            }
            _ => self.number(4, 0..=9999),
        };
        self.day.extend(year);
        for most in [12, 31].into_iter().filter(|_| year.is_some()) {
            if !self.skip(Token::Symbol('-')) {
                break;
            }
            let Some(number) = self.number(2, 1..=most) else { return };
            self.day.push(number);
        }
        self.fields.is_standard = year.is_some() && matches!(self.peek(), Token::End | Token::TimeSeparator);
    }

    fn standard_time(&mut self) -> Option<()> {
        let hour = self.number(2, 0..=24)?;
        let minute = self.skip(Token::Symbol(':')).then(|| self.number(2, 0..=59))??;
        let has_seconds = self.skip(Token::Symbol(':'));
        let second = if has_seconds { self.number(2, 0..=59)? } else { 0 };
        let fraction = if has_seconds && self.skip(Token::Symbol('.')) { self.milliseconds()? } else { 0 };
        self.fields.time = vec![hour, minute, second, fraction];
        match self.next() {
            Token::End | Token::Zone(0, true) => {}
            Token::Symbol(sign @ ('+' | '-')) => {
                let (hours, minutes) = match self.number(4, 0..=2359) {
                    Some(both) => (both / 100, Some(both % 100).filter(|minutes| *minutes < 60)?),
                    None => (
                        self.number(2, 0..=23)?,
                        self.skip(Token::Symbol(':')).then(|| self.number(2, 0..=59))??,
                    ),
                };
                self.fields.zone = Some((sign_of(sign), hours, Some(minutes)));
            }
            _ => return None,
        }
        (self.peek() == Token::End && self.fields.is_standard).then_some(())
    }

    fn legacy(&mut self) -> Option<()> {
        let mut has_number = !self.day.is_empty();
        loop {
            let has_time = !self.fields.time.is_empty();
            match self.next() {
                Token::End => return Some(()),
                Token::Number(number, _) => {
                    has_number = true;
                    self.legacy_number(number)?;
                }
                Token::HalfOfDay(hours) if has_time => self.fields.half_of_day = Some(hours),
                Token::Month(month) => {
                    self.fields.named_month = Some(month);
                    self.skip(Token::Symbol('-'));
                }
                Token::Zone(hours, _) if has_number => {
                    self.fields.zone = Some((hours.signum(), hours.abs(), Some(0)))
                }
                Token::Symbol(sign @ ('+' | '-'))
                    if has_time || matches!(self.fields.zone, Some((_, 0, Some(0)))) =>
                {
                    has_number = true;
                    self.legacy_offset(sign_of(sign))?;
                }
                Token::Symbol('+' | '-' | ')') if has_number => return None,
                Token::Symbol(_) | Token::Space => {}
                // Other words may come before the first number, if they stand apart from it.
                _ if has_number || matches!(self.peek(), Token::Number(..)) => return None,
                _ => {}
            }
        }
    }

    fn legacy_number(&mut self, number: i64) -> Option<()> {
        let is_expected = matches!((self.fields.time.len(), number), (1 | 2, 0..60) | (3, 0..1000));
        if self.skip(Token::Symbol(':')) {
            (self.fields.time.len() < 4).then(|| self.fields.time.push(number))?;
            if self.skip(Token::Symbol(':')) {
                (self.fields.time.len() == 1).then(|| self.fields.time.push(0))?;
            } else {
                self.skip(Token::Symbol('.'));
            }
        } else if self.skip(Token::Symbol('.')) && is_expected {
            let fraction = self.milliseconds()?;
            self.fields.end_time(&[number, fraction]);
        } else if let Some((_, _, minutes @ None)) = self.fields.zone.as_mut().filter(|_| number < 60) {
            *minutes = Some(number);
        } else if is_expected {
            self.fields.end_time(&[number]);
            let ends = matches!(
                self.peek(),
                Token::End | Token::Space | Token::Zone(0, true) | Token::Symbol('+' | '-')
            );
            ends.then_some(())?;
        } else {
            (self.day.len() < 3).then(|| self.day.push(number))?;
            self.skip(Token::Symbol('-'));
        }
        Some(())
    }

    fn legacy_offset(&mut self, sign: i64) -> Option<()> {
        let number = self.tokens.pop_if(|next| matches!(next, Token::Number(..)));
        let (number, digits) =
            if let Some(Token::Number(number, digits)) = number { (number, digits) } else { (0, 0) };
        self.fields.zone = Some(match digits {
            _ if self.peek() == Token::Symbol(':') => (sign, number, None),
            1 | 2 => (sign, number, Some(0)),
            3 | 4 => (sign, number / 100, Some(number % 100)),
            _ => return None,
        });
        Some(())
    }
}

fn sign_of(sign: char) -> i64 {
    if sign == '-' { -1 } else { 1 }
}
