//! A spreadsheet's cell as text.

use calamine::{DataRef, ExcelDateTime, Style};
use jiff::SignedDuration;
use jiff::civil::DateTime;

use crate::input::tables::display;

const SECONDS_IN_DAY: f64 = 86_400.0;
/// Excel allows no longer format.
const WIDEST_PADDING: usize = 255;

/// The part of a cell's format that changes what a number means. Rounding and currency signs do not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum NumberFormat {
    #[default]
    Plain,
    /// 0.4 is shown as `40%`.
    Percent,
    /// 7 is shown as `00007`, as ids and postcodes are.
    Padded { digits: usize },
}

impl NumberFormat {
    pub fn of(style: &Style) -> Self {
        let format = style.number_format.as_ref();
        format.map_or(Self::Plain, |format| Self::from_code(&format.format_code))
    }

    fn from_code(code: &str) -> Self {
        // A sign in quotes, or after one of these characters, is only text or spacing.
        let is_percent = |unquoted: &str| {
            let mut signs = unquoted.match_indices('%');
            signs.any(|(at, _)| !unquoted[..at].ends_with(['\\', '_', '*']))
        };
        if code.split('"').step_by(2).any(is_percent) {
            Self::Percent
        } else if (2..=WIDEST_PADDING).contains(&code.len())
            && code.bytes().all(|byte| byte == b'0')
        {
            Self::Padded { digits: code.len() }
        } else {
            Self::Plain
        }
    }

    fn write(self, number: f64, cell: &mut String) {
        match self {
            Self::Percent => {
                display::write_number(as_shown(100.0 * number), cell);
                cell.push('%');
            }
            Self::Padded { digits } if number >= 0.0 && number.fract() == 0.0 => {
                let mut written = String::new();
                display::write_number(number, &mut written);
                cell.push_str(&format!("{written:0>digits$}"));
            }
            _ => display::write_number(as_shown(number), cell),
        }
    }
}

/// Writes a cell as its program shows it, but with dates in ISO form. An error such as `#N/A` is blank.
pub fn write(value: &DataRef, format: NumberFormat, cell: &mut String) {
    match value {
        DataRef::SharedString(text) => cell.push_str(text),
        DataRef::String(text) => cell.push_str(text),
        DataRef::Int(number) => display::write_integer(*number, cell),
        DataRef::Float(number) => format.write(*number, cell),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_percent_sign_or_padding_changes_a_number() {
        for (code, number, shown) in [
            ("0%", 0.07, "7%"),
            ("0.0%;[Red]-0.0%", -0.1234, "-12.34%"),
            (r#"0"%""#, 40.0, "40"),
            (r"0\%", 40.0, "40"),
            ("0.0_%", 40.0, "40"),
            ("00000", 7.0, "00007"),
            ("00", 123.0, "123"),
            ("000", 1.5, "1.5"),
            ("#,##0.00", 1234.567, "1234.567"),
        ] {
            let mut cell = String::new();
            NumberFormat::from_code(code).write(number, &mut cell);
            assert_eq!(cell, shown, "{code}");
        }
    }
}
