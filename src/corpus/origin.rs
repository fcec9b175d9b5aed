//! The records as they were read, before `arrange` makes documents of them.

use std::sync::Arc;

use super::columns::Metadata;
use super::judgements::JudgedFiles;
use super::{Corpus, Split};

/// All that was read.
#[derive(Debug, Default)]
pub struct Origin {
    /// A document for each file of text and each row of a table.
    pub records: Corpus,
    /// How the file is usually cut, if the corpus is one file of text.
    pub lone_text_split: Option<Split>,
    /// The column of labels or folders, if there are any.
    pub usual_group: Option<String>,
    /// The column that names the file, if there are several.
    pub file_column: Option<String>,
    pub metadata: Option<Metadata>,
    pub judged: Option<JudgedFiles>,
    /// What was read for `--new`.
    pub new: Option<Arc<Self>>,
    /// Whether this is itself what was read for `--new`.
    pub is_new: bool,
}

impl Origin {
    pub fn of(records: Corpus) -> Self {
        Self {
            records,
            ..Self::default()
        }
    }
}
