//! What a Parquet file says of itself, and which of its columns are decoded.

use std::iter;

use arrow_array::{RecordBatch, cast::AsArray};
use arrow_schema::{DataType, Fields, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder as Builder;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata as Metadata, ArrowReaderOptions};

use super::{ArrowColumn, Batches, ParquetCutter, SharedFile, damaged, guard, types::decoded};
use crate::background::Background;
use crate::input::formats::{Decide, Opened, Sample, places_to_read};
use crate::input::{Contents, RECORD_LIMIT, ReadError, ReadOptions, Result, SAMPLED_RECORDS};
use crate::input::{Plan, Role, names::position, plan::Slot};
use crate::stored::StoredType;

/// A row counts for at least this many bytes, as it would in a file of lines.
const LEAST_ROW_BYTES: usize = 82;

/// So many row groups are decoded at once. Of each, so many batches of a megabyte are decoded ahead
/// for each other thread of the run, but no more than make a usual row group.
const MOST_GROUPS: usize = 8;
const BATCHES_AHEAD: (usize, usize) = (8, 96);

struct ParquetFile {
    file: SharedFile,
    /// The metadata with the types that the file describes, and with those it is decoded into.
    written: Metadata,
    metadata: Metadata,
    /// The columns as they are written, without rows.
    columns: Vec<ArrowColumn>,
}

pub fn open(contents: Contents, options: &ReadOptions, decide: Decide) -> Opened {
    let file = contents.into_file("Parquet")?;
    let written = guard(|| Metadata::load(&file, ArrowReaderOptions::new()))?;
    let fields = Fields::from_iter(written.schema().fields().iter().map(decoded));
    let types = ArrowReaderOptions::new().with_schema(Schema::new(fields).into());
    let metadata = guard(|| Metadata::try_new(written.metadata().clone(), types))?;
    let rows = metadata.metadata().row_groups().iter().map(|it| i128::from(it.num_rows()));
    if rows.sum::<i128>() != metadata.metadata().file_metadata().num_rows().into() {
        return Err(damaged("its counts of rows disagree"));
    }
    let empty = guard(|| Ok::<_, &str>(RecordBatch::new_empty(written.schema().clone())))?;
    let (file, columns) = (SharedFile(file.into()), ArrowColumn::all(&empty));
    let file = ParquetFile { file, written, metadata, columns };
    file.start(decide(&file.sample(options)?)?)
}

impl ParquetFile {
    fn sample(&self, options: &ReadOptions) -> Result<Sample> {
        let builder = Builder::new_with_metadata(self.file.clone(), self.metadata.clone());
        let batch = decode(builder.with_batch_size(SAMPLED_RECORDS)).next().transpose()?;
        let columns = batch.as_ref().map(ArrowColumn::all).unwrap_or_default();
        let rows = batch.map_or(0, |it| it.num_rows());
        let leaves = columns.iter().filter(|it| it.is_leaf());
        let mut texts = Vec::from_iter(leaves.map(ArrowColumn::texts));
        let rows = (0..rows).map(|at| texts.iter_mut().map(|texts| texts(at).into()).collect());
        let names = self.columns.iter().filter(|it| it.is_leaf()).map(|it| it.name.clone());
        let mut sample = Sample::of_table(names.collect(), rows);
        // An output with types takes a struct whole, and any other takes a column for each field.
        if options.later_keys.is_some() || options.as_stored {
            let roots = self.written.schema().fields();
            sample.columns = roots.iter().map(|it| it.name().clone()).collect();
        }
        Ok(sample)
    }

    /// Starts to read, and tells the plan which types are carried.
    fn start(&self, mut plan: Plan) -> Opened {
        let leaves = Vec::from_iter(self.columns.iter().filter(|it| it.is_leaf()));
        for (leaf, (_, role)) in leaves.iter().zip(&mut plan.fields) {
            if leaf.field.data_type().is_primitive() && matches!(role, Role::Other | Role::Remark) {
                *role = Role::Unread;
            }
        }
        let names = Vec::from_iter(self.columns.iter().map(|it| it.name.clone()));
        let place = |it: &Slot| position(&names, it.place.map_or(&it.name, |at| &plan.columns[at]));
        let carried = Vec::from_iter(plan.carried.iter().map(|it| Some(&self.columns[place(it)?])));
        let present = || carried.iter().flatten().copied();
        let needed = places_to_read(&plan).map(|at| leaves[at]).chain(present());
        let is_repeated = |name: &&String| names.iter().filter(|it| it == name).count() > 1;
        if let Some(name) = present().map(|it| &it.name).find(is_repeated) {
            let mend = "rename one, or choose others with --keep";
            return Err(ReadError::column(format!("two columns are named {name:?}; {mend}")));
        }
        let mask = ProjectionMask::roots(self.metadata.parquet_schema(), needed.map(|it| it.root));
        let only_read = plan.options.kept..plan.options.fields.len();
        let is_stored = |slot| plan.options.as_stored && !only_read.contains(&slot);
        let stored = (0..carried.len()).map(|slot| carried[slot].filter(|_| is_stored(slot)));
        plan.stored = stored.map(|column| column.map(|it| self.stored_type(it))).collect();

        let rows = self.metadata.metadata().file_metadata().num_rows().unsigned_abs();
        let row_bytes = ((self.bytes_in(&mask) / rows.max(1) as f64) as usize).max(LEAST_ROW_BYTES);
        let batches = self.batches(mask, RECORD_LIMIT.div_ceil(row_bytes), rows);
        let carried = carried.iter().map(|it| it.map_or("", |it| &it.name).into()).collect();
        let cutter = ParquetCutter { batches, carried, batch: None, row_bytes, rows, rows_read: 0 };
        Ok((Box::new(cutter), plan))
    }

    /// How many bytes some columns take once they are decoded.
    fn bytes_in(&self, mask: &ProjectionMask) -> f64 {
        let groups = self.metadata.metadata().row_groups().iter();
        let chunks = groups.flat_map(|group| group.columns().iter().enumerate());
        let chunks = chunks.filter(|(leaf, _)| mask.leaf_included(*leaf)).map(|it| it.1);
        let sizes =
            chunks.map(|it| it.unencoded_byte_array_data_bytes().max(Some(it.uncompressed_size())));
        sizes.flatten().map(|size| size as f64).sum()
    }

    fn stored_type(&self, ArrowColumn { name, field, root, .. }: &ArrowColumn) -> StoredType {
        let (schema, decoded) = (self.written.schema().clone(), decoded(field).data_type().clone());
        let field = (**field).clone().with_nullable(field.is_nullable() || name != field.name());
        let is_categorical = matches!(schema.field(*root).data_type(), DataType::Dictionary(..));
        let categories = is_categorical.then(|| self.categories(*root)).flatten();
        StoredType { field, schema, decoded, categories: categories.unwrap_or_default() }
    }

    /// The words in the first dictionary of a column.
    fn categories(&self, root: usize) -> Option<Vec<String>> {
        let mask = ProjectionMask::roots(self.written.parquet_schema(), [root]);
        let builder = Builder::new_with_metadata(self.file.clone(), self.written.clone());
        let batch = decode(builder.with_projection(mask).with_batch_size(1)).next()?.ok()?;
        let words = batch.column(0).as_any_dictionary_opt()?.values();
        let short = words.as_string_opt::<i32>().into_iter().flatten();
        let long = words.as_string_opt::<i64>().into_iter().flatten();
        Some(short.chain(long).flatten().map(String::from).collect())
    }

    /// All the `rows`, in batches of this `size`. Small row groups are decoded together.
    fn batches(&self, mask: ProjectionMask, size: usize, rows: u64) -> Batches {
        let (file, metadata) = (self.file.clone(), self.metadata.clone());
        let groups = metadata.metadata().num_row_groups();
        let step = (4 * size * groups / rows.max(1) as usize).max(1);
        let jobs = (0..groups).step_by(step).map(move |first| {
            let builder = Builder::new_with_metadata(file.clone(), metadata.clone());
            let builder = builder.with_row_groups((first..groups.min(first + step)).collect());
            let mut rest = decode(builder.with_projection(mask.clone()).with_batch_size(size));
            let ahead = (BATCHES_AHEAD.0 * (rayon::current_num_threads() - 1)).min(BATCHES_AHEAD.1);
            move || Box::new(Vec::from_iter(rest.by_ref().take(ahead)).into_iter().chain(rest)) as _
        });
        let failed = |error: std::io::Error| Box::new(iter::once(Err(error.into()))) as Batches;
        let all = Background::new(MOST_GROUPS).run_all(jobs);
        Box::new(all.flat_map(move |it| it.unwrap_or_else(failed)))
    }
}

/// The batches of a reader, up to its first error.
fn decode(builder: Builder<SharedFile>) -> impl Iterator<Item = Result<RecordBatch>> {
    let mut reader = Some(guard(|| builder.build()));
    iter::from_fn(move || {
        let next = reader.take()?.and_then(|mut it| Ok((guard(|| it.next().transpose())?, it)));
        next.map(|(batch, rest)| batch.inspect(|_| reader = Some(Ok(rest)))).transpose()
    })
}
