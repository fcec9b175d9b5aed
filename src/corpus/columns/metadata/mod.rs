//! `--metadata`: columns from a second table, joined on whichever of its columns holds the documents' names.

mod key;

use std::ops::Range;

use anyhow::{Result, bail};

use super::{Column, NO_ROW, inherited};
use crate::base::{Id, Progress};
use crate::corpus::names::name_index::{NameIndex, Named};
use crate::corpus::notes::Examples;
use crate::corpus::{Corpus, Entry, NoteKind};

const FLAG: &str = "--metadata";

/// A table about the documents, not yet joined to them.
#[derive(Debug)]
pub struct Metadata {
    pub file: String,
    pub row_count: usize,
    /// Columns as if each row were a document.
    pub columns: Vec<Column>,
    /// The index of the column that `--metadata-key` names.
    pub given_key: Option<usize>,
    /// Whether the first column has no heading, as R and pandas write their row numbers.
    pub has_blank_corner: bool,
}

impl Metadata {
    /// Adds the columns, and reports the rows and documents that found no partner.
    ///
    /// The rows may name the documents, the files and rows that those were cut from, or whole tables and mailboxes.
    pub(in crate::corpus) fn add_columns(
        &self,
        corpus: &mut Corpus,
        records: &Corpus,
        progress: &Progress,
    ) -> Result<()> {
        let origin = corpus.origin.as_ref();
        let file_column = origin.and_then(|origin| records.column(origin.file_column.as_ref()?));
        let files = file_column.map_or(Vec::new(), |column| files_of_rows(records, column));
        let mut join = self.best_join(records, &files, progress)?;
        let mut named = records;
        let row_of_record = |entry: &Entry| join.rows.get(entry.record as usize).copied();
        let mut rows: Vec<u32> = corpus.entries.iter().filter_map(row_of_record).collect();
        if corpus.is_cut {
            let by_document = self.best_join(corpus, &[], progress)?;
            if by_document.matched > join.matched {
                rows.clone_from(&by_document.rows);
                join = by_document;
                named = corpus;
            }
        }
        let warnings = self.check(&join, named)?;
        let notes = &mut corpus.load_notes;
        for warning in warnings {
            notes.add(NoteKind::Warning, &self.file, warning);
        }
        let key = self.columns[join.key].name();
        notes.add(NoteKind::Chosen, "metadata joined on", key);
        let is_known = corpus.column(key).is_some();
        let is_new = |column: &&Column| !(is_known && column.name() == key);
        corpus.add_columns(inherited(self.columns.iter().filter(is_new), &rows), FLAG);
        Ok(())
    }

    fn best_join(
        &self,
        corpus: &Corpus,
        files: &[FileOfRows<'_>],
        progress: &Progress,
    ) -> Result<Join> {
        let mut names: Vec<&str> = corpus.docs().map(|doc| corpus.name(doc)).collect();
        names.extend(files.iter().map(|file| file.path));
        let names = NameIndex::of(names);
        let Some(key) = self.find_key(&names, progress)? else {
            return Ok(Join::default());
        };
        let mut join = self.join(key.column, &names, progress)?;
        join.rival = key.rival;
        let file_rows = join.rows.split_off(corpus.len());
        for (file, file_row) in files.iter().zip(file_rows) {
            for row in &mut join.rows[file.records.clone()] {
                if *row == NO_ROW {
                    *row = file_row;
                }
            }
        }
        Ok(join)
    }

    fn join(&self, key: usize, names: &NameIndex<'_>, progress: &Progress) -> Result<Join> {
        let mut join = Join {
            key,
            rows: vec![NO_ROW; names.names.len()],
            ..Join::default()
        };
        for (row, cell) in self.columns[key].cells().iter().enumerate() {
            progress.check()?;
            let Some(named) = find_name(names, cell) else {
                join.unmatched
                    .add(if cell.is_empty() { "(blank)" } else { cell });
                continue;
            };
            let Some(position) = named.position else {
                join.ambiguous.add(cell);
                continue;
            };
            let earlier = join.rows[position];
            if earlier == NO_ROW {
                join.rows[position] = row as u32;
                join.matched += 1;
            } else if join.repeated.is_none() && !self.agree(earlier as usize, row, key) {
                join.repeated = Some(names.names[position].to_owned());
            }
        }
        Ok(join)
    }

    /// Whether two rows say the same, apart from how they spell the name.
    fn agree(&self, row: usize, other_row: usize, key: usize) -> bool {
        self.columns.iter().enumerate().all(|(index, column)| {
            index == key || column.cells().get(row) == column.cells().get(other_row)
        })
    }

    /// Whether the key matched the documents' row numbers, although it is about their column of the same name.
    fn mistakes_row_numbers(&self, join: &Join, corpus: &Corpus) -> bool {
        let key = &self.columns[join.key];
        let own = corpus
            .column(key.name())
            .filter(|own| !own.is_part_of_path());
        let Some(own) = own.filter(|_| corpus.is_numbered) else {
            return false;
        };
        corpus.docs().any(|doc| {
            let cell = key.cells().get(join.rows[doc.index()] as usize);
            cell == corpus.name(doc) && !["", cell].contains(&own.cell(doc))
        })
    }

    /// Fails if the join is of no use, and otherwise gives what is worth a warning.
    fn check(&self, join: &Join, corpus: &Corpus) -> Result<Vec<String>> {
        let file = &self.file;
        let mut without_row = Examples::default();
        for doc in corpus.docs() {
            if join.rows.get(doc.index()).is_none_or(|&row| row == NO_ROW) {
                without_row.add(corpus.name(doc));
            }
        }
        let heading = |column: usize| self.columns[column].name();
        if join.matched == 0 {
            if let Some(key) = self.given_key.map(heading) {
                bail!(
                    "--metadata-key {key}: no cell names a document; they are called {without_row}, and --id-column names rows by another column"
                );
            }
            bail!(
                "{FLAG} {file}: no column tells which document a row is about; add one with names such as {without_row}, or see --metadata-key and --id-column"
            );
        }
        let key = heading(join.key);
        if let Some(rival) = join.rival.map(heading) {
            bail!(
                "{FLAG} {file}: both {key} and {rival} could name the documents, and they disagree; choose one with --metadata-key COLUMN"
            );
        }
        if self.mistakes_row_numbers(join, corpus) {
            bail!(
                "{FLAG} {file}: the documents go by row number, but have a column {key} of their own; pass --id-column {key}"
            );
        }
        if let Some(name) = &join.repeated {
            bail!(
                "{FLAG} {file}: by the column {key}, two rows that differ are about {name}; keep one, or give another --metadata-key"
            );
        }
        let mut warnings = Vec::new();
        for (cause, noun, examples, advice) in [
            ("no document", "row", &join.unmatched, ""),
            (
                "several documents",
                "row",
                &join.ambiguous,
                "; add the folder or the extension",
            ),
            ("no row", "document", &without_row, ""),
        ] {
            if examples.count() > 0 {
                let things = examples.counted(noun);
                warnings.push(format!("{cause} for {things}: {examples}{advice}"));
            }
        }
        Ok(warnings)
    }
}

/// pandas writes the id 2 as `2.0` once its column has a gap, and R writes 100000 as `1e+05`.
fn find_name(names: &NameIndex<'_>, cell: &str) -> Option<Named> {
    let whole_number = || match cell.split_once("e+") {
        // A longer mantissa may have been rounded, and would then name another document.
        Some((mantissa, _)) if mantissa.len() <= "1.5".len() => {
            Some(cell.parse::<f64>().ok()?.to_string())
        }
        _ => cell.strip_suffix(".0").map(str::to_owned),
    };
    names.find(cell).or_else(|| names.find(&whole_number()?))
}

/// A table or a mailbox, whose records have names of their own.
struct FileOfRows<'a> {
    path: &'a str,
    records: Range<usize>,
}

fn files_of_rows<'a>(records: &Corpus, file_column: &'a Column) -> Vec<FileOfRows<'a>> {
    let mut files: Vec<FileOfRows<'a>> = Vec::new();
    for record in records.docs() {
        let path = file_column.cell(record);
        let end = record.index() + 1;
        match files.last_mut() {
            Some(file) if file.path == path => file.records.end = end,
            _ if records.name(record).ends_with(path) => {}
            _ => files.push(FileOfRows {
                path,
                records: record.index()..end,
            }),
        }
    }
    files
}

/// What comes of taking one column for the names.
#[derive(Default)]
struct Join {
    /// That column's index.
    key: usize,
    /// By document.
    rows: Vec<u32>,
    /// How many documents and files a row names.
    matched: usize,
    /// Another column that would do as well.
    rival: Option<usize>,
    /// A name that has two rows which differ.
    repeated: Option<String>,
    unmatched: Examples,
    ambiguous: Examples,
}
