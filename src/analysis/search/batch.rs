//! Batch retrieval: the rankings of a table of queries.

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::max_score::{Accumulators, Retriever};
use super::query::Query;
use super::ranked::WeightedQuery;
use crate::analysis::{Model, Scored};
use crate::base::{DocId, Progress};
use crate::corpus::judgements::ListedQuery;
use crate::corpus::notes::Examples;

/// The queries whose remarks are given in full. Each unknown word takes a search of the vocabulary for a near one.
const EXPLAINED: usize = 3;

/// What `search` gives for each query by itself.
pub struct Rankings {
    pub hits: Vec<Vec<Scored<DocId>>>,
    /// What a user should know about the first few queries that call for it, and which others do.
    pub remarks: Vec<String>,
}

struct Ranking {
    hits: Vec<Scored<DocId>>,
    needs_remark: bool,
}

/// Answers the queries on all threads. It fails on the first that has a mistake.
pub fn search(
    model: &Model,
    queries: &[ListedQuery],
    top: usize,
    feedback: usize,
    progress: &Progress,
) -> Result<Rankings> {
    progress.begin("Searching", queries.len());
    let retriever = Retriever::new(model);
    let weighted = |listed: &ListedQuery| {
        Query::parse(&listed.text)
            .and_then(|query| WeightedQuery::new(model, &query))
            .with_context(|| format!("--queries, in the query {}", listed.id))
    };
    let rank = |sums: &mut Accumulators, listed: &ListedQuery| -> Result<Ranking> {
        progress.advance(1)?;
        let mut query = weighted(listed)?;
        if feedback > 0 {
            query.move_towards(model, &retriever.hits(&query, feedback, sums));
        }
        let hits = retriever.hits(&query, top, sums);
        let needs_remark = hits.is_empty() || !query.is_as_typed();
        Ok(Ranking { hits, needs_remark })
    };
    let outcomes: Vec<_> = queries
        .par_iter()
        .map_init(Accumulators::default, rank)
        .collect();

    let mut rankings = Rankings {
        hits: Vec::new(),
        remarks: Vec::new(),
    };
    let mut explained = 0;
    let mut unexplained = Examples::default();
    for (listed, outcome) in queries.iter().zip(outcomes) {
        let Ranking { hits, needs_remark } = outcome?;
        if needs_remark && explained < EXPLAINED {
            explained += 1;
            let remarks = weighted(listed)?.remarks(model, hits.is_empty());
            rankings
                .remarks
                .push(format!("{}: {}", listed.id, remarks.join(" ")));
        } else if needs_remark {
            unexplained.add(&listed.id);
        }
        rankings.hits.push(hits);
    }
    if unexplained.count() > 0 {
        rankings.remarks.push(format!(
            "There are such remarks on {} more ({unexplained}); --query gives them.",
            unexplained.count()
        ));
    }
    Ok(rankings)
}
