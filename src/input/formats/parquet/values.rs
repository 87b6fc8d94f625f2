//! The values of an Arrow array, as text.

use std::borrow::Cow;
use std::sync::LazyLock;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, ListArray, downcast_integer_array};
use arrow_json::writer::{EncoderOptions, make_encoder};
use arrow_schema::{DataType, FieldRef};

use super::types::json_options;
use crate::input::board::spell_cells;
use crate::input::error::ReadError;
use crate::input::formats::typed::{Carry, Texts};
use crate::input::record::Form;
use crate::input::text::json::JsonValue;
use crate::stored::StoredType;

static OPTIONS: LazyLock<EncoderOptions> = LazyLock::new(json_options);

pub struct Values {
    pub field: FieldRef,
    pub array: ArrayRef,
}

impl Values {
    /// Each as a table of text would hold it. A null is empty, and a list is a board or JSON.
    pub fn texts(&self) -> Texts<'_> {
        if let Some(strings) = self.array.as_string_view_opt() {
            let text = |row| if strings.is_null(row) { "" } else { strings.value(row) };
            return Box::new(move |row| text(row).as_bytes().into());
        }
        let (mut json, binary) = (self.json().ok(), self.array.as_binary_view_opt());
        let (cells, width) = cells(&self.array).unwrap_or_default();
        Box::new(move |row| {
            let bytes = binary.filter(|it| it.is_valid(row)).map(|it| it.value(row));
            match bytes.or(cells.get(row * width..(row + 1) * width)) {
                Some(&[digit @ ..10]) if width == 1 => b"0123456789"[digit.into()..][..1].into(),
                cells => cells
                    .and_then(|it| spell_cells(it, 1))
                    .or_else(|| Some(unquoted(&json.as_mut()?(row)?).into()))
                    .unwrap_or_default()
                    .into(),
            }
        })
    }

    /// Each with its type, and also as it is `stored` if it is to be.
    pub fn carry(
        &self,
        stored: Option<&StoredType>,
        as_text: bool,
    ) -> Result<Carry<'_>, ReadError> {
        if let Some(strings) = self.array.as_string_view_opt() {
            return Ok(Box::new(|row, carried| match strings.is_null(row) {
                true => carried.push_typed("", Form::Null),
                false => carried.push_field(strings.value(row)),
            }));
        }
        let stored =
            stored.map(|it| it.encode(&self.array)).transpose().map_err(ReadError::unsupported)?;
        let mut json = (as_text || stored.is_none()).then(|| self.json()).transpose()?;
        Ok(Box::new(move |row, carried| {
            stored.iter().for_each(|rows| carried.store(rows.row(row).data()));
            match json.as_mut().and_then(|json| json(row)) {
                None => carried.push_typed("", Form::Null),
                Some(json) if json.starts_with(b"\"") => carried.push_bytes(&unquoted(&json)),
                Some(json) => carried.push_typed(&String::from_utf8_lossy(&json), Form::Literal),
            }
        }))
    }

    fn json(&self) -> Result<impl FnMut(usize) -> Option<Vec<u8>>, ReadError> {
        let mut encoder =
            make_encoder(&self.field, &self.array, &OPTIONS).map_err(ReadError::unsupported)?;
        Ok(move |row| {
            let mut json = Vec::new();
            (!encoder.is_null(row)).then(|| encoder.encode(row, &mut json)).map(|()| json)
        })
    }
}

fn unquoted(json: &[u8]) -> Cow<'_, [u8]> {
    JsonValue { bytes: json, at: 0 }.unescaped()
}

/// All the integers of an array as bytes, and how many each row has, if that is the same for all.
fn cells(array: &ArrayRef) -> Option<(Vec<u8>, usize)> {
    let array = Some(array.as_ref()).filter(|it| it.null_count() == 0)?;
    let (values, length) = downcast_integer_array! {
        array => {
            let bytes = array.values().iter().map(|&it| u8::try_from(i128::from(it)).unwrap_or(u8::MAX));
            return Some((bytes.collect(), 1));
        }
        DataType::FixedSizeList(_, length) => (array.as_fixed_size_list().values().clone(), *length as usize),
        DataType::List(_) => even_lists(array.as_list())?,
        _ => return None,
    };
    let (cells, width) = cells(&values).filter(|(_, width)| [1, length].contains(width))?;
    Some((cells, width * length))
}

/// The elements of some lists, and the length of each, if that is the same for all.
fn even_lists(lists: &ListArray) -> Option<(ArrayRef, usize)> {
    let (first, length) = (lists.offsets()[0] as usize, lists.offsets().lengths().next()?);
    let is_even = length > 1 && lists.offsets().lengths().all(|it| it == length);
    is_even.then(|| (lists.values().slice(first, length * lists.len()), length))
}
