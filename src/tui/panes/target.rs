//! The tie between a cursor and the selection that all screens share.

use crate::base::{DocId, TermId};

/// What a row or a cell is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    pub doc: Option<DocId>,
    /// The second of a pair of documents.
    pub other: Option<DocId>,
    pub term: Option<TermId>,
}

impl Target {
    pub fn of_doc(doc: DocId) -> Self {
        Self {
            doc: Some(doc),
            ..Self::default()
        }
    }
}

/// The part of the shared selection that a pane's cursor stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Follow {
    #[default]
    Nothing,
    /// The document, in the shared list of documents.
    DocumentList,
    Doc,
    /// The selected one of the documents of `--new`, whose id is not the corpus's.
    NewDoc,
    Term,
    /// Whatever a grid's row and column name.
    Cell,
}
