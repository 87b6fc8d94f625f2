//! Typed rows as NumPy arrays.

use foldhash::HashMap;
use ninefold::internal::output::{Array, Typed};
use ninefold::internal::rows::{Chosen, Column, Kind, Schema, Selection, Variety};
use ninefold::{Board, Symbols};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::value_error;
use crate::gather::Gathered;

/// Which columns the caller wants, and in what form.
#[derive(FromPyObject)]
pub struct Wanted {
    /// Without any, the default ones.
    names: Option<Vec<String>>,
    /// Whether boards are 81 numbers, rather than text.
    arrays: bool,
    /// Whether text is offsets and bytes, as in Arrow, rather than an array of objects.
    buffers: bool,
}

/// A column's name, its values, and whether each row has one. Values that are JSON come as the
/// text of one list.
pub type Columns<'py> = Vec<(String, Bound<'py, PyAny>, Bound<'py, PyAny>)>;

impl Wanted {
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
        // An unnamed column tells `convert` which symbols each board is in.
        if self.arrays && selection.variety.symbols {
            chosen.push(Chosen { name: String::new(), ..Column::Symbols.into() });
        }
        Ok(chosen)
    }

    pub fn convert<'py>(
        &self,
        py: Python<'py>,
        table: Gathered,
        variety: Variety,
    ) -> PyResult<Columns<'py>> {
        let is_helper = |it: &Chosen| it.column == Column::Symbols && it.name.is_empty();
        let helper = table.writer.chosen().iter().position(is_helper);
        let parse = |text| str::from_utf8(text).ok()?.parse().ok();
        let own: Vec<Option<Symbols>> = match helper.map(|at| &table.arrays[at].values) {
            Some(Typed::Bytes { offsets, bytes, .. }) => {
                texts(offsets, bytes.as_bytes()).map(parse).collect()
            }
            _ => Vec::new(),
        };
        let symbols = |row: usize| own.get(row).copied().unwrap_or(variety.spelling.map(|it| it.1));
        let column = |(chosen, Array { present, values }): (&Chosen, Array)| {
            let values = match values {
                Typed::Bytes { offsets, bytes, .. }
                    if self.arrays && chosen.column.kind() == Kind::Board =>
                {
                    numbers(py, texts(&offsets, bytes.as_bytes()), symbols)?
                }
                values => self.values(py, values, &present)?,
            };
            Ok((chosen.name.clone(), values, present.into_pyarray(py).into_any()))
        };
        table
            .writer
            .chosen()
            .iter()
            .zip(table.arrays)
            .filter(|it| !is_helper(it.0))
            .map(column)
            .collect()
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
                bytes
                    .iter_mut()
                    .for_each(|cell| *cell = if *cell == 0 { b'.' } else { b'0' + *cell });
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
fn numbers<'a, 'py>(
    py: Python<'py>,
    texts: impl Iterator<Item = &'a [u8]>,
    symbols: impl Fn(usize) -> Option<Symbols>,
) -> PyResult<Bound<'py, PyAny>> {
    let read = |(row, text)| {
        let text = str::from_utf8(text).ok()?;
        symbols(row).and_then(|it| Board::with_symbols(text, it).ok()).or_else(|| text.parse().ok())
    };
    let texts = Vec::from_iter(texts);
    if texts.iter().any(|text| text.contains(&b'|')) {
        return Err(value_error(
            "a form with regions, cages or constraints makes no array; pass arrays=False",
        ));
    }
    let boards: Vec<_> = texts.into_iter().enumerate().map(read).collect();
    let cells = boards.iter().flatten().next().map_or(0, |board| board.values().len());
    let mut all = vec![0; cells * boards.len()];
    for (row, board) in boards.iter().enumerate().filter_map(|(row, it)| Some((row, it.as_ref()?)))
    {
        if board.values().len() != cells {
            return Err(value_error("boards of several sizes make no array; pass arrays=False"));
        }
        all[row * cells..][..cells].copy_from_slice(board.values());
    }
    all.into_pyarray(py).reshape([boards.len(), cells])?.into_bound_py_any(py)
}

pub fn texts<'a>(offsets: &'a [i64], bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    offsets.windows(2).map(|ends| &bytes[ends[0] as usize..ends[1] as usize])
}
