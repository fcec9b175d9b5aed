//! `--dates`: the order of day and month, or a strptime pattern.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::tz::Offset;

use super::DateTime;

/// How the user says that dates are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DateFormat {
    Order(DateOrder),
    Pattern(DatePattern),
}

/// Which comes first in a date such as 01/03/2024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// Day, month, year.
    Dmy,
    /// Month, day, year.
    Mdy,
}

/// A strptime pattern, such as `%d~%m~%Y`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DatePattern(Arc<str>);

impl FromStr for DateFormat {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "dmy" => return Ok(Self::Order(DateOrder::Dmy)),
            "mdy" => return Ok(Self::Order(DateOrder::Mdy)),
            _ => {}
        }
        ensure!(
            text.contains('%'),
            "give dmy, mdy or a strptime pattern such as '%d.%m.%Y'"
        );
        // A pattern that cannot read what it writes would match no cell, and could not say why.
        let sample = strtime::format(text, jiff::Timestamp::UNIX_EPOCH)
            .map_err(|cause| anyhow!("{cause}"))?;
        BrokenDownTime::parse(text, &sample).map_err(|cause| anyhow!("{cause}"))?;
        let pattern = DatePattern::new(text);
        ensure!(
            pattern.parse(&sample).is_some(),
            "the pattern needs a year, and a month if it has a day, as in '%d.%m.%Y'"
        );
        Ok(Self::Pattern(pattern))
    }
}

impl fmt::Display for DateFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Order(DateOrder::Dmy) => "dmy",
            Self::Order(DateOrder::Mdy) => "mdy",
            Self::Pattern(DatePattern(pattern)) => pattern,
        })
    }
}

impl DatePattern {
    pub fn new(pattern: &str) -> Self {
        Self(pattern.into())
    }

    /// Reads a text that matches as a whole.
    pub fn parse(&self, text: &str) -> Option<DateTime> {
        let Self(pattern) = self;
        let fields = BrokenDownTime::parse(&**pattern, text).ok()?;
        if let Some(timestamp) = fields.timestamp() {
            return Some(Offset::UTC.to_datetime(timestamp).into());
        }
        if let Ok(moment) = fields.to_datetime() {
            let moment = DateTime::from(moment);
            return Some(DateTime {
                time: fields.hour().and(moment.time),
                ..moment
            });
        }
        if fields.day().is_some() || fields.day_of_year().is_some() {
            return None;
        }
        Some(DateTime {
            month: fields.month(),
            ..DateTime::of_year(fields.year()?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_reads_as_much_as_it_names() {
        let cases = [
            ("%d~%m~%Y", "17~02~2024", Some("2024-02-17")),
            ("%d~%m~%Y", "30~02~2024", None),
            ("%d~%m~%Y", "17~02~2024 late", None),
            ("%Y%m", "202402", Some("2024-02")),
            ("%Y/%j %Hh%M", "2024/060 09h30", Some("2024-02-29 09:30:00")),
            ("%s", "86400", Some("1970-01-02 00:00:00")),
        ];
        for (pattern, text, iso) in cases {
            assert!(pattern.parse::<DateFormat>().is_ok(), "{pattern}");
            let date = DatePattern::new(pattern).parse(text);
            assert_eq!(date.map(|date| date.to_string()).as_deref(), iso, "{text}");
        }
    }

    #[test]
    fn a_pattern_that_gives_no_date_is_refused() {
        for pattern in ["ymd", "%d.%m", "%Y %d", "%Y %!", "%"] {
            assert!(pattern.parse::<DateFormat>().is_err(), "{pattern}");
        }
    }
}
