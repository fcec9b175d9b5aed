//! One file → its text or its rows.

use anyhow::{Context, Result, bail};

use super::collections::{self, DATE_COLUMN, SENDER_COLUMN, bibtex, chat, tagged};
use super::documents::{self, Field, mail, subtitles};
use super::file_kind::{self, FileKind};
use super::files::budget::TooLarge;
use super::files::decode::{self, BinaryFile, Decoded};
use super::files::found::Found;
use super::files::reader::Reader;
use super::files::source::Source;
use super::sniff;
use super::tables::{self, Table, TableFormat, TextTable};
use crate::base::Cells;
use crate::corpus::Warning;
use crate::corpus::options::TableOptions;
use crate::corpus::{CorpusOptions, Split};

const SPEAKER_COLUMN: &str = "speaker";

pub struct Reading {
    pub body: Body,
    pub warnings: Vec<Warning>,
    /// What the file was read as, if its content told that and its name did not.
    pub guess: Option<FileKind>,
}

impl Reading {
    fn text(text: Text, warnings: impl IntoIterator<Item = Warning>) -> Self {
        Self {
            body: Body::Text(text),
            warnings: warnings.into_iter().collect(),
            guess: None,
        }
    }

    fn rows(rows: TextTable, warnings: impl IntoIterator<Item = Warning>) -> Self {
        Self {
            body: Body::Rows(Box::new(rows)),
            warnings: warnings.into_iter().collect(),
            guess: None,
        }
    }
}

pub enum Body {
    Text(Text),
    Rows(Box<TextTable>),
}

/// A file that holds one text.
pub struct Text {
    pub text: String,
    /// What makes a document if this is the only file, and `--split` does not say.
    pub split_when_alone: Split,
    /// Values for columns, such as a message's sender.
    pub fields: Vec<Field>,
}

pub fn read(
    file: &Found,
    kind: FileKind,
    options: &CorpusOptions,
    reader: &Reader,
) -> Result<Reading> {
    if kind != FileKind::Plain || options.input_format.is_some() {
        return read_as(
            kind,
            file.source(),
            &file_kind::format_name(file, options),
            options,
            reader,
        );
    }
    let bytes = reader.text_bytes(file.source())?;
    let guess = sniff::kind(&decode::head(&bytes, options.encoding), file, options);
    if let Some(kind) = guess {
        // The format's reader spends what it keeps.
        reader.budget.refund(bytes.len() as u64);
        return match read_as(kind, Source::Bytes(&bytes), "", options, reader) {
            Ok(reading) => Ok(Reading { guess, ..reading }),
            // Much that starts as JSON does is something else, such as a template. Its text is kept.
            Err(error) if is_bad_json(kind, &error, options) => {
                let mut reading = plain(decode::decode(bytes, options.encoding));
                reading.warnings.push(Warning::from(format!(
                    "it is read as text, though it starts as JSON: {error:#}"
                )));
                Ok(reading)
            }
            Err(error) => Err(error.context(format!("read as {}", kind.description()))),
        };
    }
    let decoded = decode::decode(bytes, options.encoding);
    if may_be_tab_table(file) && tables::is_tab_table(&decoded.text, &options.table) {
        let guess = Some(FileKind::Table(TableFormat::Tsv));
        return Ok(Reading {
            guess,
            ..table(decoded, TableFormat::Tsv, options)?
        });
    }
    Ok(plain(decoded))
}

/// `format` tells the documents apart.
fn read_as(
    kind: FileKind,
    source: Source<'_>,
    format: &str,
    options: &CorpusOptions,
    reader: &Reader,
) -> Result<Reading> {
    let references = |table: Table| {
        let options = for_columns_of(&table, &options.table);
        collections::choose_text(table, &options)
    };
    match kind {
        FileKind::Plain => reader.text_of(source).map(plain),
        FileKind::Table(format) if format.is_binary() => {
            let table = tables::read(source, format, reader, &options.table)?;
            Ok(Reading::rows(rows_of(table, &options.table)?, None))
        }
        FileKind::Table(format) => table(reader.text_of(source)?, format, options),
        FileKind::Document => {
            let document = documents::read(source, format, reader)?;
            let text = Text {
                text: document.text,
                split_when_alone: Split::Paragraph,
                fields: document.fields,
            };
            let warnings = document.warnings.into_iter().map(Warning::from);
            Ok(Reading::text(
                text,
                warnings.chain(document.encoding_warning),
            ))
        }
        FileKind::Subtitles => transcript(reader.text_of(source)?, options),
        FileKind::Message => message(source, reader),
        FileKind::AppleMessage => message(
            Source::Bytes(apple_message(&reader.container(source)?)),
            reader,
        ),
        FileKind::Mailbox => mailbox(source, reader),
        FileKind::Chat => {
            let decoded = reader.text_of(source)?;
            Ok(Reading::rows(
                chat::read(&decoded.text)?,
                decoded.warning.map(Warning::of_encoding),
            ))
        }
        FileKind::Tagged => {
            let decoded = reader.text_of(source)?;
            let table = tagged::read(&decoded.text)?;
            drop(decoded.text);
            Ok(Reading::rows(
                references(table)?,
                decoded.warning.map(Warning::of_encoding),
            ))
        }
        FileKind::Bibtex => Ok(Reading::rows(
            references(bibtex::read(source, reader)?)?,
            None,
        )),
        // Old manuals called README.doc and the like are plain text, so the name alone does not decide.
        FileKind::Unsupported(advice) => match reader.text_of(source) {
            Ok(decoded) if decode::has_control_codes(decoded.text.as_bytes()) => bail!(advice),
            Err(error) if error.is::<BinaryFile>() => bail!(advice),
            decoded => decoded.map(plain),
        },
    }
}

/// Whether the file is to blame for a failure, and not the options.
fn is_bad_json(kind: FileKind, error: &anyhow::Error, options: &CorpusOptions) -> bool {
    let names_columns = !options.table.text_column.is_empty() || options.table.id_column.is_some();
    kind == FileKind::Table(TableFormat::Json) && !names_columns && !error.is::<TooLarge>()
}

/// Excel and Orange save tables under these names.
fn may_be_tab_table(file: &Found) -> bool {
    file.named && matches!(file.source().extension().as_str(), "txt" | "tab")
}

fn plain(decoded: Decoded) -> Reading {
    let text = Text {
        text: decoded.text,
        split_when_alone: Split::Line,
        fields: Vec::new(),
    };
    Reading::text(text, decoded.warning.map(Warning::of_encoding))
}

fn table(decoded: Decoded, format: TableFormat, options: &CorpusOptions) -> Result<Reading> {
    let table = tables::parse_text(&decoded.text, format, &options.table)?;
    drop(decoded.text);
    Ok(Reading::rows(
        rows_of(table, &options.table)?,
        decoded.warning.map(Warning::of_encoding),
    ))
}

/// Cues that have speakers are rows, unless the options ask for pieces that run across cues.
fn transcript(decoded: Decoded, options: &CorpusOptions) -> Result<Reading> {
    let cues = subtitles::read(&decoded.text)?;
    let speakers: Cells = cues.iter().map(|cue| &cue.speaker).collect();
    let texts = cues.iter().map(|cue| cue.text.as_str());
    let has_own_cut =
        options.split.is_none() && (options.chunk.is_some() || options.split_on.is_some());
    if speakers.text_len() > 0 && !has_own_cut {
        let rows = collections::numbered_rows(texts.collect(), [SPEAKER_COLUMN], [speakers]);
        return Ok(Reading::rows(
            rows,
            decoded.warning.map(Warning::of_encoding),
        ));
    }
    let text = Text {
        text: texts.collect::<Vec<_>>().join("\n\n"),
        split_when_alone: Split::Paragraph,
        fields: Vec::new(),
    };
    Ok(Reading::text(
        text,
        decoded.warning.map(Warning::of_encoding),
    ))
}

fn message(source: Source<'_>, reader: &Reader) -> Result<Reading> {
    let mut mail = mail::read(source, mail::Packing::OneMessage, reader)?;
    let message = mail.messages.pop().context("it holds no message")?;
    let fields = vec![
        Field {
            column: SENDER_COLUMN.to_owned(),
            value: message.sender,
        },
        Field {
            column: DATE_COLUMN.to_owned(),
            value: message.date,
        },
    ];
    let text = Text {
        text: message.text,
        split_when_alone: Split::File,
        fields,
    };
    Ok(Reading::text(text, mail.warnings))
}

/// An `.emlx` file has a line with the message's length before the message, and Apple Mail's own notes after it.
fn apple_message(bytes: &[u8]) -> &[u8] {
    let is_of_length = |byte: &&u8| byte.is_ascii_digit() || byte.is_ascii_whitespace();
    let rest = &bytes[bytes.iter().take_while(is_of_length).count()..];
    // The length is wrong once a program has changed the line ends.
    let notes = memchr::memmem::rfind(rest, b"<?xml");
    &rest[..notes.unwrap_or(rest.len())]
}

fn mailbox(source: Source<'_>, reader: &Reader) -> Result<Reading> {
    let mail = mail::read(source, mail::Packing::Mailbox, reader)?;
    let messages = || mail.messages.iter();
    let texts = messages().map(|message| &message.text).collect();
    let senders = messages().map(|message| &message.sender).collect();
    let dates = messages().map(|message| &message.date).collect();
    let rows = collections::numbered_rows(texts, [SENDER_COLUMN, DATE_COLUMN], [senders, dates]);
    Ok(Reading::rows(rows, mail.warnings))
}

/// A table's rows as documents.
fn rows_of(table: Table, options: &TableOptions) -> Result<TextTable> {
    let options = for_columns_of(&table, options);
    table.choose_text(&options)
}

/// If a table may lack the columns that the options name, the usual ones stand in.
fn for_columns_of(table: &Table, options: &TableOptions) -> TableOptions {
    let mut options = options.clone();
    if options.may_lack_columns {
        let exists = |wanted: &String| table.has_column(wanted);
        options.text_column.retain(exists);
        options.id_column = options.id_column.filter(exists);
    }
    options
}
