//! The list of commands. Each has a file with its flags and its `run`.
//!
//! To add one, write its file, then name it in [`Command`] and in [`Command::run`]. The doc comment
//! on its struct is its line in `--help`.

mod classify;
mod clusters;
mod collocates;
mod columns;
mod compare;
mod contexts;
mod docs;
mod duplicates;
mod evaluate;
mod explain;
mod export;
mod groups;
mod info;
mod keyness;
mod laws;
mod map;
mod norms;
mod phrases;
mod report;
mod search;
mod similar;
mod terms;
mod topics;
mod trend;
mod vocab;
mod which;
mod why;

use std::slice;

use anyhow::{Result, ensure};
use clap::Subcommand;

use super::context::Context;
use super::query_flag::check_stdin;
use crate::index::UnseenTerms;
use crate::settings::Settings;
use crate::weighting::Tf;

/// A command that loads the corpus and answers one question about it, in the order of `--help`.
#[derive(Clone, Debug, Subcommand)]
pub enum Command {
    Info(info::InfoArgs),
    Columns(columns::ColumnsArgs),
    Docs(docs::DocsArgs),
    Vocab(vocab::VocabArgs),
    Laws(laws::LawsArgs),
    Terms(terms::TermsArgs),
    Phrases(phrases::PhrasesArgs),
    Similar(similar::SimilarArgs),
    Search(search::SearchArgs),
    Contexts(contexts::ContextsArgs),
    Trend(trend::TrendArgs),
    Keyness(keyness::KeynessArgs),
    Collocates(collocates::CollocatesArgs),
    Compare(compare::CompareArgs),
    Norms(norms::NormsArgs),
    Evaluate(evaluate::EvaluateArgs),
    Why(why::WhyArgs),
    Explain(explain::ExplainArgs),
    Which(which::WhichArgs),
    Groups(groups::GroupsArgs),
    Classify(classify::ClassifyArgs),
    Clusters(clusters::ClustersArgs),
    Topics(topics::TopicsArgs),
    Duplicates(duplicates::DuplicatesArgs),
    Map(map::MapArgs),
    Report(report::ReportArgs),
    Export(export::ExportArgs),
}

impl Command {
    /// Refuses what it can before a large corpus has been read for nothing.
    pub(super) fn check(&self, settings: &Settings) -> Result<()> {
        ensure!(
            settings.feedback == 0 || !matches!(self, Self::Explain(args) if args.query.is_none()),
            "--feedback cannot apply; it is for explain --query"
        );
        let queries = match self {
            Self::Search(args) => args.query.as_slice(),
            Self::Explain(args) => args.query.as_slice(),
            Self::Contexts(args) => slice::from_ref(&args.query),
            Self::Collocates(args) => slice::from_ref(&args.query),
            Self::Trend(args) => &args.query,
            _ => &[],
        };
        check_stdin(queries, settings)?;
        match self {
            Self::Compare(args) => return args.vary.check_one_part(settings),
            Self::Norms(args) => return args.vary.check_one_part(settings),
            Self::Evaluate(args) => return evaluate::check(args, settings),
            Self::Classify(args) => return classify::check(args, settings),
            Self::Report(args) => report::check(args, settings)?,
            Self::Export(args) => export::check(args, settings)?,
            _ => {}
        }
        let mut formula = settings.formula.resolve();
        // It tries every TF, and so BM25's too.
        if matches!(self, Self::Which(_)) {
            formula.tf = Tf::Bm25;
        }
        settings.formula.check_constants(&[formula])
    }

    /// Features for a classifier, ours or another program's, are those of scikit-learn's `transform`.
    pub(super) fn unseen_terms(&self, settings: &Settings) -> UnseenTerms {
        match self {
            Self::Classify(_) | Self::Export(_) => UnseenTerms::LeftOut,
            _ => settings.formula.unseen_terms(),
        }
    }

    /// The flag for which a command that can draw a figure has none.
    pub(super) fn case_without_figure(&self) -> Option<&'static str> {
        match self {
            Self::Terms(args) if args.doc.is_none() => Some("without --doc"),
            Self::Map(args) if args.outliers => Some("with --outliers"),
            Self::Evaluate(args) if args.per_query => Some("with --per-query"),
            Self::Topics(args) if args.by_doc => Some("with --by-doc"),
            Self::Trend(args) if args.matches => Some("with --matches"),
            Self::Laws(args) if args.points => Some("with --points"),
            _ => None,
        }
    }

    pub(super) fn run(&self, context: Context<'_>) -> Result<()> {
        match self {
            Self::Info(_) => info::run(context),
            Self::Columns(_) => columns::run(context),
            Self::Docs(args) => docs::run(args, context),
            Self::Vocab(args) => vocab::run(args, context),
            Self::Laws(args) => laws::run(args, context),
            Self::Terms(args) => terms::run(args, context),
            Self::Phrases(args) => phrases::run(args, context),
            Self::Similar(args) => similar::run(args, context),
            Self::Search(args) => search::run(args, context),
            Self::Contexts(args) => contexts::run(args, context),
            Self::Trend(args) => trend::run(args, context),
            Self::Keyness(args) => keyness::run(args, context),
            Self::Collocates(args) => collocates::run(args, context),
            Self::Compare(args) => compare::run(args, context),
            Self::Norms(args) => norms::run(args, context),
            Self::Evaluate(args) => evaluate::run(args, context),
            Self::Why(args) => why::run(args, context),
            Self::Explain(args) => explain::run(args, context),
            Self::Which(args) => which::run(args, context),
            Self::Groups(args) => groups::run(args, context),
            Self::Classify(args) => classify::run(args, context),
            Self::Clusters(args) => clusters::run(args, context),
            Self::Topics(args) => topics::run(args, context),
            Self::Duplicates(args) => duplicates::run(args, context),
            Self::Map(args) => map::run(args, context),
            Self::Report(args) => report::run(args, context),
            Self::Export(args) => export::run(args, context),
        }
    }
}
