//! Reads a term-by-document table of counts, as textbooks print it.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use hashbrown::HashSet;

use super::builder::Builder;
use super::read::Reader;
use super::tables::{Dialect, Record};
use super::{Corpus, CorpusOptions, NoteKind};
use crate::base::{DocId, Id};

/// Counts that stand in for texts.
#[derive(Clone, Debug, Default)]
pub struct CountTable {
    /// The terms, as they are written.
    pub terms: Vec<String>,
    /// For each document, the count of each term.
    pub columns: Vec<Vec<u32>>,
    /// Each term's df, if the table gives it.
    pub df: Option<Vec<u64>>,
    /// N, if the documents are only part of a collection.
    pub corpus_size: Option<u64>,
}

pub fn load(path: &Path, options: &CorpusOptions, reader: &Reader) -> Result<Corpus> {
    let decoded = reader.text(path)?;
    let (text, dialect) = Dialect::sniff(&decoded.text, b',', &options.table);
    let mut records = dialect.sample(text, usize::MAX)?;
    // A title fills one cell, and a header with a blank corner may fill only its second.
    records.retain({
        let mut begun = false;
        move |record| {
            begun |= record.cells.iter().skip(1).any(|cell| !cell.is_empty());
            begun
        }
    });
    let [header, rows @ ..] = records.as_slice() else {
        bail!(
            "a count table needs a column of terms and a column for each document; check --delimiter"
        );
    };
    ensure!(
        !rows.is_empty(),
        "there is no row of counts below the header"
    );
    let width = header
        .cells
        .iter()
        .rposition(|cell| !cell.is_empty())
        .map_or(0, |last| last + 1);
    let headings = &header.cells[1..width];
    let df_column = headings
        .iter()
        .position(|heading| heading.eq_ignore_ascii_case("df"));

    let mut builder = Builder::default();
    builder.begin(String::new());
    let mut names = HashSet::new();
    for (_, name) in headings
        .iter()
        .enumerate()
        .filter(|&(column, _)| Some(column) != df_column)
    {
        ensure!(
            !name.is_empty(),
            "line {}: a column has no name; name each document in the header",
            header.line(text)
        );
        ensure!(
            names.insert(name),
            "line {}: two columns are called {name}; rename one",
            header.line(text)
        );
        builder.add(&[name], 0..0);
    }
    ensure!(!names.is_empty(), "there is no column for a document");

    let size = options.corpus_size.unwrap_or(names.len() as u64);
    ensure!(
        size >= names.len() as u64,
        "--corpus-size {size} is less than the table's {} documents",
        names.len()
    );
    let mut table = CountTable {
        columns: vec![Vec::new(); names.len()],
        df: df_column.map(|_| Vec::new()),
        corpus_size: options.corpus_size,
        ..Default::default()
    };
    let mut terms = HashSet::new();
    for row in rows {
        let added = if terms.insert(&row.cells[0]) {
            table.add(row, headings, df_column, size)
        } else {
            Err(anyhow!("the term {} has two rows; keep one", row.cells[0]))
        };
        added.map_err(|error| anyhow!("line {}: {error}", row.line(text)))?;
    }
    let mut corpus = builder.finish();
    table.refuse_totals(&corpus)?;
    corpus.title = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    corpus.counts = Some(table);
    if let Some(warning) = decoded.warning {
        corpus.report.add(NoteKind::Warning, &corpus.title, warning);
    }
    Ok(corpus)
}

impl CountTable {
    /// A spreadsheet's totals would pass for one more term or document, and change every weight.
    fn refuse_totals(&self, corpus: &Corpus) -> Result<()> {
        let is_total = |name: &str| {
            ["total", "totals", "sum", "grand total"].contains(&name.to_lowercase().as_str())
        };
        let ends_in_sum = |counts: Vec<u32>| {
            counts.last().is_some_and(|&last| {
                2 * u64::from(last) == counts.iter().map(|&count| u64::from(count)).sum::<u64>()
            })
        };
        let row = self.terms.last().is_some_and(|term| is_total(term))
            && self.columns.iter().cloned().all(ends_in_sum);
        ensure!(
            !row,
            "the last row holds the totals, and is no term; remove it"
        );
        let across = |term: usize| self.columns.iter().map(|column| column[term]).collect();
        let column = is_total(corpus.name(DocId::new(corpus.len() - 1)))
            && (0..self.terms.len()).map(across).all(ends_in_sum);
        ensure!(
            !column,
            "the last column holds the totals, and is no document; remove it"
        );
        Ok(())
    }

    fn add(
        &mut self,
        row: &Record,
        headings: &[String],
        df_column: Option<usize>,
        size: u64,
    ) -> Result<()> {
        let (term, cells) = (&row.cells[0], &row.cells[1..]);
        ensure!(!term.is_empty(), "the row has no term in its first column");
        ensure!(
            cells.len() >= headings.len() && cells[headings.len()..].iter().all(String::is_empty),
            "{term} has {} cells for {} columns; give one count for each",
            cells.len(),
            headings.len()
        );
        let mut counts = Vec::new();
        for (cell, heading) in cells.iter().zip(headings) {
            let problem = || {
                anyhow!(
                    "\"{cell}\" for {term} in column {heading} is not a count; give a whole number from 0"
                )
            };
            counts.push(whole_number(cell).ok_or_else(problem)?);
        }
        if let (Some(column), Some(given)) = (df_column, &mut self.df) {
            let df = counts.remove(column);
            let holders = counts.iter().filter(|&&count| count > 0).count() as u64;
            ensure!(
                df <= size,
                "the df of {term} is {df}, but N is {size}; give the collection's size with --corpus-size"
            );
            ensure!(
                df >= holders,
                "the df of {term} is {df}, but {holders} of the table's documents hold it"
            );
            given.push(df);
        }
        for (column, count) in self.columns.iter_mut().zip(counts) {
            column.push(
                count.try_into().map_err(|_| {
                    anyhow!("{count} for {term} is above the limit of {}", u32::MAX)
                })?,
            );
        }
        self.terms.push(term.clone());
        Ok(())
    }
}

/// Reads `12`, `12.0`, `12,000`, `1.2E+4` and a blank, which is 0. `1.000` could be one or a thousand, so it is refused.
fn whole_number(cell: &str) -> Option<u64> {
    let cell = cell
        .strip_suffix(".0")
        .or(cell.strip_suffix(".00"))
        .unwrap_or(cell);
    let mut groups = cell.split([',', ' ', '\u{a0}', '\u{202f}', '\'']);
    let first = groups.next()?;
    if cell.is_empty() {
        Some(0)
    } else if cell.contains(['e', 'E']) {
        cell.parse::<f64>()
            .ok()
            .filter(|count| count.fract() == 0.0 && *count >= 0.0)
            .map(|count| count as u64)
    } else if groups
        .clone()
        .all(|group| group.len() == 3 && first.len() <= 3 && !first.starts_with('0'))
    {
        (first.to_owned() + &groups.collect::<String>())
            .parse()
            .ok()
    } else {
        None
    }
}
