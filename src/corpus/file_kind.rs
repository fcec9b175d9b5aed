//! Chooses the way to read a file, from its name and `--input-format`.

use super::documents::Format;
use super::walk::Found;
use super::{CorpusOptions, InputFormat};

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Plain,
    Document(Format),
    Table(InputFormat),
}

impl FileKind {
    pub fn of(file: &Found, options: &CorpusOptions) -> Self {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        let name = name.to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
        let extension = unpacked.rsplit_once('.').map_or("", |(_, last)| last);
        match (options.input_format, extension) {
            (Some(InputFormat::Text), _) => Self::Plain,
            (Some(format), _) => Self::Table(format),
            (None, "csv") => Self::Table(InputFormat::Csv),
            (None, "tsv") => Self::Table(InputFormat::Tsv),
            (None, "jsonl" | "ndjson") => Self::Table(InputFormat::Jsonl),
            (None, "json") => Self::Table(InputFormat::Json),
            (None, other) => Format::of(other).map_or(Self::Plain, Self::Document),
        }
    }
}
