//! New documents: texts from outside the corpus, weighted by its vocabulary, df and N.

use std::sync::Arc;

use anyhow::Result;

use crate::analysis::Model;
use crate::base::Progress;
use crate::base::number::{counted, percent};
use crate::index::UnseenTerms;

/// The documents of `--new`, weighted by the corpus.
pub struct NewDocuments {
    /// Its documents are the new ones, and its [`Model::reference`] is the corpus. Both have the same terms, and a
    /// group that both have has the same id.
    pub model: Model,
}

impl NewDocuments {
    /// Counts and weights the new documents that were read with a corpus, if there are any.
    pub fn of(
        reference: &Model,
        unseen_terms: UnseenTerms,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let Some(new) = reference.corpus.new_documents() else {
            return Ok(None);
        };
        let grouping = new.grouping().numbered_after(reference.grouping());
        let corpus = Arc::new(new.with_grouping(Arc::new(grouping)));
        let fitted = reference.fitted(unseen_terms);
        let mut model = Model::under(fitted, corpus, reference.formula(), progress)?;
        model.reference = Some(Arc::new(reference.clone()));
        Ok(Some(Self { model }))
    }

    /// The share of their tokens that the vocabulary lacks.
    pub fn unknown_share(&self) -> f64 {
        self.model.unknown_share()
    }

    /// How many documents there are, and what became of the terms that the vocabulary lacks.
    pub fn summary(&self) -> String {
        let documents = counted(self.model.corpus.len(), "new document");
        let unknown = self.model.unknown;
        if unknown.tokens == 0 {
            return format!("{documents}, with no unknown term.");
        }
        let fate = match unknown.tokens_in_lengths {
            0 => "are left out".to_owned(),
            all if all == unknown.tokens => "count only towards length".to_owned(),
            some => format!(
                "count towards length if the corpus never had them ({}), and not if a filter removes them",
                counted(some, "token")
            ),
        };
        format!(
            "{documents}, with {}. Unknown terms {fate}.",
            self.model.unknown_terms_in_words()
        )
    }
}

impl Model {
    fn unknown_share(&self) -> f64 {
        let all = self.unknown.tokens + self.index.tokens();
        self.unknown.tokens as f64 / all.max(1) as f64
    }

    /// What the vocabulary lacks of these documents, such as `2 unknown terms in 3 tokens (10%)`.
    pub fn unknown_terms_in_words(&self) -> String {
        format!(
            "{} in {} ({})",
            counted(self.unknown.distinct, "unknown term"),
            counted(self.unknown.tokens, "token"),
            percent(self.unknown_share())
        )
    }
}
