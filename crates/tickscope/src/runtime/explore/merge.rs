//! One verdict from the reports of a search's shards.

use super::{Outcome, Report};
use crate::{Error, ErrorKind};

impl Report {
    /// The verdict of a whole search, from the report of each of its shards.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let mut shards: Vec<_> = shards.into_iter().collect();
        shards.sort_by_key(|shard| shard.shard);
        check_that_all_are_there(&shards).map_err(|message| {
            Error::new(ErrorKind::Settings, message).with_help(
                "give one report for each of --shard 1/N to N/N, made with the same program and options",
            )
        })?;
        let mut whole = Self { shard: None, ..shards.remove(0) };
        for mut shard in shards {
            // Every shard runs the default order.
            shard.outcomes.iter_mut().take(1).for_each(|usual| usual.runs = usual.runs.saturating_sub(1));
            whole.runs += shard.runs.saturating_sub(1);
            whole.complete &= shard.complete;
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
        fn key(it: &Outcome) -> impl PartialEq {
            (&it.lines, &it.error_lines, it.failed, &it.ending)
        }
        let Some(known) = self.outcomes.iter_mut().find(|known| key(known) == key(&outcome)) else {
            return self.outcomes.push(outcome);
        };
        known.runs += outcome.runs;
        let worth = |it: &Outcome| (it.race.is_none(), it.schedule.departures());
        if !known.schedule.is_default() && worth(&outcome) < worth(known) {
            *known = Outcome { runs: known.runs, ..outcome };
        }
    }
}

/// `shards` are sorted by their numbers.
fn check_that_all_are_there(shards: &[Report]) -> Result<(), String> {
    let Some((_, count)) = shards.first().and_then(|first| first.shard) else {
        return Err("a report is not that of a shard".to_owned());
    };
    let usual = |shard: &Report| shard.outcomes.first().map(|outcome| outcome.schedule.clone());
    if shards
        .iter()
        .any(|shard| usual(shard) != usual(&shards[0]) || shard.shard.is_none_or(|(_, own)| own != count))
    {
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
