//! A file that several threads decode at once. The copies of a [`File`] would share one position.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parquet::errors::Result;
use parquet::file::reader::{ChunkReader, Length};

/// With a position of its own.
#[derive(Clone)]
pub struct SharedFile(pub Arc<Mutex<File>>, pub u64);

impl SharedFile {
    fn lock(&self) -> MutexGuard<'_, File> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.lock();
        let count = file.seek(SeekFrom::Start(self.1)).and_then(|_| file.read(buffer))?;
        drop(file);
        self.1 += count as u64;
        Ok(count)
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.lock().len()
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::new(Self(self.0.clone(), start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes> {
        self.lock().get_bytes(start, length)
    }
}
