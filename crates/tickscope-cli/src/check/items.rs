//! A stated output as a list of lines, for showing in a diff. No verdict rests on this guess.

use super::example::Claim;
use super::stated::{Stated, separator};

/// The most words of one row that are tried as one printed line.
const LONGEST_ITEM: usize = 16;
const MOST_LINES_TRIED: usize = 200;

pub(super) fn of(claim: &Claim, printed: &[String]) -> Vec<String> {
    let as_printed = |item: &str| {
        let stated = Stated::new([item]);
        printed
            .iter()
            .take(MOST_LINES_TRIED)
            .find(|line| !line.trim().is_empty() && stated.matches(&[line]))
            .cloned()
    };
    let item = |text: &str| as_printed(text).unwrap_or_else(|| text.trim().to_owned());
    let [row] = claim.rows[..] else {
        return claim.rows.iter().map(|row| item(row.text)).collect();
    };
    if printed.len() <= 1 {
        return vec![item(row.text)];
    }
    if let Some(separator) =
        separator(row.text).map(str::trim).filter(|it| !printed.iter().any(|line| line.contains(it)))
    {
        return row.text.split(separator).map(item).collect();
    }
    let words: Vec<_> = row.text.split_whitespace().collect();
    let (mut rest, mut items) = (&words[..], Vec::new());
    while let Some(first) = rest.first() {
        let mut lengths = (1..=rest.len().min(LONGEST_ITEM)).rev();
        let longest = lengths.find_map(|length| Some((length, as_printed(&rest[..length].join(" "))?)));
        let (length, text) = longest.unwrap_or((1, (*first).to_owned()));
        items.push(text);
        rest = &rest[length..];
    }
    items
}
