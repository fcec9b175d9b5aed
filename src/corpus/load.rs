//! Decides how each file is read, and gathers the documents.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use hashbrown::HashSet;
use rayon::prelude::*;

use super::builder::Builder;
use super::documents::Format;
use super::read::{Decoded, KEPT_ON_TRUST, Reader, TooLarge};
use super::tables::{self, Rows};
use super::walk::{self, Found};
use super::{
    Corpus, CorpusOptions, InputFormat, Note, NoteKind, Report, Split, counts, embedded, split,
};
use crate::base::{Cancelled, Progress};

/// Reads the corpus that the options describe.
pub fn load(options: &CorpusOptions, progress: &Progress) -> Result<Corpus> {
    let reader = Reader::new(options.max_size, options.encoding);
    if let Some(path) = &options.counts {
        return counts::load(path, options, &reader).with_context(|| path.display().to_string());
    }
    let mut builder = Builder::default();
    if options.paths.is_empty() {
        let (title, files) = embedded::files(options.embedded);
        builder.corpus.title = title.into();
        for (name, text) in files {
            add_text(
                &mut builder,
                Some(&name),
                parent(&name),
                text,
                options.split.unwrap_or(Split::File),
            );
        }
        return Ok(builder.finish());
    }
    progress.begin("Finding files", 0);
    let files = walk::files(options, &mut builder.corpus.report)?;
    let contents = read_all(&files, options, &reader, progress)?;
    gather(&mut builder, &files, contents, options)?;
    let mut corpus = builder.finish();
    corpus.title = title(&options.paths);
    corpus.root = match options.paths.as_slice() {
        [folder] if folder.is_dir() => folder.clone(),
        _ => PathBuf::from("."),
    };
    // Folders are listed in an order of the system's own.
    let place = |note: &Note| (note.kind != NoteKind::Chosen).then(|| note.subject.clone());
    corpus.report.notes.sort_by_cached_key(place);
    if corpus.is_empty() {
        bail!(why_empty(options, &corpus.report));
    }
    Ok(corpus)
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Plain,
    Document(Format),
    Table(InputFormat),
}

impl FileKind {
    fn of(file: &Found, options: &CorpusOptions) -> Self {
        let name = file
            .name
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let extension = name
            .strip_suffix(".gz")
            .unwrap_or(&name)
            .rsplit_once('.')
            .map_or("", |(_, last)| last);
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

struct Content {
    body: Body,
    warning: Option<String>,
}

enum Body {
    Text(String),
    Rows(Box<Rows>),
}

/// The outer error ends the load; an inner one is about a single file.
fn read_all(
    files: &[Found],
    options: &CorpusOptions,
    reader: &Reader,
    progress: &Progress,
) -> Result<Vec<Result<Content>>> {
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
        let content = read_one(file, options, reader);
        progress.advance(1)?;
        match content {
            Err(error) if error.is::<TooLarge>() || error.is::<Cancelled>() => Err(error),
            content => Ok(content),
        }
    };
    files.par_iter().map(read).collect()
}

fn read_one(file: &Found, options: &CorpusOptions, reader: &Reader) -> Result<Content> {
    let as_text = |Decoded { text, warning }| Content {
        body: Body::Text(text),
        warning,
    };
    match FileKind::of(file, options) {
        FileKind::Plain => reader.text(&file.path).map(as_text),
        FileKind::Document(format) => format.read(&file.path, reader).map(as_text),
        FileKind::Table(_) if !file.named && options.input_format.is_none() => Err(anyhow!(
            "a table; to load its rows, name it by itself: tfidf {}",
            file.path.display()
        )),
        FileKind::Table(format) => {
            let Decoded { text, warning } = reader.text(&file.path)?;
            Ok(Content {
                body: Body::Rows(Box::new(tables::rows(&text, format, &options.table)?)),
                warning,
            })
        }
    }
}

fn gather(
    builder: &mut Builder,
    files: &[Found],
    contents: Vec<Result<Content>>,
    options: &CorpusOptions,
) -> Result<()> {
    let alone = matches!((files, options.paths.len()), ([file], 1) if file.named);
    let root = if options.paths.len() == 1 && !alone {
        0
    } else {
        shared_folders(files)
    };
    let ids_suffice = alone || ids_are_distinct(&contents);
    for (file, content) in files.iter().zip(contents) {
        let kind = FileKind::of(file, options);
        let Content { body, warning } = match content {
            Ok(content) => content,
            // A table that the user asked for is too much of the corpus to go on without.
            Err(error) if alone || file.named && matches!(kind, FileKind::Table(_)) => {
                return Err(error.context(file.name.clone()));
            }
            Err(error) => {
                builder
                    .corpus
                    .report
                    .add(NoteKind::Skipped, &file.name, format!("{error:#}"));
                continue;
            }
        };
        builder.corpus.sources.push(file.path.clone());
        if let Some(warning) = warning {
            builder
                .corpus
                .report
                .add(NoteKind::Warning, &file.name, warning);
        }
        let folder = parent(&file.name[root..]);
        match body {
            Body::Text(text) => {
                let by_itself = if kind == FileKind::Plain {
                    Split::Line
                } else {
                    Split::Paragraph
                };
                let split = options
                    .split
                    .unwrap_or(if alone { by_itself } else { Split::File });
                add_text(
                    builder,
                    (!alone || split == Split::File).then_some(&file.name),
                    folder,
                    text,
                    split,
                );
            }
            Body::Rows(rows) => {
                rows.report_to(&mut builder.corpus.report, &file.name);
                let prefixed = !(alone || rows.ids.is_some() && ids_suffice);
                add_rows(builder, &file.name, prefixed, folder, *rows, options.split);
            }
        }
    }
    Ok(())
}

fn add_text(builder: &mut Builder, file: Option<&str>, folder: &str, text: String, split: Split) {
    let group = builder.group(folder);
    let text = Arc::new(text);
    builder.begin(text.clone());
    builder.corpus.excerpts |= split != Split::File;
    let mut digits = itoa::Buffer::new();
    for (number, span) in split::pieces(&text, split) {
        match file {
            Some(file) if split == Split::File => builder.add(&[file], span, group),
            Some(file) => builder.add(&[file, ":", digits.format(number)], span, group),
            None => builder.add(&[digits.format(number)], span, group),
        }
    }
}

fn add_rows(
    builder: &mut Builder,
    file: &str,
    prefixed: bool,
    folder: &str,
    rows: Rows,
    split: Option<Split>,
) {
    if split == Some(Split::File) {
        let text = rows.texts.iter().collect::<Vec<&str>>().join("\n\n");
        return add_text(builder, Some(file), folder, text, Split::File);
    }
    let prefix = if prefixed {
        format!("{file}:")
    } else {
        String::new()
    };
    let (text, spans) = rows.texts.into_spans();
    let text = Arc::new(text);
    builder.begin(text.clone());
    builder.corpus.excerpts = true;
    let mut digits = itoa::Buffer::new();
    for (row, span) in spans.into_iter().enumerate() {
        let id = rows
            .ids
            .as_ref()
            .map_or_else(|| digits.format(row + 1), |ids| &ids[row]);
        let group = builder.group(rows.groups.as_ref().map_or(folder, |groups| &groups[row]));
        let Some(split) = split else {
            builder.add(&[&prefix, id], span, group);
            continue;
        };
        for (number, piece) in split::pieces(&text[span.clone()], split) {
            builder.add(
                &[&prefix, id, ":", &number.to_string()],
                span.start + piece.start..span.start + piece.end,
                group,
            );
        }
    }
}

fn ids_are_distinct(contents: &[Result<Content>]) -> bool {
    let mut seen = HashSet::new();
    contents
        .iter()
        .flatten()
        .all(|content| match &content.body {
            Body::Rows(rows) => rows
                .ids
                .iter()
                .flat_map(|ids| ids.iter())
                .all(|id| seen.insert(id)),
            Body::Text(_) => true,
        })
}

fn parent(name: &str) -> &str {
    name.rsplit_once('/')
        .map_or("", |(folder, _)| folder.trim_start_matches("./"))
}

/// The length of the leading folders that all names share, which tell no file from another.
fn shared_folders(files: &[Found]) -> usize {
    let Some(first) = files.first() else { return 0 };
    let mut ends = first.name.rmatch_indices('/').map(|(slash, _)| slash + 1);
    ends.find(|&end| {
        files
            .iter()
            .all(|file| file.name.starts_with(&first.name[..end]))
    })
    .unwrap_or(0)
}

fn title(paths: &[PathBuf]) -> String {
    match paths {
        [path] if path == Path::new("-") => "stdin".into(),
        [path] => {
            let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
            path.file_name()
                .unwrap_or(path.as_os_str())
                .to_string_lossy()
                .into_owned()
        }
        _ => format!("{} paths", paths.len()),
    }
}

fn why_empty(options: &CorpusOptions, report: &Report) -> String {
    let place = match options.paths.as_slice() {
        [path] if path != Path::new("-") => path.display().to_string(),
        paths => title(paths),
    };
    let skipped = report.of_kind(NoteKind::Skipped).take(10);
    let skipped: String = skipped
        .map(|note| format!("\n  skipped {}: {}", note.subject, note.detail))
        .collect();
    let cause = if !skipped.is_empty() {
        "every file was skipped"
    } else if options.include.is_empty() && options.exclude.is_empty() {
        "it is empty, or has only a header or hidden files; give a folder of text files, a file of lines or a table"
    } else {
        "--include and --exclude leave no file; quote the globs, and check them against the names"
    };
    format!("no documents in {place}: {cause}{skipped}")
}
