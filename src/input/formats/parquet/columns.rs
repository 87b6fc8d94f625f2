//! The columns of some decoded rows, as text and with their types.

use arrow_array::{Array, ArrayRef, ListArray, RecordBatch, cast::AsArray, downcast_integer_array};
use arrow_json::writer::make_encoder;
use arrow_row::Rows;
use arrow_schema::{DataType, FieldRef, Fields};

use super::types::JSON_OPTIONS;
use crate::input::formats::{TextAt, ValueAt};
use crate::input::record::{Kept, Repr};
use crate::input::{ReadError, Result, board::spell_cells, text::json::JsonValue};

/// A column of the file, or a field of a struct, which is named by its path.
pub struct ArrowColumn {
    pub name: String,
    pub field: FieldRef,
    pub array: ArrayRef,
    /// The place of the outermost column that it is, or is in.
    pub root: usize,
}

impl ArrowColumn {
    /// The columns of a batch, each followed by its fields.
    pub fn all(batch: &RecordBatch) -> Vec<Self> {
        Self::flatten("", batch.schema_ref().fields(), batch.columns())
    }

    fn flatten(prefix: &str, fields: &Fields, arrays: &[ArrayRef]) -> Vec<Self> {
        let mut all = Vec::new();
        for (root, (field, array)) in fields.iter().zip(arrays).enumerate() {
            let name = format!("{prefix}{}", field.name());
            let (fields, arrays) = array.as_struct_opt().map(|it| it.flatten()).unwrap_or_default();
            all.push(Self { name: name.clone(), field: field.clone(), array: array.clone(), root });
            let parts = Self::flatten(&(name + "."), &fields, &arrays);
            all.extend(parts.into_iter().map(|part| Self { root, ..part }));
        }
        all
    }

    pub fn is_leaf(&self) -> bool {
        self.array.as_struct_opt().is_none()
    }

    /// Its values as a table of text would hold them. A null is empty, and a list is a board or
    /// JSON.
    pub fn texts(&self) -> TextAt<'_> {
        if let Some(strings) = self.array.as_string_view_opt() {
            let text = |row| if strings.is_null(row) { "" } else { strings.value(row) };
            return Box::new(move |row| text(row).as_bytes().into());
        }
        let (mut json, binary) = (self.json().ok(), self.array.as_binary_view_opt());
        let mut as_text = move |row| Some(unquoted(&json.as_mut()?(row)?));
        let (cells, width) = cells(&self.array).unwrap_or_default();
        Box::new(move |row| {
            let bytes = binary.filter(|it| it.is_valid(row)).map(|it| it.value(row));
            match bytes.or(cells.get(row * width..(row + 1) * width)).unwrap_or_default() {
                &[digit @ ..10] if width == 1 => b"0123456789"[digit.into()..][..1].into(),
                cells => spell_cells(cells, 1).or_else(|| as_text(row)).unwrap_or_default().into(),
            }
        })
    }

    /// Its values with their types, and also as they are `stored` if they are carried so.
    pub fn values<'a>(&'a self, stored: Option<&'a Rows>, as_text: bool) -> Result<ValueAt<'a>> {
        let strings = self.array.as_string_view_opt();
        let mut json = (as_text || stored.is_none()).then(|| self.json()).transpose()?;
        Ok(Box::new(move |row| {
            let kept = match strings.filter(|it| it.is_valid(row)) {
                Some(strings) => Kept::new(Repr::Text, strings.value(row).as_bytes()),
                None => match json.as_mut().and_then(|json| json(row)) {
                    None => Kept::new(Repr::Null, &[]),
                    Some(json) if json[0] == b'"' => Kept::new(Repr::Text, unquoted(&json)),
                    Some(json) => Kept::new(Repr::Literal, json),
                },
            };
            Kept { stored: stored.map_or(&[], |rows| rows.row(row).data()), ..kept }
        }))
    }

    fn json(&self) -> Result<impl FnMut(usize) -> Option<Vec<u8>>, ReadError> {
        let mut encoder = make_encoder(&self.field, &self.array, &JSON_OPTIONS)
            .map_err(ReadError::unsupported)?;
        Ok(move |row| {
            let mut json = Vec::new();
            (!encoder.is_null(row)).then(|| encoder.encode(row, &mut json)).map(|()| json)
        })
    }
}

fn unquoted(json: &[u8]) -> Vec<u8> {
    JsonValue::of(json).unescaped().into()
}

/// All the integers of an array as bytes, and how many each row has, if that is the same for all.
fn cells(array: &ArrayRef) -> Option<(Vec<u8>, usize)> {
    let array = Some(array.as_ref()).filter(|it| it.null_count() == 0)?;
    let byte = |number| u8::try_from(number).unwrap_or(u8::MAX);
    let (values, length) = downcast_integer_array! {
        array => {
            let bytes = array.values().iter().map(|&it| byte(i128::from(it)));
            return Some((bytes.collect(), 1));
        }
        DataType::FixedSizeList(..) => even_lists(&array.as_fixed_size_list().clone().into())?,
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
