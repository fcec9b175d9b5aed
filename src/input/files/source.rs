//! Where a file's bytes come from: the disk, stdin or a zip archive, and through gzip if its name says so.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, is_separator};

use anyhow::Result;

use super::gzip::Gunzip;
use super::zip_archive::Member;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// `-` is stdin.
    Path(&'a Path),
    Member(&'a Member),
    /// What was already read from one of those.
    Bytes(&'a [u8]),
}

impl<'a> Source<'a> {
    /// It is asked for several times for each file, so it is neither copied nor decoded.
    fn name(self) -> &'a [u8] {
        let path = match self {
            Self::Path(path) => path.as_os_str().as_encoded_bytes(),
            Self::Member(member) => member.name.as_bytes(),
            Self::Bytes(_) => b"",
        };
        let mut parts = path.rsplit(|&byte| is_separator(byte.into()));
        parts.next().unwrap_or_default()
    }

    /// What the name says about the format, in lower case: `csv` for `a.CSV` and for `a.csv.gz`.
    pub fn extension(self) -> String {
        let name = self.name();
        // The manual of pandas puts the codec last, although the file is not packed as a whole.
        let with_codec = [".parquet.gzip", ".parquet.snappy"];
        if with_codec.iter().any(|end| without(name, end).is_some()) {
            return "parquet".to_owned();
        }
        let unpacked = without(name, ".gz").unwrap_or(name);
        match unpacked.iter().rposition(|&byte| byte == b'.') {
            Some(dot) => String::from_utf8_lossy(&unpacked[dot + 1..]).to_ascii_lowercase(),
            None => String::new(),
        }
    }

    fn is_gzip(self) -> bool {
        without(self.name(), ".gz").is_some()
    }

    /// Whether it can be read a second time, as a pipe cannot.
    pub fn can_be_read_again(self) -> bool {
        match self {
            Self::Path(path) => path.as_os_str() != "-" && path.is_file(),
            Self::Member(_) | Self::Bytes(_) => true,
        }
    }

    /// Its path, if it lies on the disk as it is to be read.
    pub fn plain_file(self) -> Option<&'a Path> {
        match self {
            Self::Path(path) if self.can_be_read_again() && !self.is_gzip() => Some(path),
            _ => None,
        }
    }

    /// Hands the content to `consume`, with its size if that is certain beforehand.
    pub fn read<T>(
        self,
        consume: impl FnOnce(&mut dyn Read, Option<u64>) -> Result<T>,
    ) -> Result<T> {
        let unpack = |stream: &mut dyn Read, size| {
            if self.is_gzip() {
                consume(&mut Gunzip::new(stream), None)
            } else {
                consume(stream, size)
            }
        };
        match self {
            Self::Bytes(mut bytes) => {
                let size = bytes.len() as u64;
                unpack(&mut bytes, Some(size))
            }
            // The size that an archive states can lie.
            Self::Member(member) => member.read(|stream| unpack(stream, None)),
            Self::Path(path) if path.as_os_str() == "-" => unpack(&mut io::stdin().lock(), None),
            Self::Path(path) => {
                let mut file = File::open(path)?;
                let metadata = file.metadata()?;
                unpack(&mut file, metadata.is_file().then_some(metadata.len()))
            }
        }
    }
}

/// A name without an ending that it has in any letter case.
fn without<'a>(name: &'a [u8], ending: &str) -> Option<&'a [u8]> {
    let (start, end) = name.split_at(name.len().checked_sub(ending.len())?);
    end.eq_ignore_ascii_case(ending.as_bytes()).then_some(start)
}
