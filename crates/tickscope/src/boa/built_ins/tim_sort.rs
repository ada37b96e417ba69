//! TimSort with V8's comparisons, in V8's order up to 63 items. Longer lists are merged without galloping, which only
//! a comparator that counts its calls, or contradicts itself, can tell.

/// Shorter lists are one run.
const LEAST_MERGED: usize = 64;

pub(super) fn tim_sort<T: Clone, E>(
    items: &mut [T],
    mut is_less: impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<(), E> {
    let least_run = least_run(items.len());
    let mut bounds = vec![0];
    let mut start = 0;
    while start < items.len() {
        let rest = &mut items[start..];
        let natural = make_ascending_run(rest, &mut is_less)?;
        let length = natural.max(least_run.min(rest.len()));
        insert_each(&mut rest[..length], natural, &mut is_less)?;
        start += length;
        bounds.push(start);
    }
    merge_runs(items, &bounds, &mut is_less)
}

fn least_run(mut length: usize) -> usize {
    let mut remainder = 0;
    while length >= LEAST_MERGED {
        remainder |= length & 1;
        length >>= 1;
    }
    length + remainder
}

/// The length of the run at the start, which is reversed if it descends.
fn make_ascending_run<T, E>(
    items: &mut [T],
    is_less: &mut impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<usize, E> {
    if items.len() < 2 {
        return Ok(items.len());
    }
    let descends = is_less(&items[1], &items[0])?;
    let mut length = 2;
    while length < items.len() && is_less(&items[length], &items[length - 1])? == descends {
        length += 1;
    }
    if descends {
        items[..length].reverse();
    }
    Ok(length)
}

/// Binary insertion of all but the first `sorted` items.
fn insert_each<T, E>(
    items: &mut [T],
    sorted: usize,
    is_less: &mut impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<(), E> {
    for next in sorted..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            if is_less(&items[next], &items[middle])? { high = middle } else { low = middle + 1 }
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}

/// Merges the runs that lie between `bounds`.
fn merge_runs<T: Clone, E>(
    items: &mut [T],
    bounds: &[usize],
    is_less: &mut impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<(), E> {
    let [start, _, .., end] = *bounds else { return Ok(()) };
    let half = bounds.len() / 2;
    merge_runs(items, &bounds[..=half], is_less)?;
    merge_runs(items, &bounds[half..], is_less)?;
    let (mut free, mut right) = (start, bounds[half]);
    let first_run = items[start..right].to_vec();
    for left in first_run {
        while right < end && is_less(&items[right], &left)? {
            items.swap(free, right);
            (free, right) = (free + 1, right + 1);
        }
        items[free] = left;
        free += 1;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::tim_sort;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn is_a_stable_sort(keys in prop::collection::vec(0..20_u8, 0..400)) {
            let mut items = Vec::from_iter(keys.into_iter().zip(0..));
            let mut expected = items.clone();
            expected.sort_by_key(|(key, _)| *key);
            tim_sort(&mut items, |a: &(u8, u32), b| Ok::<_, ()>(a.0 < b.0)).unwrap();
            prop_assert_eq!(items, expected);
        }

        #[test]
        fn loses_nothing_to_a_random_comparator(length in 0..400_u32, seed: u64) {
            let (mut items, mut random) = (Vec::from_iter(0..length), fastrand::Rng::with_seed(seed));
            tim_sort(&mut items, |_, _| Ok::<_, ()>(random.bool())).unwrap();
            items.sort_unstable();
            prop_assert_eq!(items, Vec::from_iter(0..length));
        }
    }
}
