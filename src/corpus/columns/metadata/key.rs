//! The join key: which column of `--metadata` holds the documents' names.

use std::cmp::Reverse;

use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Metadata, find_name};
use crate::base::{Cancelled, Progress};
use crate::corpus::columns::{Column, name_words};
use crate::corpus::folded;
use crate::corpus::names::name_index::NameIndex;

/// A heading that is one of these is named like an id, and so is any that has the word `id`.
const KEY_HEADINGS: [&str; 8] = [
    "doc", "docid", "document", "name", "file", "filename", "path", "key",
];
/// What R and pandas call their row numbers once a table has been read and saved again.
const ROW_NUMBER_HEADINGS: [&str; 4] = ["x", "...1", "unnamed: 0", "index"];

/// The column that fits best.
pub struct Key {
    pub column: usize,
    /// Another column that fits too, and gives some document another row.
    pub rival: Option<usize>,
}

/// How well one column fits.
struct Candidate {
    column: usize,
    /// The first row for each name that it matches, by the name's position.
    rows: HashMap<usize, usize>,
    /// How many rows match a name that an earlier row has matched.
    repeats: usize,
    is_id: bool,
    /// Whether it holds the row numbers that R or pandas added.
    is_row_numbers: bool,
    counts_rows: bool,
}

impl Metadata {
    /// None if no column can be taken for the names.
    pub(super) fn find_key(
        &self,
        names: &NameIndex<'_>,
        progress: &Progress,
    ) -> Result<Option<Key>, Cancelled> {
        let columns = match self.given_key {
            Some(column) => column..column + 1,
            None => 0..self.columns.len(),
        };
        let candidate = |column| progress.check().map(|()| self.candidate(column, names));
        let mut candidates: Vec<Candidate> = columns
            .into_par_iter()
            .map(candidate)
            .collect::<Result<_, _>>()?;

        // Numbers that count the rows match numbered documents whatever the rows are about.
        let has_id = candidates.iter().any(|other| other.is_id);
        candidates.retain(|candidate| !candidate.rows.is_empty());
        let has_matching_id = candidates.iter().any(|other| other.is_id);
        candidates.retain(|candidate| {
            let is_beaten =
                (candidate.is_row_numbers && has_id) || (candidate.counts_rows && has_matching_id);
            candidate.is_id || !is_beaten
        });

        let merit = |candidate: &&Candidate| {
            (
                candidate.rows.len(),
                Reverse(candidate.repeats),
                candidate.is_id,
                Reverse(candidate.column),
            )
        };
        Ok(candidates.iter().max_by_key(merit).map(|best| Key {
            column: best.column,
            rival: candidates
                .iter()
                .find(|other| other.is_rival_of(best))
                .map(|other| other.column),
        }))
    }

    fn candidate(&self, index: usize, names: &NameIndex<'_>) -> Candidate {
        let column = &self.columns[index];
        let cells = || column.cells().filled();
        let mut rows = HashMap::new();
        let mut matches = 0;
        for cell in cells() {
            if let Some(position) = find_name(names, cell.text).and_then(|named| named.position) {
                rows.entry(position).or_insert(cell.row);
                matches += 1;
            }
        }
        let counts_from = |first: usize| {
            cells().count() == self.row_count
                && cells().all(|cell| cell.text.parse() == Ok(first + cell.row))
        };
        // pandas counts rows from 0, and we number them from 1, so every match would be off by one.
        if counts_from(0) && names.find("0").is_none() && self.given_key.is_none() && !is_id(column)
        {
            rows.clear();
        }
        // Sorting or filtering a data frame leaves its row numbers out of order.
        let is_unnamed = (index == 0 && self.has_blank_corner)
            || ROW_NUMBER_HEADINGS.contains(&folded(column.name()).as_str());
        Candidate {
            column: index,
            repeats: matches - rows.len(),
            rows,
            is_id: is_id(column),
            is_row_numbers: is_unnamed && cells().all(|cell| cell.text.parse::<usize>().is_ok()),
            counts_rows: counts_from(0) || counts_from(1),
        }
    }
}

impl Candidate {
    fn is_rival_of(&self, best: &Self) -> bool {
        // Among numbered documents, any column of small numbers matches some by chance. To count
        // with fewer matches than the best, a column needs the better name.
        let is_better_named = self.is_id || best.is_row_numbers;
        let matches_enough = self.rows.len() == best.rows.len()
            || (is_better_named && 2 * self.rows.len() > best.rows.len());
        let disagrees = |(name, row)| best.rows.get(name) != Some(row);
        matches_enough && self.repeats <= best.repeats && self.rows.iter().any(disagrees)
    }
}

/// Whether a column is named like an id, and is no category such as an `author_id` that many rows share.
fn is_id(column: &Column) -> bool {
    let is_named_so = KEY_HEADINGS.contains(&folded(column.name()).as_str())
        || name_words(column.name()).any(|word| word == "id");
    let cells = || column.cells().filled().map(|cell| cell.text);
    is_named_so && 2 * cells().collect::<HashSet<_>>().len() > cells().count()
}
