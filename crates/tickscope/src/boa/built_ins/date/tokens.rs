//! The words, numbers and signs of a date.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const ZONES: [(&str, i64); 12] = [
    ("ut", 0),
    ("utc", 0),
    ("z", 0),
    ("gmt", 0),
    ("edt", -4),
    ("est", -5),
    ("cdt", -5),
    ("cst", -6),
    ("mdt", -6),
    ("mst", -7),
    ("pdt", -7),
    ("pst", -8),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    /// Its first nine significant digits, and how many digits it has.
    Number(i64, usize),
    /// A whole comment in parentheses counts as its first character.
    Symbol(char),
    Month(i64),
    /// Its hours from UTC, and whether it is `Z`.
    Zone(i64, bool),
    HalfOfDay(i64),
    TimeSeparator,
    Word,
    Space,
    End,
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let is_letter = |c: char| c >= 'A' && !c.is_whitespace();
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length_of = |belongs: &dyn Fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (token, length) = match first {
            '0'..='9' => {
                let length = length_of(&|c| c.is_ascii_digit());
                let digits = rest[..length].trim_start_matches('0');
                (Token::Number(digits[..digits.len().min(9)].parse().unwrap_or(0), length), length)
            }
            '(' => (Token::Symbol('('), comment_length(rest)),
            _ if first.is_whitespace() => (Token::Space, length_of(&char::is_whitespace)),
            _ if is_letter(first) => {
                (word(&rest[..length_of(&is_letter)].to_ascii_lowercase()), length_of(&is_letter))
            }
            _ => (Token::Symbol(first), 1),
        };
        tokens.push(token);
        rest = &rest[length..];
    }
    tokens
}

fn comment_length(text: &str) -> usize {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    end.map_or(text.len(), |end| end + 1)
}

fn word(word: &str) -> Token {
    let month =
        MONTHS.iter().position(|month| word.starts_with(month)).map(|index| Token::Month(index as i64 + 1));
    let zone =
        ZONES.iter().find(|(name, _)| *name == word).map(|(_, hours)| Token::Zone(*hours, word == "z"));
    month.or(zone).unwrap_or(match word {
        "am" => Token::HalfOfDay(0),
        "pm" => Token::HalfOfDay(12),
        "t" => Token::TimeSeparator,
        _ => Token::Word,
    })
}
