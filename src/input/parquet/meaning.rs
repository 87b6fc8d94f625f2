//! What a column's stored values stand for, and how they read as text.
//!
//! The crate's `arrow` feature knows these types too, but adds 130 CPU seconds to a release build
//! of about 300.

use std::fmt::Write;

use chrono::{DateTime, NaiveDate, NaiveTime};
use half::f16;
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::schema::types::ColumnDescriptor;

use crate::input::text::unicode::decode;

const MILLI: i64 = 1000;
const MICRO: i64 = 1_000_000;
const NANO: i64 = 1_000_000_000;
/// The Julian day of 1970-01-01.
const JULIAN_EPOCH: i64 = 2_440_588;
/// No writer's decimals are wider, in bytes or in places.
const WIDEST_DECIMAL: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Text,
    Binary,
    Uuid,
    Boolean,
    Signed,
    Unsigned,
    Float,
    /// Stored as an integer, or else as big-endian bytes.
    Decimal {
        places: usize,
        is_integer: bool,
    },
    Date,
    Time {
        per_second: i64,
    },
    Timestamp {
        per_second: i64,
        is_utc: bool,
    },
    /// The nanosecond of a Julian day, as Spark and Impala write it.
    JulianTimestamp,
}

impl Meaning {
    /// Old files have only converted types, and some newer types have no converted one.
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType::*;
        let physical = column.physical_type();
        let is_integer = matches!(physical, Type::INT32 | Type::INT64);
        match (column.logical_type_ref(), column.converted_type(), physical) {
            (Some(LogicalType::Timestamp(it)), ..) => {
                Self::Timestamp { per_second: ticks(&it.unit), is_utc: it.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Time(it)), ..) => Self::Time { per_second: ticks(&it.unit) },
            (Some(LogicalType::Uuid), ..) => Self::Uuid,
            (Some(LogicalType::Float16), ..) | (.., Type::FLOAT | Type::DOUBLE) => Self::Float,
            (_, UTF8 | ENUM | JSON, _) => Self::Text,
            (_, UINT_8 | UINT_16 | UINT_32 | UINT_64, _) => Self::Unsigned,
            (_, DECIMAL, _) => Self::Decimal { places: column.type_scale() as usize, is_integer },
            (_, DATE, _) => Self::Date,
            (_, TIME_MILLIS, _) => Self::Time { per_second: MILLI },
            (_, TIME_MICROS, _) => Self::Time { per_second: MICRO },
            (_, TIMESTAMP_MILLIS, _) => Self::Timestamp { per_second: MILLI, is_utc: true },
            (_, TIMESTAMP_MICROS, _) => Self::Timestamp { per_second: MICRO, is_utc: true },
            (.., Type::BOOLEAN) => Self::Boolean,
            (.., Type::INT32 | Type::INT64) => Self::Signed,
            (.., Type::INT96) => Self::JulianTimestamp,
            (.., Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY) => Self::Binary,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Signed | Self::Unsigned)
    }

    pub fn is_bytes(self) -> bool {
        matches!(self, Self::Text | Self::Binary)
    }

    /// Appends the text of `value`, and tells whether that is a number or a truth value in JSON.
    pub fn show(self, value: &[u8], text: &mut String) -> bool {
        self.try_show(value, text).unwrap_or_else(|| {
            text.push_str("0x");
            push_hex(value, text);
            false
        })
    }

    /// Appends nothing and returns `None` for a value that has no better form than its bytes.
    fn try_show(self, value: &[u8], text: &mut String) -> Option<bool> {
        let number = signed(value);
        let (written, is_literal) = match self {
            Self::Text => (text.write_str(&decode(value)), false),
            Self::Binary => (text.write_str(printable(value)?), false),
            Self::Uuid => (text.write_str(&uuid(value.try_into().ok()?)), false),
            Self::Boolean => (write!(text, "{}", value != [0]), true),
            Self::Signed => (write!(text, "{number}"), true),
            Self::Unsigned if value.len() == 4 => (write!(text, "{}", number as u32), true),
            Self::Unsigned => (write!(text, "{}", number as u64), true),
            Self::Float if value.len() == 8 => {
                let number = f64::from_bits(number as u64);
                (write!(text, "{number:?}"), number.is_finite())
            }
            Self::Float => {
                let half = value.try_into().map(|bytes| f16::from_le_bytes(bytes).to_f32());
                let number = half.unwrap_or(f32::from_bits(number as u32));
                (write!(text, "{number:?}"), number.is_finite())
            }
            Self::Decimal { places, .. } if places.max(value.len()) > WIDEST_DECIMAL => {
                return None;
            }
            Self::Decimal { places, is_integer } => {
                let units =
                    if is_integer { number.into() } else { BigInt::from_signed_bytes_be(value) };
                (text.write_str(&decimal(&units, places)), true)
            }
            _ => match self.moment(value) {
                Some(moment) => (text.write_str(&moment), false),
                None if self == Self::JulianTimestamp => return None,
                None => (write!(text, "{number}"), true),
            },
        };
        written.ok().map(|()| is_literal)
    }

    /// A date or a time as in ISO 8601, unless it is beyond the calendar.
    fn moment(self, value: &[u8]) -> Option<String> {
        let split = |ticks: i64, per_second: i64| {
            let nanoseconds = ticks.rem_euclid(per_second) * (NANO / per_second);
            (ticks.div_euclid(per_second), nanoseconds as u32)
        };
        let timestamp = |(seconds, nanoseconds), zone: &str| {
            Some(format!("{:?}{zone}", DateTime::from_timestamp(seconds, nanoseconds)?.naive_utc()))
        };
        match self {
            Self::Date => Some(NaiveDate::from_epoch_days(signed(value) as i32)?.to_string()),
            Self::Time { per_second } => {
                let (seconds, nanoseconds) = split(signed(value), per_second);
                let seconds = seconds.try_into().ok()?;
                Some(
                    NaiveTime::from_num_seconds_from_midnight_opt(seconds, nanoseconds)?
                        .to_string(),
                )
            }
            Self::Timestamp { per_second, is_utc } => {
                timestamp(split(signed(value), per_second), if is_utc { "Z" } else { "" })
            }
            Self::JulianTimestamp => {
                let [low, high, day] = [0, 4, 8].map(|at| value.get(at..at + 4).map_or(0, signed));
                let (seconds, nanoseconds) = split(high << 32 | i64::from(low as u32), NANO);
                timestamp(((day - JULIAN_EPOCH) * 86_400 + seconds, nanoseconds), "")
            }
            _ => None,
        }
    }
}

/// The integer in four or eight bytes. Any other length gives 0.
#[inline]
pub fn signed(value: &[u8]) -> i64 {
    let narrow = value.try_into().map(i32::from_ne_bytes).map(i64::from);
    narrow.or_else(|_| value.try_into().map(i64::from_ne_bytes)).unwrap_or(0)
}

fn ticks(unit: &TimeUnit) -> i64 {
    match unit {
        TimeUnit::MILLIS => MILLI,
        TimeUnit::MICROS => MICRO,
        TimeUnit::NANOS => NANO,
    }
}

/// Some writers do not mark their strings as such.
fn printable(value: &[u8]) -> Option<&str> {
    let is_odd = |symbol: char| symbol.is_control() && !symbol.is_ascii_whitespace();
    str::from_utf8(value).ok().filter(|text| !text.contains(is_odd))
}

fn push_hex(bytes: &[u8], text: &mut String) {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    text.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
}

fn uuid(bytes: &[u8; 16]) -> String {
    let mut text = String::new();
    push_hex(bytes, &mut text);
    for at in [20, 16, 12, 8] {
        text.insert(at, '-');
    }
    text
}

fn decimal(units: &BigInt, places: usize) -> String {
    let sign = if *units < BigInt::ZERO { "-" } else { "" };
    let digits = format!("{:01$}", units.magnitude(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" })
}
