//! Queries, with judgements of which documents answer them.
//!
//! `grid` cuts either file into cells, `queries` and `qrels` make sense of those, and `matching` joins the two files
//! to each other and to the documents.

mod grid;
mod matching;
mod qrels;
mod queries;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};
pub use matching::{JudgedQuery, Relevant};

use self::grid::Grid;
use self::matching::MatchedQueries;
use self::qrels::Judgement;
use self::queries::ListedQuery;
use super::read::Reader;
use super::{Corpus, CorpusOptions, Embedded};

/// Why there is nothing to evaluate, and what to do about it.
pub const NO_JUDGED_QUERIES: &str = "this corpus has no judged queries; give --queries, a file of id<TAB>text lines, \
    and --qrels, a file of lines with a query's id, a document's name and a grade";

/// These lie outside the sample corpus's folder, where they would be read as documents.
const SAMPLE_QUERIES: &str = include_str!("sample/queries.tsv");
const SAMPLE_QRELS: &str = include_str!("sample/qrels.txt");

/// What the two files say, before it is matched to any documents.
#[derive(Debug)]
pub struct JudgedFiles {
    queries: Vec<ListedQuery>,
    judgements: Vec<Judgement>,
    /// The guesses and the doubts of reading them, as sentences.
    remarks: Vec<String>,
}

impl CorpusOptions {
    /// Whether there are queries to evaluate: the user's, or those of the sample corpus.
    pub fn has_judged_queries(&self) -> bool {
        let is_embedded = self.paths.is_empty() && self.counts.is_none();
        self.judged.queries.is_some() || is_embedded && self.embedded == Embedded::Sample
    }
}

impl JudgedFiles {
    /// Reads the files that the options name, if they name any.
    pub(super) fn load(options: &CorpusOptions, reader: &Reader) -> Result<Option<Self>> {
        let (Some(queries), Some(qrels)) = (&options.judged.queries, &options.judged.qrels) else {
            return options.has_judged_queries().then(Self::sample).transpose();
        };
        let mut remarks = Vec::new();
        let queries = Grid::read(queries, reader, queries::split_line)
            .and_then(|grid| queries::read(grid, &mut remarks))
            .with_context(|| format!("--queries {}", queries.display()))?;
        let judgements = Grid::read(qrels, reader, qrels::split_line)
            .and_then(|grid| qrels::read(grid, &mut remarks))
            .with_context(|| format!("--qrels {}", qrels.display()))?;
        Ok(Some(Self {
            queries,
            judgements,
            remarks,
        }))
    }

    fn sample() -> Result<Self> {
        let mut sample = Self::parse(SAMPLE_QUERIES, SAMPLE_QRELS)?;
        let credit = "The judgements of the sample corpus are model-labelled.";
        sample.remarks.push(credit.to_owned());
        Ok(sample)
    }

    fn parse(queries: &str, qrels: &str) -> Result<Self> {
        let mut remarks = Vec::new();
        Ok(Self {
            queries: queries::read(Grid::parse(queries, queries::split_line)?, &mut remarks)?,
            judgements: qrels::read(Grid::parse(qrels, qrels::split_line)?, &mut remarks)?,
            remarks,
        })
    }
}

impl Corpus {
    /// The queries that have a relevant document, with those documents as this corpus numbers them.
    pub fn judged_queries(&self) -> Result<MatchedQueries> {
        let origin = self.origin.as_ref();
        let files = origin.and_then(|origin| origin.judged.as_ref());
        matching::join(files.context(NO_JUDGED_QUERIES)?, self)
    }
}
