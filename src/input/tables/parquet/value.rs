//! A Parquet value as text.

use std::fmt::Write;

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::schema::types::ColumnDescriptor;

use crate::input::tables::display;

const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
/// An `i128` has no more digits than this, so a greater scale is not a real one.
const MOST_DECIMALS: i32 = 38;

/// What the stored integers or bytes of a column stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// An integer is itself, and bytes are text.
    Plain,
    Unsigned,
    /// With so many decimal places.
    Decimal(usize),
    Date,
    /// Both count in ticks, of which a second has so many.
    Time(i64),
    Timestamp(i64),
    Uuid,
    /// Something that has no text, such as a half-precision number or a shape.
    Opaque,
}

impl Meaning {
    pub fn of(column: &ColumnDescriptor) -> Self {
        let ticks = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => 1_000_000_000,
        };
        match column.logical_type_ref() {
            Some(LogicalType::Time(time)) => return Self::Time(ticks(&time.unit)),
            Some(LogicalType::Timestamp(time)) => return Self::Timestamp(ticks(&time.unit)),
            Some(LogicalType::Uuid) => return Self::Uuid,
            Some(LogicalType::Float16) => return Self::Opaque,
            _ => {}
        }
        // Older writers give only this, and the library derives it for the newer ones.
        match column.converted_type() {
            ConvertedType::UINT_8
            | ConvertedType::UINT_16
            | ConvertedType::UINT_32
            | ConvertedType::UINT_64 => Self::Unsigned,
            ConvertedType::DECIMAL => {
                Self::Decimal(column.type_scale().clamp(0, MOST_DECIMALS) as usize)
            }
            ConvertedType::DATE => Self::Date,
            ConvertedType::TIME_MILLIS => Self::Time(ticks(&TimeUnit::MILLIS)),
            ConvertedType::TIME_MICROS => Self::Time(ticks(&TimeUnit::MICROS)),
            ConvertedType::TIMESTAMP_MILLIS => Self::Timestamp(ticks(&TimeUnit::MILLIS)),
            ConvertedType::TIMESTAMP_MICROS => Self::Timestamp(ticks(&TimeUnit::MICROS)),
            ConvertedType::INTERVAL | ConvertedType::BSON => Self::Opaque,
            _ => Self::Plain,
        }
    }

    pub fn write_i32(self, number: i32, cell: &mut String) {
        match self {
            Self::Unsigned => display::write_integer(number.cast_unsigned(), cell),
            _ => self.write_i64(number.into(), cell),
        }
    }

    pub fn write_i64(self, number: i64, cell: &mut String) {
        const SECONDS_IN_DAY: i64 = 86_400;
        match self {
            Self::Unsigned => display::write_integer(number.cast_unsigned(), cell),
            Self::Decimal(scale) => write_decimal(number.into(), scale, cell),
            Self::Date => write_moment(number.saturating_mul(SECONDS_IN_DAY), 1, cell),
            Self::Time(ticks_per_second) => display::write_clock(number / ticks_per_second, cell),
            Self::Timestamp(ticks_per_second) => write_moment(number, ticks_per_second, cell),
            _ => display::write_integer(number, cell),
        }
    }

    /// Writes bytes, and tells whether they have a text.
    pub fn write_bytes(self, bytes: &[u8], cell: &mut String) -> bool {
        match self {
            Self::Opaque => return false,
            Self::Decimal(scale) => match from_big_endian(bytes) {
                Some(number) => write_decimal(number, scale, cell),
                None => return false,
            },
            Self::Uuid => {
                for (at, byte) in bytes.iter().enumerate() {
                    let hyphen = if [4, 6, 8, 10].contains(&at) { "-" } else { "" };
                    let _ = write!(cell, "{hyphen}{byte:02x}");
                }
            }
            _ => match simdutf8::basic::from_utf8(bytes) {
                Ok(text) => cell.push_str(text),
                Err(_) => return false,
            },
        }
        true
    }
}

/// Writes the moment that is so many ticks after the start of 1970, in UTC.
pub fn write_moment(ticks: i64, ticks_per_second: i64, cell: &mut String) {
    let nanoseconds = ticks % ticks_per_second * (1_000_000_000 / ticks_per_second);
    let since_epoch = SignedDuration::new(ticks / ticks_per_second, nanoseconds as i32);
    match EPOCH.checked_add(since_epoch) {
        Ok(moment) => display::write_date_time(moment, cell),
        Err(_) => display::write_integer(ticks, cell),
    }
}

fn from_big_endian(bytes: &[u8]) -> Option<i128> {
    let (&first, rest) = bytes.split_first()?;
    let mut number = i128::from(first.cast_signed());
    for &byte in rest {
        number = number.checked_mul(256)? + i128::from(byte);
    }
    Some(number)
}

fn write_decimal(unscaled: i128, scale: usize, cell: &mut String) {
    let sign = if unscaled < 0 { "-" } else { "" };
    let digits = format!("{:0width$}", unscaled.unsigned_abs(), width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let point = if scale > 0 { "." } else { "" };
    cell.extend([sign, whole, point, fraction]);
}
