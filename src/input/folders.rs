//! The files that a folder, a pattern or an archive stands for.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::bytes::Zipped;
use super::error::{ReadError, ReadErrorKind};
use super::source::Source;

impl Source {
    /// The files of a folder or a pattern, in natural order. Any other source stands for itself.
    pub fn expand(self) -> Result<Vec<Self>, ReadError> {
        let Self::Path(path) = &self else { return Ok(vec![self]) };
        let files = match path.to_str().filter(|text| text.contains(['*', '?', '['])) {
            _ if path.is_dir() => files_in(path),
            Some(pattern) if !path.exists() => matches(pattern),
            _ => return Ok(unpacked(path.clone())),
        };
        let mut files = files.map_err(|error| error.of(&self.name()))?;
        if files.is_empty() {
            let kind = ReadErrorKind::Io(std::io::ErrorKind::NotFound);
            let cause =
                if path.is_dir() { "the folder has no file to read" } else { "no file matches" };
            return Err(ReadError::new(kind, cause).of(&self.name()));
        }
        files.sort_by_cached_key(|file| natural_key(&file.to_string_lossy()));
        Ok(files.into_iter().flat_map(unpacked).collect())
    }
}

/// A zip archive of several files is like a folder.
fn unpacked(path: PathBuf) -> Vec<Source> {
    let mut files = Zipped::all_at(&path);
    let is_folder = files.len() > 1 && !Zipped::are_arrays(&files);
    files.retain(|file| {
        is_folder && !file.name.split('/').any(|it| it != "." && is_passed_over(it))
    });
    files.sort_by_cached_key(|file| natural_key(&file.name));
    match files.is_empty() {
        true => vec![Source::Path(path)],
        false => files.into_iter().map(|file| Source::Zipped(path.clone(), file)).collect(),
    }
}

/// Whether a file or a folder of this name holds no data: it is hidden, a tool's own, or prose.
pub fn is_passed_over(name: &str) -> bool {
    let stem = name.split(['.', '-', '_']).next().unwrap_or_default().to_ascii_lowercase();
    name.starts_with(['.', '_']) || ["readme", "license", "licence", "copying"].contains(&&*stem)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|it| !is_passed_over(&it.file_name().to_string_lossy())) {
        let entry = entry.map_err(std::io::Error::from)?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn matches(pattern: &str) -> Result<Vec<PathBuf>, ReadError> {
    let found = glob::glob(pattern).into_iter().flatten();
    // A name that the pattern spells out is meant, whatever it is.
    let is_spelled = |name: &str| Path::new(pattern).iter().any(|part| part == name);
    let mut files = Vec::new();
    for path in found {
        let path = path.map_err(std::io::Error::from)?;
        let mut names = path.iter().map(|name| name.to_string_lossy());
        if names.all(|name| is_spelled(&name) || !is_passed_over(&name)) {
            files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
        }
    }
    files.sort();
    files.dedup();
    Ok(files)
}

/// A key by which `part-2` sorts before `part-10`.
fn natural_key(name: &str) -> (Vec<(u8, Vec<u8>)>, String) {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let key = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let number = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', [&number.len().to_be_bytes()[..], number].concat())
        }
        false => (run[0], Vec::new()),
    };
    (runs.map(key).collect(), name.to_owned())
}
