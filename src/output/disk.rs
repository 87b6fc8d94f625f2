//! A file that must reach the disk before it replaces another, and gets there during the run.

use std::fs::File;
use std::io::{self, Write};
use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

/// So many bytes are worth a wait for the disk.
const WORTH_SYNCING: usize = 16 << 20;

pub(super) struct Disk {
    file: File,
    /// Whether it will be synced at the end. Any other file is left to the system.
    is_durable: bool,
    unsynced: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Disk {
    pub fn new(file: File, is_durable: bool) -> Self {
        Self { file, is_durable, unsynced: 0, syncing: None }
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.wait()?;
        self.file.sync_data()
    }

    /// A failed write is reported only once, so no result may be dropped.
    fn wait(&mut self) -> io::Result<()> {
        let result = |job: JoinHandle<_>| job.join().unwrap_or_else(|panic| resume_unwind(panic));
        self.syncing.take().map_or(Ok(()), result)
    }
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_idle = || self.syncing.as_ref().is_none_or(JoinHandle::is_finished);
        if self.is_durable && self.unsynced >= WORTH_SYNCING && is_idle() {
            self.wait()?;
            let file = self.file.try_clone()?;
            self.syncing = Some(thread::Builder::new().spawn(move || file.sync_data())?);
            self.unsynced = 0;
        }
        self.file
            .write(bytes)
            .inspect(|&written| self.unsynced = self.unsynced.saturating_add(written))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
