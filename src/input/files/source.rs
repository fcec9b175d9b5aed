//! Where a file's bytes come from: the disk, stdin or a zip archive, and through gzip if its name says so.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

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
    fn name(self) -> Cow<'a, str> {
        match self {
            Self::Path(path) => path.file_name().unwrap_or_default().to_string_lossy(),
            Self::Member(member) => member.name.rsplit('/').next().unwrap_or_default().into(),
            Self::Bytes(_) => "".into(),
        }
    }

    /// What the name says about the format, in lower case: `csv` for `a.CSV` and for `a.csv.gz`.
    pub fn extension(self) -> String {
        let name = self.name().to_ascii_lowercase();
        // The manual of pandas puts the codec last, although the file is not packed as a whole.
        if [".parquet.gzip", ".parquet.snappy"]
            .iter()
            .any(|ending| name.ends_with(ending))
        {
            return "parquet".to_owned();
        }
        let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
        unpacked
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension)
            .to_owned()
    }

    fn is_gzip(self) -> bool {
        self.name()
            .rsplit_once('.')
            .is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("gz"))
    }

    /// Whether it can be read a second time, as a pipe cannot.
    pub fn can_be_read_again(self) -> bool {
        match self {
            Self::Path(path) => path != Path::new("-") && path.is_file(),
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
            Self::Path(path) if path == Path::new("-") => unpack(&mut io::stdin().lock(), None),
            Self::Path(path) => {
                let mut file = File::open(path)?;
                let metadata = file.metadata()?;
                unpack(&mut file, metadata.is_file().then_some(metadata.len()))
            }
        }
    }
}
