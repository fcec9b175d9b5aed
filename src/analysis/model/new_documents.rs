//! What do documents from outside the corpus weigh under its vocabulary, df and N?

use std::sync::Arc;

use anyhow::Result;

use crate::analysis::Model;
use crate::base::Progress;
use crate::base::number::{counted, percent};
use crate::index::UnknownTerms;

/// The documents of `--new`, weighted as scikit-learn's `transform` would.
pub struct NewDocuments {
    /// Its documents are the new ones, and its [`Model::reference`] is the corpus. Both have the same terms, and a
    /// group that both have has the same id.
    pub model: Model,
    /// What the vocabulary lacks.
    pub unknown: UnknownTerms,
}

impl NewDocuments {
    /// Counts and weights the new documents that were read with a corpus, if there are any.
    pub fn of(reference: &Model, progress: &Progress) -> Result<Option<Self>> {
        let Some(new) = reference.corpus.new_documents() else {
            return Ok(None);
        };
        let grouping = new.grouping().numbered_after(reference.grouping());
        let corpus = Arc::new(new.with_grouping(Arc::new(grouping)));
        let counted = reference
            .index
            .transform(&corpus, &reference.analyzer, progress)?;
        Ok(Some(Self {
            model: reference.applied_to(corpus, counted.index, progress)?,
            unknown: counted.unknown,
        }))
    }

    /// The share of their tokens that the vocabulary lacks.
    pub fn unknown_share(&self) -> f64 {
        let all = self.unknown.tokens + self.model.index.tokens();
        self.unknown.tokens as f64 / all.max(1) as f64
    }

    /// How many documents there are, and how much of them was left out.
    pub fn summary(&self) -> String {
        let documents = counted(self.model.corpus.len(), "new document");
        if self.unknown.tokens == 0 {
            return format!("{documents}, with no unknown term.");
        }
        format!(
            "{documents}, with {} that the corpus's vocabulary lacks, which leaves out {} ({}).",
            counted(self.unknown.distinct, "unknown term"),
            counted(self.unknown.tokens, "token"),
            percent(self.unknown_share())
        )
    }
}
