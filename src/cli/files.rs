//! The files of one run, none of which may be both read and written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::bail;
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
    /// Devices and pipes have none: they can be shared, and opening one may block.
    fn of(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => Handle::from_path(path).ok().map(Self::Existing),
            Ok(_) => None,
            Err(_) => {
                let path = std::path::absolute(path).ok()?;
                Some(Self::Future(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
            }
        }
    }

    fn of_stream(handle: std::io::Result<Handle>) -> Option<Self> {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        handle.ok().filter(is_file).map(Self::Existing)
    }
}

#[derive(Default)]
pub struct Files {
    /// The paths of the inputs, and `None` for standard input. There may be too many to keep open.
    inputs: Vec<Option<PathBuf>>,
    outputs: Vec<(Identity, String)>,
}

impl Files {
    /// Notes that `sources` will be read.
    pub fn will_read(&mut self, sources: &[Source]) -> anyhow::Result<()> {
        self.inputs.extend(sources.iter().filter_map(|source| match source {
            Source::Path(path) => Some(Some(path.clone())),
            Source::Stdin => Some(None),
            _ => None,
        }));
        if self.inputs.iter().filter(|input| input.is_none()).count() > 1 {
            bail!("standard input can be read only once");
        }
        signals::name_inputs(self.inputs.iter().flatten());
        self.check()
    }

    /// Starts to write the file at `path`, or standard output if that is `-` or there is none.
    pub fn create(&mut self, path: Option<&Path>) -> anyhow::Result<Destination> {
        let path = path.filter(|&path| path != Path::new("-"));
        let (identity, name) = match path {
            Some(path) => (Identity::of(path), Printable(path.display()).to_string()),
            None => (Identity::of_stream(Handle::stdout()), "standard output".to_owned()),
        };
        if let Some(identity) = identity {
            // Standard output can take two outputs, one after the other.
            let clashes = |(other, other_name): &(_, String)| {
                *other == identity && (path.is_some() || *other_name != name)
            };
            if self.outputs.iter().any(clashes) {
                bail!("{name} is named for two outputs");
            }
            self.outputs.push((identity, name));
            self.check()?;
        }
        Ok(match path {
            Some(path) => Destination::create(path, signals::remove_on_signal)?,
            None => Destination::stdout()?,
        })
    }

    fn check(&self) -> anyhow::Result<()> {
        let inputs = self.inputs.iter().filter_map(|input| match input {
            Some(path) => Identity::of(path),
            None => Identity::of_stream(Handle::stdin()),
        });
        for input in inputs.filter(|input| matches!(input, Identity::Existing(_))) {
            if let Some((_, name)) = self.outputs.iter().find(|(output, _)| *output == input) {
                bail!("{name} is both an input and an output; write to another file");
            }
        }
        Ok(())
    }
}
