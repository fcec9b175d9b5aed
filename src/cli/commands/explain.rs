//! The `explain` command.

use anyhow::{Context as _, Result, bail};
use clap::{ArgGroup, Args};

use crate::analysis::ALL;
use crate::analysis::search::query::Query;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::teaching::cosine::{self, WorkedCosine};
use crate::answers;
use crate::base::DocId;
use crate::cli::context::Context;
use crate::cli::query_flag::QueryFlag;

/// A weight, a cosine or a search's score, step by step
#[derive(Args, Clone, Debug)]
#[command(group = ArgGroup::new("subject").args(["term", "other", "query"]).required(true))]
pub struct ExplainArgs {
    /// The document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: String,
    /// The word or term whose weight is worked out
    #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
    term: Option<String>,
    /// The document with which its cosine and distance are worked out
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    other: Option<String>,
    /// The query for which its score is worked out; - reads stdin
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    pub(super) query: Option<QueryFlag>,
}

pub fn run(args: &ExplainArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    if let Some(term) = &args.term {
        let term = match model.find_term(term) {
            Err(cause) if model.is_new() => bail!("in the corpus, {cause}"),
            found => found?,
        };
        return context.print(answers::explain::weight(model, doc, term));
    }
    if let Some(query) = &args.query {
        return explain_score(&query.read()?, doc, context);
    }
    let other = args
        .other
        .as_ref()
        .context("give --term, --other or --query")?;
    let other = model.reference().corpus.find(other)?;
    let worked = WorkedCosine::of_documents(model, doc, other, cosine::SHOWN_PARTS);
    context.print(answers::explain::cosine(model, &worked))
}

fn explain_score(query: &Query, doc: DocId, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let corpus = model.reference();
    let mut query = WeightedQuery::new(corpus, query)?;
    query.apply_feedback(corpus, context.settings.feedback, context.progress)?;
    let mut remarks = query.remarks(corpus, false);
    if query.shares(model, doc).is_empty() {
        remarks.push("No term of the query has a weight in this document.".into());
    } else if !model.is_new() {
        let hits = query.hits_with_progress(model, ALL, context.progress)?;
        if hits.iter().all(|hit| hit.id != doc) {
            remarks.push(
                "A search leaves this document out, because of the query's quotes or operators."
                    .into(),
            );
        }
    }
    context.print(answers::explain::score(model, &query, doc).with_remarks(remarks))
}
