//! Rewrites the parts of a pattern that regress misreads.

use regress::Flags;

use super::case_folding::{has_other_case, missing_cases};

/// `\W` under `iu`, which leaves out the two letters that fold to `s` and `k`.
const NOT_FOLDED_WORD: &str = r"\0-\/\x3a-\x40\[-\^\u{60}\{-\u{17e}\u{180}-\u{2129}\u{212b}-\u{10ffff}";

pub(super) struct Translation {
    pub(super) pattern: Vec<u32>,
    /// It begins with `^`, and has no other alternative.
    pub(super) begins_at_start: bool,
}

struct Translator {
    input: Vec<u32>,
    at: usize,
    flags: Flags,
    output: Vec<u32>,
    /// For the pattern and each group around the place, whether it ignores case.
    ignores_case: Vec<bool>,
    groups: usize,
    /// Where `\1` and its kin are in `output`, and their numbers.
    numbered: Vec<(usize, usize)>,
    /// The named groups so far, and their numbers.
    named: Vec<(String, usize)>,
    has_alternatives: bool,
}

pub(super) fn translate(pattern: &[u16], flags: Flags) -> Translation {
    let input: Vec<u32> = if flags.unicode {
        let points = char::decode_utf16(pattern.iter().copied());
        points.map(|it| it.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from)).collect()
    } else {
        pattern.iter().map(|unit| u32::from(*unit)).collect()
    };
    let (output, numbered, named) = Default::default();
    let ignores_case = vec![flags.icase];
    let mut translator = Translator {
        input,
        at: 0,
        flags,
        output,
        ignores_case,
        groups: 0,
        numbered,
        named,
        has_alternatives: false,
    };
    translator.pattern();
    let begins_at_start = pattern.first() == Some(&b'^'.into()) && !translator.has_alternatives;
    Translation { pattern: translator.output, begins_at_start }
}

impl Translator {
    fn pattern(&mut self) {
        while let Some(next) = self.peek(0) {
            let start = self.output.len();
            match next {
                '\\' => self.escape(false),
                '[' => self.class(),
                '(' => self.group(),
                _ => self.copy(1),
            }
            match next {
                ')' if self.ignores_case.len() > 1 => _ = self.ignores_case.pop(),
                '|' => self.has_alternatives |= self.ignores_case.len() == 1,
                '(' => {}
                _ if self.is_ignoring_case() && !self.flags.unicode => self.spell_out_cases(start),
                _ => {}
            }
        }
        // The group that an anchored matcher adds must not turn an octal escape into a reference.
        let added = self.groups + 1;
        for (at, _) in std::mem::take(&mut self.numbered).iter().rev().filter(|(_, number)| *number == added)
        {
            match char::from_u32(self.output[at + 1]) {
                Some('8' | '9') => _ = self.output.remove(*at),
                _ if self.groups < 63 && !self.flags.unicode => self.pad_octal(*at),
                _ => {}
            }
        }
    }

    fn is_ignoring_case(&self) -> bool {
        self.ignores_case.last() == Some(&true)
    }

    fn peek(&self, ahead: usize) -> Option<char> {
        self.input.get(self.at + ahead).map(|it| char::from_u32(*it).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn copy(&mut self, count: usize) {
        let end = self.input.len().min(self.at + count);
        self.output.extend(&self.input[self.at..end]);
        self.at = end;
    }

    fn copy_through(&mut self, last: char) {
        let count = (0..).map_while(|ahead| self.peek(ahead)).take_while(|it| *it != last).count();
        self.copy(count + 1);
    }

    /// Writes `text` in place of the next `count` characters.
    fn substitute(&mut self, count: usize, text: &str) {
        self.at += count;
        self.output.extend(text.chars().map(u32::from));
    }

    fn group(&mut self) {
        let mut ignores_case = self.is_ignoring_case();
        match (self.peek(1), self.peek(2), self.peek(3)) {
            (Some('?'), Some('<'), Some('=' | '!')) => self.copy(4),
            (Some('?'), Some('<'), _) => {
                self.groups += 1;
                self.named.push((self.name(), self.groups));
                self.copy_through('>');
            }
            (Some('?'), Some('=' | '!'), _) => self.copy(3),
            (Some('?'), ..) => {
                let modifiers =
                    String::from_iter((2..).map_while(|it| self.peek(it)).take_while(|it| *it != ':'));
                if let Some(at) = modifiers.find('i') {
                    ignores_case = !modifiers[..at].contains('-');
                }
                self.copy_through(':');
            }
            _ => {
                self.groups += 1;
                self.copy(1);
            }
        }
        self.ignores_case.push(ignores_case);
    }

    fn class(&mut self) {
        self.copy(1);
        while let Some(next) = self.peek(0) {
            match next {
                ']' => return self.copy(1),
                '\\' => self.escape(true),
                '[' if self.flags.unicode_sets => self.class(),
                '&' if self.peek(1) == Some('&') => self.copy(2),
                // regress drops what comes before it.
                '&' if self.flags.unicode_sets => self.substitute(1, r"\x26"),
                _ => self.copy(1),
            }
        }
    }

    fn escape(&mut self, in_class: bool) {
        let unicode = self.flags.unicode;
        match self.peek(1) {
            Some('u') => self.unicode_escape(),
            Some('b') if in_class => self.substitute(2, r"\x08"),
            Some('W') if in_class && unicode && self.is_ignoring_case() => {
                let ranges = NOT_FOLDED_WORD.to_owned();
                self.substitute(2, &if self.flags.unicode_sets { format!("[{ranges}]") } else { ranges });
            }
            Some('p' | 'P') if unicode => self.copy_through('}'),
            Some('k') if self.peek(2) == Some('<') && !in_class && self.has_named_group() => {
                self.named_reference()
            }
            Some('c') if self.peek(2).is_some_and(|it| it.is_ascii_alphabetic()) => self.copy(3),
            Some('x') if self.hexadecimal(2, 2).is_some() => self.copy(4),
            Some('1'..='9') if !in_class => {
                let digits =
                    String::from_iter((1..).map_while(|it| self.peek(it)).take_while(char::is_ascii_digit));
                self.numbered.push((self.output.len(), digits.parse().unwrap_or(usize::MAX)));
                self.copy(1 + digits.len());
            }
            _ => self.copy(2),
        }
    }

    /// The name in the `(?<name>` or `\k<name>` that begins here.
    fn name(&self) -> String {
        (3..).map_while(|ahead| self.peek(ahead)).take_while(|it| *it != '>').collect()
    }

    /// Where groups share a name, regress is content with one that took no part. All of them in a row is right.
    fn named_reference(&mut self) {
        let name = self.name();
        let groups = self.named.iter().filter(|it| it.0 == name);
        let references = Vec::from_iter(groups.map(|(_, number)| format!("\\{number}")));
        if references.len() > 1 {
            self.substitute(name.chars().count() + 4, &format!("(?:{})", references.concat()));
        } else {
            self.copy_through('>');
        }
    }

    fn has_named_group(&self) -> bool {
        let opening = "(?<".chars().map(u32::from);
        self.input
            .windows(4)
            .any(|it| opening.clone().eq(it[..3].iter().copied()) && !matches!(it[3], 0x21 | 0x3d))
    }

    fn hexadecimal(&self, ahead: usize, count: usize) -> Option<u32> {
        (ahead..ahead + count).try_fold(0, |value, ahead| Some(value * 16 + self.peek(ahead)?.to_digit(16)?))
    }

    /// regress reads `\u` as under the `u` flag even without it, and loses the `\u` that follows half a pair.
    fn unicode_escape(&mut self) {
        let is_pair = |lead| {
            (0xd800..0xdc00).contains(&lead)
                && (self.peek(6), self.peek(7)) == (Some('\\'), Some('u'))
                && self.hexadecimal(8, 4).is_some_and(|trail| (0xdc00..0xe000).contains(&trail))
        };
        match (self.hexadecimal(2, 4), self.flags.unicode) {
            (Some(lead), true) if is_pair(lead) => self.copy(12),
            (Some(unit), true) => self.substitute(6, &format!("\\u{{{unit:x}}}")),
            (Some(unit @ 0x80..), false) => {
                self.at += 6;
                self.output.push(unit);
            }
            (Some(_), false) => self.copy(6),
            (None, true) => self.copy(2),
            (None, false) => self.substitute(2, "u"),
        }
    }

    /// Makes the octal escape at `at` begin with a zero, as no reference does.
    fn pad_octal(&mut self, at: usize) {
        self.output.insert(at + 1, '0'.into());
    }

    /// Without `u`, case never relates ASCII to other letters, but in regress it does: `[\W]` then has `s` and `k`. So
    /// the atom that begins at `start` gets its other cases here, and is matched exactly.
    fn spell_out_cases(&mut self, start: usize) {
        const BRACKET: u32 = '[' as u32;
        const CARET: u32 = '^' as u32;
        const BACKSLASH: u32 = '\\' as u32;
        let atom = self.output[start..].to_vec();
        let (opening, members) = match &atom[..] {
            [BRACKET, CARET, members @ .., _] => ("[^", members),
            [BRACKET, members @ .., _] => ("[", members),
            [BACKSLASH, letter] if [u32::from('w'), 'W'.into()].contains(letter) => ("[", &atom[..]),
            [letter] if has_other_case(*letter) => ("[", &atom[..]),
            _ => return,
        };
        self.output.truncate(start);
        self.substitute(0, &format!("(?-i:{opening}"));
        self.output.extend(missing_cases(members));
        // A leading hyphen must not make a range with those.
        if members.first() == Some(&'-'.into()) {
            self.output.push(BACKSLASH);
        }
        self.output.extend(members);
        self.substitute(0, "])");
    }
}
