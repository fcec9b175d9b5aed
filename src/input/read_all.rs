//! Reads the files that were found, side by side. One that cannot be read costs only itself.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;

use super::file_kind::FileKind;
use super::files::budget::TooLarge;
use super::files::found::Found;
use super::files::reader::Reader;
use super::read_file::{self, Body, Reading};
use super::tables::{self, TableFormat, parquet_folder};
use crate::base::number::counted;
use crate::base::{Cancelled, Progress};
use crate::corpus::options::TableOptions;
use crate::corpus::{CorpusOptions, LoadNotes, NoteKind};
use crate::corpus::{Topic, Warning};

/// A warning that many files share names this many of them.
const NAMED_FILES: usize = 3;
/// Progress is reported at most so many times.
const PROGRESS_STEPS: usize = 1000;

/// A file that was read.
pub struct Content<'a> {
    pub file: &'a Found,
    pub kind: FileKind,
    pub body: Body,
}

/// Whether the user named one file and nothing else.
pub fn is_alone(files: &[Found], options: &CorpusOptions) -> bool {
    matches!(files, [file] if file.named) && options.paths.len() == 1
}

/// What the files hold, in order. Those that are skipped or doubted are in the load notes.
pub fn read_all<'a>(
    files: &'a [Found],
    options: &CorpusOptions,
    reader: &Reader,
    progress: &Progress,
    load_notes: &mut LoadNotes,
) -> Result<Vec<Content<'a>>> {
    let outcomes = read_each(files, options, reader, progress)?;
    let mut kinds = KindsFound::default();
    for (file, outcome) in files.iter().zip(&outcomes) {
        if let Some(Ok(_)) = outcome.reading {
            kinds.add(file, outcome.kind);
        }
    }
    let mut contents = Vec::with_capacity(files.len());
    let mut guessed: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut shared_warnings: BTreeMap<Warning, Vec<&str>> = BTreeMap::new();
    for (file, Outcome { kind, reading }) in files.iter().zip(outcomes) {
        let reading = match reading.ok_or(Cancelled)? {
            Ok(reading) => reading,
            Err(error) if is_alone(files, options) || is_named_table(file, options) => {
                return Err(error.context(file.name.clone()));
            }
            Err(error) => {
                load_notes.add(NoteKind::Skipped, &file.name, format!("{error:#}"));
                continue;
            }
        };
        if let Some(reason) = kinds.reason_to_skip(file, kind) {
            load_notes.add(NoteKind::Skipped, &file.name, reason.to_string());
            continue;
        }
        for warning in reading.warnings {
            if matches!(warning.topic, Topic::Encoding | Topic::Attachments) {
                shared_warnings.entry(warning).or_default().push(&file.name);
            } else {
                load_notes.warn(&file.name, warning);
            }
        }
        if reading.guess.is_some() {
            guessed
                .entry(kind.description())
                .or_default()
                .push(&file.name);
        }
        contents.push(Content {
            file,
            kind,
            body: reading.body,
        });
    }
    for (description, names) in guessed {
        let detail = format!("read as {description}; --input-format text overrides that");
        load_notes.add(NoteKind::Chosen, list_of_files(&names), detail);
    }
    for (warning, names) in shared_warnings {
        load_notes.warn(list_of_files(&names), warning);
    }
    Ok(contents)
}

/// What the files turned out to be, which tells whether one of them belongs with the rest.
#[derive(Default)]
struct KindsFound {
    has_texts: bool,
    has_tables: bool,
    has_mail: bool,
}

impl KindsFound {
    fn add(&mut self, file: &Found, kind: FileKind) {
        let is_table = kind.table_format().is_some();
        self.has_tables |= is_table;
        self.has_texts = self.has_texts || !(is_table || is_marker(file));
        self.has_mail |= kind.is_mail();
    }

    fn reason_to_skip(&self, file: &Found, kind: FileKind) -> Option<anyhow::Error> {
        if file.named {
            None
        } else if self.has_mail && is_mail_index(file) {
            Some(anyhow!("a mail program's own file beside the messages"))
        } else if self.has_texts && kind.table_format().is_some() {
            Some(stray_table(file))
        } else if self.has_tables && !self.has_texts && is_marker(file) {
            Some(anyhow!("a marker beside the parts of a table"))
        } else {
            None
        }
    }
}

/// Whether it is one of the files that Thunderbird, Apple Mail, Dovecot and Courier keep beside the mail.
fn is_mail_index(file: &Found) -> bool {
    const NAMES: [&str; 7] = [
        "msgFilterRules.dat",
        "popstate.dat",
        "filterlog.html",
        "Info.plist",
        "maildirfolder",
        "maildirsize",
        "subscriptions",
    ];
    let name = file.name.rsplit('/').next().unwrap_or_default();
    NAMES.contains(&name)
        || name.ends_with(".msf")
        || name.starts_with("dovecot")
        || name.starts_with("courierimap")
}

/// Fails if a flag about tables was given that none of the loaded `formats` can obey.
pub fn ensure_table_flags_apply(formats: &[TableFormat], options: &TableOptions) -> Result<()> {
    if !formats.is_empty() {
        return tables::ensure_flags_apply(formats, options);
    }
    if let Some(flag) = table_flag(options) {
        bail!(
            "{flag} applies to a table, but none was loaded; name a table by itself, or say that these files are tables with --input-format csv"
        );
    }
    Ok(())
}

/// The format of each table among the contents.
pub fn table_formats(contents: &[Content]) -> Vec<TableFormat> {
    contents
        .iter()
        .filter_map(|content| content.kind.table_format())
        .collect()
}

/// A table that the user asked for is too much of the corpus to go on without.
fn is_named_table(file: &Found, options: &CorpusOptions) -> bool {
    file.named && FileKind::of(file, options).table_format().is_some()
}

fn list_of_files(names: &[&str]) -> String {
    let (named, others) = names.split_at(names.len().min(NAMED_FILES));
    if others.is_empty() {
        return named.join(", ");
    }
    format!(
        "{} and {}",
        named.join(", "),
        counted(others.len(), "more file")
    )
}

/// The first of the given flags that only a table can obey.
fn table_flag(options: &TableOptions) -> Option<&'static str> {
    let flags = [
        ("--text-column", !options.text_column.is_empty()),
        ("--id-column", options.id_column.is_some()),
        ("--sheet", options.sheet.is_some()),
        ("--delimiter", options.delimiter.is_some()),
        ("--quote", options.quote.is_some()),
        ("--header", options.header),
        ("--no-header", options.no_header),
    ];
    flags
        .into_iter()
        .find_map(|(flag, is_given)| is_given.then_some(flag))
}

/// What came of one file.
struct Outcome {
    kind: FileKind,
    /// None until the file has been read.
    reading: Option<Result<Reading>>,
}

/// An error ends the load, unlike one in an outcome.
fn read_each(
    files: &[Found],
    options: &CorpusOptions,
    reader: &Reader,
    progress: &Progress,
) -> Result<Vec<Outcome>> {
    progress.begin("Reading", if files.len() > 1 { files.len() } else { 0 });
    let unread = |file: &Found| Outcome {
        kind: FileKind::of(file, options),
        reading: None,
    };
    let mut outcomes: Vec<Outcome> = files.par_iter().map(unread).collect();
    let mut tables = Vec::new();
    let mut texts = Vec::new();
    for (file, outcome) in files.iter().zip(&outcomes) {
        match outcome.kind {
            FileKind::Table(_) => tables.push(file),
            FileKind::Unsupported(_) => {}
            _ => texts.push(file),
        }
    }
    let has_tables = !tables.is_empty();
    let mut parts = tables;
    parts.retain(|file| parquet_folder::is_part(file));
    parquet_folder::ensure_no_log(&parts)?;
    let has_parts = !parts.is_empty();
    let is_marker =
        |file: &Found| is_marker(file) || (has_parts && parquet_folder::is_in_work_folder(file));
    let has_texts = !texts.into_iter().all(is_marker);
    let plain_total = OnceLock::new();
    // Threads that count every small file would wait for each other's counter.
    let files_per_step = files.len().div_ceil(PROGRESS_STEPS);
    let read = |(position, outcome): (usize, &mut Outcome)| {
        let file = &files[position];
        progress.check()?;
        // Before more is kept, the sizes of all files tell whether they are going to fit.
        if reader.budget.spent() > reader.kept_on_trust {
            let total = plain_total.get_or_init(|| size_of_plain_files(files, options, reader));
            reader.budget.admit(*total)?;
        }
        let reading = match outcome.kind {
            _ if has_tables && !has_texts && is_marker(file) => Err(anyhow!(
                "a marker or a working file beside the parts of a table"
            )),
            // Among texts, a stray metadata.csv would change every IDF.
            FileKind::Table(_) if has_texts && !file.named => Err(stray_table(file)),
            kind => read_file::read(file, kind, options, reader),
        };
        if position.is_multiple_of(files_per_step) {
            progress.advance(files_per_step)?;
        }
        match reading {
            Err(error) if error.is::<TooLarge>() || error.is::<Cancelled>() => return Err(error),
            Ok(Reading {
                guess: Some(kind), ..
            }) => outcome.kind = kind,
            _ => {}
        }
        outcome.reading = Some(reading);
        Ok(())
    };
    outcomes.par_iter_mut().enumerate().try_for_each(read)?;
    Ok(outcomes)
}

/// Whether it is one of the files that Spark, Hadoop and Dask leave beside the parts of a table.
fn is_marker(file: &Found) -> bool {
    let name = file.name.rsplit('/').next().unwrap_or_default();
    let has_fixed_name = ["_SUCCESS", "_metadata", "_common_metadata"].contains(&name);
    !file.named
        && (has_fixed_name || name.starts_with("_started_") || name.starts_with("_committed_"))
}

fn size_of_plain_files(files: &[Found], options: &CorpusOptions, reader: &Reader) -> u64 {
    let plain = files
        .iter()
        .filter(|file| FileKind::of(file, options) == FileKind::Plain);
    plain.map(|file| reader.plain_size(file.source())).sum()
}

fn stray_table(file: &Found) -> anyhow::Error {
    match &file.member {
        Some(member) => anyhow!(
            "a table; to load its rows, choose it with --include {}",
            member.name
        ),
        None => anyhow!(
            "a table; to load its rows, name it by itself: tfidf {}",
            file.path.display()
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Size;
    use crate::input::files::walk;

    #[test]
    fn past_the_trusted_size_a_folder_is_measured_before_more_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        for number in 0..10 {
            std::fs::write(folder.path().join(format!("{number}.txt")), [b'a'; 100]).unwrap();
        }
        // It would be skipped, so it must not count.
        std::fs::write(folder.path().join("binary"), [0; 5000]).unwrap();
        let options = CorpusOptions {
            paths: vec![folder.path().to_owned()],
            ..CorpusOptions::default()
        };
        let files = walk::files(&options, &mut LoadNotes::default()).unwrap();
        let one_thread = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .unwrap();
        for (limit, fits, spent) in [(1000, true, 1000), (999, false, 200)] {
            let mut reader = Reader::new(Size(limit), None);
            reader.kept_on_trust = 150;
            let outcome =
                one_thread.install(|| read_each(&files, &options, &reader, &Progress::default()));
            assert_eq!((outcome.is_ok(), reader.budget.spent()), (fits, spent));
        }
    }
}
