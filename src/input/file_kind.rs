//! Chooses the way to read a file, from its name and `--input-format`.

use super::documents;
use super::files::walk::Found;
use super::tables::TableFormat;
use crate::corpus::CorpusOptions;

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Plain,
    /// One of the formats in [`documents`].
    Document,
    Message,
    Mailbox,
    Table(TableFormat),
    /// A known format that is not read, with what it is and the way out.
    Unsupported(&'static str),
}

impl FileKind {
    pub fn of(file: &Found, options: &CorpusOptions) -> Self {
        if let Some(format) = options.input_format {
            return TableFormat::given(format).map_or(Self::Plain, Self::Table);
        }
        let extension = file.source().extension();
        if let Some(format) = TableFormat::of(&extension) {
            return Self::Table(format);
        }
        match extension.as_str() {
            "eml" => Self::Message,
            "mbox" | "mbx" => Self::Mailbox,
            other if documents::is_format(other) => Self::Document,
            other => advice(other).map_or(Self::Plain, Self::Unsupported),
        }
    }
}

fn advice(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "doc" | "dot" => "Word's old format, which is not read; save it as .docx",
        "pages" | "wpd" | "wps" => "a word processor's format that is not read; export it as .docx",
        "ppt" | "odp" | "key" => "a presentation in a format that is not read; export it as .pptx",
        "numbers" | "xlsb" => "a spreadsheet format that is not read; export it as .xlsx",
        "mobi" | "azw" | "azw3" => "a Kindle book, which is not read; convert it to .epub",
        "djvu" | "xps" | "dvi" => "a page format that is not read; convert it to .pdf",
        "msg" | "pst" | "ost" => {
            "Outlook's own format, which is not read; export it as .eml or .mbox"
        }
        "sav" | "dta" | "sas7bdat" | "rds" | "rda" | "rdata" | "pkl" | "pickle" | "feather"
        | "arrow" => "a data set in a format that is not read; export it as .csv",
        "sqlite" | "sqlite3" | "db" | "mdb" | "accdb" => {
            "a database, which is not read; export a table as .csv"
        }
        "tar" | "tgz" => {
            "a tar archive, which is not read; unpack it with tar -xf, and name the folder"
        }
        "7z" | "rar" => "an archive that is not read; unpack it, or pack it again as .zip",
        "bz2" | "xz" | "zst" | "lz4" => {
            "compressed in a way that is not read; unpack it, or pack it again with gzip"
        }
        "zip" => "a zip archive; to load its files, name it by itself",
        "png" | "jpg" | "jpeg" | "gif" | "tif" | "tiff" | "webp" | "heic" | "bmp" => {
            "a picture; if it shows text, run it through OCR first"
        }
        "mp3" | "m4a" | "wav" | "mp4" | "mov" | "mkv" => {
            "a recording; load its transcript, such as an .srt or .vtt file"
        }
        _ => return None,
    })
}
