//! The files that a folder, a pattern or an archive stands for.

use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

use super::{Source, Zipped};
use crate::input::{ReadError, Result};

impl Source {
    /// The files of a folder or a pattern, in natural order. Any other source stands for itself.
    pub fn expand(self) -> Result<Vec<Self>> {
        let Self::Path(path) = &self else { return Ok(vec![self]) };
        let files = match path.to_str().filter(|text| text.contains(['*', '?', '['])) {
            _ if path.is_dir() => files_in(path),
            Some(pattern) if !path.exists() => matches(pattern),
            _ => return Ok(unpacked(path.clone(), path)),
        };
        let cause =
            if path.is_dir() { "the folder has no file to read" } else { "no file matches" };
        let none = || io::Error::new(io::ErrorKind::NotFound, cause);
        let files = files.and_then(|files| if files.is_empty() { Err(none()) } else { Ok(files) });
        let mut files = files.map_err(|error| ReadError::from(error).of(&self.name()))?;
        alphanumeric_sort::sort_path_slice(&mut files);
        files.dedup();
        Ok(files.into_iter().flat_map(|file| unpacked(file, path)).collect())
    }
}

/// What a file that was found for `argument` stands for. A zip archive of several is like a folder.
fn unpacked(path: PathBuf, argument: &Path) -> Vec<Source> {
    let mut files = Zipped::all_at(&path);
    let is_folder = files.len() > 1 && !Zipped::are_arrays(&files);
    let is_data = |name: &str| name.split('/').all(|it| it == "." || !is_passed_over(it));
    files.retain(|file| is_folder && is_data(&file.name));
    files.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    let zipped = Vec::from_iter(files.into_iter().map(|it| Source::Zipped(path.clone(), it)));
    match partitions(&path, argument) {
        _ if !zipped.is_empty() => zipped,
        values if values.is_empty() => vec![Source::Path(path)],
        values => vec![Source::Partitioned(path, values)],
    }
}

/// The names and values of the folders such as `level=hard` that `argument` does not spell out.
fn partitions(path: &Path, argument: &Path) -> Vec<(String, String)> {
    let is_spelled = |folder: &_| argument.iter().any(|part| part == *folder);
    let folders = path.parent().into_iter().flatten().filter(|it| !is_spelled(it));
    let null = "__HIVE_DEFAULT_PARTITION__";
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().replace(null, "");
    let pairs = folders.filter_map(|folder| folder.to_str()?.split_once('='));
    pairs.map(|(name, value)| (decode(name), decode(value))).collect()
}

/// Whether a file or a folder of this name is plainly no data: hidden, a tool's own, or prose.
pub fn is_passed_over(name: &str) -> bool {
    #[rustfmt::skip]
    const OF_TOOLS: [&str; 10] = [
        "_success", "_metadata", "_common_metadata", "_temporary", "_delta_log", "_spark_metadata",
        "__macosx", "__pycache__", "thumbs.db", "desktop.ini",
    ];
    let name = name.to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_prose = |stem| ["readme", "license", "licence", "copying"].contains(&stem);
    let is_variant =
        stem.split(['-', '_', '.']).next().is_some_and(is_prose) && !stem.contains('=');
    let kinds = if is_prose(stem) { &["", "md", "txt", "rst", "html"][..] } else { &["", "md"] };
    let is_hidden = [".", "_committed_", "_started_"].iter().any(|it| name.starts_with(it));
    is_hidden || OF_TOOLS.contains(&&*name) || is_variant && kinds.contains(&extension)
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|it| !is_passed_over(&it.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn matches(pattern: &str) -> io::Result<Vec<PathBuf>> {
    // To the library, `**` is any folders, so it must have a part of the pattern to itself.
    let deepen = |it: &str| it.strip_prefix("**").map_or(it.into(), |rest| format!("**/*{rest}"));
    let whole = Vec::from_iter(pattern.split('/').map(deepen)).join("/").replace("**/*/", "**/");
    let found = glob::glob(&whole).map_err(|error| io::Error::other(error.msg))?;
    // A name that the pattern spells out is meant, whatever it is.
    let is_spelled = |name: &str| Path::new(pattern).iter().any(|part| part == name);
    let mut files = Vec::new();
    for path in found {
        let path = path?;
        let mut names = path.iter().map(|name| name.to_string_lossy());
        if names.all(|name| is_spelled(&name) || !is_passed_over(&name)) {
            files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
        }
    }
    Ok(files)
}
