//! How many runs the search needs.

use std::collections::BTreeSet;

use tickscope_core::{Coverage, TaskSource};

use crate::model::{Node, Setting};
use crate::oracle::tuples;

fn requests(count: usize, is_relayed: bool) -> Vec<Node> {
    vec![Node { is_relayed, ..Node::new(TaskSource::Network, 20, 400) }; count]
}

#[test]
fn the_triples_of_40_requests_take_under_100_runs() {
    let searched = Setting::default().search(&requests(40, false), Coverage::Triples);
    assert_eq!(tuples(&searched.orders(), 3).len(), 40 * 39 * 38);
    assert!(searched.runs.len() <= 100, "{}", searched.runs.len());
}

#[test]
fn the_triples_of_12_requests_with_bodies_take_under_200_runs() {
    for reduces in [true, false] {
        let searched =
            Setting { reduces, ..Setting::default() }.search(&requests(12, true), Coverage::Triples);
        assert_eq!(
            (searched.coverage, tuples(&searched.orders(), 3).len()),
            (Coverage::Triples, 12 * 11 * 10)
        );
        assert!(searched.runs.len() <= 200, "{} {reduces}", searched.runs.len());
    }
}

#[test]
fn headers_that_only_lead_to_a_body_add_few_orders() {
    let searched = Setting::default().search(&requests(5, true), Coverage::Complete);
    assert_eq!((searched.coverage, searched.orders().len()), (Coverage::Complete, 120));
    assert!(searched.runs.len() <= 150, "{}", searched.runs.len());
}

#[test]
fn shards_split_the_search_and_together_cover_it() {
    for (count, orders) in [(3, 6), (4, 24), (6, 720)] {
        let search = |index| {
            Setting { shard: Some((index, 3)), ..Setting::default() }
                .search(&requests(count, false), Coverage::Complete)
        };
        let shares = [0, 1, 2].map(search);
        let runs = shares.each_ref().map(|share| share.runs.len());
        assert!(shares.iter().all(|share| share.coverage == Coverage::Complete));
        assert!(
            runs.iter().sum::<usize>() <= orders + 2 + orders / 10
                && runs.iter().all(|runs| *runs <= orders * 2 / 3),
            "{runs:?}"
        );
        assert_eq!(shares.iter().flat_map(|share| share.orders()).collect::<BTreeSet<_>>().len(), orders);
    }
}

#[test]
fn shards_together_cover_the_triples_that_each_claims() {
    let search = |index| {
        Setting { shard: Some((index, 4)), ..Setting::default() }
            .search(&requests(10, false), Coverage::Triples)
    };
    assert_eq!(tuples(&(0..4).flat_map(|index| search(index).orders()).collect(), 3).len(), 10 * 9 * 8);
}
