//! Reading files as the command line does.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use ninefold::internal::input::{self, ReadOptions, Source};
use ninefold::internal::ops::list::List;
use ninefold::internal::pipeline::{Inputs, Operation, RunError, Watched};
use ninefold::internal::reply;
use ninefold::internal::rows::{Chosen, Column, Kind, Selection};
use pyo3::prelude::*;

use crate::arguments::{parse, value_error};
use crate::columns::{Columns, Wanted};
use crate::gather::{Gathered, read_error, run_error};
use crate::pool::{self, Threads, Watch};
use crate::variant::Stated;

/// The options that override detection.
#[derive(FromPyObject)]
pub struct Overrides {
    input_format: Option<String>,
    encoding: Option<String>,
    puzzle_column: Option<String>,
    solution_column: Option<String>,
    variant: Stated,
}

impl Overrides {
    pub fn options(self) -> PyResult<ReadOptions> {
        Ok(ReadOptions {
            format: self.input_format.as_deref().map(parse).transpose()?,
            encoding: self.encoding.as_deref().map(parse).transpose()?,
            puzzle_column: self.puzzle_column,
            solution_column: self.solution_column,
            variant: self.variant.options()?,
            ..unmapped()
        })
    }
}

/// A mapped file that shrinks would kill the interpreter.
pub fn unmapped() -> ReadOptions {
    ReadOptions { no_mmap: true, ..ReadOptions::default() }
}

/// The files that a file's name, a folder or a pattern stands for.
pub fn sources(paths: &[PathBuf]) -> PyResult<Vec<Source>> {
    let each = paths.iter().map(|path| Source::Path(path.clone()).expand().map_err(read_error));
    Ok(each.collect::<PyResult<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The records of some files, with the columns to `keep`, or else all their others.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    paths: Vec<PathBuf>,
    overrides: Overrides,
    keep: Option<Vec<String>>,
    subtract_one: bool,
    wanted: Wanted,
    threads: Option<usize>,
) -> PyResult<Columns<'py>> {
    let (all_fields, fields) = (keep.is_none(), keep.unwrap_or_default());
    let options = ReadOptions {
        solutions: true,
        typed: true,
        takes_variants: true,
        all_fields,
        subtracts_one: subtract_one,
        kept: fields.len(),
        fields,
        ..overrides.options()?
    };
    let mut is_surveyed = false;
    loop {
        let (sources, options) = (sources(&paths)?, options.clone());
        let open = |watch: &Watch| {
            let goes_on = |_: &_| is_surveyed && !watch.stop.load(Ordering::Relaxed);
            Inputs::open_surveying(sources, options, &goes_on)
        };
        let mut inputs = pool::run(py, Threads::Pool(1), open)?.map_err(read_error)?;
        inputs.watched = Watched { solutions: true, rules: true, sizes: true, spellings: true };
        let chosen = columns_of(&inputs, &wanted)?;
        // A pipe cannot be read again.
        let may_repeat = !is_surveyed && inputs.size().is_some();
        match Gathered::run(py, &List, chosen, &mut inputs, Threads::all(threads), None)? {
            Err(RunError::Late(_)) if may_repeat => is_surveyed = true,
            table => return wanted.convert(py, table.map_err(run_error)?, inputs.variety()),
        }
    }
}

/// The text of each prediction in some files.
#[pyfunction]
pub fn read_predictions(py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
    let read = |source| py.detach(|| reply::read_predictions(source, None, false, false));
    let all = sources(&[path])?.into_iter().map(read).collect::<Result<Vec<_>, _>>();
    Ok(all.map_err(value_error)?.concat())
}

fn columns_of(inputs: &Inputs, wanted: &Wanted) -> PyResult<Vec<Chosen>> {
    let (has_solutions, has_candidates) = (inputs.has_solutions(), inputs.has_candidates());
    let variety = inputs.variety();
    let is_ours = |name: &str| variety.columns().any(|it| it.name().eq_ignore_ascii_case(name));
    let (places, keep): (Vec<_>, Vec<_>) =
        inputs.other_fields().filter(|(_, name)| !is_ours(name)).unzip();
    let selection = Selection { columns: &[], keep: &keep, has_solutions, has_candidates, variety };
    let typed = |it: Chosen| match it.column {
        Column::Kept(at) => Chosen { column: Column::Kept(places[at]), kind: Kind::Json, ..it },
        _ => it,
    };
    Ok(wanted.choose(&List::SCHEMA, selection, &[])?.into_iter().map(typed).collect())
}

/// An input's name, the file that it is or is in, and the columns that its folders give it.
type Local = (OsString, OsString, Vec<(String, String)>);

/// The inputs that a local path stands for.
#[pyfunction]
pub fn list_files(path: PathBuf) -> PyResult<Vec<Local>> {
    let describe = |source: Source| {
        let path = OsString::from(source.path()?);
        Some(match source {
            Source::Zipped(..) => (source.name().into(), path, Vec::new()),
            Source::Partitioned(_, partitions) => (path.clone(), path, partitions),
            _ => (path.clone(), path, Vec::new()),
        })
    };
    Ok(sources(&[path])?.into_iter().filter_map(describe).collect())
}

/// Whether the reader knows an encoding by this label.
#[pyfunction]
pub fn is_encoding(label: &str) -> bool {
    label.parse::<input::Encoding>().is_ok()
}

/// Whether a file or a folder of this name holds no data.
#[pyfunction]
pub fn is_passed_over(name: &str) -> bool {
    input::is_passed_over(name)
}
