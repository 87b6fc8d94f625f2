//! NumPy's `.npy`, which is one array, and `.npz`, whose arrays are the columns of a table.

mod array;

use self::array::{NumpyArray, RowType, damaged, unsupported};
use super::{Cut, Cutter, Decide, Fill, Opened, Sample, TextAt, ValueAt, binary};
use crate::input::plan::{Named, Plan, Slot};
use crate::input::{ReadError, ReadOptions, Result, SAMPLED_RECORDS, board::one_hot_choices};
use crate::input::{bytes::Contents, text::names::position};

/// Opens a `.npy` file. Its one column goes by number.
pub fn open(contents: Contents, options: &ReadOptions, decide: Decide) -> Opened {
    open_all(vec![("1".into(), contents)], options, decide)
}

/// Opens the arrays of a `.npz` file, each with its name. One without a row for each puzzle is one
/// value for them all.
pub fn open_all(files: Vec<(String, Contents)>, options: &ReadOptions, decide: Decide) -> Opened {
    let names = Vec::from_iter(files.iter().map(|it| it.0.clone()));
    let arrays = files.into_iter().map(|(name, contents)| NumpyArray::open(name, contents));
    let mut arrays = arrays.collect::<Result<Vec<_>, _>>()?;
    let claim = |it: &NumpyArray| (Named::of(&it.name), it.shape.iter().product::<usize>());
    let chosen = options.puzzle_column.as_ref().and_then(|name| position(&names, name));
    let main = chosen.filter(|&at| !options.only_fields || arrays[at].shape.len() > 1);
    let main = main.or((0..arrays.len()).max_by_key(|&at| claim(&arrays[at]))).unwrap_or(0);
    let count = arrays[main].shape.first().copied().unwrap_or(1);
    let (rows, mut columns) = (if arrays[main].is_one_board() { 1 } else { count }, Vec::new());
    for mut array in arrays {
        let is_batch = array.shape.len() > 1 && one_hot_choices(&array.shape[1..]).is_some();
        let is_wanted = options.all_fields || options.columns().any(|it| it == array.name);
        match array.shape.first() == Some(&rows) {
            true => {}
            false if !is_batch || array.is_one_board() => array.shape.insert(0, 1),
            false if chosen.is_some() && !is_wanted => continue,
            false => {
                let (name, main) = (&array.name, &names[main]);
                let cause = format!("the array {name:?} has another length than {main:?}");
                return Err(ReadError::column(cause + "; choose one with --puzzle-column"));
            }
        }
        array.find_rows()?;
        // Logits that have their classes first would be misread.
        let is_turned = matches!(array.shape[..], [_, 4..16, 16..999] | [_, 10 | 11, 9, 9]);
        let needs_boards = names.len() == 1 && (!options.only_fields || is_turned);
        if needs_boards && array.row.choices.is_none() && !array.row.is_text() {
            return Err(unsupported(&format!("the shape {:?}", array.shape)));
        }
        array.row.blank = options.subtracts_one.into();
        columns.push(array);
    }

    let mut texts = vec![Vec::new(); rows.min(SAMPLED_RECORDS)];
    for array in &mut columns {
        let (row, rows) = (array.row, array.look_ahead(array.shape[0].min(SAMPLED_RECORDS))?);
        if row.choices == Some(1) && row.blank == 0.0 && row.counts_from_one(rows) {
            let cause = "the values run from 1 to 10, so 1 seems to be a blank; use --subtract-one";
            return Err(ReadError::unsupported(cause));
        }
        (0..).zip(&mut texts).for_each(|(at, it)| it.push(row.text(rows, at).into()));
    }
    let names = columns.iter().map(|it| it.name.clone()).collect();
    let plan = decide(&Sample::of_table(names, texts))?;
    Ok((Box::new(NumpyCutter { arrays: columns, rows, rows_read: 0 }), plan))
}

struct NumpyCutter {
    arrays: Vec<NumpyArray>,
    rows: usize,
    rows_read: usize,
}

impl Cutter for NumpyCutter {
    fn cut(&mut self, target: usize, _: &Plan) -> Result<Option<Cut>> {
        let row_bytes: usize = self.arrays.iter().map(|it| it.row.bytes()).sum();
        let count = target.div_ceil(row_bytes).max(1).min(self.rows - self.rows_read);
        let lines = self.rows_read as u64 + 1..(self.rows_read + count) as u64 + 1;
        let mut columns: Vec<(RowType, Vec<u8>)> = Vec::new();
        for array in &mut self.arrays {
            let kept = if array.shape[0] == 1 { array.row.bytes() } else { 0 };
            if count == 0 && array.contents.peek(kept + 1)?.len() > kept {
                return Err(damaged("is followed by more data; save one array a file"));
            }
            columns.push((array.row, array.read(count).map_err(|error| error.at(lines.start))?));
        }
        self.rows_read += count;
        let fill: Fill = Box::new(move |to| {
            let texts = binary::places_to_read(to.plan).map(|at| &columns[at]);
            let texts = texts.map(|(row, bytes)| Box::new(|at| row.text(bytes, at)) as TextAt);
            let values = |slot: &Slot| match slot.place.and_then(|at| columns.get(at)) {
                Some((row, bytes)) => Box::new(|at| row.value(bytes, at)) as ValueAt,
                None => Box::new(|_| Default::default()),
            };
            binary::file(lines, texts.collect(), to.plan.carried.iter().map(values).collect(), to);
        });
        let used = self.arrays.iter().map(|it| it.contents.consumed()).sum();
        Ok((count > 0).then_some((count * row_bytes, used, fill)))
    }
}
