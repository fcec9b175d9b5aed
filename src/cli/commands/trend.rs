//! The `trend` command.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueHint};

use crate::analysis::search::query::{Dictionary, Matcher};
use crate::analysis::search::trend::Trend;
use crate::answers;
use crate::chart;
use crate::cli::context::Context;
use crate::cli::query_flag::QueryFlag;
use crate::corpus::notes::Examples;
use crate::output::svg::Figure;
use crate::text::WordTable;

/// How often a query occurs in each group, such as each decade
#[derive(Args, Clone, Debug)]
pub struct TrendArgs {
    /// Words, "a phrase" and wild*cards, of which any may match, and -word for hits to leave out; - reads stdin (repeatable)
    #[arg(
        long,
        value_name = "QUERY",
        allow_hyphen_values = true,
        required_unless_present = "dictionary"
    )]
    pub(super) query: Vec<QueryFlag>,
    /// A table with a category and a word, a phrase, a wild*card or a -word in each row; each category is a query
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    dictionary: Option<PathBuf>,
    /// List the words that each entry of the dictionary matches
    #[arg(long, requires = "dictionary", conflicts_with = "query")]
    pub(super) matches: bool,
}

pub fn run(args: &TrendArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let grouping = model.grouping();
    let mut dictionary = None;
    if let Some(path) = &args.dictionary {
        let table = WordTable::read_dictionary(path, &context.settings.corpus)?;
        let dictionary = dictionary.insert(Dictionary::new(model, &table)?);
        context.remark(&dictionary.remarks);
        if args.matches {
            let words = dictionary.matched_words(context.progress)?;
            return context.print(answers::trend::matched_words(model, words));
        }
    }
    let mut trend = Trend::new(model, grouping, context.progress)?;
    if let Some(dictionary) = &dictionary {
        let all_counts = dictionary.doc_counts(context.progress)?;
        let mut absent = Examples::default();
        for (category, counts) in dictionary.categories.iter().zip(all_counts) {
            if counts.is_empty() {
                absent.add(category);
            }
            trend.add_series(grouping, category, None, &counts);
        }
        if absent.count() > 0 {
            context.remark([format!("No document has a word of {absent}.")]);
        }
    }
    for query in &args.query {
        let matcher = Matcher::new(model, &query.read()?)?;
        let counts = matcher.doc_counts(context.progress)?;
        if counts.is_empty() {
            context.remark([matcher.why_none()]);
        }
        trend.add(grouping, &matcher, &counts);
    }
    if context.request.wants_figure() {
        context.remark(trend.remarks());
        return context.draw(&Figure::single(model, chart::trend::of(&trend)));
    }
    let mut answer = answers::trend::of(model, &Arc::new(trend));
    if grouping.is_empty() {
        answer.columns[0].doc = Some(Arc::new(|row| row.get().doc));
    }
    context.print(answer)
}
