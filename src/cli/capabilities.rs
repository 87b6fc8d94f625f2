//! What a command can write, and which of that the user means.

use std::path::Path;

use anyhow::{bail, ensure};
use clap::Arg;
use clap::builder::{PossibleValue, TypedValueParser};

use super::options::{OutputOptions, one_of};
use crate::output::Format::{self, *};
use crate::rows::{Column, Schema};

/// Each names a format, so a file with such a name must not get the default one.
const KNOWN_EXTENSIONS: &str = "csv tsv json jsonl ndjson xml html yaml yml parquet pq parq \
    arrow feather ipc orc avro npy npz pt pth safetensors tfrecord h5 hdf5 mat pkl pickle rds \
    db sqlite sqlite3 duckdb xlsx xls ods docx pdf svg png jpg jpeg gif \
    zip xz bz2 lz4 br 7z rar tar tgz gzip zstd";

/// A command's columns and formats.
#[derive(Clone, Copy)]
pub struct Capabilities {
    pub schema: Schema,
    /// The default comes first.
    formats: [&'static [Format]; 2],
    /// Whether it takes puzzles of other sizes and rules. Otherwise each of those is malformed.
    pub takes_variants: bool,
}

impl Capabilities {
    /// Those of a command that only copies records.
    pub const RECORDS: Self = Self::table(Schema::RECORDS, &[]);

    pub fn copies_records(self) -> bool {
        self.schema.default.is_empty() && !self.schema.extra.is_empty()
    }

    /// A table in the usual formats, and in those of the command's `own`.
    pub const fn table(schema: Schema, own: &'static [Format]) -> Self {
        Self { schema, formats: [Format::OF_TABLES, own], takes_variants: true }
    }

    pub const fn only(schema: Schema, formats: &'static [Format]) -> Self {
        Self { schema, formats: [formats, &[]], takes_variants: true }
    }

    pub const fn only_classic(self) -> Self {
        Self { takes_variants: false, ..self }
    }

    fn formats(self) -> impl Iterator<Item = Format> + Clone {
        self.formats.into_iter().flatten().copied()
    }

    /// Fits one of the shared options to this command.
    pub fn describe(self, option: Arg) -> Arg {
        let (id, has_columns) = (option.get_id().as_str(), !self.schema.default.is_empty());
        let applies = match id {
            "verbatim" | "conditions" => has_columns || self.copies_records(),
            "columns" | "keep" | "add" | "blank" => has_columns,
            "add_one" => self.formats().any(|it| it == Npz),
            "size" | "boxes" | "regions" | "symbols" | "timeout" => self.takes_variants,
            _ => true,
        };
        match id {
            _ if !applies => option.hide(true),
            "columns" => {
                let available = self.schema.available();
                let (default, extra) = available.split_at(self.schema.default.len());
                let lists = format!("[default: {}] [others: {}]", names(default), names(extra));
                option.help(format!("Write these columns, in this order {lists}"))
            }
            "format" => option.value_parser(self.format_parser()).help(self.format_help()),
            _ => option,
        }
    }

    pub fn format_parser(self) -> impl TypedValueParser<Value = Format> {
        one_of(self.formats(), |format| {
            PossibleValue::new(format.name()).help(format.description())
        })
    }

    pub fn format_help(self) -> String {
        let default = if self.copies_records() { "the input's" } else { self.formats[0][0].name() };
        format!("The format of the output [default: by the extension of -o, or else {default}]")
    }

    /// The format to write, given whether the user chose columns and is looking at one puzzle.
    pub fn choose_format(
        self,
        output: &OutputOptions,
        wants_columns: bool,
        is_for_viewing: bool,
    ) -> anyhow::Result<Format> {
        let wants_columns = wants_columns || !output.columns.is_empty();
        let fitting = self.formats().filter(|format| format.has_columns() || !wants_columns);
        let for_viewing = fitting.clone().find(|&format| is_for_viewing && format == Pretty);
        let default = for_viewing.or(fitting.clone().next());
        let Some(default) = default.filter(|_| !(wants_columns && self.copies_records())) else {
            bail!("this command has no columns to choose; leave out --columns, --keep and --add");
        };
        Ok(self.format_asked(output.format, output.path(), wants_columns)?.unwrap_or(default))
    }

    /// The format that is `stated`, or that the name of the file asks for.
    pub fn format_asked(
        self,
        stated: Option<Format>,
        path: Option<&Path>,
        wants_columns: bool,
    ) -> anyhow::Result<Option<Format>> {
        let (extension, is_compressed) = path.map(extension).unwrap_or_default();
        ensure!(
            !is_compressed || !Parquet.has_extension(&extension),
            "Parquet is compressed already, and no reader would open it otherwise; end the name in .{extension}"
        );
        let fits = |format: &Format| format.has_columns() || !wants_columns;
        let list = Vec::from_iter(self.formats().filter(fits).map(Format::name)).join(", ");
        let is_known = KNOWN_EXTENSIONS.split(' ').any(|it| it == extension);
        match stated.or(self.formats().find(|format| format.has_extension(&extension))) {
            Some(format) if fits(&format) => Ok(Some(format)),
            Some(format) if stated.is_some() || is_known => bail!(
                "the format {format} has no columns; --columns, --keep and --add need one of {list}"
            ),
            None if is_known => bail!(
                "this command cannot write .{extension} files; use another extension, or choose one of {list} with -f"
            ),
            _ => Ok(None),
        }
    }
}

pub fn names(columns: &[Column]) -> String {
    Vec::from_iter(columns.iter().map(|it| it.name())).join(", ")
}

/// The extension in lower case, apart from any compression, and whether there is that.
pub fn extension(path: &Path) -> (String, bool) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let inner = name.strip_suffix(".gz").or(name.strip_suffix(".zst"));
    let extension = inner.unwrap_or(&name).rsplit_once('.').map_or("", |(_, extension)| extension);
    (extension.to_owned(), inner.is_some())
}
