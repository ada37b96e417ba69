//! Which printed lines keep their place in every outcome.

use std::collections::HashMap;

/// What other outcomes do to a line of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Luck {
    Guaranteed,
    /// With the line of this index, in this outcome.
    Swaps {
        line: usize,
        outcome: usize,
    },
    Missing {
        outcome: usize,
    },
}

/// Tells equal lines apart by how many came before.
fn numbered(lines: &[String]) -> impl Iterator<Item = (&str, usize)> {
    let mut seen = HashMap::new();
    lines
        .iter()
        .map(move |line| (line.as_str(), *seen.entry(line).and_modify(|count| *count += 1).or_insert(0)))
}

/// The luck of each line of `first`. An `outcome` is an index into `others`.
pub(super) fn of_lines<'a>(first: &[String], others: impl Iterator<Item = &'a [String]>) -> Vec<Luck> {
    let mut luck = vec![Luck::Guaranteed; first.len()];
    for (outcome, other) in others.enumerate() {
        let places: HashMap<_, _> = numbered(other).zip(0_usize..).collect();
        let places: Vec<_> = numbered(first).map(|line| places.get(&line).copied()).collect();
        let mut mark = |index: usize, found| {
            if luck[index] == Luck::Guaranteed {
                luck[index] = found;
            }
        };
        let present =
            || places.iter().enumerate().filter_map(|(index, place)| Some((place.as_ref()?, index)));
        let mut latest_above = None;
        for (place, index) in present() {
            latest_above = latest_above.max(Some((place, index)));
            latest_above
                .filter(|it| it.1 != index)
                .inspect(|&(_, line)| mark(index, Luck::Swaps { line, outcome }));
        }
        let mut earliest_below = None;
        for (place, index) in present().rev() {
            let (_, line) =
                *earliest_below.insert((place, index).min(earliest_below.unwrap_or((place, index))));
            if line != index {
                mark(index, Luck::Swaps { line, outcome });
            }
        }
        (0..first.len())
            .filter(|index| places[*index].is_none())
            .for_each(|it| mark(it, Luck::Missing { outcome }));
    }
    luck
}

#[cfg(test)]
mod tests {
    use super::Luck::{Guaranteed, Missing, Swaps};

    #[test]
    fn only_lines_that_move_or_vanish_are_lucky() {
        let lines = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let others = [lines("x b a x c"), lines("x a b x")];
        assert_eq!(
            super::of_lines(&lines("x a b x c"), others.iter().map(Vec::as_slice)),
            [
                Guaranteed,
                Swaps { line: 2, outcome: 0 },
                Swaps { line: 1, outcome: 0 },
                Guaranteed,
                Missing { outcome: 1 }
            ]
        );
    }
}
