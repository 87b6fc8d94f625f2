//! The Arrow types that columns are decoded into, and how their values are written as JSON.

use std::sync::{Arc, LazyLock};

use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, cast::AsArray};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder};
use arrow_schema::{ArrowError, DataType, DataType::*, FieldRef};

use crate::input::board::spell_cells;

/// Strings are viewed in their pages, so that one which is repeated is never copied. Times are in
/// UTC.
pub fn decoded(field: &FieldRef) -> FieldRef {
    Arc::new((**field).clone().with_data_type(decoded_type(field.data_type())))
}

fn decoded_type(written: &DataType) -> DataType {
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

pub static JSON_OPTIONS: LazyLock<EncoderOptions> = LazyLock::new(|| {
    EncoderOptions::default().with_explicit_nulls(true).with_encoder_factory(Arc::new(Lossless))
});

/// Arrow would write `NaN` as a null, and strings that are not marked as such in hexadecimal.
#[derive(Debug)]
struct Lossless;

struct JsonEncoder<'a>(Box<dyn Fn(usize) -> String + 'a>);

impl EncoderFactory for Lossless {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        _: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        let fixed = |at| array.as_fixed_size_binary().value(at);
        let groups = move |at| [0..4, 4..6, 6..8, 8..10, 10..16].map(|it| hex(&fixed(at)[it]));
        let uuid = move |at| format!("{:?}", groups(at).join("-"));
        let is_uuid = field.extension_type_name() == Some("arrow.uuid");
        let json: Box<dyn Fn(usize) -> String> = match array.data_type() {
            Float32 => Box::new(|at| float(array.as_primitive::<Float32Type>().value(at))),
            Float64 => Box::new(|at| float(array.as_primitive::<Float64Type>().value(at))),
            BinaryView => Box::new(|at| binary(array.as_binary_view().value(at))),
            FixedSizeBinary(16) if is_uuid => Box::new(uuid),
            FixedSizeBinary(_) => Box::new(move |at| binary(fixed(at))),
            _ => return Ok(None),
        };
        Ok(Some(NullableEncoder::new(Box::new(JsonEncoder(json)), array.nulls().cloned())))
    }
}

impl Encoder for JsonEncoder<'_> {
    fn encode(&mut self, at: usize, out: &mut Vec<u8>) {
        out.extend(self.0(at).as_bytes());
    }
}

fn float(number: impl std::fmt::Debug) -> String {
    let text = format!("{number:?}");
    if text.ends_with(['N', 'f']) { format!("{text:?}") } else { text }
}

fn binary(bytes: &[u8]) -> String {
    let is_odd = |symbol: char| symbol.is_control() && !symbol.is_ascii_whitespace();
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains(is_odd)).map(String::from);
    let board = || String::from_utf8(spell_cells(bytes, 1)?).ok();
    let text = text.or_else(board).unwrap_or_else(|| format!("0x{}", hex(bytes)));
    serde_json::json!(text).to_string()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
