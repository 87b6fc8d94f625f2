//! The Arrow types that columns are decoded into, and how their values are written as JSON.

use std::sync::Arc;

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder};
use arrow_schema::{ArrowError, DataType, FieldRef};

use crate::input::board::spell_cells;

/// Strings are viewed in their pages, so that one which is repeated is never copied. Times are in UTC.
pub fn decoded(field: &FieldRef) -> FieldRef {
    Arc::new((**field).clone().with_data_type(decoded_type(field.data_type())))
}

fn decoded_type(written: &DataType) -> DataType {
    use DataType::*;
    match written {
        Utf8 | LargeUtf8 => Utf8View,
        Binary | LargeBinary => BinaryView,
        Timestamp(unit, Some(_)) => Timestamp(*unit, Some("+00:00".into())),
        Dictionary(_, values) => decoded_type(values),
        List(item) | LargeList(item) => List(decoded(item)),
        FixedSizeList(item, length) => FixedSizeList(decoded(item), *length),
        Map(entry, is_sorted) => Map(decoded(entry), *is_sorted),
        Struct(fields) => Struct(fields.iter().map(decoded).collect()),
        other => other.clone(),
    }
}

pub fn json_options() -> EncoderOptions {
    EncoderOptions::default().with_explicit_nulls(true).with_encoder_factory(Arc::new(Lossless))
}

/// Arrow would write `NaN` as a null, and strings that are not marked as such in hexadecimal.
#[derive(Debug)]
struct Lossless;

struct Encoding<'a>(Box<dyn Fn(usize) -> String + 'a>);

impl EncoderFactory for Lossless {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        _: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        let float =
            |text: String| if text.ends_with(['N', 'f']) { format!("{text:?}") } else { text };
        let is_uuid = field.extension_type_name() == Some("arrow.uuid");
        let json: Box<dyn Fn(usize) -> String> = match array.data_type() {
            DataType::Float32 => Box::new(move |at| {
                float(format!("{:?}", array.as_primitive::<Float32Type>().value(at)))
            }),
            DataType::Float64 => Box::new(move |at| {
                float(format!("{:?}", array.as_primitive::<Float64Type>().value(at)))
            }),
            DataType::BinaryView => Box::new(|at| binary(array.as_binary_view().value(at), false)),
            DataType::FixedSizeBinary(_) => {
                Box::new(move |at| binary(array.as_fixed_size_binary().value(at), is_uuid))
            }
            _ => return Ok(None),
        };
        Ok(Some(NullableEncoder::new(Box::new(Encoding(json)), array.nulls().cloned())))
    }
}

impl Encoder for Encoding<'_> {
    fn encode(&mut self, at: usize, out: &mut Vec<u8>) {
        out.extend(self.0(at).as_bytes());
    }
}

fn binary(bytes: &[u8], is_uuid: bool) -> String {
    let is_odd = |symbol: char| symbol.is_control() && !symbol.is_ascii_whitespace();
    let mut hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    match str::from_utf8(bytes).ok().filter(|text| !text.contains(is_odd)) {
        _ if is_uuid && bytes.len() == 16 => {
            [20, 16, 12, 8].into_iter().for_each(|at| hex.insert(at, '-'))
        }
        Some(text) => hex = text.into(),
        None => {
            hex = spell_cells(bytes, 1)
                .map_or(format!("0x{hex}"), |it| String::from_utf8_lossy(&it).into())
        }
    }
    serde_json::Value::from(hex).to_string()
}
