//! Reads a term-by-document table of counts, as textbooks print it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hashbrown::HashSet;
use rayon::prelude::*;

use super::files::reader::Reader;
use super::files::source::Source;
use super::tables::{self, Table, TableFormat, is_total};
use crate::base::{Cells, IdRange, Strings};
use crate::corpus::builder::Builder;
use crate::corpus::columns::numbers;
use crate::corpus::count_table::{CountTable, RowCount};
use crate::corpus::options::TableOptions;
use crate::corpus::{Corpus, CorpusOptions};

/// What stands above the terms.
const TERM_HEADINGS: [&str; 7] = [
    "term", "terms", "word", "words", "token", "tokens", "feature",
];
/// What stands above a teacher's notes.
const NOTE_HEADINGS: [&str; 6] = ["note", "notes", "remark", "remarks", "comment", "comments"];

/// Reads the count table at `path` as a corpus whose documents have no text.
pub fn load(path: &Path, options: &CorpusOptions, reader: &Reader) -> Result<Corpus> {
    let table_options = TableOptions {
        header_expected: true,
        ..options.table.clone()
    };
    let format = options.input_format.and_then(TableFormat::given);
    let format = format.unwrap_or_else(|| TableFormat::of_path(path));
    tables::ensure_flags_apply(&[format], &options.table)?;
    let table = tables::read(Source::Path(path), format, reader, &table_options)?;
    let layout = ColumnRoles::of(&table, &options.table)?;
    let counts = CountTable::read(&table, &layout, options.corpus_size)?;

    let mut builder = Builder::default();
    for &column in &layout.documents {
        builder.add_whole(table.heading(column), String::new());
    }
    let mut corpus = builder.finish();
    let name = path.file_name().unwrap_or_default();
    corpus.title = name.to_string_lossy().into_owned();
    corpus.counts = Some(counts);
    table.notes.add_to(&mut corpus.load_notes, &corpus.title);
    Ok(corpus)
}

/// Which columns hold what.
struct ColumnRoles {
    terms: usize,
    documents: Vec<usize>,
    df: Option<usize>,
}

impl ColumnRoles {
    fn of(table: &Table, options: &TableOptions) -> Result<Self> {
        ensure!(
            options.text_column.is_empty() && options.id_column.is_none() && !options.no_header,
            "--text-column, --id-column and --no-header do not apply to a count table; leave them out"
        );
        ensure!(
            table.columns.len() > 1,
            "a count table needs a column of terms and a column for each document; check --delimiter"
        );
        ensure!(table.rows > 0, "there is no row of counts below the header");
        table.ensure_complete()?;

        let mut layout = Self {
            terms: terms_column(table, options)?,
            documents: Vec::new(),
            df: None,
        };
        let mut names = HashSet::new();
        for index in (0..table.columns.len()).filter(|&index| index != layout.terms) {
            let name = table.heading(index);
            let cells = &table.columns[index].cells;
            // pandas writes its row numbers before the terms, under no name.
            let is_spare = name.is_empty() && (cells.text_len() == 0 || index < layout.terms);
            if is_spare || (is_one_of(name, &NOTE_HEADINGS) && !has_counts(cells)) {
                continue;
            }
            ensure!(
                !name.is_empty(),
                "column {} has no name; name each document in the header",
                index + 1
            );
            ensure!(
                names.insert(name),
                "two columns are called {name}; rename one"
            );
            if layout.df.is_none() && name.eq_ignore_ascii_case("df") {
                layout.df = Some(index);
            } else {
                layout.documents.push(index);
            }
        }
        ensure!(
            !layout.documents.is_empty(),
            "there is no column for a document"
        );
        Ok(layout)
    }
}

/// The first column, unless that holds counts and another is called `term` or the like.
fn terms_column(table: &Table, options: &TableOptions) -> Result<usize> {
    let is_named = |column: usize| is_one_of(table.heading(column), &TERM_HEADINGS);
    let has_words = |column: usize| {
        !table.columns[column]
            .cells
            .filled()
            .all(|cell| whole_number(cell.text).is_some())
    };
    let corner = table.heading(0);
    if !is_named(0) && !has_words(0) {
        let named = (1..table.columns.len()).find(|&column| is_named(column) && has_words(column));
        return named.context(
            "the first column holds only numbers; put the terms there, or call their column term",
        );
    }
    let are_counts =
        (1..table.columns.len()).all(|column| whole_number(table.heading(column)).is_some());
    ensure!(
        options.header || is_named(0) || corner.is_empty() || !are_counts,
        "the first row looks like the counts of {corner}, so the table may have no header; \
         add one that names the documents, or pass --header if that row does"
    );
    Ok(0)
}

fn is_one_of(heading: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(heading))
}

fn has_counts(cells: &Cells) -> bool {
    cells.filled().any(|cell| whole_number(cell.text).is_some())
}

impl CountTable {
    fn read(table: &Table, layout: &ColumnRoles, corpus_size: Option<u64>) -> Result<Self> {
        let documents = layout.documents.len() as u64;
        let size = corpus_size.unwrap_or(documents);
        ensure!(
            size >= documents,
            "--corpus-size {size} is less than the table's {documents} documents"
        );
        let terms = read_terms(table, layout.terms)?;
        // Every column is read to its first error, so that the one shown does not depend on the threads.
        let columns: Vec<Result<_>> = layout
            .documents
            .par_iter()
            .map(|&column| read_counts(table, column, &terms))
            .collect();
        let mut counts = Self {
            terms,
            columns: columns.into_iter().collect::<Result<_>>()?,
            df: None,
            corpus_size,
        };
        let last_document = layout
            .documents
            .last()
            .map_or("", |&last| table.heading(last));
        counts.refuse_totals(last_document)?;
        if let Some(column) = layout.df {
            counts.df = Some(counts.read_df(table, column, size)?);
        }
        Ok(counts)
    }

    fn read_df(&self, table: &Table, column: usize, size: u64) -> Result<Vec<u64>> {
        let mut df_in_table = vec![0; self.terms.len()];
        for entry in self.columns.iter().flatten() {
            df_in_table[entry.row as usize] += 1;
        }
        let mut dfs = Vec::with_capacity(self.terms.len());
        for (row, cell) in table.columns[column].cells.iter().enumerate() {
            let df = read_cell(table, row, column, cell, &self.terms)?;
            let least = df_in_table[row];
            if df > size || df < least {
                let conflict = if df > size {
                    format!("N is {size}; give the collection's size with --corpus-size")
                } else {
                    format!("{least} of the table's documents hold it")
                };
                let term = &self.terms[row];
                bail!(
                    "{}: the df of {term} is {df}, but {conflict}",
                    table.place(row)
                );
            }
            dfs.push(df);
        }
        Ok(dfs)
    }

    /// A spreadsheet's totals would pass for one more term or document, and change every weight.
    fn refuse_totals(&self, last_document: &str) -> Result<()> {
        let last_row = self.terms.len() - 1;
        let ends_in_sum = |doc| 2 * u64::from(self.count(doc, last_row)) == self.total(doc);
        let mut docs = IdRange::first(self.columns.len());
        ensure!(
            !(is_total(&self.terms[last_row]) && docs.all(ends_in_sum)),
            "the last row holds the totals, and is no term; remove it"
        );

        if is_total(last_document)
            && let Some((last, others)) = self.columns.split_last()
        {
            let mut differences = vec![0_i64; self.terms.len()];
            for entry in others.iter().flatten() {
                differences[entry.row as usize] += i64::from(entry.count);
            }
            for entry in last {
                differences[entry.row as usize] -= i64::from(entry.count);
            }
            ensure!(
                differences.iter().any(|&difference| difference != 0),
                "the last column holds the totals, and is no document; remove it"
            );
        }
        Ok(())
    }
}

fn read_terms(table: &Table, column: usize) -> Result<Strings> {
    let cells = &table.columns[column].cells;
    ensure!(
        u32::try_from(cells.len()).is_ok(),
        "there are more than {} terms",
        u32::MAX
    );
    let mut seen = HashSet::with_capacity(cells.len());
    for (row, term) in cells.iter().enumerate() {
        let place = || table.place(row);
        ensure!(!term.is_empty(), "{}: the row has no term", place());
        ensure!(
            seen.insert(term),
            "{}: the term {term} has two rows; keep one",
            place()
        );
    }
    Ok(cells.clone().into_strings())
}

fn read_counts(table: &Table, column: usize, terms: &Strings) -> Result<Vec<RowCount>> {
    let mut counts = Vec::new();
    for cell in table.columns[column].cells.filled() {
        let count = read_cell(table, cell.row, column, cell.text, terms)?;
        let Ok(count) = u32::try_from(count) else {
            let place = table.place(cell.row);
            bail!("{place}: {} is above the limit of {}", cell.text, u32::MAX);
        };
        if count > 0 {
            counts.push(RowCount {
                row: cell.row as u32,
                count,
            });
        }
    }
    counts.shrink_to_fit();
    Ok(counts)
}

#[inline]
fn read_cell(table: &Table, row: usize, column: usize, cell: &str, terms: &Strings) -> Result<u64> {
    let count = cell.parse().ok().or_else(|| whole_number(cell));
    count.with_context(|| {
        let (place, term, name) = (table.place(row), &terms[row], table.heading(column));
        format!("{place}: \"{cell}\" for {term} in column {name} is not a count; give a whole number from 0")
    })
}

/// Reads `12`, `12.0`, `12,000`, `1.2E+4` and a blank, which is 0. `1.000` could be one or a
/// thousand, so it is refused.
fn whole_number(cell: &str) -> Option<u64> {
    if cell.is_empty() {
        return Some(0);
    }
    let has_unit = cell.contains(numbers::is_unit_sign);
    if has_unit || (cell.contains('.') && numbers::is_ambiguous(cell)) {
        return None;
    }
    let number = numbers::parse_any(cell)?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}
