//! What a list shows of a document beside its name: its title, or else its first words.

use std::sync::Arc;

use super::fit::excerpt;
use crate::base::DocId;
use crate::corpus::{Column, Corpus};

/// The names of a column of titles, in tables, front matter, references and mail.
const TITLE_COLUMNS: [&str; 3] = ["title", "headline", "subject"];
/// So many documents are looked at to judge such a column.
const SAMPLE: usize = 16;

/// With less room than this, the first words say too little to be shown.
pub const LEAST_PREVIEW_WIDTH: usize = 18;

pub struct Previews {
    corpus: Arc<Corpus>,
    titles: Option<Column>,
}

impl Previews {
    pub fn of(corpus: &Arc<Corpus>) -> Self {
        let mut columns = TITLE_COLUMNS.iter().filter_map(|name| corpus.column(name));
        Self {
            corpus: corpus.clone(),
            titles: columns
                .find(|column| tells_documents_apart(column, corpus))
                .cloned(),
        }
    }

    pub fn has_titles(&self) -> bool {
        self.titles.is_some()
    }

    pub fn heading(&self) -> &'static str {
        if self.has_titles() { "title" } else { "text" }
    }

    pub fn get(&self, doc: DocId) -> String {
        let title = self.titles.as_ref().map(|titles| titles.cell(doc));
        excerpt(
            title
                .filter(|title| !title.is_empty())
                .unwrap_or_else(|| self.corpus.text(doc)),
        )
    }
}

/// A column fails if it repeats the names, or has few values, as the book's title has in a list of its chapters.
fn tells_documents_apart(column: &Column, corpus: &Corpus) -> bool {
    let sample = corpus.docs().step_by(corpus.len() / SAMPLE + 1);
    let mut titles = Vec::new();
    let mut documents = 0;
    for doc in sample {
        documents += 1;
        let title = column.cell(doc);
        if !title.is_empty() && title != corpus.name(doc) && !titles.contains(&title) {
            titles.push(title);
        }
    }
    2 * titles.len() > documents
}
