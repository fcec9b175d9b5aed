//! Chooses the way to read a file, from its name and `--input-format`.

use super::documents;
use super::files::found::Found;
use super::tables::TableFormat;
use crate::base::Choice;
use crate::corpus::CorpusOptions;

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    /// Text, unless its content says otherwise.
    Plain,
    /// One of the formats in [`documents`].
    Document,
    Subtitles,
    Message,
    /// A message as Apple Mail keeps it.
    AppleMessage,
    Mailbox,
    Chat,
    /// References in RIS, MEDLINE or Web of Science's format.
    Tagged,
    Bibtex,
    Table(TableFormat),
    /// A known format that is not read, with what it is and the way out.
    Unsupported(&'static str),
}

/// What stands for a file's format: its extension in lower case, or else the value of `--input-format`.
pub fn format_name(file: &Found, options: &CorpusOptions) -> String {
    options
        .input_format
        .map_or_else(|| file.source().extension(), Choice::name)
}

impl FileKind {
    pub fn of(file: &Found, options: &CorpusOptions) -> Self {
        let format = format_name(file, options);
        if let Some(format) = TableFormat::of(&format) {
            return Self::Table(format);
        }
        match format.as_str() {
            "srt" | "vtt" => Self::Subtitles,
            "eml" => Self::Message,
            "emlx" => Self::AppleMessage,
            "mbox" | "mbx" => Self::Mailbox,
            "whatsapp" => Self::Chat,
            "ris" | "nbib" | "medline" | "ciw" | "wos" => Self::Tagged,
            "bib" | "bibtex" => Self::Bibtex,
            other if documents::is_format(other) => Self::Document,
            other => advice(other).map_or(Self::Plain, Self::Unsupported),
        }
    }

    pub fn is_mail(self) -> bool {
        matches!(self, Self::Message | Self::AppleMessage | Self::Mailbox)
    }

    /// The format whose flags it obeys, if it is a table. References name their fields, as JSON does.
    pub fn table_format(self) -> Option<TableFormat> {
        match self {
            Self::Table(format) => Some(format),
            Self::Tagged | Self::Bibtex => Some(TableFormat::Json),
            _ => None,
        }
    }

    /// What a note calls it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Plain | Self::Document | Self::Unsupported(_) => "text",
            Self::Subtitles => "subtitles",
            Self::Message | Self::AppleMessage | Self::Mailbox => "mail",
            Self::Chat => "a chat",
            Self::Tagged | Self::Bibtex => "a list of references",
            Self::Table(_) => "a table",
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
