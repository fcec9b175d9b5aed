//! Reads what the options name, and makes a corpus of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::cache::Cache;
use super::file_kind::FileKind;
use super::files::found::Found;
use super::files::reader::Reader;
use super::files::walk;
use super::read_all::{self, Content};
use super::read_file::{Body, Text};
use super::records::{Placement, gather};
use super::tables::{Table, TableFormat, TextTable};
use super::{count_table, embedded, tables};
use crate::base::Progress;
use crate::corpus::columns::{Column, Conventions, Metadata, Rows};
use crate::corpus::judgements::JudgedFiles;
use crate::corpus::options::ColumnOptions;
use crate::corpus::origin::Origin;
use crate::corpus::{
    Corpus, CorpusOptions, LoadNotes, Note, NoteKind, Split, Topic, new_documents,
};
use crate::text::Analyzer;

/// How many skipped files are listed when nothing was loaded.
const SKIPPED_LISTED: usize = 10;

/// Reads the corpus that the options describe, with any `table` in memory in the place of their paths.
///
/// `analyzer` finds the words that `--chunk` counts.
pub fn load(
    options: &CorpusOptions,
    table: Option<TextTable>,
    analyzer: &Analyzer,
    progress: &Progress,
) -> Result<Corpus> {
    let stdin = PathBuf::from("-");
    let from_stdin = options
        .named_paths()
        .into_iter()
        .filter(|&path| path == stdin);
    let stdin_count = from_stdin.count();
    ensure!(
        !options.new.contains(&stdin) || stdin_count == 1,
        "stdin can be read only once, so - can stand for the corpus or for --new"
    );
    let reader = Reader::new(options.max_size, options.encoding)
        .cancelled_by(progress)
        .with_cache(Cache::chosen_by(options));
    ensure!(
        !options.judged.reads_stdin() || stdin_count == 1,
        "stdin can be read only once, so - can stand for only one of the corpus, --queries and --qrels"
    );
    // A mistake in these small files should show before a large corpus has been read.
    let judged = JudgedFiles::load(options, &reader)?;
    let mut table_formats = Vec::new();
    let mut origin = if let Some(table) = table {
        table_formats.push(TableFormat::Json);
        take_table(table, options)?
    } else if let Some(path) = &options.counts {
        let table = count_table::load(path, options, &reader);
        Origin::of(table.with_context(|| path.display().to_string())?)
    } else if options.paths.is_empty() {
        read_embedded(options)?
    } else {
        read_paths(options, &reader, progress, &mut table_formats)?
    };
    if origin.records.is_empty() {
        bail!(why_empty(options, &origin.records.load_notes));
    }
    origin.judged = judged;
    if let Some(new_options) = options.for_new_documents() {
        let new = read_new(&new_options, &reader, progress, &mut table_formats)
            .context(new_documents::FLAG)?;
        origin.new = Some(Arc::new(new));
    }
    // A count table answers for these flags itself.
    if options.counts.is_none() {
        read_all::ensure_table_flags_apply(&table_formats, &options.table)?;
    }
    if let Some(path) = &options.columns.metadata {
        let file = path.display().to_string();
        let mut table = tables::read_file(path, &reader).context(format!("--metadata {file}"))?;
        std::mem::take(&mut table.notes).add_to(&mut origin.records.load_notes, &file);
        origin.metadata = Some(metadata(file, table, &options.columns)?);
    }
    origin.records.load_notes.about_cache = reader.finish();
    let corpus = Arc::new(origin).arrange(options, analyzer, progress)?;
    if corpus.is_empty() {
        bail!(why_empty(options, &corpus.load_notes));
    }
    Ok(corpus)
}

fn metadata(file: String, table: Table, options: &ColumnOptions) -> Result<Metadata> {
    let given_key = match &options.metadata_key {
        Some(wanted) => Some(table.given_column("--metadata-key", wanted)?),
        None => None,
    };
    let rows = Rows::in_order(table.rows);
    let conventions = Conventions {
        dates: options.dates.clone(),
        expects_decimal_comma: table.uses_semicolons,
    };
    let has_blank_corner = table.heading(0).is_empty();
    let columns = table.columns.into_iter();
    Ok(Metadata {
        file,
        row_count: table.rows,
        columns: columns
            .map(|column| Column::new(column.name, column.cells, rows.clone(), conventions.clone()))
            .collect(),
        given_key,
        has_blank_corner,
    })
}

fn read_new(
    options: &CorpusOptions,
    reader: &Reader,
    progress: &Progress,
    table_formats: &mut Vec<TableFormat>,
) -> Result<Origin> {
    let mut origin = read_paths(options, reader, progress, table_formats)?;
    if origin.records.is_empty() {
        bail!(why_empty(options, &origin.records.load_notes));
    }
    origin.is_new = true;
    Ok(origin)
}

fn take_table(table: TextTable, options: &CorpusOptions) -> Result<Origin> {
    const TITLE: &str = "texts";
    ensure!(
        options.counts.is_none(),
        "--counts cannot apply, because texts were given"
    );
    ensure!(table.texts.len() > 0, "no documents: there are no texts");
    let content = Content {
        file: &Found::in_folder(PathBuf::new(), TITLE.to_owned()),
        kind: FileKind::Table(TableFormat::Json),
        body: Body::Rows(Box::new(table)),
    };
    let placement = Placement {
        is_alone: true,
        root_length: 0,
    };
    let mut origin = gather(vec![content], placement, options, LoadNotes::default())?;
    origin.records.title = TITLE.to_owned();
    origin.records.sources = Arc::default();
    Ok(origin)
}

fn read_embedded(options: &CorpusOptions) -> Result<Origin> {
    let embedded = embedded::files(options.embedded);
    let found =
        |file: &embedded::File| Found::in_folder(PathBuf::from(&file.name), file.name.clone());
    let files: Vec<Found> = embedded.iter().map(found).collect();
    let mut contents = Vec::new();
    for (file, embedded) in files.iter().zip(embedded) {
        let body = Body::Text(Text {
            text: embedded.text.to_owned(),
            split_when_alone: Split::File,
            fields: Vec::new(),
        });
        contents.push(Content {
            file,
            kind: FileKind::Plain,
            body,
        });
    }
    let placement = Placement {
        is_alone: false,
        root_length: 0,
    };
    let mut origin = gather(contents, placement, options, LoadNotes::default())?;
    origin.records.title = embedded::title(options.embedded).to_owned();
    origin.records.sources = Arc::default();
    Ok(origin)
}

/// Adds the format of each table that it reads to `table_formats`.
fn read_paths(
    options: &CorpusOptions,
    reader: &Reader,
    progress: &Progress,
    table_formats: &mut Vec<TableFormat>,
) -> Result<Origin> {
    progress.begin("Finding files", 0);
    let mut load_notes = LoadNotes::default();
    let files = walk::files(options, &mut load_notes)?;
    let contents = read_all::read_all(&files, options, reader, progress, &mut load_notes)?;
    let is_alone = read_all::is_alone(&files, options);
    let is_one_folder = options.paths.len() == 1 && !is_alone;
    let placement = Placement {
        is_alone,
        root_length: if is_one_folder {
            0
        } else {
            shared_folders(&files)
        },
    };
    table_formats.extend(read_all::table_formats(&contents));
    let mut origin = gather(contents, placement, options, load_notes)?;
    let records = &mut origin.records;
    records.title = title(&options.paths);
    records.root = match options.paths.as_slice() {
        [folder] if folder.is_dir() => folder.clone(),
        _ => PathBuf::from("."),
    };
    // Folders are listed in an order of the system's own, so the notes are put in that of their files.
    let place = |note: &Note| (note.kind != NoteKind::Chosen).then(|| note.subject.clone());
    records.load_notes.notes.sort_by_cached_key(place);
    Ok(origin)
}

/// The length of the leading folders that all names share, which tell no file from another.
fn shared_folders(files: &[Found]) -> usize {
    let Some(first) = files.first() else { return 0 };
    let is_shared = |&end: &usize| {
        files
            .iter()
            .all(|file| file.name.starts_with(&first.name[..end]))
    };
    let mut ends = first.name.rmatch_indices('/').map(|(slash, _)| slash + 1);
    ends.find(is_shared).unwrap_or(0)
}

fn title(paths: &[PathBuf]) -> String {
    match paths {
        [path] if path == Path::new("-") => "stdin".into(),
        [path] => {
            // The absolute path gives `.` its name.
            let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
            let name = path.file_name().unwrap_or(path.as_os_str());
            name.to_string_lossy().into_owned()
        }
        _ => format!("{} paths", paths.len()),
    }
}

fn why_empty(options: &CorpusOptions, load_notes: &LoadNotes) -> String {
    let place = match options.paths.as_slice() {
        [path] if path != Path::new("-") => path.display().to_string(),
        paths => title(paths),
    };
    let skipped: String = load_notes
        .of_kind(NoteKind::Skipped)
        .take(SKIPPED_LISTED)
        .map(|note| format!("\n  skipped {}: {}", note.subject, note.detail))
        .collect();
    let is_about_git = |note: &Note| note.topic == Topic::Gitignore;
    let cause = if load_notes.notes.iter().any(is_about_git) {
        "a .gitignore leaves out its files; --no-ignore reads them"
    } else if !skipped.is_empty() {
        "every file was skipped"
    } else if options.include.is_empty() && options.exclude.is_empty() {
        "it is empty, or has only a header or hidden files; give a folder of text files, a file of lines or a table"
    } else {
        "--include and --exclude leave no file; quote the globs, and check them against the names"
    };
    format!("no documents in {place}: {cause}{skipped}")
}
