//! The `vocab` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::weights::vocabulary;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// Every term with its count, df and IDF
#[derive(Args, Clone, Debug)]
pub struct VocabArgs {
    /// How many terms, commonest first
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &VocabArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let terms = vocabulary::commonest(model, args.top.rows());
    let sheet = context.sheet(&["term", "count", "df", "idf"]);
    sheet.list(&terms, |_, &term| {
        [
            model.term(term).into(),
            model.index.total(term).into(),
            model.index.df(term).into(),
            model.weights.idf(term).into(),
        ]
    })?;
    Ok(())
}
