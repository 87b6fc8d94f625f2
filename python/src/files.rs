//! Reading files as the command line does.

use std::ffi::OsString;
use std::path::PathBuf;

use ninefold::internal::input::{self, ReadOptions, Source};
use ninefold::internal::ops::list::ListRecords;
use ninefold::internal::pipeline::{Inputs, Operation, RunError, Watched};
use ninefold::internal::reply;
use ninefold::internal::rows::{Chosen, Column, Kind, Selection};
use pyo3::prelude::*;

use crate::columns::{PyColumns, PyOutput};
use crate::errors::{read_error, run_error, value_error};
use crate::gather::Gathered;
use crate::options::PyReadOptions;
use crate::pool::{self, Monitor, Threads};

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
    options: PyReadOptions,
    keep: Option<Vec<String>>,
    subtract_one: bool,
    output: PyOutput,
    threads: Option<usize>,
) -> PyResult<PyColumns<'py>> {
    let (all_fields, fields) = (keep.is_none(), keep.unwrap_or_default());
    let (kept, subtracts_one) = (fields.len(), subtract_one);
    let options = ReadOptions { all_fields, subtracts_one, kept, fields, ..options.options()? };
    let mut is_surveyed = false;
    loop {
        let (sources, options) = (sources(&paths)?, options.clone());
        let open = |monitor: &Monitor| {
            let goes_on = |_: &_| is_surveyed && !monitor.is_stopped();
            Inputs::open_surveying(sources, options, &goes_on)
        };
        let mut inputs = pool::run(py, Threads::Pool(1), open)?.map_err(read_error)?;
        inputs.watched = Watched { solutions: true, rules: true, sizes: true, spellings: true };
        let chosen = columns_of(&inputs, &output)?;
        // A pipe cannot be read again.
        let may_repeat = !is_surveyed && inputs.size().is_some();
        match Gathered::run(py, &ListRecords, chosen, &mut inputs, Threads::all(threads), None)? {
            Err(RunError::Late(_)) if may_repeat => is_surveyed = true,
            table => return output.convert(py, table.map_err(run_error)?, inputs.variety()),
        }
    }
}

/// The text of each prediction in some files.
#[pyfunction]
pub fn read_predictions(py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
    let read = |source| py.detach(|| reply::read_predictions(source, None, false, false));
    let all = sources(&[path])?.into_iter().map(read).collect::<Result<Vec<_>, _>>();
    let mend =
        |cause: String| cause.replace(reply::NAME_THE_COLUMN, "load it, and pass one column");
    Ok(all.map_err(|cause| value_error(mend(cause)))?.concat())
}

fn columns_of(inputs: &Inputs, output: &PyOutput) -> PyResult<Vec<Chosen>> {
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
    Ok(output.choose(&ListRecords::SCHEMA, selection, &[])?.into_iter().map(typed).collect())
}

/// An input's name, the file that it is or is in, and the columns that its folders give it.
type LocalFile = (OsString, OsString, Vec<(String, String)>);

/// The inputs that a local path stands for.
#[pyfunction]
pub fn list_files(path: PathBuf) -> PyResult<Vec<LocalFile>> {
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
