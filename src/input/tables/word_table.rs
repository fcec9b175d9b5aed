//! Reads the tables of `--replace` and `--dictionary`, in which each row has a word and a label.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hashbrown::HashSet;

use super::grid::{Grid, LineSplitter, Quotes, Row, split_at_tabs};
use super::header::LONGEST_TITLE;
use crate::corpus::CorpusOptions;
use crate::input::files::reader::Reader;
use crate::text::{STAR, WordTable};

/// The rows that are looked at to tell which column is which.
const SAMPLE_ROWS: usize = 10_000;
/// With fewer repeats than this, a column of words may just have some ambiguous ones.
const FEWEST_TELLING_REPEATS: usize = 10;

impl WordTable {
    /// Reads the table of `--replace`.
    pub fn read_replacements(path: &Path, options: &CorpusOptions) -> Result<Self> {
        REPLACEMENTS.read(path, options)
    }

    /// Reads the table of `--dictionary`.
    pub fn read_dictionary(path: &Path, options: &CorpusOptions) -> Result<Self> {
        DICTIONARY.read(path, options)
    }
}

/// One use of such a table.
struct Purpose {
    flag: &'static str,
    /// The headings of each column, without punctuation. Messages use the first.
    word_names: &'static [&'static str],
    label_names: &'static [&'static str],
    /// The order of the columns without a header.
    usual: Columns,
    split_line: LineSplitter,
    takes_wildcards: bool,
}

/// Each word counts as its replacement.
const REPLACEMENTS: Purpose = Purpose {
    flag: "--replace",
    word_names: &[
        "word",
        "form",
        "wordform",
        "token",
        "inflection",
        "inflected",
        "inflectedform",
        "surface",
        "variant",
        "synonym",
        "term",
        "pattern",
        "from",
        "old",
        "original",
        "words",
        "forms",
        "wort",
        "mot",
        "forme",
        "forma",
    ],
    label_names: &[
        "lemma",
        "replacement",
        "headword",
        "base",
        "baseform",
        "lexeme",
        "canonical",
        "countsas",
        "replacewith",
        "replace",
        "to",
        "new",
        "lemmas",
        "lemme",
        "lema",
    ],
    usual: Columns { word: 0, label: 1 },
    split_line: split_at_tabs_or_a_space,
    takes_wildcards: false,
};

/// Each word, phrase or wildcard counts towards its category.
const DICTIONARY: Purpose = Purpose {
    flag: "--dictionary",
    word_names: &[
        "word", "term", "pattern", "phrase", "entry", "keyword", "token", "words", "terms",
        "keywords", "wort", "mot", "palabra",
    ],
    label_names: &[
        "category",
        "sentiment",
        "emotion",
        "topic",
        "theme",
        "label",
        "class",
        "concept",
        "group",
        "key",
        "code",
        "categories",
        "kategorie",
        "catégorie",
        "categoría",
    ],
    usual: Columns { word: 1, label: 0 },
    split_line: split_at_tabs,
    takes_wildcards: true,
};

#[derive(Clone, Copy)]
struct Columns {
    word: usize,
    label: usize,
}

fn split_at_tabs_or_a_space(line: &str) -> Option<Vec<&str>> {
    split_at_tabs(line).or_else(|| {
        let words: Vec<&str> = line.split_whitespace().collect();
        (words.len() == 2 && !line.contains([',', ';', '|'])).then_some(words)
    })
}

/// Takes out the few lines of one cell that stand above a table without a header.
fn take_title(grid: &mut Grid, guesses: &mut Vec<String>) {
    let mut first_rows = grid.rows.iter().take(LONGEST_TITLE);
    if let Some(length @ 1..) = first_rows.position(|row| row.cells.len() > 1) {
        let lines: Vec<String> = grid
            .rows
            .drain(..length)
            .flat_map(|row| row.cells)
            .collect();
        guesses.push(format!("\"{}\" is taken for a title", lines.join(" ")));
    }
}

/// Whether two names with capitals stand above two lists of words without, in which nothing repeats.
fn has_a_column_for_each_label(grid: &Grid) -> bool {
    let is_capitalised = |cell: &String| cell.starts_with(char::is_uppercase);
    let [first, others @ ..] = &grid.rows[..] else {
        return false;
    };
    let mut cells = others.iter().flat_map(|row| &row.cells);
    let distinct: HashSet<&String> = cells.clone().collect();
    others.len() > 1
        && first.cells.iter().all(is_capitalised)
        && distinct.len() == cells.clone().count()
        && !cells.any(is_capitalised)
}

impl Purpose {
    /// Reads a table in any format, with or without a header.
    fn read(&self, path: &Path, options: &CorpusOptions) -> Result<WordTable> {
        let flag = self.flag;
        ensure!(
            path != Path::new("-"),
            "{flag} cannot read stdin; give it a file"
        );
        let reader = Reader::new(options.max_size, options.encoding);
        Grid::read(path, &reader, self.split_line, Quotes::AroundCells)
            .and_then(|grid| self.interpret(grid))
            .with_context(|| format!("{flag} {}", path.display()))
    }

    fn interpret(&self, mut grid: Grid) -> Result<WordTable> {
        let mut guesses = Vec::from_iter(grid.warning.take());
        let named = self.take_header(&mut grid, &mut guesses);
        if named.is_none() {
            take_title(&mut grid, &mut guesses);
        }
        let columns = named.unwrap_or_else(|| self.guess_order(&grid, &mut guesses));
        let expected = self.expected();
        ensure!(!grid.rows.is_empty(), "it holds no word; {expected}");
        ensure!(
            named.is_some() || !self.takes_wildcards || !has_a_column_for_each_label(&grid),
            "it seems to have a column for each {}; {expected}",
            self.label_names[0]
        );

        let mut table = WordTable::default();
        for row in &grid.rows {
            let [word, label] = [columns.word, columns.label].map(|column| row.cell(column));
            if word.is_empty() || label.is_empty() {
                let missing = if word.is_empty() {
                    self.word_names
                } else {
                    self.label_names
                };
                bail!("{} has no {}; {expected}", row.place, missing[0]);
            }
            if named.is_none() && row.cells.len() > 2 {
                bail!("{} has more than two cells; {expected}", row.place);
            }
            table.words.push(word);
            table.labels.push(label);
        }
        for guess in guesses {
            table.remarks.push(format!("{}: {guess}.", self.flag));
        }
        Ok(table)
    }

    fn expected(&self) -> String {
        let mut names = [self.word_names[0], self.label_names[0]];
        if self.usual.word > self.usual.label {
            names.reverse();
        }
        let [first, second] = names;
        format!(
            "write a {first} and a {second} in each row, or name the columns {first} and {second} in a header"
        )
    }

    /// Takes the header out, if there is one, and gives the columns that it names.
    fn take_header(&self, grid: &mut Grid, guesses: &mut Vec<String>) -> Option<Columns> {
        let both_named = |row: &Row| {
            Some(Columns {
                word: row.column_called(self.word_names)?,
                label: row.column_called(self.label_names)?,
            })
        };
        if let Some(header) = grid.take_header(|row| both_named(row).is_some()) {
            return both_named(&header);
        }
        // One name is enough if it is the usual one, and no other row has the same label.
        let (first, others) = grid.rows.split_first()?;
        let word = first.column_called(&self.word_names[..1]);
        let label = first.column_called(&self.label_names[..1]);
        if first.cells.len() != 2 || word.is_some() == label.is_some() {
            return None;
        }
        let word = word.or(label.map(|label| 1 - label))?;
        let columns = Columns {
            word,
            label: 1 - word,
        };
        let has_same_label = |row: &Row| row.cell(columns.label) == first.cell(columns.label);
        if others.iter().any(has_same_label) {
            return None;
        }
        let header = grid.rows.remove(0);
        guesses.push(format!("{} is taken for a header", header.cells.join(", ")));
        Some(columns)
    }

    /// Only words have wildcards, and labels repeat far more. Either gives away a table that is the other way round.
    fn guess_order(&self, grid: &Grid, guesses: &mut Vec<String>) -> Columns {
        let Columns { word, label } = self.usual;
        let distinct = |column: usize| {
            let sample = grid.rows.iter().take(SAMPLE_ROWS);
            let cells: HashSet<&str> = sample.map(|row| row.cell(column)).collect();
            cells.len()
        };
        let words = distinct(word);
        let has_star = |column: usize| grid.rows.iter().any(|row| row.cell(column).contains(STAR));
        let evidence = if distinct(label) >= words + FEWEST_TELLING_REPEATS.max(words / 4) {
            "repeats its cells"
        } else if self.takes_wildcards && has_star(label) && !has_star(word) {
            "has none of the wildcards"
        } else {
            return self.usual;
        };
        guesses.push(format!(
            "column {} {evidence}, and so is taken for the {}; a header settles it",
            word + 1,
            self.label_names[0]
        ));
        Columns {
            word: label,
            label: word,
        }
    }
}
