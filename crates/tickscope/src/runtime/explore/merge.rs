//! One verdict from the reports of a search's shards.

use super::inputs::{DEFAULT_ORDER, first_difference};
use super::{EngineKind, Outcome, Report};
use crate::{Error, ErrorKind};

impl Report {
    /// The verdict of a whole search, from the report of each of its shards.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let mut shards: Vec<_> = shards.into_iter().collect();
        shards.sort_by_key(|shard| shard.shard);
        check_that_all_are_there(&shards).and_then(|()| check_that_they_agree(&shards)).map_err(
            |message| {
                Error::new(ErrorKind::Settings, message).with_help(
                    "give one report for each of --shard 1/N to N/N, made with the same program and options",
                )
            },
        )?;
        let mut whole = Self { shard: None, inputs: Default::default(), ..shards.remove(0) };
        for mut shard in shards {
            // Every shard runs the default order.
            shard.outcomes.iter_mut().take(1).for_each(|usual| usual.runs = usual.runs.saturating_sub(1));
            whole.runs = whole.runs.saturating_add(shard.runs.saturating_sub(1));
            whole.pairs.include(&shard.pairs);
            whole.exhausted &= shard.exhausted;
            whole.coverage = whole.coverage.min(shard.coverage);
            whole.cut_short_by = whole.cut_short_by.or(shard.cut_short_by);
            shard.assumes.retain(|assumption| !whole.assumes.contains(assumption));
            whole.assumes.append(&mut shard.assumes);
            shard.outcomes.into_iter().for_each(|outcome| whole.include(outcome));
        }
        Ok(whole)
    }

    fn include(&mut self, outcome: Outcome) {
        let Some(known) = self.outcomes.iter_mut().find(|known| key(known) == key(&outcome)) else {
            return self.outcomes.push(outcome);
        };
        known.runs = known.runs.saturating_add(outcome.runs);
        let worth = |it: &Outcome| (it.race.is_none(), it.schedule.departures());
        if !known.schedule.is_default() && worth(&outcome) < worth(known) {
            *known = Outcome { runs: known.runs, ..outcome };
        }
    }
}

fn key(it: &Outcome) -> impl PartialEq {
    (&it.lines, &it.error_lines, it.failed(), &it.ending)
}

/// A shard of another search would leave a share unsearched, and so hide its failures.
fn check_that_they_agree(shards: &[Report]) -> Result<(), String> {
    for (index, shard) in shards.iter().enumerate() {
        for (earlier_index, earlier) in shards[..index].iter().enumerate() {
            if let Some(what) = difference(earlier, shard) {
                let (one, other) = (earlier_index + 1, index + 1);
                return Err(format!(
                    "the reports are of different searches: shards {one} and {other} differ in {what}"
                ));
            }
        }
    }
    Ok(())
}

fn difference<'r>(one: &'r Report, other: &'r Report) -> Option<&'r str> {
    if one.engine != other.engine {
        return Some("--engine");
    }
    if let Some(input) = first_difference(&one.inputs, &other.inputs) {
        return Some(input);
    }
    // Every shard runs the default order. That tells of the inputs that have no digest, such as a route's file.
    let usual = |report: &'r Report| report.outcomes.first();
    let ends_otherwise = one.engine == EngineKind::Simulator && usual(one).map(key) != usual(other).map(key);
    if ends_otherwise || usual(one).map(|it| &it.schedule) != usual(other).map(|it| &it.schedule) {
        return Some(DEFAULT_ORDER);
    }
    (one.inputs.is_empty() != other.inputs.is_empty()).then_some("tickscope's version")
}

/// `shards` are sorted by their numbers.
fn check_that_all_are_there(shards: &[Report]) -> Result<(), String> {
    let Some((_, count)) = shards.first().and_then(|first| first.shard) else {
        return Err("a report is not that of a shard".to_owned());
    };
    if shards.iter().any(|shard| shard.shard.is_none_or(|(number, own)| own != count || number > count)) {
        return Err("the reports are of different searches".to_owned());
    }
    let reports_of = |number| shards.iter().filter(|shard| shard.shard == Some((number, count))).count();
    match (1..=count).find(|number| reports_of(*number) != 1) {
        Some(number) if reports_of(number) == 0 => {
            Err(format!("the report of shard {number}/{count} is missing"))
        }
        Some(number) => Err(format!("there is more than one report of shard {number}/{count}")),
        None => Ok(()),
    }
}
