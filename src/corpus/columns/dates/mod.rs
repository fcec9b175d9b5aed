//! Dates: the type, and the parsers for written dates, timestamps and strptime patterns.
//!
//! A time is taken as it is written, whatever its zone, so that a document falls on the day that its author saw.

mod format;
mod timestamps;
mod written;

use std::cmp::Ordering;
use std::fmt;

use jiff::civil::{self, Date, Time};

pub use format::{DateFormat, DateOrder, DatePattern};
pub use timestamps::Timestamp;
pub use written::{WrittenDate, is_date_or_time};

/// A year, a month, a day or a second, according to how much was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DateTime {
    pub year: i16,
    pub month: Option<i8>,
    pub day: Option<i8>,
    pub time: Option<Time>,
}

impl DateTime {
    /// The whole of a year.
    pub fn of_year(year: i16) -> Self {
        Self {
            year,
            ..Self::default()
        }
    }

    fn new(year: u32, month: u32, day: Option<u32>, time: Option<Time>) -> Option<Self> {
        let year = year.try_into().ok()?;
        let month = month.try_into().ok()?;
        let date = Date::new(year, month, day.unwrap_or(1).try_into().ok()?).ok()?;
        Some(Self {
            year,
            month: Some(month),
            day: day.map(|_| date.day()),
            time,
        })
    }

    /// Whether this starts before, within or after a period. All of 1 March 2024 is within `2024-03`.
    pub fn compare_with_period(self, period: Self) -> Ordering {
        let start = Self {
            year: self.year,
            month: period.month.map(|_| self.month.unwrap_or(1)),
            day: period.day.map(|_| self.day.unwrap_or(1)),
            time: period.time.map(|_| self.time.unwrap_or(Time::midnight())),
        };
        start.cmp(&period)
    }

    /// The year, with the share of it that has passed.
    pub fn fractional_year(self) -> f64 {
        let Ok(date) = Date::new(self.year, self.month.unwrap_or(1), self.day.unwrap_or(1)) else {
            return self.year.into();
        };
        let time = self.time.unwrap_or(Time::midnight());
        let minutes = f64::from(time.hour()) * 60.0 + f64::from(time.minute());
        let days = f64::from(date.day_of_year() - 1) + minutes / (24.0 * 60.0);
        f64::from(self.year) + days / f64::from(date.days_in_year())
    }
}

impl fmt::Display for DateTime {
    /// Writes as much of ISO's form as is known.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:04}", self.year)?;
        for part in [self.month, self.day].into_iter().flatten() {
            write!(formatter, "-{part:02}")?;
        }
        match self.time {
            Some(time) => write!(formatter, " {time}"),
            None => Ok(()),
        }
    }
}

impl From<civil::DateTime> for DateTime {
    /// Leaves out any fraction of a second.
    fn from(moment: civil::DateTime) -> Self {
        Self {
            year: moment.year(),
            month: Some(moment.month()),
            day: Some(moment.day()),
            time: Time::new(moment.hour(), moment.minute(), moment.second(), 0).ok(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_a_leap_year_has_passed_on_the_second_of_july() {
        let moment = DateTime::new(2024, 7, Some(2), None).unwrap();
        assert_eq!(moment.fractional_year(), 2024.5);
    }
}
