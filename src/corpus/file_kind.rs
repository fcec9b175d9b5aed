//! Chooses the way to read a file, from its name and `--input-format`.

use super::CorpusOptions;
use super::documents::Format;
use super::tables::TableFormat;
use super::walk::Found;

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Plain,
    Document(Format),
    Table(TableFormat),
}

impl FileKind {
    pub fn of(file: &Found, options: &CorpusOptions) -> Self {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        let name = name.to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
        let extension = unpacked.rsplit_once('.').map_or("", |(_, last)| last);
        if let Some(format) = options.input_format {
            return TableFormat::given(format).map_or(Self::Plain, Self::Table);
        }
        match TableFormat::of(extension) {
            Some(format) => Self::Table(format),
            None => Format::of(extension).map_or(Self::Plain, Self::Document),
        }
    }
}
