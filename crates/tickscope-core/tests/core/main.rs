//! Seeded property tests of the loop and the search, on models of programs.

mod agents;
mod libuv;
mod model;
mod oracle;
mod order;
mod parsers;
mod scale;
mod search;
mod slow;
mod timers;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
