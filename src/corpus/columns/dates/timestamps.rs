//! Timestamps: numbers that stand for dates, as Unix times and Excel's serial days do.

use std::ops::Range;

use jiff::tz::Offset;

use super::DateTime;

/// From 1927 to 2119. Smaller numbers are more likely to be years or counts.
const SERIAL_DAYS: Range<f64> = 1e4..8e4;
/// The serial day of 1 January 1970.
const UNIX_EPOCH_IN_DAYS: f64 = 25_569.0;
const SECONDS_IN_DAY: f64 = 86_400.0;
/// From 1973 to 2286. The range is narrow enough for a number's size to tell its unit.
const UNIX_SECONDS: Range<f64> = 1e8..1e10;
/// Seconds, milliseconds, microseconds and nanoseconds.
const UNITS_PER_SECOND: [f64; 4] = [1.0, 1e3, 1e6, 1e9];

/// A number, read as a date.
#[derive(Clone, Copy, Debug)]
pub struct Timestamp {
    pub moment: DateTime,
    /// The kind of number, for a message.
    pub kind: &'static str,
}

impl Timestamp {
    /// Reads a number whose size is that of a serial day or a Unix time.
    pub fn of(number: f64) -> Option<Self> {
        let (seconds, kind) = if SERIAL_DAYS.contains(&number) {
            let seconds = (number - UNIX_EPOCH_IN_DAYS) * SECONDS_IN_DAY;
            (seconds.round(), "Excel's serial day")
        } else {
            let mut readings = UNITS_PER_SECOND.iter().map(|units| number / units);
            let seconds = readings.find(|seconds| UNIX_SECONDS.contains(seconds))?;
            (seconds.floor(), "a Unix time in UTC")
        };
        let timestamp = jiff::Timestamp::from_second(seconds as i64).ok()?;
        let moment = Offset::UTC.to_datetime(timestamp).into();
        Some(Self { moment, kind })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_of_a_number_tells_its_unit() {
        let iso = |number| Timestamp::of(number).map(|read| read.moment.to_string());
        // A billion seconds of Unix time had passed on 9 September 2001, and Excel's day 36,526 began the year 2000.
        for billion_seconds in [1e9, 1e12, 1e15, 1e18] {
            assert_eq!(iso(billion_seconds).unwrap(), "2001-09-09 01:46:40");
        }
        assert_eq!(iso(36_526.75).unwrap(), "2000-01-01 18:00:00");
        for other in [0.0, 5.0, 2024.0, 202_403.0, -1e9, 1e300] {
            assert_eq!(iso(other), None, "{other}");
        }
    }
}
