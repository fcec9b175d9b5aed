//! The `contexts` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::search::concordance;
use crate::analysis::search::query::Matcher;
use crate::base::Value;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::cli::query_flag::QueryFlag;
use crate::output::Format;

/// Every occurrence of a query, with the words around it
#[derive(Args, Clone, Debug)]
pub struct ContextsArgs {
    /// Words, "a phrase" and wild*cards, of which any may match; - reads stdin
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
    let format = context.format;
    concordance::ensure_text(model)?;
    let matcher = Matcher::new(model, &args.query.read()?)?;
    let mut found_any = false;
    let mut sheet = context.sheet(&["doc", "left", "match", "right"]);
    matcher.for_each_batch(&matcher.candidates(), args.top.rows(), progress, |hits| {
        found_any |= !hits.is_empty();
        sheet.extend(hits.len(), |at, rows| {
            let hit = &hits[at];
            let line = concordance::line(model, hit, args.words);
            rows.push([
                model.name(hit.doc).into(),
                cell(line.left, format),
                cell(line.matched, format),
                cell(line.right, format),
            ]);
        })?;
        Ok(())
    })?;
    sheet.finish()?;
    if !found_any {
        context.console.note(&matcher.why_none());
    }
    Ok(())
}

/// JSON is exact. The other formats have a line for each row, in which line breaks and indents would be gaps.
fn cell(text: &str, format: Format) -> Value<'_> {
    match format {
        Format::Json => text.into(),
        _ => concordance::on_one_line(text.trim()).into(),
    }
}
