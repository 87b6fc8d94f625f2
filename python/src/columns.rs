//! Typed rows as NumPy arrays.

use foldhash::HashMap;
use ninefold::internal::output::{Array, Typed};
use ninefold::internal::rows::{Chosen, Column, Kind, Schema, Selection, Variety};
use ninefold::{Board, Symbols};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::value_error;
use crate::gather::Gathered;

/// Which columns the caller wants, and in what form.
#[derive(FromPyObject)]
pub struct PyOutput {
    /// `None` stands for the default columns.
    names: Option<Vec<String>>,
    /// Whether boards are 81 numbers, rather than text.
    arrays: bool,
    /// Whether text is offsets and bytes, as in Arrow, rather than an array of objects.
    buffers: bool,
}

/// A column's name, its values, and whether each row has one. Values that are JSON come as the
/// text of one list.
pub type PyColumns<'py> = Vec<(String, Bound<'py, PyAny>, Bound<'py, PyAny>)>;

impl PyOutput {
    /// Whether the caller asks for `column` by its name.
    pub fn names(&self, column: Column) -> bool {
        self.names.iter().flatten().any(|name| name == column.name())
    }

    /// The columns of an operation. The `implied` ones are no defaults, as the caller has them.
    pub fn choose(
        &self,
        schema: &Schema,
        selection: Selection,
        implied: &[Column],
    ) -> PyResult<Vec<Chosen>> {
        let columns = self.names.as_deref().unwrap_or_default();
        let mut chosen = Selection { columns, ..selection }.resolve(schema).map_err(value_error)?;
        match &self.names {
            None => chosen.retain(|it| !implied.contains(&it.column)),
            Some(names) => chosen.truncate(names.len()),
        }
        if self.needs_symbols(selection.variety) {
            chosen.insert(0, Column::Symbols.into());
        }
        Ok(chosen)
    }

    /// Whether boards become numbers and each has symbols of its own. Then `choose` puts those
    /// in a first column, and `convert` takes it away.
    fn needs_symbols(&self, variety: Variety) -> bool {
        self.arrays && variety.symbols
    }

    pub fn convert<'py>(
        &self,
        py: Python<'py>,
        table: Gathered,
        variety: Variety,
    ) -> PyResult<PyColumns<'py>> {
        let mut columns = table.writer.chosen().iter().zip(table.arrays);
        let first = self.needs_symbols(variety).then(|| columns.next()).flatten();
        let parse =
            |text: Option<&[u8]>| str::from_utf8(text.unwrap_or_default()).ok()?.parse().ok();
        let own = Vec::from_iter(first.iter().flat_map(|it| it.1.byte_rows()).map(parse));
        let symbols = |row: usize| own.get(row).copied().unwrap_or(variety.spelling.map(|it| it.1));
        let convert = |(chosen, array): (&Chosen, Array)| {
            let is_board = self.arrays && chosen.column.kind() == Kind::Board;
            let values = match array.values {
                Typed::Bytes { .. } if is_board => numbers(py, &array, symbols)?,
                values => self.values(py, values, &array.present)?,
            };
            Ok((chosen.name.clone(), values, array.present.into_pyarray(py).into_any()))
        };
        columns.map(convert).collect()
    }

    fn values<'py>(
        &self,
        py: Python<'py>,
        values: Typed,
        present: &[bool],
    ) -> PyResult<Bound<'py, PyAny>> {
        let (offsets, bytes, repeats) = match values {
            Typed::Integers(all) => return all.into_pyarray(py).into_bound_py_any(py),
            Typed::Decimals(all) => return all.into_pyarray(py).into_bound_py_any(py),
            Typed::Booleans(all) => return all.into_pyarray(py).into_bound_py_any(py),
            Typed::Boards(all) if self.arrays => {
                return all.into_flattened().into_pyarray(py).into_bound_py_any(py);
            }
            Typed::Boards(all) => {
                let offsets = (0..=all.len() as i64).map(|row| 81 * row).collect();
                let mut bytes = all.into_flattened();
                for cell in &mut bytes {
                    *cell = if *cell == 0 { b'.' } else { b'0' + *cell };
                }
                (offsets, bytes, false)
            }
            Typed::Bytes { offsets, bytes, is_json: true } => {
                let items: Vec<_> = texts(&offsets, bytes.as_bytes()).collect();
                return format!("[{}]", String::from_utf8_lossy(&items.join(&b',')))
                    .into_bound_py_any(py);
            }
            Typed::Bytes { offsets, bytes, .. } => (offsets, bytes.into_vec(), true),
        };
        if self.buffers {
            return (offsets.into_pyarray(py), bytes.into_pyarray(py)).into_bound_py_any(py);
        }
        // Words are made into strings once each, and most rows say what the one before said.
        let (mut known, mut last) = (HashMap::default(), None::<(&[u8], Py<PyAny>)>);
        let string =
            |text: &[u8]| PyString::new(py, &String::from_utf8_lossy(text)).into_any().unbind();
        let mut object = |text, is_present: bool| match &last {
            _ if !is_present => py.None(),
            _ if !repeats => string(text),
            Some((same, object)) if *same == text => object.clone_ref(py),
            _ => {
                let object = known.entry(text).or_insert_with(|| string(text));
                last.insert((text, object.clone_ref(py))).1.clone_ref(py)
            }
        };
        let mut objects = Vec::with_capacity(present.len());
        for (text, &is_present) in texts(&offsets, &bytes).zip(present) {
            // Millions of strings take seconds.
            if objects.len() % 65_536 == 0 {
                py.check_signals()?;
            }
            objects.push(object(text, is_present));
        }
        objects.into_pyarray(py).into_bound_py_any(py)
    }
}

/// Boards of any one size as a row of numbers each. A missing one is all zeros.
fn numbers<'py>(
    py: Python<'py>,
    texts: &Array,
    symbols: impl Fn(usize) -> Option<Symbols>,
) -> PyResult<Bound<'py, PyAny>> {
    let refusal = |what| value_error(format!("an array cannot hold {what}; pass arrays=False"));
    if texts.byte_rows().flatten().any(|text| text.contains(&b'|')) {
        return Err(refusal("the regions, cages or constraints of a canonical form"));
    }
    let read = |(row, text): (usize, Option<&[u8]>)| {
        let text = str::from_utf8(text?).ok()?;
        let board = symbols(row).and_then(|it| Board::with_symbols(text, it).ok());
        Some((row, board.or_else(|| text.parse().ok())?))
    };
    let boards = Vec::from_iter(texts.byte_rows().enumerate().filter_map(read));
    let (rows, cells) = (texts.present.len(), boards.first().map_or(0, |it| it.1.values().len()));
    let mut all = vec![0; rows * cells];
    for (row, board) in boards {
        if board.values().len() != cells {
            return Err(refusal("boards of several sizes"));
        }
        all[row * cells..][..cells].copy_from_slice(board.values());
    }
    all.into_pyarray(py).reshape([rows, cells])?.into_bound_py_any(py)
}

fn texts<'a>(offsets: &'a [i64], bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    offsets.windows(2).map(|ends| &bytes[ends[0] as usize..ends[1] as usize])
}
