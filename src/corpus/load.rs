//! Gathers what the files hold into a corpus.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use hashbrown::HashSet;

use super::builder::Builder;
use super::contents::{self, Body, Content};
use super::read::Reader;
use super::tables::{TextTable, find_column};
use super::walk::{self, Found};
use super::{Corpus, CorpusOptions, Note, NoteKind, Report, Split, counts, embedded, split};
use crate::base::Progress;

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
    let report = &mut builder.corpus.report;
    let contents = contents::read_all(&files, options, &reader, progress, report)?;
    gather(&mut builder, &files, contents, options);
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

fn gather(builder: &mut Builder, files: &[Found], contents: Vec<Content>, options: &CorpusOptions) {
    let alone = contents::is_alone(files, options);
    let root = if options.paths.len() == 1 && !alone {
        0
    } else {
        shared_folders(files)
    };
    let ids_suffice = alone || ids_are_distinct(&contents);
    for Content { file, body } in contents {
        builder.corpus.sources.push(file.path.clone());
        let folder = parent(&file.name[root..]);
        match body {
            Body::Text(text) => {
                let usual = if alone {
                    text.split_when_alone
                } else {
                    Split::File
                };
                let split = options.split.unwrap_or(usual);
                let name = (!alone || split == Split::File).then_some(file.name.as_str());
                add_text(builder, name, folder, text.text, split);
            }
            Body::Rows(mut rows) => {
                rows.notes.report_to(&mut builder.corpus.report, &file.name);
                if let Some(wanted) = &options.table.group_column {
                    rows.usual_group = find_column(&rows.columns, wanted);
                }
                let prefixed = !(alone || rows.ids.is_some() && ids_suffice);
                add_rows(builder, &file.name, prefixed, folder, *rows, options.split);
            }
        }
    }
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
    rows: TextTable,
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
        let group = builder.group(
            rows.usual_group
                .map_or(folder, |at| rows.columns[at].cells.get(row)),
        );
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

fn ids_are_distinct(contents: &[Content]) -> bool {
    let mut seen = HashSet::new();
    contents.iter().all(|content| match &content.body {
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
