//! One file → its text or its rows.

use anyhow::{Context, Result, bail};

use super::documents::{self, mail};
use super::file_kind::FileKind;
use super::files::decode::{self, BinaryFile, Decoded};
use super::files::reader::Reader;
use super::files::source::Source;
use super::files::walk::Found;
use super::tables::{self, Table, TableColumn, TableFormat, TextTable};
use crate::corpus::options::TableOptions;
use crate::corpus::{CorpusOptions, Split};

const SENDER_COLUMN: &str = "sender";
const DATE_COLUMN: &str = "date";

pub struct Reading {
    pub body: Body,
    pub warnings: Vec<String>,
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

pub struct Field {
    pub column: &'static str,
    pub value: String,
}

pub fn read(
    file: &Found,
    kind: FileKind,
    options: &CorpusOptions,
    reader: &Reader,
) -> Result<Reading> {
    let source = file.source();
    match kind {
        FileKind::Plain => {
            let decoded = reader.text_of(source)?;
            if may_be_tab_table(file, options)
                && tables::is_tab_table(&decoded.text, &options.table)
            {
                return table(decoded, TableFormat::Tsv, options);
            }
            Ok(plain(decoded))
        }
        FileKind::Table(format) if format.is_binary() => {
            let table = tables::read(source, format, reader, &options.table)?;
            Ok(Reading {
                body: rows_of(table, &options.table)?,
                warnings: Vec::new(),
            })
        }
        FileKind::Table(format) => table(reader.text_of(source)?, format, options),
        FileKind::Document => document(source, reader),
        FileKind::Message => message(source, reader),
        FileKind::Mailbox => mailbox(source, reader),
        // Old manuals called README.doc and the like are plain text, so the name alone does not decide.
        FileKind::Unsupported(advice) => match reader.text_of(source) {
            Ok(decoded) if decode::has_control_codes(decoded.text.as_bytes()) => bail!(advice),
            Err(error) if error.is::<BinaryFile>() => bail!(advice),
            decoded => decoded.map(plain),
        },
    }
}

/// Excel and Orange save tables under these names.
fn may_be_tab_table(file: &Found, options: &CorpusOptions) -> bool {
    file.named
        && options.input_format.is_none()
        && matches!(file.source().extension().as_str(), "txt" | "tab")
}

fn plain(decoded: Decoded) -> Reading {
    Reading {
        body: Body::Text(Text {
            text: decoded.text,
            split_when_alone: Split::Line,
            fields: Vec::new(),
        }),
        warnings: decoded.warning.into_iter().collect(),
    }
}

fn table(decoded: Decoded, format: TableFormat, options: &CorpusOptions) -> Result<Reading> {
    let table = tables::parse_text(&decoded.text, format, &options.table)?;
    drop(decoded.text);
    Ok(Reading {
        body: rows_of(table, &options.table)?,
        warnings: decoded.warning.into_iter().collect(),
    })
}

fn document(source: Source<'_>, reader: &Reader) -> Result<Reading> {
    let document = documents::read(source, reader)?;
    Ok(Reading {
        body: Body::Text(Text {
            text: document.text,
            split_when_alone: Split::Paragraph,
            fields: Vec::new(),
        }),
        warnings: document.warnings,
    })
}

fn message(source: Source<'_>, reader: &Reader) -> Result<Reading> {
    let mut mail = mail::read(source, mail::Packing::OneMessage, reader)?;
    let message = mail.messages.pop().context("it holds no message")?;
    let fields = vec![
        Field {
            column: SENDER_COLUMN,
            value: message.sender,
        },
        Field {
            column: DATE_COLUMN,
            value: message.date,
        },
    ];
    Ok(Reading {
        body: Body::Text(Text {
            text: message.text,
            split_when_alone: Split::File,
            fields,
        }),
        warnings: mail.warnings,
    })
}

fn mailbox(source: Source<'_>, reader: &Reader) -> Result<Reading> {
    let mail = mail::read(source, mail::Packing::Mailbox, reader)?;
    let messages = || mail.messages.iter();
    let senders = TableColumn {
        name: SENDER_COLUMN.into(),
        position: 1,
        cells: messages().map(|message| message.sender.as_str()).collect(),
    };
    let dates = TableColumn {
        name: DATE_COLUMN.into(),
        position: 2,
        cells: messages().map(|message| message.date.as_str()).collect(),
    };
    let rows = TextTable {
        texts: messages().map(|message| &message.text).collect(),
        columns: vec![senders, dates],
        ..TextTable::default()
    };
    Ok(Reading {
        body: Body::Rows(Box::new(rows)),
        warnings: mail.warnings,
    })
}

/// A table's rows as documents. If it may lack the columns that the options name, the usual ones stand in.
fn rows_of(table: Table, options: &TableOptions) -> Result<Body> {
    let mut options = options.clone();
    if options.may_lack_columns {
        let exists = |wanted: &String| table.has_column(wanted);
        options.text_column.retain(exists);
        options.id_column = options.id_column.filter(exists);
    }
    Ok(Body::Rows(Box::new(table.choose_text(&options)?)))
}
