//! The files of one run, none of which may be both read and written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail, ensure};
use same_file::Handle;

use super::signals;
use crate::input::Source;
use crate::output::{Destination, Printable};

/// A regular file, by whatever name or link it is reached.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    /// It is yet to be made.
    Future(PathBuf),
}

impl Identity {
    /// That of the file at `path`, or else of a standard `stream`. Devices and pipes have none:
    /// they can be shared, and opening one may block.
    fn of(path: Option<&Path>, stream: fn() -> io::Result<Handle>) -> Option<Self> {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        let Some(path) = path else { return stream().ok().filter(is_file).map(Self::Existing) };
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => Handle::from_path(path).ok().map(Self::Existing),
            Ok(_) => None,
            Err(_) => {
                let path = std::path::absolute(path).ok()?;
                Some(Self::Future(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
            }
        }
    }
}

/// All that the run reads, with `None` for standard input. Some options read theirs while they
/// are parsed, before there is anything to hand the name to.
static INPUTS: Mutex<Vec<Option<PathBuf>>> = Mutex::new(Vec::new());

fn inputs() -> MutexGuard<'static, Vec<Option<PathBuf>>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The names of all that has been read, unless standard input has.
pub fn paths_read() -> Option<Vec<PathBuf>> {
    inputs().iter().cloned().collect()
}

/// The file that an option names, unless that is `-` for standard output.
pub fn named_file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

/// The bytes of a file that an option names, unless there are more than `most`.
pub fn read_whole(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    inputs().push(Some(path.to_owned()));
    let mut bytes = Vec::new();
    let size = File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= most).then_some(bytes))
}

/// Only names are kept: there may be too many files to keep open, and Windows does not replace one
/// that is.
#[derive(Default)]
pub struct Files {
    /// With `None` for standard output.
    outputs: Vec<Option<PathBuf>>,
    /// Whether the run keeps a state for `--resume`.
    pub is_resumable: bool,
}

impl Files {
    /// Notes that `sources` will be read.
    pub fn will_read(&mut self, sources: &[Source]) -> anyhow::Result<()> {
        inputs().extend(sources.iter().filter_map(|source| match source {
            Source::Stdin => Some(None),
            _ => Some(Some(source.path()?.to_owned())),
        }));
        let is_once = inputs().iter().filter(|input| input.is_none()).count() <= 1;
        ensure!(is_once, "standard input can be read only once; name a file for the other input");
        signals::name_inputs(inputs().iter().flatten());
        self.outputs.iter().try_for_each(|output| refuse_input(output.as_deref()))
    }

    /// Starts to write the file at `path`, or standard output if that is `-` or there is none.
    pub fn create(&mut self, path: Option<&Path>) -> anyhow::Result<Destination> {
        let path = named_file(path);
        let identity = Identity::of(path, Handle::stdout);
        let is_it =
            |other: &Option<PathBuf>| Identity::of(other.as_deref(), Handle::stdout) == identity;
        // Standard output can take two outputs, one after the other.
        let mut others = self.outputs.iter().filter(|other| other.is_some() || path.is_some());
        if identity.is_some() && others.any(is_it) {
            bail!("{} is named for two outputs; give each its own file", name(path));
        }
        refuse_input(path)?;
        self.outputs.push(path.map(Path::to_owned));
        Ok(match path {
            Some(path) => Destination::create(path, self.is_resumable, signals::remove_on_signal)?,
            None => Destination::stdout()?,
        })
    }

    /// Starts the file of an `option`, which may replace only a file whose start `is_like` its own.
    /// That saves the first input if the user forgot the option's value.
    pub fn create_like(
        &mut self,
        path: &Path,
        option: &str,
        is_like: fn(&str) -> bool,
    ) -> anyhow::Result<Destination> {
        let file = self.create(Some(path))?;
        ensure!(
            !file.replaces_data() || start_of(path).is_ok_and(|text| is_like(&text)),
            "{option} would replace {}, which it did not write; name another file, or delete that one",
            name(Some(path))
        );
        Ok(file)
    }

    /// Writes a whole file, and makes its folder. There may be too many to compare with each other.
    #[cfg(feature = "print")]
    pub fn write_one_of_many(&mut self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        make_folder(path.parent().unwrap_or(Path::new("")))?;
        let mut file = self.create(Some(path))?;
        self.outputs.pop();
        file.write(bytes)?;
        Ok(file.finish()?)
    }
}

pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", name(Some(folder))))
}

/// The first kilobyte of an earlier output, which is compressed if its name says so.
fn start_of(path: &Path) -> io::Result<String> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let text: Box<dyn Read> = match path.extension().unwrap_or_default() {
        it if it.eq_ignore_ascii_case("gz") => Box::new(flate2::read::MultiGzDecoder::new(file)),
        it if it.eq_ignore_ascii_case("zst") => Box::new(zstd::Decoder::new(file)?),
        _ => Box::new(file),
    };
    text.take(1024).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn refuse_input(output: Option<&Path>) -> anyhow::Result<()> {
    let identity = Identity::of(output, Handle::stdout);
    let is_it = |input: &Option<PathBuf>| Identity::of(input.as_deref(), Handle::stdin) == identity;
    if matches!(identity, Some(Identity::Existing(_))) && inputs().iter().any(is_it) {
        bail!("{} is both an input and an output; write to another file", name(output));
    }
    Ok(())
}

fn name(output: Option<&Path>) -> String {
    output.map_or("standard output".to_owned(), |path| Printable(path.display()).to_string())
}
