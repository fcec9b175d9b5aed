//! Gives the Parquet library the bytes that it asks for.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use bytes::Bytes;
use parquet::errors::Result;
use parquet::file::reader::{ChunkReader, Length};

/// A Parquet file, which several threads read at once.
pub enum Input {
    /// It is opened anew for each page, because the clones of one `File` would share their position.
    OnDisk(PathBuf),
    /// It was unpacked from an archive.
    InMemory(Bytes),
}

impl Length for Input {
    fn len(&self) -> u64 {
        match self {
            Self::OnDisk(path) => path.metadata().map_or(0, |metadata| metadata.len()),
            Self::InMemory(bytes) => bytes.len() as u64,
        }
    }
}

impl ChunkReader for Input {
    type T = Box<dyn Read>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(match self {
            Self::OnDisk(path) => Box::new(File::open(path)?.get_read(start)?),
            Self::InMemory(bytes) => Box::new(bytes.get_read(start)?),
        })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        match self {
            Self::OnDisk(path) => File::open(path)?.get_bytes(start, length),
            Self::InMemory(bytes) => bytes.get_bytes(start, length),
        }
    }
}
