//! A file that several threads decode at once. The copies of a `File` would share one position.

use std::io::{BufReader, Seek, SeekFrom};

use parquet::errors::Result;
use parquet::file::reader::{ChunkReader, Length};
use sync_file::{ReadAt, SyncFile};

#[derive(Clone)]
pub struct SharedFile(pub SyncFile);

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.0.metadata().map_or(0, |it| it.len())
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<SyncFile>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut file = self.0.clone();
        Ok(file.seek(SeekFrom::Start(start)).map(|_| BufReader::new(file))?)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes> {
        let mut bytes = vec![0; length];
        Ok(self.0.read_exact_at(&mut bytes, start).map(|()| bytes.into())?)
    }
}
