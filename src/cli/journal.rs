//! What `--resume` keeps beside the output.
//!
//! The file is a line of JSON that says which run it is of, and then [`JournalEntry`]s in the order
//! of the input, each after its length and checksum. It is only ever appended to, so whenever the
//! process dies, all but the end is intact. A later run plays it back into fresh outputs, and goes
//! on.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use anyhow::{Context, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use same_file::Handle;
use serde::{Deserialize, Serialize};

use super::console::say;
use crate::output::{Page, Printable};
use crate::pipeline::{Diagnostic, Tally};

/// Raise it with any change to what [`JournalEntry`] holds. The rows of an older version are
/// computed again.
const VERSION: u32 = 3;
/// The permissions of a file that only its owner can read and write.
#[cfg(unix)]
const PRIVATE: u32 = 0o600;
/// The options that change no row, and so may differ in the run that resumes.
const MAY_CHANGE: [&str; 4] = ["threads", "backend", "quiet", "no_mmap"];

/// The command, and the values of the options that were given.
static OPTIONS: OnceLock<BTreeMap<String, Vec<String>>> = OnceLock::new();

pub fn remember_options(command: &Command, matches: &ArgMatches) {
    let given = |option: &Arg| {
        let (id, long) = (option.get_id().as_str(), option.get_long());
        let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
        let values = matches.get_raw(id).filter(|_| is_given && !MAY_CHANGE.contains(&id))?;
        let name = long.map_or("the input".into(), |long| format!("--{long}"));
        Some((name, values.map(|value| value.display().to_string()).collect()))
    };
    let name = ("the command".into(), vec![command.get_name().into()]);
    OPTIONS.get_or_init(|| command.get_arguments().filter_map(given).chain([name]).collect());
}

/// Which run a journal is of.
#[derive(Deserialize, Serialize)]
struct Job {
    version: u32,
    #[serde(default)]
    options: BTreeMap<String, Vec<String>>,
    /// Each file's name and size, and when it was last changed, in nanoseconds.
    #[serde(default)]
    inputs: Vec<(String, u64, u128)>,
}

#[derive(Deserialize, Serialize)]
pub enum JournalEntry<'a> {
    /// Some rows. They count once their batch has ended.
    Rows(Cow<'a, Page>),
    /// The end of a batch, for which so many records were `read`.
    Batch { read: u64, tally: Tally, diagnostics: Vec<Diagnostic>, totals: Vec<u8> },
}

pub struct Journal {
    path: PathBuf,
    file: File,
    buffer: Vec<u8>,
}

impl Journal {
    /// Opens or starts the journal of the file `output`, which no other run may be using.
    pub fn open(output: &Path) -> anyhow::Result<Self> {
        let name = output.file_name().unwrap_or_default().display();
        let path = output.with_file_name(format!(".{name}.resume"));
        let (name, mut options) = (Printable(path.display()).to_string(), File::options());
        options.read(true).write(true).create(true).truncate(false);
        // It holds the rows, so it must be no more readable than any output.
        #[cfg(unix)]
        options.mode(PRIVATE);
        loop {
            let file = options.open(&path).with_context(|| format!("cannot write {name}"))?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    bail!(
                        "another run is writing {}; wait for it, or stop it",
                        Printable(output.display())
                    )
                }
                Err(TryLockError::Error(cause)) => bail!(
                    "cannot lock {name}: {cause}; write to another disk, or leave out --resume"
                ),
            }
            // The run that held the lock may have deleted the file since we opened it.
            if Handle::from_path(&path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
                // Some file systems have no permissions.
                #[cfg(unix)]
                file.set_permissions(fs::Permissions::from_mode(PRIVATE)).ok();
                return Ok(Self { path, file, buffer: Vec::new() });
            }
        }
    }

    /// Checks that the journal is of this run on these `inputs`, and shows `take` all that counts.
    pub fn play_back(
        &mut self,
        inputs: &[PathBuf],
        mut take: impl FnMut(JournalEntry) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let job = Job::new(inputs)?;
        let (mut reader, mut line) = (BufReader::new(&self.file), Vec::new());
        reader.read_until(b'\n', &mut line)?;
        let earlier = serde_json::from_slice::<Job>(&line).ok().context("it is damaged");
        let is_older = earlier.as_ref().is_ok_and(|it| it.version < VERSION);
        if is_older {
            let name = Printable(self.path.display());
            say(format_args!("{name} is from an earlier ninefold, so its rows are computed again"));
        }
        if is_older || !line.ends_with(b"\n") {
            self.cut_at(0)?;
            return Ok(self.file.write_all((serde_json::to_string(&job)? + "\n").as_bytes())?);
        }
        earlier.and_then(|earlier| job.check(&earlier)).with_context(|| {
            format!("cannot resume; to start over, delete {}", Printable(self.path.display()))
        })?;
        let (start, mut end, mut bytes) = (line.len() as u64, line.len() as u64, Vec::new());
        while let Some(entry) = read_entry(&mut reader, &mut bytes)? {
            if let JournalEntry::Batch { .. } = entry {
                end = reader.stream_position()?;
            }
        }
        reader.seek(SeekFrom::Start(start))?;
        let mut complete = reader.take(end - start);
        while let Some(entry) = read_entry(&mut complete, &mut bytes)? {
            take(entry)?;
        }
        Ok(self.cut_at(end)?)
    }

    fn cut_at(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    pub fn append(&mut self, entry: &JournalEntry) -> io::Result<()> {
        self.buffer.clear();
        self.buffer.resize(8, 0);
        self.buffer = postcard::to_extend(entry, std::mem::take(&mut self.buffer))
            .map_err(io::Error::other)?;
        let (head, body) = self.buffer.split_at_mut(8);
        head.copy_from_slice(&(body.len() as u64 | u64::from(checksum(body)) << 32).to_le_bytes());
        self.file.write_all(&self.buffer)
    }

    /// Empties it, so that it is removed. The outputs must be on the disk.
    pub fn finish(mut self) {
        self.cut_at(0).ok();
    }
}

/// An empty journal is removed: its run is over, or was refused.
impl Drop for Journal {
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|it| it.len() == 0) {
            fs::remove_file(&self.path).ok();
        }
    }
}

/// The next entry, unless the rest is missing or damaged.
fn read_entry(
    reader: &mut impl Read,
    bytes: &mut Vec<u8>,
) -> io::Result<Option<JournalEntry<'static>>> {
    bytes.clear();
    reader.take(8).read_to_end(bytes)?;
    let Ok(head) = bytes[..].try_into().map(u64::from_le_bytes) else { return Ok(None) };
    bytes.clear();
    reader.take(head & 0xffff_ffff).read_to_end(bytes)?;
    let is_intact = u64::from(checksum(bytes)) == head >> 32;
    Ok(is_intact.then(|| postcard::from_bytes(bytes).ok()).flatten())
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}

impl Job {
    fn new(inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let stamp = |path: &PathBuf| {
            let (file, name) = (fs::metadata(path)?, Printable(path.display()).to_string());
            ensure!(
                file.is_file(),
                "--resume must read {name} again, so it cannot be a pipe; save it to a file first"
            );
            let changed = file.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            Ok((name, file.len(), changed.as_nanos()))
        };
        let (options, inputs) =
            (OPTIONS.get().cloned().unwrap_or_default(), inputs.iter().map(stamp));
        Ok(Self { version: VERSION, options, inputs: inputs.collect::<Result<_, _>>()? })
    }

    fn check(&self, earlier: &Self) -> anyhow::Result<()> {
        let version = earlier.version;
        ensure!(version == VERSION, "its format, {version}, is that of a later ninefold");
        let mut names = self.options.keys().chain(earlier.options.keys());
        if let Some(name) = names.find(|&it| self.options.get(it) != earlier.options.get(it)) {
            let was = earlier.options.get(name).map_or("not given".into(), |it| it.join(","));
            bail!("the options have changed: {} was {}", Printable(name), Printable(was));
        }
        let is_new = |input: &&_| !self.inputs.contains(input) || !earlier.inputs.contains(input);
        // Comparing the lists first is quick even for many files.
        if self.inputs != earlier.inputs
            && let Some((name, ..)) = self.inputs.iter().chain(&earlier.inputs).find(is_new)
        {
            bail!("the input {} has changed", Printable(name));
        }
        Ok(())
    }
}
