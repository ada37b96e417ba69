//! A multiple-choice question: `- A: …`, `- B: …`, and later `Answer: B`.

use super::example::{Choice, Claim, Layout, Mark};
use super::label::is_about_output;
use crate::row::Row;

const LONGEST_ANSWER_LABEL: usize = 20;

/// The claim that `answer` makes, if it names one of the choices in the `prose` before it.
pub(super) fn claim<'a>(prose: &[Row<'a>], answer: Row<'a>) -> Option<Claim<'a>> {
    let letter = letter_named_by(answer)?;
    let choices: Vec<_> = prose.iter().filter_map(|&row| choice(row)).collect();
    let mut named = choices.iter().filter(|choice| choice.letter == letter.text);
    let chosen = *named.next().filter(|_| choices.len() > 1 && named.next().is_none())?;
    Some(Claim::new(answer.line, vec![chosen.text], Layout::Answer { letter, choices }, Mark::Hinted))
}

fn is_a_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'H' | b'a'..=b'h' | b'1'..=b'9'])
}

fn is_decoration(c: char) -> bool {
    c.is_whitespace() || "*_#>-+".contains(c)
}

fn choice(row: Row) -> Option<Choice> {
    let row = row.skip(row.text.find(|c| !is_decoration(c) && c != '(')?);
    let (letter, rest) = row.text.split_at_checked(1)?;
    let text =
        rest.trim_start_matches('*').strip_prefix([':', '：', '.', ')', '、'])?.trim_start_matches('*');
    is_a_letter(letter).then(|| Choice { letter, text: row.skip(row.text.len() - text.len()).trim() })
}

/// A heading may say "answer" in any language.
fn letter_named_by(row: Row) -> Option<Row> {
    let (label, rest) = row.text.split_once([':', '：'])?;
    let is_heading = label.trim_start().starts_with('#') && label.chars().count() <= LONGEST_ANSWER_LABEL;
    let rest =
        row.skip(row.text.len() - rest.len()).trim_matches(|c| is_decoration(c) || "`().。".contains(c));
    let letter =
        rest.slice(0..rest.text.find([' ', '<', '*', ':', '.', ',', '，', '。']).unwrap_or(rest.text.len()));
    // A digit with more after it is an output, not a choice.
    let is_alone =
        letter.text == rest.text || rest.text[letter.text.len()..].starts_with(['<', '*', '，', '。']);
    (is_a_letter(letter.text) && is_alone && (is_heading || is_about_output(label))).then_some(letter)
}
