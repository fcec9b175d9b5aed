//! The `groups` command.

use anyhow::{Result, ensure};
use clap::Args;

use crate::analysis::groups::distinctive;
use crate::answers;
use crate::chart;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::corpus::Corpus;
use crate::output::svg::Figure;

/// Each folder or label, with the terms that set it apart
#[derive(Args, Clone, Debug)]
pub struct GroupsArgs {
    /// How many terms for each group
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &GroupsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let top = args.top.rows();
    let names = group_names(&model.corpus)?;
    let profiles = distinctive::of_corpus(model, top, context.progress)?;
    if context.request.wants_figure() {
        let title = format!(
            "The terms that set each group apart, by {}",
            model.grouping().title()
        );
        let panels = chart::groups::distinctive_terms(model, &profiles);
        return context.draw(&Figure::side_by_side(model, title, panels));
    }
    let named = names.iter().zip(profiles);
    let rows = named.map(|(name, profile)| answers::groups::Row::new(name, profile));
    context.print(answers::groups::of(model, rows.collect(), top))
}

/// The names of the groups, for a command that cannot do without any.
pub fn group_names(corpus: &Corpus) -> Result<&[String]> {
    ensure!(
        !corpus.groups().is_empty(),
        "no document has a group; sort the files into folders, name a --group-column, or try tfidf clusters"
    );
    Ok(corpus.groups())
}
