//! Where the bytes go. A regular file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::compress::Compressor;
use super::disk::Disk;
use super::text::Printable;

/// An output could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", Printable(name))]
pub struct WriteError {
    name: String,
    cause: io::Error,
}

impl WriteError {
    pub fn new(name: &str, cause: io::Error) -> Self {
        Self { name: name.to_owned(), cause }
    }

    /// Whether the reader has merely seen enough, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        self.cause.kind() == ErrorKind::BrokenPipe
    }
}

/// An output being written. Dropping it unfinished leaves an earlier file as it was.
///
/// It does not buffer: callers write whole batches.
pub struct Destination {
    name: String,
    stream: Compressor,
    /// The temporary file being written, and the name that it will take.
    pending: Option<(TempPath, PathBuf)>,
    is_terminal: bool,
}

impl Destination {
    pub fn stdout() -> Result<Self, WriteError> {
        let name = "standard output".to_owned();
        match stdout_file() {
            Ok(file) => Ok(Self {
                name,
                is_terminal: file.is_terminal(),
                stream: Compressor::Plain(Disk::new(file, false)),
                pending: None,
            }),
            Err(cause) => Err(WriteError { name, cause }),
        }
    }

    /// The file at `path`, compressed if that ends in `.gz` or `.zst`.
    ///
    /// `announce` hears the name of the temporary file before it exists, so that a signal handler
    /// can remove it. Devices and FIFOs need none: they are written directly. With
    /// `has_fixed_name` it is named after `path`, and replaces any that a killed run has left.
    pub fn create(
        path: &Path,
        has_fixed_name: bool,
        announce: impl Fn(&Path),
    ) -> Result<Self, WriteError> {
        let name = path.display().to_string();
        let create = || {
            let (file, pending) = open(path, has_fixed_name, announce)?;
            let is_terminal = file.is_terminal();
            let file = Disk::new(file, pending.as_ref().is_some_and(|(_, target)| target.exists()));
            Ok(Self {
                name: name.clone(),
                is_terminal,
                stream: Compressor::new(file, path)?,
                pending,
            })
        };
        create().map_err(|cause| WriteError { name: name.clone(), cause })
    }

    /// Whether a person is watching it.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.stream.write_all(bytes).map_err(|cause| self.error(cause))
    }

    /// A nameless file, on the same disk if there is one.
    pub(super) fn scratch_file(&self) -> io::Result<File> {
        match &self.pending {
            Some((_, target)) => tempfile::tempfile_in(folder_of(target)),
            None => tempfile::tempfile(),
        }
    }

    /// Completes the output, and gives a regular file its name.
    pub fn finish(self) -> Result<(), WriteError> {
        let finish = || {
            let mut file = self.stream.finish()?;
            let Some((temporary, target)) = self.pending else { return Ok(()) };
            // A crash must not leave an empty file in the place of a good one.
            if target.exists() {
                file.sync()?;
            }
            drop(file);
            Ok(temporary.persist(target)?)
        };
        finish().map_err(|cause| WriteError { name: self.name, cause })
    }

    /// The error for a failed write to it.
    pub fn error(&self, cause: io::Error) -> WriteError {
        WriteError { name: self.name.clone(), cause }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Opens `path` itself, or a temporary file beside it.
fn open(
    path: &Path,
    has_fixed_name: bool,
    announce: impl Fn(&Path),
) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let earlier = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let Some(target) = replaceable(path).filter(|_| earlier.as_ref().is_none_or(|it| it.is_file()))
    else {
        return Ok((File::options().append(true).open(path)?, None));
    };
    if earlier.is_some() {
        // Renaming would get round a file's write protection.
        File::options().write(true).open(&target)?;
    }
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = if is_folder { path } else { folder_of(&target) };
    if !folder.exists() {
        let cause = format!("there is no folder {}", Printable(folder.display()));
        return Err(io::Error::new(ErrorKind::NotFound, cause));
    }
    let (mut builder, own) = (tempfile::Builder::new(), target.file_name().unwrap_or_default());
    if has_fixed_name {
        builder.rand_bytes(0).suffix(own);
    }
    let temporary = builder.prefix(".ninefold-").make_in(folder, |path| {
        announce(path);
        has_fixed_name.then(|| fs::remove_file(path));
        File::create_new(path)
    })?;
    if let Some(earlier) = earlier {
        inherit(temporary.as_file(), &earlier);
    }
    let (file, temporary) = temporary.into_parts();
    Ok((file, Some((temporary, target))))
}

/// Gives `file` the owner and the permissions of an `earlier` one, as far as we may and its file
/// system has any.
fn inherit(file: &File, earlier: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root can give a file away, but its owner can choose among their groups.
        let (owner, group) = (Some(earlier.uid()), Some(earlier.gid()));
        fchown(file, owner, group).or_else(|_| fchown(file, None, group)).ok();
    }
    file.set_permissions(earlier.permissions()).ok();
}

/// The name to replace in order to write `path`: a link stays, and its target changes. There is
/// none for a descriptor such as `/dev/stdout`, which whoever opened it expects to be written.
fn replaceable(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Some(path),
        }
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Standard output without the standard library's line buffer.
#[cfg(unix)]
fn stdout_file() -> io::Result<File> {
    Ok(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn stdout_file() -> io::Result<File> {
    Ok(std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?.into())
}
