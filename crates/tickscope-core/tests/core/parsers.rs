//! Schedule tokens and ranges, fuzzed.

use proptest::prelude::*;
use proptest::sample::select;
use tickscope_core::{DelayRange, Schedule, ScheduleError};

fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece =
        prop_oneof![6 => select(pieces).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..9).prop_map(|pieces| pieces.concat())
}

const NUMBERS: &[&str] =
    &["0", "1", "7", "320", "0.0004", "1e10", "1e400", "-0", "-1", "NaN", "inf", "4294967296", ""];

proptest! {
    #![proptest_config(crate::seeded(5000))]

    #[test]
    fn a_token_that_parses_prints_back_the_same(
        start in select(&["v1:9c2e41", "v1:+c2e41", "v1:", "v2:000000", "v", "v1:九c2e"][..]),
        parts in prop::collection::vec((select(&[":d", ":t", ":d.k", ":t.", ":j", ":s", ":o", "", ":é"][..]), select(NUMBERS), select(NUMBERS)), 0..3),
        rest in prop_oneof![3 => Just(String::new()), 1 => soup(&[":", "=", "d", "1", "."])],
    ) {
        let parts = parts.iter().map(|(key, index, value)| format!("{key}{index}={value}"));
        if let Ok(schedule) = [start.to_owned()].into_iter().chain(parts).chain([rest]).collect::<String>().parse::<Schedule>() {
            prop_assert_eq!(schedule.to_string().parse(), Ok(schedule));
        }
    }

    #[test]
    fn a_range_that_parses_is_in_order(
        text in soup(&["..", "..", "1ms", "20ms", "5", "0", "s", "ms", "1.5s", " ", "-", "9999999999years", "18446744073709551615s"]),
    ) {
        if let Ok(range) = text.parse::<DelayRange>() {
            prop_assert!(range.low() <= range.middle() && range.middle() <= range.high());
        }
    }
}

#[test]
fn a_bad_token_says_what_is_wrong() {
    let error = |token: &str| token.parse::<Schedule>().unwrap_err();
    assert_eq!(error("v3:9c2e41"), ScheduleError::Version(3));
    assert_eq!(error("v1:9c2e41:d1=3:d1=4"), ScheduleError::Malformed("d1=4".into()));
    assert_eq!(error("v1:9c2e"), ScheduleError::Malformed("v1:9c2e".into()));
}
