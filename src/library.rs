//! The interface for Rust programs: a thin layer over `analysis`, in plain types.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::analysis::search::query::Query;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::similarity::neighbours::{self, NeighbourFilter};
use crate::analysis::weights::terms;
use crate::analysis::{ALL, FittedModel, Model};
use crate::base::{DocId, Id, Progress};
use crate::corpus::Corpus;
use crate::index::UnseenTerms;
use crate::output::save_model;
use crate::settings::Settings;
use crate::weighting::{Norm, Preset};

/// Texts with their weights. A document is known by its position among the texts, from 0.
///
/// It is cheap to clone, and safe to share between threads.
#[derive(Clone)]
pub struct TfIdf {
    model: Model,
    unseen_terms: UnseenTerms,
}

/// All that weights a new text, and none of the texts that it came from: what a `.tfidf` file holds.
///
/// ```
/// use tfidf::{Preset, TfIdf};
///
/// let vectorizer = TfIdf::new(["red fox", "red hen"], Preset::Gensim)?.vectorizer();
/// let weighted = vectorizer.transform(["fox and yak"])?;
/// assert_eq!((weighted[0][0].term.as_str(), weighted[0][0].weight), ("fox", 1.0));
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Vectorizer {
    model: FittedModel,
}

/// One term of a document.
#[derive(Clone, Debug, PartialEq)]
pub struct TermWeight {
    /// The term, as the token rule spells it.
    pub term: String,
    /// How often the document has it.
    pub count: u32,
    /// TF × IDF, after the norm.
    pub weight: f64,
}

/// A document that is like another, or that answers a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    /// Its position among the texts.
    pub document: usize,
    /// The dot product of the two vectors after the norm, which under L2 is their cosine.
    pub score: f64,
}

impl TfIdf {
    /// Counts the texts under a preset's token rule, and weights them by its formula.
    pub fn new(texts: impl IntoIterator<Item = impl Into<String>>, preset: Preset) -> Result<Self> {
        let corpus = Corpus::from_texts(texts.into_iter().map(Into::into));
        ensure!(!corpus.is_empty(), "there are no texts; give at least one");
        let mut settings = Settings::default();
        settings.formula.preset = Some(preset);
        let model = settings.recount(Arc::new(corpus), preset.formula(), &Progress::default())?;
        Ok(Self {
            model,
            unseen_terms: preset.unseen_terms(),
        })
    }

    /// What weights other texts as these are weighted.
    pub fn vectorizer(&self) -> Vectorizer {
        Vectorizer {
            model: self.model.fitted(self.unseen_terms),
        }
    }

    /// The same weights under another norm. Nothing is counted or weighted again.
    pub fn with_norm(&self, norm: Norm) -> Self {
        Self {
            model: self.model.with_norm(norm),
            ..*self
        }
    }

    /// The number of documents.
    pub fn documents(&self) -> usize {
        self.model.corpus.len()
    }

    /// At most `top` of a document's terms, heaviest first. It fails if there is no such document.
    pub fn terms(&self, document: usize, top: usize) -> Result<Vec<TermWeight>> {
        Ok(heaviest(&self.model, self.doc_id(document)?, top))
    }

    /// At most `top` of a document's exact neighbours, best first. It fails if there is no such document.
    pub fn neighbours(&self, document: usize, top: usize) -> Result<Vec<Match>> {
        let found = neighbours::nearest(
            &self.model,
            self.doc_id(document)?,
            NeighbourFilter::top(top),
        );
        let matches = found.iter().map(|other| Match {
            document: other.doc.index(),
            score: other.score,
        });
        Ok(matches.collect())
    }

    /// At most `top` documents that answer a query, best first, as `tfidf search` ranks them.
    ///
    /// The query may have `"a phrase"`, `wild*cards`, `-word`, `NOT`, `AND` and `OR`. It fails on a mistake in those.
    pub fn search(&self, query: &str, top: usize) -> Result<Vec<Match>> {
        let query = WeightedQuery::new(&self.model, &Query::parse(query)?)?;
        let hits = query.hits(&self.model, top);
        let matches = hits.iter().map(|hit| Match {
            document: hit.id.index(),
            score: hit.score,
        });
        Ok(matches.collect())
    }

    fn doc_id(&self, document: usize) -> Result<DocId> {
        let count = self.documents();
        ensure!(
            document < count,
            "there is no document {document} among {count}, which count from 0"
        );
        Ok(DocId::new(document))
    }
}

impl Vectorizer {
    /// Reads a file that [`Vectorizer::save`], `tfidf export` or the Python module wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let model = FittedModel::open(path.as_ref())?;
        Ok(Self { model })
    }

    /// Writes a file whose name ends in `.tfidf`. It fails if there is one already.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save_model(&self.model, path.as_ref(), false)
    }

    /// Each text's terms, heaviest first, as `tfidf terms --model` weights them.
    pub fn transform(
        &self,
        texts: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Vec<Vec<TermWeight>>> {
        let corpus = Arc::new(Corpus::from_texts(texts.into_iter().map(Into::into)));
        let formula = self.model.formula;
        let model = Model::under(self.model.clone(), corpus, formula, &Progress::default())?;
        let docs = model.corpus.docs();
        Ok(docs.map(|doc| heaviest(&model, doc, ALL)).collect())
    }
}

fn heaviest(model: &Model, doc: DocId, top: usize) -> Vec<TermWeight> {
    let cells = terms::heaviest(model, doc, top);
    let weights = cells.iter().map(|cell| TermWeight {
        term: model.term(cell.term).to_owned(),
        count: cell.count,
        weight: cell.weight,
    });
    weights.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_reads_the_query_language() {
        let texts = ["war and peace", "civil war", "warm peace"];
        let model = TfIdf::new(texts, Preset::Default).unwrap();
        for (query, document) in [("war AND peace", 0), ("\"civil war\"", 1), ("war* -war", 2)] {
            let found = model.search(query, 10).unwrap();
            assert_eq!((found.len(), found[0].document), (1, document), "{query}");
        }
        assert!(model.search("\"civil war", 10).is_err());
    }
}
