//! The `contexts` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::search::concordance;
use crate::analysis::search::query::Matcher;
use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::cli::query_flag::QueryFlag;

/// Every occurrence of a query, with the words around it
#[derive(Args, Clone, Debug)]
pub struct ContextsArgs {
    /// Words, "a phrase" and wild*cards, of which any may match, and -word for hits to leave out; - reads stdin
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    pub(super) query: QueryFlag,
    /// How many words on each side
    #[arg(long, value_name = "N", default_value_t = concordance::DEFAULT_WORDS)]
    words: usize,
    /// How many occurrences, from the first
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &ContextsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let progress = context.progress;
    concordance::ensure_text(model)?;
    let matcher = Matcher::new(model, &args.query.read()?)?;
    context.remark(matcher.remark());
    let mut found_any = false;
    let columns = answers::contexts::of(model, Vec::new(), args.words);
    context.stream(columns, |writer| {
        matcher.for_each_batch(&matcher.candidates(), args.top.rows(), progress, |hits| {
            found_any |= !hits.is_empty();
            Ok(writer.extend(hits.len(), |index| [&hits[index]])?)
        })
    })?;
    context.remark((!found_any).then(|| matcher.why_none()));
    Ok(())
}
