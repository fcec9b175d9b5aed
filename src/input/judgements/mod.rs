//! Reads `--queries` and `--qrels`. `grid` cuts either file into cells, and `queries` and `qrels` interpret those.

mod grid;
mod qrels;
mod queries;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

use self::grid::Grid;
use super::files::reader::Reader;
use crate::corpus::CorpusOptions;
use crate::corpus::judgements::JudgedFiles;

/// These lie outside the sample corpus's folder, where they would be read as documents.
const SAMPLE_QUERIES: &str = include_str!("sample/queries.tsv");
const SAMPLE_QRELS: &str = include_str!("sample/qrels.txt");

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
