//! The key phrases of documents, or of groups.

use std::sync::Arc;

use super::Answer;
use crate::analysis::phrases::{Phrase, PhraseFinder};
use crate::base::DocId;

/// A phrase with the document, or the name of the group, that it is a key phrase of.
pub struct Row<Owner> {
    pub owner: Owner,
    pub phrase: Phrase,
}

pub fn rows<Owner: Clone>(owner: Owner, phrases: Vec<Phrase>) -> Vec<Row<Owner>> {
    let row = |phrase| Row {
        owner: owner.clone(),
        phrase,
    };
    phrases.into_iter().map(row).collect()
}

pub fn of_documents(finder: &PhraseFinder, rows: Vec<Row<DocId>>) -> Answer<Row<DocId>> {
    let answer = Answer::new(finder.model(), rows).document(|row| row.owner);
    with_phrase_columns(finder, answer)
        .if_empty(|| "There is no content word with a weight above 0.".into())
}

pub fn of_groups(finder: &PhraseFinder, rows: Vec<Row<Arc<str>>>) -> Answer<Row<Arc<str>>> {
    let answer =
        Answer::new(finder.model(), rows).group("group", "group", |_, row| (&*row.owner).into());
    with_phrase_columns(finder, answer)
        .if_empty(|| "No content word weighs more here than elsewhere.".into())
}

fn with_phrase_columns<Owner: 'static>(
    finder: &PhraseFinder,
    answer: Answer<Row<Owner>>,
) -> Answer<Row<Owner>> {
    let mut answer = answer.text("phrase", "phrase", |_, row| (&row.phrase.text).into());
    // A screen follows a phrase by its heaviest term.
    if let Some(column) = answer.columns.last_mut() {
        column.term = Some(|row| row.phrase.term);
    }
    answer
        .count("count", "count", |_, row| row.phrase.count)
        .number("score", "score", |_, row| row.phrase.score)
        .with_remarks([finder.language().remark()])
}
