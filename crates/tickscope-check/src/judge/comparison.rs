//! Compares one claim with every order of its example.

use std::ops::RangeInclusive;

use tickscope_explain::race::{Order, Parting};
use tickscope_explain::wording::capitalised;

use super::console::{Console, Reading};
use super::doubt::{Doubt, measures_time, uses_chance};
use super::mismatch::Mismatch;
use super::orders::Orders;
use super::real::Transcript;
use super::setup::{Setup, what_is_missing};
use super::verdict::{Difference, Truth, Verdict};
use crate::find::{Claim, Layout, Mark, Scope};
use crate::row::Row;
use crate::stated::{Context, Stated, words};

/// A claim isn't about an output with this many more lines than it has bytes, if anything else is on offer.
const MOST_UNSTATED_LINES: usize = 50;

pub(super) struct Comparison<'c, 'a> {
    setup: &'c Setup<'c, 'a>,
    orders: &'c Orders,
    consoles: Vec<Console<'c>>,
    context: Context,
    missing: Option<tickscope::Error>,
}

fn readings<'c>(claim: &'c Claim) -> impl Iterator<Item = Reading<'c>> {
    claim.scopes.iter().flat_map(|scope| [false, true].map(|with_stderr| Reading { scope, with_stderr }))
}

impl<'c, 'a> Comparison<'c, 'a> {
    pub(super) fn new(setup: &'c Setup<'c, 'a>, orders: &'c Orders) -> Self {
        let code = &setup.subject.example.code;
        let context = Context {
            vocabulary: code.vocabulary().into(),
            measures_time: measures_time(code),
            errors: Vec::new(),
        };
        let consoles = orders.runs.iter().map(Console::new).collect();
        Self { setup, orders, consoles, context, missing: what_is_missing(&orders.runs[0]) }
    }

    pub(super) fn verdict(&self, claim: &Claim<'a>) -> Verdict<'a> {
        let is_certain =
            self.orders.is_complete && (self.orders.are_all_here || claim.scopes == [Scope::Whole]);
        let mut partly = None;
        for reading in readings(claim) {
            let orders = 0..self.consoles.len();
            let (matching, others): (Vec<_>, Vec<_>) =
                orders.partition(|&order| self.holds(claim, reading, order));
            match (matching.first(), others.first()) {
                (Some(_), None) => return Verdict::Right { is_certain },
                (Some(&stated), Some(&other)) => _ = partly.get_or_insert((reading, stated, other)),
                (None, _) => {}
            }
        }
        match (partly, &self.missing) {
            (Some((reading, stated, other)), _) => {
                Verdict::NotGuaranteed(self.freedom(reading, stated, other))
            }
            (None, Some(error)) => Verdict::CannotRun(error.clone()),
            (None, None) => self.wrong_or_skipped(claim, is_certain),
        }
    }

    pub(super) fn transcripts(&self) -> Vec<Transcript> {
        let all = Reading { scope: &Scope::Whole, with_stderr: true };
        let transcript = |console: &Console| {
            Transcript::new(console.lines(all).map(|line| line.text), !console.run.failures.is_empty())
        };
        self.consoles.iter().map(transcript).collect()
    }

    fn holds(&self, claim: &Claim, reading: Reading, order: usize) -> bool {
        let verbatim = claim.verbatim.as_slice();
        self.states(&claim.rows, reading, order)
            || (!verbatim.is_empty() && self.states(verbatim, reading, order))
    }

    fn states(&self, rows: &[Row], reading: Reading, order: usize) -> bool {
        let console = &self.consoles[order];
        let context = Context { errors: console.errors(reading.scope), ..self.context.clone() };
        let stated = Stated::new(rows, &context);
        let mut texts = console.lines(reading).map(|line| line.text);
        let whole = texts.clone();
        let Some(first) = texts.next() else {
            // A remark alone would fit any code that prints nothing.
            let states_the_error =
                || stated.matches(whole.clone()) && !Stated::new(rows, &self.context).matches(whole.clone());
            return stated.says_nothing_is_printed() || states_the_error();
        };
        // A call in a loop or a function may print the same each time.
        let mut is_one_value = || matches!(reading.scope, Scope::Calls(_)) && texts.all(|text| text == first);
        stated.matches(whole)
            || (is_one_value()
                && [first, self.without_caption(first)].iter().any(|text| stated.matches([text])))
    }

    /// A comment on `console.log('total:', total)` may state only the total.
    fn without_caption<'t>(&self, line: &'t str) -> &'t str {
        let is_the_programs =
            |word: &str| self.context.vocabulary.contains(word) && word.parse::<f64>().is_err();
        let is_caption = |piece: &&str| words(piece).all(is_the_programs) && !piece.contains(['[', '{']);
        let length: usize = line.split_inclusive(' ').take_while(is_caption).map(str::len).sum();
        if length < line.len() { &line[length..] } else { line }
    }

    fn freedom(&self, reading: Reading, stated: usize, other: usize) -> Difference {
        let [old, new] = [stated, other]
            .map(|order| self.consoles[order].lines(reading).map(|line| line.text.to_owned()).collect());
        let [stated_order, other_order] = [stated, other].map(|order| {
            Order::new(&self.orders.runs[order].trace).in_language(self.setup.settings.language)
        });
        let tell = |Parting { sentence, freedom }| {
            vec![format!("There, {sentence}."), format!("{}.", capitalised(freedom))]
        };
        let mut why = other_order.parting(&stated_order).map(tell).unwrap_or_default();
        if why.is_empty() && uses_chance(&self.setup.subject.example.code) {
            why.push("It depends on random numbers.".to_owned());
        } else if other == 0 {
            let host = capitalised(&self.orders.runs[0].trace.host.to_string());
            why.insert(0, format!("{host}'s own order is the other one: it is what {host} usually prints."));
        }
        Difference { old, new, why }
    }

    fn wrong_or_skipped(&self, claim: &Claim<'a>, is_certain: bool) -> Verdict<'a> {
        let Some(mismatch) = self.nearest_mismatch(claim) else {
            return Verdict::Skipped(Doubt::NothingPrinted);
        };
        let right_choices: Vec<_> = match &claim.layout {
            Layout::Answer { choices, .. } => choices
                .iter()
                .filter(|it| readings(claim).any(|reading| self.states(&[it.text], reading, 0)))
                .collect(),
            _ => Vec::new(),
        };
        if let Some(doubt) = mismatch.doubt(self.setup, !right_choices.is_empty()) {
            return Verdict::Skipped(doubt);
        }
        let letter = if let [only] = right_choices[..] { Some(only.letter) } else { None };
        let mut difference = self.difference(&mismatch);
        difference.why.extend(letter.map(|letter| format!("The right answer is {letter}.")));
        let truth = Truth {
            lines: difference.new.clone(),
            items: mismatch.items,
            letter,
            context: mismatch.context,
            objection: None,
        };
        Verdict::Wrong { difference, is_certain, truth }
    }

    fn nearest_mismatch<'m>(&'m self, claim: &'m Claim<'a>) -> Option<Mismatch<'m, 'a>> {
        let console = &self.consoles[0];
        let too_many = claim.rows.iter().map(|row| row.text.len()).sum::<usize>() + MOST_UNSTATED_LINES;
        let is_worth_trying = |reading: &Reading| {
            claim.scopes.len() <= 1
                || (claim.statement.is_none() && self.is_only_claim())
                || console.lines(*reading).nth(too_many).is_none()
        };
        let mismatches = readings(claim).filter(is_worth_trying).map(|reading| {
            let context = Context { errors: console.errors(reading.scope), ..self.context.clone() };
            (reading, Mismatch::new(console.run, claim, context, console.lines(reading)))
        });
        // A comment after a statement speaks of other code only if it quotes what that prints.
        let is_likely = |(reading, mismatch): &(Reading, Mismatch)| {
            let is_within = |statement: &RangeInclusive<u32>| {
                reading.scope.lines().is_some_and(|lines| lines.start() >= statement.start())
            };
            claim.statement.as_ref().is_none_or(is_within)
                || mismatch.items.iter().any(|item| item.printed().is_some())
        };
        mismatches.filter(is_likely).map(|(_, mismatch)| mismatch).min_by_key(Mismatch::distance)
    }

    fn is_only_claim(&self) -> bool {
        let claims = self.setup.subject.example.claims.iter();
        claims.filter(|claim| claim.mark > Mark::Stray).nth(1).is_none()
    }

    fn difference(&self, mismatch: &Mismatch) -> Difference {
        let new = mismatch.texts.clone();
        let items = mismatch.items.iter();
        let old: Vec<_> =
            items.map(|item| item.printed().map_or(item.value.text, |line| &new[line]).to_owned()).collect();
        let why = match Stated::new(&mismatch.claim.rows, &mismatch.context).first_difference(&new) {
            // Why a line came when it did says nothing about a wrong value.
            Some(index) if index < new.len() && !old.contains(&new[index]) => Vec::new(),
            Some(index) if index < new.len() => {
                let printed: Vec<_> = mismatch.lines.iter().map(|line| line.printed).collect();
                self.consoles[0].explanation.why_next(&printed, index, old.get(index).map(String::as_str))
            }
            _ => vec![match mismatch.run.failures.first() {
                Some(error) => format!("The program fails before it prints the rest: {}", error.message),
                None => "The program ends without printing the rest.".to_owned(),
            }],
        };
        Difference { old, new, why }
    }
}
