//! What a command can write, and which of that the user means.

use std::path::Path;

use anyhow::bail;
use clap::Arg;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::options::OutputOptions;
use crate::output::Format::{self, *};
use crate::output::Printable;
use crate::rows::{Column, Schema};

/// A file with such a name would mislead if it held anything else.
const PROMISING_EXTENSIONS: &str = "csv tsv json jsonl ndjson xml html yaml yml parquet pq parq \
    arrow feather ipc orc avro npy npz pt pth safetensors tfrecord h5 hdf5 mat pkl pickle rds \
    db sqlite sqlite3 duckdb xlsx xls ods docx pdf svg png jpg jpeg gif \
    zip xz bz2 lz4 br 7z rar tar tgz gzip zstd";

/// A command's columns and formats.
#[derive(Clone, Copy)]
pub struct Capabilities {
    pub schema: Schema,
    /// The default comes first.
    formats: [&'static [Format]; 2],
    /// Whether it takes puzzles of other sizes and rules. Otherwise it refuses each by name.
    pub takes_variants: bool,
}

impl Capabilities {
    /// That of a command which writes only the records themselves.
    pub const RECORDS: Self = Self::table(Schema::RECORDS, &[]);

    pub fn is_of_records(self) -> bool {
        self.schema.default.is_empty() && !self.schema.extra.is_empty()
    }

    /// A table in the usual formats, and in those of the command's `own`.
    pub const fn table(schema: Schema, own: &'static [Format]) -> Self {
        Self {
            schema,
            formats: [
                &[Csv, Tsv, Jsonl, Json, Parquet, Npy, Npz, Xml, Line, Grid, Pretty, Iss],
                own,
            ],
            takes_variants: true,
        }
    }

    pub const fn only(schema: Schema, formats: &'static [Format]) -> Self {
        Self { schema, formats: [formats, &[]], takes_variants: true }
    }

    pub const fn only_classic(self) -> Self {
        Self { takes_variants: false, ..self }
    }

    pub fn formats(self) -> impl Iterator<Item = Format> + Clone {
        self.formats.into_iter().flatten().copied()
    }

    /// Fits one of the shared options to this command.
    pub fn describe(self, option: Arg) -> Arg {
        match option.get_id().as_str() {
            "verbatim" | "conditions" if self.is_of_records() => option,
            "columns" | "keep" | "add" | "verbatim" | "conditions" | "blank"
                if self.schema.default.is_empty() =>
            {
                option.hide(true)
            }
            "add_one" if !self.formats().any(|it| it == Npz) => option.hide(true),
            "size" | "boxes" | "regions" | "symbols" | "timeout" if !self.takes_variants => {
                option.hide(true)
            }
            "columns" => {
                let available = self.schema.available();
                let (default, extra) = available.split_at(self.schema.default.len());
                let (default, extra) = (names(default), names(extra));
                option.help(format!(
                    "Which columns, in this order [default: {default}] [also: {extra}]"
                ))
            }
            "format" => {
                let formats = PossibleValuesParser::new(self.formats().map(Format::name));
                let named =
                    move |name| self.formats().find(|it| it.name() == name).ok_or("no such format");
                let default =
                    if self.is_of_records() { "the input's" } else { self.formats[0][0].name() };
                let help =
                    format!("The format [default: by the file's extension, or else {default}]");
                option.value_parser(formats.try_map(named)).help(help)
            }
            _ => option,
        }
    }

    /// The format to write, given whether the user chose columns and is looking at one puzzle.
    pub fn choose_format(
        self,
        output: &OutputOptions,
        wants_columns: bool,
        is_for_viewing: bool,
    ) -> anyhow::Result<Format> {
        let wants_columns = wants_columns || !output.columns.is_empty();
        let default = self.formats().find(|format| format.has_columns() || !wants_columns);
        let Some(default) = default.filter(|_| !(wants_columns && self.is_of_records())) else {
            bail!(
                "this command writes no table of its own, so --columns, --keep and --add do not apply"
            );
        };
        Ok(self
            .format_asked(output.format, output.path(), wants_columns, is_for_viewing)?
            .unwrap_or(default))
    }

    /// The format that is `stated`, or that the name of the file asks for.
    pub fn format_asked(
        self,
        stated: Option<Format>,
        path: Option<&Path>,
        wants_columns: bool,
        is_for_viewing: bool,
    ) -> anyhow::Result<Option<Format>> {
        let mut fitting = self.formats().filter(|format| format.has_columns() || !wants_columns);
        let list = |formats: &mut dyn Iterator<Item = Format>| {
            Vec::from_iter(formats.map(Format::name)).join(", ")
        };
        let (extension, is_compressed) = path.map(extension).unwrap_or_default();
        if is_compressed && Parquet.has_extension(&extension) {
            bail!(
                "no reader opens a compressed Parquet file, which compresses itself; end the name in .{extension}"
            );
        }
        if let Some(format) = stated {
            if wants_columns && !format.has_columns() {
                bail!(
                    "-f {format} has no columns; --columns, --keep and --add need one of {}",
                    list(&mut fitting)
                );
            }
            return Ok(stated);
        }
        let is_meant = |format: &Format| match is_for_viewing {
            true => *format == Pretty,
            false => format.has_extension(&extension),
        };
        match fitting.find(is_meant) {
            None if PROMISING_EXTENSIONS.split(' ').any(|it| it == extension) => {
                let (extension, available) = (Printable(extension), list(&mut self.formats()));
                bail!(
                    "this command cannot write .{extension} files; choose one of {available} with -f"
                )
            }
            meant => Ok(meant),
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
