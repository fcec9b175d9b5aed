//! Reads `--queries` and `--qrels`. Either is cut into a `Grid`, whose cells `queries` and `qrels` interpret.

mod qrels;
mod queries;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

use super::files::reader::Reader;
use super::tables::grid::{Grid, Quotes, split_at_tabs};
use crate::corpus::CorpusOptions;
use crate::corpus::judgements::JudgedFiles;

/// These lie outside the sample corpus's folder, where they would be read as documents.
const SAMPLE_QUERIES: &str = include_str!("sample/queries.tsv");
const SAMPLE_QRELS: &str = include_str!("sample/qrels.txt");

impl JudgedFiles {
    /// Reads the files that the options name, if they name any.
    pub(super) fn load(options: &CorpusOptions, reader: &Reader) -> Result<Option<Self>> {
        let Some(queries) = &options.judged.queries else {
            return options.has_judged_queries().then(Self::sample).transpose();
        };
        let mut remarks = Vec::new();
        // Queries without judgements are for `search`, which knows phrases.
        let quotes = match options.judged.qrels {
            Some(_) => Quotes::AroundCells,
            None => Quotes::AroundPhrases,
        };
        let queries = Grid::read(queries, reader, split_at_tabs, quotes)
            .and_then(|grid| queries::read(grid, &mut remarks))
            .with_context(|| format!("--queries {}", queries.display()))?;
        let mut judgements = Vec::new();
        if let Some(qrels) = &options.judged.qrels {
            judgements = Grid::read(qrels, reader, qrels::split_line, quotes)
                .and_then(|grid| qrels::read(grid, &mut remarks))
                .with_context(|| format!("--qrels {}", qrels.display()))?;
        }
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
        let queries = Grid::parse(queries, split_at_tabs, Quotes::AroundCells)?;
        let qrels = Grid::parse(qrels, qrels::split_line, Quotes::AroundCells)?;
        Ok(Self {
            queries: queries::read(queries, &mut remarks)?,
            judgements: qrels::read(qrels, &mut remarks)?,
            remarks,
        })
    }
}
