//! Writes the typed cells of spreadsheets, Parquet and JSON as people see them.

use std::fmt::Write;

use jiff::civil::{DateTime, Time};

/// Every whole number up to here is exact in an `f64`.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

/// Writes a number in the fewest digits that tell it, and a whole one without `.0`. NaN is blank.
pub fn write_number(number: impl zmij::Float + Into<f64>, cell: &mut String) {
    let value: f64 = number.into();
    if value.fract() == 0.0 && value.abs() <= LARGEST_EXACT {
        write_integer(value as i64, cell);
    } else if !value.is_nan() {
        cell.push_str(zmij::Buffer::new().format(number));
    }
}

pub fn write_integer(number: impl itoa::Integer, cell: &mut String) {
    cell.push_str(itoa::Buffer::new().format(number));
}

/// Parts the values of a list with a space, or after a digit with two, since `1 234` would be read as one number.
pub fn write_separator(cell: &mut String) {
    let follows_digit = cell.ends_with(|last: char| last.is_ascii_digit());
    cell.push_str(if follows_digit { "  " } else { " " });
}

/// Writes `2024-03-01 09:30:00`, or only the date at midnight.
pub fn write_date_time(moment: DateTime, cell: &mut String) {
    // Writing to a string cannot fail.
    let _ = if moment.time() == Time::midnight() {
        write!(cell, "{}", moment.date())
    } else {
        write!(cell, "{} {}", moment.date(), moment.time())
    };
}

/// Writes a time of day or a length of time, such as `09:30:00` or `36:00:00`.
pub fn write_clock(seconds: i64, cell: &mut String) {
    let sign = if seconds < 0 { "-" } else { "" };
    let seconds = seconds.unsigned_abs();
    let _ = write!(
        cell,
        "{sign}{:02}:{:02}:{:02}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    );
}
