//! The header of a model file: its settings and totals, as JSON.
//!
//! These structs are the format, and so are apart from the program's own, which may change. Those are taken apart
//! without `..`, so that a new option does not compile until it is stored here.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::DAMAGED;
use crate::analysis::FittedModel;
use crate::base::{Choice, Strings};
use crate::index::{Collection, PruneOptions, Statistics, UnseenTerms};
use crate::text::{Analyzer, TokenOptions, WordLists, WordTable};
use crate::weighting::{Bm25, EmptyDocuments, Formula, Scheme};

/// The checksum was right, so what cannot be understood was written on purpose.
const NEWER: &str = "it has a setting that this release does not know; upgrade tfidf";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    tokens: StoredTokens,
    pruning: StoredPruning,
    formula: StoredFormula,
    corpus: StoredCorpus,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTokens {
    rule: String,
    pattern: Option<String>,
    keep_case: bool,
    strip_accents: bool,
    replace: Option<StoredTable>,
    min_length: Option<usize>,
    drop: Vec<String>,
    names: Vec<String>,
    stop_words: Vec<StoredList>,
    stem: Option<String>,
    ngrams: String,
    vocabulary: Option<StoredList>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredList {
    /// The language, or the file's name without its folder. It is only shown.
    name: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTable {
    name: String,
    /// Each row is a word and what it counts as.
    rows: Vec<[String; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPruning {
    drop_terms: Vec<String>,
    min_df: Option<String>,
    max_df: Option<String>,
    max_terms: Option<usize>,
}

/// Each part is spelled out, since a later release may give a preset's name another meaning.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFormula {
    document: StoredScheme,
    query: Option<StoredScheme>,
    log_base: String,
    slope: Real,
    k1: Real,
    b: Real,
    counts_empty_documents: bool,
    counts_unseen_terms: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredScheme {
    tf: String,
    idf: String,
    norm: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCorpus {
    documents: u64,
    documents_with_terms: u64,
    mean_length: Real,
    mean_length_with_terms: Real,
    pivot: Option<Real>,
}

/// A number that is read back to the last bit, which `serde_json` does not promise.
#[derive(Clone, Copy, Serialize)]
struct Real(f64);

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = <&RawValue>::deserialize(deserializer)?;
        written.get().parse().map(Self).map_err(D::Error::custom)
    }
}

impl Real {
    /// The number, if it is from 0 to `most`.
    fn up_to(self, most: f64) -> Result<f64> {
        let Self(number) = self;
        ensure!((0.0..=most).contains(&number), DAMAGED);
        Ok(number)
    }

    /// The number, if it could be a mean length. Dividing by any other might overflow.
    fn length(self) -> Result<f64> {
        let length = self.up_to(1e50)?;
        ensure!(length == 0.0 || length >= 1e-50, DAMAGED);
        Ok(length)
    }
}

impl Header {
    pub fn of(model: &FittedModel) -> Self {
        let FittedModel {
            analyzer,
            pruning,
            statistics,
            formula,
            unseen_terms,
            pivot,
        } = model;
        Self {
            tokens: StoredTokens::of(analyzer),
            pruning: StoredPruning::of(pruning),
            formula: StoredFormula::of(*formula, *unseen_terms),
            corpus: StoredCorpus::of(statistics.collection, *pivot),
        }
    }

    pub fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).context(NEWER)
    }

    /// Joins the header to the rest of the file.
    pub fn into_model(
        self,
        terms: Strings,
        words: Strings,
        df: Vec<u64>,
        removed_hashes: Vec<u64>,
    ) -> Result<FittedModel> {
        let collection = self.corpus.collection()?;
        ensure!(
            df.iter().all(|&df| df <= collection.size_without_empty),
            DAMAGED
        );
        let analyzer = self.tokens.into_analyzer().context(NEWER)?;
        let words = analyzer.options().counts_stems().then_some(words);
        Ok(FittedModel {
            analyzer: Arc::new(analyzer),
            pruning: Arc::new(self.pruning.into_options().context(NEWER)?),
            statistics: Statistics::new(terms, words, df, collection, removed_hashes),
            formula: self.formula.formula()?,
            unseen_terms: if self.formula.counts_unseen_terms {
                UnseenTerms::Counted
            } else {
                UnseenTerms::LeftOut
            },
            pivot: self.corpus.pivot.map(Real::length).transpose()?,
        })
    }
}

impl StoredTokens {
    fn of(analyzer: &Analyzer) -> Self {
        let options = analyzer.options();
        let TokenOptions {
            tokens,
            token_pattern,
            keep_case,
            strip_accents,
            replace,
            min_length,
            drop,
            stop_words,
            stem,
            ngrams: _,
            vocabulary,
        } = options;
        let WordLists {
            stop_words: stop_lists,
            vocabulary: vocabulary_list,
        } = analyzer.lists();
        let stop_words = stop_words.iter().zip(stop_lists);
        let vocabulary = vocabulary.as_ref().zip(vocabulary_list.as_ref());
        Self {
            rule: tokens.unwrap_or_default().name(),
            pattern: token_pattern.clone(),
            keep_case: *keep_case,
            strip_accents: *strip_accents,
            replace: replace
                .as_deref()
                .map(|path| StoredTable::of(path, &analyzer.replacement_table())),
            min_length: *min_length,
            drop: drop.iter().map(|kind| kind.name()).collect(),
            names: analyzer.names().into_iter().map(String::from).collect(),
            stop_words: stop_words
                .map(|(source, text)| StoredList::of(Path::new(source), text))
                .collect(),
            stem: stem.clone(),
            ngrams: options.ngram_lengths().to_string(),
            vocabulary: vocabulary.map(|(path, text)| StoredList::of(path, text)),
        }
    }

    fn into_analyzer(self) -> Result<Analyzer> {
        let stop_lists = self.stop_words.into_iter();
        let (stop_words, stop_lists) = stop_lists.map(|list| (list.name, list.text)).unzip();
        let vocabulary = self.vocabulary.map(|list| (list.name.into(), list.text));
        let (vocabulary, vocabulary_list) = vocabulary.unzip();
        let (replace, table) = self.replace.map(StoredTable::into_parts).unzip();
        let dropped_kinds = self.drop.iter().map(|kind| choice(kind));
        let options = TokenOptions {
            tokens: Some(choice(&self.rule)?),
            token_pattern: self.pattern,
            keep_case: self.keep_case,
            strip_accents: self.strip_accents,
            replace,
            min_length: self.min_length,
            drop: dropped_kinds.collect::<Result<_>>()?,
            stop_words,
            stem: self.stem,
            ngrams: Some(parsed(&self.ngrams)?),
            vocabulary,
        };
        let lists = WordLists {
            stop_words: stop_lists,
            vocabulary: vocabulary_list,
        };
        let table = Arc::new(table.unwrap_or_default());
        let mut analyzer = Analyzer::with_lists(&options, lists, table)?;
        analyzer.set_names(self.names);
        Ok(analyzer)
    }
}

impl StoredList {
    fn of(source: &Path, text: &str) -> Self {
        Self {
            name: file_name(source),
            text: text.to_owned(),
        }
    }
}

impl StoredTable {
    fn of(path: &Path, table: &WordTable) -> Self {
        let rows = table.words.iter().zip(table.labels.iter());
        Self {
            name: file_name(path),
            rows: rows
                .map(|(word, label)| [word.into(), label.into()])
                .collect(),
        }
    }

    fn into_parts(self) -> (PathBuf, WordTable) {
        let table = WordTable {
            words: self.rows.iter().map(|[word, _]| word).collect(),
            labels: self.rows.iter().map(|[_, label]| label).collect(),
            remarks: Vec::new(),
        };
        (self.name.into(), table)
    }
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

impl StoredPruning {
    fn of(options: &PruneOptions) -> Self {
        let PruneOptions {
            drop_term,
            min_df,
            max_df,
            max_terms,
        } = options;
        Self {
            drop_terms: drop_term.clone(),
            min_df: min_df.map(|limit| limit.to_string()),
            max_df: max_df.map(|limit| limit.to_string()),
            max_terms: *max_terms,
        }
    }

    fn into_options(self) -> Result<PruneOptions> {
        Ok(PruneOptions {
            drop_term: self.drop_terms,
            min_df: self.min_df.as_deref().map(parsed).transpose()?,
            max_df: self.max_df.as_deref().map(parsed).transpose()?,
            max_terms: self.max_terms,
        })
    }
}

impl StoredFormula {
    fn of(formula: Formula, unseen_terms: UnseenTerms) -> Self {
        let Formula {
            tf,
            idf,
            base,
            norm,
            slope,
            bm25: Bm25 { k1, b },
            query,
            empty_documents,
        } = formula;
        Self {
            document: StoredScheme::of(Scheme { tf, idf, norm }),
            query: query.map(StoredScheme::of),
            log_base: base.name(),
            slope: Real(slope),
            k1: Real(k1),
            b: Real(b),
            counts_empty_documents: empty_documents == EmptyDocuments::Counted,
            counts_unseen_terms: unseen_terms == UnseenTerms::Counted,
        }
    }

    fn formula(&self) -> Result<Formula> {
        let Scheme { tf, idf, norm } = self.document.scheme().context(NEWER)?;
        let query = self.query.as_ref().map(StoredScheme::scheme);
        Ok(Formula {
            tf,
            idf,
            base: choice(&self.log_base).context(NEWER)?,
            norm,
            slope: self.slope.up_to(1.0)?,
            bm25: Bm25 {
                k1: self.k1.up_to(1000.0)?,
                b: self.b.up_to(1.0)?,
            },
            query: query.transpose().context(NEWER)?,
            empty_documents: if self.counts_empty_documents {
                EmptyDocuments::Counted
            } else {
                EmptyDocuments::LeftOut
            },
        })
    }
}

impl StoredScheme {
    fn of(Scheme { tf, idf, norm }: Scheme) -> Self {
        Self {
            tf: tf.name(),
            idf: idf.name(),
            norm: norm.name(),
        }
    }

    fn scheme(&self) -> Result<Scheme> {
        Ok(Scheme {
            tf: choice(&self.tf)?,
            idf: choice(&self.idf)?,
            norm: choice(&self.norm)?,
        })
    }
}

impl StoredCorpus {
    fn of(collection: Collection, pivot: Option<f64>) -> Self {
        let Collection {
            size,
            size_without_empty,
            mean_length,
            mean_length_without_empty,
        } = collection;
        Self {
            documents: size,
            documents_with_terms: size_without_empty,
            mean_length: Real(mean_length),
            mean_length_with_terms: Real(mean_length_without_empty),
            pivot: pivot.map(Real),
        }
    }

    fn collection(&self) -> Result<Collection> {
        ensure!(
            (1..=self.documents).contains(&self.documents_with_terms),
            DAMAGED
        );
        Ok(Collection {
            size: self.documents,
            size_without_empty: self.documents_with_terms,
            mean_length: self.mean_length.length()?,
            mean_length_without_empty: self.mean_length_with_terms.length()?,
        })
    }
}

/// The alternative with this name. Names are stored, so that the order of an enum means nothing.
fn choice<C: Choice>(name: &str) -> Result<C> {
    C::from_str(name, false).map_err(|_| anyhow!("{name:?}"))
}

fn parsed<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| anyhow!("{text:?}"))
}
