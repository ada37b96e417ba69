//! What the numbers that were read in a date mean.

#[derive(Default)]
pub(super) struct Fields {
    /// The day's numbers are year, month and day, and the year has all its digits.
    pub(super) is_standard: bool,
    pub(super) named_month: Option<i64>,
    /// Hours, minutes, seconds and milliseconds, as far as they are known.
    pub(super) time: Vec<i64>,
    pub(super) half_of_day: Option<i64>,
    /// The sign, the hours and the minutes.
    pub(super) zone: Option<(i64, i64, Option<i64>)>,
}

impl Fields {
    pub(super) fn end_time(&mut self, last: &[i64]) {
        self.time.extend(last);
        self.time.resize(4, 0);
    }

    /// Days since 1970. A number that is left out is 1, so a date with no year is in 2001.
    pub(super) fn days(&self, numbers: &[i64]) -> Option<i64> {
        let number = |index: usize| numbers.get(index).copied().unwrap_or(1);
        let starts_with_year = self.is_standard || !(1..=31).contains(numbers.first()?);
        let (year, month, day) = match (self.named_month, starts_with_year) {
            (None, true) => (number(0), number(1), number(2)),
            (None, false) => (number(2), number(0), number(1)),
            (Some(month), true) => (number(0), month, number(1)),
            (Some(month), false) => (number(1), month, number(0)),
        };
        let year = match year {
            0..50 if !self.is_standard => year + 2000,
            50..100 if !self.is_standard => year + 1900,
            _ => year,
        };
        let is_valid = year.abs() <= 1_000_000 && (1..=12).contains(&month) && (1..=31).contains(&day);
        is_valid.then(|| days_from_civil(year, month, day))
    }

    /// In milliseconds.
    pub(super) fn time_of_day(&self) -> Option<i64> {
        let [hour, minute, second, fraction] =
            std::array::from_fn(|at| self.time.get(at).copied().unwrap_or(0));
        let hour = match self.half_of_day {
            Some(hours) => (hour <= 12).then_some(hour % 12 + hours)?,
            None => hour,
        };
        let time = ((hour * 60 + minute) * 60 + second) * 1000 + fraction;
        (minute < 60 && second < 60 && fraction < 1000 && time <= 86_400_000).then_some(time)
    }

    pub(super) fn zone_minutes(&self) -> i64 {
        self.zone.map_or(0, |(sign, hours, minutes)| sign * (hours * 60 + minutes.unwrap_or(0)))
    }
}

/// Counts in years that begin with March, so that a leap day is a year's last.
fn days_from_civil(year: i64, month: i64, day: i64) -> i64 {
    const DAYS_TO_1970: i64 = 719_468;
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 1 - DAYS_TO_1970
}
