//! Where the bytes go. A regular file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::compress::Compressor;
use super::disk::Disk;
use super::error::WriteError;
use crate::printable::Printable;

/// How the name of a temporary file starts.
const PREFIX: &str = ".ninefold-";

/// An output being written. Dropping it unfinished leaves an earlier file as it was.
///
/// It does not buffer: callers write whole batches.
pub struct Destination {
    name: String,
    stream: Compressor,
    pending: Option<Pending>,
    is_terminal: bool,
}

/// A temporary file, and the name that it will take.
struct Pending {
    temporary: TempPath,
    target: PathBuf,
    /// Whether the state of `--resume` is deleted once it has that name.
    is_resumable: bool,
}

impl Pending {
    /// A crash must not leave an empty file in the place of a good one, or of a run's state.
    fn must_reach_disk(&self) -> bool {
        self.is_resumable || self.target.exists()
    }

    /// The size of the file that it will replace.
    fn earlier_size(&self) -> u64 {
        fs::metadata(&self.target).map_or(0, |it| it.len())
    }
}

/// An output that is whole, and is yet to take its name.
pub struct Closed {
    name: String,
    pending: Option<Pending>,
    /// It holds the lock.
    _file: Disk,
}

impl Closed {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a file with other bytes has its name.
    pub fn changes_a_file(&self) -> bool {
        self.pending.as_ref().is_some_and(|it| match it.earlier_size() {
            0 => false,
            size if fs::metadata(&it.temporary).is_ok_and(|new| new.len() != size) => true,
            _ => fs::read(&it.target).ok() != fs::read(&it.temporary).ok(),
        })
    }

    /// Gives a regular file its name.
    pub fn rename(self) -> Result<(), WriteError> {
        let Some(Pending { temporary, target, is_resumable }) = self.pending else { return Ok(()) };
        let rename = || {
            temporary.persist(&target)?;
            if is_resumable { sync_folder(folder_of(&target)) } else { Ok(()) }
        };
        rename().map_err(|cause| WriteError::new(&self.name, cause))
    }
}

impl Destination {
    pub fn is_temporary(&self) -> bool {
        self.pending.is_some()
    }

    pub fn stdout() -> Result<Self, WriteError> {
        let name = "standard output";
        let file = stdout_file().map_err(|cause| WriteError::new(name, cause))?;
        let (is_terminal, stream) = (file.is_terminal(), Compressor::Plain(Disk::new(file, false)));
        Ok(Self { name: name.into(), stream, pending: None, is_terminal })
    }

    /// The file at `path`, compressed if that ends in `.gz` or `.zst`.
    ///
    /// `announce` hears the name of the temporary file before it exists, so that a signal handler
    /// can remove it. Devices and FIFOs need none: they are written directly. A run that
    /// `is_resumable` removes the temporary files that killed runs have left for `path`.
    pub fn create(
        path: &Path,
        is_resumable: bool,
        announce: impl Fn(&Path),
    ) -> Result<Self, WriteError> {
        let name = path.display().to_string();
        let error = |cause| WriteError::new(&name, cause);
        let (file, pending) = open(path, is_resumable, &announce).map_err(error)?;
        let is_terminal = file.is_terminal();
        let file = Disk::new(file, pending.as_ref().is_some_and(Pending::must_reach_disk));
        let stream = Compressor::new(file, path).map_err(error)?;
        Ok(Self { name, stream, pending, is_terminal })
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
            Some(pending) => tempfile::tempfile_in(folder_of(&pending.target)),
            None => tempfile::tempfile(),
        }
    }

    /// Whether it will take the place of a file that is not empty.
    pub fn replaces_data(&self) -> bool {
        self.pending.as_ref().is_some_and(|it| it.earlier_size() > 0)
    }

    /// Completes the output.
    pub fn close(self) -> Result<Closed, WriteError> {
        let Self { name, stream, pending, .. } = self;
        let error = |cause| WriteError::new(&name, cause);
        let mut file = stream.finish().map_err(error)?;
        if pending.as_ref().is_some_and(Pending::must_reach_disk) {
            file.sync().map_err(error)?;
        }
        Ok(Closed { name, pending, _file: file })
    }

    /// Completes the output, and gives a regular file its name.
    pub fn finish(self) -> Result<(), WriteError> {
        self.close()?.rename()
    }

    /// The error for a failed write to it.
    pub fn error(&self, cause: io::Error) -> WriteError {
        WriteError::new(&self.name, cause)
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
    is_resumable: bool,
    announce: &dyn Fn(&Path),
) -> io::Result<(File, Option<Pending>)> {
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
        let cause = format!("there is no folder {}; create it first", Printable(folder.display()));
        return Err(io::Error::new(ErrorKind::NotFound, cause));
    }
    let own = target.file_name().filter(|_| is_resumable);
    let suffix = own.map(|name| format!("-{}", name.display())).unwrap_or_default();
    if is_resumable {
        remove_abandoned(folder, &suffix);
    }
    // No two runs ever share a temporary file, so each output is wholly of one run.
    let create = |path: &Path| {
        announce(path);
        File::create_new(path)
    };
    let temporary =
        tempfile::Builder::new().prefix(PREFIX).suffix(&suffix).make_in(folder, create)?;
    if let Some(earlier) = earlier {
        inherit(temporary.as_file(), &earlier);
    }
    let (file, temporary) = temporary.into_parts();
    // Windows would refuse to read a locked file, even for this process.
    if is_resumable && cfg!(unix) {
        file.try_lock().ok();
    }
    Ok((file, Some(Pending { temporary, target, is_resumable })))
}

/// Removes the temporary files with this `suffix` that no running process holds a lock on.
fn remove_abandoned(folder: &Path, suffix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().display().to_string();
        if name.starts_with(PREFIX)
            && name.ends_with(suffix)
            && entry.file_type().is_ok_and(|it| it.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Has the names in `folder` reach the disk, where the system lets us ask for that.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|it| it.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        result => result,
    }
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
