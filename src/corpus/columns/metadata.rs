//! `--metadata`: columns from a second table, joined on whichever of its columns holds the documents' names.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::{Result, bail};
use hashbrown::HashMap;
use rayon::prelude::*;

use super::{Column, Conventions, DateOrder, Inheritance, NO_ROW};
use crate::base::{DocId, Id};
use crate::corpus::report::Examples;
use crate::corpus::tables::Table;
use crate::corpus::{Corpus, NoteKind, folded};

const FLAG: &str = "--metadata";
/// Between columns that name equally many documents, one with such a heading wins.
const KEY_HEADINGS: [&str; 7] = ["doc", "id", "name", "file", "filename", "path", "doc_id"];

/// A table about the documents, not yet joined to them.
#[derive(Debug)]
pub struct Metadata {
    file: String,
    row_count: usize,
    /// Columns as if each row were a document.
    columns: Vec<Column>,
}

impl Metadata {
    pub(in crate::corpus) fn new(
        file: String,
        table: Table,
        date_order: Option<DateOrder>,
    ) -> Self {
        let rows: Arc<[u32]> = (0..table.rows as u32).collect();
        let conventions = Conventions {
            date_order,
            expects_decimal_comma: table.uses_semicolons,
        };
        let columns = table.columns.into_iter();
        Self {
            file,
            row_count: table.rows,
            columns: columns
                .map(|column| Column::new(column.name, column.cells, rows.clone(), conventions))
                .collect(),
        }
    }

    /// Adds the columns, and reports the rows and documents that found no partner.
    ///
    /// The rows may name the documents, or the files and rows that those were cut from.
    pub(in crate::corpus) fn add_columns(
        &self,
        corpus: &mut Corpus,
        records: &Corpus,
    ) -> Result<()> {
        let mut join = self.best_join(records);
        let mut is_by_record = true;
        if corpus.is_cut {
            let by_document = self.best_join(corpus);
            if by_document.matched > join.matched {
                join = by_document;
                is_by_record = false;
            }
        }
        let named = if is_by_record { records } else { &*corpus };
        let warnings = self.check(&join, named)?;
        let rows: Vec<u32> = if is_by_record {
            corpus
                .entries
                .iter()
                .map(|entry| join.rows[entry.record as usize])
                .collect()
        } else {
            join.rows
        };
        for warning in warnings {
            corpus.report.add(NoteKind::Warning, &self.file, warning);
        }
        let key = self.columns[join.key].name();
        corpus
            .report
            .add(NoteKind::Chosen, "metadata joined on", key);
        let mut inheritance = Inheritance::new(&rows);
        for column in &self.columns {
            let repeats_the_names = column.name() == key && corpus.column(key).is_some();
            if !repeats_the_names {
                corpus.add_column(inheritance.column(column), FLAG);
            }
        }
        Ok(())
    }

    fn best_join(&self, corpus: &Corpus) -> Join {
        let names = NameIndex::of(corpus);
        let joins = (0..self.columns.len())
            .into_par_iter()
            .map(|key| self.join(key, &names));
        let merit = |join: &Join| {
            let heading = folded(self.columns[join.key].name());
            let is_usual = KEY_HEADINGS.contains(&heading.as_str());
            (
                join.matched,
                join.repeated.is_none(),
                is_usual,
                Reverse(join.key),
            )
        };
        joins.max_by_key(merit).unwrap_or_default()
    }

    fn join(&self, key: usize, names: &NameIndex<'_>) -> Join {
        let mut join = Join {
            key,
            rows: vec![NO_ROW; names.document_count],
            ..Join::default()
        };
        let cells = self.columns[key]
            .store
            .cells
            .iter()
            .chain(std::iter::repeat(""));
        for (row, cell) in cells.take(self.row_count).enumerate() {
            match names.find(cell) {
                None if cell.is_empty() => join.unmatched.add("(blank)"),
                None => join.unmatched.add(cell),
                Some(Named { doc: None, .. }) => join.ambiguous.add(cell),
                Some(Named { doc: Some(doc), .. }) => {
                    let earlier = join.rows[doc.index()];
                    if earlier == NO_ROW {
                        join.rows[doc.index()] = row as u32;
                        join.matched += 1;
                    } else if join.repeated.is_none() && !self.agree(earlier as usize, row, key) {
                        join.repeated = Some(doc);
                    }
                }
            }
        }
        join
    }

    /// Whether two rows say the same, apart from how they spell the name.
    fn agree(&self, row: usize, other_row: usize, key: usize) -> bool {
        self.columns.iter().enumerate().all(|(index, column)| {
            index == key || column.store.cells.get(row) == column.store.cells.get(other_row)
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
        if join.matched == 0 {
            bail!(
                "{FLAG} {file}: no column tells which document a row is about; add one with names such as {without_row}"
            );
        }
        if let Some(doc) = join.repeated {
            bail!(
                "{FLAG} {file}: two rows that differ are about {}; keep one",
                corpus.name(doc)
            );
        }
        let mut warnings = Vec::new();
        let Join {
            unmatched,
            ambiguous,
            ..
        } = join;
        if unmatched.count() > 0 {
            warnings.push(format!(
                "no document for {}: {unmatched}",
                unmatched.counted("row")
            ));
        }
        if ambiguous.count() > 0 {
            let rows = ambiguous.counted("row");
            warnings.push(format!(
                "several documents for {rows}: {ambiguous}; add the folder or the extension"
            ));
        }
        if without_row.count() > 0 {
            warnings.push(format!(
                "no row for {}: {without_row}",
                without_row.counted("document")
            ));
        }
        Ok(warnings)
    }
}

/// What comes of taking one column for the names.
#[derive(Default)]
struct Join {
    /// That column's index.
    key: usize,
    /// By document.
    rows: Vec<u32>,
    /// How many documents have a row.
    matched: usize,
    /// A document that has two rows which differ.
    repeated: Option<DocId>,
    unmatched: Examples,
    ambiguous: Examples,
}

/// How much of a document's name a spelling leaves out. The spelling belongs to the document that loses least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Omissions {
    letter_case: bool,
    folders: bool,
    extension: bool,
}

/// What a spelling stands for.
#[derive(Clone, Copy)]
struct Named {
    /// None if it fits several documents equally well.
    doc: Option<DocId>,
    omissions: Omissions,
}

/// Every way to write each document's name.
struct NameIndex<'a> {
    spellings: HashMap<Cow<'a, str>, Named>,
    document_count: usize,
}

impl<'a> NameIndex<'a> {
    fn of(corpus: &'a Corpus) -> Self {
        let mut index = Self {
            spellings: HashMap::with_capacity(corpus.len()),
            document_count: corpus.len(),
        };
        for doc in corpus.docs() {
            for (depth, path) in path_endings(corpus.name(doc)).enumerate() {
                for (extensions, spelling) in stems(path).enumerate() {
                    let omissions = Omissions {
                        letter_case: false,
                        folders: depth > 0,
                        extension: extensions > 0,
                    };
                    index.add(spelling.into(), doc, omissions);
                    let lower_case = folded(spelling);
                    if lower_case != spelling {
                        index.add(
                            lower_case.into(),
                            doc,
                            Omissions {
                                letter_case: true,
                                ..omissions
                            },
                        );
                    }
                }
            }
        }
        index
    }

    fn add(&mut self, spelling: Cow<'a, str>, doc: DocId, omissions: Omissions) {
        let new = Named {
            doc: Some(doc),
            omissions,
        };
        let known = self.spellings.entry(spelling).or_insert(new);
        if omissions < known.omissions {
            *known = new;
        } else if omissions == known.omissions && known.doc != new.doc {
            known.doc = None;
        }
    }

    /// The cell may also have more folders than the name does, as when it starts above the corpus's root.
    fn find(&self, cell: &str) -> Option<Named> {
        let look_up = |spelling: &str| {
            let exact = self.spellings.get(spelling);
            exact
                .or_else(|| self.spellings.get(folded(spelling).as_str()))
                .copied()
        };
        if let Some(named) = look_up(cell) {
            return Some(named);
        }
        // a/1.txt is not b/1.txt, so only one of the two may lose folders.
        let path = cell.replace('\\', "/");
        let mut found = path_endings(&path).filter_map(look_up);
        found.find(|named| !named.omissions.folders)
    }
}

/// `a/b/c`, `b/c` and `c`.
fn path_endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| {
        path.split_once('/').map(|(_, rest)| rest)
    })
}

/// `a.txt.gz`, `a.txt` and `a`. An extension starts with a letter, so the id `1.5` has none.
fn stems(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| {
        let (stem, extension) = path.rsplit_once('.')?;
        let is_extension = extension.starts_with(|first: char| first.is_ascii_alphabetic())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (is_extension && !stem.is_empty()).then_some(stem)
    })
}
