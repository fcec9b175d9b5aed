//! The formulas of well-known tools.

use clap::ValueEnum;

use super::{Bm25, EmptyDocuments, Formula, Idf, LogBase, Norm, Pivot, Tf};
use crate::base::Choice;
use crate::index::UnseenTerms;
use crate::text::Tokens;

/// A named formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
pub enum Preset {
    /// scikit-learn's formula with sublinear TF
    #[default]
    Default,
    /// The usual hand calculation, and Voyant
    Textbook,
    /// TfidfVectorizer(), with its tokens
    Sklearn,
    /// gensim's TfidfModel
    Gensim,
    /// tidytext's bind_tf_idf
    Tidytext,
    /// quanteda's dfm_tfidf
    Quanteda,
    /// Spark MLlib's IDF
    Spark,
    /// Lucene's BM25, with exact lengths
    Bm25,
}

impl Formula {
    /// The preset that is exactly this formula.
    pub fn preset(self) -> Option<Preset> {
        // No preset is pivoted, so the slope makes no difference.
        let slope = Pivot::DEFAULT_SLOPE;
        Preset::all().find(|preset| preset.formula() == Self { slope, ..self })
    }
}

impl Preset {
    /// What the name stands for.
    pub fn formula(self) -> Formula {
        let (tf, idf, base, norm) = match self {
            Self::Default => (Tf::Log, Idf::Smooth, LogBase::E, Norm::L2),
            Self::Textbook => (Tf::Relative, Idf::Plain, LogBase::Ten, Norm::Raw),
            Self::Sklearn => (Tf::Count, Idf::Smooth, LogBase::E, Norm::L2),
            Self::Gensim => (Tf::Count, Idf::Plain, LogBase::Two, Norm::L2),
            Self::Tidytext => (Tf::Relative, Idf::Plain, LogBase::E, Norm::Raw),
            Self::Quanteda => (Tf::Count, Idf::Plain, LogBase::Ten, Norm::Raw),
            Self::Spark => (Tf::Count, Idf::Laplace, LogBase::E, Norm::Raw),
            Self::Bm25 => (Tf::Bm25, Idf::Bm25, LogBase::E, Norm::Raw),
        };
        let empty_documents = match self {
            Self::Tidytext | Self::Bm25 => EmptyDocuments::LeftOut,
            _ => EmptyDocuments::Counted,
        };
        Formula {
            tf,
            idf,
            base,
            norm,
            slope: Pivot::DEFAULT_SLOPE,
            bm25: Bm25::default(),
            query: None,
            empty_documents,
        }
    }

    /// What new documents make of terms that the corpus never had. A preset that copies a library leaves them out.
    pub(crate) fn unseen_terms(self) -> UnseenTerms {
        match self {
            Self::Default | Self::Textbook => UnseenTerms::Counted,
            _ => UnseenTerms::LeftOut,
        }
    }

    /// The token rule, unless the user names one.
    pub fn tokens(self) -> Tokens {
        if self == Self::Sklearn {
            Tokens::Sklearn
        } else {
            Tokens::Words
        }
    }
}
