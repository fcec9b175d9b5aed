//! The options that say what to read, and how.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, ValueEnum, ValueHint};
use encoding_rs::Encoding;
use globset::Glob;
use serde::{Deserialize, Serialize};

use super::columns::{Condition, DateFormat, NamePattern};

/// Where the documents are, and how to take them apart.
#[derive(Args, Clone, Debug, Default)]
pub struct CorpusOptions {
    /// A folder, several files, a table, a file of lines, or - for stdin (default: the sample corpus)
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Arguments")]
    pub paths: Vec<PathBuf>,
    /// Answer for these documents, weighted with the corpus's vocabulary, df and N (repeatable)
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Input")]
    pub new: Vec<PathBuf>,
    /// What makes one document
    #[arg(long, value_name = "UNIT", help_heading = "Input")]
    pub split: Option<Split>,
    /// Start a document at each match, which is not text; ^ is the start of a line
    #[arg(
        long,
        value_name = "REGEX",
        allow_hyphen_values = true,
        help_heading = "Input"
    )]
    pub split_on: Option<String>,
    /// Cut the texts into documents of N words
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub chunk: Option<NonZeroUsize>,
    /// Read every file in this format, whatever its name
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    pub input_format: Option<InputFormat>,
    /// Take only the files that match (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    pub include: Vec<Glob>,
    /// Leave out the files that match (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    pub exclude: Vec<Glob>,
    /// Also read the files that a .gitignore leaves out
    #[arg(long, help_heading = "Input")]
    pub no_ignore: bool,
    /// The encoding of files without a byte-order mark (default: utf-8)
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Input")]
    pub encoding: Option<&'static Encoding>,
    /// Refuse more text than this, counted after unpacking
    #[arg(long, value_name = "SIZE", default_value_t, help_heading = "Input")]
    pub max_size: Size,
    /// Keep the text of parsed documents in this folder for later runs (default: $TFIDF_CACHE, or no cache)
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Input")]
    pub cache: Option<PathBuf>,
    /// How tables are read.
    #[command(flatten)]
    pub table: TableOptions,
    /// Read a term-by-document table of counts in place of texts
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "paths",
        help_heading = "Tables"
    )]
    pub counts: Option<PathBuf>,
    /// N, when the count table shows only part of a collection
    #[arg(long, value_name = "N", requires = "counts", help_heading = "Tables")]
    pub corpus_size: Option<u64>,
    /// More columns, and the documents that they select.
    #[command(flatten)]
    pub columns: ColumnOptions,
    /// Queries, and the documents that answer them.
    #[command(flatten)]
    pub judged: JudgedOptions,
    /// The corpus to open when no path is given.
    #[arg(skip)]
    pub embedded: Embedded,
}

impl CorpusOptions {
    /// Whether some of the input comes from stdin, which can be read only once.
    pub fn reads_stdin(&self) -> bool {
        self.named_paths().contains(&Path::new("-"))
    }

    /// The files and folders that these options name.
    pub fn named_paths(&self) -> Vec<&Path> {
        self.paths
            .iter()
            .chain(&self.new)
            .chain(&self.counts)
            .chain(&self.columns.metadata)
            .chain(&self.judged.queries)
            .chain(&self.judged.qrels)
            .map(PathBuf::as_path)
            .collect()
    }
}

/// The two files of a test collection.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Queries")]
pub struct JudgedOptions {
    /// For evaluate and the explorer: id<TAB>text lines, or a table with an id and a text
    #[arg(long, value_name = "FILE", requires = "qrels", value_hint = ValueHint::FilePath)]
    pub queries: Option<PathBuf>,
    /// The documents that are relevant to each query, in TREC's four columns or BEIR's three
    #[arg(long, value_name = "FILE", requires = "queries", value_hint = ValueHint::FilePath)]
    pub qrels: Option<PathBuf>,
}

impl JudgedOptions {
    pub fn reads_stdin(&self) -> bool {
        let mut paths = self.queries.iter().chain(&self.qrels);
        paths.any(|path| path.as_os_str() == "-")
    }
}

/// What is known about the documents besides their text, and which of them to keep.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Columns")]
pub struct ColumnOptions {
    /// Keep the documents where COLUMN OP VALUE holds; OP is = != < <= > >= or ~ for contains (repeatable)
    #[arg(long = "where", value_name = "CONDITION")]
    pub selection: Vec<Condition>,
    /// Make a column of each named group that matches in a file's name
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pub name_pattern: Option<NamePattern>,
    /// Take columns from a table that has a row for each document
    #[arg(long, value_name = "TABLE", value_hint = ValueHint::FilePath)]
    pub metadata: Option<PathBuf>,
    /// The column of --metadata that names the documents
    #[arg(long, value_name = "COLUMN", requires = "metadata")]
    pub metadata_key: Option<String>,
    /// dmy or mdy for dates such as 01/03/2024, or a strptime pattern such as '%d.%m.%Y' for any other spelling
    #[arg(long, value_name = "FORMAT")]
    pub dates: Option<DateFormat>,
}

/// What settles a doubtful table.
// A worker gets those that are not skipped, and they are part of the key of a workbook in the cache.
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(next_help_heading = "Tables")]
pub struct TableOptions {
    /// The column of text, by name or by position from 1 (repeatable)
    #[arg(long, value_name = "COLUMN")]
    pub text_column: Vec<String>,
    /// The column that names each document
    #[arg(long, value_name = "COLUMN")]
    #[serde(skip)]
    pub id_column: Option<String>,
    /// The column that gives each document's group, with an optional step as in year:10 or date:month
    #[arg(long, value_name = "COLUMN[:STEP]", help_heading = "Columns")]
    #[serde(skip)]
    pub group_column: Option<String>,
    /// The sheet of a workbook, by name or by position from 1
    #[arg(long, value_name = "SHEET")]
    pub sheet: Option<String>,
    /// The character between cells, or "tab"
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    #[serde(skip)]
    pub delimiter: Option<u8>,
    /// The character around cells, or "none"
    #[arg(long, value_name = "CHAR")]
    #[serde(skip)]
    pub quote: Option<Quote>,
    /// The first row is data
    #[arg(long)]
    pub no_header: bool,
    /// The first row names the columns, however it looks
    #[arg(long, conflicts_with = "no_header")]
    pub header: bool,
    /// The table is of no use without a header, so one is taken to be there, below any title.
    #[arg(skip)]
    pub header_expected: bool,
    /// The columns were named for another table, so where this one lacks them, the usual ones are taken.
    #[arg(skip)]
    pub may_lack_columns: bool,
}

/// The corpora inside the binary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Embedded {
    /// Forty texts on five topics.
    #[default]
    Sample,
    /// A few sentences, small enough to count by hand.
    Lesson,
}

/// What makes one document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Split {
    /// A whole file
    File,
    /// Each line that is not blank
    Line,
    /// Each stretch between blank lines
    Paragraph,
}

/// A format that overrides what a file's name says. Each is read as a file with its name for an extension is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    #[value(alias = "txt")]
    Text,
    Csv,
    Tsv,
    Jsonl,
    Json,
    Xlsx,
    Xls,
    Ods,
    Parquet,
    Html,
    Xhtml,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tei")]
    Xml,
    Docx,
    Pptx,
    Odt,
    Fodt,
    Rtf,
    Epub,
    Pdf,
    Srt,
    Vtt,
    Ipynb,
    Eml,
    Emlx,
    Mbox,
    #[value(alias = "chat")]
    Whatsapp,
    Ris,
    #[value(alias = "nbib")]
    Medline,
    Wos,
    #[value(alias = "bib")]
    Bibtex,
}

/// The character that encloses a cell, if any does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quote(pub Option<u8>);

impl FromStr for Quote {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.as_bytes() {
            b"none" | b"" => Ok(Self(None)),
            &[byte] => Ok(Self(Some(byte))),
            _ => Err("give one ASCII character, or none"),
        }
    }
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] => Ok(byte),
        _ => Err("give one ASCII character, or tab"),
    }
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    // Python spells some of these with a hyphen, as in latin-1.
    find(label)
        .or_else(|| find(&label.replace('-', "")))
        .ok_or("try utf-8, utf-16le, windows-1252, shift_jis or gbk")
}

/// A number of bytes, written with K, M, G or T for powers of 1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub u64);

impl Size {
    const UNITS: [&str; 5] = ["", "K", "M", "G", "T"];

    /// The number of bytes.
    pub fn bytes(self) -> u64 {
        let Self(bytes) = self;
        bytes
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(4 << 30)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_uppercase();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let power = Self::UNITS
            .iter()
            .position(|&known| known == unit.trim_end_matches(['I', 'B']));
        match (number.trim().parse::<f64>(), power) {
            (Ok(number), Some(power)) if number > 0.0 => {
                Ok(Self((number * 1024_f64.powi(power as i32)) as u64))
            }
            _ => Err("give a size such as 500M or 8G"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.bytes().max(1).trailing_zeros() as usize / 10).min(Self::UNITS.len() - 1);
        let number = self.bytes() >> (10 * power);
        write!(formatter, "{number}{}", Self::UNITS[power])
    }
}
