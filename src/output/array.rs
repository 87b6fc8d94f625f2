//! One column of some rows, with its type: what Parquet, NumPy and Arrow are made from.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::buffer::Buffer;
use super::formats::json;
use super::plain;
use crate::rows::{Kind, Value};

/// A value for every row. Where there is none, a zero, NaN or empty one holds its place.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Array {
    /// Whether each row has a value.
    pub present: Vec<bool>,
    pub values: Typed,
}

/// The values of an [`Array`].
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Typed {
    Integers(Vec<i64>),
    Decimals(Vec<f64>),
    Booleans(Vec<bool>),
    /// With 0 for a blank.
    Boards(
        #[serde(serialize_with = "save_boards", deserialize_with = "load_boards")] Vec<[u8; 81]>,
    ),
    /// Text, or kept values as they were stored, in the layout of Arrow.
    Bytes {
        /// Where each value starts, and where the last ends.
        offsets: Vec<i64>,
        /// The values, end to end.
        bytes: Buffer,
        is_json: bool,
    },
}

fn save_boards<S: Serializer>(boards: &[[u8; 81]], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bytes(boards.as_flattened())
}

fn load_boards<'a, D: Deserializer<'a>>(saved: D) -> Result<Vec<[u8; 81]>, D::Error> {
    Ok(serde_bytes::ByteBuf::deserialize(saved)?.as_chunks().0.to_vec())
}

impl Array {
    pub fn new(kind: Kind) -> Self {
        let values = match kind {
            Kind::Integer => Typed::Integers(Vec::new()),
            Kind::Decimal => Typed::Decimals(Vec::new()),
            Kind::Boolean => Typed::Booleans(Vec::new()),
            Kind::Board => Typed::Boards(Vec::new()),
            Kind::Text | Kind::Json => Typed::Bytes {
                offsets: vec![0],
                bytes: Buffer::default(),
                is_json: kind == Kind::Json,
            },
        };
        Self { present: Vec::new(), values }
    }

    /// An array of the same kind, with room for as much.
    #[cfg(feature = "parquet")]
    pub(super) fn empty_like(&self) -> Self {
        let (rows, mut like) = (self.present.len(), Self::new(Kind::Text));
        match &self.values {
            Typed::Integers(_) => like.values = Typed::Integers(Vec::with_capacity(rows)),
            Typed::Decimals(_) => like.values = Typed::Decimals(Vec::with_capacity(rows)),
            Typed::Booleans(_) => like.values = Typed::Booleans(Vec::with_capacity(rows)),
            Typed::Boards(_) => like.values = Typed::Boards(Vec::with_capacity(rows)),
            Typed::Bytes { is_json: true, .. } => like = Self::new(Kind::Json),
            Typed::Bytes { .. } => {}
        }
        like
    }

    /// Adds a row, whose value is empty or of the array's kind.
    #[inline(always)]
    pub fn push(&mut self, value: Value<'_>) {
        self.present.push(!matches!(value, Value::Empty));
        match (&mut self.values, value) {
            (Typed::Integers(all), Value::Integer(number)) => all.push(number as i64),
            (Typed::Integers(all), _) => all.push(0),
            (Typed::Decimals(all), Value::Decimal { units, places }) => {
                all.push(units as f64 / 10_u64.pow(places.into()) as f64);
            }
            (Typed::Decimals(all), _) => all.push(f64::NAN),
            (Typed::Booleans(all), _) => all.push(matches!(value, Value::Boolean(true))),
            (Typed::Boards(all), Value::Grid(grid)) => all.push(*grid.values()),
            (Typed::Boards(all), Value::Board(board, _)) => {
                all.push(board.values().try_into().unwrap_or([0; 81]))
            }
            (Typed::Boards(all), _) => all.push([0; 81]),
            (Typed::Bytes { offsets, bytes, is_json }, _) => {
                match value {
                    _ if *is_json => json::write_value(bytes, value),
                    Value::Empty => {}
                    Value::Text(text) | Value::Name(text) => bytes.push(text.as_bytes()),
                    Value::Grid(_) | Value::Spelled(..) | Value::Board(..)
                        if plain::push(bytes, value) => {}
                    Value::Stored(stored) => bytes.push(stored),
                    _ => write!(bytes, "{value}"),
                }
                offsets.push(bytes.len() as i64);
            }
        }
    }

    /// Adds some `rows` of an array of the same kind.
    pub fn extend(&mut self, other: &Self, rows: Range<usize>) {
        self.present.extend_from_slice(&other.present[rows.clone()]);
        match (&mut self.values, &other.values) {
            (Typed::Integers(all), Typed::Integers(more)) => all.extend(&more[rows]),
            (Typed::Decimals(all), Typed::Decimals(more)) => all.extend(&more[rows]),
            (Typed::Booleans(all), Typed::Booleans(more)) => all.extend(&more[rows]),
            (Typed::Boards(all), Typed::Boards(more)) => all.extend(&more[rows]),
            (
                Typed::Bytes { offsets, bytes, .. },
                Typed::Bytes { offsets: more, bytes: more_bytes, .. },
            ) => {
                let (start, end) = (more[rows.start], more[rows.end]);
                let shift = bytes.len() as i64 - start;
                offsets.extend(more[rows.start + 1..=rows.end].iter().map(|at| at + shift));
                bytes.push(&more_bytes.as_bytes()[start as usize..end as usize]);
            }
            _ => unreachable!("the pages of a run come from one writer"),
        }
    }

    /// The bytes of each row, if it is text or stored values.
    pub fn byte_rows(&self) -> impl Iterator<Item = Option<&[u8]>> {
        let (offsets, bytes) = match &self.values {
            Typed::Bytes { offsets, bytes, .. } => (&offsets[..], bytes.as_bytes()),
            _ => Default::default(),
        };
        let row = |(ends, is_present): (&[i64], &bool)| {
            is_present.then(|| &bytes[ends[0] as usize..ends[1] as usize])
        };
        offsets.windows(2).zip(&self.present).map(row)
    }

    /// About how many bytes the first `rows` take.
    pub fn size_of_first(&self, rows: usize) -> usize {
        match &self.values {
            Typed::Boards(_) => 81 * rows,
            Typed::Bytes { offsets, .. } => 8 * rows + offsets[rows] as usize,
            _ => 8 * rows,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.size_of_first(self.present.len())
    }

    pub(super) fn clear(&mut self) {
        self.present.clear();
        match &mut self.values {
            Typed::Integers(all) => all.clear(),
            Typed::Decimals(all) => all.clear(),
            Typed::Booleans(all) => all.clear(),
            Typed::Boards(all) => all.clear(),
            Typed::Bytes { offsets, bytes, .. } => {
                offsets.truncate(1);
                bytes.clear();
            }
        }
    }
}
