//! Reads the files that were found, side by side. One that cannot be read costs only itself.

use std::sync::OnceLock;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::file_kind::FileKind;
use super::read::{KEPT_ON_TRUST, Reader, TooLarge};
use super::tables::{self, TextTable};
use super::walk::Found;
use super::{CorpusOptions, NoteKind, Report, Split};
use crate::base::{Cancelled, Progress};

/// A file that was read.
pub struct Content<'a> {
    pub file: &'a Found,
    pub body: Body,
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

/// Whether the user named one file and nothing else.
pub fn is_alone(files: &[Found], options: &CorpusOptions) -> bool {
    matches!(files, [file] if file.named) && options.paths.len() == 1
}

/// What the files hold, in order. Those that are skipped or doubted are noted in the report.
pub fn read_all<'a>(
    files: &'a [Found],
    options: &CorpusOptions,
    reader: &Reader,
    progress: &Progress,
    report: &mut Report,
) -> Result<Vec<Content<'a>>> {
    let outcomes = read_each(files, options, reader, progress)?;
    let mut contents = Vec::with_capacity(files.len());
    for (file, outcome) in files.iter().zip(outcomes) {
        match outcome {
            Ok(Reading { body, warning }) => {
                if let Some(warning) = warning {
                    report.add(NoteKind::Warning, &file.name, warning);
                }
                contents.push(Content { file, body });
            }
            Err(error) if is_alone(files, options) || is_named_table(file, options) => {
                return Err(error.context(file.name.clone()));
            }
            Err(error) => report.add(NoteKind::Skipped, &file.name, format!("{error:#}")),
        }
    }
    Ok(contents)
}

/// A table that the user asked for is too much of the corpus to go on without.
fn is_named_table(file: &Found, options: &CorpusOptions) -> bool {
    file.named && matches!(FileKind::of(file, options), FileKind::Table(_))
}

struct Reading {
    body: Body,
    warning: Option<String>,
}

/// The outer error ends the load; an inner one is about a single file.
fn read_each(
    files: &[Found],
    options: &CorpusOptions,
    reader: &Reader,
    progress: &Progress,
) -> Result<Vec<Result<Reading>>> {
    progress.begin("Reading", if files.len() > 1 { files.len() } else { 0 });
    let plain_total = OnceLock::new();
    let survey = || {
        let plain = files
            .iter()
            .filter(|file| FileKind::of(file, options) == FileKind::Plain);
        plain.map(|file| reader.plain_size(&file.path)).sum()
    };
    let read = |file| {
        if reader.budget.spent() > KEPT_ON_TRUST {
            reader.budget.admit(*plain_total.get_or_init(survey))?;
        }
        let outcome = read_one(file, options, reader);
        progress.advance(1)?;
        match outcome {
            Err(error) if error.is::<TooLarge>() || error.is::<Cancelled>() => Err(error),
            outcome => Ok(outcome),
        }
    };
    files.par_iter().map(read).collect()
}

fn read_one(file: &Found, options: &CorpusOptions, reader: &Reader) -> Result<Reading> {
    let (decoded, split_when_alone) = match FileKind::of(file, options) {
        FileKind::Plain => (reader.text(&file.path)?, Split::Line),
        FileKind::Document(format) => (format.read(&file.path, reader)?, Split::Paragraph),
        FileKind::Table(_) if !file.named && options.input_format.is_none() => bail!(
            "a table; to load its rows, name it by itself: tfidf {}",
            file.path.display()
        ),
        FileKind::Table(format) => {
            let decoded = reader.text(&file.path)?;
            let rows = tables::parse_text(&decoded.text, format, &options.table)?;
            let rows = rows.choose_text(&options.table)?;
            return Ok(Reading {
                body: Body::Rows(Box::new(rows)),
                warning: decoded.warning,
            });
        }
    };
    Ok(Reading {
        body: Body::Text(Text {
            text: decoded.text,
            split_when_alone,
            fields: Vec::new(),
        }),
        warning: decoded.warning,
    })
}
