//! One document's neighbours under each variant of the formula, side by side.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::Neighbour;
use crate::base::PerVariant;
use crate::weighting::Variant;

pub struct Row {
    rank: usize,
    /// One for each variant. A list may end before the others.
    neighbours: Vec<Option<Neighbour>>,
}

pub fn of(model: &Model, lists: &PerVariant<Variant, Vec<Neighbour>>) -> Answer<Row> {
    let longest = lists.values().iter().map(Vec::len).max().unwrap_or(0);
    let row = |index: usize| Row {
        rank: index + 1,
        neighbours: lists
            .values()
            .iter()
            .map(|list| list.get(index).copied())
            .collect(),
    };
    let rows = (0..longest).map(row).collect();
    let mut answer = Answer::new(model, rows).count("rank", "rank", |_, row| row.rank);
    for (index, variant) in lists.variants().enumerate() {
        let neighbour = move |row: &Row| row.neighbours[index];
        let (key, heading) = (variant.name(), variant.label());
        answer = answer
            .neighbour(&key, &heading, move |row| Some(neighbour(row)?.doc))
            .number(&format!("{key}_score"), "score", move |_, row| {
                Some(neighbour(row)?.score)
            });
    }
    answer
}
