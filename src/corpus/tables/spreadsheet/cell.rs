//! A spreadsheet's cell as text.

use calamine::{DataRef, ExcelDateTime};
use jiff::SignedDuration;
use jiff::civil::DateTime;

use crate::corpus::tables::display;

const SECONDS_IN_DAY: f64 = 86_400.0;

/// Writes a cell as its program shows it, but with dates in ISO form. An error such as `#N/A` is blank.
pub fn write(value: &DataRef, cell: &mut String) {
    match value {
        DataRef::SharedString(text) => cell.push_str(text),
        DataRef::String(text) => cell.push_str(text),
        DataRef::Int(number) => display::write_integer(*number, cell),
        DataRef::Float(number) => display::write_number(as_shown(*number), cell),
        DataRef::Bool(true) => cell.push_str("TRUE"),
        DataRef::Bool(false) => cell.push_str("FALSE"),
        DataRef::DateTime(moment) => write_serial_date(moment, cell),
        DataRef::DateTimeIso(text) => match text.parse() {
            Ok(moment) => display::write_date_time(moment, cell),
            Err(_) => cell.push_str(text),
        },
        DataRef::DurationIso(text) => match text.parse::<SignedDuration>() {
            Ok(duration) => display::write_clock(duration.as_secs(), cell),
            Err(_) => cell.push_str(text),
        },
        DataRef::Error(_) | DataRef::Empty => {}
    }
}

/// Spreadsheets show 15 digits, so that 0.1 + 0.2 is 0.3.
fn as_shown(number: f64) -> f64 {
    // A number that is written in 16 characters has no more digits than that.
    if number.fract() == 0.0 || zmij::Buffer::new().format(number).len() <= 16 {
        return number;
    }
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// A date is stored as a number of days, and a time as a part of a day.
fn write_serial_date(moment: &ExcelDateTime, cell: &mut String) {
    /// The serial number of the year 10000, where dates end.
    const END_OF_DATES: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if moment.is_duration() || (0.0..1.0).contains(&days) {
        return display::write_clock((days * SECONDS_IN_DAY).round() as i64, cell);
    }
    let date_time = (0.0..END_OF_DATES)
        .contains(&days)
        .then(|| to_nearest_second(moment));
    match date_time.flatten() {
        Some(date_time) => display::write_date_time(date_time, cell),
        None => display::write_number(days, cell),
    }
}

fn to_nearest_second(moment: &ExcelDateTime) -> Option<DateTime> {
    let (year, month, day, hour, minute, second, millisecond) = moment.to_ymd_hms_milli();
    let date = jiff::civil::Date::new(year.try_into().ok()?, month as i8, day as i8).ok()?;
    let seconds = 3600 * i64::from(hour) + 60 * i64::from(minute) + i64::from(second);
    let rounded = SignedDuration::from_secs(seconds + i64::from(millisecond >= 500));
    DateTime::from(date).checked_add(rounded).ok()
}
