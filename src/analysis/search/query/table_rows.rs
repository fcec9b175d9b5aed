//! Queries on a count table. Its terms are not cut into words, so each operand is matched against whole rows.

use anyhow::{Result, ensure};
use hashbrown::{HashMap, HashSet};

use super::pattern::Pattern;
use super::syntax::Operand;
use crate::analysis::Model;
use crate::base::TermId;
use crate::corpus::CountTable;
use crate::text::is_only_stars;

/// The rows of each `wanted` operand and of `term`, without those of the `excluded` ones.
pub fn matching(
    model: &Model,
    table: &CountTable,
    wanted: &[Operand],
    term: Option<TermId>,
    excluded: &[Operand],
) -> Result<Vec<Vec<usize>>> {
    let analyzer = &model.analyzer;
    let spellings: Vec<String> = table
        .terms
        .iter()
        .map(|term| analyzer.folded(term))
        .collect();
    let mut rows_by_word: HashMap<String, Vec<usize>> = HashMap::new();
    for (row, spelling) in spellings.iter().enumerate() {
        let word = analyzer.stem(spelling).into_owned();
        rows_by_word.entry(word).or_default().push(row);
    }
    let rows_of_word = |word: &str| rows_by_word.get(word).cloned().unwrap_or_default();
    let rows_of = |operand: &Operand| -> Result<Vec<usize>> {
        match Pattern::new(analyzer, &operand.text) {
            Pattern::Wildcard(wildcard) => {
                let rows = 0..spellings.len();
                Ok(rows
                    .filter(|&row| wildcard.matches(&spellings[row]))
                    .collect())
            }
            Pattern::Word(word) => {
                ensure!(
                    rows_by_word.contains_key(&word) || !word.contains(' '),
                    "the count table has no row \"{word}\", and no text in which to find a phrase; leave out the quotes"
                );
                Ok(rows_of_word(&word))
            }
        }
    };

    let mut excluded_rows = HashSet::new();
    for operand in excluded {
        excluded_rows.extend(rows_of(operand)?);
    }
    let mut all_rows = Vec::from_iter(term.map(|term| rows_of_word(model.term(term))));
    for operand in wanted
        .iter()
        .filter(|operand| !is_only_stars(&operand.text))
    {
        let mut rows = rows_of(operand)?;
        rows.retain(|row| !excluded_rows.contains(row));
        all_rows.push(rows);
    }
    ensure!(!all_rows.is_empty(), "the query has no word");
    Ok(all_rows)
}
